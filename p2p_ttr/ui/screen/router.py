"""Runs one session, and shows the page that goes with its stage."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.phrases import phrase
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.session import Host, Join, Plan, Session, Setup
from p2p_ttr.ui.screen.dialog import ChatDialog
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.game.playing import GamePage
from p2p_ttr.ui.screen.game.score import score_text
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.menus.lobby import LobbyPage
from p2p_ttr.ui.screen.menus.waiting import WaitingPage
from p2p_ttr.ui.screen.table_page import PageState, TablePage

BOT_PACE = 0.7  # seconds for a bot's move, so that people can follow it
Back = Callable[[Failure | None], object]  # returns to the page that I came from, and says why


def sit_down(shell: Shell, plan: Plan, setup: Setup, back: Back | None = None) -> Page:
    """Starts a session. If it fails before a game is on, and there is a way `back`, takes that."""
    return _Router(shell, plan, setup, back).page


class _Router:
    def __init__(self, shell: Shell, plan: Plan, setup: Setup, back: Back | None) -> None:
        self._shell, self._plan, self._back = shell, plan, back
        self._session = session = Session(plan, replace(setup, pace=setup.pace or BOT_PACE))
        following = session.subscribe(lambda now: shell.post(partial(self._changed, now)))
        self._state = PageState(following, self._leave)
        self._map_view: MapView | None = None
        self._last_game: GameModel | None = None
        self._gone = False
        doing = phrase("Setting up")
        if isinstance(plan, Join):
            doing = phrase("Joining {address}", address=str(plan.addresses[0]))
        self.page: TablePage = WaitingPage(shell, self._state, doing, back and self._give_up)
        session.start()

    def _changed(self, now: Snapshot) -> None:
        if self._gone:
            return
        if now.stage is Stage.FAILED:
            self._failed(now.error or Failure(phrase("The game stopped.")))
            return
        if now.stage is Stage.LEFT:
            self._shell.leave()
            return
        before, self._state.snapshot = self._state.snapshot, now
        if (page := self._page_for(now, before)) is not self.page:
            if not isinstance(
                self._state.dialog, ChatDialog
            ):  # what is being typed must not become keys
                self._state.dialog = None
            self.page = page
            self._shell.show(page)
        page.changed(Changes(before, now))
        if isinstance(page, GamePage):
            self._back = None
            self._last_game = page.model

    def _page_for(self, now: Snapshot, before: Snapshot) -> TablePage:
        shell, state, page = self._shell, self._state, self.page
        if now.stage is Stage.LOBBY:
            first = self._map_view is None
            game_map = self._plan.game_map if first and isinstance(self._plan, Host) else None
            return page if isinstance(page, LobbyPage) else LobbyPage(shell, state, game_map)
        if now.view is None or now.stage not in (Stage.PLAYING, Stage.OVER):
            return (
                page
                if isinstance(page, WaitingPage)
                else WaitingPage(shell, state, phrase("Dealing"))
            )
        if self._map_view is None or self._map_view.board is not now.view.board:
            self._map_view = MapView(shell, now.view.board)
        elif isinstance(page, GamePage) and now.game == before.game:
            return page
        return GamePage(shell, state, self._map_view)

    def _failed(self, error: Failure) -> None:
        if self._back:
            self._give_up(error)
        else:
            self._state.snapshot = Snapshot()
            self._shell.leave(error=error)

    def _give_up(self, error: Failure | None = None) -> None:
        assert self._back is not None
        self._gone = True
        self._shell.work(self._session.close, lambda _: None)
        self._back(error)

    def _leave(self) -> str:
        left = self._state.session.snapshot.stage is Stage.LEFT
        self._session.close()
        if left:
            return tr("A bot has taken over your seat.")
        last = self._last_game
        score = score_text(last, last.result) if last and last.result else ""
        return "\n\n".join(filter(None, [score, shown(self._state.snapshot.how_to_return)]))
