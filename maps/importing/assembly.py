"""Puts the files' entries together as a map, and makes what they lack."""

from collections.abc import Sequence
from dataclasses import replace

from engine.board import GREY, Board, City, Route
from engine.phrases import phrase
from maps import limits
from maps.decoding import GivenFile
from maps.faults import Fault, MapError, first_few, printable, refusal
from maps.importing import sizing
from maps.importing.cities import Cities
from maps.importing.colours import spread_colours
from maps.importing.columns import Columns, find_columns
from maps.importing.entries import (
    CityEntry,
    RouteEntry,
    TicketEntry,
    read_cities,
    read_routes,
    read_tickets,
)
from maps.importing.files import read_contents
from maps.importing.headings import headed_tables
from maps.importing.reshaping import reshaped
from maps.importing.tables import Findings, Table
from maps.importing.tracks import single_tracks
from maps.importing.words import Content, title_in
from maps.importing.writing import Line, map_lines, rule_lines
from maps.names import cells, fold, is_plain_text, tidy
from maps.parse import GameMap, parse_map
from maps.playable import Distances
from maps.read_rules import USUAL_RULES

_UNTITLED = "My Map"


def import_map(files: Sequence[GivenFile], taken: Sequence[str], *, y_up: bool = False) -> GameMap:
    """The same files give the same text, in any order and on any system. Raises MapError.

    The map gets none of the `taken` names, under which it would pass for a changed built-in one.
    """
    findings = Findings()
    tables, title = _tables(files, findings)
    found = find_columns(tables, findings)

    def holding(content: Content) -> list[Columns]:
        return [columns for columns in found if columns.content == content]

    if not holding("routes"):
        findings.raise_any()
        raise _no_routes(files, found)
    listed = read_cities(holding("cities"), findings, y_up=y_up)
    routes = read_routes(holding("routes"), findings)
    tickets = read_tickets(holding("tickets"), findings)
    findings.raise_any()
    cities = Cities(listed, routes, findings)
    routes = single_tracks([cities.respelled(route) for route in routes], findings)
    tickets = [cities.respelled(ticket) for ticket in tickets]
    _check_counts(routes, tickets, findings)
    findings.raise_any()
    routes = _coloured(routes, findings)
    tickets, rules = _tickets_and_rules(_bare_board(cities.entries, routes), tickets, findings)
    title = _title(title or title_in(routes[0].origin.table.file), taken)
    lines = map_lines(title, cities.entries, routes, tickets, findings)
    game_map = _checked([*lines, *((line, None) for line in rule_lines(rules))], findings)
    return replace(game_map, assumed=tuple(dict.fromkeys([*findings.assumed, *game_map.assumed])))


def _tables(files: Sequence[GivenFile], findings: Findings) -> tuple[list[Table], str]:
    tables, titles = [], []
    for data, name in sorted(
        {file.data: file.name for file in sorted(files)}.items(), key=lambda each: each[1]
    ):
        contents = read_contents(name, data, findings)
        titles.append(contents.title)
        for sheet in contents.tables:
            tables += [
                part for t in headed_tables(sheet, findings) for part in reshaped(t, findings)
            ]
    if len(titles) < len(files):
        findings.assume(phrase("Files with the same contents were read once."))
    return tables, next(filter(None, titles), "")


def _no_routes(files: Sequence[GivenFile], found: Sequence[Columns]) -> MapError:
    if not found:
        problem = phrase("No routes were found.")
        advice = phrase("Give each route a row with two cities and a length, as in Hill,Ford,2.")
    else:
        has_tickets = any(columns.content == "tickets" for columns in found)
        problem = (
            phrase("There are tickets here, but no routes.")
            if has_tickets
            else phrase("There are cities here, but no routes.")
        )
        advice = phrase("Give the file of routes with it, or the folder that holds them all.")
    return MapError(refusal(problem, advice).faults, "" if files[1:] else files[0].name)


def _check_counts(routes: list[RouteEntry], tickets: list[TicketEntry], findings: Findings) -> None:
    """Before the work that grows with them."""
    for key, entries, most in (
        ("routes", routes, limits.ROUTES),
        ("tickets", tickets, limits.TICKETS),
    ):
        if len(entries) > most and (origin := entries[most].origin):
            problem = phrase("{key} has {count} entries.", key=f'"{key}"', count=len(entries))
            findings.fault(origin, problem, phrase("The limit is {most}: remove some.", most=most))


def _coloured(routes: list[RouteEntry], findings: Findings) -> list[RouteEntry]:
    if not (plain := [(r.a, r.b, r.length) for r in routes if not r.colour]):
        return routes
    findings.assume(phrase("Routes had no colours, so colours were spread evenly over them."))
    colours = iter(spread_colours(plain))
    return [replace(route, colour=route.colour or next(colours)) for route in routes]


def _bare_board(cities: Sequence[CityEntry], routes: Sequence[RouteEntry]) -> Board:
    """Enough of one to measure."""
    tracks = tuple(Route(n, r.a, r.b, r.length, GREY) for n, r in enumerate(routes))
    return Board("", "", tuple(City(city.name, 0, 0) for city in cities), tracks, (), USUAL_RULES)


def _tickets_and_rules(
    board: Board, tickets: list[TicketEntry], findings: Findings
) -> tuple[list[TicketEntry], dict[str, int]]:
    distances, first = Distances(board), board.cities[0].name
    if apart := [c.name for c in board.cities if distances.between(first, c.name) is None]:
        said = phrase(
            "No routes lead from {city} to {cities}.",
            city=printable(first),
            cities=first_few(map(printable, apart)),
        )
        findings.assume(said)
    if not all(ticket.points for ticket in tickets):
        findings.assume(phrase("Tickets with no points are worth their shortest way."))
        tickets = [
            replace(
                t, points=t.points or (t.a in board.places and distances.between(t.a, t.b)) or 1
            )
            for t in tickets
        ]
    rules = sizing.fitting_rules(board, tickets)
    long = sum(ticket.long for ticket in tickets)
    if rules["max_players"] <= long < len(tickets):
        findings.assume(phrase("Each player is offered one long ticket at the start."))
        rules["first_long"] = 1
    elif long:
        findings.assume(phrase("The long tickets go in one pile with the others."))
        tickets, long = [replace(ticket, long=False) for ticket in tickets], 0
        rules = sizing.fitting_rules(board, tickets)
    dealt = rules["max_players"] * rules.get("first_offer", USUAL_RULES.first_offer)
    if (usual := len(tickets) - long) < dealt:
        count = sizing.usual_count(board, rules["max_players"]) - usual
        findings.assume(sizing.told_tickets(count))
        tickets = [*tickets, *sizing.made_tickets(board, rules["pieces"], count)]
    findings.assume(sizing.told_size(rules))
    return tickets, rules


def _title(written: str, taken: Sequence[str]) -> str:
    title = tidy(written[: limits.NAME])
    if fold(title).replace(" ", "-") in taken:
        return f"{title} (imported)"
    return title if is_plain_text(title) and cells(title) else _UNTITLED


def _checked(lines: Sequence[Line], findings: Findings) -> GameMap:
    """The map's own checks, with each fault traced back to its row."""
    try:
        return parse_map("".join(f"{line}\n" for line, _ in lines))
    except MapError as error:
        for fault in error.faults:
            if fault.line and (origin := lines[fault.line - 1][1]):
                findings.fault(origin, *fault.phrases)
        findings.raise_any()
        raise MapError(Fault(0, *fault.phrases) for fault in error.faults) from None
