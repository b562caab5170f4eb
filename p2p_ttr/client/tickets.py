"""How far along a ticket is."""

from dataclasses import dataclass
from enum import Enum, auto

from engine import Board, View
from engine.board import Route, Ticket
from engine.phrases import phrase, series
from engine.state import Phase
from engine.stations import Network, best_borrowed
from engine.ways import Way, cheapest_loop, cheapest_way

COUNTS_FOR_MANDALA = phrase("counts for the Mandala")


class TicketStatus(Enum):
    OPEN = auto()
    TOO_FAR = auto()  # for the pieces that are left
    BLOCKED = auto()
    DONE = auto()
    DONE_BY_STATION = auto()  # if the game ended now


@dataclass(frozen=True, slots=True)
class MandalaProgress:
    """Of a ticket that is done. Its loop is empty if that is blocked, or too far."""

    loop: tuple[Route, ...] = ()  # the cheapest two ways that share no route
    unbuilt: tuple[Route, ...] = ()

    @property
    def counts(self) -> bool:
        return bool(self.loop) and not self.unbuilt

    @property
    def to_go(self) -> int:
        return sum(route.length for route in self.unbuilt)

    @property
    def text(self) -> str:
        if self.unbuilt:
            return phrase("{count} more for the Mandala", count=self.to_go)
        return COUNTS_FOR_MANDALA if self.counts else phrase("out of reach of the Mandala")


@dataclass(frozen=True, slots=True)
class TicketProgress:
    ticket: Ticket
    status: TicketStatus
    way: Way | None  # the cheapest; None if rivals have blocked them all
    unbuilt: tuple[Route, ...]  # the part of that way which is still to be claimed
    pieces: int  # that I have left
    cities: frozenset[str]  # at which any of its goals ends
    mandala: MandalaProgress | None = None  # once it is done, on a board with that bonus

    @property
    def done(self) -> bool:
        return self.status in (TicketStatus.DONE, TicketStatus.DONE_BY_STATION)

    @property
    def counts_for_mandala(self) -> bool:
        return self.mandala is not None and self.mandala.counts

    @property
    def needs(self) -> tuple[Route, ...]:
        """The routes to claim: to get it done, and then to make it count for the Mandala."""
        if self.mandala:
            return self.mandala.unbuilt
        return () if self.done else self.unbuilt

    @property
    def points(self) -> int:
        """Of the goal that my own routes reach; 0 until they reach one."""
        return self.way.goal.points if self.way and self.status is TicketStatus.DONE else 0

    @property
    def to_go(self) -> int:
        return self.way.to_go if self.way else 0

    @property
    def routes(self) -> frozenset[int]:
        """Those to light."""
        routes = (self.mandala and self.mandala.loop) or (self.way.routes if self.way else ())
        return frozenset(route.id for route in routes)

    @property
    def text(self) -> str:
        return series([self._status_text, self.mandala.text]) if self.mandala else self._status_text

    @property
    def _status_text(self) -> str:
        match self.status:
            case TicketStatus.OPEN:
                return phrase("{count} to go", count=self.to_go)
            case TicketStatus.TOO_FAR:
                return phrase("{count} to go, only {left} left", count=self.to_go, left=self.pieces)
            case TicketStatus.BLOCKED:
                return phrase("blocked")
            case TicketStatus.DONE_BY_STATION:
                return phrase("done by station")
        if len(self.ticket.goals) > 1:
            return phrase("done for {points}", points=self.points)
        return phrase("done")


def progress_of(view: View, ticket: Ticket) -> TicketProgress:
    state, seat = view.state, view.seat
    assert seat is not None
    way, pieces = cheapest_way(state, seat, ticket), state.players[seat].pieces
    if way and not way.to_go:
        status = TicketStatus.DONE
    elif _done_by_station(view, seat, ticket):
        status = TicketStatus.DONE_BY_STATION
    elif way is None:
        status = TicketStatus.BLOCKED
    else:
        status = TicketStatus.TOO_FAR if way.to_go > pieces else TicketStatus.OPEN
    unbuilt = tuple(r for r in way.routes if state.owners[r.id] is None) if way else ()
    mandala = None
    if view.board.rules.mandala_points and status is TicketStatus.DONE:
        mandala = _mandala_progress(view, seat, ticket)
    cities = cities_of(view.board, ticket)
    return TicketProgress(ticket, status, way, unbuilt, pieces, cities, mandala)


def cities_of(board: Board, ticket: Ticket) -> frozenset[str]:
    ends = (end for goal in ticket.goals for end in (goal.a, goal.b))
    return frozenset(city for end in ends for city in board.places[end])


def _mandala_progress(view: View, seat: int, ticket: Ticket) -> MandalaProgress:
    state = view.state
    loop = cheapest_loop(state, seat, ticket)
    pieces = 0 if state.phase is Phase.OVER else state.players[seat].pieces
    if loop is None or loop.to_go > pieces:
        return MandalaProgress()
    return MandalaProgress(loop.routes, tuple(r for r in loop.routes if state.owners[r.id] is None))


def _done_by_station(view: View, seat: int, ticket: Ticket) -> bool:
    """Would it score if the game ended now? Each station lends one route for all tickets."""
    board, state = view.board, view.state
    stations = state.players[seat].stations
    near = dict.fromkeys(route for city in stations for route in board.routes_at[city])
    rivals = [route for route in near if state.owners[route.id] not in (None, seat)]
    if not rivals:
        return False
    own = Network(board, view.routes_of(seat))
    if own.plus(rivals).points(ticket) < 0:
        return False
    held = list(dict.fromkeys([*view.tickets, ticket]))
    return own.plus(best_borrowed(own, held, stations, rivals)).points(ticket) > 0
