"""The legend: what the signs on this board mean."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from prompt_toolkit.formatted_text import StyleAndTextTuples

from engine.board import GREY, Board, Route
from engine.phrases import term
from maps.layout import Layout, badge_parts, district_signs, line_tracks
from maps.names import cells, fold
from p2p_ttr.client.city_names import city_name
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.board import lines, routes, strokes
from p2p_ttr.ui.board.draw import as_drawn, crop
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.plates import district_sign
from p2p_ttr.ui.theme import Theme

_GAP = 3
_GREY = Route(0, "", "", 3, GREY)
_Entry = StyleAndTextTuples


def legend(
    board: Board,
    theme: Theme,
    width: int,
    marks: BoardMarks | None = None,
    layout: Layout | None = None,
) -> list[StyleAndTextTuples]:
    """Rows at most `width` wide. Marks add a game's signs; a layout adds its shortened names."""
    ways = chain(_prices(board, theme), _kinds(board, theme), _rarities(board, theme, layout))
    groups = [ways, _colours(board, theme), _cities(board, theme)]
    if marks is not None:
        groups.append(_game(board, theme, marks))
    if layout is not None:
        groups.append(_names(board, theme, layout))
    return [row for group in groups for row in _flowed(group, width)]


def short_legend(board: Board, theme: Theme, width: int) -> StyleAndTextTuples:
    """One row, with as many of the commonest signs as it holds."""
    ways = chain(_prices(board, theme), _kinds(board, theme), _rarities(board, theme, None))
    return _flowed(chain(ways, _cities(board, theme)), width)[0]


def _flowed(entries: Iterable[_Entry], width: int) -> list[StyleAndTextTuples]:
    rows: list[StyleAndTextTuples] = []
    used = width
    for entry in entries:
        size = sum(cells(fragment[1]) for fragment in entry)
        if used + _GAP + size > width:
            rows.append(crop(entry, 0, width))
            used = size
        else:
            rows[-1] += [("", " " * _GAP), *entry]
            used += _GAP + size
    return rows


def _sample(
    theme: Theme, meaning: str, tracks: list[Route], marks: BoardMarks | None = None, more: int = 0
) -> _Entry:
    """A short line as the map draws it, with `more` cells than its badge needs."""
    looks = [routes.look(track, marks or BoardMarks()) for track in tracks]
    room = len(routes.badge(tracks, looks, theme))
    path = [(x, 0) for x in range(room + more + 4)]
    course = lines.Course.of(path, (2 + more // 2, 0), room, set(), cars=True)
    drawn = lines.paint(course, tuple(tracks), looks, theme)
    return [*(drawn[cell][:2] for cell in sorted(drawn)), ("", f" {meaning}")]


def _colours(board: Board, theme: Theme) -> Iterator[_Entry]:
    for colour in board.colours:
        yield [
            (theme.card(colour), theme.letter(colour)),
            ("", " " + shown(term("colour", colour))),
        ]


def _prices(board: Board, theme: Theme) -> Iterator[_Entry]:
    plain = Route(0, "", "", 3, board.colours[0])
    cars = 0 if theme.ascii_only else plain.length
    text = tr("3 {colour} cards", colour=term("colour", plain.colour))
    yield _sample(theme, text, [plain], more=cars)
    if any(route.colour == GREY for route in board.routes):
        yield _sample(theme, tr("3 of any one colour"), [_GREY])


def _kinds(board: Board, theme: Theme) -> Iterator[_Entry]:
    if any(board.twins):
        pair = board.colours[0], board.colours[len(board.colours) // 2]
        tracks = [Route(number, "", "", 3, colour) for number, colour in enumerate(pair)]
        yield _sample(theme, tr("double route"), tracks)
    if any(route.tunnel for route in board.routes):
        yield _sample(theme, tr("tunnel"), [replace(_GREY, tunnel=True)])
    if any(route.wilds for route in board.routes):
        yield _sample(theme, tr("ferry: a wild for each ~"), [replace(_GREY, wilds=1)])


def _rarities(board: Board, theme: Theme, layout: Layout | None) -> Iterator[_Entry]:
    shared = line_tracks(board, layout) if layout else []
    parts = [part for tracks in shared for part in badge_parts(tracks)]
    if any(text == "/" and {it.colour for it in about} == {GREY} for _, text, about in parts):
        yield _sample(theme, tr("double route, both grey"), [_GREY, replace(_GREY, id=1)])
    if any(kind == "colour" and about[0].colour == GREY for kind, _, about in parts):
        yield [("", theme.letter(GREY) + " " + tr("any one colour"))]
    if many := next((route for route in board.routes if route.wilds > 2), None):
        yield _sample(theme, tr("ferry: {count} wilds", count=many.wilds), [many])
    if swap := next((route for route in board.routes if route.any_cards), None):
        yield _sample(theme, tr("any {count} cards count as one", count=swap.any_cards), [swap])
    if layout is not None and layout.crossings:
        yield [("", strokes.crossing(theme.ascii_only) + " " + tr("both lines go straight on"))]


def _cities(board: Board, theme: Theme) -> Iterator[_Entry]:
    if any(city.attraction for city in board.cities):
        yield [(theme.style("plate"), theme.glyph("attraction")), ("", " " + tr("attraction"))]
    for index, (name, number) in enumerate(district_signs(board).items()):
        sign = f" {district_sign(number, theme)} "
        yield [
            (theme.district(index), sign),
            ("", " " + tr("district {name}", name=theme.text(name))),
        ]
    if any(city.country for city in board.cities):
        yield [(theme.style("border"), "[ ]"), ("", " " + tr("border with a country"))]


def _game(board: Board, theme: Theme, marks: BoardMarks) -> Iterator[_Entry]:
    rival = 1 if marks.me == 0 else 0
    plain = BoardMarks(me=marks.me, initials=marks.initials)
    if marks.me is not None:
        yield _sample(theme, tr("mine"), [_GREY], replace(plain, owners={0: marks.me}), 2)
    taken = replace(plain, owners={0: rival})
    yield _sample(theme, tr("a rival's"), [_GREY], taken, 2)
    yield _sample(theme, tr("just claimed"), [_GREY], replace(taken, lit_routes={0}), 2)
    if any(board.twins):
        twins = [_GREY, replace(_GREY, id=1)]
        yield _sample(theme, tr("one track still free"), twins, taken)
        yield _sample(theme, tr("closed to all"), [_GREY], replace(plain, closed={0}))
    if board.rules.stations:
        sign = theme.glyph("station") + marks.initial(rival)
        yield [(theme.seat_chip(rival), sign), ("", " " + tr("station"))]
    if marks.me is not None:
        signs = "".join(map(theme.ticket_mark, range(3)))
        yield [(theme.ticket_plate(theme.style("plate")), signs), ("", " " + tr("my tickets"))]


def _names(board: Board, theme: Theme, layout: Layout) -> Iterator[_Entry]:
    _, labels = as_drawn(board, layout, theme)
    for name, label in sorted(labels.items(), key=lambda each: each[1]):
        if fold(label) != fold(whole := theme.text(city_name(name))):
            yield [("bold", label), ("", f" {whole}")]
