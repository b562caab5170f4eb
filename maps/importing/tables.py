"""The one shape that every kind of file is read into, and what is found on the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.phrases import phrase, sentences
from maps import limits
from maps.faults import Fault, MapError, printable, refusal


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass(slots=True)
class Table:
    file: str
    name: str  # of the sheet or the JSON list, if it has one
    rows: list[Row]
    headings: list[str] | None = None  # None until they have been looked for among the rows
    listed: bool = False  # its rows are the entries of a list, not the lines of a file

    @property
    def label(self) -> str:
        file, name = printable(self.file), printable(self.name[: limits.NAME])
        return phrase("{file} ({sheet})", file=file, sheet=name) if name else file

    def column(self, index: int) -> list[str]:
        """Its cells that are not empty."""
        return [row.cells[index] for row in self.rows if row.cells[index]]


class Origin(NamedTuple):
    table: Table
    row: int  # 0 for the table as a whole

    @property
    def phrase(self) -> str:
        if not self.row:
            return self.table.label
        if self.table.listed:
            return phrase("{file}, entry {row}", file=self.table.label, row=self.row)
        return phrase("{file}, row {row}", file=self.table.label, row=self.row)


@dataclass(frozen=True)
class RowFault(Fault):
    """A fault that names its own file, as an import may have several."""

    file: str
    place: str  # the file with its sheet and row, in words

    def __post_init__(self) -> None:
        super().__post_init__()
        said = sentences(self.phrases)
        whole = phrase("{place}: {sentence}", place=self.place, sentence=said)
        vars(self).update(phrase=whole, place=str(self.place))


@dataclass(slots=True)
class Findings:
    faults: list[Fault] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    def assume(self, sentence: str, origin: Origin | None = None) -> None:
        self.assumed.append(
            phrase("{place}: {sentence}", place=origin, sentence=sentence) if origin else sentence
        )

    def fault(self, origin: Origin, problem: str, advice: str) -> None:
        self.faults.append(RowFault(origin.row, problem, advice, origin.table.file, origin.phrase))
        if len(self.faults) >= limits.FAULTS:
            last = phrase("Checking stopped here."), phrase("Mend these faults and check again.")
            raise MapError([*self.faults, Fault(0, *last)])

    def raise_any(self) -> None:
        if self.faults:
            raise MapError(dict.fromkeys(self.faults))


def cell_text(value: object) -> str:
    """Without the padding and the invisible marks that come with pasted text."""
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value)[: limits.WORD].translate(
        dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\xad"))
    )
    return " ".join(text.split())


def make_row(number: int, values: Iterable[object]) -> Row:
    cells = list(values)
    while cells and cells[-1] in (None, ""):
        cells.pop()
    if len(cells) > limits.TABLE_COLUMNS:
        raise too_many_columns(number)
    return Row(number, list(map(cell_text, cells)))


def too_many_columns(line: int = 0) -> MapError:
    problem = phrase("A table has more than {most} columns.", most=limits.TABLE_COLUMNS)
    return refusal(problem, phrase("Remove those that the map doesn't need."), line)


def too_many_rows() -> MapError:
    problem = phrase("The file has more than {most:,} rows.", most=limits.TABLE_ROWS)
    return refusal(problem, phrase("Remove those that the map doesn't need."))


def too_many_tables() -> MapError:
    problem = phrase("The file has more than {most} sheets or lists.", most=limits.TABLES)
    return refusal(problem, phrase("Remove those that the map doesn't need."))
