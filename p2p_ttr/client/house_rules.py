"""The short form from which a host picks the table's terms."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from engine import Board
from engine.phrases import phrase, plural, reason, sentences, term
from maps.faults import MapError
from maps.house_rules import with_house_rules
from p2p_ttr.client.differences import clock_text, rule_label, rule_value
from p2p_ttr.client.refused import Refused
from p2p_ttr.errors import BadInput
from p2p_ttr.wire.headers import MAX_CLOCK, MIN_CLOCK, Terms

__all__ = [
    "Setting",
    "Terms",
    "board_under",
    "changes_text",
    "read_clock",
    "settings",
]

_BONUSES = (0, 5, 10, 15, 20)
_TICKETS = (1, 2, 3, 4, 5)
_OFFERED = {
    "pieces": (10, 12, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60),
    "doubles_from": (),  # as many as the map has players
    "longest_bonus": _BONUSES,
    "most_tickets_bonus": _BONUSES,
    "first_offer": _TICKETS,
    "first_keep": _TICKETS,
    "offer": _TICKETS,
    "keep": _TICKETS,
    "row_wild_limit": (0, 2, 3, 4, 5),
}
_CLOCKS = (15, 30, 45, 60, 90, 120, 180, 300)


@dataclass(frozen=True, slots=True)
class Setting:
    """One row of the form. Each option has its words, and the terms that choosing it gives."""

    key: str
    label: str
    options: tuple[str, ...]
    terms: tuple[Terms, ...]
    chosen: int
    usual: int  # the option that changes nothing


def settings(board: Board, terms: Terms) -> list[Setting]:
    """`board` is as its map has it, without house rules."""
    rows = [_rule(board, terms, key, values) for key, values in _OFFERED.items()]
    clocks = [None, *sorted({*_CLOCKS, *filter(None, [terms.clock])})]
    clock = Setting(
        "clock",
        phrase("Time for a turn"),
        tuple(map(clock_text, clocks)),
        tuple(replace(terms, clock=seconds) for seconds in clocks),
        clocks.index(terms.clock),
        0,
    )
    hints = Setting(
        "hints",
        phrase("Hints allowed"),
        (phrase("yes"), phrase("no")),
        (replace(terms, hints=True), replace(terms, hints=False)),
        int(not terms.hints),
        0,
    )
    return [*rows, clock, hints]


def board_under(board: Board, terms: Terms) -> Board:
    """Raises Refused, with the cause, if it could not be played."""
    try:
        return with_house_rules(board, terms.rules, rule_label)
    except MapError as error:
        refused = phrase("{map} can't be played by those rules.", map=term("map", board.title))
        raise Refused(sentences([refused, reason(error)])) from None


def read_clock(typed: str) -> int:
    """Raises BadInput."""
    digits = typed.strip().removesuffix("s")
    if not (digits.isdecimal() and len(digits) < 9 and MIN_CLOCK <= int(digits) <= MAX_CLOCK):
        raise BadInput(
            phrase("A turn can have {least} to {most} seconds.", least=MIN_CLOCK, most=MAX_CLOCK)
        )
    return int(digits)


def changes_text(terms: Terms) -> str:
    """Beside the way into the form."""
    count = len(terms.rules) + bool(terms.clock) + (not terms.hints)
    return plural("{count} change", "{count} changes", count) if count else phrase("none")


def _rule(board: Board, terms: Terms, key: str, offered: Iterable[int]) -> Setting:
    rules = board.rules
    usual: int = getattr(rules, key)
    chosen = terms.rules.get(key, usual)
    assert isinstance(chosen, int)
    if key == "doubles_from":
        offered = range(rules.min_players, rules.max_players + 2)
    values = sorted({*offered, usual, chosen})
    others = {name: value for name, value in terms.rules.items() if name != key}
    return Setting(
        key,
        rule_label(key),
        tuple(rule_value(key, value, rules) for value in values),
        tuple(replace(terms, rules=others if n == usual else {**others, key: n}) for n in values),
        values.index(chosen),
        values.index(usual),
    )
