"""Follows the sessions, whoever begins them, and shows the page that goes with each stage."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.phrases import phrase, reason
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.language import shown
from p2p_ttr.client.phones import PhoneInvitation, PhoneKnock
from p2p_ttr.client.seats import left_text
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import BOT_PACE, Host, Join, Plan, Session, Setup
from p2p_ttr.ui.browser import Browser
from p2p_ttr.ui.languages import keyboard_languages
from p2p_ttr.ui.learning import tip_settings
from p2p_ttr.ui.screen.dialog import ChatDialog
from p2p_ttr.ui.screen.game.map_view import MapView
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.game.playing import GamePage
from p2p_ttr.ui.screen.game.score import score_text
from p2p_ttr.ui.screen.kit.page import Back, Shell
from p2p_ttr.ui.screen.menus.lobby import LobbyPage
from p2p_ttr.ui.screen.menus.menu import MenuPage
from p2p_ttr.ui.screen.menus.phones import PhonesPage, banner_text
from p2p_ttr.ui.screen.menus.waiting import WaitingPage
from p2p_ttr.ui.screen.table_page import PageState, TablePage


class Router:
    """The `Ways` of a shell."""

    def __init__(self, shell: Shell, browser: Browser, home: Callable[[], MenuPage]) -> None:
        self._shell, self._browser, self._home = shell, browser, home
        self._sessions = browser.sessions
        self._table: _TableRouter | None = None

    def follow(self) -> None:
        """Once the shell runs."""
        self._browser.stir = partial(self._shell.post, self._tell_of_page)
        self._browser.phones.watch(partial(self._shell.post, self._tell_of_phones))
        self._sessions.follow(lambda _: self._shell.post(self._catch_up))
        self._catch_up()

    def sit_down(self, plan: Plan, setup: Setup, back: Back | None = None) -> None:
        session = self._sessions.open(plan, replace(setup, pace=setup.pace or BOT_PACE))
        self._show(session, back)

    def leave_table(self) -> None:
        self._shell.work(self._sessions.close, lambda _: None)

    def open_browser(self, replay: Replay | None = None) -> None:
        def serve() -> None:
            try:
                self._browser.open(replay)
            except Failure as error:
                self._shell.post(partial(self._shell.page.refuse, reason(error)))

        self._shell.work(serve, lambda _: None)

    def invite_phones(self) -> None:
        def serve() -> None:
            try:
                self._browser.phones.invite()
            except Failure as error:
                self._shell.post(partial(self._shell.page.refuse, reason(error)))

        if table := self._table:
            table.wants_phones = True
            self._shell.work(serve, lambda _: self._tell_of_phones())

    def _tell_of_page(self) -> None:
        for text, subject in self._browser.news():
            if isinstance(subject, PhoneKnock):
                self._shell.page.touched()  # a notice would hide it
                self._shell.bell()
            elif not isinstance(subject, PhoneInvitation):
                self._shell.page.inform(text)

    def _tell_of_phones(self) -> None:
        if self._table and not self._table.gone:
            self._table.show_phones()

    def _catch_up(self) -> None:
        session, table = self._sessions.current, self._table
        if self._sessions.quitting.is_set():
            self._shell.leave()
        elif session and not (table and table.session is session):
            self._show(session, self._go_home)
        elif table and not session:
            table.closed_elsewhere(self._go_home)

    def _show(self, session: Session, back: Back | None) -> None:
        if self._table:
            self._table.gone = True
        self._table = _TableRouter(self._shell, self._browser, session, back, self._go_home)
        self._shell.show(self._table.page)

    def _go_home(self, error: Failure | None) -> None:
        self._home().returned(error)


class _TableRouter:
    def __init__(
        self, shell: Shell, browser: Browser, session: Session, back: Back | None, go_home: Back
    ) -> None:
        self._shell, self._browser, self._back = shell, browser, back
        self.session, self._plan = session, session.plan
        plan = session.plan
        following = session.subscribe(lambda now: shell.post(partial(self._changed, now)))
        self._state = PageState(following, self._leave)
        self._state.tips = tip_settings()
        self._state.back_to_menu = back and partial(self._close_for, go_home)
        self._map_view: MapView | None = None
        self._last_game: GameModel | None = None
        self.gone = False
        self.wants_phones: bool | None = None  # their page; by default, if none has a seat yet
        joining = str(plan.addresses[0]) if isinstance(plan, Join) else ""
        self.page: TablePage = WaitingPage(shell, self._state, joining, back and self._give_up)

    def closed_elsewhere(self, go_home: Back) -> None:
        last = self._state.session.snapshot
        if last.stage is Stage.FAILED:
            self._changed(last)
        elif not self.gone:
            self.gone = True
            (self._back or go_home)(None)

    def show_phones(self) -> None:
        phones, now = self._browser.phones, self._state.snapshot
        status = phones.status
        self._state.phones_banner = banner_text(status, now) if status else ""
        if not (status and status.inviting):
            if isinstance(self._shell.page, PhonesPage):
                self._shell.show(self.page)
        elif self.wants_phones or (self.wants_phones is None and (now.lobby or now.view)):
            if self.wants_phones or not status.seated:
                self._shell.show(PhonesPage(self.page, phones))
            self.wants_phones = False

    def _changed(self, now: Snapshot) -> None:
        if self.gone:
            return
        if now.stage is Stage.FAILED:
            self._failed(now.error or Failure(phrase("The game stopped.")))
            return
        if now.stage is Stage.LEFT:
            if not self._browser.wanted:  # else the page closes the session, and goes on
                self._shell.leave()
            return
        keyboard_languages.follow(now)
        before, self._state.snapshot = self._state.snapshot, now
        if (page := self._page_for(now, before)) is not self.page:
            if not isinstance(
                self._state.dialog, ChatDialog
            ):  # what is being typed must not become keys
                self._state.dialog = None
            self.page = page
            self._shell.show(page)
        page.changed(Changes(before, now))
        self.show_phones()
        if isinstance(page, GamePage):
            self._back = self._state.back_to_menu = None
            self._last_game = page.model

    def _page_for(self, now: Snapshot, before: Snapshot) -> TablePage:
        shell, state, page = self._shell, self._state, self.page
        if now.stage is Stage.LOBBY:
            first = self._map_view is None
            game_map = self._plan.game_map if first and isinstance(self._plan, Host) else None
            return page if isinstance(page, LobbyPage) else LobbyPage(shell, state, game_map)
        if now.view is None or now.stage not in (Stage.PLAYING, Stage.OVER):
            return page if isinstance(page, WaitingPage) else WaitingPage(shell, state)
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
        self._close_for(self._back, error)

    def _close_for(self, menu: Back, error: Failure | None = None) -> None:
        self.gone = True
        self._shell.work(partial(self._browser.sessions.close, self.session), lambda _: None)
        menu(error)

    def _leave(self) -> str:
        now = self._state.session.snapshot
        self.session.close()
        if now.stage is Stage.LEFT:
            return shown(left_text(now))
        last = self._last_game
        score = score_text(last, last.result) if last and last.result else ""
        return "\n\n".join(filter(None, [score, shown(self._state.snapshot.how_to_return)]))
