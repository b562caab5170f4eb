"""Tells what kind of file something is, by its content and never by its name."""

import re
from typing import Literal

from engine.phrases import phrase
from maps.faults import MapError, printable, refusal

FileKind = Literal["toml", "csv", "json", "xlsx", "bars"]

_LOOKED_AT = 20_000  # characters
_TOML_LINE = re.compile(r"""\s*+(?:[\w."'-]++\s*+[=＝]|\[++[\w. -]++\]++\s*+$|\{\s*+\w++\s*+=)""")
_JSON_START = re.compile(r"""\{\s*+["}]|\[\s*+(?:[\[{]\s*+["\d\[{-]|\]|"[^"\n]*+"\s*+,)""")
_BAR_LINE = re.compile(r"^[^\S\n]*+\|++[^|;\n]++;|^map-(?:zoom|center):", re.MULTILINE)
_SEPARATED = re.compile(r"[,;\t|，、]|\S +\S+ +\d")

_LIST_ROUTES = phrase(
    "List its routes in a spreadsheet, as from, to and length, and give that to `maps import`."
)
_SAVE_AS_XLSX = phrase("Save it as .xlsx or CSV, with no password, and give that to `maps import`.")
_PICTURE = phrase("This is a picture, from which no routes can be read.")
_DOCUMENT = phrase("This is a document, not plain text.")
_UNREADABLE = (
    (
        rb"ttr-peer record \d",
        phrase("This is the record of a game, not a map."),
        phrase("`replay` and `verify` read it."),
    ),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|(<\?xml.{,400})?<svg",
        _PICTURE,
        _LIST_ROUTES,
    ),
    (rb"%PDF-", phrase("This is a PDF, from which no routes can be read."), _LIST_ROUTES),
    (
        rb"\xd0\xcf\x11\xe0",
        phrase("This is an older or locked Office file, such as .xls."),
        _SAVE_AS_XLSX,
    ),
    (
        rb"PK.*(opendocument\.spreadsheet|Index/Document\.iwa|xl/workbook\.bin)",
        phrase(
            "This is a spreadsheet in a format of LibreOffice, Numbers or Excel that can't be read."
        ),
        _SAVE_AS_XLSX,
    ),
    (
        rb"\{\\rtf|PK.*(word/document|opendocument\.text)",
        _DOCUMENT,
        phrase("Save it again as plain text, with the encoding UTF-8."),
    ),
    (
        rb"PK\x03\x04(?!.*(xl/|\[Content_Types\]))|\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
        phrase("This is an archive of other files."),
        phrase("Unpack it, and give the files to `maps import`."),
    ),
    (
        rb"\s*+<(?i:!doctype html|html)",
        phrase("This is a web page."),
        phrase("If it shows a map's file, download the raw file itself."),
    ),
    (rb"\s*+<\?xml", phrase("This is an XML file, which can't be read as a map."), _LIST_ROUTES),
    (
        rb'\s*+\{\s*+"players"\s*+:\s*+\[\s*+\{',
        phrase("This is a finished position, not a map."),
        phrase("`score` reads it."),
    ),
)


def refuse_unreadable(data: bytes) -> None:
    """Raises MapError for a well-known kind of file that holds no map."""
    for pattern, problem, advice in _UNREADABLE:
        if re.match(pattern, data, re.DOTALL):
            raise refusal(problem, advice)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def without_fence(text: str) -> str:
    """Empties the ``` lines that come with text that is copied from a chat."""
    return re.sub(r"(?m)^[^\S\n]*+```++[^\S\n]*+\w*+[^\S\n]*+$", "", text)


def kind_of_text(text: str) -> FileKind:
    """Whatever is not plainly something else is taken for a map of ours, with a slip."""
    start = re.sub(r"(?m)^//.*", "", without_fence(text[:_LOOKED_AT])).lstrip()
    if _JSON_START.match(start):
        return "json"
    lines = [line for line in start.split("\n") if line.strip() and line.lstrip()[0] != "#"]
    ours = [line for line in lines if _TOML_LINE.match(line) and not line.startswith("sep=")]
    if len(ours) * 4 > len(lines) or re.search(r"(?im)^(format|cities|routes) *=", start):
        return "toml"
    if _BAR_LINE.search(start):
        return "bars"
    separated = sum(bool(_SEPARATED.search(line[:200])) for line in lines)
    return "csv" if lines and separated * 2 >= len(lines) else "toml"


def needs_import(kind: FileKind, file: str = "FILE") -> MapError:
    problem = {
        "csv": phrase("This is a table in CSV or TSV, not a map file."),
        "json": phrase("This is JSON, not a map file."),
        "xlsx": phrase("This is an Excel spreadsheet, not a map file."),
        "bars": phrase("This is a .map file, in another program's format."),
    }[kind]
    file = printable(f'"{file}"' if " " in file else file)
    return refusal(
        problem, phrase("`maps import {file} > my-map.toml` makes a map of it.", file=file)
    )
