import random
from collections import Counter
from copy import deepcopy
from dataclasses import replace

import pytest

from engine import Dealer, Draw, Game, Tickets
from maps import load_map
from p2p_ttr.bots import choose
from p2p_ttr.review.analysis.history import History, Position, play_out
from p2p_ttr.review.analysis.luck import luck_tasks
from p2p_ttr.review.analysis.odds import card_odds, offers, surcharge_odds
from p2p_ttr.review.analysis.worth import OfferScorer, card_worths, surcharge_worths
from p2p_ttr.review.model import Chance
from tests.bots.test_positions import build, hold, ticket
from tests.engine.staging import Table, staged
from tests.review.games import played, without


def position_of(game):
    return Position(game.state.copy(), tuple(holding.copy() for holding in game.holdings))


def events_of(history):
    return [pair for task in luck_tasks(history, 0) for pair in task()]


@pytest.mark.parametrize("name", ["usa", "switzerland", "europe"])
def test_the_odds_are_those_of_the_dealers_own_piles(name):
    board = load_map(name).board
    game, dealer = Game.new(board, 3), Dealer.new(board, 1)
    piles = []

    def greedy(view):
        deck = Counter(dealer.deck or view.state.discards)
        odds = {kind: count / deck.total() for kind, count in deck.items() if count}
        assert view.state.tunnel or card_odds(position_of(game)) == odds
        wants = Tickets() in view.legal and len(view.state.log) % 5 == 0
        action = Tickets() if wants else choose("easy", view, 0)
        if action == Tickets():
            piles.append([sorted(dealer.tickets), sorted(dealer.under)])
        return action

    later = [offer for offer in offers(play_out(game, dealer, greedy)) if offer.move]
    assert len(later) == len(piles) > 5
    for offer, real in zip(later, piles, strict=True):
        assert [list(pile) for pile, _ in offer.sources] == real[: len(offer.sources)]
        assert len(offer.another(random.Random(0))) == len(offer.tickets)
    assert name == "switzerland" or any(len(offer.sources) > 1 for offer in later)


def luck_with_top(table, action, cards):
    """Of one move, had these been the next cards."""
    board = table.board
    game, dealer = deepcopy((table.game, table.dealer), {id(board): board})
    before = position_of(game)
    dealer.deck += cards
    game.apply(0, action)
    dealer.serve(game)
    history = History((before, position_of(game)), played("new-york").outcome)
    (event,) = (event for _, event in list(luck_tasks(history, 0))[-1]())
    return event.points


def test_the_luck_of_a_draw_averages_exactly_zero():
    table = Table().begin()
    deck = Counter(table.dealer.deck)
    luck = {kind: luck_with_top(table, Draw(), [kind]) for kind in deck}
    assert sum(luck[kind] * count for kind, count in deck.items()) == pytest.approx(0)
    assert luck["wild"] > 0 > min(luck.values())


def test_the_luck_of_a_tunnel_averages_exactly_zero():
    table = Table("europe", top="red red red red").begin()
    hold(table, ("Smyrna", "Sofia"))
    claim = table.claim("Constantinople", "Smyrna", red=2)
    odds = surcharge_odds(position_of(table.game), "red")
    luck = [luck_with_top(table, claim, ["red"] * n + ["blue"] * (3 - n)) for n in range(4)]
    assert sum(luck[n] * chance for n, chance in odds.items()) == pytest.approx(0)
    assert luck[0] > 0 > luck[3]


def test_a_tunnel_takes_the_rest_of_the_deck_and_then_the_discards():
    table = Table("europe").begin()
    table.state.discards = dict(Counter(table.dealer.deck))
    table.state.discards["red"] -= 1
    table.state.deck = 1
    odds = surcharge_odds(position_of(table.game), "red")
    assert sorted(odds) == [1, 2, 3] and sum(odds.values()) == pytest.approx(1)


def test_the_card_that_a_ticket_lacks_is_worth_most_until_it_is_too_late():
    table = staged().give(0, blue=4)
    hold(table, ("Miami", "New York"))
    build(table, 0, "New York", "Washington", "Raleigh", "Atlanta")
    build(table, 1, "Charleston", "Miami", "New Orleans")
    table.state.players[1].pieces, table.state.players[1].hidden = 5, 9
    worths = card_worths(table.game.view(0))
    assert worths["wild"] >= worths["blue"] > worths["green"] + 1
    table.state.turns_left = 2
    assert set(card_worths(table.game.view(0)).values()) == {0}


def test_a_last_tunnel_is_worth_its_route_and_its_ticket():
    table = staged("europe").give(0, red=3)
    hold(table, ("Smyrna", "Sofia"))
    build(table, 0, "Sofia", "Constantinople")
    table.state.turns_left = 1
    claim = table.claim("Constantinople", "Smyrna", red=2)
    free, paid, failed = surcharge_worths(table.game.view(0), claim, "red", 2)
    assert free == paid == failed + 2 + 2 * 5


@pytest.mark.parametrize("turns_left", [None, 1])
def test_an_offer_is_worth_more_with_a_ticket_that_is_done(turns_left):
    table = staged()
    hold(table)
    build(table, 0, "Denver", "Santa Fe", "El Paso")
    table.state.players[0].pieces = 3
    table.play(Tickets())
    table.state.turns_left = turns_left
    far = [ticket(table, "Miami", "New York"), ticket(table, "Los Angeles", "Miami")]
    scorer, done = OfferScorer(table.game.view(0)), ticket(table, "Denver", "El Paso")
    assert scorer.best([*far, done])[1] == [done]
    gain = scorer.worth([*far, done]) - scorer.worth(far)
    assert gain == pytest.approx(4 + 10, abs=0 if turns_left else 3)


def test_every_chance_event_of_an_open_seat_is_counted_once():
    history = without(played("new-york", 3), 1)
    events = events_of(history)
    assert {seat for seat, _ in events} == {0, 2}
    own = sorted((event for seat, event in events if seat == 2), key=lambda event: event.moment)
    drawn = [card for event in own if event.kind is Chance.DRAW for card in event.cards]
    assert drawn == history.positions[-1].holdings[2].dealt
    asked = sum(move.seat == 2 and move.action == Tickets() for move in history.moves)
    assert sum(event.kind is Chance.OFFER for event in own) == 1 + asked


def test_steps_are_those_of_the_record():
    history = played("new-york")
    steps = range(100, 100 + 3 * len(history.positions[-1].state.log), 3)
    renumbered = events_of(replace(history, event_steps=steps))
    assert [event.step for _, event in renumbered] == [steps[e.step] for _, e in events_of(history)]
