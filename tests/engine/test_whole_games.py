"""Seeded games of random legal moves, with every invariant checked on the way."""

import hashlib
import random
from collections import Counter
from copy import copy
from dataclasses import replace

import pytest

from engine import Claim, Dealer, Draw, Game, IllegalAction, Keep, Pass, Station, Tickets, Tunnel
from engine.legal import route_prices
from engine.needs import DealCards, OfferTickets, SettleOffer
from engine.payments import KINDS, as_cards, paid_colour
from maps import load_map
from tests.engine.staging import Table, every_game

MOST_MOVES = 2000
TABLES = [
    (name, edition, seats)
    for name, edition in every_game()
    for rules in [load_map(name, edition).board.rules]
    for seats in range(rules.min_players, rules.max_players + 1)
]


class Mirrored:
    """Stands in for a game before its dealer, and tells a replica what one seat may learn."""

    def __init__(self, board, seats, seat):
        self.full = Game.new(board, seats, seats - 1)
        self.replica = Game.new(board, seats, seats - 1, known=[seat])
        self.needs, self.holdings, self.seat = self.full.needs, self.full.holdings, seat
        self.boxed = []
        self.offers = {}

    def supply(self, cards, tickets):
        need = self.needs[0]
        assert self.replica.needs == self.needs
        if isinstance(need, OfferTickets):
            self.offers.setdefault(need.seat, []).extend(tickets)
        if isinstance(need, SettleOffer):
            offer = enumerate(self.offers.pop(need.seat))
            self.boxed += [t for place, t in offer if place not in need.kept + need.under]
        self.full.supply(cards, tickets)
        if isinstance(need, DealCards | OfferTickets) and need.seat != self.seat:
            cards, tickets = (), ()
        self.replica.supply(cards, tickets)


def assert_conserved(game, dealer, pair):
    state, board = game.state, game.state.board
    cards = Counter(dealer.deck + [card for card in state.row if card])
    cards.update(state.discards)
    cards.update(state.tunnel.revealed if state.tunnel else ())
    tickets = {*dealer.tickets, *dealer.long_tickets, *dealer.under, *pair.boxed}
    count = len(dealer.tickets + dealer.long_tickets + dealer.under + pair.boxed)
    for seat, (player, holding) in enumerate(zip(state.players, game.holdings, strict=True)):
        cards.update(holding.hand)
        held = {*holding.tickets, *pair.offers.get(seat, ())}
        tickets |= held
        count += len(held)
        assert (player.tickets, player.offered) == (len(holding.tickets), len(holding.offer))
        assert player.cards == sum(holding.hand.values())
        assert all(0 <= player.shown.get(kind, 0) <= n for kind, n in holding.hand.items())
        lengths = [route.length for route in board.routes if state.owners[route.id] == seat]
        assert player.pieces == board.rules.pieces - sum(lengths) >= 0
        assert player.points == sum(board.rules.route_points[length] for length in lengths)
    assert cards == Counter(board.rules.cards)
    assert len(tickets) == count == len(board.tickets)
    assert (state.deck, state.ticket_pile) == (len(dealer.deck), len(dealer.tickets))
    assert None not in state.row or not state.can_draw_blind


def other_moves(view, rng):
    """All the simple moves, and payments near to what could be paid."""
    board = view.board
    yield from (Pass(), Tickets(), Tunnel(), Draw(), *map(Draw, range(-1, board.rules.row + 1)))
    yield from map(Keep, [(), (0,), (0, 1), (1, 0), (0, 0), (0, 1, 2), (0, 1, 2, 3), (9,)])
    for action in rng.choices(view.legal, k=10):
        pay = Counter(dict(getattr(action, "pay", ())))
        pay[rng.choice(KINDS)] += rng.randint(0, 2)
        pay[rng.choice(list(pay))] -= rng.randint(0, 1)
        cards = as_cards(pay)
        yield from (Claim(rng.randint(-1, len(board.routes)), cards), Tunnel(cards))
        yield Station(rng.choice(board.cities).name, cards)
        if isinstance(action, Claim | Station):
            yield replace(action, pay=cards)


def is_unlisted_bundle(view, action):
    """Where any cards stand in for one, a few listed payments speak for all the valid ones."""
    listed = {other.route for other in view.legal if isinstance(other, Claim)}
    if not isinstance(action, Claim) or action.route not in listed:
        return False
    price = route_prices(view.board)[action.route]
    held = Counter(dict(action.pay)) <= Counter(view.hand)
    return bool(price.bundle and held and paid_colour(price, action.pay))


def clone(game):
    return replace(
        game,
        state=game.state.copy(),
        holdings=[holding.copy() for holding in game.holdings],
        needs=copy(game.needs),
        _first_choices=dict(game._first_choices),
    )


def assert_only_listed_moves_apply(game, seat, rng):
    view = game.view(seat)
    listed = set(view.legal)
    assert len(listed) == len(view.legal)
    for action in view.legal:
        clone(game).apply(seat, action)
    for action in other_moves(view, rng):
        if action in listed or is_unlisted_bundle(view, action):
            game.check(seat, action)
            continue
        with pytest.raises(IllegalAction):
            game.apply(seat, action)
    assert game.view(seat) == view


def some_move(legal, rng, hoard):
    """A kind first, so that rare kinds are played too. Hoarders run the piles dry."""
    kinds = list(dict.fromkeys(map(type, legal)))
    weights = [{Draw: 200 if hoard else 8, Claim: 6}.get(kind, 1) for kind in kinds]
    [kind] = rng.choices(kinds, weights)
    return rng.choice([action for action in legal if type(action) is kind])


@pytest.mark.parametrize(("name", "edition", "seats"), TABLES)
def test_a_random_game_keeps_every_invariant_and_ends(name, edition, seats):
    board, seed = load_map(name, edition).board, f"{name}/{edition}/{seats}"
    rng, dealer = random.Random(seed), Dealer.new(board, seed)
    pair = Mirrored(board, seats, rng.randrange(seats))
    game, replica = pair.full, pair.replica
    dealer.serve(pair)
    for move in range(MOST_MOVES):
        assert_conserved(game, dealer, pair)
        assert replica.state.digest() == game.state.digest()
        assert replica.view(pair.seat) == game.view(pair.seat)
        if game.outcome:
            break
        seat = rng.choice(game.deciders)
        if move % 23 == 0 or game.state.tunnel:
            assert_only_listed_moves_apply(game, seat, rng)
        action = some_move(game.legal(seat), rng, hoard=seats == 3)
        game.apply(seat, action)
        replica.apply(seat, action)
        dealer.serve(pair)
    assert game.outcome is not None
    assert replica.outcome == game.outcome
    assert [score.route_points for score in game.outcome.scores] == [
        player.points for player in game.state.players
    ]


def test_a_replica_refuses_more_cards_than_a_rival_holds():
    board = load_map("usa").board
    pair = Mirrored(board, 2, seat=0)
    dealer = Dealer.new(board, 1)
    for seat in range(2):
        dealer.serve(pair)
        pair.full.apply(seat, Keep((0, 1)))
        pair.replica.apply(seat, Keep((0, 1)))
    dealer.serve(pair)
    route = next(route for route in board.routes if route.length == 5)
    with pytest.raises(IllegalAction, match="more cards than the hand holds"):
        pair.replica.apply(1, Claim(route.id, (("wild", 5),)))


def test_a_seeded_game_has_the_same_digests_everywhere():
    table, chain = Table("usa", 4, seed="pinned"), hashlib.sha256()
    while table.game.deciders:
        seat = table.game.deciders[0]
        legal = table.game.legal(seat)
        table.play(legal[chain.digest()[0] % len(legal)], seat)
        chain.update(table.state.digest())
    totals = [score.total for score in table.game.outcome.scores]
    assert chain.hexdigest()[:32] == "12200814a39165d5246640e317e34945"
    assert totals == [-124, 0, -39, -16]
