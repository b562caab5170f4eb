"""Who is at the table, and how they stand."""

import time
from typing import NamedTuple

from p2p_ttr.client.snapshot import Reach, SeatInfo
from p2p_ttr.ui.screen.game.cards import hand_slots
from p2p_ttr.ui.screen.game.scene import Scene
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
from p2p_ttr.ui.theme import Theme

_NOTE = 5  # room for "away"


def away_text(seat: SeatInfo) -> str:
    if seat.away_since is None:
        return "away"
    return f"away since {time.strftime('%H:%M', time.localtime(seat.away_since))}"


def presence(seat: SeatInfo, theme: Theme, *, me: bool, full: bool = False) -> Span:
    if seat.link is Reach.AWAY:
        return Span(away_text(seat) if full else "away", theme.style("bad"))
    if seat.link is Reach.SLOW:
        return Span("slow", theme.style("warn"))
    if seat.bot:
        role = "a bot has taken over" if seat.stand_in else f"{seat.bot} bot"
        return Span(role if full else "bot", theme.style("dim"))
    return Span("you" if me else "here", theme.style("dim"))


def player_table(scene: Scene, width: int, *, full: bool = False) -> list[Line]:
    """A heading, then a row for each seat; in a replay, its open hand follows."""
    theme, rules = scene.theme, scene.board.rules
    titles = ["points", cut(rules.piece_name, 8), "cards", "tickets"]
    if rules.stations:
        titles.append("stations" if full else theme.glyph("station"))
    notes = [_presence(scene, seat, full) for seat in range(len(scene.seats))]
    note = 0 if scene.holdings else max(_NOTE, *(cells(note.text) + 1 for note in notes))
    longest = max(len("Players"), *map(cells, scene.names))
    for place, short in ((0, "pts"), (3, "tix")):
        if width - 5 - note - cells(" ".join(titles)) <= longest:
            titles[place] = short
    name = min(longest, width - 6 - note - cells(" ".join(titles)))
    left = ruled([Span("Players", "bold")], 5 + name + note, theme)
    lines = [[*left, Span("".join(f" {title}" for title in titles), theme.style("dim"))]]
    for seat, player in enumerate(scene.state.players):
        numbers = [scene.points(seat), player.pieces, player.cards, player.tickets]
        numbers.append(rules.stations - len(player.stations))
        line = _lead(scene, seat, name, fill=True)
        line.append(notes[seat]._replace(text=pad(f" {notes[seat].text}", note)))
        for place, (title, number) in enumerate(zip(titles, numbers, strict=False)):
            style = (_pieces_style(scene, seat) if place == 1 else "") if place else "bold"
            line.append(Span(f"{number:{cells(title) + 1}}", style))
        lines.append(line)
    return lines


def open_hands(scene: Scene, width: int, across: int = 1) -> list[Line]:
    """In a replay: each seat's cards, `across` seats to a line."""
    room = (width + 1) // across - 1
    name = min(max(map(cells, scene.names)), 10 if room > 50 else 0)
    rows = []
    for seat, holding in enumerate(scene.holdings):
        lead = [*_lead(scene, seat, name, fill=True), Span(f"{scene.points(seat):3} ", "bold")]
        unknown = [Span("not known", scene.theme.style("dim"))]
        hand = hand_slots(scene, holding.hand, room - width_of(lead)) if holding else unknown
        rows.append([*lead, *hand])
    return side_by_side([(rows[column::across], room) for column in range(across)])


def player_strip(scene: Scene, width: int) -> Line:
    """Everyone on one line, with as much as there is room for."""
    pieces = scene.board.rules.piece_name
    forms = [
        _Form(12, " points", f" {pieces}", cards=True, tickets="tickets"),
        _Form(8, "pts", f" {pieces}", cards=True, tickets="tix"),
        _Form(8, " pts", f" {pieces}", cards=True),
        _Form(7, "pts", f" {pieces}"),
        *(_Form(name, "pt", pieces[:2]) for name in (10, 7)),
        *(_Form(name, "p", pieces[0]) for name in (8, 6)),
        *(_Form(name, "p", pieces[0], badge=False) for name in range(8, 0, -1)),
    ]
    seats = range(len(scene.seats))
    lines = (joined((_entry(scene, s, form) for s in seats), " " * form.badge) for form in forms)
    return first_that_fits(lines, width)


class _Form(NamedTuple):
    name: int  # its width
    points: str
    pieces: str
    cards: bool = False
    tickets: str = ""
    badge: bool = True  # if not, the name takes the badge's place and colours


def _entry(scene: Scene, seat: int, form: _Form) -> Line:
    def figure(number: int, unit: str) -> str:
        return f" {number}{unit.removesuffix('s') if number == 1 else unit}"

    player = scene.state.players[seat]
    line = _lead(scene, seat, form.name, fill=False)
    if not form.badge:
        initial, name = scene.initials[seat], scene.names[seat]
        name = name if name.startswith(initial) else f"{initial}:{name}"
        line[1:] = [scene.badge(seat)._replace(text=head(name, form.name).rstrip(": "))]
    if scene.seats[seat].link is not Reach.HERE:
        named = [line[2], Span(" ")] if form.badge and form.name >= 7 else []
        line = [line[0], scene.badge(seat), *named, _presence(scene, seat, False)]
    line.append(Span(figure(scene.points(seat), form.points), "bold"))
    line.append(Span(figure(player.pieces, form.pieces), _pieces_style(scene, seat)))
    if form.cards:
        line.append(Span(figure(player.cards, " cards")))
    if form.tickets:
        line.append(Span(figure(player.tickets, f" {form.tickets}")))
    return line


def _lead(scene: Scene, seat: int, width: int, *, fill: bool) -> Line:
    deciding = scene.state.decides(seat)
    name = (pad if fill else cut)(scene.names[seat], width)
    return [
        Span("►" if deciding else " ", scene.theme.style("accent")),
        scene.badge(seat),
        Span(f" {name}" if width else "", f"{scene.theme.seat(seat)} {'bold' if deciding else ''}"),
    ]


def _presence(scene: Scene, seat: int, full: bool) -> Span:
    return presence(scene.seats[seat], scene.theme, me=seat == scene.view.seat, full=full)


def _pieces_style(scene: Scene, seat: int) -> str:
    """Marks a player whose next route could begin the last round."""
    rules = scene.board.rules
    near = rules.last_round_at + min(6, max(rules.route_points))
    return scene.theme.style("warn") if scene.state.players[seat].pieces <= near else ""
