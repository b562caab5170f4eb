"""The [rules] of a map, and the changes that an edition makes to them."""

from dataclasses import fields, replace
from typing import Any, get_args

from engine.board import COLOURS, WILD, Returns, Rules, TieBreak
from engine.phrases import phrase
from maps import limits
from maps.faults import quoted, suggestion
from maps.fields import Section
from maps.names import CARD_COLOURS, colour_word

USUAL_RULES = Rules(
    cards={**dict.fromkeys(COLOURS, 12), WILD: 14},
    route_points={1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15},
)

RULE_KEYS = tuple(field.name for field in fields(Rules))
_OTHER_WORDS = {
    **dict.fromkeys(
        ("trains", "cars", "wagons"), phrase('Write "pieces" for how many each player has.')
    ),
    **dict.fromkeys(
        ("mandala", "mandala_bonus", "grand_tour"),
        phrase('Write "mandala_points", as in mandala_points = [5, 10, 20].'),
    ),
    "players": phrase('Write "min_players" and "max_players".'),
    "deck": phrase('Write "cards", as in cards = {{ red = 12, wild = 4 }}.'),
}

RANGES = {
    "min_players": (2, limits.PLAYERS),
    "max_players": (2, limits.PLAYERS),
    "pieces": (1, limits.PIECES),
    "hand": (0, limits.HAND),
    "row": (1, limits.ROW),
    "row_wild_limit": (0, limits.ROW),
    "tunnel_cards": (1, limits.TUNNEL_CARDS),
    "first_offer": (1, limits.OFFER),
    "first_long": (0, limits.OFFER),
    "first_keep": (1, limits.OFFER),
    "long_keep_limit": (0, limits.OFFER),
    "offer": (1, limits.OFFER),
    "keep": (1, limits.OFFER),
    "doubles_from": (2, limits.PLAYERS + 1),
    "last_round_at": (0, limits.PIECES),
    "stations": (0, limits.STATIONS),
    "station_points": (0, limits.POINTS),
    "longest_bonus": (0, limits.POINTS),
    "most_tickets_bonus": (0, limits.POINTS),
}


def read_rules(table: Section, base: Rules) -> Rules:
    """`base`, with whatever the table sets."""
    changes: dict[str, Any] = {
        key: table.whole(key, low, high, getattr(base, key)) for key, (low, high) in RANGES.items()
    }
    for key in ("face_up_wild_is_turn", "wilds_pay_plain_routes"):
        changes[key] = table.flag(key, getattr(base, key))
    for key in ("first_returns", "returns"):
        changes[key] = table.choice(key, get_args(Returns), getattr(base, key))
    changes["cards_for_ferry_wild"] = table.stand_in_count(
        "cards_for_ferry_wild", base.cards_for_ferry_wild
    )
    changes["piece_name"] = table.name("piece_name", base.piece_name)
    if "cards" in table:
        changes["cards"] = _cards(table) or base.cards
    if "route_points" in table:
        changes["route_points"] = _route_points(table) or base.route_points
    if "tie_breaks" in table:
        listed = table.items("tie_breaks", len(get_args(TieBreak)))
        changes["tie_breaks"] = tuple(listed.choice(item, get_args(TieBreak)) for item in listed)
    if "mandala_points" in table:
        changes["mandala_points"] = _mandala_points(table)
    table.refuse_other_keys(_OTHER_WORDS)
    return replace(base, **changes)


def _cards(rules: Section) -> dict[str, int]:
    table = rules.table("cards", colour_word)
    counts = {colour: table.whole(colour, 0, limits.CARDS, 0) for colour in CARD_COLOURS}
    for word in map(str, table):
        if word not in CARD_COLOURS:
            table.fault(
                word,
                phrase("No card is {word}.", word=quoted(word)),
                suggestion(word, CARD_COLOURS),
            )
    if sum(counts.values()) > limits.CARDS:
        problem = phrase("The deck has {count} cards.", count=sum(counts.values()))
        table.fault(None, problem, phrase("The limit is {most}: remove some.", most=limits.CARDS))
    if rules.raw("cards") == {} or (table and table.sound and not any(map(counts.get, COLOURS))):
        table.fault(
            None, phrase("The deck has no coloured cards."), phrase("Add some, as in red = 12.")
        )
    return {colour: n for colour, n in counts.items() if n or colour == WILD} if table else {}


def _mandala_points(rules: Section) -> tuple[int, ...]:
    listed = rules.items("mandala_points", limits.MANDALA_STEPS)
    points = tuple(listed.whole(item, 0, limits.POINTS) for item in listed)
    if listed.sound and list(points) != sorted(points):
        rules.fault(
            "mandala_points",
            phrase("The Mandala would score less for more tickets."),
            phrase("List the whole bonus for 1 ticket, for 2, and so on, as in [5, 10, 20]."),
        )
    return points


def _route_points(rules: Section) -> dict[int, int]:
    table = rules.table("route_points")
    lengths = range(1, limits.ROUTE_LENGTH + 1)
    points = {n: table.whole(str(n), 0, limits.POINTS) for n in lengths if str(n) in table}
    table.refuse_other_keys()
    if rules.raw("route_points") == {}:
        table.fault(
            None, phrase("No route has points."), phrase("Add some by length, as in 1 = 1, 2 = 2.")
        )
    return points
