"""From the bytes of a file, of whichever kind, to its tables."""

import re
from typing import NamedTuple

from engine.phrases import phrase
from maps import limits
from maps.decoding import check_size, decode
from maps.faults import MapError, quoted, refusal
from maps.file_kinds import is_workbook, kind_of_text, refuse_unreadable, without_fence
from maps.importing.bars import read_bars
from maps.importing.code_pages import only_reading
from maps.importing.delimited import read_delimited
from maps.importing.json_tables import read_json
from maps.importing.tables import Findings, Origin, Table
from maps.importing.workbook import read_workbook


class Contents(NamedTuple):
    tables: list[Table]
    title: str = ""


def read_contents(file: str, data: bytes, findings: Findings) -> Contents:
    """Raises MapError, which names the file."""
    try:
        check_size(data, limits.FILE_BYTES)
        refuse_unreadable(data)
        if is_workbook(data):
            return Contents(read_workbook(file, data, findings))
        text = without_fence(_text(file, data, findings))
        kind = kind_of_text(text)
        if kind == "json":
            return Contents(*read_json(file, text))
        if kind == "bars":
            return Contents(read_bars(file, text, findings))
        if kind == "toml" and re.search(r"(?im)^format *=", text):
            raise refusal(phrase("This is a whole map already."), phrase("Give it by itself."))
        return Contents(read_delimited(file, text))
    except MapError as error:
        raise MapError(error.faults, file) from None


def _text(file: str, data: bytes, findings: Findings) -> str:
    try:
        return decode(data, limits.FILE_BYTES)
    except MapError:
        if b"\0" in data or not (reading := only_reading(data)):
            raise
    text, encoding = reading
    word = next(word for word in re.split(r'[,;\t\r\n"]', text) if not word.isascii())
    said = phrase(
        "It was read as {encoding}. If {word} is misspelled, save the file as UTF-8.",
        encoding=encoding,
        word=quoted(word),
    )
    findings.assume(said, Origin(Table(file, "", []), 0))
    return text.replace("\r\n", "\n").replace("\r", "\n")
