import random
from dataclasses import replace
from itertools import pairwise, product

import pytest

from engine.board import Goal, Ticket
from engine.scoring import Position, score_game
from maps import load_map

USA, EUROPE, SWISS = (load_map(name).board for name in ("usa", "europe", "switzerland"))


def score_ticket(board, card, routes):
    return score_game(board, [Position(tuple(routes), (card,))]).scores[0].tickets[0]


def way(board, *stops):
    """The routes along these stops."""
    return tuple(
        next(route for route in board.routes_at[a] if b in (route.a, route.b))
        for a, b in pairwise(stops)
    )


def ticket(a, b, points):
    return Ticket(0, (Goal(a, b, points),))


def with_rules(board, **changes):
    return replace(board, rules=replace(board.rules, **changes))


NORTH = way(USA, "Seattle", "Helena", "Duluth")  # 12 long, 30 points
SOUTH = way(USA, "Los Angeles", "El Paso", "Houston")  # 12 long, 30 points
EAST = way(USA, "Miami", "Atlanta", "Charleston")  # 7 long, 12 points
APART = way(USA, "Portland", "Salt Lake City") + way(USA, "Calgary", "Winnipeg")  # 30 points


def test_a_whole_score():
    tickets = (ticket("Duluth", "Seattle", 9), ticket("Seattle", "Miami", 50))
    mine, idle = score_game(USA, [Position(NORTH, tickets), Position((), ())]).scores
    assert [(each.done, each.points) for each in mine.tickets] == [(True, 9), (False, -50)]
    assert mine.bonuses == (("longest path", 10), ("most tickets", 15))
    assert (mine.route_points, mine.ticket_points, mine.bonus, mine.total) == (30, -41, 25, 14)
    assert (idle.bonuses, idle.total) == ((), 0)


def test_nobody_gets_a_bonus_for_zero():
    outcome = score_game(USA, [Position((), (ticket("Miami", "Boston", 12),))] * 2)
    assert [(score.bonus, score.total) for score in outcome.scores] == [(0, -12)] * 2


@pytest.mark.parametrize(
    "order", [(NORTH, SOUTH, EAST), (EAST, NORTH, SOUTH), (NORTH, EAST, SOUTH)]
)
def test_all_who_tie_get_the_whole_bonus(order):
    scores = score_game(USA, [Position(routes, ()) for routes in order]).scores
    assert [score.bonus for score in scores] == [0 if routes is EAST else 10 for routes in order]


def test_ties_go_to_tickets_then_the_longest_path_then_are_shared():
    board = with_rules(USA, longest_bonus=0, most_tickets_bonus=0)
    even = (ticket("Calgary", "Winnipeg", 5), ticket("Calgary", "Miami", 5))

    def verdict(*positions):
        outcome = score_game(board, positions)
        assert {score.total for score in outcome.scores} == {30}
        return outcome.winners, outcome.tie_break

    assert verdict(Position(NORTH, ()), Position(APART, even)) == ((1,), "most completed tickets")
    assert verdict(Position(APART, ()), Position(NORTH, ())) == ((1,), "longest path")
    assert verdict(Position(NORTH, ()), Position(SOUTH, ())) == ((0, 1), "")


def test_the_longest_bonus_breaks_a_tie_only_for_its_holder():
    board = load_map("usa", "base").board
    lost = (ticket("Miami", "Boston", 10),)
    holder = score_game(board, [Position(APART, ()), Position(NORTH, lost)])
    assert (holder.winners, holder.tie_break) == ((1,), "longest path bonus")
    longer = Position(SOUTH + way(USA, "Houston", "Dallas"), lost * 2)
    neither = score_game(board, [Position(APART, ()), Position(NORTH, ()), longer])
    assert (neither.winners, neither.tie_break) == ((0, 1), "")


def test_fewer_stations_win_ahead_of_the_longest_path():
    long_way = way(EUROPE, "Petrograd", "Stockholm")
    builder = Position(long_way, (ticket("Roma", "Riga", 12),), ("Cadiz",))
    saver = Position(way(EUROPE, "Budapest", "Kyiv"), ())
    outcome = score_game(EUROPE, [builder, saver])
    assert [score.total for score in outcome.scores] == [21 - 12 + 10 + 8, 15 + 12]
    assert (outcome.winners, outcome.tie_break) == ((1,), "fewest stations built")


def test_a_station_lends_one_route_for_all_tickets_and_none_for_the_longest_path():
    tickets = (ticket("Brest", "Frankfurt", 5), ticket("Brest", "Zurich", 8))
    mine = Position(way(EUROPE, "Brest", "Paris"), tickets, ("Paris", "Roma"))
    rival = Position(way(EUROPE, "Frankfurt", "Paris", "Zurich", "Venezia", "Roma"), ())
    score = score_game(EUROPE, [mine, rival]).scores[0]
    assert score.borrowed == way(EUROPE, "Paris", "Zurich")
    assert (score.ticket_points, score.longest) == (8 - 5, 3)
    assert score.bonuses == (("unbuilt stations", 4),)


def test_stations_can_work_in_a_chain():
    chain = way(EUROPE, "Lisboa", "Madrid", "Pamplona", "Paris")
    mine = Position((), (ticket("Lisboa", "Paris", 10),), ("Madrid", "Lisboa", "Paris"))
    score = score_game(EUROPE, [mine, Position(chain, ())]).scores[0]
    assert (set(score.borrowed), score.ticket_points) == (set(chain), 10)


def plain_worth(board, tickets, routes):
    """Ticket points and tickets done, by flooding from each ticket's start."""
    values = []
    for each in tickets:
        reached, size = set(board.places[each.goals[0].a]), 0
        while size < (size := len(reached)):
            reached |= {end for r in routes if {r.a, r.b} & reached for end in (r.a, r.b)}
        met = [goal.points for goal in each.goals if reached.intersection(board.places[goal.b])]
        values.append(max(met, default=-min(goal.points for goal in each.goals)))
    return sum(values), sum(value > 0 for value in values)


@pytest.mark.parametrize("board", [EUROPE, with_rules(SWISS, stations=3)], ids=["europe", "swiss"])
def test_stations_agree_with_trying_every_choice(board):
    rng = random.Random(25)
    helped = 0
    for _ in range(60):
        routes = rng.sample(board.routes, 85)
        own, rivals = tuple(routes[:35]), tuple(routes[35:])
        tickets = tuple(rng.sample(board.tickets, 6))
        stations = tuple(city.name for city in rng.sample(board.cities, rng.randint(1, 3)))
        positions = [Position(own, tickets, stations), Position(rivals, ())]
        score = score_game(board, positions).scores[0]
        choices = [[(), *((r,) for r in rivals if city in (r.a, r.b))] for city in stations]
        best = max(plain_worth(board, tickets, sum(lent, own)) for lent in product(*choices))
        assert (score.ticket_points, score.tickets_completed) == best
        assert plain_worth(board, tickets, own + score.borrowed) == best
        helped += bool(score.borrowed)
    assert helped > 10


def test_an_attraction_counts_once_for_each_player_who_touches_it():
    board = load_map("new-york").board
    ways = [("Brooklyn", "Chinatown", "Lower East Side"), ("Brooklyn", "Wall Street")]
    scores = score_game(board, [Position(way(board, *stops), ()) for stops in ways]).scores
    assert [score.bonuses for score in scores] == [(("attractions", 2),)] * 2


def test_a_district_must_be_joined_in_one_network():
    board = load_map("london").board
    through_others = way(board, "Waterloo", "Big Ben", "Elephant & Castle", "Globe Theatre")
    touched = through_others[::2]
    bonuses = [
        score_game(board, [Position(r, ())]).scores[0].bonuses for r in (through_others, touched)
    ]
    assert bonuses == [(("districts", 3),), ()]


def test_a_country_ticket_scores_its_best_goal_or_loses_its_cheapest():
    card = next(t for t in SWISS.tickets if len(t.goals) > 1 and t.goals[0].a == "Chur")
    austria = way(SWISS, "Chur", "Davos", "Austria 3")
    italy = way(SWISS, "Davos", "Italy 1")
    scores = [score_ticket(SWISS, card, routes).points for routes in ((), austria, austria + italy)]
    assert scores == [-3, 3, 5]


def test_no_way_leads_through_a_country():
    routes = way(SWISS, "Davos", "Austria 3") + way(SWISS, "Austria 2", "Vaduz")
    assert not score_ticket(SWISS, ticket("Davos", "Vaduz", 4), routes).done
