import pytest

from engine import Draw, Keep, Tickets
from engine.events import LastRound
from engine.notation import view_json
from engine.state import Phase
from engine.ways import cheapest_way
from tests.engine.staging import Table, route_id, staged

# Players, pieces, cards, hand, tickets, first offer and least kept, later offer, doubles from.
SET_UPS = {
    ("usa", ""): (6, 45, 110, 4, 69, 3, 2, 3, 4),
    ("usa", "base"): (5, 45, 110, 4, 30, 3, 2, 3, 4),
    ("usa", "1910"): (5, 45, 110, 4, 35, 3, 2, 3, 4),
    ("usa", "mega"): (5, 45, 110, 4, 69, 5, 3, 4, 4),
    ("usa", "big-cities"): (5, 45, 110, 4, 35, 4, 2, 4, 4),
    ("new-york", ""): (4, 15, 44, 2, 18, 2, 1, 2, 3),
    ("europe", ""): (5, 45, 110, 4, 46, 4, 2, 3, 4),
    ("london", ""): (4, 17, 44, 2, 20, 2, 1, 2, 3),
    ("nordic-countries", ""): (3, 40, 110, 4, 46, 5, 2, 3, 3),
    ("switzerland", ""): (3, 40, 110, 4, 46, 5, 2, 3, 3),
}


@pytest.mark.parametrize(("name", "edition"), SET_UPS)
def test_each_game_is_dealt_and_offers_tickets_as_its_rulebook_says(name, edition):
    seats, pieces, deck, hand, tickets, first, least, later, doubles = SET_UPS[name, edition]
    table = Table(name, seats, edition)
    state, rules = table.state, table.board.rules
    assert (rules.max_players, rules.doubles_from) == (seats, doubles)
    assert {(p.pieces, p.cards, p.offered) for p in state.players} == {(pieces, hand, first)}
    assert state.deck + sum(state.discards.values()) == deck - seats * hand - 5
    assert len(table.board.tickets) == tickets
    table.refuses(Draw(), "First choose")
    table.refuses(Keep(tuple(range(least - 1))), f"at least {least}")
    table.play(Keep(tuple(range(least))))
    table.begin().play(Tickets())
    assert state.players[0].offered == later
    table.refuses(Keep(()), "at least 1")
    table.play(Keep((1,)))
    assert (state.players[0].tickets, state.turn) == (least + 1, 1)


def test_only_offered_tickets_are_kept_and_each_once():
    table = Table()
    for places in [(0, 3), (1, 1), (-1, 0)]:
        table.refuses(Keep(places), "each once")
    table.begin().refuses(Keep((0,)), "no tickets on offer")


def test_first_tickets_are_chosen_in_any_order_and_go_under_in_seat_order():
    table = Table(seats=3, first=1)
    returned = [holding.offer[2] for holding in table.game.holdings]
    table.play(Keep((0, 1)), 2)
    table.refuses(Keep((0, 1)), "not your turn", seat=2)
    assert table.game.deciders == [0, 1]
    table.play(Keep((0, 1)), 0)
    table.play(Keep((0, 1)), 1)
    assert table.dealer.under == returned
    assert (table.game.deciders, table.state.tickets_left) == ([1], 69 - 6)


@pytest.mark.parametrize("left", [1, 2])
def test_a_short_pile_is_offered_whole(left):
    table = staged().leave_tickets(left)
    table.play(Tickets())
    assert len(table.game.view(0).offer) == left
    table.refuses(Keep(()), "at least 1")
    table.play(Keep(tuple(range(left))))
    table.refuses(Tickets(), "no tickets left")
    assert table.game.deciders == [1]


def test_returned_tickets_come_back_after_the_rest_of_the_pile():
    table = staged().leave_tickets(4)
    last = table.dealer.tickets[0]
    table.play(Tickets())
    returned = table.game.holdings[0].offer[1:]
    table.play(Keep((0,)))
    table.play(Tickets())
    first, *others = table.game.holdings[1].offer
    assert (first, sorted(others)) == (last, sorted(returned))


def test_everyone_has_one_more_turn_and_the_count_never_restarts():
    table = staged(seats=3).give(0, wild=1).give(1, wild=1).give(2, wild=1)
    for player, pieces in zip(table.state.players, [4, 3, 3], strict=True):
        player.pieces = pieces
    table.play(table.claim("Dallas", "Houston", wild=1))
    assert table.state.turns_left is None
    table.play(table.claim("Seattle", "Vancouver", wild=1))
    table.play(table.claim("Seattle", "Portland", wild=1))
    table.draw_two()
    assert table.game.deciders == [1]
    table.play(Tickets())
    late = table.game.view(1).offer[0]
    table.play(Keep((0,)))
    assert (table.state.phase, table.events(LastRound)) == (Phase.OVER, [LastRound(1)])
    scored = table.game.outcome.scores[1].tickets[-1]
    assert (scored.ticket, scored.points) == (late, -late.goals[0].points)


def holding_ticket(a, b):
    table = staged().give(0, wild=4)
    ticket = next(t for t in table.board.tickets if {t.goals[0].a, t.goals[0].b} == {a, b})
    table.game.holdings[0].tickets[0] = ticket.id
    return table, ticket


def test_nothing_that_others_see_tells_whether_a_ticket_is_done():
    seen, to_go = [], []
    for ends in [("Denver", "El Paso"), ("Boston", "Miami")]:
        table, ticket = holding_ticket(*ends)
        table.play(table.claim("Denver", "Santa Fe", wild=2))
        table.draw_two()
        table.play(table.claim("Santa Fe", "El Paso", wild=2))
        to_go.append(cheapest_way(table.state, 0, ticket).to_go)
        seen.append([table.state.digest(), *(view_json(table.game.view(s)) for s in (1, None))])
    assert to_go == [0, 12]
    assert seen[0] == seen[1]


def test_the_cheapest_way_goes_round_rivals_and_ends_when_they_block_it():
    table, ticket = holding_ticket("Denver", "El Paso")
    table.state.owners[route_id(table.board, "Santa Fe", "El Paso")] = 1
    assert cheapest_way(table.state, 0, ticket).to_go == 8
    for route in table.board.routes_at["El Paso"]:
        table.state.owners[route.id] = 1
    assert cheapest_way(table.state, 0, ticket) is None
