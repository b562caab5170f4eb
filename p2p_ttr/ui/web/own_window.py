"""This laptop's own page: the only one that may host, join, leave or name a file."""

from functools import partial

from engine.phrases import phrase
from maps import GameMap, MapError
from p2p_ttr.client.seats import left_text
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import JoinPrompt, Plan, Session, Setup, Subscription
from p2p_ttr.ui.phones import Phones
from p2p_ttr.ui.web.phones_panel import PhonesPanel
from p2p_ttr.ui.web.preferences import Preferences
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.router import first_screen
from p2p_ttr.ui.web.screen import Parts, Screen
from p2p_ttr.ui.web.window import SessionWindow


class OwnWindow(SessionWindow):
    own = True

    def __init__(self, phones: Phones, opening: JoinPrompt | Replay | None = None) -> None:
        super().__init__(phones.sessions, phones.setup, Preferences.remembered(phones.setup))
        self._panel = PhonesPanel(self, phones)
        phones.watch(partial(self._post, self.redraw))
        self._begin(first_screen(self, opening))

    def take_map(self, read: GameMap | MapError) -> None:
        """Raises Refused."""
        self.say("")
        self.screen.take_map(read)

    def sit_down(self, plan: Plan, setup: Setup) -> None:
        self.work(partial(self.sessions.open, plan, setup), lambda _: None)

    def leave_table(self) -> None:
        if self._session:
            self.work(partial(self.sessions.close, self._session), lambda _: None)

    def _first_screen(self) -> Screen:
        return first_screen(self)

    def _screen_parts(self) -> Parts:
        return super()._screen_parts() | self._panel.parts()

    def _answer(self, request: PageRequest) -> None:
        self._panel.requests.get(request.text("do"), self.screen.answer)(request)

    def _subscribe(self, session: Session) -> Subscription:
        return session.subscribe(self._on_snapshot)

    def _table_ended(self) -> None:
        self.leave_table()

    def _session_closed(self, last: Snapshot) -> None:
        self._menu = first_screen(self) if last.board else self._menu
        self._menu.returned(last.error)
        if last.stage is Stage.LEFT:
            self.say(left_text(last))
        elif last.how_to_return:
            self.say(phrase("The game is saved."))
