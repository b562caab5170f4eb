"""My tickets, and what each still needs."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial

from engine import Board
from maps.layout import city_labels
from maps.layout.model import Names
from p2p_ttr.client.describe import ticket_text
from p2p_ttr.ui.screen.game.scene import Errand, Scene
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

Light = Callable[[int], object]


def errand_line(scene: Scene, errand: Errand, width: int, *, lit: bool = False) -> Line:
    status = _status(scene, errand, long=width >= 60 and len(errand.ticket.goals) == 1)
    room = width - cells(status.text) - 3
    names = ([Span(text, CHOSEN if lit else "")] for text in _names(scene.board, errand))
    name = padded(first_that_fits(names, room), room)
    return [scene.mark(errand.mark), Span(" "), *name, Span(" "), status]


def ticket_panel(
    scene: Scene, width: int, height: int, lit: int | None, light: Light
) -> list[Line]:
    """Short of room, the tickets that are done give way."""
    if scene.view.seat is None:
        return []
    errands, dim = scene.errands, scene.theme.style("dim")
    order, room = list(range(len(errands))), height - 1
    more: list[Line] = []
    if len(order) > room:
        order.sort(key=lambda index: errands[index].done)
        shown = around(len(order), 0 if lit is None else order.index(lit), room - 1)
        rest = [index for place, index in enumerate(order) if place not in shown]
        order = [order[place] for place in shown]
        more = [joined((_brief(scene, index, "", light) for index in rest), " ")]
    lines = [
        clickable(errand_line(scene, errands[i], width, lit=i == lit), partial(light, i))
        for i in order
    ]
    title = heading(scene.whose("tickets"), width, scene.theme)
    return [title, *(lines + more or [[Span("none yet", dim)]])]


def ticket_strip(scene: Scene, width: int, lit: int | None, light: Light) -> Line:
    """All on one line; or the lit one, in full."""
    errands = scene.errands
    if lit is not None:
        count = Span(f"Ticket {lit + 1} of {len(errands)} ", "bold")
        line = [count, *errand_line(scene, errands[lit], min(width, 90) - cells(count.text))]
        return clickable(line, partial(light, (lit + 1) % len(errands)))

    def form(detail: int, *, long: bool) -> Line:
        """Unless `long`, only the first figure says that it counts what is to go."""
        parts = []
        first = next((errand for errand in errands if errand.way and not errand.done), None)
        for index, errand in enumerate(errands):
            name = "" if errand.done and not long else [*_names(scene.board, errand), ""][detail]
            parts.append(
                _brief(scene, index, name, light, long=long or errand is (first or errands[0]))
            )
        return joined(parts, "  " if detail < 4 else " ")

    trials = ((0, True), (1, True), (2, True), (2, False), (3, True), (3, False), (4, False))
    line = first_that_fits((form(detail, long=long) for detail, long in trials), width)
    return first_that_fits([[Span("Tickets ", "bold"), *line], line], width) if errands else []


def _brief(scene: Scene, index: int, name: str, light: Light, *, long: bool = False) -> Line:
    errand = scene.errands[index]
    status = _status(scene, errand, long=False)
    if not long:
        status = status._replace(text=status.text.split()[0])
    line = [scene.mark(errand.mark), Span(f" {name} " if name else " " * long), status]
    return clickable(line, partial(light, index))


def _status(scene: Scene, errand: Errand, *, long: bool) -> Span:
    style, seat = scene.theme.style, scene.view.seat
    if scene.result and seat is not None:  # a station may have completed it
        score = next(
            s for s in scene.result.outcome.scores[seat].tickets if s.ticket == errand.ticket
        )
        return Span(f"{score.points:+}", style("good" if score.done else "bad"))
    if errand.done:
        return Span(f"✓ {errand.status if long else 'done'}", style("good"))
    if errand.way is None:
        return Span("✗ blocked", style("bad"))
    short, too_far, _ = errand.status.partition(",")
    if too_far:
        return Span(errand.status if long else f"{short}!", style("bad"))
    return Span(short, "bold")


def _names(board: Board, errand: Errand) -> Iterator[str]:
    """Four ways to name a ticket, each shorter than the last."""
    goals = errand.ticket.goals
    if len(goals) > 1 and len({goal.a for goal in goals}) == 1:
        yield f"{goals[0].a} - {'/'.join(f'{goal.b} ({goal.points})' for goal in goals)}"
    else:
        yield ticket_text(errand.ticket)
    goal = errand.way.goal if errand.way else goals[0]
    others = "…" if len(goals) > 1 else ""
    medium, short = _labels(board, "medium"), _labels(board, "short")
    yield f"{medium.get(goal.a, goal.a)} - {medium.get(goal.b, goal.b)}{others} ({goal.points})"
    yield f"{medium.get(goal.a, goal.a)}-{medium.get(goal.b, goal.b)}{others}"
    yield f"{short.get(goal.a, goal.a)}-{short.get(goal.b, goal.b)}{others}"


@lru_cache(maxsize=8)
def _labels(board: Board, names: Names) -> Mapping[str, str]:
    return city_labels(board, names)
