"""Finds where the tables of a sheet begin and end, and their headings if they have any."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from engine.phrases import phrase
from maps import limits
from maps.faults import MapError, first_few, quoted
from maps.importing.tables import Findings, Origin, Row, Table, too_many_tables
from maps.importing.words import column_role, degrees_in, table_role
from maps.names import fold

_TOTALS = {"total", "totals", "sum", "subtotal", "grand total", "summe", "합계", "合計"}


def headed_tables(sheet: Table, findings: Findings) -> list[Table]:
    """Each has `headings`, which may be blank, and rows as wide as those."""
    rows = [row for row in sheet.rows if any(row.cells)]
    if not rows:
        return []
    width = max(len(sheet.headings or ()), *(len(row.cells) for row in rows))
    rows = [Row(row.number, row.cells + [""] * (width - len(row.cells))) for row in rows]
    if sheet.headings is not None:
        return [replace(sheet, rows=rows)]
    if matrix := _from_matrix(sheet, rows):
        return [matrix]
    tables = [table for block in _side_by_side(rows) for table in _stacked(sheet, block, findings)]
    if len(tables) > limits.TABLES:
        raise MapError(too_many_tables().faults, sheet.file)
    return tables


def _has_number(row: Row) -> bool:
    return any(degrees_in(cell) is not None for cell in row.cells if cell)


def _is_headings(row: Row) -> bool:
    if _has_number(row):
        return False
    # Cities called A and B are no headings by themselves.
    roles = {column_role(cell) for cell in row.cells if cell} - {None}
    return len(roles) >= 2 and not {"a", "b"} >= {fold(c) for c in row.cells if column_role(c)}


def _from_matrix(sheet: Table, rows: list[Row]) -> Table | None:
    """A grid with the cities along its top and down its side, and lengths where they meet."""
    cities = rows[0].cells[1:]
    if len(cities) < 3 or cities != [row.cells[0] for row in rows[1:]]:
        return None
    routes = [
        Row(row.number, [row.cells[0], city, cell])
        for row in rows[1:]
        for city, cell in zip(cities, row.cells[1:], strict=True)
        if cell not in ("", "0", "-")
    ]
    return replace(sheet, rows=routes, headings=["from", "to", "length"])


def _side_by_side(rows: list[Row]) -> Iterator[list[Row]]:
    """Split at empty columns, if each side has headings of its own."""
    used = [any(row.cells[index] for row in rows) for index in range(len(rows[0].cells))]
    spans = [list(run) for filled, run in groupby(range(len(used)), used.__getitem__) if filled]
    blocks = [[Row(r.number, r.cells[span[0] : span[-1] + 1]) for r in rows] for span in spans]
    if all(len(block[0].cells) > 2 and any(map(_is_headings, block)) for block in blocks):
        yield from ([row for row in block if any(row.cells)] for block in blocks)
    else:
        yield [Row(r.number, [r.cells[index] for span in spans for index in span]) for r in rows]


def _stacked(sheet: Table, rows: list[Row], findings: Findings) -> Iterator[Table]:
    """A row of headings begins a new table, and so does a line such as "Tickets"."""
    blank = [""] * len(rows[0].cells)
    tables = [replace(sheet, rows=[], headings=blank)]
    seen = Counter(fold(cell) for row in rows for cell in row.cells if cell)
    left_out = []
    for row in rows:
        table, filled = tables[-1], [cell for cell in row.cells if cell]
        names_a_city = any(seen[fold(cell)] > 1 for cell in filled[:2])
        is_lone = len(filled) == 1 < len(blank) and not names_a_city
        is_remark = is_lone or fold(filled[0]).strip(":") in _TOTALS
        is_first = not table.rows and table.headings is blank
        is_units = not (table.rows or _has_number(row)) and not row.cells[0][:1].isalnum()
        if _is_headings(row):
            if not table.rows:
                table.headings = row.cells
            elif row.cells != table.headings:
                tables.append(replace(sheet, rows=[], headings=row.cells))
        elif len(filled) == 1 and table_role(filled[0].strip(":"), whole=True):
            tables.append(replace(sheet, name=filled[0].strip(":"), rows=[], headings=blank))
        elif is_remark or is_units or (is_first and _stands_above(row, rows, names_a_city)):
            left_out.append(row)
        else:
            table.rows.append(row)
    if left_out:
        texts = (quoted(" ".join(filter(None, row.cells))) for row in left_out)
        said = phrase(
            "These rows were taken for headings or remarks: {rows}.", rows=first_few(texts)
        )
        findings.assume(said, Origin(sheet, 0))
    yield from (table for table in tables if table.rows)


def _stands_above(row: Row, rows: list[Row], names_a_city: bool) -> bool:
    """Whether it is a title or headings in unknown words, and no entry."""
    below = [other for other in rows[:12] if other.number > row.number]
    if any(map(_is_headings, below[:4])) and not (names_a_city and _has_number(row)):
        return len(list(filter(None, row.cells))) < 3 or not _has_number(row)
    return not _has_number(row) and not names_a_city and any(map(_has_number, below))
