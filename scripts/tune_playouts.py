"""Tunes the habits of `expert`'s playouts by self-play, and prints them as they stand in tuned.py.

The method is in spsa.py. Both nudged players meet the present one on the same deals, from
each seat. That rival often draws no tickets and hurries to the end, as `hard` and many people do.
"""

from collections.abc import Iterator
from math import inf, sqrt
from statistics import fmean

from spsa import Course, Round, Search, chosen_course

from engine import Board, Dealer, Game
from p2p_ttr.bots.expert.futures import Futures
from p2p_ttr.bots.expert.habits import Habits

_USA = ("usa", "", 2)
_NEW_YORK = ("new-york", "", 2)
COURSES = {
    "long": Course(2400, (_USA, ("usa", "base", 2), _USA, ("europe", "", 2), _USA, _USA)),
    "crowded": Course(1600, (("usa", "", 4), ("usa", "", 3), ("usa", "", 4), ("europe", "", 4))),
    "short": Course(4000, (_NEW_YORK, _NEW_YORK, _NEW_YORK, ("new-york", "", 3))),
    "strict": Course(3000, (("switzerland", "", 2), ("nordic-countries", "", 2))),
}

_DEALS = 32  # in a round, from each of two seats
_POSITIVE = ("stride", "doubt", "more_pieces", "more_turns", "keep_risk", "keep_squeeze")
_NUDGES = [
    0.0
    if name in ("rushes", "blocks", "block", "block_piece")
    else 0.25 * abs(guess) + (0.01 if name in _POSITIVE else 0.06)
    for name, guess in Habits()._asdict().items()
]
_FLOORS = [0.01 if name in _POSITIVE else -inf for name in Habits._fields]
_SEARCH = Search(Habits(), _NUDGES, _FLOORS, gain=700.0, settling=1200)


def tune(course: Course, seed: str) -> Iterator[Habits]:
    """The habits after each round, from the first guesses on."""
    return (Habits(*numbers) for numbers in _SEARCH.run(course, seed, _play))


def _play(now: Round) -> float:
    rival = Habits(*now.present)
    lead = _lead(now.board, now.seats, Habits(*now.up), rival, now.deal)
    return lead - _lead(now.board, now.seats, Habits(*now.down), rival, now.deal)


def _lead(board: Board, seats: int, ours: Habits, rival: Habits, seed: str) -> float:
    """From -1 to 1: a rout counts little more than a win."""
    game = Game.new(board, seats)
    Dealer.new(board, seed).serve(game)
    total = 0.0
    for seat in (0, seats - 1):
        habits = [
            ours._replace(rushes=0.0, blocks=0.0) if each == seat else rival
            for each in range(seats)
        ]
        futures = Futures(game.state, [None] * seats, seed, habits)
        for sample in range(_DEALS):
            totals = futures.totals(sample)
            lead = (totals.pop(seat) - max(totals)) * 2 / board.rules.pieces
            total += lead / sqrt(1 + lead * lead)
    return total / (2 * _DEALS)


def main() -> None:
    name, course, seed = chosen_course(__doc__, COURSES)
    # The habits wander, so their mean over the second half is better than the last of them.
    rounds = list(tune(course, seed))[course.rounds // 2 :]
    print(f"{name.upper()} = Habits(")
    for field, values in zip(Habits._fields, zip(*rounds, strict=True), strict=True):
        print(f"    {field}={round(fmean(values), 3)},")
    print(")")


if __name__ == "__main__":
    main()
