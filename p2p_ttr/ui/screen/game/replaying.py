"""Stepping through a finished game, with all hands open."""

from functools import partial

from engine import View
from engine.events import Moved
from engine.state import Holding
from p2p_ttr.client.news import News
from p2p_ttr.client.snapshot import SeatInfo
from p2p_ttr.review.replay import Replay
from p2p_ttr.ui.screen.game import viewer
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.scene import Scene
from p2p_ttr.ui.screen.kit import sheet
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.lines import Span
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.kit.widgets import Key, key_bar

_SECONDS_A_MOVE = 0.6
_STEPS = {"right": 1, "left": -1, "down": 10, "up": -10}
_KEYS = (
    Key("right", "one move on", "→"),
    Key("left", "one move back", "←"),
    Key("down", "ten moves on", "↓"),
    Key("up", "ten moves back", "↑"),
    Key("home", "the start", "Home"),
    Key("end", "the end", "End"),
    Key(" ", "play or pause"),
    Key("s", "follow another seat"),
    *viewer.KEYS,
    Key("q", "quit"),
)


class ReplayPage(Page):
    def __init__(self, shell: Shell, replay: Replay, back: Page | None = None) -> None:
        super().__init__(shell)
        self._replay, self._back = replay, back
        map_view = MapView(shell, replay.board)
        self._viewer = viewer.Viewer(map_view, lambda: self._scene, self.key, lambda: _KEYS)
        self._followed: int | None = None  # by default, whoever moved last
        self._run: object = None  # the spell of playing by itself, if one is on
        self._feed: list[News] = []
        self._feed_ends: list[int] = []
        self._movers: list[int] = []
        for frame in replay.moments:
            seat = next((n.seat for n in frame.news if isinstance(n.event, Moved)), None)
            self._feed += frame.news
            self._feed_ends.append(len(self._feed))
            self._movers.append(frame.state.turn if seat is None else seat)
        self._go_to(0)

    @property
    def title(self) -> str:
        return "Replay - Ticket to Ride"

    def draw(self, canvas: Canvas) -> None:
        theme, last = self.shell.theme, len(self._replay.moments) - 1
        chip = Span(f" Move {self._place} of {last} ", theme.style("plate"))
        keys = [
            Key("left", "back", "←"),
            Key("enter", "full score") if self._scene.result else Key("right", "next", "→"),
            Key(" ", "pause" if self._run else "play"),
            Key("end", "score", "End") if self._place < last else Key("home", "start", "Home"),
            *(Key("q", "quit"), Key("s", "seat"), Key("tab", "ways"), Key("?", "help")),
        ]
        shown = sheet.KEYS if self._viewer.sheet else keys
        foot = [
            chip,
            Span(" "),
            *key_bar(shown, canvas.width - len(chip.text) - 1, theme, self.key),
        ]
        self._viewer.draw(canvas, self._viewer.marks(), None, [foot], lambda _: None)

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
            self._followed = ((self._scene.view.seat or 0) + 1) % len(self._replay.names)
            self._go_to(self._place)
        elif key == "enter" and self._scene.result:
            self._viewer.open("Score")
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
        if self._scene.result:
            self._run = None
        else:
            self.shell.later(_SECONDS_A_MOVE, partial(self._play, run))

    def _go_to(self, place: int) -> None:
        replay, last = self._replay, len(self._replay.moments) - 1
        self._place = place = max(0, min(last, place))
        frame = replay.moments[place]
        seat = self._movers[place] if self._followed is None else self._followed
        self._viewer.lit = None
        if self._viewer.sheet and self._viewer.sheet.tab == "Score":
            self._viewer.sheet = None
        self._scene = Scene(
            self.shell.theme,
            View(frame.state, seat, frame.holdings[seat] or Holding()),
            tuple(map(SeatInfo, replay.names)),
            tuple(self._feed[: self._feed_ends[place]]),
            replay.result if place == last else None,
            holdings=frame.holdings,
        )
