"""One moment at the table, and what follows from it for the screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine import Board, Claim, Station, View
from engine.board import Ticket
from engine.events import Moved
from engine.state import Holding, Phase, State
from engine.ways import Way, cheapest_way
from p2p_ttr.client.initials import initials
from p2p_ttr.client.news import News
from p2p_ttr.client.snapshot import Invitation, SeatInfo
from p2p_ttr.client.standings import Result
from p2p_ttr.client.tickets import progress_of
from p2p_ttr.ui.board import BoardMarks
from p2p_ttr.ui.screen.kit.lines import Span
from p2p_ttr.ui.theme import Theme


@dataclass(frozen=True)
class Errand:
    """A ticket, and how far along it is."""

    ticket: Ticket
    mark: str
    way: Way | None
    status: str
    cities: frozenset[str]

    @property
    def done(self) -> bool:
        return self.status.startswith("done")

    @property
    def routes(self) -> frozenset[int]:
        return frozenset(route.id for route in self.way.routes) if self.way else frozenset()


def errands_of(view: View, tickets: Sequence[Ticket], theme: Theme, first: int = 0) -> list[Errand]:
    if view.seat is None:
        return []
    places = view.board.places
    return [
        Errand(
            ticket,
            theme.ticket_mark(index),
            cheapest_way(view.state, view.seat, ticket),
            progress_of(view, ticket).text,
            frozenset(c for goal in ticket.goals for end in (goal.a, goal.b) for c in places[end]),
        )
        for index, ticket in enumerate(tickets, first)
    ]


@dataclass(frozen=True, eq=False)
class Scene:
    theme: Theme
    view: View
    seats: tuple[SeatInfo, ...]
    feed: tuple[News, ...]
    result: Result | None = None
    invitation: Invitation | None = None
    holdings: tuple[Holding | None, ...] = ()  # in a replay, where all hands are open

    @property
    def board(self) -> Board:
        return self.view.board

    @property
    def state(self) -> State:
        return self.view.state

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @cached_property
    def initials(self) -> tuple[str, ...]:
        return initials(self.names)

    @cached_property
    def errands(self) -> list[Errand]:
        return errands_of(self.view, self.view.tickets, self.theme)

    @cached_property
    def offered(self) -> list[Errand]:
        return errands_of(self.view, self.view.offer, self.theme, len(self.errands))

    @cached_property
    def wanted(self) -> Counter[str]:
        """The cards of each colour that the cheapest ways of my tickets still call for."""
        cards: Counter[str] = Counter()
        for route in {route for errand in self.errands for route in errand.routes}:
            if self.state.owners[route] is None:
                cards[self.board.routes[route].colour] += self.board.routes[route].length
        return cards

    @property
    def last_round(self) -> bool:
        return self.state.turns_left is not None and self.state.phase is not Phase.OVER

    def badge(self, seat: int) -> Span:
        return Span(f" {self.initials[seat]} ", self.theme.seat_chip(seat))

    def mark(self, marks: str) -> Span:
        """Ticket marks, as they look on the map."""
        return Span(marks, self.theme.ticket_plate(self.theme.style("plate")))

    def points(self, seat: int) -> int:
        if self.result:
            return self.result.outcome.scores[seat].total
        return self.state.players[seat].points

    def whose(self, things: str) -> str:
        if self.holdings and self.view.seat is not None:
            return f"{self.names[self.view.seat]}'s {things}"
        return f"Your {things}"

    @cached_property
    def marks(self) -> BoardMarks:
        state = self.state
        owners = {route: seat for route, seat in enumerate(state.owners) if seat is not None}
        closed = {
            twin
            for route, seat in owners.items()
            for twin in self.board.twins[route]
            if twin not in owners and (not state.doubles_open or seat == self.view.seat)
        }
        news = [move.action for move in self._latest_moves()]
        claimed = {move.route for move in news if isinstance(move, Claim)} & owners.keys()
        return BoardMarks(
            owners=owners,
            closed=closed,
            me=self.view.seat,
            initials=self.initials,
            stations={c: seat for seat, p in enumerate(state.players) for c in p.stations},
            tickets=ticket_marks(sorted(self.errands, key=lambda errand: errand.done)),
            lit_routes=claimed | ({state.tunnel.route} if state.tunnel else set()),
            lit_cities={move.city for move in news if isinstance(move, Station)},
        )

    def _latest_moves(self) -> list[Moved]:
        """Each rival's last turn; in a replay, only the turn just made."""
        turns: list[int] = []
        moves: list[Moved] = []
        wanted = 1 if self.holdings else len(self.seats)
        for event in reversed(() if self.result else self.state.log):
            if isinstance(event, Moved):
                turns += [] if turns[-1:] == [event.seat] else [event.seat]
                if len(turns) > wanted:
                    break
                if self.holdings or event.seat != self.view.seat:
                    moves.append(event)
        return moves


def ticket_marks(errands: Sequence[Errand]) -> dict[str, str]:
    marks: dict[str, str] = {}
    for errand in errands:
        for city in errand.cities:
            marks[city] = marks.get(city, "") + errand.mark
    return marks
