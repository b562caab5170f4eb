"""A table's own changes to the [rules] of a map."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from engine.board import Board, Rules
from engine.phrases import phrase
from maps import playable
from maps.faults import MapError, quoted, refusal
from maps.fields import Report, Section, keyword
from maps.read_rules import read_rules
from maps.syntax import load_toml

_YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def with_house_rules(
    board: Board, changes: Mapping[str, object], called: Callable[[str], str] = str
) -> Board:
    """Keys and values are as in a map. Raises MapError if the board could then not be played."""
    if not changes:
        return board
    rules = _changed(board.rules, changes)
    changed = replace(board, rules=rules)
    distances = playable.Distances(changed)
    checks = [
        playable.rule_findings(rules, called),
        playable.station_findings(changed),
        playable.pile_findings(rules, changed.tickets),
        *(playable.route_findings(route, changed) for route in changed.routes),
        *(playable.ticket_findings(ticket, rules, distances) for ticket in changed.tickets),
    ]
    for findings in checks:
        # One rule can spoil every route, and one example is enough. Its advice is for map makers.
        for _, problem, _ in findings:
            raise refusal(problem, phrase("Change the house rules, or the map."))
    return changed


def read_house_rules(board: Board, settings: Iterable[str]) -> dict[str, Any]:
    """From `KEY=VALUE` as typed, to keys and values as a map spells them. Raises MapError."""
    typed: dict[str, object] = {}
    for setting in settings:
        key, _, value = (part.strip() for part in setting.partition("="))
        if not (key and value):
            problem = phrase("{text} is no house rule.", text=quoted(setting))
            raise refusal(problem, phrase("Write KEY=VALUE, as in pieces=30."))
        typed[keyword(key)] = _typed_value(value)
    rules = _changed(board.rules, typed)
    return {key: _as_written(getattr(rules, key)) for key in typed}


def _changed(rules: Rules, changes: Mapping[str, object]) -> Rules:
    table = Section(Report(""), (), dict(changes))
    changed = read_rules(table, rules)
    table.report.raise_any()
    return changed


def _typed_value(text: str) -> object:
    """A shell takes the quotes away, so what is no TOML value is a word, or a list of words."""
    if text.casefold() in _YES_OR_NO:
        return _YES_OR_NO[text.casefold()]
    if text.isdecimal() and len(text) < 9:
        return int(text)
    try:
        return load_toml(f"value = {text}")["value"]
    except MapError:
        is_list = text.startswith("[") and text.endswith("]")
        return text[1:-1].replace(",", " ").split() if is_list else text


def _as_written(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): count for key, count in value.items()}
    return list(value) if isinstance(value, tuple) else value
