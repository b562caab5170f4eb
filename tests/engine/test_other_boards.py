"""Tunnels, ferries, stations, long tickets, and the wild rules of the northern and Swiss boards."""

import pytest

from engine import Claim, Draw, Keep, Station, Tickets, Tunnel
from engine.events import TunnelTried
from engine.state import Phase
from tests.engine.staging import Table, cards, staged

TUNNEL = ("Barcelona", "Pamplona")  # grey, 2 long


def dig(deck, hand, pay, **piles):
    table = staged("europe", deck=deck, **piles).give(0, **hand)
    claim = table.claim(*TUNNEL, **pay)
    table.play(claim)
    return table, claim.route


def test_a_tunnel_costs_one_more_for_each_wild_and_each_card_of_the_colour_laid():
    table, route = dig("red wild blue green", {"red": 3, "wild": 2, "blue": 2}, {"red": 2})
    assert table.game.legal(0) == [Tunnel(cards(red=1, wild=1)), Tunnel(cards(wild=2)), Tunnel()]
    table.refuses(Tunnel(cards(blue=2)), "needs 2 red")
    table.refuses(Tunnel(cards(red=2)), "takes 4 red; you have 3 red")
    table.refuses(Draw(), "surcharge")
    table.play(Tunnel(cards(red=1, wild=1)))
    player = table.state.players[0]
    assert (table.state.owners[route], player.pieces, player.points) == (0, 43, 2)
    assert table.hand(0) == {"blue": 2, "wild": 1}
    assert table.state.discards == {"red": 4, "wild": 2, "blue": 1}


def test_a_tunnel_with_no_surcharge_is_built_at_once():
    table, route = dig("blue blue green red", {"red": 2}, {"red": 2})
    assert (table.state.owners[route], table.state.turn) == (0, 1)
    table.refuses(Tunnel(), "not building a tunnel")


def test_a_tunnel_laid_in_wilds_counts_and_takes_only_wilds():
    table, route = dig("red wild red", {"red": 3, "wild": 3}, {"wild": 2})
    assert table.game.legal(0) == [Tunnel(cards(wild=1)), Tunnel()]
    table.refuses(Tunnel(cards(red=1)), "needs 1 wild")
    table.play(Tunnel(cards(wild=1)))
    assert (table.state.owners[route], table.hand(0)) == (0, {"red": 3})


def test_a_player_who_cannot_pay_is_still_asked_and_gets_the_cards_back():
    table, route = dig("red red red blue", {"red": 2}, {"red": 2})
    assert (table.state.phase, table.game.legal(0)) == (Phase.TUNNEL, [Tunnel()])
    table.play(Tunnel())
    assert (table.state.owners[route], table.hand(0), table.state.turn) == (None, {"red": 2}, 1)
    assert (table.state.discards, table.state.players[0].pieces) == ({"red": 3}, 45)


@pytest.mark.parametrize(("deck", "discards"), [("red", "blue"), ("red", ""), ("", "")])
def test_only_the_cards_that_exist_are_revealed(deck, discards):
    table, route = dig(deck, {"red": 2}, {"red": 2}, discards=discards)
    revealed = tuple(f"{deck} {discards}".split())
    assert table.events(TunnelTried) == [TunnelTried(0, route, revealed, revealed.count("red"))]


def test_each_symbol_of_a_ferry_takes_a_wild():
    table = staged("europe").give(0, red=6, wild=3)
    assert table.payments("Palermo", "Smyrna") == [{"red": 4, "wild": 2}, {"red": 3, "wild": 3}]
    table.refuses(table.claim("Palermo", "Smyrna", red=5, wild=1), "4 of one colour and 2 wild")
    assert table.payments("Amsterdam", "London") == [{"wild": 2}]
    table.refuses(table.claim("Amsterdam", "London", red=1, wild=1), "needs 2 wild")


def test_stations_cost_one_two_and_three_cards_of_a_colour_and_a_city_holds_one():
    table = staged("europe").give(0, red=6, blue=1, wild=1).give(1, red=1)
    table.refuses(Station("Paris", cards(red=2)), "needs 1 of any colour")
    table.refuses(Station("Atlantis", cards(red=1)), "no such city")
    table.play(Station("Paris", cards(red=1)))
    table.refuses(Station("Paris", cards(red=1)), "already has a station")
    table.draw_two()
    table.refuses(Station("Wien", cards(red=1, blue=1)), "needs 2 of one colour")
    table.play(Station("Wien", cards(blue=1, wild=1)))
    table.draw_two()
    table.play(Station("Roma", cards(red=3)))
    table.draw_two()
    table.refuses(Station("Riga", cards(red=2)), "no stations left")
    player = table.state.players[0]
    assert (player.stations, player.pieces, player.cards) == (("Paris", "Wien", "Roma"), 45, 2)
    staged().give(0, red=1).refuses(Station("Miami", cards(red=1)), "map has no stations")


def test_a_long_ticket_is_dealt_only_at_the_start_and_may_be_returned():
    table = Table("europe")
    assert [ticket.long for ticket in table.game.view(0).offer] == [True, False, False, False]
    table.play(Keep((1, 2)), 0)
    table.play(Keep((0, 3)), 1)
    assert table.state.tickets_left == 40 - 6
    while table.state.tickets_left:
        table.play(Tickets())
        assert not any(ticket.long for ticket in table.game.view(table.state.turn).offer)
        table.play(Keep((0,)))
    assert sum(player.tickets for player in table.state.players) == 4 + 34


@pytest.mark.parametrize("name", ["nordic-countries", "switzerland"])
class TestWildsAreForTunnelsAndFerries:
    def test_two_face_up_wilds_may_be_taken(self, name):
        table = staged(name, row="wild wild red blue pink").give(0)
        table.play(Draw(0))
        table.play(Draw(1))
        assert (table.hand(0), table.state.turn) == ({"wild": 2}, 1)

    def test_wilds_alone_pay_for_nothing_else(self, name):
        table = staged(name).give(0, wild=6)
        routes = table.board.routes
        claimable = {action.route for action in table.game.legal(0) if isinstance(action, Claim)}
        assert claimable == {route.id for route in routes if route.tunnel or route.wilds}
        plain = next(r for r in routes if r.id not in claimable and r.length == 2)
        table.refuses(Claim(plain.id, cards(wild=2)), "wilds don't count")

    def test_returned_tickets_leave_the_game(self, name):
        table = Table(name)
        table.play(Keep((0, 1)))
        table.begin().play(Tickets())
        table.play(Keep((0,)))
        assert table.state.tickets_left == 46 - 13


def test_any_three_cards_replace_the_wild_of_a_northern_ferry():
    table = staged("nordic-countries")
    ferry = next(r for r in table.board.routes if (r.length, r.wilds, r.colour) == (2, 1, "grey"))
    table.give(0, red=1, blue=1, green=1)
    table.refuses(Claim(ferry.id, cards(red=1, blue=1, green=1)), "3 cards can replace a wild")
    table.give(0, red=1, blue=1, green=1, black=1)
    table.play(Claim(ferry.id, cards(red=1, blue=1, green=1, black=1)))
    assert (table.state.players[0].pieces, table.hand(0)) == (38, {})


def test_any_four_cards_replace_one_on_the_way_to_murmansk():
    table = staged("nordic-countries").give(0, green=8, red=2, blue=1, wild=1)
    table.refuses(table.claim("Lieksa", "Murmansk", green=8, wild=1), "4 cards can replace a card")
    table.play(table.claim("Lieksa", "Murmansk", green=8, red=2, blue=1, wild=1))
    assert (table.state.players[0].points, table.state.players[0].pieces) == (27, 31)
