"""What decided the game for each player, in a line or two."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.phrases import phrase, sentences, term
from p2p_ttr.client.describe import points_text
from p2p_ttr.review.model import Review
from p2p_ttr.review.replay import Replay
from p2p_ttr.review.story.notes import Note, NoteKind, about

_SHARE_OF_MARGIN = 1 / 3  # a cause that was worth less than this decided nothing
_LEAST_LUCK = 3  # points
_LUCKS_SHARE = 1 / 2  # more is asked of luck, which is the roughest of the estimates


class Headline(NamedTuple):
    outcome: str  # "Lost by 12 points."
    cause: str
    note: Note | None = None  # the moment that shows the cause

    @property
    def text(self) -> str:
        return sentences([self.outcome, self.cause])


def headline(replay: Replay, review: Review, seat: int, notes: Sequence[Note]) -> Headline:
    """A loser is measured against the winner, and a winner against the next best."""
    result = replay.result
    scores, winners = result.outcome.scores, result.outcome.winners
    won = seat in winners
    rival = next((other for other in result.ranking if (other in winners) != won), None)
    if rival is None or (won and len(winners) > 1):
        return Headline(phrase("Shared the win."), "")
    margin = scores[seat].total - scores[rival].total
    if margin == 0 and result.outcome.tie_break:
        tie_break = result.outcome.tie_break
        outcome = (
            phrase("Won on the tie-break: {tie_break}.", tie_break=tie_break)
            if won
            else phrase("Lost on the tie-break: {tie_break}.", tie_break=tie_break)
        )
    elif margin == 0 or won != (margin > 0):
        barred = phrase("{names} could not win.", names=replay.names[rival if won else seat])
        return Headline(barred, phrase("That seat was dealt new cards and tickets."))
    elif won:
        outcome = phrase("Won by {points}.", points=points_text(margin))
    else:
        outcome = phrase("Lost by {points}.", points=points_text(-margin))
    least = abs(margin) * _SHARE_OF_MARGIN
    luck = _luck_over(review, seat, rival)
    name = replay.names[rival]
    if won:
        lucky = phrase(
            "Luck was about {points} better than {name}'s.", points=about(luck), name=name
        )
        cause = (
            lucky
            if luck >= max(_LEAST_LUCK, margin)
            else _widest_gap(replay, seat, rival, won=True)
        )
        return Headline(outcome, cause)
    unlucky = -luck >= max(_LEAST_LUCK, -margin * _LUCKS_SHARE)
    own = (note for note in notes if note.seat == seat and note.kind is not NoteKind.LUCK)
    worst = min(own, key=lambda note: note.points, default=None)
    if worst and -worst.points >= max(least, -luck * unlucky):
        return Headline(outcome, worst.with_advice, worst)
    if unlucky:
        cause = phrase(
            "Luck was about {points} worse than {name}'s.", points=about(luck), name=name
        )
        return Headline(outcome, cause)
    return Headline(outcome, _widest_gap(replay, rival, seat, won=False))


def _luck_over(review: Review, seat: int, rival: int) -> float:
    mine, theirs = review.luck_of(seat), review.luck_of(rival)
    return mine.total - theirs.total if mine and theirs else 0.0


def _widest_gap(replay: Replay, ahead: int, behind: int, *, won: bool) -> str:
    high, low = (replay.result.outcome.scores[seat] for seat in (ahead, behind))
    theirs = dict(low.bonuses)
    gaps = (
        (high.route_points - low.route_points, phrase("routes")),
        (high.ticket_points - low.ticket_points, phrase("tickets")),
        *(
            (points - theirs.get(name, 0), phrase("the bonus for {name}", name=term("bonus", name)))
            for name, points in high.bonuses
        ),
    )
    gap, part = max(gaps, key=lambda each: each[0])
    if gap <= 0:
        return ""
    if won:
        return phrase(
            "Scored {points} more than {name} from {part}.",
            points=points_text(gap),
            name=replay.names[behind],
            part=part,
        )
    return phrase(
        "{name} scored {points} more from {part}.",
        name=replay.names[ahead],
        points=points_text(gap),
        part=part,
    )
