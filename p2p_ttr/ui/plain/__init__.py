"""The line-by-line interface, for screen readers and pipes. It never redraws."""

from dataclasses import replace

from engine.phrases import reason
from p2p_ttr.errors import Failure
from p2p_ttr.session import Join, JoinPrompt, Plan, Session, Setup
from p2p_ttr.ui.plain.console import Console
from p2p_ttr.ui.plain.menu import Menu, Quit
from p2p_ttr.ui.plain.runner import Runner


def play(plan: Plan | None, setup: Setup, *, join: JoinPrompt | None = None) -> int:
    """With no plan, asks for one: at the start menu, or for what `join` lacks."""
    console = Console.standard()
    setup = replace(setup, pace=0.0)  # lines stay where they are, so bots need not dawdle
    if plan is not None:
        return Runner(Session(plan, setup), console, auto=bool(setup.auto)).run()
    menu = Menu(console, setup)
    while True:
        try:
            chosen = menu.join(join) if join else menu.start()
        except Quit:
            return 0
        runner = Runner(Session(chosen, menu.setup), console, auto=bool(setup.auto))
        try:
            return runner.run()
        except Failure as error:
            if runner.was_seated or not console.interactive:
                raise
            console.say(reason(error))
            join = menu.after_refusal(chosen, error) if isinstance(chosen, Join) else None
