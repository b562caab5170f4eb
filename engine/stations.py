"""Which places a player's routes join, and the rivals' routes that stations best add to them."""

from collections.abc import Iterable, Mapping, Sequence

from engine.board import Board, Goal, Route, Ticket


class Network:
    """The cities of a board, in groups that are joined by routes."""

    def __init__(
        self, board: Board, routes: Iterable[Route], joined: Mapping[str, str] | None = None
    ) -> None:
        self._board = board
        self._parent = dict(joined or {})
        for route in routes:
            a, b = self.group(route.a), self.group(route.b)
            if a != b:
                self._parent[a] = b

    def plus(self, routes: Iterable[Route]) -> "Network":
        return Network(self._board, routes, self._parent)

    def group(self, city: str) -> str:
        """One city that stands for all those joined to this one."""
        parent = self._parent
        while city in parent:
            parent[city] = parent.get(parent[city], parent[city])
            city = parent[city]
        return city

    def meets(self, goal: Goal) -> bool:
        places = self._board.places
        starts = {self.group(city) for city in places[goal.a]}
        return any(self.group(city) in starts for city in places[goal.b])

    def points(self, ticket: Ticket) -> int:
        """Above zero if the ticket is done."""
        met = [goal.points for goal in ticket.goals if self.meets(goal)]
        return max(met) if met else -min(goal.points for goal in ticket.goals)


def best_borrowed(
    own: Network, tickets: Sequence[Ticket], stations: Sequence[str], rivals: Sequence[Route]
) -> tuple[Route, ...]:
    """At most one route for each station: for the most ticket points, then the most tickets.

    A station that would gain nothing borrows nothing.
    """
    options = [_ways_out(own, city, rivals) for city in stations]
    everything = own.plus(route for routes in options for route in routes)
    at_stake = [ticket for ticket in tickets if own.points(ticket) != everything.points(ticket)]

    def worth(network: Network) -> tuple[int, int]:
        points = [network.points(ticket) for ticket in at_stake]
        return sum(points), sum(value > 0 for value in points)

    best: tuple[Route, ...] = ()
    best_worth = worth(own)

    def choose(station: int, borrowed: tuple[Route, ...]) -> None:
        nonlocal best, best_worth
        # No choice can beat lending the stations that are left all of their routes.
        hope = worth(own.plus(borrowed + sum(options[station:], ())))
        if hope <= best_worth:
            return
        if station == len(options):
            best, best_worth = borrowed, hope
            return
        choose(station + 1, borrowed)
        for route in options[station]:
            choose(station + 1, (*borrowed, route))

    choose(0, ())
    return best


def _ways_out(own: Network, city: str, rivals: Sequence[Route]) -> tuple[Route, ...]:
    """One rival route from the city to each group that it is not yet joined to."""
    ways: dict[str, Route] = {}
    for route in sorted((r for r in rivals if city in (r.a, r.b)), key=lambda r: r.id):
        ways.setdefault(own.group(route.b if route.a == city else route.a), route)
    ways.pop(own.group(city), None)
    return tuple(ways.values())
