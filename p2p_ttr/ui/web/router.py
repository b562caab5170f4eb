"""Which screen goes with which stage."""

from p2p_ttr.client.snapshot import Stage
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import JoinPrompt, Session
from p2p_ttr.ui.web.game import GameScreen, ReplayScreen
from p2p_ttr.ui.web.menus.join import JoinScreen
from p2p_ttr.ui.web.menus.lobby import LobbyScreen
from p2p_ttr.ui.web.menus.start import StartScreen
from p2p_ttr.ui.web.menus.waiting import WaitingScreen
from p2p_ttr.ui.web.screen import Screen, Window


def first_screen(window: Window, opening: JoinPrompt | Replay | None = None) -> Screen:
    start = StartScreen(window)
    if isinstance(opening, Replay):
        return ReplayScreen(window, opening, start)
    return JoinScreen(window, start, opening) if opening else start


def screen_for(window: Window, session: Session, shown: Screen | None) -> Screen:
    """The one that is shown, if it still fits the window's snapshot."""
    now = window.snapshot
    if now.stage is Stage.LOBBY:
        return shown if isinstance(shown, LobbyScreen) else LobbyScreen(window, session.plan)
    if now.view is not None:
        same = isinstance(shown, GameScreen) and shown.game == now.game
        return shown if shown and same else GameScreen(window)
    return shown if isinstance(shown, WaitingScreen) else WaitingScreen(window, session.plan)
