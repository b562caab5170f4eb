from dataclasses import replace

import pytest

from engine.board import City, Route
from maps import built_in_maps, load_map
from p2p_ttr.client.search import ranked_cities, ranked_routes

USA = load_map("usa").board


def find_cities(board, query):
    return [city for rank in ranked_cities(board, query) for city in rank]


def find_routes(board, query):
    return [route for rank in ranked_routes(board, query) for route in rank]


@pytest.mark.parametrize(
    ("query", "route"),
    [
        ("chi st", "Chicago - Saint Louis"),
        ("ST. LOUIS-chicago", "Chicago - Saint Louis"),
        ("ny bos", "Boston - New York"),
        ("from la to sf", "Los Angeles - San Francisco"),
        ("montréal tor", "Montreal - Toronto"),
        ("ＤＡＬ　ｈｏｕ", "Dallas - Houston"),
        ("orleans rock", "Little Rock - New Orleans"),
        ("slc vegas", "Las Vegas - Salt Lake City"),
    ],
)
def test_parts_of_two_names_find_one_route(query, route):
    assert set(map(str, ranked_routes(USA, query)[0])) == {route}


@pytest.mark.parametrize("name", built_in_maps())
def test_full_and_short_names_find_exactly_their_city_and_their_route(name):
    board = load_map(name).board
    short = {city.name: city.short for city in board.cities}
    for city in board.cities:
        assert find_cities(board, city.name)[0] == city
    for route in board.routes:
        tracks = {route.id, *board.twins[route.id]}
        assert {r.id for r in ranked_routes(board, f"{route.b} {route.a}")[0]} == tracks
        assert route in ranked_routes(board, f"{short[route.a]} {short[route.b]}")[0]


def test_one_name_finds_its_routes_and_no_name_finds_all():
    assert find_routes(USA, "miami") == list(USA.routes_at["Miami"])
    assert find_routes(USA, " ") == list(USA.routes)
    assert find_cities(USA, "") == list(USA.cities)


@pytest.mark.parametrize("query", ["miami seattle", "zzz", "?!", "\x1b[2J", "a b " * 10_000])
def test_what_names_nothing_finds_nothing(query):
    assert find_routes(USA, query) == find_cities(USA, query) == []


def test_korean_japanese_and_accented_names():
    names = ["서울", "부산", "東京", "京都", "Tromsø", "Zürich"]
    board = replace(
        USA,
        cities=tuple(City(name, 0, 0) for name in names),
        routes=tuple(Route(n, names[2 * n], names[2 * n + 1], 1, "red") for n in range(3)),
    )
    for query, route in [("부 서", 0), ("서울부산", 0), ("京都東京", 1), ("zur tromso", 2)]:
        assert [found.id for found in find_routes(board, query)] == [route]
    assert [city.name for city in find_cities(board, "京")] == ["京都", "東京"]
