"""The map on the screen: which layout suits the window, and the part of it that is in sight."""

from collections.abc import Callable
from functools import partial

from engine import Board
from maps.layout import AREAS, Layout, layout_for
from p2p_ttr.client.language import language, tr
from p2p_ttr.session import cache_dir
from p2p_ttr.ui.board import BoardMarks, Hit, crop, draw_board, hit_test
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, centred, joined
from p2p_ttr.ui.screen.kit.mouse import Repeatable
from p2p_ttr.ui.screen.kit.page import Shell
from p2p_ttr.ui.screen.kit.widgets import CHOSEN, from_fragments

Area = tuple[int, int]
SIDE_WIDTH = 38  # the least for panels beside the map
STRIP_ROWS, COLUMN_ROWS = 6, 9  # the least below it
_STEPS = {"left": (-12, 0), "right": (12, 0), "up": (0, -4), "down": (0, 4)}
_ARROWS = {"left": "←", "up": "↑", "down": "↓", "right": "→"}


def area_for(width: int, height: int) -> Area:
    for columns, rows in AREAS:
        beside = width >= columns + SIDE_WIDTH
        below = COLUMN_ROWS if (columns, rows) == AREAS[0] and not beside else STRIP_ROWS
        if width >= columns and height >= rows + below:
            return columns, rows
    return AREAS[-1]


class MapView:
    def __init__(self, shell: Shell, board: Board) -> None:
        self._shell, self.board = shell, board
        self.layout: Layout | None = None
        self.layouts: dict[Area, Layout] = {}
        self._asked: set[Area] = set()
        self._left = self._top = 0
        self._followed: object = None
        self._drawn: tuple[object, list[Line]] = None, []
        self.hidden: list[str] = []  # the directions in which there is more

    def fit(self, width: int, height: int) -> Area:
        """Picks the layout for a window, and returns its size. A draft shows while it is made."""
        area = area_for(width, height)
        self.layout = self.layouts.get(area)
        if self.layout:
            return self.layout.width, self.layout.height
        if area not in self._asked:
            self._asked.add(area)
            use = partial(self.layouts.__setitem__, area)

            def draft(layout: Layout) -> None:
                self._shell.post(partial(use, layout))

            self._shell.work(partial(layout_for, self.board, *area, cache_dir(), draft=draft), use)
        return area

    def scroll(self, direction: str) -> None:
        across, down = _STEPS[direction]
        self._left, self._top = self._left + across, self._top + down

    def draw(
        self, canvas: Canvas, box: Box, marks: BoardMarks, clicked: Callable[[Hit], object]
    ) -> None:
        layout, theme = self.layout, self._shell.theme
        if layout is None:
            return
        scrolls = not layout.fits(box.width, box.height)
        width, height = min(box.width, layout.width), min(box.height - scrolls, layout.height)
        self._follow(layout, marks, width, height)
        left = self._left = max(0, min(self._left, layout.width - width))
        top = self._top = max(0, min(self._top, layout.height - height))
        more = (left, top, layout.height - height - top, layout.width - width - left)
        self.hidden = [direction for direction, rest in zip(_ARROWS, more, strict=True) if rest]
        if self._drawn[0] != (
            sight := (layout, marks, theme, language(), left, top, width, height)
        ):
            rows = draw_board(self.board, layout, marks, theme)[top : top + height]
            if width < layout.width:
                rows = [crop(row, left, width) for row in rows]
            self._drawn = sight, [from_fragments(row) for row in rows]
        x, y = box.x + (box.width - width) // 2, box.y + (box.height - scrolls - height) // 2
        visible = Box(x, y, width, height)
        canvas.place(visible, self._drawn[1])

        def click(x: int, y: int) -> None:
            if hit := hit_test(self.board, layout, marks, theme, (x + left, y + top)):
                clicked(hit)

        canvas.on_click(visible, click)
        if scrolls:
            canvas.on_wheel(box, lambda step: self.scroll("down" if step > 0 else "up"))
            canvas.put(box._replace(y=box.y + box.height - 1), [self._scroll_bar(box.width)])

    def _scroll_bar(self, width: int) -> Line:
        buttons = (
            [Span(f" {_ARROWS[way]} ", CHOSEN, Repeatable(partial(self.scroll, way)))]
            for way in self.hidden
        )
        note = Span(tr("More of the map, with Shift and an arrow:"), self._shell.theme.style("dim"))
        return centred(joined([[note], *buttons]), width)

    def _follow(self, layout: Layout, marks: BoardMarks, width: int, height: int) -> None:
        """Brings into sight what has just been pointed out."""
        subject = (layout, marks.selected, marks.lit_cities, marks.lit_routes)
        if subject == self._followed:
            return
        self._followed = subject
        boxes = [layout.city_box(city) for city in sorted(marks.lit_cities)]
        if marks.selected is not None or not boxes:
            ids = sorted(marks.lit_routes) if marks.selected is None else [marks.selected]
            boxes = [layout.route_box(r.a, r.b) for r in (self.board.routes[i] for i in ids)]
        sight = Box(self._left, self._top, width, height)
        if not all(sight.holds(*box.centre) for box in boxes):
            columns, rows = zip(*(box.centre for box in boxes), strict=True)
            together = max(columns) - min(columns) < width and max(rows) - min(rows) < height
            x, y = (min(columns) + max(columns)) // 2, (min(rows) + max(rows)) // 2
            x, y = (x, y) if together else boxes[0].centre
            self._left, self._top = x - width // 2, y - height // 2
