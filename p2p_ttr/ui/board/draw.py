"""The board as rows of styled text, and what is under each cell."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples

from engine.board import Board, Route
from maps.layout import Cell, Layout, RouteLine, badge_width, links
from maps.names import cells
from p2p_ttr.ui.board import routes, strokes
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.plates import Plates
from p2p_ttr.ui.theme import Theme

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


def hit_test(board: Board, layout: Layout, x: int, y: int) -> Hit | None:
    """What is drawn at a cell, or else right beside it."""
    hits = _hits(board, layout)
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
    """Remembers how each line last looked, since few change from one frame to the next."""

    def __init__(self, board: Board, layout: Layout, theme: Theme) -> None:
        self._layout, self._theme = layout, theme
        self._plates = Plates(board, layout, theme)
        tracks = links(board)
        self._lines = [(line, tracks[line.a, line.b]) for line in layout.lines]
        self._last: dict[int, tuple[list[routes.Look], list[_Run]]] = {}
        used = Counter(cell for line in layout.lines for cell in line.path[1:-1])
        self._crossings = {cell for cell, count in used.items() if count > 1}

    def draw(self, marks: BoardMarks) -> list[StyleAndTextTuples]:
        mark = strokes.crossing(self._theme.ascii_only)
        runs: list[_Run] = [(y, x, 1, "", mark) for x, y in self._crossings]
        for index, (line, tracks) in enumerate(self._lines):
            looks = [routes.look(track, marks) for track in tracks]
            if index not in self._last or self._last[index][0] != looks:
                self._last[index] = looks, self._paint(line, tracks, looks)
            runs += self._last[index][1]
        for plate in self._layout.plates:
            x = plate.x
            for style, text in self._plates.draw(plate.city, plate.width, marks):
                width = len(text) if text.isascii() else cells(text)
                runs.append((plate.y, x, width, style, text))
                x += width
        return self._rows(sorted(runs))

    def _paint(
        self, line: RouteLine, tracks: tuple[Route, ...], looks: list[routes.Look]
    ) -> list[_Run]:
        theme, path = self._theme, line.path
        if path[0] > path[-1]:  # so that the first share is on the side of the first letter
            path = path[::-1]
        shares = routes.stretches(tracks, looks, theme)
        drawn: dict[Cell, routes.Fragment] = {}
        shapes = strokes.shapes(path)
        cuts = _cuts(path[1:-1], line.badge, badge_width(tracks), len(shares))
        for index, (cell, shape) in enumerate(zip(path[1:-1], shapes, strict=True)):
            style, stroke = shares[sum(index >= cut for cut in cuts)]
            if cell not in self._crossings:
                drawn[cell] = style, strokes.pieces(stroke, theme.ascii_only)[shape]
        x, y = line.badge
        for offset, (fragment, _) in enumerate(routes.badge(tracks, looks, theme)):
            drawn[x + offset, y] = fragment
        runs: list[_Run] = []
        for y, x, style, char in sorted((y, x, *fragment) for (x, y), fragment in drawn.items()):
            if runs and (last := runs[-1])[0] == y and last[1] + last[2] == x and last[3] == style:
                runs[-1] = y, last[1], last[2] + 1, style, last[4] + char
            else:
                runs.append((y, x, 1, style, char))
        return runs

    def _rows(self, runs: list[_Run]) -> list[StyleAndTextTuples]:
        rows: list[StyleAndTextTuples] = [[] for _ in range(self._layout.height)]
        filled = [0] * len(rows)
        for y, x, width, style, text in runs:
            if x > filled[y]:
                rows[y].append(("", " " * (x - filled[y])))
            rows[y].append((style, text))
            filled[y] = x + width
        for row, end in zip(rows, filled, strict=True):
            if end < self._layout.width:
                row.append(("", " " * (self._layout.width - end)))
        return rows


def _cuts(path: tuple[Cell, ...], badge: Cell, width: int, shares: int) -> list[int]:
    """Where each share of a line ends. Two shares meet at the badge, if it is on the line."""
    if shares == 2 and badge in path:
        return [path.index((badge[0] + width // 2, badge[1]))]
    return [-(-len(path) * share // shares) for share in range(1, shares)]


@lru_cache(maxsize=8)
def _painter(board: Board, layout: Layout, theme: Theme) -> _Painter:
    return _Painter(board, layout, theme)


@lru_cache(maxsize=4)
def _hits(board: Board, layout: Layout) -> dict[Cell, Hit]:
    hits: dict[Cell, Hit] = {}
    tracks_of = links(board)
    for line in layout.lines:
        tracks = tracks_of[line.a, line.b]
        ids = tuple(track.id for track in tracks)
        for cell in line.path[1:-1]:
            hits[cell] = Hit(routes=hits.get(cell, Hit()).routes + ids)
        looks = [routes.look(track, BoardMarks()) for track in tracks]
        x, y = line.badge
        for offset, (_, about) in enumerate(routes.badge(tracks, looks, Theme())):
            hits[x + offset, y] = Hit(routes=tuple(track.id for track in about))
    for plate in layout.plates:
        hits |= {(plate.x + offset, plate.y): Hit(plate.city) for offset in range(plate.width)}
    return hits
