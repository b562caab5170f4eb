"""The true odds of what comes next, which the open hands give away.

Where a seat is left out, what it holds unseen counts as if it were still in the piles.
"""

import random
from collections import Counter
from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from engine import Keep, Tickets
from engine.board import WILD
from engine.state import Phase
from p2p_ttr.review.analysis.history import History, Move, Position


def card_odds(position: Position) -> dict[str, float]:
    """Of each kind, as the next card."""
    state = position.state
    cards = _deck(position) if state.deck else +Counter(state.discards)
    return {kind: count / cards.total() for kind, count in cards.items()}


def surcharge_odds(position: Position, colour: str) -> dict[int, float]:
    """Of each surcharge, for a tunnel that is paid in that colour."""
    state = position.state
    wanted = state.board.rules.tunnel_cards
    from_deck = min(wanted, state.deck)
    discards = Counter(state.discards)
    later = _matches(discards, colour, min(wanted - from_deck, discards.total()))
    odds: dict[int, float] = {}
    for first, chance in _matches(_deck(position), colour, from_deck).items():
        for more, share in later.items():
            odds[first + more] = odds.get(first + more, 0.0) + chance * share
    return odds


def _matches(cards: Counter[str], colour: str, turned: int) -> dict[int, float]:
    total, hits = cards.total(), sum(cards[kind] for kind in {colour, WILD})
    ways = {n: comb(hits, n) * comb(total - hits, turned - n) for n in range(turned + 1)}
    return {n: count / comb(total, turned) for n, count in ways.items() if count}


def _deck(position: Position) -> Counter[str]:
    state = position.state
    cards = Counter(state.board.rules.cards)
    cards.subtract(state.discards)
    cards.subtract(card for card in state.row if card)
    for player, holding in zip(state.players, position.holdings, strict=True):
        cards.subtract(holding.hand if holding else player.shown)
    return +cards


class Offer(NamedTuple):
    """One that was made, and the piles that it came from."""

    seat: int
    move: Move | None  # None for the first
    tickets: tuple[int, ...]
    sources: tuple[tuple[tuple[int, ...], int], ...]  # each pile, and how many came from it

    def another(self, rng: random.Random) -> list[int]:
        """One that might as well have come."""
        return [ticket for pile, count in self.sources for ticket in rng.sample(pile, count)]


def offers(history: History) -> Iterator[Offer]:
    """Those of the open seats."""
    board, positions = history.board, history.positions
    rules = board.rules
    long = tuple(ticket.id for ticket in board.tickets if ticket.long)
    short = tuple(ticket.id for ticket in board.tickets if not ticket.long)
    pile, under = set(short), set[int]()
    for seat in history.open_seats:
        first = tuple(positions[0].view(seat).holding.offer)
        longs = sum(ticket in long for ticket in first)
        yield Offer(seat, None, first, ((long, longs), (short, len(first) - longs)))
        pile -= set(first)
    for move in history.moves:
        before, is_open = positions[move.moment], move.seat in history.open_seats
        state = before.state
        if isinstance(move.action, Tickets):
            after = positions[move.moment + 1]
            count = after.state.players[move.seat].offered
            on_top = min(count, state.ticket_pile)
            sources = [(tuple(sorted(pile)), on_top)]
            if count > on_top:
                # With a seat left out, `pile` still has the tickets that it put under.
                unknown = pile if len(pile) > on_top else set()
                sources.append((tuple(sorted(under | unknown)), count - on_top))
                pile, under = pile | under, set()
            if is_open:
                tickets = tuple(after.view(move.seat).holding.offer)
                if all(len(source) >= taken for source, taken in sources):
                    yield Offer(move.seat, move, tickets, tuple(sources))
                pile -= set(tickets)
        elif isinstance(move.action, Keep) and is_open:
            returns = rules.first_returns if state.phase is Phase.FIRST_TICKETS else rules.returns
            offer = before.view(move.seat).holding.offer
            if returns == "bottom":
                under |= set(offer) - {offer[place] for place in move.action.places} - set(long)
