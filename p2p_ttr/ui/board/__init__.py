"""The drawn board: a metro map of cities and routes, as styled text."""

from p2p_ttr.ui.board.draw import Hit, crop, draw_board, hit_test
from p2p_ttr.ui.board.key import legend, short_legend
from p2p_ttr.ui.board.marks import BoardMarks
from p2p_ttr.ui.board.show import show_map

__all__ = [
    "BoardMarks",
    "Hit",
    "crop",
    "draw_board",
    "hit_test",
    "legend",
    "short_legend",
    "show_map",
]
