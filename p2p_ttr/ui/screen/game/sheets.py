"""Help, rules, and each panel in full."""

from collections.abc import Sequence
from functools import partial

from engine import Board, View
from engine.phrases import phrase, term
from maps.layout import Layout
from p2p_ttr.client.advice import advice_for
from p2p_ttr.client.describe import ticket_text
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.news import NEWS_KEPT
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.client.tickets import TicketProgress
from p2p_ttr.ui.board import legend
from p2p_ttr.ui.screen.game import players, score
from p2p_ttr.ui.screen.game.cards import chips
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.kit.lines import Line, Span, clickable, flowed, pad, paragraph, side_by_side
from p2p_ttr.ui.screen.kit.sheet import SheetTab, Tabs
from p2p_ttr.ui.screen.kit.widgets import Key, Press, from_fragments, heading
from p2p_ttr.ui.screen.log_panel import log_lines
from p2p_ttr.ui.theme import Theme

LOG, SCORE = "log", "score"
OPENED_BY = {"?": "help", "m": "tickets", "p": "players", "l": LOG, "pageup": LOG}


def tabs(model: GameModel, layout: Layout | None, keys: Sequence[Key], press: Press) -> Tabs:
    theme = model.theme
    pages = {
        "help": SheetTab(phrase("Help"), partial(_help, model, layout, keys, press)),
        "rules": rules_tab(model.board, theme),
        "tickets": SheetTab(phrase("Tickets"), partial(_tickets, model)),
        "players": SheetTab(phrase("Players"), partial(_players, model)),
        LOG: SheetTab(phrase("Log"), partial(_log, model)),
    }
    if model.result:
        pages[SCORE] = SheetTab(phrase("Score"), partial(score.score_sheet, model, model.result))
    return pages


def rules_tab(board: Board, theme: Theme) -> SheetTab:
    return SheetTab(phrase("Rules"), partial(_rules, board, theme))


def _rules(board: Board, theme: Theme, width: int) -> list[Line]:
    width, lines = min(width, 96), list[Line]()
    for title, text in rules_text(board):
        lines += [[Span(shown(title), theme.style("accent"))], *paragraph(shown(text), width), []]
    return lines


def _help(
    model: GameModel, layout: Layout | None, keys: Sequence[Key], press: Press, width: int
) -> list[Line]:
    theme, lines = model.theme, list[Line]()
    for key in keys:
        label, meaning = key.line(theme, press)
        lines.append(clickable([label._replace(text=pad(label.text, 6)), meaning], label.click))
    half, room = (len(lines) + 1) // 2, width // 2 - 1
    pieces = shown(term("piece", model.board.rules.piece_name))
    notes = [
        tr("The mouse works on cards, routes, cities, tickets and keys."),
        tr("If keys lag or do nothing, turn off your input method (IME)."),
        tr(
            "“7 to go”: {pieces} a ticket still needs. “9p 12{letter}”: points, {pieces} left.",
            pieces=pieces,
            letter=players.pieces_unit(model)[0],
        ),
    ]
    signs = legend(model.board, theme, width, model.marks, layout)
    return [
        *side_by_side([(lines[:half], room), (lines[half:], room)]),
        *(line for note in notes for line in paragraph(note, width, theme.style("dim"))),
        [],
        heading(tr("On the map"), width, theme),
        *map(from_fragments, signs),
    ]


def _log(model: GameModel, width: int) -> list[Line]:
    lines = log_lines(model.news, width, NEWS_KEPT * 10, model.theme)
    return lines or [[Span(tr("Nothing has happened yet."))]]


def _tickets(model: GameModel, width: int) -> list[Line]:
    if not model.holdings:
        none = (
            tr("You have no tickets yet.")
            if model.view.seat is not None
            else tr("Tickets are secret.")
        )
        return _progress(model, model.tickets, width) or [[Span(none)]]
    lines: list[Line] = []
    for seat, holding in enumerate(model.holdings):
        lines.append([model.badge(seat), Span(f" {model.names[seat]}", "bold")])
        if holding:
            view = View(model.state, seat, holding)
            lines += _progress(model, advice_for(view).tickets, width)
        lines.append([])
    return lines


def _progress(model: GameModel, tickets: Sequence[TicketProgress], width: int) -> list[Line]:
    theme, lines = model.theme, list[Line]()
    for place, each in enumerate(tickets):
        text = tr("{ticket}: {progress}", ticket=ticket_text(each.ticket), progress=each.text)
        first, *rest = paragraph(text, width - 2, theme.style("good") if each.done else "bold")
        lines.append([model.mark(place), Span(" "), *first])
        needs = (
            [Span(f"{shown(r.phrase)} "), *chips(((r.colour, r.length),), theme)]
            for r in each.needs
        )
        rest += flowed(needs, width - 2, "   ")
        lines += [[Span("  "), *line] for line in rest]
    return lines


def _players(model: GameModel, width: int) -> list[Line]:
    lines = [*players.player_table(model, width, full=True), []]
    if (invitation := model.invitation) and invitation.addresses:
        watch = tr(
            "To watch: {command}", command=f"{model.join_command} {invitation.addresses[0]} --watch"
        )
        code = tr("Table code: {code}", code=invitation.code)
        lines += [*flowed([[Span(watch)], [Span(code)]], width), []]
    if model.holdings:
        lines += [*players.open_hands(model, width), []]
    for seat, info in enumerate(model.seats):
        built = [shown(route.phrase) for route in model.view.routes_of(seat)]
        stations = model.state.players[seat].stations
        built += [tr("a station in {city}", city=term("city", city)) for city in stations]
        texts = ([Span(text)] for text in built or [tr("no routes yet")])
        lines.append([model.badge(seat), Span(f" {info.name}", "bold")])
        lines += [[Span("    "), *line] for line in flowed(texts, width - 4, " · ")]
    return lines
