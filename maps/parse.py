"""From the text of a map to a checked board. No files here: a host's map comes this way too."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.board import Board, City, Route, Rules, Ticket
from engine.phrases import phrase, series, term
from maps import limits, playable
from maps.faults import MapError, quoted, refusal, suggestion
from maps.fields import Report, Section, keyword
from maps.names import Names, fold, tidy
from maps.positions import placed
from maps.read_board import TicketLine, read_cities, read_districts, read_routes, read_tickets
from maps.read_positions import read_positions
from maps.read_rules import RULE_KEYS, USUAL_RULES, read_rules
from maps.syntax import load_toml
from maps.typed_toml import as_meant

__all__ = ["FORMAT", "GameMap", "MapError", "parse_map"]

FORMAT = 2  # it only adds keys, so a map in format 1 is read in the same way
# As on the published boards that have such routes. A longer one scores three for each space.
_LONG_ROUTE_POINTS = {7: 18, 8: 21}


@dataclass(frozen=True, slots=True)
class GameMap:
    board: Board
    text: str  # the whole file, from which any peer gets the same board
    editions: tuple[str, ...]  # beside the default game, whose edition is ""
    assumed: tuple[str, ...] = field(default=(), compare=False)  # sentences, for its writer


@dataclass(frozen=True, slots=True)
class _Edition:
    table: Section
    rules: Rules
    ticket_set: str = ""


def parse_map(text: str, edition: str = "") -> GameMap:
    """Checks every edition of the map, and raises a MapError with all the faults found."""
    return _parse(text, edition, needs_tickets=True)


def parse_unfinished(text: str) -> GameMap:
    """For a map whose tickets are still to be made."""
    return _parse(text, "", needs_tickets=False)


def _parse(text: str, edition: str, *, needs_tickets: bool) -> GameMap:
    text = as_meant(_plain_lines(text))
    top = Section(Report(text), (), load_toml(text))
    _check_format(top)
    editions = _read_editions(top)
    names = tuple(name for name in editions if name)
    districts = top.named("districts", limits.DISTRICTS, tidy)
    points = read_districts(districts)
    listed_cities = top.items("cities", limits.CITIES, needed=True)
    listed_routes = top.items("routes", limits.ROUTES, needed=True)
    listed_tickets = top.items("tickets", limits.TICKETS, needed=needs_tickets)
    cities = read_cities(listed_cities, Names(points))
    if not cities:  # every route and ticket would be a fault too
        top.report.raise_any()
    routes = read_routes(listed_routes, Names(city.name for city in cities))
    given, degrees = read_positions(cities)
    assumed = _score_long_routes(editions, routes)
    title = top.name("title")
    shared = Board(
        name=fold(top.name("name", title)).replace(" ", "-"),
        title=title,
        cities=tuple(cities),
        routes=tuple(routes),
        tickets=(),
        rules=editions[""].rules,
        districts=points,
        aspect=top.number("aspect", 0.2, 5, Board.aspect),
    )
    top.refuse_other_keys(
        dict.fromkeys(RULE_KEYS, phrase("Move it under a [rules] heading, at the end."))
    )
    tickets = read_tickets(listed_tickets, Names(shared.places), Names(names))
    _check_districts(districts, cities)
    _check_sets(editions.values(), tickets)
    boards = _checked_boards(shared, editions, routes, tickets)
    top.report.raise_any()
    board = _pick(boards, edition)
    links = ((route.a, route.b, route.length) for route in routes)
    places = placed([city.name for city in cities], links, given, degrees=degrees)
    spots = ((city, places.spots[city.name]) for city in cities)
    board = replace(
        board,
        cities=tuple(replace(city, x=x, y=y) for city, (x, y) in spots),
        aspect=board.aspect if "aspect" in top else places.aspect or board.aspect,
    )
    return GameMap(board, text, names, (*places.assumed, *assumed))


def _score_long_routes(editions: dict[str, _Edition], routes: Iterable[Route]) -> list[str]:
    """Where the map gives no route_points, the usual ones gain the lengths that it uses."""
    usual = USUAL_RULES.route_points
    lengths = sorted({route.length for route in routes}.difference(usual))
    added = {length: _LONG_ROUTE_POINTS.get(length, 3 * length) for length in lengths}
    lacking = [name for name, edition in editions.items() if edition.rules.route_points is usual]
    for name in lacking:
        rules = replace(editions[name].rules, route_points={**usual, **added})
        editions[name] = replace(editions[name], rules=rules)
    return [
        phrase("A route of length {length} scores {points}.", length=length, points=points)
        for length, points in added.items()
        if lacking
    ]


def _plain_lines(text: str) -> str:
    try:
        size = len(text[: limits.FILE_BYTES + 1].encode())
    except UnicodeEncodeError:
        raise refusal(
            phrase("The map is not valid Unicode text."), phrase("Save it as UTF-8.")
        ) from None
    if size > limits.FILE_BYTES:
        raise refusal(
            phrase("The map is over {most:,} bytes.", most=limits.FILE_BYTES),
            phrase("Make it smaller."),
        )
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _check_format(top: Section) -> None:
    version = top.unquoted("format")
    if type(version) is int and version > FORMAT:
        problem = phrase(
            "The map is in format {version}, and this program reads format {ours}.",
            version=version,
            ours=FORMAT,
        )
        top.fault("format", problem, phrase("Update ttr-peer."))
        top.report.raise_any()
    elif version not in range(1, FORMAT + 1):
        top.fault(
            "format",
            phrase("The map does not give its format."),
            phrase("Start it with format = {ours}", ours=FORMAT),
        )


def _edition_key(name: str) -> str:
    return keyword(name).replace("_", "-")


def _read_editions(top: Section) -> dict[str, _Edition]:
    table = top.table("rules")
    usual_set = fold(table.name("ticket_set", ""))
    usual = read_rules(table, USUAL_RULES)
    editions = {"": _Edition(table, usual, usual_set)}
    listed = top.named("editions", limits.EDITIONS, _edition_key)
    for key in listed:
        table = listed.table(key)
        ticket_set = fold(table.name("ticket_set", usual_set))
        edition = _Edition(table, read_rules(table, usual), ticket_set)
        if name := listed.checked_name(key, str(key)):
            editions[name] = edition
    return editions


def _check_districts(districts: Section, cities: Iterable[City]) -> None:
    used = [city.district for city in cities]
    for name in map(str, districts):
        if used.count(name) < 2:
            problem = phrase(
                "The district {name} has fewer than two cities to join.", name=quoted(name)
            )
            districts.fault(name, problem, phrase("Give more cities this district, or remove it."))


def _check_sets(editions: Iterable[_Edition], tickets: Sequence[TicketLine]) -> None:
    played = sorted({edition.ticket_set for edition in editions} - {""})
    for ticket in tickets:
        for name in sorted(ticket.sets.difference(played, [""])):
            advice = suggestion(
                name, played, phrase("Name it as an edition's ticket_set, or remove it.")
            )
            ticket.table.fault(
                "sets", phrase("No edition plays the set {name}.", name=quoted(name)), advice
            )


def _checked_boards(
    shared: Board,
    editions: Mapping[str, _Edition],
    routes: Mapping[Route, Section],
    lines: Sequence[TicketLine],
) -> dict[str, Board]:
    boards = {}
    distances = playable.Distances(shared)
    reported: set[tuple[object, playable.KeyFault]] = set()
    for name, edition in editions.items():
        tickets = _tickets_of(name, edition.ticket_set, lines)
        rules = edition.rules
        board = boards[name] = replace(shared, edition=name, rules=rules, tickets=tuple(tickets))
        checks = [
            (edition.table, playable.rule_findings(rules)),
            (edition.table, playable.station_findings(board)),
        ]
        if lines:
            checks.append((edition.table, playable.pile_findings(rules, board.tickets)))
        if board.colours:
            checks += [(at, playable.route_findings(route, board)) for route, at in routes.items()]
        if routes:
            checks += [
                (at, playable.ticket_findings(ticket, rules, distances))
                for ticket, at in tickets.items()
            ]
        for table, findings in checks:
            for finding in findings:
                # What the default game got wrong is not said again for each edition.
                subject = (None if table is edition.table else table.path, finding)
                if subject not in reported:
                    reported.add(subject)
                    key, problem, advice = finding
                    table.fault(
                        key,
                        phrase("Edition {name}: {problem}", name=name, problem=problem)
                        if name
                        else problem,
                        advice,
                    )
    return boards


def _tickets_of(
    edition: str, ticket_set: str, lines: Sequence[TicketLine]
) -> dict[Ticket, Section]:
    tickets: dict[Ticket, Section] = {}
    for line in lines:
        if not ticket_set or ticket_set in line.sets:
            points = line.points_in.get(edition)
            goals = tuple(replace(goal, points=points) if points else goal for goal in line.goals)
            for _ in range(line.copies):
                tickets[Ticket(len(tickets), goals, line.long)] = line.table
    return tickets


def _pick(boards: Mapping[str, Board], edition: str) -> Board:
    board = boards.get(_edition_key(edition))
    if board is None:
        others = series(name for name in boards if name)
        advice = (
            phrase("Choose from: {others}.", others=others)
            if others
            else phrase("It has only one: leave the edition out.")
        )
        raise refusal(
            phrase(
                "{map} has no edition {edition}.",
                map=term("map", boards[""].title),
                edition=quoted(edition),
            ),
            advice,
        )
    return board
