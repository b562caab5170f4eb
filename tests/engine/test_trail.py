import random
from itertools import combinations

import pytest

from engine import trail
from engine.board import Route
from engine.trail import longest_trail


def routes(links):
    return [Route(n, str(a), str(b), int(length), "grey") for n, (a, b, length) in enumerate(links)]


def by_walking(links):
    """Tries every walk."""

    def onward(city, left):
        steps = [link for link in left if city in link[:2]]
        return max((s[2] + onward(s[0] + s[1] - city, left - {s}) for s in steps), default=0)

    numbered = frozenset((*link, n) for n, link in enumerate(links))
    return max((onward(city, numbered) for link in links for city in link[:2]), default=0)


@pytest.mark.parametrize(
    ("network", "longest"),
    [("", 0), ("ab4", 4), ("xa2 xb3 xc4", 7), ("ab2 bc3 de4", 5)],
)
def test_longest_path_without_loops(network, longest):
    assert longest_trail(routes(network.split())) == longest


@pytest.mark.parametrize(
    ("network", "longest"),
    [
        ("ab2 bc2 ca2 ad3", 9),
        ("xa1 ab1 bx1 xc1 cd1 dx1", 6),
        ("ab1 ac1 ad1 bc1 bd1 cd1", 5),
    ],
)
def test_cities_may_repeat_but_routes_may_not(network, longest):
    assert longest_trail(routes(network.split())) == longest


def test_rings_count_together_only_if_a_trail_joins_them():
    rings = "xa1 ab6 bc6 ca6 xd1 de6 ef6 fd6 xg1 gh6 hi6 ig6"
    assert longest_trail(routes(rings.split())) == 38


@pytest.mark.parametrize("widest_table", [trail._WIDEST_TABLE, 0], ids=["tabled", "rough"])
def test_agrees_with_trying_every_walk(monkeypatch, widest_table):
    monkeypatch.setattr(trail, "_WIDEST_TABLE", widest_table)
    rng = random.Random(widest_table)
    for _ in range(400):
        cities = rng.randint(2, 11)
        count = rng.randint(1, min(12, cities + 3))
        links = [(*rng.sample(range(cities), 2), rng.randint(1, 6)) for _ in range(count)]
        assert longest_trail(routes(links)) == by_walking(links), links


@pytest.mark.parametrize("cities", [9, 10, 30])
def test_every_city_joined_to_every_other(cities):
    links = [(a, b, 1) for a, b in combinations(range(cities), 2)]
    # With an even number all cities are odd, and all but two pair off to lose a route.
    lost = 0 if cities % 2 else cities // 2 - 1
    assert longest_trail(routes(links)) == len(links) - lost


def test_a_grid_of_420_pieces():
    side = range(15)
    links = [((x, y), (x + 1, y), 1) for x in side[:-1] for y in side]
    links += [(a[::-1], b[::-1], 1) for a, b, _ in links]
    # Each side has 13 odd cities: six pairs, and one over. Two of those four pair round a corner.
    assert longest_trail(routes(links)) == 420 - 4 * 6 - 2


def test_a_chain_longer_than_the_stack_is_deep():
    assert longest_trail(routes((n, n + 1, 1) for n in range(2000))) == 2000
