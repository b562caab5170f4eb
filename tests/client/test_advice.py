import re
from itertools import islice

import pytest

from engine import Claim, Station, Tunnel
from engine.state import Phase
from maps import built_in_maps
from p2p_ttr.client.advice import Advice, Track, advice_for
from tests.client.games import decisions, own, with_ticket
from tests.engine.staging import Table, cards, route_id, staged
from tests.ui.plain.local import Chair
from tests.ui.screen.bench import Bench


def offer(table, *ends, seat=0):
    return Advice(table.game.view(seat)).route(table.board.routes[route_id(table.board, *ends)])


@pytest.mark.parametrize("name", built_in_maps())
def test_what_is_offered_is_what_is_legal(name):
    table, claims = Table(name), 0
    board, turns = table.board, (v for v in decisions(table) if v.state.phase is Phase.TURN)
    for view in islice(turns, 0, None, 3):
        advice = Advice(view)
        routes = [advice.route(route) for route in board.routes]
        sites = [advice.station(city.name) for city in board.cities]
        offered = {Claim(o.route.id, pay) for o in routes for pay in o.payments}
        offered |= {Station(o.city, pay) for o in sites for pay in o.payments}
        assert offered == {move for move in view.legal if isinstance(move, Claim | Station)}
        assert all(bool(o.obstacle) != bool(o.payments) for o in routes + sites)
        assert advice.payable == {o.route.id for o in routes if not o.obstacle}
        claims += len(offered)
    assert claims


def test_surcharges_are_the_legal_ones_and_spare_wilds():
    table = staged("europe", deck="red blue blue " * 9).give(0, red=3, wild=1)
    assert Advice(table.game.view(0)).surcharges == ()
    table.play(table.claim("Barcelona", "Pamplona", red=2))
    view = table.game.view(0)
    assert Advice(view).surcharges == (cards(red=1), cards(wild=1))
    assert {Tunnel(), *map(Tunnel, Advice(view).surcharges)} == set(view.legal)


def test_routes_for_a_ticket_come_first_then_the_longest_and_like_twins_once():
    table = with_ticket("Kansas City", "Salt Lake City").give(0, red=4)
    first, *others = offers = Advice(table.game.view(0)).affordable
    assert (str(first.route), first.serves) == ("Denver - Salt Lake City", (0,))
    lengths = [each.route.length for each in others if not each.serves]
    assert lengths == sorted(lengths, reverse=True)
    assert [str(each.route) for each in offers].count("Dallas - Houston") == 1


@pytest.mark.parametrize(("seats", "twin"), [(2, Track.CLOSED), (4, Track.CLOSED_TO_ME)])
def test_a_track_says_why_it_cant_be_had(seats, twin):
    table, ends = staged(seats=seats).give(0, white=2), ("Chicago", "Saint Louis")
    assert offer(table, *ends, "white").payments == (cards(white=2),)
    own(table, 0, *ends, "green")
    white = offer(table, *ends, "white")
    assert (white.track, white.payments, bool(white.obstacle)) == (twin, (), True)
    assert [offer(table, *ends, "green", seat=n).track for n in (0, 1)] == [Track.MINE, Track.TAKEN]


def test_stations_with_a_route_to_borrow_come_first():
    table = staged("europe").give(0, red=1)
    own(table, 1, "Wien", "Zagrab")
    offers = Advice(table.game.view(0)).ranked_stations(["Paris", "Wien"])
    assert [(each.city, each.reach) for each in offers] == [("Wien", ("Zagrab",)), ("Paris", ())]


def test_advice_is_worked_out_once_for_a_view():
    game = staged().game
    view = game.view(0)
    assert advice_for(view) is advice_for(view)
    assert advice_for(game.view(1)).view.seat == 1


@pytest.mark.parametrize(("red", "first"), [(3, "pink"), (5, "red")])
def test_both_front_ends_first_offer_the_cards_that_my_tickets_can_spare(red, first):
    def table():
        return with_ticket("Kansas City", "Salt Lake City").give(0, red=red, pink=2, wild=2)

    payments = offer(table(), "Dallas", "Little Rock").payments
    assert (payments[0], payments[-1]) == (cards(**{first: 2}), cards(wild=2))

    chair, bench, same = Chair(table()), Bench(), table()
    assert re.search(f"1. 2 {first}, for Dallas", chair.type("claim dal lit"))
    chair.type("1")
    bench.game, bench.dealer = same.game, same.dealer
    bench.publish()
    bench.press("c", *"dal lit", "enter")
    assert chair.moves == bench.made == [same.claim("Dallas", "Little Rock", **{first: 2})]
