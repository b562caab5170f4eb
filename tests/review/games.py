"""Games to review."""

import random
from functools import cache

from engine import Dealer, Game
from maps import load_map
from p2p_ttr.bots import choose
from p2p_ttr.review.analysis.history import History, Position, play_out


def played_on(board, seats=2, seed=0, level="normal"):
    game, dealer = Game.new(board, seats), Dealer.new(board, seed)
    return play_out(game, dealer, lambda view: choose(level, view, seed))


def played_at_random(board, seed, seats=2):
    rng = random.Random(seed)
    return play_out(Game.new(board, seats), Dealer.new(board, seed), lambda v: rng.choice(v.legal))


@cache
def played(name, seats=2, seed=0, level="normal"):
    return played_on(load_map(name).board, seats, seed, level)


def without(history, seat):
    """As if that seat's seed had not been revealed."""
    positions = tuple(
        Position(now.state, tuple(None if s == seat else h for s, h in enumerate(now.holdings)))
        for now in history.positions
    )
    return History(positions, history.outcome)
