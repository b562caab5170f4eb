"""The legend: what the signs on this board mean."""

from collections.abc import Iterator
from dataclasses import replace

from prompt_toolkit.formatted_text import StyleAndTextTuples

from engine.board import GREY, Board, Route
from engine.phrases import term
from maps.layout import Layout, city_labels, district_signs
from maps.names import cells
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.board import routes, strokes
from p2p_ttr.ui.board.draw import crop
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.plates import district_sign
from p2p_ttr.ui.theme import Theme

_GAP = 3


def legend(
    board: Board,
    theme: Theme,
    width: int,
    marks: BoardMarks | None = None,
    layout: Layout | None = None,
) -> list[StyleAndTextTuples]:
    """Rows at most `width` wide. Marks add a game's signs; a layout adds its shortened names."""
    groups = [_colours(board, theme), _routes(board, theme, layout), _cities(board, theme)]
    if marks is not None:
        groups.append(_game(board, theme, marks))
    if layout is not None:
        groups.append(_names(board, theme, layout))
    rows: list[StyleAndTextTuples] = []
    for group in groups:
        used = width
        for entry in group:
            size = sum(cells(fragment[1]) for fragment in entry)
            if used + _GAP + size > width:
                rows.append(crop(entry, 0, width))
                used = size
            else:
                rows[-1] += [("", " " * _GAP), *entry]
                used += _GAP + size
    return rows


def _sample(
    theme: Theme, meaning: str, tracks: list[Route], marks: BoardMarks | None = None
) -> StyleAndTextTuples:
    looks = [routes.look(track, marks or BoardMarks()) for track in tracks]
    shares = routes.stretches(tracks, looks, theme)
    ends = [(style, strokes.pieces(stroke, theme.ascii_only)[0]) for style, stroke in shares]
    badge = [fragment for fragment, _ in routes.badge(tracks, looks, theme)]
    return [ends[0], *badge, ends[-1], ("", f" {meaning}")]


def _colours(board: Board, theme: Theme) -> Iterator[StyleAndTextTuples]:
    for colour in board.colours:
        yield [
            (theme.card(colour), theme.letter(colour)),
            ("", " " + shown(term("colour", colour))),
        ]
    yield [("", theme.letter(GREY) + " " + tr("any one colour"))]


def _routes(board: Board, theme: Theme, layout: Layout | None) -> Iterator[StyleAndTextTuples]:
    first, last = board.colours[0], board.colours[-1]
    plain = Route(0, "", "", 3, first)
    grey = replace(plain, colour=GREY)
    yield _sample(theme, tr("3 {colour} cards", colour=term("colour", first)), [plain])
    if any(board.twins):
        yield _sample(theme, tr("double route"), [plain, replace(plain, id=1, colour=last)])
    if any(route.tunnel for route in board.routes):
        yield _sample(theme, tr("tunnel"), [replace(grey, tunnel=True)])
    if any(route.wilds for route in board.routes):
        yield _sample(theme, tr("ferry: a wild for each ~"), [replace(grey, wilds=1)])
    if many := next((route for route in board.routes if route.wilds > 2), None):
        yield _sample(theme, tr("ferry: {count} wilds", count=many.wilds), [many])
    if swap := next((route for route in board.routes if route.any_cards), None):
        yield _sample(theme, tr("any {count} cards count as one", count=swap.any_cards), [swap])
    if layout is not None and layout.crossings:
        yield [("", strokes.crossing(theme.ascii_only) + " " + tr("both lines go straight on"))]


def _cities(board: Board, theme: Theme) -> Iterator[StyleAndTextTuples]:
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


def _game(board: Board, theme: Theme, marks: BoardMarks) -> Iterator[StyleAndTextTuples]:
    track = Route(0, "", "", 3, GREY)
    rival = 1 if marks.me == 0 else 0
    plain = BoardMarks(me=marks.me, initials=marks.initials)
    if marks.me is not None:
        yield _sample(theme, tr("mine"), [track], replace(plain, owners={0: marks.me}))
    taken = replace(plain, owners={0: rival}, closed={1})
    yield _sample(theme, tr("claimed"), [track], taken)
    if any(board.twins):
        yield _sample(theme, tr("other half closed"), [track, replace(track, id=1)], taken)
    if board.rules.stations:
        sign = theme.glyph("station") + marks.initial(rival)
        yield [(theme.seat_chip(rival), sign), ("", " " + tr("station"))]
    if marks.me is not None:
        signs = "".join(map(theme.ticket_mark, range(3)))
        yield [(theme.ticket_plate(theme.style("plate")), signs), ("", " " + tr("my tickets"))]


def _names(board: Board, theme: Theme, layout: Layout) -> Iterator[StyleAndTextTuples]:
    if layout.names == "short":
        for name, label in sorted(city_labels(board, layout.names).items()):
            if label != name:
                yield [
                    ("bold", theme.text(label)),
                    ("", " " + theme.text(shown(term("city", name)))),
                ]
