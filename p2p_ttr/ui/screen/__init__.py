"""The full-screen interface."""

from collections.abc import Callable
from functools import partial

from p2p_ttr.review.replay import Replay
from p2p_ttr.session import Host, JoinPrompt, Plan, Setup, Solo
from p2p_ttr.ui.browser import Browser
from p2p_ttr.ui.screen.game.replay import ReplayPage
from p2p_ttr.ui.screen.kit.terminal import Terminal, usable
from p2p_ttr.ui.screen.menus.assumed import AssumedPage
from p2p_ttr.ui.screen.menus.join import JoinPage
from p2p_ttr.ui.screen.menus.name_entry import NameEntry
from p2p_ttr.ui.screen.menus.start import StartPage
from p2p_ttr.ui.screen.router import Router
from p2p_ttr.ui.theme import Theme

__all__ = ["play", "replay", "usable"]


def play(
    plan: Plan | None,
    setup: Setup,
    browser: Browser,
    *,
    ascii_only: bool,
    join: JoinPrompt | None = None,
) -> int:
    """With no plan, opens the start screen; or with `join`, asks for what that lacks."""

    def begin(terminal: Terminal) -> None:
        if isinstance(plan, Host | Solo) and plan.game_map.assumed and setup.attended:
            sit_down = partial(terminal.ways.sit_down, plan, setup)
            terminal.show(AssumedPage(terminal, plan.game_map.assumed, sit_down))
        elif plan is not None:
            terminal.ways.sit_down(plan, setup)
        elif join is not None:
            terminal.show(JoinPage(terminal, NameEntry(setup), join, None))
        else:
            terminal.show(StartPage(terminal, setup))

    return _run(begin, setup, browser, ascii_only)


def replay(replay: Replay, browser: Browser, *, ascii_only: bool) -> int:
    return _run(lambda it: it.show(ReplayPage(it, replay)), browser.setup, browser, ascii_only)


def _run(
    begin: Callable[[Terminal], None], setup: Setup, browser: Browser, ascii_only: bool
) -> int:
    terminal = Terminal(Theme.detect(ascii_only))
    terminal.ways = router = Router(terminal, browser, lambda: StartPage(terminal, setup))

    def show_first_page() -> None:
        begin(terminal)
        router.follow()

    return terminal.run(show_first_page)
