"""The line-by-line interface, for screen readers and pipes. It never redraws."""

from dataclasses import replace

from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import Join, JoinPrompt, Plan, Session, Setup
from p2p_ttr.ui.plain.console import Console
from p2p_ttr.ui.plain.menu import Menu, Quit
from p2p_ttr.ui.plain.sitting import Sitting
from p2p_ttr.ui.plain.stepper import step_through

__all__ = ["play", "replay"]


def play(plan: Plan | None, setup: Setup, *, join: JoinPrompt | None = None) -> int:
    """With no plan, asks for one: at the start menu, or for what `join` lacks."""
    console = Console.standard()
    setup = replace(setup, pace=0.0)  # lines stay where they are, so bots need not dawdle
    if plan is not None:
        return Sitting(Session(plan, setup), console, auto=bool(setup.auto)).run()
    menu = Menu(console, setup)
    while True:
        try:
            chosen = menu.join(join) if join else menu.start()
        except Quit:
            return 0
        sitting = Sitting(Session(chosen, menu.setup), console, auto=bool(setup.auto))
        try:
            return sitting.run()
        except Failure as error:
            if sitting.was_seated or not console.interactive:
                raise
            console.say(str(error))
            join = menu.after_refusal(chosen, error) if isinstance(chosen, Join) else None


def replay(replay: Replay) -> int:
    step_through(replay, Console.standard())
    return 0
