"""The players' chances, plotted in characters."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from p2p_ttr.client.initials import initials
from p2p_ttr.client.language import tr
from p2p_ttr.review.story import Note, NoteKind, Story
from p2p_ttr.review.story.chances import Chances
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, centred, cut, first_that_fits, joined, width_of
from p2p_ttr.ui.screen.kit.widgets import ruled
from p2p_ttr.ui.theme import Theme

FRAME_ROWS = 2  # the heading, and the axis
_SCALE = 5  # columns
_LETTER_EVERY = 24  # columns
_IN_ASCII = str.maketrans("┏┓┗┛┃╭╮╰╯┊▲┤·", "++++|++++:^|.")
_THIN = str.maketrans("━┃┏┓┗┛", "─│╭╮╰╯")
_SIGNS = {NoteKind.MISTAKE: "?", NoteKind.CUT_OFF: "×", NoteKind.FAILED: "✗", NoteKind.LUCK: "*"}


class Place(NamedTuple):
    moment: int
    note: Note | None
    seat: int  # whose line stands out


_Cells = dict[tuple[int, int], Span]


def note_sign(note: Note, theme: Theme) -> Span:
    return Span(_SIGNS[note.kind], f"{theme.style('warn')} reverse")


def draw_chart(
    canvas: Canvas, box: Box, story: Story, place: Place, theme: Theme, go: Callable[[int], object]
) -> None:
    """A click goes to the moment under it, or to a mark's own."""
    moment, shown_note, seat = place
    width, height, dim = box.width - _SCALE, box.height - FRAME_ROWS, theme.style("dim")

    def column(at: int) -> int:
        return round(at * (width - 1) / story.last)

    cells = {(column(moment), y): Span("┊", "bold") for y in range(height)}
    marked = story.marked_notes
    if chances := story.chances:
        bands, curves = _plotted(story, seat, width, height, theme)
        cells = bands | cells | curves
        for note in marked:
            y = _row(chances.plotted(note.seat, note.moment)[1], height)
            cells[column(note.moment), y] = note_sign(note, theme)
    scale = {0: "100%", (height - 1) // 2: "50%", height - 1: "0%"}
    lines = [_heading(story, moment, box.width, theme)]
    for y in range(height):
        row = (cells.get((x, y), Span(" ")) for x in range(width))
        lines.append([Span(f"{scale.get(y, ''):>4}{'┤' if y in scale else '│'}", dim), *row])
    if not chances:
        lines[(height + 1) // 2] = centred([Span(tr("Not ready yet."), dim)], box.width)
    move = shown_note.move if shown_note else moment
    lines.append(_axis(story, move, column(moment) + _SCALE, box.width, theme))
    if theme.ascii_only:
        lines = [[s._replace(text=s.text.translate(_IN_ASCII)) for s in line] for line in lines]
    canvas.put(box, lines)

    def clicked(x: int, _: int) -> None:
        under = (note.moment for note in marked if column(note.moment) == x)
        go(next(under, round(x * story.last / (width - 1))))

    canvas.on_click(Box(box.x + _SCALE, box.y + 1, width, height + 1), clicked)


def _heading(story: Story, moment: int, width: int, theme: Theme) -> Line:
    title, names = [Span(tr("Chances of winning"), "bold")], story.replay.names
    if not story.chances:
        return ruled(title, width, theme)
    shares = [story.chances.percent(seat, moment) for seat in range(len(names))]

    def seats(room: int) -> Line:
        parts = (
            [
                Span(f" {letter} ", theme.seat_chip(seat)),
                Span(f" {cut(names[seat], room)}" * bool(room), theme.seat(seat)),
                Span(f"{shares[seat]:>5}", "bold"),
            ]
            for seat, letter in enumerate(initials(names))
        )
        return joined(parts, "  " if room > 6 else " ")

    forms = (joined([title, seats(room)], "  ") for room in (12, 6, 0))
    return ruled(first_that_fits(forms, width), width, theme)


def _axis(story: Story, move: int, x: int, width: int, theme: Theme) -> Line:
    """The key to the marks takes the side that the cursor leaves free."""
    dim, warn = theme.style("dim"), f"{theme.style('warn')} reverse"
    label = Span(tr("Move {number} of {count}", number=move, count=story.last), "bold")
    key = [
        *(Span(_SIGNS[NoteKind.MISTAKE], warn), Span(f" {tr('mistake')}  ", dim)),
        *(Span(_SIGNS[NoteKind.CUT_OFF], warn), Span(f" {tr('ticket cut off')}  ", dim)),
        Span(f"··· {tr('uncertainty')}", dim),
    ]
    return _beside_cursor(x, width, [label], key if story.chances else [])


def _beside_cursor(x: int, width: int, label: Line, key: Line) -> Line:
    def gap(count: int) -> Span:
        return Span(" " * count)

    arrow, size, key_size = Span("▲", "bold"), width_of(label) + 1, width_of(key) + 1
    if x + size + key_size < width:
        return [gap(x), arrow, gap(1), *label, gap(width - x - size - key_size), *key]
    if x + size < width:
        lead = [*key, gap(x - key_size + 1)] if key_size < x else [gap(x)]
        return [*lead, arrow, gap(1), *label]
    lead = [*key, gap(x - size - key_size + 1)] if key_size + size < x else [gap(x - size)]
    return [*lead, *label, gap(1), arrow]


@lru_cache(maxsize=4)
def _plotted(
    story: Story, chosen: int, width: int, height: int, theme: Theme
) -> tuple[_Cells, _Cells]:
    """The bands, and the lines. More than two would be a thicket, so the chosen one stands out."""
    assert story.chances
    bands: _Cells = {}
    curves: _Cells = {}
    letters = initials(story.replay.names)
    others = [seat for seat in reversed(story.replay.result.ranking) if seat != chosen]
    for seat in (*others, chosen):
        heavy = seat == chosen or len(letters) == 2
        style, rows = theme.seat(seat), _rows(story.chances, seat, story.last, width, height)
        before = rows[0][1]
        for x, (top, y, foot) in enumerate(rows):
            bands |= {(x, each): Span("·", style) for each in range(top, foot + 1) if heavy}
            for each in range(min(y, before), max(y, before) + 1):
                stroke = _stroke(before, y, each)
                curves[x, each] = Span(stroke if heavy else stroke.translate(_THIN), style)
            if y == before and (x + 4 * seat) % _LETTER_EVERY == _LETTER_EVERY // 2:
                curves[x, y] = Span(letters[seat], theme.seat_chip(seat))
            before = y
    return bands, curves


def _rows(chances: Chances, seat: int, last: int, width: int, height: int) -> list[list[int]]:
    """For each column, those of the band's top, the line and the band's foot."""
    shares = (chances.plotted(seat, x * last / (width - 1)) for x in range(width))
    return [[_row(share, height) for share in reversed(each)] for each in shares]


def _row(share: float, height: int) -> int:
    return round((1 - share) * (height - 1))


def _stroke(before: int, after: int, row: int) -> str:
    if before == after:
        return "━"
    if row == before:
        return "┓" if after > before else "┛"
    return "┃" if row != after else "┗" if after > before else "┏"
