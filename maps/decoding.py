"""Reads text files as people's editors save them."""

import codecs
from pathlib import Path
from typing import NamedTuple

from engine.phrases import phrase
from maps import limits
from maps.faults import MapError, refusal
from maps.file_kinds import FileKind, is_workbook, kind_of_text, refuse_unreadable

# UTF-32 first: its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS_UTF8 = phrase("Save it again as plain text, with the encoding UTF-8.")


class GivenFile(NamedTuple):
    name: str  # only ever shown, or searched for words such as "tickets"
    data: bytes


def read_text(path: str | Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes. Raises MapError, which names the file."""
    data = read_bytes(path, limit)
    try:
        return decode(data, limit)
    except MapError as error:
        raise MapError(error.faults, str(path)) from None


def read_bytes(path: str | Path, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            check_size(data := file.read(limit + 1), limit)
            return data
    except MapError as error:
        faults = error.faults
    except FileNotFoundError:
        faults = refusal(
            phrase("There is no such file."), phrase("Check its name and folder.")
        ).faults
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or phrase("not a usable file name")
        advice = phrase("Give the path of a file that you may read.")
        faults = refusal(phrase("It can't be read ({cause}).", cause=cause), advice).faults
    raise MapError(faults, str(path))


def check_size(data: bytes, limit: int) -> None:
    if len(data) > limit:
        raise refusal(
            phrase("The file is over the limit of {limit:,} bytes.", limit=limit),
            phrase("Make it smaller."),
        )


def decode(data: bytes, limit: int) -> str:
    """Text with no byte-order mark, whose lines end in a line feed."""
    check_size(data, limit)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # Old code pages can't be told apart, and a wrong guess would misspell names.
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        problem = phrase(
            "The text is not {encoding}: it may be in an older encoding, such as "
            "Windows-1252, Shift JIS or EUC-KR.",
            encoding=encoding[:6].upper(),
        )
        raise refusal(problem, _SAVE_AS_UTF8, line) from None
    if "\0" in text:
        raise refusal(phrase("The file is not plain text."), _SAVE_AS_UTF8)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def kind_of(data: bytes) -> FileKind:
    """Raises MapError for what can't be read at all."""
    refuse_unreadable(data)
    if is_workbook(data):
        return "xlsx"
    try:
        return kind_of_text(decode(data, limits.FILE_BYTES))
    except MapError:  # a table may be in an older encoding, and the signs that tell are ASCII
        if b"\0" in data or len(data) > limits.FILE_BYTES:
            raise
        return kind_of_text(data.decode("ascii", "replace").replace("\r", "\n"))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero byte of its first, ASCII, character.
    if len(data) >= 2 and data[:2].count(0) == 1:
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8"
