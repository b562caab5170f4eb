"""How a table's game differs from the one in the box."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import fields

from engine.board import WILD, Board, Rules
from engine.phrases import phrase, plural, series, term
from maps.fields import keyword
from p2p_ttr.wire.headers import Terms

_LABELS = {
    "cards": phrase("Cards in the deck"),
    "route_points": phrase("Points by length"),
    "min_players": phrase("Fewest players"),
    "max_players": phrase("Most players"),
    "pieces": phrase("Pieces each"),
    "piece_name": phrase("Name of the pieces"),
    "hand": phrase("Cards at the start"),
    "row": phrase("Face-up cards"),
    "row_wild_limit": phrase("Wilds that wipe the row"),
    "face_up_wild_is_turn": phrase("A face-up wild is a whole turn"),
    "wilds_pay_plain_routes": phrase("Wilds pay for any route"),
    "cards_for_ferry_wild": phrase("Cards in place of a ferry's wild"),
    "tunnel_cards": phrase("Cards turned up for a tunnel"),
    "first_offer": phrase("First tickets dealt"),
    "first_long": phrase("Long tickets dealt"),
    "first_keep": phrase("First tickets to keep"),
    "first_returns": phrase("First tickets not kept"),
    "long_keep_limit": phrase("Most long tickets to keep"),
    "offer": phrase("Later tickets drawn"),
    "keep": phrase("Later tickets to keep"),
    "returns": phrase("Later tickets not kept"),
    "doubles_from": phrase("Both double tracks open"),
    "last_round_at": phrase("Pieces left for the last round"),
    "stations": phrase("Stations each"),
    "station_points": phrase("Points for an unbuilt station"),
    "longest_bonus": phrase("Longest path bonus"),
    "most_tickets_bonus": phrase("Most tickets bonus"),
    "mandala_points": phrase("Mandala bonus"),
    "tie_breaks": phrase("Tie-breaks"),
}
_WORDS = {
    "bottom": phrase("go under the pile"),
    "box": phrase("leave the game"),
    "tickets": phrase("the most completed tickets"),
    "fewest_stations": phrase("the fewest stations built"),
    "longest": phrase("the longest path"),
    "longest_bonus": phrase("the longest path bonus"),
}
# A map with a name of its own says these in its facts, and they change no move.
_NOT_COMPARED = ("min_players", "max_players", "piece_name")
_MOST_CARDS_NAMED = 3


def rule_label(key: str) -> str:
    return _LABELS.get(key, key)


def rule_value(key: str, value: object, rules: Rules) -> str:
    """`rules` are those among which it stands."""
    match value:
        case bool():
            return phrase("yes") if value else phrase("no")
        case int() if key == "doubles_from":
            if value <= rules.min_players:
                return phrase("always")
            never = value > rules.max_players
            return phrase("never") if never else phrase("from {count} players", count=value)
        case 0 if key in ("row_wild_limit", "cards_for_ferry_wild"):
            return phrase("never")
        case 0 if key == "long_keep_limit":
            return phrase("no limit")
        case str():
            return term("piece", value) if key == "piece_name" else _WORDS.get(value, value)
        case Mapping():
            return _entries(value, value)
        case tuple():
            return series(_WORDS.get(each, each) for each in value) or phrase("none")
    return str(value)


def clock_text(seconds: int | None) -> str:
    if seconds is None:
        return phrase("no limit")
    return plural("{count} second", "{count} seconds", seconds)


def differences(board: Board, box: Board, terms: Terms) -> tuple[str, ...]:
    """A line for each. `board` has the house rules in it, and `box` is its `box_of`."""
    lines: list[str] = []
    if terms.clock:
        lines.append(phrase("Time for a turn: {time}", time=clock_text(terms.clock)))
    if not terms.hints:
        lines.append(phrase("No hints"))
    passes_for_box = keyword(box.name) in (keyword(board.name), keyword(board.title))
    if passes_for_box:
        lines += _board_differences(board, box)
    # Those that the host has set come first, in case there is no room for all.
    for key in sorted((field.name for field in fields(Rules)), key=lambda k: k not in terms.rules):
        rule, (here, usual) = rule_label(key), _rule_texts(key, board.rules, box.rules)
        if passes_for_box:
            line = phrase("{rule}: {here} (box: {usual})", rule=rule, here=here, usual=usual)
            lines += [line] * (here != usual)
        elif here != usual and (key in terms.rules or key not in _NOT_COMPARED):
            name = term("map", box.title)
            lines.append(
                phrase(
                    "{rule}: {here} ({map}: {usual})", rule=rule, here=here, map=name, usual=usual
                )
            )
        elif key in terms.rules:  # as in the default map, but perhaps not as in its own
            here = rule_value(key, getattr(board.rules, key), board.rules)
            lines.append(phrase("{rule}: {here}", rule=rule, here=here))
    return tuple(lines)


def _rule_texts(key: str, rules: Rules, box: Rules) -> tuple[str, str]:
    here, usual = getattr(rules, key), getattr(box, key)
    if here == usual:
        return "", ""
    if not isinstance(here, Mapping):
        return rule_value(key, here, rules), rule_value(key, usual, box)
    # A length that only one of them scores is on only one of the boards.
    known = {**usual, **here} if key == "cards" else [n for n in here if n in usual]
    changed = [each for each in known if here.get(each, 0) != usual.get(each, 0)]
    if key == "cards" and len(changed) > _MOST_CARDS_NAMED and _deck(here) != _deck(usual):
        return _deck(here), _deck(usual)
    return _entries(here, changed), _entries(usual, changed)


def _deck(cards: Mapping[str, int]) -> str:
    return phrase(
        "{count}, of which {wilds} wild", count=sum(cards.values()), wilds=cards.get(WILD, 0)
    )


def _entries(table: Mapping[str | int, int], keys: Iterable[str | int]) -> str:
    return series(
        phrase("{count} {colour}", count=table.get(key, 0), colour=term("colour", key))
        if isinstance(key, str)
        else phrase("{length} scores {points}", length=key, points=table[key])
        for key in keys
    )


def _board_differences(board: Board, box: Board) -> Iterator[str]:
    both = board, box
    if count := _changes(*map(_routes, both)):
        yield plural(
            "{count} route is not as in the box", "{count} routes are not as in the box", count
        )
    if count := _changes(*map(_tickets, both)):
        yield plural(
            "{count} ticket is not as in the box", "{count} tickets are not as in the box", count
        )
    if count := _changes(*map(_places, both)):
        yield plural(
            "{count} place is not as in the box", "{count} places are not as in the box", count
        )


def _routes(board: Board) -> Counter[Hashable]:
    return Counter(
        (frozenset((r.a, r.b)), r.length, r.colour, r.tunnel, r.wilds, r.any_cards)
        for r in board.routes
    )


def _tickets(board: Board) -> Counter[Hashable]:
    return Counter((ticket.goals, ticket.long) for ticket in board.tickets)


def _places(board: Board) -> Counter[Hashable]:
    return Counter(
        (
            city.name,
            city.attraction,
            city.country,
            city.district,
            board.districts.get(city.district),
        )
        for city in board.cities
    )


def _changes(here: Counter[Hashable], usual: Counter[Hashable]) -> int:
    """One that is altered is both missing and new, and counts once."""
    return max((here - usual).total(), (usual - here).total())
