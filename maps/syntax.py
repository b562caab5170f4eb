"""Parses a map's TOML, and says in a writer's words what breaks it."""

import re
import tomllib
from collections.abc import Sequence

from maps.faults import printable, refusal
from maps.outline import check_shape

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|#.*""")
_LOOKED_AT = 500  # characters of a line

# What a line looks like with its strings emptied, and the advice. The first that fits is given.
_SLIPS = (
    (r"^```", "Remove the ``` lines around the map."),
    (r"[“”‘’]", 'Use straight quotes (") in place of curly ones.'),
    (r"[\u00a0\u3000]", "Use ordinary spaces in place of the wide or non-breaking ones."),
    (r"[，、＝｛｝［］]", "Use ordinary commas, brackets and = in place of the wide ones."),
    (r'^(?:[^"]|"")*+"', 'A quote (") on this line is never closed.'),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (r"=\s*\d+,\d", "Write numbers with a decimal point, as in 0.5."),
    (r"=\s*\.\d", "Write a 0 before the decimal point, as in 0.5."),
    (r'[\w"]\s*:', "Write = between a key and its value, not a colon."),
    (r",\s*}", "Remove the comma before the }."),
    (r"{[^}]*$", "Close the { on this line: each { ... } stays on one line."),
    (r"=\s*(?!true\b|false\b)[^\W\d]", 'Put names and words in quotes, as in "red".'),
    (r"[^\x00-\x7f]", 'Put a key with letters beyond A to Z in quotes, as in "Genève" = 3.'),
    (r'=\s*(""|[\w.]+)\s+\w+\s*=', "Put a comma between one value and the next key."),
)


def load_toml(text: str) -> dict[str, object]:
    if not text.strip():
        raise refusal("The map is empty.", "Start from `ttr-peer maps export usa`.")
    check_shape(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        lines = text.rstrip("\n").split("\n")
        found = re.match(r"line (\d+), column (\d+)", place)
        line = min(int(found[1]), len(lines)) if found else len(lines)
        where = f"at column {found[2]}" if found else "at its end"
        problem = f"The file is not valid TOML {where} ({printable(cause[:100])})."
        raise refusal(problem, _advice(cause, lines[:line]), line) from None


def _advice(cause: str, lines: Sequence[str]) -> str:
    """For the last of `lines`."""
    if re.search("twice|overwrite|Duplicate", cause):
        return "This key or heading is given twice: keep one."
    line = _bare(lines[-1])
    before = next(filter(None, map(_bare, reversed(lines[-20:-1]))), "")
    if line.startswith("{") and before.endswith("}"):
        return "Add a comma at the end of the entry before this one."
    if re.match(r"\w+\s*=|\[[a-z]", line) and before.endswith(("}", "},")):
        return "Close the list above this line with a ]."
    slips = (advice for pattern, advice in _SLIPS if re.search(pattern, line))
    return next(slips, "Check the quotes, commas and brackets on this line and the one before.")


def _bare(line: str) -> str:
    """With empty strings and no comment, so that what a name holds is never taken for a slip."""
    emptied = _STRING_OR_COMMENT.sub(lambda it: "" if it[0][0] == "#" else '""', line[:_LOOKED_AT])
    return emptied.strip(" \t")
