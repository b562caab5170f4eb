"""How a game ended, and the rows of its score sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine import Board
from engine.phrases import listing, phrase, plural, series, term
from engine.scoring import MANDALA_BONUS, Outcome, Score
from p2p_ttr.client.describe import points_text, ticket_text


class AuditStatus(Enum):
    OK = auto()
    INCOMPLETE = auto()  # a seed is missing
    FAILED = auto()  # it found a cheat


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    state_hash: str
    audit: str = "ok"  # or what it found
    split: bool = False  # those who played to the end were no majority of the table
    retired: tuple[str, ...] = ()  # whose seats bots played to the end
    audit_status: AuditStatus = AuditStatus.OK
    put_out: tuple[str, ...] = ()  # the laptops that were retired without a farewell
    redealt: tuple[str, ...] = ()  # the seats that got other cards and tickets
    signers: tuple[str, ...] = ()  # the laptops that signed the ending
    names: tuple[str, ...] = ()  # of the seats, or of latecomers who finished the game in them
    latecomers: tuple[tuple[str, str], ...] = ()  # each, and the seat that they took over
    autopilot: tuple[tuple[str, int], ...] = ()  # whom a bot moved for, and how many whole turns

    @property
    def cheated(self) -> bool:
        return self.audit_status is AuditStatus.FAILED

    @property
    def ranking(self) -> list[int]:
        """The seats, the winners first."""
        scores, winners = self.outcome.scores, self.outcome.winners
        return sorted(range(len(scores)), key=lambda s: (s not in winners, -scores[s].total))


@dataclass(frozen=True, slots=True)
class Remark:
    """What must be said beside the scores."""

    text: str
    serious: bool = False
    brief: str = ""  # where there is little room; empty if it may be left out there


class RowKind(Enum):
    ROUTES = auto()
    TICKET = auto()
    BORROWED = auto()
    LONGEST = auto()
    BONUS = auto()


@dataclass(frozen=True, slots=True)
class ScoreRow:
    kind: RowKind
    text: str
    points: int | None = None
    done: bool | None = None  # of a ticket


def winners_text(result: Result, names: Sequence[str]) -> str:
    outcome = result.outcome
    who, count = listing(names[seat] for seat in outcome.winners), len(outcome.winners)
    points = points_text(outcome.scores[outcome.winners[0]].total)
    if not outcome.tie_break:
        return plural(
            "{names} wins with {points}.",
            "{names} share the win with {points}.",
            count,
            names=who,
            points=points,
        )
    return plural(
        "{names} wins with {points}, on the tie-break: {tie_break}.",
        "{names} share the win with {points}, on the tie-break: {tie_break}.",
        count,
        names=who,
        points=points,
        tie_break=outcome.tie_break,
    )


def winners_brief(result: Result, names: Sequence[str]) -> str:
    """For one line beside the map."""
    outcome = result.outcome
    if not outcome.tie_break:
        return winners_text(result, names)
    return plural(
        "{names} wins with {points}, by {tie_break}.",
        "{names} share the win with {points}, by {tie_break}.",
        len(outcome.winners),
        names=listing(names[seat] for seat in outcome.winners),
        points=points_text(outcome.scores[outcome.winners[0]].total),
        tie_break=outcome.tie_break,
    )


def remarks(result: Result) -> list[Remark]:
    """The audit's comes first. Those that a laptop makes of its own seats come last."""
    if result.audit_status is AuditStatus.OK:
        text, brief = phrase("Audit: ok. Every card and move was checked."), phrase("Audit: ok.")
    elif result.cheated:
        text = phrase("Audit failed: {findings}", findings=result.audit)
        brief = phrase("Audit: FAILED.")
    else:
        text = phrase("Audit: {findings}", findings=result.audit)
        brief = phrase("Audit: incomplete.")
    said = [Remark(text, result.audit_status is not AuditStatus.OK, brief)]
    if result.retired:
        said.append(Remark(phrase("A bot played on for {names}.", names=listing(result.retired))))
    if result.redealt:
        said.append(_redealt_remark(result))
    if result.put_out:
        out = plural(
            "{names} was put out without a farewell, and may have another score sheet.",
            "{names} were put out without a farewell, and may have another score sheet.",
            len(result.put_out),
            names=listing(result.put_out),
        )
        said.append(Remark(out))
    if result.split:
        split = phrase("This was a split table: those who played to the end were no majority.")
        said.append(Remark(split, serious=True, brief=phrase("Split table.")))
    said += [Remark(_latecomer_text(name, seat)) for name, seat in result.latecomers]
    said += [Remark(_autopilot_text(name, turns)) for name, turns in result.autopilot]
    return said


def _latecomer_text(name: str, seat: str) -> str:
    if name == seat:
        return phrase("{name} took the seat back from a bot.", name=name)
    return phrase("{name} came late, and took over {seat}'s seat from a bot.", name=name, seat=seat)


def _autopilot_text(name: str, turns: int) -> str:
    if not turns:
        return phrase("A bot made a choice for {name}.", name=name)
    return plural(
        "A bot played {count} turn for {name}.",
        "A bot played {count} turns for {name}.",
        turns,
        name=name,
    )


def _redealt_remark(result: Result) -> Remark:
    count, names = len(result.redealt), listing(result.redealt)
    barred = [score.position.redealt for score in result.outcome.scores]
    if any(barred) and not all(barred):
        text = plural(
            "{names} was dealt new cards and tickets, and so could not win.",
            "{names} were dealt new cards and tickets, and so could not win.",
            count,
            names=names,
        )
        return Remark(text, brief=phrase("{names} could not win.", names=names))
    text = plural(
        "{names} was dealt new cards and tickets.",
        "{names} were dealt new cards and tickets.",
        count,
        names=names,
    )
    return Remark(text)


def score_rows(board: Board, score: Score) -> list[ScoreRow]:
    routes = plural("{count} route", "{count} routes", len(score.position.routes))
    rows = [ScoreRow(RowKind.ROUTES, routes, score.route_points)]
    for held in score.tickets:
        first, *others = held.ticket.goals
        text = ticket_text(held.ticket) if others else first.phrase
        if held.mandala:
            text = series([text, term("bonus", MANDALA_BONUS)])
        rows.append(ScoreRow(RowKind.TICKET, text, held.points, held.done))
    for route in score.borrowed:
        rows.append(ScoreRow(RowKind.BORROWED, phrase("a station uses {route}", route=route)))
    pieces = term("piece", board.rules.piece_name)
    longest = phrase("longest path: {count} {pieces}", count=score.longest, pieces=pieces)
    rows.append(ScoreRow(RowKind.LONGEST, longest))
    for name, points in score.bonuses:
        bonus = phrase("bonus: {name}", name=term("bonus", name))
        rows.append(ScoreRow(RowKind.BONUS, bonus, points))
    return rows
