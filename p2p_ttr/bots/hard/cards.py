"""Counts the cards, and reckons how many draws a list of routes still takes."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from engine import View
from engine.actions import Cards
from engine.board import GREY, WILD, Board, Route
from p2p_ttr.bots.hard.weights import Weights
from p2p_ttr.bots.planning.graph import Edge

_SURCHARGE = 0.8  # cards to have in reserve for a tunnel
_FERRY_WILD = 2.4  # draws for a wild that nothing else can stand in for
_NO_WILD = 2.2  # how much longer it takes to draw a card for which no wild may stand in


class Bill(NamedTuple):
    """The cards for one link or station."""

    colours: tuple[int, ...]  # any one of these, numbered as in Board.colours
    cards: float
    wilds: int = 0  # beside `cards`
    takes_wilds: bool = True


def bill_for(board: Board, link: Edge, tracks: Sequence[Route]) -> Bill:
    printed = [track.colour for track in tracks]
    colours = [n for n, colour in enumerate(board.colours) if GREY in printed or colour in printed]
    cards = link.length - link.wilds + (_SURCHARGE if link.tunnel else 0)
    return Bill(tuple(colours) or (0,), cards, link.wilds, link.takes_wilds)


def deck_odds(view: View) -> dict[str, float]:
    """The chance of each kind of card on top of the deck, by what this seat has seen."""
    state = view.state
    left = {kind: view.board.rules.cards.get(kind, 0) for kind in (*view.board.colours, WILD)}
    for kind in left:
        discarded = state.discards.get(kind, 0)
        shown = sum(p.shown.get(kind, 0) for s, p in enumerate(state.players) if s != view.seat)
        seen = view.hand.get(kind, 0) + state.row.count(kind) + discarded + shown
        left[kind] = max(0, left[kind] - seen) if state.deck else discarded
    total = sum(left.values()) or 1
    return {kind: count / total for kind, count in left.items()}


class CardSupply:
    """A hand, less the bills that have been put to it."""

    __slots__ = ("flat", "lack", "peak", "rarity", "strict", "wilds")

    def __init__(
        self,
        lack: list[float],
        strict: list[float] | None,
        wilds: float,
        rarity: list[float],
        flat: float,
        peak: float,
    ) -> None:
        self.lack = lack  # by colour; below zero where cards are spare
        self.wilds = wilds
        self.strict = strict  # the same for the bills that take no wilds; None if all do
        self.rarity = rarity
        self.flat, self.peak = flat, peak

    @classmethod
    def of(cls, view: View, odds: dict[str, float], weights: Weights) -> "CardSupply":
        state, colours = view.state, view.board.colours
        # What will come by: the row, the deck, and in part the discards after their shuffle.
        supply = [
            2 + state.row.count(c) * 2 + odds[c] * state.deck + state.discards.get(c, 0) / 3
            for c in colours
        ]
        usual = 0.0
        for cards in supply:
            usual += cards / len(supply)
        lack = [-float(view.hand.get(colour, 0)) for colour in colours]
        return cls(
            lack,
            None if view.board.rules.wilds_pay_plain_routes else lack[:],
            view.hand.get(WILD, 0),
            [usual / cards for cards in supply],
            weights.card_flat,
            weights.card_peak * len(colours) / 8,
        )

    def copy(self) -> "CardSupply":
        strict = self.strict and self.strict[:]
        return CardSupply(self.lack[:], strict, self.wilds, self.rarity, self.flat, self.peak)

    def plus(self, colours: Sequence[str], cards: Cards, sign: int = 1) -> "CardSupply":
        supply = self.copy()
        for kind, count in cards:
            if kind == WILD:
                supply.wilds += sign * count
            else:
                supply.lack[colours.index(kind)] -= sign * count
                if supply.strict:
                    supply.strict[colours.index(kind)] -= sign * count
        return supply

    def after(self, bills: Iterable[Bill]) -> "CardSupply":
        """`bills` come in the order of `strictest_first`."""
        supply = self.copy()
        for bill in bills:
            supply.charge(bill)
        return supply

    def charge(self, bill: Bill) -> None:
        """Takes the colour that covers the bill with least to spare, or else comes closest."""
        colours, cards, wilds, takes_wilds = bill
        lack = self.lack
        strict = None if takes_wilds else self.strict
        best = colours[0]
        if len(colours) > 1:
            least = 1e9
            for colour in colours:
                short = lack[colour] + cards
                if strict and short > 0:
                    short += (_NO_WILD - 1) * max(0.0, strict[colour] + cards)
                misfit = short + self.rarity[colour] / 4 if short > 0 else -short / 100
                if misfit < least:
                    best, least = colour, misfit
        lack[best] += cards
        self.wilds -= wilds
        if strict:
            strict[best] += cards

    def draws(self) -> float:
        """Cards to draw before all bills can be paid. Many of one colour are the slowest."""
        wilds, ferries = self.wilds, 0.0
        if wilds < 0:
            ferries, wilds = -wilds * _FERRY_WILD, 0
        if self.strict:
            return ferries + self._strict_draws(self.strict, wilds)
        total = squares = 0.0
        for short, rarity in zip(self.lack, self.rarity, strict=True):
            if short > 0:
                total += short
                squares += short * short * rarity
        if total <= wilds:
            return ferries
        share = 1 - wilds / total
        return ferries + share * (self.flat * total + self.peak * sqrt(squares))

    def _strict_draws(self, strict: list[float], wilds: float) -> float:
        """Wilds make up only for those cards of a colour that its own tunnels and ferries lack."""
        lacking = []
        loose = 0.0
        for short, must, rarity in zip(self.lack, strict, self.rarity, strict=True):
            if short > 0:
                must = must if must > 0 else 0.0
                lacking.append((must, short - must, rarity))
                loose += short - must
        share = 1 - wilds / loose if loose > wilds else 0.0
        total = squares = 0.0
        for must, may, rarity in lacking:
            total += must + may * share
            slow = must * _NO_WILD + may * share
            squares += slow * slow * rarity
        return self.flat * total + self.peak * sqrt(squares)

    def spare(self) -> float:
        """Cards that no bill has a use for."""
        spare, wilds = 0.0, self.wilds
        for short in self.lack:
            if short < 0:
                spare -= short
            else:
                wilds -= short
        return spare + 2 * wilds if wilds > 0 else spare


def strictest_first(bills: Iterable[Bill]) -> list[Bill]:
    return sorted(bills, key=lambda bill: (len(bill.colours), bill.takes_wilds, -bill.cards))
