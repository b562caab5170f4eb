"""The cities, routes and tickets of a map. Each comes with its table, for later faults."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.board import GREY, City, Goal, Route
from maps import limits
from maps.faults import quoted
from maps.fields import Section
from maps.names import (
    ROUTE_COLOURS,
    Names,
    cells,
    colour_word,
    fold,
    medium_names,
    short_names,
    tidy,
)

_ADD_CITY = "Add it to the cities, or correct the name."
_FERRY_WORDS = dict.fromkeys(
    ("ferry", "locomotive", "locomotives"),
    "For a ferry, write how many of its cards must be wild, as in wilds = 1.",
)
_ROUTE_WORDS = {**_FERRY_WORDS, "double": "Write a double route twice, once for each track."}
_TICKET_WORDS = dict.fromkeys(("value", "score"), 'Write "points" for what it is worth.')


@dataclass(frozen=True, slots=True)
class TicketLine:
    """A ticket as written, before an edition picks its own."""

    table: Section
    goals: tuple[Goal, ...]
    long: bool
    copies: int
    sets: frozenset[str]
    points_in: Mapping[str, int]


def read_districts(table: Section) -> dict[str, int]:
    points = {
        table.checked_name(key, str(key)): table.whole(key, 0, limits.POINTS) for key in table
    }
    return {district: value for district, value in points.items() if district}


def read_cities(listed: Section, districts: Names) -> dict[City, Section]:
    cities: dict[City, Section] = {}
    taken: set[tuple[str, str]] = set()
    countries: dict[str, str] = {}
    for table in listed.tables():
        city = _city(table, districts)
        is_new = ("name", fold(city.name)) not in taken
        for key in ("name", "medium", "short"):
            label = getattr(city, key)
            if label and (key, fold(label)) in taken:
                table.fault(key, f"Two cities are called {quoted(label)}.", "Rename one.")
            taken.add((key, fold(label)))
        if city.name and is_new:
            country = countries.setdefault(fold(city.country), city.country)
            cities[replace(city, country=country)] = table
    ends = Counter(city.country for city in cities if city.country)
    for city, table in cities.items():
        if fold(city.name) in countries:
            problem = f"{quoted(city.name)} is both a city and a country."
            table.fault("name", problem, f'Rename the city, as in "{city.name} 1".')
        if ends.pop(city.country, 0) > limits.COUNTRY_ENDS:
            problem = f"{quoted(city.country)} has too many border ends."
            table.fault("country", problem, f"The limit is {limits.COUNTRY_ENDS}: remove some.")
    medium = medium_names({city.name: city.medium for city in cities})
    short = short_names({city.name: city.short for city in cities})
    return {
        replace(city, medium=medium[city.name], short=short[city.name]): table
        for city, table in cities.items()
    }


def _city(table: Section, districts: Names) -> City:
    district = table.name("district", "")
    advice = "Give its points under [districts]."
    city = City(
        name=table.name("name"),
        x=table.number("x", 0, 1),
        y=table.number("y", 0, 1),
        attraction=table.whole("attraction", 0, limits.POINTS, 0),
        district=table.known("district", district, districts, "district", advice),
        country=table.name("country", ""),
        medium=table.name("medium", ""),
        short=table.name("short", ""),
    )
    if cells(city.medium) > limits.MEDIUM_CELLS:
        problem = f"The medium name {quoted(city.medium)} is too wide."
        table.fault("medium", problem, f"Use at most {limits.MEDIUM_CELLS} columns.")
    if len(city.short) > limits.SHORT_LETTERS or cells(city.short) > limits.SHORT_CELLS:
        problem = f"The short name {quoted(city.short)} is too wide."
        table.fault("short", problem, f"Use {limits.SHORT_LETTERS} letters, or two wide ones.")
    table.refuse_other_keys()
    return city


def read_routes(listed: Section, cities: Names) -> dict[Route, Section]:
    """The routes whose two ends are known, though they may have other faults."""
    routes: dict[Route, Section] = {}
    tracks: Counter[frozenset[str]] = Counter()
    for table in listed.tables():
        a, b = (
            table.known(key, table.name(key), cities, "city", _ADD_CITY) for key in ("from", "to")
        )
        route = Route(
            id=len(routes),
            a=a,
            b=b,
            length=table.whole("length", 1, limits.ROUTE_LENGTH),
            colour=table.choice("colour", ROUTE_COLOURS, GREY, colour_word),
            tunnel=table.flag("tunnel"),
            wilds=table.whole("wilds", 0, limits.ROUTE_LENGTH, 0),
            any_cards=table.stand_in_count("any_cards", 0),
        )
        _check_kind(route, table)
        table.refuse_other_keys(_ROUTE_WORDS)
        if table.sound and a == b:
            table.fault("to", f"This route leads from {a} to itself.", "Change one end.")
        elif a and b and a != b:
            routes[route] = table
            for ends, most in (
                ((a,), limits.TRACKS_AT_CITY),
                ((b,), limits.TRACKS_AT_CITY),
                ((a, b), limits.TRACKS_PER_PAIR),
            ):
                tracks[frozenset(ends)] += 1
                if tracks[frozenset(ends)] == most + 1:
                    problem = f"{' - '.join(ends)} has too many tracks."
                    table.fault(None, problem, f"The limit is {most}: remove some.")
    return routes


def _check_kind(route: Route, table: Section) -> None:
    if table.sound and route.wilds > route.length:
        problem = f"This ferry asks for {route.wilds} wilds but is {route.length} long."
        table.fault("wilds", problem, "Lower wilds, or make the route longer.")
    if route.tunnel + bool(route.wilds) + bool(route.any_cards) > 1:
        problem = "A route can have only one of tunnel, wilds and any_cards."
        table.fault(None, problem, "Keep one of them.")


def read_tickets(listed: Section, places: Names, editions: Names) -> list[TicketLine]:
    tickets = []
    for table in listed.tables():
        goals = _goals(table, places)
        sets = table.items("sets", limits.EDITIONS)
        tickets.append(
            TicketLine(
                table,
                goals,
                long=table.flag("long"),
                copies=table.whole("copies", 1, limits.TICKETS, 1),
                sets=frozenset(fold(sets.name(item)) for item in sets),
                points_in=_points_in(table, editions),
            )
        )
        table.refuse_other_keys(_TICKET_WORDS)
    if (count := sum(ticket.copies for ticket in tickets)) > limits.TICKETS:
        problem = f"With their copies there are {count} tickets."
        listed.fault(None, problem, f"The limit is {limits.TICKETS}: remove some.")
        listed.report.raise_any()
    return tickets


def _goals(table: Section, places: Names) -> tuple[Goal, ...]:
    start = table.known("from", table.name("from"), places, "city or country", _ADD_CITY)
    if isinstance(table.raw("to"), dict):
        options = table.table("to", tidy)
        if not 0 < len(options) <= limits.GOALS:
            problem = f"This ticket has {len(options)} destinations."
            table.fault("to", problem, f"Give it 1 to {limits.GOALS}.")
            return ()
        ends = [
            (options.checked_name(key, str(key)), options.whole(key, 1, limits.POINTS))
            for key in options
        ]
    else:
        ends = [(table.name("to"), table.whole("points", 1, limits.POINTS))]
    goals = []
    for written, points in ends:
        end = table.known("to", written, places, "city or country", _ADD_CITY)
        if table.sound and end == start:
            table.fault("to", f"This ticket leads from {start} to itself.", "Change one end.")
        elif end and start and end != start:
            goals.append(Goal(start, end, points))
    return tuple(goals)


def _points_in(ticket: Section, editions: Names) -> dict[str, int]:
    if isinstance(ticket.raw("to"), dict):
        return {}
    table = ticket.table("points_in", fold)
    advice = "Add it under [editions], or correct the name."
    points = {
        table.known(key, str(key), editions, "edition", advice): table.whole(key, 1, limits.POINTS)
        for key in table
    }
    return {edition: value for edition, value in points.items() if edition}
