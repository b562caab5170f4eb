"""The game's events as sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine import Board, Claim, Draw, Keep, Pass, Station, Tickets, Tunnel
from engine.events import Event, LastRound, Moved, Reshuffled, RowWiped, TunnelTried
from engine.payments import cards_text
from engine.phrases import listing
from engine.state import Holding, State


@dataclass(frozen=True, slots=True)
class Line:
    place: int  # in the game's log
    event: Event
    seat: int | None
    text: str


class Narrator:
    """Tells each event once. It names the blind draws of the seats whose holdings it is shown."""

    def __init__(self, board: Board, names: Sequence[str], me: int | None = None) -> None:
        self._board = board
        self._names = ["You" if seat == me else name for seat, name in enumerate(names)]
        self._told = 0
        self._dealt = [board.rules.hand] * len(names)
        self._tunnel = ""

    def news(self, state: State, holdings: Sequence[Holding | None]) -> Iterator[Line]:
        while self._told < len(state.log):
            event, card = state.log[self._told], ""
            if isinstance(event, Moved) and event.action == Draw():
                if holding := holdings[event.seat]:
                    if len(holding.dealt) <= self._dealt[event.seat]:
                        return  # the card is on its way
                    card = holding.dealt[self._dealt[event.seat]]
                self._dealt[event.seat] += 1
            seat = None if isinstance(event, RowWiped | Reshuffled) else event.seat
            yield Line(self._told, event, seat, self._sentence(event, card))
            self._told += 1

    def _sentence(self, event: Event, card: str) -> str:
        match event:
            case Moved():
                return f"{self._names[event.seat]} {self._deed(event, card)}."
            case TunnelTried():
                shown = listing(event.revealed) or "no cards"
                if event.extra:
                    return f"The tunnel shows {shown}: {event.extra} more to pay."
                return f"The tunnel shows {shown}. {self._names[event.seat]} built it."
            case RowWiped():
                return "Too many wilds: the face-up cards were replaced."
            case Reshuffled():
                return f"The {event.count} discards were shuffled into a new deck."
            case LastRound():
                pieces = self._board.rules.piece_name
                return (
                    f"Last round! {self._names[event.seat]} ran low on {pieces}: "
                    "everyone has one more turn."
                )

    def _deed(self, move: Moved, card: str) -> str:
        match action := move.action:
            case Draw(slot=None):
                return f"drew {_a(card)} from the deck" if card else "drew from the deck"
            case Draw():
                return f"took {_a(move.card)}"
            case Claim():
                route = self._board.routes[action.route]
                self._tunnel = str(route)
                verb = "tried the tunnel" if route.tunnel else "claimed"
                return f"{verb} {route} with {cards_text(action.pay)}"
            case Tickets():
                return "drew tickets"
            case Keep():
                return f"kept {len(action.places)} ticket{'' if len(action.places) == 1 else 's'}"
            case Pass():
                return "passed"
            case Tunnel() if action.pay:
                return f"paid {cards_text(action.pay)} more and built {self._tunnel}"
            case Tunnel():
                return f"gave up on {self._tunnel}"
            case Station():
                return f"built a station in {action.city} with {cards_text(action.pay)}"


def _a(card: str) -> str:
    return f"{'an' if card[0] in 'aeiou' else 'a'} {card}"
