"""The sheets of an .xlsx file. No formula is run: a cell has the value that was saved with it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from engine.phrases import phrase
from maps import limits
from maps.faults import MapError, refusal
from maps.importing.tables import (
    Findings,
    Origin,
    Table,
    make_row,
    too_many_columns,
    too_many_rows,
    too_many_tables,
)

_MOST_PARTS = 1000
_SAVE_AGAIN = phrase("Save it again from a spreadsheet program, as .xlsx or CSV.")


def read_workbook(file: str, data: bytes, findings: Findings) -> list[Table]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions
            return list(_sheets(file, _checked_copy(data), findings))
    except MapError:
        raise
    except Exception:  # zipfile and openpyxl raise many kinds for a damaged file
        raise refusal(phrase("The spreadsheet is damaged."), _SAVE_AGAIN) from None


def _sheets(file: str, data: bytes, findings: Findings) -> Iterator[Table]:
    from openpyxl import load_workbook  # slow to import

    saved, written = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    count = 0
    for sheet, formulas in zip(saved.worksheets, written.worksheets, strict=True):
        table = Table(file, sheet.title if len(saved.worksheets) > 1 else "", [])
        if sheet.sheet_state != "visible":
            findings.assume(phrase("This hidden sheet was left out."), Origin(table, 0))
            continue
        for each in (sheet, formulas):
            each.reset_dimensions()  # a file may state any size
        rows = zip(
            *(
                each.iter_rows(
                    max_row=limits.TABLE_ROWS, max_col=limits.TABLE_COLUMNS, values_only=True
                )
                for each in (sheet, formulas)
            ),
            strict=False,
        )
        for number, (values, sources) in enumerate(rows, 1):
            # A formula that was never worked out stays as its text, and can't pass for blank.
            if any(sources) or 0 in sources:
                cells = (_either(*pair) for pair in zip(values, sources, strict=False))
                table.rows.append(make_row(number, cells))
                count += 1
            if count > limits.TABLE_ROWS:
                raise too_many_rows()
        yield table


def _either(value: object, source: object) -> object:
    return source if value is None and isinstance(source, str) and '""' not in source else value


def _checked_copy(data: bytes) -> bytes:
    """Only the parts that are XML within our limits, so that openpyxl never sees any other."""
    copy, guard, room = io.BytesIO(), _XmlGuard(), limits.UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as checked:
        parts = packed.infolist()
        if len(parts) > _MOST_PARTS:
            raise too_many_tables()
        for part in parts:
            if not part.filename.lower().endswith((".xml", ".rels")):
                continue
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("other methods unpack without a bound")
            with packed.open(part) as stream:
                xml = stream.read(room + 1)
            if (room := room - len(xml)) < 0:
                problem = phrase(
                    "Unpacked, the spreadsheet is over {most:,} bytes.", most=limits.UNPACKED_BYTES
                )
                raise refusal(problem, phrase("Copy the map's cells into a new one."))
            guard.check(xml)
            checked.writestr(part.filename, xml)
    return copy.getvalue()


class _XmlGuard:
    """Refuses entities, which can swell without bound, and whatever is too large or deep."""

    def __init__(self) -> None:
        self._elements = self._depth = self._sheets = self._row = self._column = 0

    def check(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        self._row = 0
        parser.Parse(xml, True)

    def _doctype(self, *_: object) -> None:
        problem = phrase("The spreadsheet declares XML entities, which no spreadsheet needs.")
        raise refusal(problem, _SAVE_AGAIN)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        self._depth += 1
        if self._elements > limits.XML_ELEMENTS or self._depth > limits.XML_NESTING:
            problem = phrase("The spreadsheet has too many cells, or too much formatting.")
            raise refusal(problem, phrase("Copy the map's cells into a new one."))
        match name.rpartition(":")[2]:
            case "sheet":
                self._sheets += 1
                if self._sheets > limits.TABLES:
                    raise too_many_tables()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "c":
                self._column = _column_number(attributes.get("r", "")) or self._column + 1
            case "v" | "is" | "f" if self._row > limits.TABLE_ROWS:
                raise too_many_rows()
            case "v" | "is" | "f" if self._row and self._column > limits.TABLE_COLUMNS:
                raise too_many_columns()

    def _end(self, _: str) -> None:
        self._depth -= 1


def _column_number(reference: str) -> int:
    number = 0
    for letter in re.sub("[^A-Z]", "", reference[:4].upper()):
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
