"""The habits that playouts use, in the form that scripts/tune_playouts.py prints."""

from engine import Board
from p2p_ttr.bots.expert.habits import Habits
from p2p_ttr.bots.hard.tuned import FEW_PIECES

LONG = Habits()
CROWDED = Habits()
SHORT = Habits()
STRICT = Habits()


def habits_for(board: Board, seats: int) -> Habits:
    if not board.rules.wilds_pay_plain_routes:
        return STRICT
    if board.rules.pieces <= FEW_PIECES:
        return SHORT
    return LONG if seats == 2 else CROWDED
