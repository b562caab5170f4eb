"""Which screen goes with which stage."""

from p2p_ttr.review.replay import Replay
from p2p_ttr.session import JoinPrompt, Session
from p2p_ttr.ui.web.game import GameScreen
from p2p_ttr.ui.web.menus.waiting import WaitingScreen
from p2p_ttr.ui.web.screen import Screen, Window


def first_screen(window: Window, opening: JoinPrompt | Replay | None) -> Screen:
    return WaitingScreen(window)


def screen_for(window: Window, session: Session, shown: Screen | None) -> Screen:
    """The one that is shown, if it still fits the window's snapshot."""
    now = window.snapshot
    if now.view is not None:
        same = isinstance(shown, GameScreen) and shown.game == now.game
        return shown if shown and same else GameScreen(window)
    return shown if isinstance(shown, WaitingScreen) else WaitingScreen(window)
