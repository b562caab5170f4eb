"""Runs one session, and shows the page that goes with its stage."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.session import Host, Join, Plan, Session, Setup
from p2p_ttr.ui.screen.before.lobby import LobbyPage
from p2p_ttr.ui.screen.before.waiting import WaitingPage
from p2p_ttr.ui.screen.dialog import Chat
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.playing import GamePage
from p2p_ttr.ui.screen.game.score import score_text
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.seated import Seat, SeatedPage

BOT_PACE = 0.7  # seconds for a bot's move, so that people can follow it
Back = Callable[[Failure | None], object]  # returns to the page that I came from, and says why


def sit_down(shell: Shell, plan: Plan, setup: Setup, back: Back | None = None) -> Page:
    """Starts a session. If it fails before a game is on, and there is a way `back`, takes that."""
    return _Sitting(shell, plan, setup, back).page


class _Sitting:
    def __init__(self, shell: Shell, plan: Plan, setup: Setup, back: Back | None) -> None:
        self._shell, self._plan, self._back = shell, plan, back
        self._session = session = Session(plan, replace(setup, pace=setup.pace or BOT_PACE))
        following = session.subscribe(lambda now: shell.post(partial(self._changed, now)))
        self._seat = Seat(following, self._leave)
        self._map_view: MapView | None = None
        self._score = ""
        self._gone = False
        doing = f"Joining {plan.addresses[0]}" if isinstance(plan, Join) else "Setting up"
        self.page: SeatedPage = WaitingPage(shell, self._seat, doing, back and self._give_up)
        session.start()

    def _changed(self, now: Snapshot) -> None:
        if self._gone:
            return
        if now.stage is Stage.FAILED:
            self._failed(now.error or Failure("The game stopped."))
            return
        if now.stage is Stage.LEFT:
            self._shell.leave()
            return
        before, self._seat.snapshot = self._seat.snapshot, now
        if (page := self._page_for(now, before)) is not self.page:
            if not isinstance(self._seat.dialog, Chat):  # what is being typed must not become keys
                self._seat.close_dialog()
            self.page = page
            self._shell.show(page)
        page.changed(before)
        if isinstance(page, GamePage):
            self._back = None
            self._score = score_text(page.scene, now.result) if now.result else ""

    def _page_for(self, now: Snapshot, before: Snapshot) -> SeatedPage:
        shell, seat, page = self._shell, self._seat, self.page
        if now.stage is Stage.LOBBY:
            first = self._map_view is None
            game_map = self._plan.game_map if first and isinstance(self._plan, Host) else None
            return page if isinstance(page, LobbyPage) else LobbyPage(shell, seat, game_map)
        if now.view is None or now.stage not in (Stage.PLAYING, Stage.OVER):
            return page if isinstance(page, WaitingPage) else WaitingPage(shell, seat, "Dealing")
        if self._map_view is None or self._map_view.board is not now.view.board:
            self._map_view = MapView(shell, now.view.board)
        elif isinstance(page, GamePage) and now.game == before.game:
            return page
        return GamePage(shell, seat, self._map_view)

    def _failed(self, error: Failure) -> None:
        if self._back:
            self._give_up(error)
        else:
            self._seat.snapshot = Snapshot()
            self._shell.leave(error=error)

    def _give_up(self, error: Failure | None = None) -> None:
        assert self._back is not None
        self._gone = True
        self._shell.work(self._session.close, lambda _: None)
        self._back(error)

    def _leave(self) -> str:
        left = self._seat.session.snapshot.stage is Stage.LEFT
        self._session.close()
        if left:
            return "A bot has taken over your seat."
        return "\n\n".join(filter(None, [self._score, self._seat.snapshot.how_to_return]))
