"""The fewest pieces with which a seat could still finish a ticket."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from engine.board import Goal, Route, Ticket
from engine.state import State


class Way(NamedTuple):
    pieces: int = 0
    routes: tuple[int, ...] = ()  # yet to be claimed
    stations: tuple[str, ...] = ()  # built or not: each lends one route of a rival


def shortest_way(
    state: State, seat: int, ticket: Ticket, *, new_stations: bool = True
) -> Way | None:
    """To any of its goals, whatever the pieces left. None if every way is closed."""
    stations = state.board.rules.stations if new_stations else 0
    ways = (_way_to(state, seat, goal, stations) for goal in ticket.goals)
    return min((way for way in ways if way is not None), default=None)


def _way_to(state: State, seat: int, goal: Goal, stations: int) -> Way | None:
    board, built = state.board, state.players[seat].stations
    frontier = sorted((0, 0, Way(), city) for city in board.places[goal.a])
    seen = set()
    while frontier:
        _, _, way, city = heappop(frontier)
        if city in board.places[goal.b]:
            return way
        key = city, city in way.stations, sum(site not in built for site in way.stations)
        if key not in seen:
            seen.add(key)
            for route in board.routes_at[city]:
                other = route.b if route.a == city else route.a
                for longer in _along(state, seat, way, route, stations):
                    heappush(frontier, (longer.pieces, len(longer.stations), longer, other))
    return None


def _along(state: State, seat: int, way: Way, route: Route, stations: int) -> Iterator[Way]:
    owner = state.owners[route.id]
    if owner == seat:
        yield way
    elif state.is_open(route.id, seat):
        yield Way(way.pieces + route.length, (*way.routes, route.id), way.stations)
    elif owner is not None:
        built = state.players[seat].stations
        may_build = len({*built, *way.stations}) < stations
        for city in (route.a, route.b):
            is_free = not any(city in player.stations for player in state.players)
            if city not in way.stations and (city in built or (may_build and is_free)):
                yield way._replace(stations=(*way.stations, city))
