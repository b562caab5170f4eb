"""The review's two views, its keys, and where its cursor stands."""

from collections.abc import Callable
from functools import partial

from engine.phrases import phrase, reason
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import Failure
from p2p_ttr.review.shared import FinishedGame, ReviewWatch
from p2p_ttr.review.story import Note, Story
from p2p_ttr.ui.review_file import default_path, save_review
from p2p_ttr.ui.screen.game.map_view import STRIP_ROWS, MapView
from p2p_ttr.ui.screen.game.model import replay_model
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, joined, paragraph
from p2p_ttr.ui.screen.kit.page import Shell
from p2p_ttr.ui.screen.kit.widgets import BACK, BROWSER, Key, progress_bar
from p2p_ttr.ui.screen.review.accounts import Accounts, Entry, entries
from p2p_ttr.ui.screen.review.chart import FRAME_ROWS, Place, draw_chart
from p2p_ttr.ui.screen.review.moment import board_marks, moment_lines

REVIEW = Key("a", phrase("review"))
_SAVE = Key("s", phrase("save"))
_WIDEST = 132
_LEAST_PLOT, _MOST_PLOT = 7, 21  # rows
_WORD_ROWS = 7  # under the map, before the chart gets any


class ReviewPane:
    """The page that holds it keeps the last lines, with their chat and notices."""

    def __init__(
        self, shell: Shell, game: FinishedGame, reader: int | None, map_view: MapView
    ) -> None:
        self._shell, self._reader, self._map_view = shell, reader, map_view
        self._watch = ReviewWatch(game, partial(shell.post, lambda: None))
        self._accounts = Accounts(self._show_entry)
        self._entry: tuple[int, str] | None = None  # the chosen one's key; by default the first
        self._place: Note | int | None = None  # by default, that of the chosen entry
        self._on_board = False
        self.is_open = True

    def close(self) -> None:
        self.is_open = False
        self._watch.close()

    def keys(self, more: list[Key]) -> list[Key]:
        """`more` are the page's own."""
        status = self._watch.status
        if status.story is None:
            return [*more, BACK]
        ways = [
            *([] if self._on_board else [Key("enter", phrase("board"))]),
            Key("down", phrase("key moments") if self._on_board else phrase("choose"), "↑↓"),
            Key("right", phrase("moves"), "←→"),
        ]
        return [*ways, *[_SAVE] * status.done, *more, BROWSER, BACK]

    def key(self, key: str) -> bool:
        story = self._watch.status.story
        if key in ("escape", "q") and self._on_board:
            self._on_board = False
        elif key in ("escape", "q", REVIEW.key):
            self.close()
        elif story is None:
            return False
        elif key == "enter":
            self._on_board = not self._on_board
        elif key in ("up", "down", "tab", "s-tab"):
            self._step(story, 1 if key in ("down", "tab") else -1)
        elif key in ("left", "right", "pageup", "pagedown", "home", "end"):
            steps = {"right": 1, "left": -1, "pagedown": 10, "pageup": -10, "end": story.last}
            self._go(story, self._at(story).moment + steps.get(key, -story.last))
        elif key.removeprefix("s-") in ("left", "right", "up", "down"):
            self._map_view.scroll(key.removeprefix("s-"))
        elif key == _SAVE.key:
            self._save(story)
        else:
            return False
        return True

    def draw(self, canvas: Canvas, foot: list[Line]) -> None:
        height, status = canvas.height - len(foot), self._watch.status
        canvas.put(Box(0, height, canvas.width, len(foot)), foot)
        if status.story and self._on_board:
            self._draw_moment(canvas, status.story, height)
            return
        width, theme = min(canvas.width, _WIDEST), self._shell.theme
        x = (canvas.width - width) // 2
        top = self._top_lines(width)
        canvas.put(Box(x, 0, width, len(top)), top)
        if story := status.story:
            plot = max(_LEAST_PLOT, min(_MOST_PLOT, (canvas.height * 2 // 5 - 1) | 1))
            chart = Box(x, len(top), width, plot + FRAME_ROWS)
            go = partial(self._show_moment, story)
            draw_chart(canvas, chart, story, self._at(story), theme, go)
            listed, y = entries(story, self._reader), chart.y + chart.height
            box = Box(x, y, width, height - y)
            self._accounts.draw(canvas, box, story, listed, self._chosen(listed), theme)
            canvas.on_wheel(box, partial(self._step, story))

    def _top_lines(self, width: int) -> list[Line]:
        status, theme, board = self._watch.status, self._shell.theme, self._map_view.board
        line = [
            Span(f" {tr('Review')} ", theme.style("plate")),
            Span(f" {shown(board_title(board))}"),
        ]
        if status.error:
            return [line, *paragraph(shown(status.error), width, theme.style("bad"))]
        if status.working:
            bar = progress_bar(status.progress.fraction, 20, theme)
            return [joined([line, bar, [Span(shown(status.doing))]], "  ")]
        summary = status.story.chances.summary if status.story and status.story.chances else ""
        return [[*line, Span(f"  {shown(summary)}", theme.style("dim"))]]

    def _draw_moment(self, canvas: Canvas, story: Story, height: int) -> None:
        place, theme, width = self._at(story), self._shell.theme, canvas.width
        moment, note, _ = place
        model = replay_model(theme, story.replay, moment, note.seat if note else None)
        lines = moment_lines(model, story, moment, note, min(width, _WIDEST))
        _, rows = self._map_view.fit(width, canvas.height)
        rows = min(rows, canvas.height - STRIP_ROWS)
        plot = min(_MOST_PLOT, (height - rows - _WORD_ROWS - FRAME_ROWS - 1) | 1)
        chart = plot + FRAME_ROWS if plot >= _LEAST_PLOT - 2 else 0
        self._map_view.draw(
            canvas, Box(0, 0, width, rows), board_marks(model, note), lambda _: None
        )
        x, width = max(0, width - _WIDEST) // 2, min(width, _WIDEST)
        canvas.put(Box(x, rows, width, height - rows - chart), lines)
        if chart:
            box = Box(x, height - chart, width, chart)
            draw_chart(canvas, box, story, place, theme, partial(self._show_moment, story))

    def _chosen(self, listed: list[Entry]) -> int:
        return next((place for place, it in enumerate(listed) if it.key == self._entry), 0)

    def _at(self, story: Story) -> Place:
        listed = entries(story, self._reader)
        entry = listed[self._chosen(listed)]
        place = (entry.note or story.last) if self._place is None else self._place
        if isinstance(place, Note):
            return Place(place.moment, place, place.seat)
        return Place(place, None, entry.player.seat)

    def _go(self, story: Story, moment: int) -> None:
        moment = max(0, min(story.last, moment))
        self._place = (story.note_at(moment) if moment < story.last else None) or moment

    def _step(self, story: Story, step: int) -> None:
        if not self._on_board:
            listed = entries(story, self._reader)
            place = max(0, min(len(listed) - 1, self._chosen(listed) + step))
            self._entry, self._place = listed[place].key, None
            return
        (moment, note, _), notes = self._at(story), story.notes[::step]
        if note in notes:
            ahead = iter(notes[notes.index(note) + 1 :])
        else:
            edge = moment + (moment == story.last)  # the final score comes after every note
            ahead = (each for each in notes if (each.moment >= edge) == (step > 0))
        self._place = next(ahead, story.last if step > 0 else 0)

    def _show_entry(self, entry: Entry) -> None:
        self._entry, self._place, self._on_board = entry.key, None, bool(entry.note)

    def _show_moment(self, story: Story, moment: int) -> None:
        self._go(story, moment)
        self._on_board = True

    def _save(self, story: Story) -> None:
        page = self._shell.page

        def save() -> Callable[[], object]:
            try:
                return partial(page.inform, save_review(story, default_path(story.replay)))
            except Failure as error:
                return partial(page.refuse, reason(error))

        if story.review.done:
            self._shell.work(save, lambda tell: tell())
        else:
            page.refuse(phrase("The review can be saved once it is ready."))
