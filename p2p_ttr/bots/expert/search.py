"""The move of `expert`."""

from engine import Action, View
from p2p_ttr.bots.hard.decision import decide
from p2p_ttr.bots.hard.tuned import weights_for


def move(view: View, seed: int | str, work: float = 1.0) -> Action:
    """`work` is the share of the usual search that is done."""
    return decide(view, weights_for(view.board)).action
