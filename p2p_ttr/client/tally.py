"""The standings over a game and its rematches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.phrases import phrase, plural, series
from p2p_ttr.client.describe import points_text
from p2p_ttr.text import name_key


@dataclass(frozen=True, slots=True)
class TallyRow:
    name: str
    wins: int = 0  # a shared win counts for each who shares it
    points: int = 0


@dataclass(frozen=True, slots=True)
class Tally:
    games: int = 0
    players: tuple[TallyRow, ...] = ()  # by wins, and then by points

    def after(self, names: Sequence[str], scores: Iterable[int], winners: Sequence[int]) -> "Tally":
        """With one more game. Players go by name, since seats and keys change."""
        rows = {name_key(row.name): row for row in self.players}
        for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
            row = rows.get(name_key(name), TallyRow(name))
            wins, points = row.wins + (seat in winners), row.points + score
            rows[name_key(name)] = replace(row, wins=wins, points=points)
        ranked = sorted(rows.values(), key=lambda row: (-row.wins, -row.points))
        return Tally(self.games + 1, tuple(ranked))


def tally_heading(tally: Tally) -> str:
    return plural("Tally after {count} game", "Tally after {count} games", tally.games)


def wins_text(count: int) -> str:
    return plural("{count} win", "{count} wins", count)


def tally_brief(tally: Tally) -> str:
    """For one line beside a score. Empty until there has been a rematch, since it adds nothing."""
    wins = series(phrase("{name} {score}", name=row.name, score=row.wins) for row in tally.players)
    text = plural(
        "Wins after {count} game: {wins}.",
        "Wins after {count} games: {wins}.",
        tally.games,
        wins=wins,
    )
    return text if tally.games > 1 else ""


def tally_text(tally: Tally) -> str:
    """All of it in one sentence. Empty before there is a game."""
    rows = (
        phrase(
            "{name} {wins} ({points})",
            name=row.name,
            wins=wins_text(row.wins),
            points=points_text(row.points),
        )
        for row in tally.players
    )
    text = phrase("{heading}: {players}.", heading=tally_heading(tally), players=series(rows))
    return text if tally.games else ""
