"""Brings tables that are laid out in other ways to one kind of entry, and one city for a cell."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from engine.phrases import phrase
from maps.importing.tables import Findings, Origin, Row, Table
from maps.importing.words import column_role, table_role

_LINK = r"[-–—→↔~]|<?->|to"
_TWO_CITIES = re.compile(rf" (?:{_LINK}) |[–—→↔]")


def reshaped(table: Table, findings: Findings) -> Iterator[Table]:
    for part in _by_kind(table):
        for block in _by_block(part, findings):
            yield _with_ends_apart(block)


def _by_kind(table: Table) -> list[Table]:
    """A column may say of each row whether it is a route or a ticket."""
    for index in range(len(table.rows[0].cells)) if table.rows[0].cells[3:] else ():
        if all(table_role(row.cells[index], whole=True) for row in table.rows):
            kinds: dict[str, list[Row]] = {}
            for row in table.rows:
                kinds.setdefault(table_role(row.cells[index]) or "", []).append(row)
            parts = (replace(table, name=kind, rows=rows) for kind, rows in kinds.items())
            return [_with_column(part, index, []) for part in parts]
    return [table]


def _by_block(table: Table, findings: Findings) -> list[Table]:
    """With no headings, one gap may part the routes from the tickets, or mean nothing."""
    rows = table.rows
    gaps = [n for n, (a, b) in enumerate(pairwise(rows), 1) if b.number > a.number + 1]
    if len(gaps) != 1 or table.name or any(table.headings or ()):
        return [table]
    blocks = rows[: gaps[0]], rows[gaps[0] :]
    above, below = ({sum(map(bool, row.cells)) for row in block} for block in blocks)
    if above.isdisjoint(below):
        return [replace(table, rows=block) for block in blocks]
    said = phrase(
        'This goes on with the table above it. If tickets begin here, write "Tickets" on a row '
        "before it."
    )
    findings.assume(said, Origin(table, blocks[1][0].number))
    return [table]


def _with_ends_apart(table: Table) -> Table:
    """For "Hill - Ford" in one cell, or in three."""
    if "to" in map(column_role, table.headings or ()):
        return table
    for index in range(min(2, len(table.rows[0].cells))):
        cells = [row.cells[index] for row in table.rows]
        if all(re.fullmatch(_LINK, cell) for cell in cells):
            return _with_column(table, index, [])
        if all(len(_TWO_CITIES.split(cell)) == 2 for cell in cells):
            return _with_column(table, index, ["from", "to"])
    return table


def _with_column(table: Table, index: int, headings: list[str]) -> Table:
    """That column is split under the headings given, or dropped if there are none."""

    def changed(cells: list[str], parts: list[str]) -> list[str]:
        return [*cells[:index], *map(str.strip, parts[: len(headings)]), *cells[index + 1 :]]

    rows = [Row(n, changed(cells, _TWO_CITIES.split(cells[index]))) for n, cells in table.rows]
    return replace(table, rows=rows, headings=changed(table.headings or [], headings))
