"""The final score: in short beside the map, and in full."""

from engine.phrases import term
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.standings import Result, remarks, score_rows, winners_brief
from p2p_ttr.client.tally import tally_text
from p2p_ttr.ui.screen.game.model import GameModel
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


def summary(model: GameModel, result: Result, width: int, height: int) -> list[Line]:
    theme, scores = model.theme, result.outcome.scores
    top = [[Span(shown(winners_brief(result, model.names)), theme.style("good"))]]
    for remark in filter(lambda remark: remark.brief, remarks(result)):
        top.append([Span(shown(remark.brief), theme.style("bad" if remark.serious else "dim"))])
    lines = flowed(top, width, " ")
    name = min(12, max(map(cells, model.names)))
    ranking = result.ranking
    leads = {
        seat: [
            model.badge(seat),
            Span(f" {pad(model.names[seat], name)}", theme.seat(seat)),
            Span(f"{scores[seat].total:5}", "bold"),
        ]
        for seat in ranking
    }
    if len(lines) + len(ranking) > height:
        return [*lines, *flowed(leads.values(), width, "   ")]
    for seat, lead in leads.items():
        score = scores[seat]
        sums = [
            tr("routes {points}", points=f"{score.route_points:3}"),
            tr("tickets {points}", points=f"{score.ticket_points:+4}"),
        ]
        each = [f"{shown(term('bonus', what))} {points:+}" for what, points in score.bonuses]
        rests = (each, [tr("bonuses {points}", points=f"{score.bonus:+}")])
        forms = ([*lead, Span("  ".join(["", *sums, *rest]))] for rest in rests)
        lines.append(first_that_fits(forms, width))
    return lines


def breakdown(model: GameModel, result: Result, width: int) -> list[Line]:
    """Each player's account, the best first, in as many columns as fit."""
    across = min(len(model.seats), max(1, (width + 2) // (_COLUMN + 2)))
    room = min(60, (width + 2) // across - 2)
    accounts = [_account(model, result, seat, room) for seat in result.ranking]
    lines: list[Line] = []
    for first in range(0, len(accounts), across):
        lines += [*side_by_side([(a, room) for a in accounts[first : first + across]], "  "), []]
    return lines


def score_sheet(model: GameModel, result: Result, width: int) -> list[Line]:
    theme = model.theme
    lines = paragraph(shown(winners_brief(result, model.names)), width, theme.style("good"))
    for remark in remarks(result):
        lines += paragraph(shown(remark.text), width, theme.style("bad") if remark.serious else "")
    if model.tally.games > 1:
        lines += paragraph(shown(tally_text(model.tally)), width, theme.style("accent"))
    return [*lines, [], *breakdown(model, result, width)]


def score_text(model: GameModel, result: Result) -> str:
    """For the normal screen."""
    lines = ("".join(span.text for span in line) for line in score_sheet(model, result, 79))
    text = "\n".join(line.rstrip() for line in lines).rstrip()
    return in_ascii(text) if model.theme.ascii_only else text


def _account(model: GameModel, result: Result, seat: int, width: int) -> list[Line]:
    theme, score = model.theme, result.outcome.scores[seat]
    name = Span(f" {cut(model.names[seat], width - 12)}", f"{theme.seat(seat)} bold")
    lines = [
        [*ruled([model.badge(seat), name], width - 5, theme), Span(f"{score.total:5}", "bold")]
    ]
    signs = {True: ("✓", theme.style("good")), False: ("✗", theme.style("bad")), None: (" ", "")}
    for row in score_rows(model.board, score):
        sign, style = signs[row.done]
        for index, part in enumerate(wrap(shown(row.text), width - 7)):
            figure = f"{row.points:+5}" if row.points is not None and not index else ""
            lead = Span("  " if index else f"{sign} ", style)
            lines.append([lead, Span(pad(part, width - 7)), Span(figure, style)])
    return lines
