"""Positions with one plainly right move."""

from itertools import pairwise

import pytest

from engine import Claim, Draw, Keep, Station, Tickets, Tunnel
from engine.state import Phase
from p2p_ttr.bots import LEVELS, choose, hint
from p2p_ttr.bots.hard.cards import Bill, CardSupply, deck_odds
from p2p_ttr.bots.hard.threats import threats_of
from p2p_ttr.bots.hard.tuned import weights_for
from tests.engine.staging import route_id, staged


def ticket(table, a, b):
    return next(t.id for t in table.board.tickets if {t.goals[0].a, t.goals[0].b} == {a, b})


def hold(table, *pairs):
    table.game.holdings[0].tickets = [ticket(table, *pair) for pair in pairs]
    table.state.players[0].tickets = len(pairs)


def build(table, seat, *cities):
    for a, b in pairwise(cities):
        route = table.board.routes[route_id(table.board, a, b)]
        table.state.owners[route.id] = seat
        table.state.players[seat].pieces -= route.length


def move(table, level):
    return choose(level, table.game.view(0), 0)


def ends(table, claim):
    assert isinstance(claim, Claim)
    route = table.board.routes[claim.route]
    return {route.a, route.b}


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_turn_finishes_a_ticket_before_a_longer_route(level):
    table = staged().give(0, red=2, blue=3)
    hold(table, ("Denver", "El Paso"))
    build(table, 0, "Denver", "Santa Fe")
    table.state.turns_left = 1
    assert ends(table, move(table, level)) == {"Santa Fe", "El Paso"}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_one_card_that_a_ticket_lacks_is_taken_from_the_row(level):
    table = staged(row="red orange green blue pink").give(0, blue=4)
    hold(table, ("Miami", "New York"))
    build(table, 0, "New York", "Washington", "Raleigh", "Atlanta")
    build(table, 1, "Charleston", "Miami", "New Orleans")
    table.leave_tickets(0)
    assert move(table, level) == Draw(3)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_in_the_last_round_only_tickets_that_are_done_are_kept(level):
    table = staged().give(0, red=6, wild=6)
    hold(table)
    build(table, 0, "Denver", "Santa Fe", "El Paso")
    offer = [("Houston", "Kansas City"), ("Denver", "El Paso"), ("Atlanta", "Washington")]
    table.game.holdings[0].offer = [ticket(table, *pair) for pair in offer]
    table.state.players[0].offered = 3
    table.state.phase, table.state.turns_left = Phase.KEEP_TICKETS, 1
    assert move(table, level) == Keep((1,))


@pytest.mark.parametrize("level", LEVELS)
def test_a_station_saves_a_ticket_that_is_cut_off(level):
    table = staged("europe").give(0, red=1)
    hold(table, ("Edinburgh", "Paris"))
    build(table, 0, "London", "Dieppe", "Paris")
    build(table, 1, "Edinburgh", "London")
    if level == "expert":  # it may put the station off while there is time
        table.state.turns_left = 1
    action = move(table, level)
    assert isinstance(action, Station) and action.city in ("Edinburgh", "London")


@pytest.mark.parametrize("level", LEVELS)
def test_a_tunnel_that_failed_is_not_tried_again_at_once(level):
    table = staged("europe", deck="wild " * 3 + "black " * 30).give(0, red=2)
    hold(table, ("Smyrna", "Sofia"))
    build(table, 0, "Sofia", "Constantinople")
    table.play(table.claim("Constantinople", "Smyrna", red=2))
    assert move(table, level) == Tunnel()
    table.play(Tunnel())
    table.draw_two()
    action = move(table, level)
    assert not (isinstance(action, Claim) and table.board.routes[action.route].tunnel)


@pytest.mark.parametrize("level", LEVELS)
def test_a_surcharge_is_paid_when_it_can_be(level):
    table = staged("europe", deck="red " + "black " * 30).give(0, red=3, wild=1)
    table.play(table.claim("Constantinople", "Smyrna", red=2))
    assert move(table, level) == Tunnel((("red", 1),))


def test_hard_first_takes_the_route_that_has_no_way_round():
    table = staged().give(0, orange=3, red=2)
    hold(table, ("Las Vegas", "New York"), ("Denver", "El Paso"))
    build(table, 0, "Salt Lake City", "Denver", "Omaha", "Chicago", "Pittsburgh", "New York")
    build(table, 1, "Las Vegas", "Los Angeles")
    action, line = hint(table.game.view(0))
    assert ends(table, action) == {"Las Vegas", "Salt Lake City"}
    assert "a rival may take it first" in line


def test_hard_cuts_a_rival_in_two_when_that_costs_it_little():
    table = staged().give(0, red=2, white=6, black=2).leave_tickets(0)
    hold(table, ("Denver", "El Paso"))
    build(table, 0, "Denver", "Santa Fe", "El Paso", "Dallas", "Houston")
    build(table, 1, "Los Angeles", "El Paso", "Houston")
    build(table, 1, "New Orleans", "Miami", "Atlanta")
    action, line = hint(table.game.view(0))
    assert ends(table, action) == {"Houston", "New Orleans"}
    assert "a rival seems to need it" in line


def test_hard_draws_no_tickets_that_it_has_no_time_for():
    table = staged().give(0).give(1, red=12)
    hold(table, ("Denver", "El Paso"))
    build(table, 0, "Denver", "Santa Fe", "El Paso")
    table.state.players[1].pieces = 5
    assert move(table, "hard") != Tickets()


def test_cards_that_were_seen_are_not_expected_from_the_deck():
    table = staged(row="red red blue blue blue", discards="red " * 3).give(0, red=4)
    table.state.players[1].shown = {"red": 3}
    odds = deck_odds(table.game.view(0))
    assert odds["red"] == 0
    assert odds["blue"] == 9 / (110 - 12 - 3)


def test_wilds_do_not_make_up_for_the_colour_of_a_plain_route():
    table = staged("switzerland").give(0, red=4, wild=3)
    view, colours = table.game.view(0), table.board.colours
    supply = CardSupply.of(view, deck_odds(view), weights_for(table.board))
    red, blue = (colours.index("red"),), (colours.index("blue"),)
    assert supply.after([Bill(red, 4), Bill(blue, 3)]).draws() == 0
    plain = supply.after([Bill(blue, 3, takes_wilds=False)]).draws()
    assert supply.after([Bill(red, 4), Bill(blue, 3, takes_wilds=False)]).draws() == plain > 3


def test_the_routes_that_score_best_are_the_likeliest_to_be_lost():
    table = staged("switzerland")
    threats = threats_of(table.state, 0, weights_for(table.board))
    long, short = (
        [threats.threats[link.id] for link in threats.open if link.length == length]
        for length in (6, 2)
    )
    assert min(long) > 0.45 > max(short)
