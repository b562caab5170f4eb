"""Two ways between the same places that share no route, which is what the Mandala asks for."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import inf

from engine.board import Board, Goal, Route, Rules, Ticket

Exits = Sequence[Sequence[tuple[int, int]]]  # by city: each neighbour, and the link to it
_Steps = dict[tuple[int, int], int]  # from one city to the next, and their link

_ROUNDING = 1e-9  # or sums of floats could make a circuit look like a gain


def two_ways(
    exits: Exits, costs: Sequence[float], starts: Collection[int], stops: Collection[int]
) -> list[int]:
    """The links of the cheapest two ways from `starts` to `stops`; none if there are not two.

    Of several links between two cities, only one is used. One that costs `inf` is closed.
    This is Bhandari's method: the second way may run back along the first, and where it does
    both give that link up. So the cheapest single way need not be one of the two.
    """
    first = _cheapest(exits, costs, starts, stops, {})
    second = _cheapest(exits, costs, starts, stops, first) if first else {}
    return sorted({*first.values()} ^ {*second.values()}) if second else []


def _cheapest(
    exits: Exits,
    costs: Sequence[float],
    starts: Collection[int],
    stops: Collection[int],
    taken: _Steps,
) -> _Steps:
    best = dict.fromkeys(starts, 0.0)
    came_by: dict[int, tuple[int, int]] = {}
    queue = deque(best.items())
    while queue:
        city, cost = queue.popleft()
        if cost > best[city]:
            continue
        for other, link in exits[city]:
            back = taken.get((other, city))
            if (city, other) in taken or back not in (None, link):
                continue
            further = cost + costs[link] if back is None else cost - costs[link]
            if further < best.get(other, inf) - _ROUNDING:
                best[other], came_by[other] = further, (city, link)
                queue.append((other, further))
    steps = {}
    city = min(stops, key=lambda stop: best.get(stop, inf))
    while city in came_by:
        before, link = came_by[city]
        steps[before, city], city = link, before
    return steps


class Loops:
    """Finds two ways among some of a board's routes, each of which has a cost."""

    def __init__(self, board: Board, costs: Mapping[Route, float]) -> None:
        self._places = board.places
        self._numbers = {city.name: number for number, city in enumerate(board.cities)}
        self._routes, self._costs = list(costs), list(costs.values())
        self._exits: list[list[tuple[int, int]]] = [[] for _ in board.cities]
        for link, route in enumerate(self._routes):
            a, b = self._numbers[route.a], self._numbers[route.b]
            self._exits[a].append((b, link))
            self._exits[b].append((a, link))

    def cheapest(self, goal: Goal) -> tuple[Route, ...]:
        starts, stops = ([self._numbers[c] for c in self._places[end]] for end in (goal.a, goal.b))
        links = two_ways(self._exits, self._costs, starts, stops)
        return tuple(self._routes[link] for link in links)


def mandala_tickets(board: Board, own: Iterable[Route], tickets: Sequence[Ticket]) -> list[bool]:
    """Whether each counts for the Mandala. On a board without that bonus, none does."""
    if not board.rules.mandala_points:
        return [False] * len(tickets)
    loops = Loops(board, dict.fromkeys(own, 0))
    return [any(map(loops.cheapest, ticket.goals)) for ticket in tickets]


def mandala_bonus(rules: Rules, count: int) -> int:
    """For that many tickets that count."""
    return (0, *rules.mandala_points[:count])[-1]
