"""One moment at the table, and how it is marked on the screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from engine import Action, Board, View
from engine.events import Moved
from engine.state import Holding, State
from p2p_ttr.client.advice import Advice, Track, advice_for
from p2p_ttr.client.initials import initials
from p2p_ttr.client.news import News
from p2p_ttr.client.recent import lately_built
from p2p_ttr.client.snapshot import Invitation, SeatInfo
from p2p_ttr.client.standings import Result
from p2p_ttr.client.tally import Tally
from p2p_ttr.client.tickets import TicketProgress
from p2p_ttr.review.replay import Replay
from p2p_ttr.ui.board import BoardMarks
from p2p_ttr.ui.screen.kit.lines import Span
from p2p_ttr.ui.theme import Theme


@dataclass(frozen=True, eq=False)
class GameModel:
    theme: Theme
    view: View
    seats: tuple[SeatInfo, ...]
    news: tuple[News, ...]
    result: Result | None = None
    invitation: Invitation | None = None
    join_command: str = ""
    holdings: tuple[Holding | None, ...] = ()  # in a replay, where all hands are open
    tally: Tally = Tally()  # noqa: RUF009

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
    def advice(self) -> Advice:
        return advice_for(self.view)

    @property
    def tickets(self) -> tuple[TicketProgress, ...]:
        return self.advice.tickets

    def badge(self, seat: int) -> Span:
        return Span(f" {self.initials[seat]} ", self.theme.seat_chip(seat))

    def mark(self, *places: int) -> Span:
        """The marks of these tickets, as they look on the map. Those on offer follow mine."""
        marks = "".join(map(self.theme.ticket_mark, places))
        return Span(marks, self.theme.ticket_plate(self.theme.style("plate")))

    def points(self, seat: int) -> int:
        if self.result:
            return self.result.outcome.scores[seat].total
        return self.state.players[seat].points

    @property
    def followed(self) -> str:
        """In a replay, whose hand and tickets are shown."""
        return self.names[self.view.seat] if self.holdings and self.view.seat is not None else ""

    @cached_property
    def marks(self) -> BoardMarks:
        state, me, tickets = self.state, self.view.seat, self.tickets
        owners = {route: seat for route, seat in enumerate(state.owners) if seat is not None}
        twins = {twin for route in owners for twin in self.board.twins[route]} - owners.keys()
        turns = 0 if self.result else 1 if self.holdings else len(self.seats)
        routes, cities = lately_built(state, turns, None if self.holdings else me)
        return BoardMarks(
            owners=owners,
            closed={twin for twin in twins if self.advice.track(twin) is Track.CLOSED},
            me=me,
            initials=self.initials,
            names=self.names,
            stations={c: seat for seat, p in enumerate(state.players) for c in p.stations},
            tickets=self.city_marks(sorted(enumerate(tickets), key=lambda each: each[1].done)),
            lit_routes=routes | ({state.tunnel.route} if state.tunnel else set()),
            lit_cities=cities,
        )

    def city_marks(self, tickets: Iterable[tuple[int, TicketProgress]]) -> dict[str, str]:
        marks: dict[str, str] = {}
        for place, ticket in tickets:
            for city in ticket.cities:
                marks[city] = marks.get(city, "") + self.theme.ticket_mark(place)
        return marks


def replay_model(theme: Theme, replay: Replay, place: int, seat: int | None) -> GameModel:
    """It follows that seat; by default, whoever moved last."""
    moment = replay.moments[place]
    if seat is None:
        movers = (news.event.seat for news in moment.news if isinstance(news.event, Moved))
        seat = next(movers, moment.state.turn)
    return GameModel(
        theme,
        View(moment.state, seat, moment.holdings[seat] or Holding()),
        tuple(map(SeatInfo, replay.names)),
        tuple(news for each in replay.moments[: place + 1] for news in each.news),
        replay.result if moment is replay.moments[-1] else None,
        holdings=moment.holdings,
    )


class Mover(Protocol):
    """What a dialog needs of the page on which it makes a move."""

    @property
    def model(self) -> GameModel: ...
    def act(self, action: Action) -> bool: ...
    def refuse(self, why: str) -> None: ...
    def close_dialog(self) -> None: ...
