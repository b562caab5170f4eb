"""Boards such as people make for themselves, and some that nobody would."""

from itertools import combinations
from random import Random

from engine.board import COLOURS, GREY, Board, City, Route, Rules

BUILT_IN = ("usa", "new-york", "europe", "london", "nordic-countries", "switzerland", "india")


def board_of(cities, tracks, **rules):
    """Tracks are (a, b) or (a, b, fields), with cities by number."""
    rng = Random(1)
    routes = []
    for a, b, *more in tracks:
        fields = {"length": 1 + (a + b) % 6, "colour": rng.choice((*COLOURS, GREY))}
        fields.update(*more)
        routes.append(Route(len(routes), cities[a].name, cities[b].name, **fields))
    rules = Rules(dict.fromkeys(COLOURS, 12), {}, **rules)
    return Board("own", "Own", tuple(cities), tuple(routes), (), rules)


def town(number, x, y):
    code = "".join(chr(ord("A") + number // 26**place % 26) for place in (2, 1, 0))
    return City(f"Town {code.title()}", x, y, medium=f"T{code.lower()}", short=code)


def scattered(count, seed=0):
    rng = Random(seed)
    return [town(number, rng.random(), rng.random()) for number in range(count)]


def mesh(columns, rows, seed=0):
    """A shaken grid with some diagonals and doubles: planar, and as well linked as USA."""
    rng = Random(seed)
    cities, tracks = [], []
    for here in range(columns * rows):
        y, x = divmod(here, columns)
        cities.append(
            town(here, (x + rng.random() * 0.7) / columns, (y + rng.random() * 0.7) / rows)
        )
        east, south = x + 1 < columns, y + 1 < rows
        ends = [here + 1] * east + [here + columns] * south
        ends += [here + columns + 1] * (east and south and rng.random() < 0.3)
        for end in ends:
            tracks += [(here, end)] * (1 + (rng.random() < 0.25))
    return board_of(cities, tracks)


def complete(count):
    return board_of(scattered(count), combinations(range(count), 2))


def utilities():
    cities = [town(number, number % 3 / 2, number // 3) for number in range(6)]
    return board_of(cities, [(house, works) for house in range(3) for works in range(3, 6)])


def one_spot():
    cities = [town(number, 0.5, 0.5) for number in range(6)]
    return board_of(cities, [(number, (number + 1) % 6) for number in range(6)])


def hub(spokes):
    return board_of(scattered(spokes + 1), [(0, end) for end in range(1, spokes + 1)])


def east_asia():
    cities = [
        City("서울", 0.2, 0.2, short="서울", attraction=1),
        City("부산광역시", 0.35, 0.6, short="부산", district="남"),
        City("제주", 0.1, 0.9, short="제주", district="남"),
        City("東京", 0.9, 0.4, short="東京"),
        City("おおさか", 0.7, 0.6, short="おお"),
        City("Shànghǎi", 0.0, 0.6, short="SHA", country="China"),
    ]
    tracks = [
        *[(0, 1)] * 3,
        (1, 2, {"wilds": 1}),
        (1, 4, {"length": 12, "wilds": 4}),
        (1, 4, {"length": 9, "tunnel": True}),
        *[(3, 4)] * 4,
        (0, 3, {"any_cards": 4}),
        (2, 5),
    ]
    return board_of(cities, tracks, stations=3)


OWN = {
    "two cities": lambda: board_of(scattered(2), [(0, 1)]),
    "ten cities": lambda: mesh(5, 2),
    "utilities": utilities,
    "complete": lambda: complete(6),
    "one spot": one_spot,
    "hub": lambda: hub(16),
    "east asia": east_asia,
}
