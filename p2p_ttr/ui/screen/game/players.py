"""Who is at the table, and how they stand."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.phrases import term
from p2p_ttr.client.describe import pieces_text, points_text
from p2p_ttr.client.language import shown, tr, trn
from p2p_ttr.client.seats import low_on_pieces, seat_note, seat_word
from p2p_ttr.client.snapshot import Reach, SeatInfo
from p2p_ttr.ui.screen.game.cards import hand_slots
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.kit.lines import (
    Line,
    Span,
    cells,
    cut,
    first_that_fits,
    head,
    joined,
    pad,
    side_by_side,
    width_of,
)
from p2p_ttr.ui.screen.kit.widgets import ruled
from p2p_ttr.ui.theme import Role, Theme
from p2p_ttr.ui.times import time_of_day

_Figure = Callable[[int], str]  # a number with its unit
_NOTE = 5  # room for "away"
_REACH_STYLES: dict[Reach, Role] = {Reach.HERE: "dim", Reach.SLOW: "warn", Reach.AWAY: "bad"}


def presence(seat: SeatInfo, theme: Theme, *, me: bool, full: bool = False) -> Span:
    text = seat_note(seat, time_of_day, me=me) if full else seat_word(seat, me=me)
    return Span(shown(text), theme.style(_REACH_STYLES[seat.link]))


def player_table(model: GameModel, width: int, *, full: bool = False) -> list[Line]:
    """A heading, then a row for each seat; in a replay, its open hand follows."""
    theme, rules = model.theme, model.board.rules
    titles = [
        tr("points"),
        head(shown(term("piece", rules.piece_name)), 8),
        tr("cards"),
        tr("tickets"),
    ]
    if rules.stations:
        titles.append(tr("stations") if full else theme.glyph("station"))
    notes = [_presence(model, seat, full) for seat in range(len(model.seats))]
    note = 0 if model.holdings else max(_NOTE, *(cells(note.text) + 1 for note in notes))
    longest = max(cells(tr("Players")), *map(cells, model.names))
    for place, short in ((0, tr("pts")), (3, tr("tix"))):
        if width - 5 - note - cells(" ".join(titles)) <= longest:
            titles[place] = short
    name = min(longest, width - 6 - note - cells(" ".join(titles)))
    left = ruled([Span(tr("Players"), "bold")], 5 + name + note, theme)
    lines = [[*left, Span("".join(f" {title}" for title in titles), theme.style("dim"))]]
    for seat, player in enumerate(model.state.players):
        numbers = [model.points(seat), player.pieces, player.cards, player.tickets]
        numbers.append(rules.stations - len(player.stations))
        line = _lead(model, seat, name, fill=True)
        line.append(notes[seat]._replace(text=pad(f" {notes[seat].text}", note)))
        for place, (title, number) in enumerate(zip(titles, numbers, strict=False)):
            style = (_pieces_style(model, seat) if place == 1 else "") if place else "bold"
            line.append(Span(f"{number:{cells(title) + 1}}", style))
        lines.append(line)
    return lines


def open_hands(model: GameModel, width: int, across: int = 1) -> list[Line]:
    """In a replay: each seat's cards, `across` seats to a line."""
    room = (width + 1) // across - 1
    name = min(max(map(cells, model.names)), 10 if room > 50 else 0)
    rows = []
    for seat, holding in enumerate(model.holdings):
        lead = [*_lead(model, seat, name, fill=True), Span(f"{model.points(seat):3} ", "bold")]
        unknown = [Span(tr("not known"), model.theme.style("dim"))]
        hand = hand_slots(model, holding.hand, room - width_of(lead)) if holding else unknown
        rows.append([*lead, *hand])
    return side_by_side([(rows[column::across], room) for column in range(across)])


def pieces_unit(model: GameModel) -> str:
    """Its first letters follow a count. One character of a wide word means nothing."""
    name = shown(term("piece", model.board.rules.piece_name))
    counter = shown(term("counter", "pieces"))
    return counter if cells(name[0]) == cells(counter[0]) == 2 else name


def player_strip(model: GameModel, width: int) -> Line:
    """Everyone on one line, with as much as there is room for."""
    name = pieces_unit(model)
    pieces = partial(pieces_text, model.board)

    def letters(most: int) -> _Figure:
        return lambda count: f"{count}{head(name, most) or name[0]}"

    def pts(count: int) -> str:
        return trn("{count}pt", "{count}pts", count)

    def p(count: int) -> str:
        return tr("{count}p", count=count)

    forms = [
        _Detail(
            12, points_text, pieces, True, lambda n: trn("{count} ticket", "{count} tickets", n)
        ),
        _Detail(8, pts, pieces, True, lambda n: tr("{count} tix", count=n)),
        _Detail(8, lambda n: trn("{count} pt", "{count} pts", n), pieces, True),
        _Detail(7, pts, pieces),
        *(_Detail(size, lambda n: tr("{count}pt", count=n), letters(2)) for size in (10, 7)),
        *(_Detail(size, p, letters(1)) for size in (8, 6)),
        *(_Detail(size, p, letters(1), badge=False) for size in range(8, 0, -1)),
    ]
    seats = range(len(model.seats))
    lines = (joined((_entry(model, s, form) for s in seats), " " * form.badge) for form in forms)
    return first_that_fits(lines, width)


class _Detail(NamedTuple):
    name: int  # its width
    points: _Figure
    pieces: _Figure
    cards: bool = False
    tickets: _Figure | None = None
    badge: bool = True  # if not, the name takes the badge's place and colours


def _entry(model: GameModel, seat: int, form: _Detail) -> Line:
    def figure(number: int, worded: _Figure) -> str:
        return f" {shown(worded(number))}"

    player = model.state.players[seat]
    line = _lead(model, seat, form.name, fill=False)
    if not form.badge:
        initial, name = model.initials[seat], model.names[seat]
        name = name if name.startswith(initial) else f"{initial}:{name}"
        line[1:] = [model.badge(seat)._replace(text=head(name, form.name).rstrip(": "))]
    if model.seats[seat].link is not Reach.HERE:
        named = [line[2], Span(" ")] if form.badge and form.name >= 7 else []
        line = [line[0], model.badge(seat), *named, _presence(model, seat, False)]
    line.append(Span(figure(model.points(seat), form.points), "bold"))
    line.append(Span(figure(player.pieces, form.pieces), _pieces_style(model, seat)))
    if form.cards:
        line.append(Span(" " + trn("{count} card", "{count} cards", player.cards)))
    if form.tickets:
        line.append(Span(figure(player.tickets, form.tickets)))
    return line


def _lead(model: GameModel, seat: int, width: int, *, fill: bool) -> Line:
    deciding = model.state.decides(seat)
    name = (pad if fill else cut)(model.names[seat], width)
    return [
        Span("►" if deciding else " ", model.theme.style("accent")),
        model.badge(seat),
        Span(f" {name}" if width else "", f"{model.theme.seat(seat)} {'bold' if deciding else ''}"),
    ]


def _presence(model: GameModel, seat: int, full: bool) -> Span:
    return presence(model.seats[seat], model.theme, me=seat == model.view.seat, full=full)


def _pieces_style(model: GameModel, seat: int) -> str:
    return model.theme.style("warn") if low_on_pieces(model.state, seat) else ""
