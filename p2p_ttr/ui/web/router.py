"""Which screen goes with which stage."""

from p2p_ttr.session import Session
from p2p_ttr.ui.web.menus.waiting import WaitingScreen
from p2p_ttr.ui.web.screen import Screen, Window


def first_screen(window: Window) -> Screen:
    return WaitingScreen(window)


def screen_for(window: Window, session: Session, shown: Screen | None) -> Screen:
    """The one that is shown, if it still fits the window's snapshot."""
    return shown if isinstance(shown, WaitingScreen) else WaitingScreen(window)
