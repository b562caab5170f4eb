"""Payments, against a check that tries every way of putting cards on a route's spaces."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from engine.legal import route_prices
from engine.payments import as_cards, paid_colour, payments, size
from maps import built_in_maps, load_map

PRICES = sorted({p for name in built_in_maps() for p in route_prices(load_map(name).board)})


def covers(price, pay):
    pile = tuple(sorted(Counter(dict(pay)).elements()))
    colours = {*pile, "red"} - {"wild"} if price.colour == "grey" else {price.colour}

    @cache
    def fill(space, left, colour):
        if space == price.length:
            return not left
        fitting = ["wild"] * price.takes_wilds + [colour] * (space >= price.wilds)
        options = {(card,) for card in fitting if card in left}
        if space < price.bundles:
            options |= set(combinations(left, price.bundle))
        rests = (tuple((Counter(left) - Counter(used)).elements()) for used in options)
        return any(fill(space + 1, rest, colour) for rest in rests)

    return any(fill(0, pile, colour) for colour in colours)


@pytest.mark.parametrize("seed", range(2))
def test_exactly_the_valid_payments_are_accepted_and_listed(seed):
    rng = random.Random(seed)
    for price in PRICES:
        colour = "red" if price.colour == "grey" else price.colour
        other = "blue" if colour == "green" else "green"
        hand = {
            colour: rng.randint(price.length - 1, price.length),
            other: rng.randint(0, 3),
            "wild": rng.randint(1, 3),
        }
        counts = product(*(range(count + 1) for count in hand.values()))
        tried = [as_cards(dict(zip(hand, pick, strict=True))) for pick in counts]
        valid = {pay for pay in tried if covers(price, pay)}
        assert {pay for pay in tried if paid_colour(price, pay)} == valid, (price, hand)
        listed = payments(price, hand)
        assert len(set(listed)) == len(listed)
        if price.bundle:
            assert set(listed) <= valid
            assert set(map(size, listed)) == set(map(size, valid)), (price, hand)
        else:
            assert set(listed) == valid, (price, hand)
