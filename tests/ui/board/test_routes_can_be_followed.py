from dataclasses import replace
from functools import cache
from random import Random

import pytest
from prompt_toolkit.output import ColorDepth

import maps
from maps.layout import AREAS, layout_for
from maps.layout.search import Effort, draft_layout, search
from p2p_ttr.client.initials import initials
from p2p_ttr.ui.board import BoardMarks, draw_board
from p2p_ttr.ui.theme import Theme
from tests.ui.board.boards import BUILT_IN, OWN, complete, mesh
from tests.ui.board.reader import expected, read, text_of

THEMES = [Theme(), Theme(ascii_only=True, depth=ColorDepth.DEPTH_1_BIT)]


@cache
def built_in(name):
    return maps.load_map(name).board


def late_game(board, theme):
    """Most routes claimed, with all that the screen can lay over them."""
    rng = Random(board.name)
    ids = [route.id for route in board.routes]
    owners = {route: rng.randrange(6) for route in ids if rng.random() < 0.6}
    twins = [twin for route in owners for twin in board.twins[route] if twin not in owners]
    cities = [city.name for city in board.cities]
    return BoardMarks(
        owners=owners,
        closed=set(twins[::2]),
        me=2,
        initials=initials(["Ann", "Abe", "민수", "さくら", "李", "Xena"]),
        stations=dict.fromkeys(cities[::3], 4) if board.rules.stations else {},
        tickets={city: theme.ticket_mark(n) for n, city in enumerate(cities[::2])},
        lit_routes=set(ids[::4]),
        selected=ids[-1],
        lit_cities=set(cities[::5]),
        dim=True,
    )


def check(board, layout):
    for theme in THEMES:
        late = late_game(board, theme)
        for marks in (BoardMarks(), late, replace(late, dim=False, by_owner=True)):
            rows = draw_board(board, layout, marks, theme)
            assert read(board, layout, theme, rows) == expected(board, marks)


@pytest.mark.parametrize("area", AREAS, ids=str)
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_characters_alone_show_exactly_the_routes(name, area):
    check(built_in(name), layout_for(built_in(name), *area))


@pytest.mark.parametrize("area", [AREAS[0], AREAS[-1]], ids=str)
@pytest.mark.parametrize("name", OWN)
def test_own_maps_fit_and_can_be_followed(name, area):
    board = OWN[name]()
    layout = layout_for(board, *area)
    assert layout.fits(*area)
    assert len(layout.plates) == len(board.cities)
    assert bool(layout.crossings) == (name in ("utilities", "complete"))
    check(board, layout)


@pytest.mark.parametrize("name", OWN)
def test_the_draft_of_an_own_map_is_true(name):
    board = OWN[name]()
    check(board, draft_layout(board, *AREAS[1]))


@pytest.mark.parametrize("seed", range(8))
def test_even_a_hasty_search_draws_nothing_false(seed):
    board = mesh(5, 4, seed) if seed % 2 else complete(7)
    check(board, search(board, 60, 14, "short", seed, Effort(3, 4000, 8000)).layout)


def test_routes_that_find_no_way_are_set_below_the_map():
    board = complete(9)
    result = search(board, 30, 7, "short", 0, Effort(3, 3000, 3000))
    assert result.missing
    assert result.layout.height > 7
    check(board, result.layout)


def test_the_reader_notices_a_broken_line():
    board = built_in("new-york")
    layout = layout_for(board, *AREAS[0])
    text = "\n".join(text_of(draw_board(board, layout, BoardMarks(), Theme())))
    rows = [[("", line)] for line in text.replace("│", " ", 1).split("\n")]
    with pytest.raises(AssertionError):
        read(board, layout, Theme(), rows)


@pytest.mark.parametrize("name", BUILT_IN)
def test_ascii_mode_draws_only_ascii(name):
    board, theme = built_in(name), Theme(ascii_only=True)
    for area in AREAS:
        rows = draw_board(board, layout_for(board, *area), late_game(board, theme), theme)
        assert "".join(text_of(rows)).isascii()
