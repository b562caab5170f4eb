"""Who sits where, before a game begins."""

import secrets
from dataclasses import dataclass, replace

from engine import Board
from maps import GameMap
from p2p_ttr.text import MAX_NAME, name_key
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.messages import PROTOCOL, Header, Member, Seat

# Famous locomotives, each with its own initial.
_BOT_NAMES = ("Rocket", "Mallard", "Zephyr", "Comet", "Vulcan", "Puffer", "Talgo", "Jupiter")


def seat_trouble(board: Board, seats: int, *, beginning: bool = True) -> str:
    """Why the map can't be played by so many; empty if it can."""
    least, most = board.rules.min_players, board.rules.max_players
    if seats > most or (beginning and seats < least):
        span = f"{least} to {most}" if least < most else f"{most}"
        return f"{board.title} is for {span} players, bots included, not {seats}."
    return ""


@dataclass(frozen=True, slots=True)
class Chair:
    name: str
    member: Member | None = None
    bot: str = ""


class Seating:
    """The host sits first, and runs the bots."""

    def __init__(self, game_map: GameMap, host: Member, first: str = "") -> None:
        self.game_map = game_map
        self.first = first
        self.table_id = secrets.token_bytes(32)
        self.chairs = [Chair(host.name, host)]

    @property
    def members(self) -> list[Member]:
        return [chair.member for chair in self.chairs if chair.member]

    def place_of(self, name: str) -> int | None:
        keys = [name_key(chair.name) for chair in self.chairs]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def free_name(self, name: str) -> str:
        numbered = (f"{name[: MAX_NAME - 2].strip()} {number}" for number in range(2, 10))
        return next(each for each in (name, *numbered) if self.place_of(each) is None)

    def add_bot(self, level: str) -> None:
        self.chairs.append(Chair(self._bot_name(), bot=level))

    def remove_bot(self) -> None:
        if bots := [chair for chair in self.chairs if chair.bot]:
            self.chairs.remove(bots[-1])

    def add_person(self, member: Member) -> None:
        """A bot gives up its name to a person."""
        place = self.place_of(member.name)
        self.chairs.append(Chair(member.name, member))
        if place is not None:
            self.chairs[place] = replace(self.chairs[place], name=self._bot_name())

    def header(self) -> bytes:
        members = self.members
        seats = tuple(
            Seat(chair.name, members.index(chair.member) if chair.member else 0, chair.bot)
            for chair in self.chairs
        )
        text, edition = self.game_map.text, self.game_map.board.edition
        first = self.place_of(self.first)
        return pack(Header(PROTOCOL, self.table_id, text, edition, tuple(members), seats, first))

    def _bot_name(self) -> str:
        free = (name for name in _BOT_NAMES if self.place_of(name) is None)
        return next(free, None) or self.free_name(_BOT_NAMES[0])
