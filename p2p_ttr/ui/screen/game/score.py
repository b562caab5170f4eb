"""The final score: in short beside the map, and in full."""

from engine import Board
from engine.phrases import listing
from engine.scoring import Score
from p2p_ttr.client.describe import counted, ticket_text
from p2p_ttr.client.standings import Result
from p2p_ttr.ui.screen.game.scene import Scene
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    cells,
    cut,
    first_that_fits,
    flowed,
    pad,
    paragraph,
    side_by_side,
    wrap,
)
from p2p_ttr.ui.screen.kit.surface import in_ascii
from p2p_ttr.ui.screen.kit.widgets import ruled

_COLUMN = 38


def verdict(scene: Scene, result: Result) -> str:
    outcome = result.outcome
    winners = [scene.names[seat] for seat in outcome.winners]
    points = counted(outcome.scores[outcome.winners[0]].total, "point")
    wins = "wins" if len(winners) == 1 else "share the win"
    tie_break = f", by {outcome.tie_break}" if outcome.tie_break else ""
    return f"{listing(winners)} {wins} with {points}{tie_break}."


def summary(scene: Scene, result: Result, width: int, height: int) -> list[Line]:
    theme, scores = scene.theme, result.outcome.scores
    audit = "ok" if result.audit == "ok" else "FAILED" if result.cheated else "incomplete"
    top = [
        [Span(verdict(scene, result), theme.style("good"))],
        [Span(f"Audit: {audit}.", theme.style("dim" if audit == "ok" else "bad"))],
    ]
    if result.split:
        top.append([Span("Split table.", theme.style("warn"))])
    lines = flowed(top, width, " ")
    name = min(12, max(map(cells, scene.names)))
    ranking = _ranking(result)
    leads = {
        seat: [
            scene.badge(seat),
            Span(f" {pad(scene.names[seat], name)}", theme.seat(seat)),
            Span(f"{scores[seat].total:5}", "bold"),
        ]
        for seat in ranking
    }
    if len(lines) + len(ranking) > height:
        return [*lines, *flowed(leads.values(), width, "   ")]
    for seat, lead in leads.items():
        score = scores[seat]
        sums = f"  routes {score.route_points:3}  tickets {score.ticket_points:+4}"
        bonuses = "".join(f"  {what} {points:+}" for what, points in score.bonuses)
        rests = (bonuses, f"  bonuses {score.bonus:+}")
        lines.append(first_that_fits(([*lead, Span(sums + rest)] for rest in rests), width))
    return lines


def breakdown(scene: Scene, result: Result, width: int) -> list[Line]:
    """Each player's account, the best first, in as many columns as fit."""
    across = min(len(scene.seats), max(1, (width + 2) // (_COLUMN + 2)))
    room = min(60, (width + 2) // across - 2)
    accounts = [_account(scene, result, seat, room) for seat in _ranking(result)]
    lines: list[Line] = []
    for first in range(0, len(accounts), across):
        lines += [*side_by_side([(a, room) for a in accounts[first : first + across]], "  "), []]
    return lines


def score_sheet(scene: Scene, result: Result, width: int) -> list[Line]:
    theme = scene.theme
    lines = paragraph(verdict(scene, result), width, theme.style("good"))
    if result.audit == "ok":
        lines += paragraph("Audit: ok. Every shuffle, draw and payment was checked.", width)
    else:
        lines += paragraph(f"Audit: {result.audit}", width, theme.style("bad"))
    if result.retired:
        lines += paragraph(f"A bot played on for {listing(result.retired)}.", width)
    if result.split:
        note = "Split table: those who played to the end were no majority of the players."
        lines += paragraph(note, width, theme.style("warn"))
    return [*lines, [], *breakdown(scene, result, width)]


def score_text(scene: Scene, result: Result) -> str:
    """For the normal screen."""
    lines = ("".join(span.text for span in line) for line in score_sheet(scene, result, 79))
    text = "\n".join(line.rstrip() for line in lines).rstrip()
    return in_ascii(text) if scene.theme.ascii_only else text


def _ranking(result: Result) -> list[int]:
    scores, winners = result.outcome.scores, result.outcome.winners
    return sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat].total))


def _account(scene: Scene, result: Result, seat: int, width: int) -> list[Line]:
    theme, score = scene.theme, result.outcome.scores[seat]
    name = Span(f" {cut(scene.names[seat], width - 12)}", f"{theme.seat(seat)} bold")
    lines = [
        [*ruled([scene.badge(seat), name], width - 5, theme), Span(f"{score.total:5}", "bold")]
    ]
    for sign, text, points in _entries(scene.board, score):
        style = {"✓": theme.style("good"), "✗": theme.style("bad")}.get(sign, "")
        for index, part in enumerate(wrap(text, width - 7)):
            figure = f"{points:+5}" if points is not None and not index else ""
            lead = Span("  " if index else f"{sign} ", style)
            lines.append([lead, Span(pad(part, width - 7)), Span(figure, style)])
    return lines


def _entries(board: Board, score: Score) -> list[tuple[str, str, int | None]]:
    entries: list[tuple[str, str, int | None]] = [
        (" ", counted(len(score.position.routes), "route"), score.route_points)
    ]
    for held in score.tickets:
        text = ticket_text(held.ticket)
        text = text.rpartition(" (")[0] if len(held.ticket.goals) == 1 else text
        entries.append(("✓" if held.done else "✗", text, held.points))
    entries += [(" ", f"a station uses {route}", None) for route in score.borrowed]
    entries.append((" ", f"longest path: {score.longest} {board.rules.piece_name}", None))
    return [*entries, *((" ", f"bonus: {what}", points) for what, points in score.bonuses)]
