"""The result, player by player."""

from collections.abc import Sequence

from engine.phrases import listing
from engine.scoring import Score
from p2p_ttr.client.describe import counted, ticket_text
from p2p_ttr.client.standings import Result


def result_lines(result: Result, names: Sequence[str]) -> list[str]:
    """The winner comes last, where a listener stops."""
    outcome = result.outcome
    order = sorted(
        range(len(names)),
        key=lambda seat: (-outcome.scores[seat].total, seat not in outcome.winners),
    )
    lines = ["The game is over."]
    for seat in order:
        lines += _score_lines(names[seat], outcome.scores[seat])
    if result.audit == "ok":
        lines.append("Audit: ok. Every card and move was checked.")
    else:
        lines.append(f"Audit{' failed' if result.cheated else ''}: {result.audit}")
    if result.retired:
        lines.append(f"A bot played on for {listing(result.retired)}.")
    if result.split:
        lines.append("This was a split table: those who played to the end were no majority.")
    winners = listing([names[seat] for seat in outcome.winners])
    verb = "wins" if len(outcome.winners) == 1 else "share the win"
    points = counted(outcome.scores[outcome.winners[0]].total, "point")
    tie_break = f", on the tie-break: {outcome.tie_break}" if outcome.tie_break else ""
    return [*lines, f"{winners} {verb} with {points}{tie_break}."]


def _score_lines(name: str, score: Score) -> list[str]:
    parts = [("routes", score.route_points), ("tickets", score.ticket_points), *score.bonuses]
    breakdown = ", ".join(f"{part} {points}" for part, points in parts)
    return [
        f"{name}: {counted(score.total, 'point')} ({breakdown}). Longest path: {score.longest}.",
        *(
            f"  {ticket_text(held.ticket)}: {'done' if held.done else 'failed'}, {held.points:+}."
            for held in score.tickets
        ),
        *(f"  A station borrows {route}." for route in score.borrowed),
    ]
