"""Bots' games with blunders planted in them, for scripts/measure_review.py."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from engine import Action, Board, Claim, Dealer, Draw, Game, Keep, Tickets, View
from p2p_ttr.bots import choose
from p2p_ttr.bots.expert.futures import Futures
from p2p_ttr.bots.expert.known import only_own
from p2p_ttr.review.analysis.history import History, play_out

# For each kind, the chance that it is tried where it could be.
KINDS = {
    "wrong tickets kept": 0.3,
    "idle claim": 0.04,
    "claim put off": 0.5,
    "rash ticket draw": 0.04,
    "wrong card": 0.2,
}
_TRIAL_SAMPLES = 40
_WORTH_PLANTING = 10.0
_TRUE_SAMPLES = 1000


@dataclass(frozen=True)
class Blunder:
    kind: str
    moment: int
    cost: float  # against the move that the bot would have made


def game_with_blunders(
    board: Board, levels: Sequence[str], seed: str
) -> tuple[History, list[Blunder]]:
    """At most one of each kind. Their costs come from samples that nothing else has used."""
    rng, planted = random.Random(seed), dict[str, Blunder]()
    moments = iter(range(10**9))

    def move(view: View) -> Action:
        assert view.seat is not None
        moment, usual = next(moments), choose(levels[view.seat], view, seed)
        for kind, chance in KINDS.items():
            wrong = _wrong_moves(kind, view, usual)
            if wrong and kind not in planted and rng.random() < chance:
                blunder, name = rng.choice(wrong), f"{seed}/{moment}"
                if _cost(view, blunder, usual, f"{name}/trial", _TRIAL_SAMPLES) >= _WORTH_PLANTING:
                    cost = _cost(view, blunder, usual, f"{name}/true", _TRUE_SAMPLES)
                    planted[kind] = Blunder(kind, moment, cost)
                    return blunder
        return usual

    history = play_out(Game.new(board, len(levels)), Dealer.new(board, seed), move)
    return history, list(planted.values())


def _wrong_moves(kind: str, view: View, usual: Action) -> list[Action]:
    others = [action for action in view.legal if action != usual]
    match kind, usual:
        case "wrong tickets kept", Keep():
            return others
        case "idle claim", _:
            return [action for action in others if isinstance(action, Claim)]
        case ("claim put off", Claim()) | ("wrong card", Draw(slot=int())):
            return [action for action in others if isinstance(action, Draw)]
        case "rash ticket draw", _:
            return [action for action in others if action == Tickets()]
    return []


def _cost(view: View, played: Action, better: Action, seed: str, samples: int) -> float:
    seat, futures = view.seat, Futures(view.state, only_own(view), seed)
    assert seat is not None

    def lead(sample: int, action: Action) -> float:
        totals = futures.totals(sample, seat, action)
        return totals.pop(seat) - fmean(totals)

    return fmean(lead(sample, better) - lead(sample, played) for sample in range(samples))
