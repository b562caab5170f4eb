"""The full-screen interface."""

from p2p_ttr.review.replay import Replay
from p2p_ttr.session import JoinPrompt, Plan, Setup
from p2p_ttr.ui.screen.game.replay import ReplayPage
from p2p_ttr.ui.screen.kit.page import Page
from p2p_ttr.ui.screen.kit.terminal import Terminal, usable
from p2p_ttr.ui.screen.menus.join import JoinPage
from p2p_ttr.ui.screen.menus.name_entry import NameEntry
from p2p_ttr.ui.screen.menus.start import StartPage
from p2p_ttr.ui.screen.router import sit_down
from p2p_ttr.ui.theme import Theme

__all__ = ["play", "replay", "usable"]


def play(
    plan: Plan | None, setup: Setup, *, ascii_only: bool, join: JoinPrompt | None = None
) -> int:
    """With no plan, opens the start screen; or with `join`, asks for what that lacks."""
    terminal = Terminal(Theme.detect(ascii_only))

    def first_page() -> Page:
        if plan is not None:
            return sit_down(terminal, plan, setup)
        if join is not None:
            return JoinPage(terminal, NameEntry(setup), join, None)
        return StartPage(terminal, setup)

    return terminal.run(first_page)


def replay(replay: Replay, *, ascii_only: bool) -> int:
    terminal = Terminal(Theme.detect(ascii_only))
    return terminal.run(lambda: ReplayPage(terminal, replay))
