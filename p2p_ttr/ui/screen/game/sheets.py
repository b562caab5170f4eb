"""Help, rules, and each panel in full."""

from collections.abc import Callable, Sequence
from functools import partial

from engine import Board, View
from maps.layout import Layout
from p2p_ttr.client.describe import ticket_text
from p2p_ttr.client.news import NEWS_KEPT
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.ui.board import legend
from p2p_ttr.ui.screen.feed import feed_lines
from p2p_ttr.ui.screen.game import players, score
from p2p_ttr.ui.screen.game.scene import Errand, Scene, errands_of
from p2p_ttr.ui.screen.kit.lines import Line, Span, clickable, flowed, pad, paragraph, side_by_side
from p2p_ttr.ui.screen.kit.sheet import Tabs
from p2p_ttr.ui.screen.kit.widgets import Key, Press, from_fragments, heading
from p2p_ttr.ui.theme import Theme

LOG = "Log"
_FIGURES = "“7 to go”: {0} a ticket still needs. “9p 12{0[0]}”: points, {0} left."
_INPUT_METHOD = "If keys lag or do nothing, turn off your input method (IME)."
OPENED_BY = {"?": "Help", "m": "Tickets", "p": "Players", "l": LOG, "pageup": LOG}


def tabs(scene: Scene, layout: Layout | None, keys: Sequence[Key], press: Press) -> Tabs:
    theme = scene.theme
    pages: dict[str, Callable[[int], list[Line]]] = {
        "Help": partial(_help, scene, layout, keys, press),
        "Rules": partial(rules_sheet, scene.board, theme),
        "Tickets": partial(_tickets, scene),
        "Players": partial(_players, scene),
        LOG: lambda width: feed_lines(scene.feed, width, NEWS_KEPT * 10, theme),
    }
    if scene.result:
        pages["Score"] = partial(score.score_sheet, scene, scene.result)
    return pages


def rules_sheet(board: Board, theme: Theme, width: int) -> list[Line]:
    width, lines = min(width, 96), list[Line]()
    for title, text in rules_text(board):
        lines += [[Span(title, theme.style("accent"))], *paragraph(text, width), []]
    return lines


def _help(
    scene: Scene, layout: Layout | None, keys: Sequence[Key], press: Press, width: int
) -> list[Line]:
    theme, lines = scene.theme, list[Line]()
    for key in keys:
        label, meaning = key.line(theme, press)
        lines.append(clickable([label._replace(text=pad(label.text, 6)), meaning], label.click))
    half, room = (len(lines) + 1) // 2, width // 2 - 1
    signs = legend(scene.board, theme, width, scene.marks, layout)
    return [
        *side_by_side([(lines[:half], room), (lines[half:], room)]),
        [Span("The mouse works on cards, routes, cities, tickets and keys.", theme.style("dim"))],
        *paragraph(_INPUT_METHOD, width, theme.style("dim")),
        *paragraph(_FIGURES.format(scene.board.rules.piece_name), width, theme.style("dim")),
        [],
        heading("On the map", width, theme),
        *map(from_fragments, signs),
    ]


def _tickets(scene: Scene, width: int) -> list[Line]:
    if not scene.holdings:
        none = "You have no tickets yet." if scene.view.seat is not None else "Tickets are secret."
        return _errands(scene, [*scene.errands], width) or [[Span(none)]]
    lines: list[Line] = []
    for seat, holding in enumerate(scene.holdings):
        lines.append([scene.badge(seat), Span(f" {scene.names[seat]}", "bold")])
        if holding:
            view = View(scene.state, seat, holding)
            lines += _errands(scene, errands_of(view, view.tickets, scene.theme), width)
        lines.append([])
    return lines


def _errands(scene: Scene, errands: Sequence[Errand], width: int) -> list[Line]:
    theme, lines = scene.theme, list[Line]()
    for errand in errands:
        style = theme.style("good") if errand.done else "bold"
        text = f"{ticket_text(errand.ticket)}: {errand.status}"
        first, *rest = paragraph(text, width - 2, style)
        lines.append([scene.mark(errand.mark), Span(" "), *first])
        owners = scene.state.owners
        missing = [r for r in errand.way.routes if owners[r.id] is None] if errand.way else []
        if missing:
            needs = (
                [Span(f"{r} "), Span(f" {r.length} {r.colour} ", theme.card(r.colour))]
                for r in missing
            )
            rest += flowed(needs, width - 2, "   ")
        lines += [[Span("  "), *line] for line in rest]
    return lines


def _players(scene: Scene, width: int) -> list[Line]:
    lines = [*players.player_table(scene, width, full=True), []]
    if (invitation := scene.invitation) and invitation.addresses:
        command = f"ttr-peer join {invitation.addresses[0]} --watch"
        parts = ([Span(f"To watch: {command}")], [Span(f"Table code: {invitation.code}")])
        lines += [*flowed(parts, width), []]
    if scene.holdings:
        lines += [*players.open_hands(scene, width), []]
    for seat, info in enumerate(scene.seats):
        built = [*map(str, scene.view.routes_of(seat))]
        built += [f"a station in {city}" for city in scene.state.players[seat].stations]
        texts = ([Span(text)] for text in built or ["no routes yet"])
        lines.append([scene.badge(seat), Span(f" {info.name}", "bold")])
        lines += [[Span("    "), *line] for line in flowed(texts, width - 4, " · ")]
    return lines
