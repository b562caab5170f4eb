"""CSV and its kin: cells that are set apart by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from engine.phrases import phrase
from maps import limits
from maps.faults import refusal
from maps.importing.tables import Row, Table, make_row, too_many_rows
from maps.importing.words import table_role

if TYPE_CHECKING:
    from _csv import Reader

# Of two that fit equally, the earlier wins: commas also stand within names and numbers.
_SEPARATORS = "\t;|,，、"
_COMMENT = re.compile(r'\A"?sep=.*|^#[^,;\t\n]*$|^# .*', re.MULTILINE)
_LISTED = re.compile(r"(?:[-*•] )?([^,;|\t:]+?) (?:[-–—→]|to) ([^,;|\t:]++): *+(\d[^;|\t]*+)")
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 20_000


def read_delimited(file: str, text: str) -> list[Table]:
    if text.rstrip(",;\t \n").count("\n") >= limits.TABLE_ROWS:
        raise too_many_rows()
    text = text.rstrip(",;\t \n\x1a")
    text = _COMMENT.sub(_without_comment, text)
    text = _listed_as_cells(text)
    separator = max(_SEPARATORS, key=lambda each: _fit(text, each))
    if not _fit(text, separator)[0]:
        # Lined up in columns, or else with one word for each name.
        wide = re.search(r"\S {2,}\S", text)
        text, separator = re.sub(" {2,}" if wide else " ", "\t", text), "\t"
    rows = list(_rows(text, separator))
    if separator == "|":  # as in Markdown, which rules a line under the headings
        rows = [row for row in rows if not re.fullmatch(r"[-: ]+", "".join(row.cells))]
    return [Table(file, "", rows)]


def _without_comment(comment: re.Match[str]) -> str:
    """One such as "# Tickets" stays, as it says what follows."""
    words = comment[0].strip("# ")
    return words if table_role(words, whole=True) else ""


def _listed_as_cells(text: str) -> str:
    """For a list that is typed as "Hill - New Ford: 2 red", in most of its lines."""
    lines = text.split("\n")
    found = [_LISTED.fullmatch(line) if len(line) <= limits.WORD else None for line in lines]
    if 2 * sum(map(bool, found)) <= sum(bool(line.strip()) for line in lines):
        return text
    return "\n".join(
        "\t".join([*match.groups()[:2], *re.findall(r"[^\s,()]+", match[3])]) if match else line
        for match, line in zip(found, lines, strict=True)
    )


def _reader(text: str, separator: str) -> "Reader":
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> tuple[bool, int]:
    """Whether it splits most rows into three cells or more, and how many it splits."""
    try:
        rows = islice(filter(None, _reader(text[:_SAMPLE_CHARACTERS], separator)), _SAMPLE_ROWS)
        widths = Counter(min(3, len(row)) for row in rows)
    except csv.Error:
        return False, 0
    return widths[3] > 0 or widths[2] > widths[1], 2 * widths[3] + widths[2]


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader, line = _reader(text, separator), 1
    unclosed = phrase('A quote (") on this line is never closed.')
    try:
        for cells in reader:
            if any(cell.count("\n") and cell.count(separator) > 1 for cell in cells):
                raise refusal(unclosed, phrase("Close it, or remove it."), line)
            yield make_row(line, map(_unguarded, cells))
            line = reader.line_num + 1
    except csv.Error:  # a cell past the reader's own limit
        problem = phrase("A name or number is longer than {most} characters.", most=limits.WORD)
        raise refusal(problem, phrase("Shorten it, or look for a missing quote."), line) from None


def _unguarded(cell: str) -> str:
    """Without the ="..." that keeps a spreadsheet from changing a cell."""
    return cell[2:-1] if re.fullmatch(r'="[^"]*"', cell) else cell
