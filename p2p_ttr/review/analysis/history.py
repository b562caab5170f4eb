"""A finished game as the analysis reads it, whether from a record or from memory."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine import Action, Board, Dealer, Game, View
from engine.events import Moved
from engine.scoring import Outcome
from engine.state import Holding, Phase, State

_USUAL_ROUTES = 110


@dataclass(frozen=True, slots=True)
class Position:
    state: State
    holdings: tuple[Holding | None, ...]

    def view(self, seat: int) -> View:
        holding = self.holdings[seat]
        assert holding is not None
        return View(self.state, seat, holding)


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    action: Action
    moment: int  # just before it; the next one shows what came of it
    step: int


@dataclass(frozen=True)
class History:
    positions: tuple[Position, ...]  # one for each moment of the replay
    outcome: Outcome
    event_steps: Sequence[int] = ()  # without them, an event's step is its place in the log

    @property
    def board(self) -> Board:
        return self.positions[0].state.board

    @property
    def seats(self) -> int:
        return len(self.outcome.scores)

    @property
    def size(self) -> float:
        """How much dearer a plan is than on the largest printed boards."""
        return max(1.0, len(self.board.routes) / _USUAL_ROUTES)

    @cached_property
    def open_seats(self) -> tuple[int, ...]:
        """Those whose cards and tickets are known from first to last."""
        seats = range(self.seats)
        return tuple(s for s in seats if all(now.holdings[s] for now in self.positions))

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves())

    def _moves(self) -> Iterator[Move]:
        log = self.positions[-1].state.log
        for moment, before in enumerate(self.positions[:-1]):
            for place in range(len(before.state.log), len(self.positions[moment + 1].state.log)):
                if isinstance(event := log[place], Moved):
                    step = self.event_steps[place] if self.event_steps else place
                    yield Move(event.seat, event.action, moment, step)

    def view_before(self, move: Move) -> View:
        """What its player could see. The first tickets are chosen by all at once."""
        position = self.positions[move.moment]
        is_first = position.state.phase is Phase.FIRST_TICKETS
        return (self.positions[0] if is_first else position).view(move.seat)

    def turns_after(self, moment: int) -> int:
        return sum(now.state.phase is Phase.TURN for now in self.positions[moment:])

    def step_at(self, moment: int) -> int:
        """Of the last move before that moment, or of the first move for the deal."""
        earlier = (move for move in reversed(self.moves) if move.moment < moment)
        return next(earlier, self.moves[0]).step


def play_out(game: Game, dealer: Dealer, choose: Callable[[View], Action]) -> History:
    """Plays a game in memory to its end, and keeps every position."""
    positions = []
    while True:
        dealer.serve(game)
        holdings = tuple(holding and holding.copy() for holding in game.holdings)
        positions.append(Position(game.state.copy(), holdings))
        if game.outcome:
            return History(tuple(positions), game.outcome)
        seat = game.deciders[0]
        game.apply(seat, choose(game.view(seat)))
