"""Writes the lines of a map file."""

import json
from collections.abc import Mapping

from maps.importing.entries import TicketEntry


def toml_value(value: object) -> str:
    """JSON writes strings, numbers and flags as TOML does."""
    if isinstance(value, str):  # whatever no name may hold is spelled out, for the check to refuse
        plain = json.dumps(value, ensure_ascii=False)
        return "".join(c if c.isprintable() else _escaped(ord(c)) for c in plain)
    return json.dumps(value)


def _escaped(code: int) -> str:
    return f"\\U{0 if 0xD800 <= code <= 0xDFFF else code:08x}"


def entry_line(values: Mapping[str, object]) -> str:
    """Leaves out what is false or None."""
    pairs = (
        f"{k} = {toml_value(v)}" for k, v in values.items() if v is not None and v is not False
    )
    return f"  {{ {', '.join(pairs)} }},"


def ticket_line(ticket: TicketEntry) -> str:
    return entry_line(
        {"from": ticket.a, "to": ticket.b, "points": ticket.points, "long": ticket.long}
    )


def rule_lines(rules: Mapping[str, int]) -> list[str]:
    return ["", "[rules]", *(f"{key} = {value}" for key, value in rules.items())]
