"""My tickets, and what each still needs."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial

from engine import Board
from engine.phrases import phrase, term
from engine.scoring import MANDALA_BONUS
from maps.layout import city_labels
from maps.layout.model import Names
from maps.names import half_width
from maps.places import printed_name
from p2p_ttr.client.city_names import city_name
from p2p_ttr.client.describe import ticket_text
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.tickets import TicketProgress, TicketStatus
from p2p_ttr.ui.board.names import start_of
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    around,
    cells,
    clickable,
    first_that_fits,
    joined,
    padded,
)
from p2p_ttr.ui.screen.kit.widgets import CHOSEN, heading

_CELLS = {"medium": 10, "short": 4}  # of a translated name, with katakana at half width

Light = Callable[[int], object]


def ticket_line(model: GameModel, place: int, width: int, *, lit: bool = False) -> Line:
    progress = (*model.tickets, *model.advice.offered)[place]
    status = _status(model, progress, long=width >= 60 and len(progress.ticket.goals) == 1)
    room = width - cells(status.text) - 3
    names = ([Span(text, CHOSEN if lit else "")] for text in _names(model.board, progress))
    name = padded(first_that_fits(names, room), room)
    return [model.mark(place), Span(" "), *name, Span(" "), status]


def ticket_panel(
    model: GameModel, width: int, height: int, lit: int | None, light: Light
) -> list[Line]:
    """Short of room, the tickets that are done give way."""
    if model.view.seat is None:
        return []
    tickets, dim = model.tickets, model.theme.style("dim")
    order, room = list(range(len(tickets))), height - 1
    more: list[Line] = []
    if len(order) > room:
        order.sort(key=lambda index: tickets[index].done)
        kept = around(len(order), 0 if lit is None else order.index(lit), room - 1)
        rest = [index for place, index in enumerate(order) if place not in kept]
        order = [order[place] for place in kept]
        more = [joined((_brief(model, index, "", light) for index in rest), " ")]
    lines = [
        clickable(ticket_line(model, i, width, lit=i == lit), partial(light, i)) for i in order
    ]
    title = tr("{name}'s tickets", name=model.followed) if model.followed else tr("Your tickets")
    return [heading(title, width, model.theme), *(lines + more or [[Span(tr("none yet"), dim)]])]


def ticket_strip(model: GameModel, width: int, lit: int | None, light: Light) -> Line:
    """All on one line; or the lit one, in full."""
    tickets = model.tickets
    if lit is not None:
        count = Span(
            tr("Ticket {number} of {count}", number=lit + 1, count=len(tickets)) + " ", "bold"
        )
        line = [count, *ticket_line(model, lit, min(width, 90) - cells(count.text))]
        return clickable(line, partial(light, (lit + 1) % len(tickets)))

    def form(detail: int, *, long: bool) -> Line:
        """Unless `long`, only the first figure says that it counts what is to go."""
        parts = []
        first = next((progress for progress in tickets if progress.way and not progress.done), None)
        for index, progress in enumerate(tickets):
            name = (
                "" if progress.done and not long else [*_names(model.board, progress), ""][detail]
            )
            parts.append(
                _brief(model, index, name, light, long=long or progress is (first or tickets[0]))
            )
        return joined(parts, "  " if detail < 4 else " ")

    trials = ((0, True), (1, True), (2, True), (2, False), (3, True), (3, False), (4, False))
    line = first_that_fits((form(detail, long=long) for detail, long in trials), width)
    return (
        first_that_fits([[Span(tr("Tickets") + " ", "bold"), *line], line], width)
        if tickets
        else []
    )


def _brief(model: GameModel, index: int, name: str, light: Light, *, long: bool = False) -> Line:
    progress = model.tickets[index]
    status = _status(model, progress, long=False)
    if not long and not model.result:
        status = status._replace(text=_ticks(progress) or str(progress.to_go or "✗"))
    line = [model.mark(index), Span(f" {name} " if name else " " * long), status]
    return clickable(line, partial(light, index))


def _ticks(progress: TicketProgress) -> str:
    """One for each of the ways that count."""
    return "✓" * (progress.done + progress.counts_for_mandala)


def _status(model: GameModel, progress: TicketProgress, *, long: bool) -> Span:
    style, seat = model.theme.style, model.view.seat
    if model.result and seat is not None:  # a station may have completed it
        score = next(
            s for s in model.result.outcome.scores[seat].tickets if s.ticket == progress.ticket
        )
        return Span(f"{score.points:+}", style("good" if score.done else "bad"))
    if progress.done:
        short = term("bonus", MANDALA_BONUS) if progress.counts_for_mandala else phrase("done")
        return Span(f"{_ticks(progress)} {shown(progress.text if long else short)}", style("good"))
    if progress.status is TicketStatus.BLOCKED:
        return Span(f"✗ {shown(progress.text)}", style("bad"))
    if progress.status is TicketStatus.TOO_FAR:
        short = phrase("{count} to go!", count=progress.to_go)
        return Span(shown(progress.text if long else short), style("bad"))
    return Span(shown(progress.text), "bold")


def _names(board: Board, progress: TicketProgress) -> Iterator[str]:
    """Four ways to name a ticket, each shorter than the last."""

    def city(name: str, size: Names | None = None) -> str:
        """The map's short labels are for its own spelling only."""
        said = city_name(name)
        if size and said != printed_name(name):
            return start_of(half_width(said), _CELLS[size])
        label = _labels(board, size).get(name, name) if size else name
        return said if label == name else label

    goals = progress.ticket.goals
    if len(goals) > 1 and len({goal.a for goal in goals}) == 1:
        yield f"{city(goals[0].a)} - {'/'.join(f'{city(g.b)} ({g.points})' for g in goals)}"
    else:
        yield shown(ticket_text(progress.ticket))
    goal = progress.way.goal if progress.way else goals[0]
    others = "…" if len(goals) > 1 else ""
    a, b = city(goal.a, "medium"), city(goal.b, "medium")
    yield f"{a} - {b}{others} ({goal.points})"
    yield f"{a}-{b}{others}"
    yield f"{city(goal.a, 'short')}-{city(goal.b, 'short')}{others}"


@lru_cache(maxsize=8)
def _labels(board: Board, names: Names) -> Mapping[str, str]:
    return city_labels(board, names)
