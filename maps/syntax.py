"""Parses a map's TOML, and says in a writer's words what breaks it."""

import re
from collections.abc import Sequence

import tomli

from engine.phrases import phrase
from maps.faults import MapError, printable, refusal
from maps.file_kinds import kind_of_text, needs_import
from maps.outline import check_shape

_CLOSED_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|#.*""")
_LOOKED_AT = 500  # characters of a line

# What a line looks like with its strings emptied, and the advice. The first that fits is given.
_SLIPS = (
    (r"[“”‘’]", phrase('Use straight quotes (") in place of curly ones.')),
    (r'^(?:[^"]|"")*+"', phrase('A quote (") on this line is never closed.')),
    (r"=\s*\d+,\d", phrase("Write numbers with a decimal point, as in 0.5.")),
    (r"=\s*\.\d", phrase("Write a 0 before the decimal point, as in 0.5.")),
    (r'[\w"]\s*:', phrase("Write = between a key and its value, not a colon.")),
    (r"=\s*(?!true\b|false\b)[^\W\d]", phrase('Put names and words in quotes, as in "red".')),
    (
        r"[^\x00-\x7f]",
        phrase('Put a key with letters beyond A to Z in quotes, as in "Genève" = 3.'),
    ),
    (r'=\s*(""|[\w.]+)\s+\w+\s*=', phrase("Put a comma between one value and the next key.")),
)


def load_toml(text: str) -> dict[str, object]:
    if not text.strip():
        raise refusal(
            phrase("The map is empty."), phrase("Start from what `maps export usa` prints.")
        )
    try:
        return _loaded(text)
    except MapError:
        if (kind := kind_of_text(text)) != "toml":
            raise needs_import(kind) from None
        raise


def _loaded(text: str) -> dict[str, object]:
    check_shape(text)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise toml_slip(text, error) from None


def toml_slip(text: str, error: tomli.TOMLDecodeError) -> MapError:
    """With its line, and advice."""
    cause, _, place = str(error).rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    found = re.match(r"line (\d+), column (\d+)", place)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    why = printable(cause[:100])  # tomli's own words
    if found:
        problem = phrase(
            "The file is not valid TOML at column {column} ({why}).", column=found[2], why=why
        )
    else:
        problem = phrase("The file is not valid TOML at its end ({why}).", why=why)
    return refusal(problem, _advice(cause, lines[:line]), line)


def _advice(cause: str, lines: Sequence[str]) -> str:
    """For the last of `lines`."""
    if re.search("twice|overwrite|Duplicate", cause):
        return phrase("This key or heading is given twice: keep one.")
    line = _bare(lines[-1])
    before = next(filter(None, map(_bare, reversed(lines[-20:-1]))), "")
    if line.startswith("{") and before.endswith("}"):
        return phrase("Add a comma at the end of the entry before this one.")
    if line.startswith(("{", "]")) and before.count("{") > before.count("}"):
        return phrase("Close the entry before this one with a }}.")
    if re.match(r"\w+\s*=|\[[a-z]", line) and before.endswith(("}", "},")):
        return phrase("Close the list above this line with a ].")
    slips = (advice for pattern, advice in _SLIPS if re.search(pattern, line))
    return next(
        slips, phrase("Check the quotes, commas and brackets on this line and the one before.")
    )


def _bare(line: str) -> str:
    """With empty strings and no comment, so that what a name holds is never taken for a slip."""
    start = line[:_LOOKED_AT]
    emptied = _CLOSED_STRING_OR_COMMENT.sub(lambda it: "" if it[0][0] == "#" else '""', start)
    return emptied.strip(" \t")
