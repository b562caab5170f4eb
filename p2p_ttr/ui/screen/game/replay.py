"""Stepping through a finished game, with all hands open."""

from functools import partial

from engine import View
from engine.events import Moved
from engine.phrases import phrase
from engine.state import Holding
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.news import News
from p2p_ttr.client.snapshot import SeatInfo
from p2p_ttr.review.replay import Replay
from p2p_ttr.ui.screen.game import sheets, viewer
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.kit import sheet
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.lines import Span, cells, paragraph
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.kit.widgets import BROWSER, HELP, QUIT, Key, key_bar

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
        self._news: list[News] = []
        self._news_ends: list[int] = []
        self._movers: list[int] = []
        for moment in replay.moments:
            seat = next((n.seat for n in moment.news if isinstance(n.event, Moved)), None)
            self._news += moment.news
            self._news_ends.append(len(self._news))
            self._movers.append(moment.state.turn if seat is None else seat)
        self._notice = ""
        self._go_to(0)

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
        move = tr("Move {number} of {count}", number=self._place, count=last)
        chip = Span(f" {move} ", theme.style("plate"))
        keys = [
            Key("left", phrase("back"), "←"),
            Key("enter", phrase("full score"))
            if self._model.result
            else Key("right", phrase("next"), "→"),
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
        notice = paragraph(shown(self._notice), canvas.width)[:2] if self._notice else []
        self._viewer.draw(canvas, self._viewer.marks(), None, [*notice, foot], lambda _: None)

    def key(self, key: str) -> None:
        steps = _STEPS | {"home": -self._place, "end": len(self._replay.moments)}
        if self._viewer.sheet:
            self._viewer.sheet_key(key)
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
        moment = replay.moments[place]
        seat = self._movers[place] if self._followed is None else self._followed
        self._viewer.lit = None
        if self._viewer.sheet and self._viewer.sheet.tab == sheets.SCORE:
            self._viewer.sheet = None
        self._model = GameModel(
            self.shell.theme,
            View(moment.state, seat, moment.holdings[seat] or Holding()),
            tuple(map(SeatInfo, replay.names)),
            tuple(self._news[: self._news_ends[place]]),
            replay.result if place == last else None,
            holdings=moment.holdings,
        )
