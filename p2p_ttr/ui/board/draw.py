"""The board as rows of styled text, and what is under each cell."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples

from engine.board import Board
from maps.layout import Cell, Layout, badge_room, line_tracks, widened
from maps.names import cells
from p2p_ttr.client.language import language
from p2p_ttr.ui.board import lines, routes, strokes
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.names import PlateNames
from p2p_ttr.ui.board.plates import Plates
from p2p_ttr.ui.theme import Theme, blank_is_bare

_MOST_CUT = 0.1  # of a board's names
_Run = tuple[int, int, int, str, str]  # row, column, width, style, text


class Hit(NamedTuple):
    """A city, or routes: one for its letter in a badge, else all the tracks of the line."""

    city: str | None = None
    routes: tuple[int, ...] = ()


def draw_board(
    board: Board, layout: Layout, marks: BoardMarks, theme: Theme
) -> list[StyleAndTextTuples]:
    """One list of fragments for each row, each exactly `layout.width` cells wide."""
    return _painter(board, layout, theme).draw(marks)


def as_drawn(board: Board, layout: Layout, theme: Theme) -> tuple[Layout, dict[str, str]]:
    """The layout once its plates have grown for the reader's names, and what each plate says."""
    painter = _painter(board, layout, theme)
    grown = painter.layout
    plates = reversed(grown.plates)
    return grown, {plate.city: painter.plates.label(plate.city, plate.width) for plate in plates}


def hit_test(board: Board, layout: Layout, marks: BoardMarks, theme: Theme, at: Cell) -> Hit | None:
    """What is drawn at a cell, or else right beside it."""
    hits, (x, y) = _painter(board, layout, theme).hits(marks), at
    return hits.get((x, y)) or hits.get((x - 1, y)) or hits.get((x + 1, y))


def crop(row: StyleAndTextTuples, left: int, width: int) -> StyleAndTextTuples:
    """The part of a row from column `left`. Half of a wide character becomes a blank."""
    kept: StyleAndTextTuples = []
    x, right = 0, left + width
    for style, text, *_ in row:
        end = x + cells(text)
        if left <= x and end <= right:
            kept.append((style, text))
        elif x < right and end > left:
            part = ""
            for char in text:
                start, x = x, x + cells(char)
                whole = left <= start and x <= right
                part += char if whole else " " * (min(x, right) - max(start, left))
            kept.append((style, part))
        x = end
    return kept


class _Painter:
    """Remembers how each line and row last looked, since few change from one frame to the next."""

    def __init__(self, board: Board, layout: Layout, theme: Theme) -> None:
        self._theme = theme
        self.plates, self.layout = _named(board, layout, theme)
        layout = self.layout
        used = Counter(cell for line in layout.lines for cell in line.path[1:-1])
        self._crossings = {cell for cell, count in used.items() if count > 1}
        roomy = layout.names == "full"  # on a crowded map, cars would hide how lines join up
        courses = (
            lines.Course.of(line.path, line.badge, room, self._crossings, cars=roomy)
            for line, room in zip(layout.lines, badge_room(board, layout), strict=True)
        )
        self._lines = list(zip(courses, line_tracks(board, layout), strict=True))
        self._last: dict[int, tuple[list[routes.Look], list[_Run]]] = {}
        self._last_rows: dict[int, tuple[list[_Run], StyleAndTextTuples]] = {}

    def draw(self, marks: BoardMarks) -> list[StyleAndTextTuples]:
        mark = strokes.crossing(self._theme.ascii_only)
        runs: list[_Run] = [(y, x, 1, "", mark) for x, y in self._crossings]
        for index, (course, tracks) in enumerate(self._lines):
            looks = [routes.look(track, marks) for track in tracks]
            if index not in self._last or self._last[index][0] != looks:
                self._last[index] = looks, _runs(lines.paint(course, tracks, looks, self._theme))
            runs += self._last[index][1]
        for plate in self.layout.plates:
            x = plate.x
            for (style, text), width in self.plates.draw(plate.city, plate.width, marks):
                runs.append((plate.y, x, width, style, text))
                x += width
        return self._rows(runs)

    def hits(self, marks: BoardMarks) -> dict[Cell, Hit]:
        hits: dict[Cell, Hit] = {}
        for course, tracks in self._lines:
            ids = tuple(track.id for track in tracks)
            for cell in course.path:
                hits[cell] = Hit(routes=hits.get(cell, Hit()).routes + ids)
            looks = [routes.look(track, marks) for track in tracks]
            for cell, sign in lines.paint(course, tracks, looks, self._theme).items():
                hits[cell] = Hit(routes=tuple(track.id for track in sign.about))
        for plate in self.layout.plates:
            hits |= {(plate.x + offset, plate.y): Hit(plate.city) for offset in range(plate.width)}
        return hits

    def _rows(self, runs: list[_Run]) -> list[StyleAndTextTuples]:
        by_row: list[list[_Run]] = [[] for _ in range(self.layout.height)]
        for run in runs:
            by_row[run[0]].append(run)
        for y, row in enumerate(by_row):
            if y not in self._last_rows or self._last_rows[y][0] != row:
                self._last_rows[y] = row, _fragments(sorted(row), self.layout.width)
        return [fragments for _, fragments in self._last_rows.values()]


def _fragments(runs: list[_Run], width: int) -> StyleAndTextTuples:
    """Blanks join a run in which they look the same, since a frame's cost is in its runs."""
    row: StyleAndTextTuples = []
    filled = 0
    for _, x, size, style, text in runs:
        blanks, filled = " " * (x - filled), x + size
        if blanks and blank_is_bare(style):
            text = blanks + text
        elif blanks and row and blank_is_bare(row[-1][0]):
            row[-1] = row[-1][0], row[-1][1] + blanks
        elif blanks:
            row.append(("", blanks))
        if row and row[-1][0] == style:
            row[-1] = style, row[-1][1] + text
        else:
            row.append((style, text))
    return [*row, ("", " " * (width - filled))] if filled < width else row


def _named(board: Board, layout: Layout, theme: Theme) -> tuple[Plates, Layout]:
    """Plates grown for the reader's names. If many are still cut, all katakana get narrow."""
    for narrow in (False, True):
        plates = Plates(board, theme, PlateNames(board, theme, narrow=narrow))
        grown = widened(board, layout, plates.wanted_widths())
        cut = sum(plates.label(p.city, p.width) != plates.names[p.city] for p in grown.plates)
        if cut <= _MOST_CUT * len(grown.plates):
            break
    return plates, grown


def _runs(drawn: dict[Cell, routes.Sign]) -> list[_Run]:
    runs: list[_Run] = []
    for y, x, style, char in sorted((y, x, *sign[:2]) for (x, y), sign in drawn.items()):
        width = lines.width_of(char)
        if runs and (last := runs[-1])[0] == y and last[1] + last[2] == x and last[3] == style:
            runs[-1] = y, last[1], last[2] + width, style, last[4] + char
        else:
            runs.append((y, x, width, style, char))
    return runs


def _painter(board: Board, layout: Layout, theme: Theme) -> _Painter:
    return _kept_painter(board, layout, theme, language())


@lru_cache(maxsize=8)
def _kept_painter(board: Board, layout: Layout, theme: Theme, _language: object) -> _Painter:
    return _Painter(board, layout, theme)
