"""What each table holds and what its columns mean: by their headings, or else by their cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from engine.phrases import phrase, series
from maps import limits
from maps.faults import first_few, quoted
from maps.importing.colours import is_colour
from maps.importing.tables import Findings, Origin, Row, Table
from maps.importing.words import (
    Content,
    Role,
    column_role,
    degrees_in,
    flag_in,
    kind_words,
    number_in,
    table_role,
)
from maps.names import fold

_USED: dict[Content, tuple[Role, ...]] = {
    "routes": ("from", "to", "length", "colour", "tracks", "double", "tunnel", "wilds", "kind"),
    "tickets": ("from", "to", "points", "long", "kind"),
    "cities": ("name", "id", "x", "y", "lat", "lon"),
}
_KINDS: dict[Content | None, set[str]] = {
    "routes": {"tunnel", "ferry", "double"},
    "tickets": {"long"},
}
_SAMPLE = 300  # cells of a column that are looked at


@dataclass(slots=True)
class Columns:
    table: Table
    roles: dict[Role, list[int]] = field(default_factory=dict)
    content: Content | None = None
    guessed: list[Role] = field(default_factory=list)

    def cell(self, row: Row, role: Role) -> str:
        return row.cells[self.roles[role][0]] if role in self.roles else ""

    def heading(self, index: int) -> str:
        written = (self.table.headings or [""] * (index + 1))[index]
        return quoted(written) if written else phrase("column {number}", number=index + 1)

    def free(self, test: Callable[[str], bool], *, full: bool = True) -> list[int]:
        """The columns with no role, most of whose cells pass the test."""
        taken = {index for indices in self.roles.values() for index in indices}
        found = []
        for index in range(len(self.table.rows[0].cells)):
            cells = self.table.column(index)
            if index in taken or not cells or (full and 2 * len(cells) < len(self.table.rows)):
                continue
            if 2 * sum(map(test, cells[:_SAMPLE])) >= len(cells[:_SAMPLE]):
                found.append(index)
        return found

    def guess(self, role: Role, candidates: Sequence[int]) -> None:
        if role not in self.roles and candidates:
            self.roles[role] = [candidates[0]]
            self.guessed.append(role)


def find_columns(tables: Sequence[Table], findings: Findings) -> list[Columns]:
    """For the tables that hold routes, tickets or cities."""
    found = [_by_headings(table) for table in tables]
    for columns in found:
        _find_ends_or_names(columns)
    _settle_pairs([each for each in found if "to" in each.roles], findings)
    for columns in found:
        if columns.content == "cities":
            _find_positions(columns)
        elif columns.content:
            _find_details(columns)
        _tell(columns, findings)
    return [columns for columns in found if columns.content]


def _is_number(cell: str) -> bool:
    return number_in(cell) is not None


def _is_count(cell: str) -> bool:
    number = number_in(cell) or 0.0
    return number >= 1 and number.is_integer()


def _is_text(cell: str) -> bool:
    return degrees_in(cell) is None


def _numbers(table: Table, index: int) -> list[float]:
    return [n for n in map(number_in, table.column(index)) if n is not None]


def _by_headings(table: Table) -> Columns:
    roles: dict[Role, list[int]] = {}
    for index, heading in enumerate(table.headings or ()):
        if meaning := column_role(heading):
            roles.setdefault(meaning, []).append(index)
    if "long" in roles and "lat" in roles:
        roles["lon"] = roles.pop("long")
    role: Role
    if "to" not in roles:  # two columns with the one heading "City"
        for role in ("ends", "name", "from"):
            if len(roles.get(role, ())) == 2 and not roles.keys() & {"x", "lat", "position"}:
                roles["from"], roles["to"] = ([index] for index in roles.pop(role))
                break
    for role in ("from", "to", "name"):  # a name is better than an id
        roles.get(role, []).sort(key=lambda index: len(_numbers(table, index)))
    if "to" in roles and "name" in roles:
        roles.setdefault("from", roles.pop("name"))
    return Columns(table, roles)


def _named(table: Table) -> Content | None:
    return table_role(table.name) or table_role(table.file)


def _find_ends_or_names(columns: Columns) -> None:
    table, roles = columns.table, columns.roles
    numbers = columns.free(_is_number)
    is_wide = len(table.rows[0].cells) > 3 and (numbers[:2] != [0, 1] or len(numbers) > 3)
    if numbers[:1] == [0] and is_wide and _counts_up(_numbers(table, 0)):
        roles.setdefault("id", []).append(numbers.pop(0))
    if "from" in roles and "to" in roles:
        filled = min(len(table.column(roles["from"][0])), len(table.column(roles["to"][0])))
        if table.listed and 2 * filled < len(table.rows):  # a list of other things
            del roles["to"]
        return
    words = [index for index in columns.free(_is_text) if index not in numbers]
    texts = [i for i in columns.free(lambda c: len(c) < 3 or not is_colour(c)) if i in words]
    if len(texts) < 2 and words[:2] == [0, 1]:  # a city may be called Orange
        texts = words
    named = _named(table)
    if not texts and len(numbers) > 2 and named != "cities" and not any(table.headings or ()):
        texts, numbers = numbers[:2], numbers[2:]  # cities that go by numbers
    has_positions = bool(roles.keys() & {"x", "lat", "position"})
    ends = len(texts) + len(roles.keys() & {"from", "to", "name"})
    if (
        has_positions
        or (ends == 1 and len(numbers) >= 2)
        or (ends and named == "cities" and not roles.keys() & {"length", "points"})
    ):
        columns.guess("name", texts or roles.get("id", []))
        columns.content = "cities" if "name" in roles else None
        roles.pop("to", None)
    elif ends >= 2 and (
        named or numbers or roles.keys() & {"length", "points"} or len(table.rows[0].cells) == 2
    ):
        if "name" in roles and len(texts) < 2:
            roles.setdefault("from", roles.pop("name"))
        columns.guess("from", texts)
        columns.guess("to", [index for index in texts if index not in roles["from"]])
    else:
        roles.pop("to", None)


def _counts_up(numbers: list[float]) -> bool:
    return numbers[:1] in ([0], [1]) and numbers == [numbers[0] + n for n in range(len(numbers))]


def _settle_pairs(pairs: list[Columns], findings: Findings) -> None:
    """Tells the routes from the tickets, among the tables that pair two cities."""
    for columns in pairs:
        roles, named = columns.roles, _named(columns.table)
        has_details = roles.keys() & {"colour", "tunnel", "wilds", "double", "tracks"}
        if table_role(columns.table.name) == "routes" or (has_details and named != "tickets"):
            columns.content = "routes"
        elif "points" in roles and "length" not in roles and (named != "routes" or pairs[1:]):
            columns.content = "tickets"
        elif named in ("routes", "tickets") and (
            table_role(columns.table.name) or not _shares_file(columns, pairs)
        ):
            columns.content = named
        elif "length" in roles or columns.free(is_colour):
            columns.content = "routes"
    unsure = sorted((each for each in pairs if not each.content), key=_typical_number)
    for columns in unsure:
        has_routes = any(each.content == "routes" for each in pairs)
        columns.content = "tickets" if has_routes else "routes"
        if has_routes:
            said = phrase("This was taken for the tickets, as another table has the routes.")
            findings.assume(said, Origin(columns.table, 0))


def _shares_file(columns: Columns, others: Sequence[Columns]) -> bool:
    return sum(each.table.file == columns.table.file for each in others) > 1


def _typical_number(columns: Columns) -> float:
    """Routes are shorter than tickets are worth."""
    numbers = columns.free(_is_number)
    return fmean(_numbers(columns.table, numbers[0])) if numbers else limits.POINTS


def _find_details(columns: Columns) -> None:
    roles = columns.roles
    wanted: Role = "length" if columns.content == "routes" else "points"
    other: Role = "points" if columns.content == "routes" else "length"
    if wanted in roles:  # of a "distance" in miles and a "length" in spaces, the second
        roles[wanted].sort(
            key=lambda i: (
                max(_numbers(columns.table, i), default=0) > limits.ROUTE_LENGTH
                and wanted == "length"
            )
        )
    columns.guess(wanted, columns.free(_is_count) or roles.get(other, []))
    _find_kind(columns)
    if columns.content == "tickets" or "colour" in roles:
        return
    if coloured := [i for i in columns.free(is_colour, full=False) if not _is_flags(columns, i)]:
        roles["colour"] = coloured
        columns.guessed.append("colour")
    elif not any(columns.table.headings or ()):  # colours in a language that we don't know
        for index in columns.free(_is_text):
            if 2 < len(set(columns.table.column(index))) <= min(9, len(columns.table.rows) // 2):
                columns.guess("colour", [index])


def _find_kind(columns: Columns) -> None:
    """By the cells, since a "type" may hold colours, and "notes" may say "tunnel"."""
    known, column = _KINDS[columns.content], columns.table.column
    headed = columns.roles.pop("kind", [])
    if found := [i for i in headed if any(known & kind_words(cell) for cell in column(i))]:
        columns.roles["kind"] = found
    else:  # a remark such as "no tunnel" must not make one
        columns.guess("kind", columns.free(lambda cell: fold(cell) in known, full=False))


def _is_flags(columns: Columns, index: int) -> bool:
    """Y and N are no colours, though Y and R are."""
    return all(flag_in(cell) is not None for cell in columns.table.column(index))


def _find_positions(columns: Columns) -> None:
    roles, table = columns.roles, columns.table
    if {"lat", "lon"} <= roles.keys() or {"x", "y"} <= roles.keys():
        return
    pair = roles.pop("position", []) or columns.free(lambda cell: not _is_text(cell))
    if len(pair) < 2:
        return
    first, second = ([degrees_in(cell) or 0 for cell in table.column(i)] for i in pair[:2])
    one, two = max(map(abs, first), default=0), max(map(abs, second), default=0)
    fine = any(not float(number).is_integer() for number in first + second)
    order: tuple[Role, Role] = ("x", "y")
    if fine and 1 < max(one, two) <= 180 and min(one, two) <= 90:
        order = ("lat", "lon") if one <= 90 else ("lon", "lat")
    for role, index in zip(order, pair, strict=False):
        columns.guess(role, [index])


def _tell(columns: Columns, findings: Findings) -> None:
    origin = Origin(columns.table, 0)
    if not columns.content:
        said = phrase("No routes, tickets or cities were found here, so it was left out.")
        findings.assume(said, origin)
        return
    used = {
        index: role
        for role in _USED[columns.content]
        for index in columns.roles.get(role, [])[: None if role == "colour" else 1]
    }
    if guessed := sorted((i, role) for i, role in used.items() if role in columns.guessed):
        meanings = (
            phrase("{written} as {meant}", written=columns.heading(i), meant=quoted(role))
            for i, role in guessed
        )
        findings.assume(
            phrase("Going by the cells, it read {meanings}.", meanings=series(meanings)), origin
        )
    unused = [
        columns.heading(index)
        for index in range(len(columns.table.rows[0].cells))
        if index not in used
        and index not in columns.roles.get("id", ())
        and columns.table.column(index)
    ]
    kinds = columns.table.column(columns.roles["kind"][0]) if "kind" in used.values() else []
    known = _KINDS.get(columns.content, set())
    if others := [quoted(cell) for cell in dict.fromkeys(kinds) if not known & kind_words(cell)]:
        said = phrase("These were read as ordinary ones: {kinds}.", kinds=first_few(others))
        findings.assume(said, origin)
    if unused:
        findings.assume(
            phrase("These columns were left out: {columns}.", columns=first_few(unused)), origin
        )
