"""What a file leaves open is decided from all of it, and said. What it lacks is made."""

import hashlib
from collections import Counter
from math import dist
from statistics import correlation

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board import COLOURS
from maps import MapError, load_map, parse_map
from maps.playable import Distances
from tests.maps.importing.files import CSV, ROUTES, imported, refusal_of, routes_of, said, table
from tests.maps.samples import play_out

BACK = [(b, a, *rest) for a, b, *rest in ROUTES]


def bare(name):
    return table((route.a, route.b, route.length) for route in load_map(name).board.routes)


def test_where_every_route_has_its_way_back_that_is_no_double():
    game_map = imported(table(ROUTES + BACK))
    assert routes_of(game_map) == ROUTES
    assert "the way back is no second track" in said(game_map)


def test_a_missing_way_back_is_named_and_a_different_one_is_a_fault():
    game_map = imported(table(ROUTES + BACK[:-1]))
    assert routes_of(game_map) == ROUTES
    assert "no way back, and were kept: Zürn - Hill." in said(game_map)
    wrong = refusal_of(routes=table([*ROUTES, *BACK[:-1], ("Hill", "Zürn", 5, "green")]))
    assert wrong.startswith(
        "routes, row 10: This way back differs from the way there, at routes, row 5"
    )


def test_a_lone_way_back_is_a_double_and_the_doubt_is_named():
    game_map = imported(table(ROUTES + BACK[-1:]))
    assert routes_of(game_map) == ROUTES + BACK[-1:]
    assert "double routes: Zürn - Hill. If one is only the way back" in said(game_map)
    assert "was read as a double: Hill - Ford." in said(game_map)


@pytest.mark.parametrize("rows", [["Hill,Ford,2,Y"], ["Hill,Ford,2,Y"] * 2, ["Hill,Ford,2,2"]])
def test_a_marked_double_has_two_tracks_on_one_row_or_two(rows):
    game_map = imported("\n".join(["a,b,length,double", *rows, "Ford,Port,3,N"]))
    assert [route.length for route in game_map.board.routes] == [2, 2, 3]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("B K", "blue black"),
        ("B U", "black blue"),
        ("G X", "green grey"),
        ("G Gn", "grey green"),
        ("G G G G G R", "grey grey grey grey grey red"),
        ("red brown", "red orange"),
    ],
)
def test_a_doubtful_colour_goes_by_the_others(written, meant):
    rows = [(f"T{n}", f"T{n + 1}", 2, word) for n, word in enumerate(written.split())]
    game_map = imported(table([("from", "to", "length", "colour"), *rows]))
    assert [route.colour for route in game_map.board.routes] == meant.split()
    assert "These colours were in doubt" in said(game_map)


def test_whatever_is_left_out_or_looks_like_a_slip_is_said():
    routes = "from,to,length,toll\nMillbrook,Ford,2,1\nMillbrook,Port,2,1\nMilbrook,Far,3,1\nBy Ann"
    words = said(imported(routes, "name,x,y\nFord,1,2\nPort,30,4\nNowhere,5,6"))
    for part in (
        'columns were left out: "toll"',
        'headings or remarks: "By Ann"',
        '"Milbrook" and "Millbrook"',
        "no route, and were left out: Nowhere",
        "placed by their routes: Far, Milbrook, Millbrook",
        "No routes lead from Far to Ford, Millbrook, Port",
    ):
        assert part in words


def test_names_that_differ_only_in_accents_stay_apart_and_are_named():
    assert '"Mala" and "Malå"' in said(imported("Mala,Ford,2\nMalå,Ford,3"))


def test_a_gap_that_may_begin_the_tickets_is_named():
    assert "row 4: This goes on with the table" in said(imported("A,B,2\nB,C,3\n\nA,C,5"))


def test_a_city_may_have_the_name_of_a_colour():
    rows = [("Nice", "Orange", 2, "red"), ("Lyon", "Orange", 3, "blue")]
    assert routes_of(imported(table(rows))) == rows


def test_a_fans_map_does_not_take_the_name_of_a_built_in_one():
    assert imported(**{"New York.csv": CSV}).board.title == "New York (imported)"


def test_a_bare_list_of_routes_becomes_a_whole_board():
    board = imported(bare("usa")).board
    assert (board.rules.pieces, board.rules.max_players, len(board.tickets)) == (45, 5, 30)

    spaces = Counter()
    for route in board.routes:
        spaces[route.colour] += route.length
        twins = [board.routes[twin].colour for twin in board.twins[route.id]]
        assert route.colour == "grey" or route.colour not in twins
    assert max(map(spaces.get, COLOURS)) - min(map(spaces.get, COLOURS)) <= 2

    distances, goals = Distances(board), [ticket.goals[0] for ticket in board.tickets]
    assert all(goal.points == distances.between(goal.a, goal.b) for goal in goals)
    assert len(set(goals)) == 30
    assert {end for goal in goals for end in (goal.a, goal.b)} == set(board.places)

    at = {city.name: (city.x * board.aspect, city.y) for city in board.cities}
    drawn = [dist(at[route.a], at[route.b]) for route in board.routes]
    assert correlation(drawn, [route.length for route in board.routes]) > 0.9


def test_a_small_board_gets_few_pieces():
    rules = imported(bare("new-york")).board.rules
    assert (rules.max_players, rules.hand) == (4, 2)
    assert 12 <= rules.pieces <= 18  # the box has 15


def test_the_same_input_gives_the_same_text_on_every_system():
    """If the import is changed on purpose, so is this digest."""
    text = imported(bare("london")).text + imported(CSV, "Hill,50.1,8.2\nFord,49.5,7.1").text
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "722424a91d1ea02f"


def test_the_order_of_the_files_does_not_matter():
    more = "Hill,Far,2,red\n"
    assert imported(a=CSV, b=more).text == imported(b=more, a=CSV).text
    assert routes_of(imported(a=CSV, copy=CSV)) == ROUTES


_ENDS = st.sampled_from(["Hill", "Ford", "Port", "Moor", "서울", 'O"Hare', "=1+1", "A\\B"])


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.tuples(_ENDS, _ENDS, st.integers(1, 20)),
        min_size=1,
        unique_by=lambda r: frozenset(r[:2]),
    )
)
def test_any_network_imports_and_can_be_played_out(rows):
    rows = [row for row in rows if row[0] != row[1]] or [("Hill", "Ford", 1)]
    game_map = imported([{"from": a, "to": b, "length": n} for a, b, n in rows])
    assert [route[:3] for route in routes_of(game_map)] == rows
    board = parse_map(game_map.text).board
    assert play_out(board, board.rules.max_players, seed=1).winners


_CELLS = st.sampled_from(
    [
        "",
        "Hill",
        "Ford",
        "2",
        "-1.5",
        "red",
        "from",
        "to",
        "x",
        "y",
        "name",
        "points",
        "length",
        "tickets",
        "\x1b",
    ]
)
_JSON = st.recursive(
    _CELLS | st.none(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_CELLS, inner, max_size=4),
)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.lists(_CELLS, max_size=5), max_size=6).map(table) | st.lists(_JSON, max_size=3))
def test_a_jumble_gives_a_map_or_a_fault_in_plain_text(content):
    try:
        words = said(imported(content))
    except MapError as error:
        words = str(error)
    assert words.replace("\n", "").isprintable()


@pytest.mark.parametrize("heading", ["Type", "Notes"])
def test_tunnels_are_found_under_any_heading_and_other_kinds_are_named(heading):
    rows = ["Hill,Ford,2,Tunnel", "Ford,Port,3,ferry", "Port,Dam,1,no tunnel", "Dam,Hill,4,bridge"]
    game_map = imported("\n".join([f"From,To,Length,{heading}", *rows]))
    kinds = [(route.tunnel, route.wilds) for route in game_map.board.routes]
    assert kinds == [(True, 0), (False, 1), (False, 0), (False, 0)]
    assert 'read as ordinary ones: "no tunnel", "bridge".' in said(game_map)


def test_a_type_that_holds_colours_gives_the_colours():
    game_map = imported(CSV.replace("Colour", "Type"))
    assert routes_of(game_map) == ROUTES
    assert '"Type" as "colour"' in said(game_map)


def test_tickets_that_are_long_by_their_file_are_said_to_be():
    tickets = table([("from", "to", "points"), *[("Hill", "Port Ann", 5)] * 6])
    game_map = imported(routes=CSV, tickets=tickets, long_tickets=tickets.replace("5", "6"))
    assert "long_tickets: Going by its name, these are long tickets." in said(game_map)


@pytest.mark.parametrize(
    "line", ["{} - {}: {} {}", "- {} to {}: {}, {}", "{},{},{} trains,{}", "{};{};{}칸;{}"]
)
def test_routes_typed_as_a_list_or_with_units_read_like_a_table(line):
    assert routes_of(imported("\n".join(line.format(*route) for route in ROUTES))) == ROUTES


def test_a_double_of_one_colour_and_the_rules_that_were_fitted_are_said():
    rows = "from,to,length,colour,double", "Hill,Ford,2,red,Y", "Ford,Port,3,grey,Y"
    game_map = imported("\n".join(rows))
    assert "both tracks have it: Hill - Ford." in said(game_map)
    written = game_map.text.partition("[rules]")[2].strip().split("\n")
    assert [rule for rule in written if rule not in said(game_map)] == [
        "max_players = 2",
        "pieces = 3",
    ]
