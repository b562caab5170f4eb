"""Tunes the weights of `hard` by self-play, and prints them as they stand in tuned.py.

The method is Spall's simultaneous perturbation (SPSA). Each round nudges every weight up or down
at random, plays the nudged bot against its mirror image on one deal from both sides, and moves
all weights towards the winner. Everything is seeded, so a run gives the same numbers anywhere.
"""

import argparse
import random
import sys
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple, SupportsIndex, TypeVar

from engine import Board, Dealer, Game
from maps import load_map
from p2p_ttr.bots.hard.decision import decide
from p2p_ttr.bots.hard.weights import Weights

_Item = TypeVar("_Item")


class Pile(list[_Item]):
    """Gives each seat, and the row, an order of its own.

    A seat's luck then stays much the same when the players change places and play otherwise.
    """

    def __init__(self, items: Sequence[_Item], game: Game, rng: random.Random) -> None:
        self._game = game
        self._left = dict(enumerate(items))
        lanes = len(game.holdings) + 1
        self._orders = [sorted(self._left, key=lambda _: rng.random()) for _ in range(lanes)]

    def pop(self, index: SupportsIndex = -1) -> _Item:
        order = self._orders[getattr(self._game.needs[0], "seat", -1)]
        while order[-1] not in self._left:
            order.pop()
        return self._left.pop(order[-1])


class Course(NamedTuple):
    rounds: int
    tables: tuple[tuple[str, str, int], ...]  # map, edition and seats, taken in turn


_USA = ("usa", "", 2)
_NEW_YORK = ("new-york", "", 2)
COURSES = {
    "long": Course(
        650,
        (
            *(_USA, ("usa", "base", 2), _USA, ("europe", "", 2), _USA),
            *(("usa", "base", 2), _USA, ("nordic-countries", "", 2), _USA, ("usa", "", 4)),
        ),
    ),
    "short": Course(500, (_NEW_YORK, ("london", "", 2), _NEW_YORK, _NEW_YORK, ("new-york", "", 4))),
}

# About as far as each first guess may be off.
NUDGES = Weights(
    tempo=0.35,
    rush=0.4,
    rival_waste=0.1,
    rival_stride=0.12,
    doubt=0.1,
    luck=0.5,
    card_flat=0.2,
    card_peak=0.7,
    spare_card=0.3,
    spare_wild=0.3,
    blind=0.25,
    firm=0.3,
    hurry=0.4,
    threat=0.3,
    threat_busy=0.3,
    threat_rich=0.8,
    threat_aim=0.4,
    threat_plain=0.3,
    risk=0.25,
    peril=0.2,
    block=0.35,
    trail=0.4,
    rival_trail=0.15,
    most_tickets=0.4,
    urgency=0.4,
    thrift=0.8,
    patience=0.3,
    commitment=0.08,
    spare_rate=0.15,
    appetite=0.1,
    room=0.06,
    reach=0.15,
    ticket_bar=0.6,
    ticket_wait=0.15,
    ticket_paid=0.3,
)
_SIGNED = ("blind", "patience", "appetite", "ticket_bar")  # the others stay at or above zero
_GAIN = 16.0  # a round moves the weights by this many nudges, over ...
_SETTLING = 250  # ... this number plus the rounds so far, for a clean sweep


def tune(course: Course, seed: str) -> Iterator[Weights]:
    """The weights after each round, from the first guesses on."""
    weights = Weights()
    for number in range(course.rounds):
        name, edition, seats = course.tables[number % len(course.tables)]
        board, deal = load_map(name, edition).board, f"{seed}/{number}"
        rng = random.Random(f"nudges/{deal}")
        signs = [1 if rng.random() < 0.5 else -1 for _ in weights]
        up, down = _nudged(weights, signs, 1), _nudged(weights, signs, -1)
        lead = _lead(board, [up, down] * (seats // 2), deal)
        lead -= _lead(board, [down, up] * (seats // 2), deal)
        weights = _nudged(weights, signs, lead / 2 * _GAIN / (_SETTLING + number))
        yield Weights(*(round(value, 3) for value in weights))


def _nudged(weights: Weights, signs: list[int], size: float) -> Weights:
    moved = [w + sign * nudge * size for w, sign, nudge in zip(weights, signs, NUDGES, strict=True)]
    named = zip(Weights._fields, moved, strict=True)
    return Weights(*(value if name in _SIGNED else max(0.0, value) for name, value in named))


def _lead(board: Board, players: list[Weights], seed: str) -> float:
    """Of the even seats over the odd ones, from -1 to 1: a rout counts little more than a win."""
    game, dealer = Game.new(board, len(players)), Dealer.new(board, seed)
    dealer.deck = Pile(dealer.deck, game, dealer.rng)
    dealer.tickets = Pile(dealer.tickets, game, dealer.rng)
    dealer.serve(game)
    while game.outcome is None:
        seat = game.deciders[0]
        game.apply(seat, decide(game.view(seat), players[seat]).action)
        dealer.serve(game)
    totals = [score.total for score in game.outcome.scores]
    lead = (sum(totals[::2]) - sum(totals[1::2])) * 3 / len(players) / board.rules.pieces
    return lead / sqrt(1 + lead * lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", choices=COURSES, help="for boards with many pieces, or few")
    parser.add_argument("--rounds", type=int, help="default: as many as the shipped weights had")
    parser.add_argument("--seed", default="tune")
    args = parser.parse_args()
    course = COURSES[args.course]
    course = course._replace(rounds=args.rounds or course.rounds)
    weights = Weights()
    for number, weights in enumerate(tune(course, args.seed), 1):
        if number % 50 == 0:
            print(f"Round {number} of {course.rounds}:", *weights, file=sys.stderr)
    print(f"{args.course.upper()} = Weights(")
    for name, value in weights._asdict().items():
        print(f"    {name}={value},")
    print(")")


if __name__ == "__main__":
    main()
