"""Stepping through a finished game, with all hands open."""

from functools import partial

from engine.phrases import phrase
from p2p_ttr.client.language import shown, tr
from p2p_ttr.review.replay import Replay
from p2p_ttr.review.shared import ReplayAtReview
from p2p_ttr.ui.screen.game import sheets, viewer
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.model import replay_model
from p2p_ttr.ui.screen.kit import sheet
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.lines import Span, cells, paragraph
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.kit.widgets import BROWSER, HELP, QUIT, Key, key_bar
from p2p_ttr.ui.screen.review import REVIEW, ReviewPane

_SECONDS_A_MOVE = 0.6
_STEPS = {"right": 1, "left": -1, "down": 10, "up": -10}
_KEYS = (
    Key("right", phrase("one move on"), "→"),
    Key("left", phrase("one move back"), "←"),
    Key("down", phrase("ten moves on"), "↓"),
    Key("up", phrase("ten moves back"), "↑"),
    Key("home", phrase("the start")),
    Key("end", phrase("the end")),
    Key(" ", phrase("play or pause")),
    Key("s", phrase("follow another seat")),
    REVIEW._replace(meaning=phrase("review: what decided the game")),
    *viewer.KEYS,
    BROWSER,
    QUIT,
)


class ReplayPage(Page):
    def __init__(self, shell: Shell, replay: Replay, back: Page | None = None) -> None:
        super().__init__(shell)
        self._replay, self._back = replay, back
        shell.theme = shell.theme.seated(replay.colours)
        map_view = MapView(shell, replay.board)
        self._viewer = viewer.Viewer(map_view, lambda: self._model, self.key, lambda: _KEYS)
        self._followed: int | None = None  # by default, whoever moved last
        self._run: object = None  # the spell of playing by itself, if one is on
        self._review: ReviewPane | None = None
        self._notice = ""
        self._go_to(0)
        if isinstance(replay, ReplayAtReview):
            self._open_review()

    @property
    def title(self) -> str:
        return tr("{page} - Ticket to Ride", page=phrase("Replay"))

    def inform(self, text: str) -> None:
        self._notice = text

    def refuse(self, why: str) -> None:
        self._notice = why

    def touched(self) -> None:
        self._notice = ""

    def draw(self, canvas: Canvas) -> None:
        theme, last = self.shell.theme, len(self._replay.moments) - 1
        notice = paragraph(shown(self._notice), canvas.width)[:2] if self._notice else []
        if review := self._review:
            review.draw(canvas, [*notice, key_bar(review.keys([]), canvas.width, theme, self.key)])
            return
        move = tr("Move {number} of {count}", number=self._place, count=last)
        chip = Span(f" {move} ", theme.style("plate"))
        keys = [
            Key("left", phrase("back"), "←"),
            Key("enter", phrase("full score"))
            if self._model.result
            else Key("right", phrase("next"), "→"),
            REVIEW,
            Key(" ", phrase("pause") if self._run else phrase("play")),
            Key("end", phrase("score")) if self._place < last else Key("home", phrase("start")),
            *(QUIT, Key("s", phrase("seat")), Key("tab", phrase("ways")), BROWSER, HELP),
        ]
        keys = list(sheet.KEYS) if self._viewer.sheet else keys
        foot = [
            chip,
            Span(" "),
            *key_bar(keys, canvas.width - cells(chip.text) - 1, theme, self.key),
        ]
        self._viewer.draw(canvas, self._viewer.marks(), None, [*notice, foot], lambda _: None)

    def key(self, key: str) -> None:
        steps = _STEPS | {"home": -self._place, "end": len(self._replay.moments)}
        if self._review:
            self._review_key(self._review, key)
        elif self._viewer.sheet:
            self._viewer.sheet_key(key)
        elif key == REVIEW.key:
            self._open_review()
        elif key in steps:
            self._run = None
            self._go_to(self._place + steps[key])
        elif key == " ":
            self._run = None if self._run else object()
            self._play(self._run)
        elif key == "s":
            self._followed = ((self._model.view.seat or 0) + 1) % len(self._replay.names)
            self._go_to(self._place)
        elif key == "w":
            self.shell.ways.open_browser(self._replay)
        elif key == "enter" and self._model.result:
            self._viewer.open(sheets.SCORE)
        elif key != "q":
            self._viewer.key(key)
        elif self._back:
            self._run = None
            self.shell.show(self._back)
        else:
            self.shell.leave()

    def hidden(self) -> None:
        if self._review:
            self._review.close()
        self._review = None

    def _open_review(self) -> None:
        self._run = None
        self._review = ReviewPane(self.shell, self._replay, None, self._viewer.map_view)

    def _review_key(self, review: ReviewPane, key: str) -> None:
        if key == "q" and isinstance(self._replay, ReplayAtReview):
            self.shell.leave()
        elif key == BROWSER.key:
            self.shell.ways.open_browser(ReplayAtReview.of(self._replay))
        else:
            review.key(key)
        self._review = review if review.is_open else None

    def _play(self, run: object) -> None:
        if run is None or run is not self._run:
            return
        self._go_to(self._place + 1)
        if self._model.result:
            self._run = None
        else:
            self.shell.later(_SECONDS_A_MOVE, partial(self._play, run))

    def _go_to(self, place: int) -> None:
        replay, last = self._replay, len(self._replay.moments) - 1
        self._place = place = max(0, min(last, place))
        self._viewer.lit = None
        if self._viewer.sheet and self._viewer.sheet.tab == sheets.SCORE:
            self._viewer.sheet = None
        self._model = replay_model(self.shell.theme, replay, place, self._followed)
