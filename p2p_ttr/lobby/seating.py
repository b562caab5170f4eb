"""Who sits where, before a game begins."""

from dataclasses import dataclass, replace

from engine import Board
from engine.phrases import phrase, term
from maps.parse import GameMap
from p2p_ttr.text import MAX_NAME, name_key
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.messages import PROTOCOL, Header, Member, Seat

# Famous locomotives, each with its own initial.
_BOT_NAMES = ("Rocket", "Mallard", "Zephyr", "Comet", "Vulcan", "Puffer", "Talgo", "Jupiter")


def seat_trouble(board: Board, seats: int, *, beginning: bool = True) -> str:
    """Why the map can't be played by so many; empty if it can."""
    least, most = board.rules.min_players, board.rules.max_players
    if seats <= most and (seats >= least or not beginning):
        return ""
    values = {"map": term("map", board.title), "most": most, "seats": seats}
    if least == most:
        return phrase("{map} is for {most} players, bots included, not {seats}.", **values)
    return phrase(
        "{map} is for {least} to {most} players, bots included, not {seats}.", least=least, **values
    )


@dataclass(frozen=True, slots=True)
class PlannedSeat:
    name: str
    member: Member | None = None
    bot: str = ""


class Seating:
    """The host sits first, and runs the bots. `table_id` is 32 random bytes."""

    def __init__(self, game_map: GameMap, host: Member, table_id: bytes, first: str = "") -> None:
        self.game_map = game_map
        self.first = first
        self.table_id = table_id
        self.seats = [PlannedSeat(host.name, host)]

    @property
    def members(self) -> list[Member]:
        return [seat.member for seat in self.seats if seat.member]

    def seat_of(self, link: bytes) -> PlannedSeat | None:
        return next((s for s in self.seats if s.member and s.member.link_key == link), None)

    def place_of(self, name: str) -> int | None:
        keys = [name_key(seat.name) for seat in self.seats]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def free_name(self, name: str) -> str:
        numbered = (f"{name[: MAX_NAME - 2].strip()} {number}" for number in range(2, 10))
        return next(each for each in (name, *numbered) if self.place_of(each) is None)

    def add_bot(self, level: str) -> None:
        self.seats.append(PlannedSeat(self._bot_name(), bot=level))

    def remove_bot(self) -> None:
        if bots := [seat for seat in self.seats if seat.bot]:
            self.seats.remove(bots[-1])

    def add_person(self, member: Member) -> None:
        """A bot gives up its name to a person."""
        place = self.place_of(member.name)
        self.seats.append(PlannedSeat(member.name, member))
        if place is not None:
            self.seats[place] = replace(self.seats[place], name=self._bot_name())

    def header(self) -> bytes:
        members = self.members
        seats = tuple(
            Seat(seat.name, members.index(seat.member) if seat.member else 0, seat.bot)
            for seat in self.seats
        )
        text, edition = self.game_map.text, self.game_map.board.edition
        first = self.place_of(self.first)
        return pack(Header(PROTOCOL, self.table_id, text, edition, tuple(members), seats, first))

    def _bot_name(self) -> str:
        free = (name for name in _BOT_NAMES if self.place_of(name) is None)
        return next(free, None) or self.free_name(_BOT_NAMES[0])
