"""Matches between bots, and both ends of the protocol that outside programs speak."""

from p2p_ttr.arena.match import Forfeit, Match, Played, play_match
from p2p_ttr.arena.protocol import MAX_EVENT_BYTES, answer_line, read_turn
from p2p_ttr.arena.standings import Standing, standings, win_interval

__all__ = [
    "MAX_EVENT_BYTES",
    "Forfeit",
    "Match",
    "Played",
    "Standing",
    "answer_line",
    "play_match",
    "read_turn",
    "standings",
    "win_interval",
]
