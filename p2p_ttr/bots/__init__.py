"""Players that see a view and return an action. They keep nothing between moves."""

import random

from engine import Action, View
from p2p_ttr.bots import easy, normal
from p2p_ttr.bots.hard.decision import decide
from p2p_ttr.bots.hard.hints import explain
from p2p_ttr.bots.hard.tuned import weights_for

__all__ = ["LEVELS", "choose", "hint"]

LEVELS = ("easy", "normal", "hard", "expert")


def choose(level: str, view: View, seed: int | str) -> Action:
    """One of `view.legal`: the same one for the same view and seed, on every platform."""
    if level not in LEVELS:
        raise ValueError(f"no bot is called {level!r}")
    if not view.legal:
        raise ValueError("this seat has nothing to decide")
    if level == "easy":
        return easy.move(view, random.Random(f"{seed}/{view.seat}/{len(view.state.log)}"))
    if level == "expert":
        from p2p_ttr.bots.expert import search  # most commands never need it

        return search.move(view, seed)
    return normal.move(view) if level == "normal" else decide(view, weights_for(view.board)).action


def hint(view: View) -> tuple[Action, str]:
    """What `hard` would do, and why in one line."""
    decision = decide(view, weights_for(view.board))
    return decision.action, explain(view, decision)
