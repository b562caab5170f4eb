import pytest

from engine import Claim
from tests.engine.staging import route_id, staged

DOUBLES = {
    "usa": ("Chicago", "Saint Louis", "green", "white"),
    "new-york": ("Central Park", "Times Square", "black", "red"),
}


def one_track_claimed(name, seats):
    a, b, first, second = DOUBLES[name]
    table = staged(name, seats).give(0, wild=4).give(1, wild=2)
    table.play(table.claim(a, b, first, wild=2))
    return table, table.claim(a, b, second, wild=2)


@pytest.mark.parametrize(("name", "seats"), [("usa", 2), ("usa", 3), ("new-york", 2)])
def test_at_a_small_table_one_track_closes_the_other(name, seats):
    table, other = one_track_claimed(name, seats)
    table.refuses(other, "is closed")
    assert not any(table.state.is_open(other.route, seat) for seat in range(seats))


@pytest.mark.parametrize(("name", "seats"), [("usa", 4), ("usa", 6), ("new-york", 3)])
def test_at_a_large_table_the_other_track_is_closed_only_to_its_twins_owner(name, seats):
    table, other = one_track_claimed(name, seats)
    assert other in table.game.legal(1)
    for _ in range(seats - 1):
        table.draw_two()
    table.refuses(other, "already own the other track")
    table.draw_two()
    table.play(other)
    assert table.state.owners[other.route] == 1
    table.refuses(other, "already claimed")


def test_too_few_pieces_are_named_as_the_reason():
    table = staged().give(0, wild=6)
    table.state.players[0].pieces = 5
    table.refuses(table.claim("Seattle", "Helena", wild=6), "needs 6 trains; you have 5")
    table = staged("new-york").give(0, wild=4)
    table.state.players[0].pieces = 3
    table.refuses(table.claim("Chelsea", "Soho", wild=4), "needs 4 taxis; you have 3")


def test_every_payment_is_offered_with_the_fewest_wilds_first():
    table = staged().give(0, green=2, red=1, wild=2)
    assert table.payments("Chicago", "Saint Louis", "green") == [
        {"green": 2},
        {"green": 1, "wild": 1},
        {"wild": 2},
    ]
    assert table.payments("Atlanta", "Charleston") == [
        {"green": 2},
        {"red": 1, "wild": 1},
        {"green": 1, "wild": 1},
        {"wild": 2},
    ]


def test_a_wrong_payment_is_refused_with_the_price():
    table = staged().give(0, green=3, red=2, wild=1)
    grey, green = ("Atlanta", "Charleston"), ("Chicago", "Saint Louis", "green")
    table.refuses(table.claim(*grey, green=1, red=1), "2 of one colour, not 1 red and 1 green")
    table.refuses(table.claim(*green, red=2), "needs 2 green, not 2 red")
    table.refuses(table.claim(*green, green=3), "needs 2 green, not 3 green")
    table.refuses(table.claim(*green), "needs 2 green, not none")
    table.refuses(table.claim(*green, wild=2), "takes 2 wild; you have 1 wild")
    table.refuses(table.claim("Seattle", "Helena", yellow=6), "needs 6 yellow; you have 1 wild")
    twice = Claim(route_id(table.board, *green), (("green", 1), ("green", 1)))
    table.refuses(twice, "each colour once")
    table.refuses(Claim(100, ()), "no route 100")


@pytest.mark.parametrize(
    ("name", "pieces", "points"),
    [("usa", 45, [1, 2, 4, 7, 10, 15]), ("new-york", 15, [1, 2, 4, 7])],
)
def test_a_claim_scores_at_once_and_its_cards_are_discarded(name, pieces, points):
    for length, expected in enumerate(points, 1):
        table = staged(name).give(0, wild=length, red=1)
        route = next(route for route in table.board.routes if route.length == length)
        table.play(Claim(route.id, (("wild", length),)))
        player = table.state.players[0]
        assert (player.points, player.pieces, player.cards) == (expected, pieces - length, 1)
        assert (table.state.discards, table.state.turn) == ({"wild": length}, 1)
