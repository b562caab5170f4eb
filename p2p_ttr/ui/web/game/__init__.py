"""The table: a game that is played, watched or replayed."""

from p2p_ttr.ui.web.game.playing import GameScreen
from p2p_ttr.ui.web.game.replaying import ReplayScreen

__all__ = ["GameScreen", "ReplayScreen"]
