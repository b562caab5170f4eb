"""The cities, routes and tickets that the rows give, each with where it stands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from engine.board import GREY
from engine.phrases import phrase
from maps import limits
from maps.arranging import Spot
from maps.faults import quoted, suggestion
from maps.importing.colours import colour_meanings, colour_words
from maps.importing.columns import Columns
from maps.importing.tables import Findings, Origin, Row
from maps.importing.words import Role, degrees_in, flag_in, is_nothing, kind_words, number_in
from maps.names import ROUTE_COLOURS, fold
from maps.positions import FARTHEST

_Y_DOWN = phrase("y was counted from the top. If the map is upside down, use `maps import --y-up`.")


@dataclass(frozen=True, slots=True)
class CityEntry:
    origin: Origin
    name: str
    key: str = ""  # an id by which routes may name it
    spot: Spot | None = None
    degrees: bool = False


@dataclass(frozen=True, slots=True)
class RouteEntry:
    origin: Origin = field(compare=False)
    a: str
    b: str
    length: int
    colour: str  # "" if its table has no colours
    tunnel: bool
    wilds: int
    tracks: int  # as its own row says


@dataclass(frozen=True, slots=True)
class TicketEntry:
    origin: Origin | None  # None if it was made
    a: str
    b: str
    points: int  # 0 if none are given
    long: bool = False


class _Cells:
    """One row. A getter that meets a fault notes it and gives a stand-in."""

    def __init__(self, columns: Columns, row: Row, findings: Findings) -> None:
        self.origin = Origin(columns.table, row.number)
        self._columns, self._row, self._findings = columns, row, findings

    def text(self, role: Role) -> str:
        return self._columns.cell(self._row, role)

    def name(self, role: Role) -> str:
        if not self.text(role):
            self._wrong(role, phrase("a city's name"))
        return self.text(role)

    def whole(self, role: Role, low: int, high: int, default: int | None = None) -> int:
        if default is not None and is_nothing(self.text(role)):
            return default
        number = number_in(self.text(role))
        if number is not None and number.is_integer() and low <= number <= high:
            return int(number)
        self._wrong(role, phrase("a whole number from {low} to {high}", low=low, high=high))
        return low

    def flag(self, role: Role, word: str) -> bool:
        """A "tunnel" column may say yes, or "tunnel"; so may a "type" column."""
        if word in kind_words(self.text("kind")) or fold(self.text(role)) == word:
            return True
        flag = flag_in(self.text(role))
        if flag is None:
            self._wrong(role, phrase("yes or no"))
        return bool(flag)

    def coordinate(self, role: Role, most: int) -> float:
        number = degrees_in(self.text(role))
        if number is None or abs(number) > most:
            self._wrong(role, phrase("a number from {low} to {high}", low=-most, high=most))
        return number or 0

    def colours(self) -> list[str]:
        cells = (self._row.cells[index] for index in self._columns.roles.get("colour", ()))
        return [word for cell in cells for word in colour_words(cell)]

    def _wrong(self, role: Role, wanted: str) -> None:
        key, cell = self._columns.heading(self._columns.roles[role][0]), self.text(role)
        if cell.startswith("="):
            problem = phrase("The cell in {key} is a formula, and formulas are not run.", key=key)
        elif cell:
            problem = phrase("The cell in {key} can't be {value}.", key=key, value=quoted(cell))
        else:
            problem = phrase("The cell in {key} is empty.", key=key)
        self._findings.fault(self.origin, problem, phrase("Write {wanted}.", wanted=wanted))


def _rows(tables: Sequence[Columns], findings: Findings) -> Iterator[tuple[Columns, _Cells]]:
    for columns in tables:
        for row in columns.table.rows:
            yield columns, _Cells(columns, row, findings)


def read_cities(tables: Sequence[Columns], findings: Findings, *, y_up: bool) -> list[CityEntry]:
    cities = []
    for columns, cells in _rows(tables, findings):
        city = CityEntry(cells.origin, cells.name("name"), cells.text("id"))
        degrees = {"lat", "lon"} <= columns.roles.keys()
        across: Role = "lon" if degrees else "x"
        down: Role = "lat" if degrees else "y"
        blank = is_nothing(cells.text(across)) and is_nothing(cells.text(down))
        if {across, down} <= columns.roles.keys() and not blank:
            x = cells.coordinate(across, 360 if degrees else FARTHEST)
            y = cells.coordinate(down, 90 if degrees else FARTHEST)
            city = replace(city, spot=(x, 1 - y if y_up and not degrees else y), degrees=degrees)
            if not (degrees or y_up):
                findings.assume(_Y_DOWN)
        cities.append(city)
    if y_up and all(city.degrees or city.spot is None for city in cities):
        findings.assume(
            phrase("`--y-up` was not used: it turns over only x and y, and no city has them.")
        )
    return cities


def read_routes(tables: Sequence[Columns], findings: Findings) -> list[RouteEntry]:
    """A row with two colours gives two entries."""
    for columns in tables:
        if "length" not in columns.roles:
            findings.fault(
                Origin(columns.table, 0),
                phrase("No column gives the routes' lengths."),
                phrase('Add one with the heading "length".'),
            )
    rows = list(_rows([columns for columns in tables if "length" in columns.roles], findings))
    counts = Counter(word for _, cells in rows for word in cells.colours())
    meanings = colour_meanings(counts, findings) if counts else {}
    routes = []
    for columns, cells in rows:
        route = _route(cells, findings)
        for word in cells.colours():
            if word not in meanings:
                problem = phrase("There is no colour {name}.", name=quoted(word))
                findings.fault(cells.origin, problem, suggestion(word, ROUTE_COLOURS))
        blank = GREY if counts and "colour" in columns.roles else ""
        colours = [meanings.get(word, GREY) for word in cells.colours()] or [blank]
        routes += [replace(route, colour=colour) for colour in colours]
    if counts and any("colour" in columns.roles and not cells.colours() for columns, cells in rows):
        findings.assume(phrase("Routes whose colour is blank are grey."))
    return routes


def _route(cells: _Cells, findings: Findings) -> RouteEntry:
    a, b = cells.name("from"), cells.name("to")
    length = cells.whole("length", 1, limits.ROUTE_LENGTH)
    if number_in(cells.text("wilds")):
        wilds = cells.whole("wilds", 0, limits.ROUTE_LENGTH)
    elif wilds := int(cells.flag("wilds", "ferry")):
        findings.assume(phrase("A ferry with no number takes one wild."))
    if (number_in(cells.text("double")) or 0) > 1:
        tracks = cells.whole("double", 1, limits.TRACKS_PER_PAIR)
    else:
        tracks = max(
            1 + cells.flag("double", "double"), cells.whole("tracks", 1, limits.TRACKS_PER_PAIR, 1)
        )
    return RouteEntry(cells.origin, a, b, length, "", cells.flag("tunnel", "tunnel"), wilds, tracks)


def read_tickets(tables: Sequence[Columns], findings: Findings) -> list[TicketEntry]:
    for columns in filter(_is_named_long, tables):
        findings.assume(
            phrase("Going by its name, these are long tickets."), Origin(columns.table, 0)
        )
    return [
        TicketEntry(
            cells.origin,
            cells.name("from"),
            cells.name("to"),
            cells.whole("points", 1, limits.POINTS, 0),
            cells.flag("long", "long") or _is_named_long(columns),
        )
        for columns, cells in _rows(tables, findings)
    ]


def _is_named_long(columns: Columns) -> bool:
    name = "".join(filter(str.isalpha, fold(columns.table.name or columns.table.file)))
    return any(words in name for words in ("longticket", "longdestination", "ticketslong"))
