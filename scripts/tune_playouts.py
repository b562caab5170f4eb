"""Tunes the habits of `expert`'s playouts by self-play, and prints them as they stand in tuned.py.

The method is that of tune.py. Both nudged players meet the present one on the same deals, from
each seat. That rival often draws no tickets and hurries to the end, as `hard` and many people do.
"""

import argparse
import random
from collections.abc import Iterator
from math import sqrt
from statistics import fmean

from tune import Course

from engine import Board, Dealer, Game
from maps import load_map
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
_GAIN, _SETTLING = 700.0, 1200  # as in tune.py
_POSITIVE = ("stride", "doubt", "more_pieces", "more_turns", "keep_risk", "keep_squeeze")
_NUDGES = [
    0.0
    if name in ("rushes", "blocks", "block", "block_piece")
    else 0.25 * abs(guess) + (0.01 if name in _POSITIVE else 0.06)
    for name, guess in Habits()._asdict().items()
]


def tune(course: Course, seed: str) -> Iterator[Habits]:
    """The habits after each round, from the first guesses on."""
    habits = Habits()
    for number in range(course.rounds):
        name, edition, seats = course.tables[number % len(course.tables)]
        board, deal = load_map(name, edition).board, f"{seed}/{number}"
        rng = random.Random(f"nudges/{deal}")
        signs = [1 if rng.random() < 0.5 else -1 for _ in habits]
        lead = _lead(board, seats, _nudged(habits, signs, 1), habits, deal)
        lead -= _lead(board, seats, _nudged(habits, signs, -1), habits, deal)
        habits = _nudged(habits, signs, lead / 2 * _GAIN / (_SETTLING + number))
        yield habits


def _nudged(habits: Habits, signs: list[int], size: float) -> Habits:
    moved = [h + sign * nudge * size for h, sign, nudge in zip(habits, signs, _NUDGES, strict=True)]
    named = zip(Habits._fields, moved, strict=True)
    return Habits(*(max(0.01, value) if name in _POSITIVE else value for name, value in named))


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", choices=COURSES)
    parser.add_argument("--rounds", type=int, help="default: as many as the shipped habits had")
    parser.add_argument("--seed", default="tune")
    args = parser.parse_args()
    course = COURSES[args.course]
    course = course._replace(rounds=args.rounds or course.rounds)
    # The habits wander, so their mean over the second half is better than the last of them.
    rounds = list(tune(course, args.seed))[course.rounds // 2 :]
    print(f"{args.course.upper()} = Habits(")
    for name, values in zip(Habits._fields, zip(*rounds, strict=True), strict=True):
        print(f"    {name}={round(fmean(values), 3)},")
    print(")")


if __name__ == "__main__":
    main()
