from dataclasses import replace
from functools import partial

import pytest
from prompt_toolkit.output import ColorDepth
from wcwidth import wcswidth

import maps
from engine.board import GREY
from maps.layout import AREAS, layout_for
from p2p_ttr.ui.board import BoardMarks, Hit, crop, draw_board, hit_test, legend
from p2p_ttr.ui.board.draw import as_drawn
from p2p_ttr.ui.theme import Theme
from tests.ui.board.boards import BUILT_IN, east_asia
from tests.ui.board.reader import ARMS, cells_of, plate_text, text_of

USA = maps.load_map("usa").board
LAYOUT = layout_for(USA, *AREAS[0])
SMALL = layout_for(USA, *AREAS[-1])
PLAIN = Theme(depth=ColorDepth.DEPTH_1_BIT)


def tracks(a, b):
    return [route for route in USA.routes_at[a] if b in (route.a, route.b)]


def line_cells(a, b, marks, layout=LAYOUT):
    cells = cells_of(draw_board(USA, layout, marks, Theme()))
    path = (cell for line in layout.lines_between(a, b) for cell in line.path[1:-1])
    return [cells[cell] for cell in path if cells[cell][1] in ARMS]


def strokes(a, b, **marks):
    return {char for _, char in line_cells(a, b, BoardMarks(**marks), SMALL)}


def test_a_free_line_has_the_colours_of_its_tracks():
    for route in USA.routes[::7]:
        styles = {style for style, _ in line_cells(route.a, route.b, BoardMarks())}
        assert styles == {Theme().ink(track.colour) for track in tracks(route.a, route.b)}


def test_the_stroke_of_a_shared_line_says_how_much_of_it_is_claimed():
    ends = "Portland", "San Francisco"
    first, second = (track.id for track in tracks(*ends))
    assert strokes(*ends) <= set("═║╔╗╚╝")
    assert strokes(*ends, owners={first: 0, second: 1}, me=1) <= set("━┃┏┓┗┛")
    assert strokes(*ends, owners={first: 0}, closed={second}, me=1) <= set("━┃┏┓┗┛")
    shared = strokes(*ends, owners={first: 0}, me=1)
    assert shared & set("━┃") and shared & set("─│")


def test_lit_and_selected_routes_stand_out_without_colour():
    (route,) = tracks("Duluth", "Helena")
    x, y = SMALL.line(route.a, route.b).badge
    looks = [
        cells_of(draw_board(USA, SMALL, marks, PLAIN))[x, y][0]
        for marks in (
            BoardMarks(),
            BoardMarks(lit_routes={route.id}),
            BoardMarks(selected=route.id),
        )
    ]
    assert len(set(looks)) == 3


def test_dimming_spares_what_is_lit_or_claimed_and_owner_mode_what_is_claimed():
    (lit,), (mine,) = tracks("Duluth", "Helena"), tracks("Helena", "Omaha")
    (theirs,), (free,) = tracks("Denver", "Helena"), tracks("Helena", "Seattle")
    marks = BoardMarks(owners={mine.id: 0, theirs.id: 1}, me=0)

    def faded(marks):
        return [
            route
            for route in (lit, mine, theirs, free)
            if line_cells(route.a, route.b, marks)[0][0] == Theme().style("dim")
        ]

    assert faded(replace(marks, lit_routes={lit.id}, dim=True)) == [free]
    assert faded(replace(marks, by_owner=True)) == [lit, free]
    assert faded(marks) == []


@pytest.mark.parametrize("area", AREAS, ids=str)
@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("name", BUILT_IN)
def test_every_sign_of_a_city_shows_at_once(name, ascii_only, area):
    board, theme = maps.load_map(name).board, Theme(ascii_only, ColorDepth.DEPTH_1_BIT)
    layout, names = layout_for(board, *area), [city.name for city in board.cities]
    marks = BoardMarks(
        initials="AZ",
        stations=dict.fromkeys(names, 1) if board.rules.stations else {},
        tickets=dict.fromkeys(names, theme.ticket_mark(1)),
    )
    rows = text_of(draw_board(board, layout, marks, theme))
    bare = text_of(draw_board(board, layout, BoardMarks(), theme))
    for city in board.cities:
        box = as_drawn(board, layout, theme)[0].city_box(city.name)
        text, plain = (each[box.y][box.x : box.x + box.width] for each in (rows, bare))
        assert ("[" in plain) == ("]" in plain) == bool(city.country)
        assert theme.ticket_mark(1) in text
        assert text.endswith(theme.glyph("station") + "Z") == bool(board.rules.stations)
        assert (theme.glyph("attraction") in text) == bool(city.attraction)
        assert ("[" in text) == ("]" in text) <= bool(city.country)
        if city.district:
            assert (city.district if ascii_only else " ¹²³⁴⁵"[int(city.district)]) in text


def test_a_city_on_many_tickets_shows_all_their_marks():
    rows = draw_board(USA, LAYOUT, BoardMarks(tickets={"Miami": "◆▲", "Seattle": "●■▼"}), PLAIN)
    assert plate_text(rows, LAYOUT.city_box("Miami")) == "◆▲Miami"
    assert plate_text(rows, LAYOUT.city_box("Seattle")) == "●■▼Seattl"


@pytest.mark.parametrize("layout", [LAYOUT, SMALL], ids=["apart", "shared"])
def test_clicks_find_cities_lines_and_each_half_of_a_double(layout):
    marks, (drawn, _) = BoardMarks(), as_drawn(USA, layout, PLAIN)
    click = partial(hit_test, USA, layout, marks, PLAIN)
    for city in USA.cities:
        assert click(drawn.city_box(city.name).centre) == Hit(city.name)
    cells = cells_of(draw_board(USA, layout, marks, PLAIN))
    for route in USA.routes[::3]:
        lines, twins = drawn.lines_between(route.a, route.b), tracks(route.a, route.b)
        line = lines[twins.index(route) % len(lines)]
        on_line = twins if len(lines) == 1 else [route]
        assert click(line.path[1]).routes == tuple(track.id for track in on_line)
        sign = str(route.length) if route.colour == GREY else PLAIN.letter(route.colour)
        near = [*line.path[1:-1], *((line.badge[0] + n, line.badge[1]) for n in range(3))]
        assert Hit(routes=(route.id,)) in [click(at) for at in near if sign in cells.get(at, ())]
    assert click((-5, 3)) is None


def test_cropping_counts_cells():
    board = east_asia()
    layout = layout_for(board, *AREAS[-1])
    rows = draw_board(board, layout, BoardMarks(), Theme())
    for left in range(layout.width - 9):
        assert {wcswidth(line) for line in text_of(crop(row, left, 9) for row in rows)} == {9}
    assert crop([("bold", "a서울b")], 2, 4) == [("bold", " 울b")]


@pytest.mark.parametrize(
    ("name", "signs"),
    [
        ("usa", set()),
        ("new-york", {"attraction"}),
        ("europe", {"tunnel", "ferry", "station"}),
        ("london", {"district"}),
        ("nordic-countries", {"tunnel", "ferry", "count as one"}),
        ("switzerland", {"tunnel", "border"}),
    ],
)
def test_the_legend_explains_the_signs_of_this_board_only(name, signs):
    board = maps.load_map(name).board
    lines = text_of(legend(board, Theme(ascii_only=True), 38, BoardMarks(me=0)))
    words = {"attraction", "tunnel", "ferry", "station", "district", "border", "count as one"}
    assert {word for word in words if word in " ".join(lines)} == signs
    assert all(len(line) <= 38 and line.isascii() for line in lines)
