"""Win rates and mean scores, with their 95% intervals."""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

from p2p_ttr.arena.match import Played

_Z = 1.96


class Standing(NamedTuple):
    name: str
    win_rate: float
    win_interval: tuple[float, float]
    mean_score: float
    forfeits: int


def standings(names: Sequence[str], games: Sequence[Played]) -> list[Standing]:
    rows = []
    for bot, name in enumerate(names):
        wins = fsum(game.wins[bot] for game in games)
        score = fmean(game.scores[bot] for game in games)
        forfeits = sum(forfeit.bot == bot for game in games for forfeit in game.forfeits)
        rows.append(
            Standing(name, wins / len(games), win_interval(wins, len(games)), score, forfeits)
        )
    return rows


def win_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest near 0 and 1 and for few games."""
    middle = (wins + _Z * _Z / 2) / (games + _Z * _Z)
    half = _Z * sqrt(wins * (games - wins) / games + _Z * _Z / 4) / (games + _Z * _Z)
    return max(0.0, min(middle - half, wins / games)), min(1.0, max(middle + half, wins / games))
