"""All that one seat may know. Bots and front ends get nothing else."""

from dataclasses import dataclass
from functools import cached_property

from engine.actions import Action, IllegalAction
from engine.board import Board, Route, Ticket
from engine.legal import check_action, legal_actions
from engine.phrases import phrase
from engine.state import Holding, State


@dataclass(frozen=True)
class View:
    """A copy, so it never changes. A watcher has no seat and an empty holding."""

    state: State
    seat: int | None
    holding: Holding
    ready: bool = True  # False while cards are on their way, when nobody can move

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def hand(self) -> dict[str, int]:
        return self.holding.hand

    @property
    def tickets(self) -> list[Ticket]:
        return [self.board.tickets[ticket] for ticket in self.holding.tickets]

    @property
    def offer(self) -> list[Ticket]:
        return [self.board.tickets[ticket] for ticket in self.holding.offer]

    def routes_of(self, seat: int | None) -> list[Route]:
        owners = self.state.owners
        return [] if seat is None else [r for r in self.board.routes if owners[r.id] == seat]

    @cached_property
    def legal(self) -> list[Action]:
        """Empty unless this seat must decide. Payments for a route come fewest wilds first."""
        if self.seat is None or not self.ready:
            return []
        return legal_actions(self.state, self.seat, self.hand)

    def check(self, action: Action) -> None:
        """Raises IllegalAction with the reason."""
        if self.seat is None:
            raise IllegalAction(phrase("You are only watching."))
        if not self.ready:
            raise IllegalAction(phrase("Cards are still being dealt."))
        check_action(self.state, self.seat, action, self.hand)
