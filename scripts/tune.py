"""Tunes the weights of `hard` by self-play, and prints them as they stand in tuned.py.

The method is in spsa.py. The nudged bot meets its mirror image on one deal, from both sides.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from math import inf, sqrt
from typing import SupportsIndex, TypeVar

from spsa import Course, Round, Search, chosen_course

from engine import Board, Dealer, Game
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
_FLOORS = [-inf if name in _SIGNED else 0.0 for name in Weights._fields]
_SEARCH = Search(Weights(), NUDGES, _FLOORS, gain=16.0, settling=250)


def tune(course: Course, seed: str) -> Iterator[Weights]:
    """The weights after each round, from the first guesses on."""
    for numbers in _SEARCH.run(course, seed, _play):
        yield Weights(*(round(value, 3) for value in numbers))


def _play(now: Round) -> float:
    up, down, pairs = Weights(*now.up), Weights(*now.down), now.seats // 2
    lead = _lead(now.board, [up, down] * pairs, now.deal)
    return lead - _lead(now.board, [down, up] * pairs, now.deal)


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
    name, course, seed = chosen_course(__doc__, COURSES)
    weights = Weights()
    for number, weights in enumerate(tune(course, seed), 1):
        if number % 50 == 0:
            print(f"Round {number} of {course.rounds}:", *weights, file=sys.stderr)
    print(f"{name.upper()} = Weights(")
    for field, value in weights._asdict().items():
        print(f"    {field}={value},")
    print(")")


if __name__ == "__main__":
    main()
