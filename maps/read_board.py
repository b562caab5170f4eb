"""The cities, routes and tickets of a map. Each comes with its table, for later faults."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.board import GREY, City, Goal, Route
from engine.phrases import joined, phrase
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
from maps.read_positions import POSITION_KEYS

_ADD_CITY = phrase("Add it to the cities, or correct the name.")
_FERRY_WORDS = dict.fromkeys(
    ("ferry", "locomotive", "locomotives"),
    phrase("For a ferry, write how many of its cards must be wild, as in wilds = 1."),
)
_ROUTE_WORDS = {
    **_FERRY_WORDS,
    "double": phrase("Write a double route twice, once for each track."),
}
_TICKET_WORDS = dict.fromkeys(("value", "score"), phrase('Write "points" for what it is worth.'))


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
    """They have no positions yet, as those may depend on the routes."""
    cities: dict[City, Section] = {}
    taken: set[tuple[str, str]] = set()
    countries: dict[str, str] = {}
    for table in listed.tables():
        city = _city(table, districts)
        is_new = ("name", fold(city.name)) not in taken
        for key in ("name", "medium", "short"):
            label = getattr(city, key)
            if label and (key, fold(label)) in taken:
                table.fault(
                    key,
                    phrase("Two cities are called {label}.", label=quoted(label)),
                    phrase("Rename one."),
                )
            taken.add((key, fold(label)))
        if city.name and is_new:
            country = countries.setdefault(fold(city.country), city.country)
            cities[replace(city, country=country)] = table
    ends = Counter(city.country for city in cities if city.country)
    for city, table in cities.items():
        if fold(city.name) in countries:
            problem = phrase("{name} is both a city and a country.", name=quoted(city.name))
            table.fault(
                "name", problem, phrase('Rename the city, as in "{name} 1".', name=city.name)
            )
        if ends.pop(city.country, 0) > limits.COUNTRY_ENDS:
            problem = phrase("{country} has too many border ends.", country=quoted(city.country))
            table.fault(
                "country",
                problem,
                phrase("The limit is {most}: remove some.", most=limits.COUNTRY_ENDS),
            )
    medium = medium_names({city.name: city.medium for city in cities})
    short = short_names({city.name: city.short for city in cities})
    return {
        replace(city, medium=medium[city.name], short=short[city.name]): table
        for city, table in cities.items()
    }


def _city(table: Section, districts: Names) -> City:
    district = table.name("district", "")
    advice = phrase("Give its points under [districts].")
    city = City(
        name=table.place("name"),
        x=0,
        y=0,
        attraction=table.whole("attraction", 0, limits.POINTS, 0),
        district=table.known("district", district, districts, "district", advice),
        country=table.place("country", ""),
        medium=table.name("medium", ""),
        short=table.name("short", ""),
    )
    if cells(city.medium) > limits.MEDIUM_CELLS:
        problem = phrase("The medium name {name} is too wide.", name=quoted(city.medium))
        table.fault(
            "medium", problem, phrase("Use at most {most} columns.", most=limits.MEDIUM_CELLS)
        )
    if len(city.short) > limits.SHORT_LETTERS or cells(city.short) > limits.SHORT_CELLS:
        problem = phrase("The short name {name} is too wide.", name=quoted(city.short))
        table.fault(
            "short",
            problem,
            phrase("Use {most} letters, or two wide ones.", most=limits.SHORT_LETTERS),
        )
    table.allow(POSITION_KEYS)
    table.refuse_other_keys()
    return city


def read_routes(listed: Section, cities: Names) -> dict[Route, Section]:
    """The routes whose two ends are known, though they may have other faults."""
    routes: dict[Route, Section] = {}
    tracks: Counter[frozenset[str]] = Counter()
    for table in listed.tables():
        a, b = (
            table.known(key, table.place(key), cities, "city", _ADD_CITY) for key in ("from", "to")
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
            table.fault(
                "to",
                phrase("This route leads from {city} to itself.", city=a),
                phrase("Change one end."),
            )
        elif a and b and a != b:
            routes[route] = table
            for ends, most in (
                ((a,), limits.TRACKS_AT_CITY),
                ((b,), limits.TRACKS_AT_CITY),
                ((a, b), limits.TRACKS_PER_PAIR),
            ):
                tracks[frozenset(ends)] += 1
                if tracks[frozenset(ends)] == most + 1:
                    problem = phrase("{cities} has too many tracks.", cities=joined(" - ", ends))
                    table.fault(
                        None, problem, phrase("The limit is {most}: remove some.", most=most)
                    )
    return routes


def _check_kind(route: Route, table: Section) -> None:
    if table.sound and route.wilds > route.length:
        problem = phrase(
            "This ferry asks for {wilds} wilds but is {length} long.",
            wilds=route.wilds,
            length=route.length,
        )
        table.fault("wilds", problem, phrase("Lower wilds, or make the route longer."))
    if route.tunnel + bool(route.wilds) + bool(route.any_cards) > 1:
        problem = phrase("A route can have only one of tunnel, wilds and any_cards.")
        table.fault(None, problem, phrase("Keep one of them."))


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
        problem = phrase("With their copies there are {count} tickets.", count=count)
        listed.fault(
            None, problem, phrase("The limit is {most}: remove some.", most=limits.TICKETS)
        )
        listed.report.raise_any()
    return tickets


def _goals(table: Section, places: Names) -> tuple[Goal, ...]:
    start = table.known("from", table.place("from"), places, "place", _ADD_CITY)
    if isinstance(table.raw("to"), dict):
        options = table.table("to", tidy)
        if not 0 < len(options) <= limits.GOALS:
            problem = phrase("This ticket has {count} destinations.", count=len(options))
            table.fault("to", problem, phrase("Give it 1 to {most}.", most=limits.GOALS))
            return ()
        ends = [
            (
                options.checked_name(key, str(key), limits.PLACE_NAME),
                options.whole(key, 1, limits.POINTS),
            )
            for key in options
        ]
    else:
        ends = [(table.place("to"), table.whole("points", 1, limits.POINTS))]
    goals = []
    for written, points in ends:
        end = table.known("to", written, places, "place", _ADD_CITY)
        if table.sound and end == start:
            table.fault(
                "to",
                phrase("This ticket leads from {place} to itself.", place=start),
                phrase("Change one end."),
            )
        elif end and start and end != start:
            goals.append(Goal(start, end, points))
    return tuple(goals)


def _points_in(ticket: Section, editions: Names) -> dict[str, int]:
    if isinstance(ticket.raw("to"), dict):
        return {}
    table = ticket.table("points_in", fold)
    advice = phrase("Add it under [editions], or correct the name.")
    points = {
        table.known(key, str(key), editions, "edition", advice): table.whole(key, 1, limits.POINTS)
        for key in table
    }
    return {edition: value for edition, value in points.items() if edition}
