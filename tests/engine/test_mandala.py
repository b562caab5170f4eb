"""The Mandala bonus: worked positions on India, and small boards against brute force."""

import random
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from engine.board import Board, City, Goal, Route, Ticket
from engine.loops import mandala_tickets
from engine.notation import view_json
from engine.scoring import Position, score_game
from engine.state import Player, State
from engine.ways import cheapest_loop
from maps import load_map
from tests.engine.staging import route_id, staged

INDIA = load_map("india").board
RING = (
    "Jaipur Agra Bhopal Khandwa Manmad Bombay Mormugau Guntakal Bezwada Waltain Raipur Bilaspur "
    "Katni Agra"
)
ON_THE_RING = (
    "Bezwada-Bombay Bhopal-Mormugau Guntakal-Raipur Katni-Khandwa Katni-Waltain Manmad-Raipur"
)


def position(walk, tickets, board=INDIA):
    printed = {frozenset((t.goals[0].a, t.goals[0].b)): t for t in board.tickets}
    return Position(
        tuple(board.routes[route_id(board, a, b)] for a, b in pairwise(walk.split())),
        tuple(printed[frozenset(ends.split("-"))] for ends in tickets.split()),
    )


@pytest.mark.parametrize(
    ("walk", "tickets", "points", "counting", "bonus"),
    [
        pytest.param(
            "Khandwa Ratiam Jaipur Agra Bhopal Khandwa Manmad Poona Bombay Manmad",
            "Jaipur-Poona Bhopal-Mormugau",
            [5, -5],
            [False, False],
            0,
            id="two loops joined by one route",
        ),
        pytest.param(
            "Ratiam Jaipur Jodhpur Ahmadabad Ratiam Khandwa Bhopal Ratiam",
            "Jodhpur-Khandwa",
            [5],
            [True],
            5,
            id="a figure of eight",
        ),
        pytest.param(
            "Jaipur Delhi Bareilly Lucknow Agra Bhopal Ratiam Ahmadabad Jodhpur Jaipur Agra",
            "Jodhpur-Lucknow Ahmadabad-Bareilly",
            [5, 5],
            [True, True],
            10,
            id="the shortest way is not one of the two",
        ),
        pytest.param(
            RING,
            f"{ON_THE_RING} Jaipur-Raipur",
            [5, 5, 7, 5, 5, 5, 5],
            [True] * 6 + [False],
            40,
            id="the cap",
        ),
    ],
)
def test_worked_positions(walk, tickets, points, counting, bonus):
    [score] = score_game(INDIA, [position(walk, tickets)]).scores
    assert [held.points for held in score.tickets] == points
    assert [held.mandala for held in score.tickets] == counting
    assert dict(score.bonuses).get("Mandala", 0) == bonus
    assert score.total == score.route_points + sum(points) + 10 + bonus


def test_the_bonus_grows_by_the_table_for_every_player():
    held = [position(RING, " ".join(ON_THE_RING.split()[:count])) for count in range(7)]
    bonuses = [dict(score.bonuses).get("Mandala") for score in score_game(INDIA, held).scores]
    assert bonuses == [None, 5, 10, 20, 30, 40, 40]


def test_it_is_a_rule_for_any_board_and_a_station_is_of_no_use():
    europe = load_map("europe").board
    board = replace(europe, rules=replace(europe.rules, mandala_points=(7,)))
    ring = position("Budapest Sarajevo Sofia Bucuresti Budapest", "Budapest-Sofia", europe)
    broken = replace(ring, routes=ring.routes[1:], stations=("Budapest",))
    rival = Position(ring.routes[:1], ())

    def bonus(on, *positions):
        return dict(score_game(on, positions).scores[0].bonuses).get("Mandala")

    assert [bonus(board, ring), bonus(europe, ring), bonus(board, broken, rival)] == [7, None, None]


def test_a_view_as_json_says_which_tickets_count():
    table, held = staged("india"), position(RING, "Jaipur-Raipur Katni-Waltain")
    table.game.holdings[0].tickets = [ticket.id for ticket in held.tickets]
    for route in held.routes:
        table.state.owners[route.id] = 0
    assert view_json(table.game.view(0))["ticket_mandala"] == [False, True]


def small_board(rng):
    """With twins of different lengths, a country, and tickets with two goals."""
    names = "ABCDEFG"[: rng.randint(4, 7)]
    cities = tuple(City(name, 0, 0, country="Abroad" * (name in "AB")) for name in names)
    routes = [Route(n, *rng.sample(names, 2), rng.randint(1, 4), "grey") for n in range(11)]
    goals = [Goal(a, b, 1) for a, b in combinations(["Abroad", *names[2:]], 2)]
    tickets = [Ticket(n, tuple(rng.sample(goals, rng.choice([1, 1, 2])))) for n in range(3)]
    return Board("small", "Small", cities, tuple(routes), tuple(tickets), INDIA.rules)


def every_way(routes, city, stops, used=frozenset()):
    """Each walk that repeats no route. It may pass a city twice."""
    if city in stops:
        yield used
        return
    for route in routes:
        if city in (route.a, route.b) and route not in used:
            yield from every_way(
                routes, route.b if route.a == city else route.a, stops, used | {route}
            )


def every_loop(board, routes, ticket):
    """The routes of any two ways that share none, and that one player could own."""
    for goal in ticket.goals:
        starts, stops = board.places[goal.a], board.places[goal.b]
        ways = {way for start in starts for way in every_way(routes, start, stops)}
        for first, second in combinations(ways, 2):
            both = first | second
            if len({frozenset((r.a, r.b)) for r in both}) == len(first) + len(second):
                yield both


def test_loops_agree_with_brute_force():
    rng, seen = random.Random(1911), set()
    for _ in range(300):
        board = small_board(rng)
        state = State(board, [Player(45) for _ in range(4)], 0, [None] * 11, [], 0, 0)
        for route in board.routes:
            if state.is_open(route.id, seat := rng.choice([0, 0, 1])) and rng.random() < 0.7:
                state.owners[route.id] = seat
        own = [route for route in board.routes if state.owners[route.id] == 0]
        free = [route for route in board.routes if state.is_open(route.id, 0)]
        counting = mandala_tickets(board, own, board.tickets)
        for ticket, counts in zip(board.tickets, counting, strict=True):
            loops = {
                loop: sum(route.length for route in loop.difference(own))
                for loop in every_loop(board, own + free, ticket)
            }
            least, found = min(loops.values(), default=None), cheapest_loop(state, 0, ticket)
            assert counts == (least == 0)
            assert (found and found.to_go) == least
            assert found is None or loops[frozenset(found.routes)] == least
            seen.add(least)
    assert {None, 0, 1, 8} <= seen
