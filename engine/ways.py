"""What a ticket still needs."""

import heapq
from dataclasses import dataclass

from engine.board import Goal, Route, Ticket
from engine.loops import Loops
from engine.state import State


@dataclass(frozen=True, slots=True)
class Way:
    goal: Goal
    routes: tuple[Route, ...]  # from one end to the other, those already owned included
    to_go: int  # pieces; 0 when the ticket is done


def cheapest_way(state: State, seat: int, ticket: Ticket) -> Way | None:
    """The way that takes the fewest more pieces, or None if rivals have blocked them all.

    Routes that a station could borrow at the end are not counted on.
    """
    ways = [way for goal in ticket.goals if (way := _way_to(state, seat, goal))]
    return min(ways, key=lambda way: (way.to_go, -way.goal.points), default=None)


def cheapest_loop(state: State, seat: int, ticket: Ticket) -> Way | None:
    """The same for two ways that share no route. Their routes come in no order."""
    board, owners = state.board, state.owners
    # Among equally cheap loops, the one with the fewest claims takes the fewest turns.
    claim = 1 / (len(board.routes) + 1)
    costs = {
        route: 0 if owners[route.id] == seat else route.length + claim
        for route in board.routes
        if owners[route.id] == seat or state.is_open(route.id, seat)
    }
    loops = Loops(board, costs)
    ways = [
        Way(goal, routes, sum(route.length for route in routes if owners[route.id] != seat))
        for goal in ticket.goals
        if (routes := loops.cheapest(goal))
    ]
    return min(ways, key=lambda way: way.to_go, default=None)


def _way_to(state: State, seat: int, goal: Goal) -> Way | None:
    board = state.board
    # Among equally cheap ways, the one with the fewest routes takes the fewest turns.
    frontier: list[tuple[int, int, str, tuple[int, ...]]] = [
        (0, 0, city, ()) for city in sorted(board.places[goal.a])
    ]
    reached: set[str] = set()
    while frontier:
        pieces, turns, city, path = heapq.heappop(frontier)
        if city in board.places[goal.b]:
            return Way(goal, tuple(board.routes[route] for route in path), pieces)
        if city in reached:
            continue
        reached.add(city)
        for route in board.routes_at[city]:
            other = route.b if route.a == city else route.a
            if other in reached:
                continue
            if state.owners[route.id] == seat:
                heapq.heappush(frontier, (pieces, turns, other, (*path, route.id)))
            elif state.is_open(route.id, seat):
                heapq.heappush(
                    frontier, (pieces + route.length, turns + 1, other, (*path, route.id))
                )
    return None
