"""Which cards pay for a route, a tunnel's surcharge or a station."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from engine.actions import Cards
from engine.board import COLOURS, GREY, WILD, Route, Rules
from engine.phrases import listing, phrase, plural, term

KINDS = (*COLOURS, WILD)


class Price(NamedTuple):
    length: int
    colour: str  # GREY takes any one colour
    wilds: int = 0  # this many of the cards must be wild
    takes_wilds: bool = True
    bundle: int = 0  # this many cards of any kind stand in for one ...
    bundles: int = 0  # ... at most this often, and for the required wilds first


def route_price(rules: Rules, route: Route) -> Price:
    takes_wilds = rules.wilds_pay_plain_routes or route.tunnel or route.wilds > 0
    if route.any_cards > 1:
        bundle, bundles = route.any_cards, route.length
    elif route.wilds and rules.cards_for_ferry_wild > 1:
        bundle, bundles = rules.cards_for_ferry_wild, route.wilds
    else:
        bundle, bundles = 0, 0
    return Price(route.length, route.colour, route.wilds, takes_wilds, bundle, bundles)


def surcharge_price(colour: str, extra: int) -> Price:
    return Price(extra, GREY, extra) if colour == WILD else Price(extra, colour)


def station_price(built: int) -> Price:
    return Price(built + 1, GREY)


def as_cards(counts: Mapping[str, int]) -> Cards:
    return tuple((kind, counts[kind]) for kind in KINDS if counts.get(kind, 0) > 0)


def added(first: Cards, second: Cards) -> Cards:
    counts = dict(first)
    for kind, count in second:
        counts[kind] = counts.get(kind, 0) + count
    return as_cards(counts)


def without(hand: Mapping[str, int], cards: Iterable[tuple[str, int]]) -> dict[str, int]:
    """What is left of `hand`; never below zero."""
    left = dict(hand)
    for kind, count in cards:
        left[kind] = max(0, left.get(kind, 0) - count)
    return left


def size(cards: Cards) -> int:
    return sum(count for _, count in cards)


def payments(price: Price, hand: Mapping[str, int]) -> list[Cards]:
    """The ways to pay from `hand`, fewest wilds first.

    Bundles can be made up in thousands of ways, so one stands for each number of them.
    """
    found = list(_plain_payments(price, hand))
    for bundles in range(1, price.bundles + 1):
        found.extend(pay for pay in _bundled_payments(price, hand, bundles) if pay not in found)
    if len(found) > 1:
        found.sort(key=_wilds_in)
    return found


def paid_colour(price: Price, pay: Cards) -> str | None:
    """The colour in which `pay` meets the price (WILD if in none), or None if it doesn't."""
    counts = dict(pay)
    surplus = size(pay) - price.length
    bundles, odd = divmod(surplus, price.bundle - 1) if price.bundle else (0, surplus)
    wilds = counts.get(WILD, 0) if price.takes_wilds else 0
    if odd or not 0 <= bundles <= price.bundles or wilds < price.wilds - bundles:
        return None
    colour = max(_colours_for(price), key=lambda colour: counts.get(colour, 0))
    if counts.get(colour, 0) + wilds < price.length - bundles:
        return None
    return colour if colour in counts else WILD


def cards_text(cards: Cards) -> str:
    """'2 red and 1 wild'."""
    return listing(_counted(*part) for part in cards) or phrase("none")


def price_text(price: Price) -> str:
    """'4 red', or '3 of one colour and 1 wild'."""
    plain = price.length - price.wilds
    parts = [_counted(price.colour, plain)] if plain else []
    text = listing(parts + [_counted(WILD, price.wilds)] * bool(price.wilds)) or phrase("none")
    notes = [] if price.takes_wilds else [phrase("wilds don't count")]
    if price.bundle and price.bundles > price.wilds:
        notes.append(phrase("any {count} cards can replace a card", count=price.bundle))
    elif price.bundle:
        notes.append(phrase("any {count} cards can replace a wild", count=price.bundle))
    if len(notes) > 1:
        return phrase("{cards} ({note}; {other})", cards=text, note=notes[0], other=notes[1])
    return phrase("{cards} ({note})", cards=text, note=notes[0]) if notes else text


def _counted(colour: str, count: int) -> str:
    if colour == GREY:
        return plural("{count} of any colour", "{count} of one colour", count)
    return phrase("{count} {colour}", count=count, colour=term("colour", colour))


def useful_cards(price: Price, hand: Mapping[str, int]) -> Cards:
    """The part of `hand` that comes closest to the price."""
    colour = max(_colours_for(price), key=lambda colour: hand.get(colour, 0))
    return as_cards({colour: hand.get(colour, 0), WILD: hand.get(WILD, 0)})


def _colours_for(price: Price) -> tuple[str, ...]:
    return COLOURS if price.colour == GREY else (price.colour,)


def _wilds_in(pay: Cards) -> int:
    return pay[-1][1] if pay[-1][0] == WILD else 0


def _plain_payments(price: Price, hand: Mapping[str, int]) -> Iterator[Cards]:
    length = price.length
    wilds = hand.get(WILD, 0) if price.takes_wilds else 0
    for colour in _colours_for(price):
        fewest = max(price.wilds, length - hand.get(colour, 0))
        if fewest <= wilds:
            for used in range(fewest, min(wilds + 1, length)):
                yield ((colour, length - used), (WILD, used)) if used else ((colour, length),)
    if wilds >= length:
        yield ((WILD, length),)


def _bundled_payments(price: Price, hand: Mapping[str, int], bundles: int) -> Iterator[Cards]:
    rest = price._replace(length=price.length - bundles, wilds=max(0, price.wilds - bundles))
    for base in _plain_payments(rest, hand) if rest.length else [()]:
        left = without(hand, base)
        owed = bundles * price.bundle
        filler = {}
        # Odd cards are missed least.
        for kind in sorted(KINDS, key=lambda kind: (kind == WILD, left.get(kind, 0))):
            filler[kind] = min(owed, left.get(kind, 0))
            owed -= filler[kind]
        if not owed:
            yield added(base, as_cards(filler))
