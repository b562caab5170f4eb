"""The table screen: what anyone may see, for a television. It only shows."""

from markupsafe import Markup

from engine.phrases import phrase
from maps import GameMap
from p2p_ttr.client.initials import initials
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.client.tally import tally_text
from p2p_ttr.session import Session, Subscription
from p2p_ttr.ui.phones import Phones
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.lan.lan_window import LanWindow
from p2p_ttr.ui.web.menus.map_screen import MapScreen
from p2p_ttr.ui.web.menus.menu import MenuScreen
from p2p_ttr.ui.web.preferences import Preferences
from p2p_ttr.ui.web.screen import Parts, Screen, Window


class NoTableScreen(MenuScreen):
    name, heading = "no_table", phrase("Waiting for the next game")


class PublicLobbyScreen(MapScreen):
    name, heading, has_tiles = "public_lobby", phrase("Lobby"), False

    def __init__(self, window: Window, phones: Phones) -> None:
        super().__init__(window)
        self._phones = phones

    @property
    def game_map(self) -> GameMap:
        assert self.window.snapshot.board
        return GameMap(self.window.snapshot.board, "", ())

    def use(self, game_map: GameMap) -> None:
        """The host chooses."""

    def values(self) -> dict[str, object]:
        now = self.window.snapshot
        assert now.lobby and now.board
        return super().values() | {
            "phones": self._phones.status,
            "tally_text": tally_text(now.tally),
            "initials": initials(now.names),
            "room": now.lobby.starts_at or now.board.rules.max_players,
        }


class PublicWindow(LanWindow):
    only_shows = True

    def __init__(self, phones: Phones) -> None:
        super().__init__(phones, Preferences())
        self._begin(self._first_screen())

    def hear(self, data: str | bytes) -> None:
        """Every television shows this one window, so none may change it."""

    def _first_screen(self) -> Screen:
        return NoTableScreen(self)

    def _subscribe(self, session: Session) -> Subscription:
        return session.subscribe(self._on_snapshot, person=None)

    def _screen_for(self, session: Session, shown: Screen | None) -> Screen:
        if self.snapshot.stage is not Stage.LOBBY:
            return super()._screen_for(session, shown)
        return (
            shown if isinstance(shown, PublicLobbyScreen) else PublicLobbyScreen(self, self._phones)
        )

    def _screen_parts(self) -> Parts:
        parts, status = super()._screen_parts(), self._phones.status
        corner = render("phones/corner.html", phones=status) if status else Markup()
        return parts | {"tools": corner} if "tools" in parts else parts

    def _session_closed(self, last: Snapshot) -> None:
        self._menu = self._first_screen()
