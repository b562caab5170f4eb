"""A lobby as its host and its guests both see it."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

from engine import Board
from engine.phrases import phrase
from p2p_ttr.lobby.effects import LobbyContext, Notice, Said
from p2p_ttr.lobby.seating import place_of
from p2p_ttr.text import MAX_CHAT, MAX_NAME, clean
from p2p_ttr.wire.headers import Player, TrainColour
from p2p_ttr.wire.lobby_messages import LobbyState, MapFile, Talk


@lru_cache(maxsize=2)
def map_digest(file: MapFile) -> bytes:
    return hashlib.sha256(f"{file.edition}\n{file.text}".encode()).digest()


@dataclass(frozen=True, slots=True)
class LobbySeat:
    name: str
    bot: str
    colour: TrainColour | None
    laptop: bytes  # its link key
    here: bool


class LobbyView:
    """What a host says is cleaned like any peer's text."""

    def __init__(self, context: LobbyContext) -> None:
        self.board: Board | None = None
        self.printed: Board | None = None  # the same without the house rules
        self.state: LobbyState | None = None
        self.seats: tuple[LobbySeat, ...] = ()
        self.host = ""
        self.first = ""  # who begins; drawn by lot if empty, or if nobody of that name comes
        self._context = context

    def show(self, state: LobbyState) -> bool:
        """Whether anything has changed."""
        before, old, header = self.state, self.seats, state.header
        if state == before:
            return False
        self.state, self.seats = state, tuple(_seat(state, seat) for seat in header.seats)
        self.host = clean(header.members[0].name, MAX_NAME)
        if header.first is not None:
            self.first = self.seats[header.first].name
        else:
            wish = clean(state.first, MAX_NAME)
            self.first = wish if place_of(wish, header.seats) is None else ""
        if before:
            for name in _people(self.seats, but=old):
                self._context.ask(Notice(phrase("{name} joined.", name=name)))
            for name in _people(old, but=self.seats):
                self._context.ask(Notice(phrase("{name} left.", name=name)))
        elif self._context.protocol == 1:
            text = phrase(
                "This table plays as an older ttr-peer does, with fewer guards against cheats and "
                "mishaps. To have them all, host a new table with the latest ttr-peer."
            )
            self._context.ask(Notice(text))
        return True

    def name_at(self, seat: int) -> str:
        """The seats may have changed since that number was read."""
        return self.seats[seat].name if seat < len(self.seats) else ""

    def hear(self, talk: Talk) -> None:
        if text := clean(talk.text, MAX_CHAT):
            self._context.ask(Said(clean(talk.name, MAX_NAME), text))


def _seat(state: LobbyState, seat: Player) -> LobbySeat:
    name, bot = clean(seat.name, MAX_NAME), clean(seat.bot, MAX_NAME)
    laptop = state.header.members[seat.peer].link_key
    return LobbySeat(name, bot, seat.colour, laptop, seat.peer not in state.absent)


def _people(seats: tuple[LobbySeat, ...], but: tuple[LobbySeat, ...]) -> list[str]:
    others = {(seat.laptop, seat.name) for seat in but}
    return [seat.name for seat in seats if not seat.bot and (seat.laptop, seat.name) not in others]
