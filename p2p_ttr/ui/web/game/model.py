"""One moment at the table, as the templates read it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_uppercase

from markupsafe import Markup

from engine import Board, Claim, Draw, Tickets, View, payments
from engine.actions import Cards
from engine.board import WILD, Ticket
from engine.events import Moved
from engine.phrases import listing, series
from engine.state import Holding, State
from p2p_ttr.client import (
    describe,
    guidance,
    next_game,
    pace,
    recent,
    seat_menu,
    seats,
    standings,
    tally,
)
from p2p_ttr.client.advice import Advice, advice_for
from p2p_ttr.client.initials import initials
from p2p_ttr.client.longest_path import longest_path
from p2p_ttr.client.news import News
from p2p_ttr.client.prompt import Prompt, Task, prompt_of
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.client.tickets import TicketProgress, cities_of
from p2p_ttr.ui.picture import ticket_svg
from p2p_ttr.ui.times import time_of_day
from p2p_ttr.ui.web.html import render, unindented

_UPRIGHT_BELOW = 1.1  # width over height
_small_map = lru_cache(maxsize=128)(ticket_svg)


def is_upright(board: Board) -> bool:
    return board.aspect < _UPRIGHT_BELOW


def payment_code(way: Cards) -> str:
    return "-".join(f"{count}{kind}" for kind, count in way)


_HELPERS = {
    "describe": describe,
    "guidance": guidance,
    "next_game": next_game,
    "payments": payments,
    "pace": pace,
    "recent": recent,
    "seat_menu": seat_menu,
    "seats": seats,
    "standings": standings,
    "tally": tally,
    "payment_code": payment_code,
    "listing": listing,
    "series": series,
    "time_of_day": time_of_day,
    "Draw": Draw,
    "Task": Task,
    "Tickets": Tickets,
}


@dataclass(frozen=True, eq=False)
class TableModel:
    now: Snapshot
    view: View
    holdings: tuple[Holding | None, ...] = ()  # in a replay, where all hands are open

    def draw(self, template: str, /, **values: object) -> Markup:
        html = render(f"game/{template}.html", table=self, now=self.now, **_HELPERS, **values)
        return unindented(html)

    @property
    def board(self) -> Board:
        return self.view.board

    @property
    def state(self) -> State:
        return self.view.state

    @property
    def advice(self) -> Advice:
        return advice_for(self.view)

    @property
    def me(self) -> int | None:
        """The seat that the reader plays."""
        return None if self.holdings else self.view.seat

    @property
    def card_kinds(self) -> tuple[str, ...]:
        return self.board.colours + (WILD,) * bool(self.board.rules.cards.get(WILD))

    @cached_property
    def prompt(self) -> Prompt:
        return prompt_of(self.now)

    @cached_property
    def initials(self) -> tuple[str, ...]:
        return initials(self.now.names)

    @cached_property
    def tickets(self) -> list[tuple[str, TicketProgress]]:
        """Each with the letter that marks its cities. Those that are done come last."""
        lettered = [(self.letter(place), each) for place, each in enumerate(self.advice.tickets)]
        return sorted(lettered, key=lambda item: item[1].done)

    def letter(self, place: int) -> str:
        rounds, letter = divmod(place, len(ascii_uppercase))
        return f"{ascii_uppercase[letter]}{rounds + 1 if rounds else ''}"

    def small_map(self, progress: TicketProgress) -> Markup:
        return _small_map(self.board, progress.ticket)

    def goals_text(self, progress: TicketProgress) -> str:
        return describe.ticket_text(progress.ticket)

    def seen_by(self, seat: int) -> "TableModel":
        """In a replay."""
        view = View(self.state, seat, self.holdings[seat] or Holding())
        return TableModel(self.now, view, self.holdings)

    def ends_of(self, ticket: Ticket) -> frozenset[str]:
        return cities_of(self.board, ticket)

    def claimed_in(self, news: News) -> list[int]:
        action = news.event.action if isinstance(news.event, Moved) else None
        return [action.route] if isinstance(action, Claim) else []

    def network(self, seat: int) -> list[int]:
        return [route.id for route in self.view.routes_of(seat)]

    def longest_path(self, seat: int) -> list[int]:
        return [route.id for route in longest_path(tuple(self.view.routes_of(seat)))]
