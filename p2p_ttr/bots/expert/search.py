"""The move of `expert`: each candidate is played out many times, and the weak ones drop out."""

from math import sqrt

from engine import Action, View
from engine.state import Phase
from p2p_ttr.bots.expert.candidates import candidates
from p2p_ttr.bots.expert.futures import Futures
from p2p_ttr.bots.expert.known import only_own

# The work for one decision, in turns of a playout.
_BUDGETS = {
    Phase.FIRST_TICKETS: 60_000,
    Phase.KEEP_TICKETS: 20_000,
    Phase.TURN: 26_000,
    Phase.SECOND_CARD: 8_000,
    Phase.TUNNEL: 2_000,
}
_FIRST_SAMPLES = 6
_MOST_SAMPLES = 500
_HOPELESS = 2.0  # a move drops out this many standard errors behind the leader
_TRUST = 1.0  # the same by which a move must beat that of `hard`
_CLOSE = 0.3  # a lead of this share of the pieces counts as a likely win


def move(view: View, seed: int | str, work: float = 1.0) -> Action:
    """`work` is the share of the usual search that is done."""
    assert view.seat is not None
    moves = candidates(view)
    if len(moves) == 1:
        return moves[0]
    state, usual = view.state, moves[0]
    futures = Futures(state, only_own(view), f"{seed}/{view.seat}/{len(state.log)}")
    budget, close = _BUDGETS[state.phase] * work, _CLOSE * view.board.rules.pieces
    results: dict[Action, list[float]] = {action: [] for action in moves}
    check = _FIRST_SAMPLES
    for sample in range(_MOST_SAMPLES):
        for action, values in results.items():
            values.append(_worth(futures.totals(sample, view.seat, action), view.seat, close))
        if futures.turns >= budget:
            break
        if sample + 1 == check:
            check += check // 2
            room = max(3, int(len(moves) * (1 - 1.5 * futures.turns / budget)))
            results = _survivors(results, usual, room)
            if len(results) == 1:
                break
    if usual not in results:
        return _ranked(results)[0]

    def edge(action: Action) -> float:
        gain, error = difference(results[action], results[usual])
        return gain - _TRUST * error

    return max(results, key=edge)


def _worth(totals: list[float], seat: int, close: float) -> float:
    """From -1 to 1. It is smoother than a win or a loss, and so takes fewer samples."""
    lead = (totals.pop(seat) - max(totals)) / close
    return lead / sqrt(1 + lead * lead) + lead / 20


def difference(values: list[float], others: list[float]) -> tuple[float, float]:
    """The mean of paired differences, and its standard error."""
    total = squares = 0.0
    for value, other in zip(values, others, strict=True):
        total += value - other
        squares += (value - other) * (value - other)
    count = len(values)
    return total / count, sqrt(
        max(0.0, squares - total * total / count) / max(1, count - 1) / count
    )


def _ranked(results: dict[Action, list[float]]) -> list[Action]:
    first = next(iter(results.values()))
    return sorted(results, key=lambda action: -difference(results[action], first)[0])


def _survivors(
    results: dict[Action, list[float]], usual: Action, room: int
) -> dict[Action, list[float]]:
    """The move of `hard` stays unless it is hopeless, since the others are held against it."""
    ranked = _ranked(results)
    kept = []
    for place, action in enumerate(ranked):
        behind, error = difference(results[ranked[0]], results[action])
        doubt = _HOPELESS * (1 + 4 / len(results[action])) * error
        if behind <= doubt and (place < room or action == usual):
            kept.append(action)
    return {action: values for action, values in results.items() if action in kept}
