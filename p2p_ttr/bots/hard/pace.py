"""What a turn is worth on a board, and how many of them are left."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from engine.state import Phase, State
from p2p_ttr.bots.hard.weights import Weights
from p2p_ttr.bots.planning.graph import Graph

TURNS_A_CARD = 0.55  # two cards a turn, and a few of no use
_SPENT = {Phase.SECOND_CARD: 0.5, Phase.KEEP_TICKETS: 1.0}  # of the present turn


class Pace(NamedTuple):
    """The going rates of a player who builds only the board's longer routes."""

    stride: float  # pieces a claim
    piece: float  # points a piece
    turn: float  # points a turn


@lru_cache(maxsize=8)
def pace_of(graph: Graph) -> Pace:
    claims = pieces = points = 0
    links = sorted(graph.links, key=lambda link: -link.points / link.length)
    stock, poorest = graph.board.rules.pieces, links[-1].points / links[-1].length
    better = [link for link in links if link.points / link.length > poorest]
    # The poorest routes count only where two players could not do without them.
    for link in better if sum(link.length for link in better) >= 2 * stock else links:
        if pieces < 2.5 * stock:
            claims, pieces, points = claims + 1, pieces + link.length, points + link.points
    points = max(points, 1)
    return Pace(pieces / claims, points / pieces, points / (claims + pieces * TURNS_A_CARD))


class Horizon(NamedTuple):
    """Our turns until a rival has ended the game, this one included."""

    sure: float  # we get this many
    never: float  # and not this many

    @property
    def likely(self) -> float:
        return (self.sure + self.never - 1) / 2

    def chance(self, turns: float, spread: float = 0.0) -> float:
        """Of getting `turns` more, where that number may itself be off by `spread`."""
        sure, never = self.sure - spread, self.never + spread
        if turns <= sure:
            return 1.0
        if turns >= never:
            return 0.0
        share = (never - turns) / (never - sure)
        return share * share * (3 - 2 * share)

    def played(self, turns: float) -> float:
        """How many of `turns` we can expect to get."""
        sure, last = self.sure, self.never - 1
        if turns <= sure:
            return turns
        if turns >= last:
            return (sure + last) / 2
        return turns - (turns - sure) * (turns - sure) / (2 * (last - sure))


def horizon_of(state: State, seat: int, pace: Pace, weights: Weights) -> Horizon:
    spent = _SPENT.get(state.phase, 0.0)
    if state.turns_left is not None:
        return Horizon(1 - spent, 2 - spent)
    rules = state.board.rules
    longest = max(rules.route_points)
    sure = never = 1e9
    for other, player in enumerate(state.players):
        if other == seat:
            continue
        pieces = max(1, player.pieces - rules.last_round_at)
        fewest = -(-pieces // longest) + max(0, pieces - player.cards + 1) // 2
        built = state.owners.count(other)
        stride = (rules.pieces - player.pieces + 5 * pace.stride * weights.rival_stride) / (
            built + 5
        )
        stride *= 1 + min(player.cards, 30) / 150  # a full hand is meant for long routes
        draws = max(0.0, (pieces + 2) * weights.rival_waste - player.cards) / 2
        likely = max(fewest, draws + pieces / stride + 0.5)
        doubt = 1 + weights.doubt * likely
        sure = min(sure, 1 + max(fewest, likely - doubt))
        never = min(never, 2 + likely + doubt)
    return Horizon(sure - spent, never - spent)


def odds(lead: float, doubt: float) -> float:
    """The chance of finishing ahead. Roots, unlike `exp`, come out the same on every platform."""
    x = lead / doubt
    x *= 1 + x * x / 6
    return 0.5 + 0.5 * x / sqrt(4 + x * x)
