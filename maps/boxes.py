"""The built-in board with which another is compared."""

from functools import lru_cache

from engine.board import Board
from maps.fields import keyword
from maps.loading import DEFAULT_MAP, built_in_maps, load_map


@lru_cache(maxsize=8)
def box_of(board: Board) -> Board:
    """The one whose name or title it has; for a map with a name of its own, the default."""
    called = {keyword(board.name), keyword(board.title)}
    for name in built_in_maps():
        if keyword(name) in called:
            editions = load_map(name).editions
            return load_map(name, board.edition if board.edition in editions else "").board
    return load_map(DEFAULT_MAP).board
