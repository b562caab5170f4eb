"""What someone who has read no manual can tell from the board."""

from dataclasses import replace

import pytest
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

import maps
from maps.layout import AREAS, layout_for, line_tracks
from maps.names import cells
from p2p_ttr.catalogues import catalogue, codes
from p2p_ttr.client.city_names import city_name
from p2p_ttr.client.language import speaking
from p2p_ttr.ui.board import BoardMarks, draw_board, legend
from p2p_ttr.ui.board.draw import as_drawn
from p2p_ttr.ui.theme import Theme
from tests.ui.board.boards import BUILT_IN
from tests.ui.board.reader import ARMS, CARS, cells_of, expected, plate_text, read, text_of

LARGE, MIDDLE, SMALL = AREAS
HEAVY = set("━┃┏┓┗┛")
PLAIN = Theme(depth=ColorDepth.DEPTH_1_BIT)


def laid_out(name, area):
    board = maps.load_map(name).board
    return board, layout_for(board, *area)


def lines_of(board, layout, marks, theme):
    """Each line's tracks, and the style and character of each of its cells."""
    drawn, _ = as_drawn(board, layout, theme)
    painted = cells_of(draw_board(board, layout, marks, theme))
    for line, tracks in zip(drawn.lines, line_tracks(board, drawn), strict=True):
        yield tracks, [painted[cell] for cell in line.path[1:-1]]


def paper(style):
    return Style([]).get_attrs_for_style_str(style).bgcolor


@pytest.mark.parametrize("code", codes())
@pytest.mark.parametrize("area", [MIDDLE, SMALL], ids=str)
@pytest.mark.parametrize("name", BUILT_IN)
def test_plates_have_names_in_the_readers_language_and_hide_no_route(name, area, code):
    board, layout = laid_out(name, area)
    with speaking(catalogue(code)):
        _, labels = as_drawn(board, layout, Theme())
        rows = draw_board(board, layout, BoardMarks(), Theme())
        assert read(board, layout, Theme(), rows) == expected(board, BoardMarks())
        towns = [(labels[c.name], city_name(c.name)) for c in board.cities if not c.country]
        assert all(label in "".join(text_of(rows)) for label in labels.values())
        assert not [label for label, whole in towns if label.isascii() and cells(whole[0]) == 2]
        assert not [label for label, _ in towns if label.isupper()]


def test_a_name_gives_way_only_to_what_is_on_its_plate():
    board, layout = laid_out("europe", SMALL)
    drawn, labels = as_drawn(board, layout, Theme())
    assert [labels[city][:5] for city in ("Brest", "Bruxelles", "Brindisi", "Berlin")] == [
        "Brest", "Bruxe", "Brind", "Berli",
    ]  # fmt: skip
    marks = BoardMarks(stations={"Bruxelles": 0}, tickets={"Bruxelles": "◆"})
    text = plate_text(draw_board(board, layout, marks, Theme()), drawn.city_box("Bruxelles"))
    assert text.startswith("◆Bru") and text.endswith("⌂A")
    key = "\n".join(text_of(legend(board, Theme(), 80, layout=layout)))
    assert f"{labels['Constantinople']} Constantinople" in key and "Paris" not in key


def test_plates_keep_accents_and_narrow_their_kana_only_if_they_must():
    board, layout = laid_out("europe", SMALL)
    assert as_drawn(board, layout, Theme())[1]["Munchen"].startswith("Münch")
    assert as_drawn(board, layout, Theme(ascii_only=True))[1]["Munchen"].startswith("Munch")
    with speaking(catalogue("ja")):
        assert as_drawn(board, layout, Theme())[1]["Munchen"] == "ﾐｭﾝﾍﾝ"
        assert as_drawn(*laid_out("europe", LARGE), Theme())[1]["Munchen"] == city_name("Munchen")


@pytest.mark.parametrize("area", AREAS, ids=str)
@pytest.mark.parametrize("depth", [ColorDepth.DEPTH_8_BIT, ColorDepth.DEPTH_4_BIT])
def test_a_claimed_route_is_a_band_in_its_owners_colour_and_a_free_one_a_line(depth, area):
    (board, layout), theme = laid_out("europe", area), Theme(depth=depth)
    owners = {r.id: r.id % 3 for r in board.routes[::2] if not board.twins[r.id]}
    marks = BoardMarks(owners=owners, me=0)
    for marks in (marks, replace(marks, dim=True)):  # noqa: B020
        for tracks, painted in lines_of(board, layout, marks, theme):
            owner = owners.get(tracks[0].id)
            pieces = [(paper(style), char) for style, char in painted if char in ARMS]
            if owner is None:
                assert not any(colour or char in HEAVY for colour, char in pieces)
            else:
                assert {paper(style) for style, _ in painted} == {paper(theme.seat_chip(owner))}
                assert {char for _, char in pieces} <= HEAVY


@pytest.mark.parametrize("theme", [PLAIN, replace(PLAIN, ascii_only=True)], ids=["plain", "ascii"])
def test_owned_and_free_differ_in_more_than_letter_case(theme):
    board, layout = laid_out("usa", SMALL)
    free = text_of(draw_board(board, layout, BoardMarks(), theme))
    for route in board.routes:
        marks = BoardMarks(owners={route.id: 0}, initials=[theme.letter(route.colour).upper()])
        owned = text_of(draw_board(board, layout, marks, theme))
        assert "".join(owned).lower() != "".join(free).lower()
        assert f"{route.length}{marks.initials[0]}" not in "".join(owned) or route.colour == "grey"


@pytest.mark.parametrize("name", ["Ada", "김철수"])
def test_an_owners_name_is_on_the_band_where_it_fits(name):
    board, layout = laid_out("usa", MIDDLE)
    owners = dict.fromkeys(range(len(board.routes)), 0)
    rows = text_of(draw_board(board, layout, BoardMarks(owners, names=[name]), Theme()))
    assert "".join(rows).count(f"━{name}━") > 15
    assert {cells(row) for row in rows} == {layout.width}
    long = BoardMarks(owners, names=["Wolfeschlegel"], initials="W")
    assert "Wolf" not in "".join(text_of(draw_board(board, layout, long, Theme())))


@pytest.mark.parametrize(("area", "share"), [(LARGE, 0.9), (MIDDLE, 0.5)], ids=str)
@pytest.mark.parametrize("name", BUILT_IN)
def test_where_there_is_room_routes_have_cars_and_doubles_two_lines(name, area, share):
    board, layout = laid_out(name, area)
    lines = list(lines_of(board, layout, BoardMarks(), Theme()))
    counted = [sum(char in CARS for _, char in painted) == t[0].length for t, painted in lines]
    assert sum(counted) >= share * len(lines)
    apart = sum(len(tracks) == 1 and bool(board.twins[tracks[0].id]) for tracks, _ in lines)
    assert apart >= share * sum(map(bool, board.twins))
