"""The line-by-line interface, for screen readers and pipes. It never redraws."""

from dataclasses import replace

from engine.phrases import reason
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import Join, JoinPrompt, Plan, Session, Setup
from p2p_ttr.ui.browser import Browser
from p2p_ttr.ui.plain.console import CalledAway, Console
from p2p_ttr.ui.plain.menu import Menu, Quit
from p2p_ttr.ui.plain.replay import step_through
from p2p_ttr.ui.plain.runner import Runner
from p2p_ttr.ui.visits import Visits


def play(
    plan: Plan | None, setup: Setup, browser: Browser, *, join: JoinPrompt | None = None
) -> int:
    """With no plan, asks for one: at the start menu, or for what `join` lacks."""
    console, visits = _console_for(browser)
    return _Stay(console, visits, browser, setup).run(plan, join)


def replay(replay: Replay, browser: Browser) -> int:
    console, visits = _console_for(browser)
    try:
        step_through(replay, console)
    except CalledAway:
        console.review.offer(None)
        return _Stay(console, visits, browser, browser.setup).run(None, None)
    return 0


def review(replay: Replay) -> None:
    """Tells it, and reads no input. Raises Failure."""
    console = Console(bytes, interactive=False)
    console.say(*console.review.begin(replay))
    while console.review.busy:
        console.wait()
        console.say(*console.review.news())


def _console_for(browser: Browser) -> tuple[Console, Visits]:
    console = Console.standard()
    visits = Visits(browser.sessions, console.stir, curtain=console.interactive)
    console.share_with(browser, visits)
    return console, visits


class _Stay:
    """Goes from menus to tables, at this keyboard's word or at the page's."""

    def __init__(self, console: Console, visits: Visits, browser: Browser, setup: Setup) -> None:
        self._console, self._visits, self._browser = console, visits, browser
        self._menu = Menu(console, setup)

    def run(self, plan: Plan | None, join: JoinPrompt | None) -> int:
        console, menu, sessions = self._console, self._menu, self._browser.sessions
        given = mine = self._open(plan) if plan else None
        while self._visits.pending or not sessions.quitting.is_set():
            if (visit := self._visits.poll()) is None:
                try:
                    mine = self._open(menu.join(join) if join else menu.start())
                except Quit:
                    return 0
                except CalledAway:
                    join = None
                continue
            runner, chosen, join = Runner(visit, console), visit.session.plan, None
            try:
                if (status := runner.run()) is not None:
                    return status
            except Failure as error:
                is_final = runner.was_seated or not console.interactive
                if visit.session is given or (visit.session is mine and is_final):
                    raise
                console.say(reason(error))
                if visit.session is mine and isinstance(chosen, Join):
                    join = menu.after_refusal(chosen, error)
            sessions.close(visit.session)
        return 0

    def _open(self, plan: Plan) -> Session:
        """Lines stay where they are, so bots dawdle only for a page."""
        browser = self._browser
        pace = browser.setup.pace if browser.serves else 0.0
        return browser.sessions.open(plan, replace(self._menu.setup, pace=pace))
