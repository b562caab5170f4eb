"""Who sits where, before a game begins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from engine import Board
from engine.phrases import phrase, term
from maps.house_rules import with_house_rules
from maps.parse import GameMap
from p2p_ttr.text import MAX_NAME, name_key
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.headers import Header2, Player, Terms, TrainColour
from p2p_ttr.wire.lobby_messages import Person
from p2p_ttr.wire.messages import PROTOCOL, Header, Member, Seat
from p2p_ttr.wire.roster import is_fit_name

# Famous locomotives, each with its own initial.
_BOT_NAMES = ("Rocket", "Mallard", "Zephyr", "Comet", "Vulcan", "Puffer", "Talgo", "Jupiter")


def seat_trouble(board: Board, seats: int, *, beginning: bool = True) -> str:
    """Why the map can't be played by so many; empty if it can."""
    least, most = board.rules.min_players, board.rules.max_players
    if seats <= most and (seats >= least or not beginning):
        return ""
    title = term("map", board.title)
    if least == most:
        return phrase(
            "{map} is for {most} players, bots included, not {seats}.",
            map=title,
            most=most,
            seats=seats,
        )
    return phrase(
        "{map} is for {least} to {most} players, bots included, not {seats}.",
        map=title,
        least=least,
        most=most,
        seats=seats,
    )


def place_of(name: str, seats: "Iterable[Player | PlannedSeat]") -> int | None:
    keys = [name_key(seat.name) for seat in seats]
    return keys.index(name_key(name)) if name_key(name) in keys else None


def free_name(name: str, taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    numbered = (f"{name[: MAX_NAME - 1 - len(str(n))].strip()} {n}" for n in count(2))
    return next(each for each in chain([name], numbered) if name_key(each) not in keys)


def given_names(wished: Sequence[str], seated: Iterable[str]) -> dict[str, str]:
    """What each of a laptop's people is called, if seated. The host may have added a number."""
    seated = list(seated)
    given = {name: name for name in wished if name in seated}
    for name in seated:
        stem, _, number = name.rpartition(" ")
        if name not in given.values() and number.isdecimal():
            cut = MAX_NAME - 1 - len(number)
            fits = (each for each in wished if each not in given and each[:cut].strip() == stem)
            if owner := next(fits, None):
                given[owner] = name
    return given


@dataclass(frozen=True, slots=True)
class PlannedSeat:
    name: str
    laptop: bytes  # its link key
    bot: str = ""
    colour: TrainColour | None = None


class Seating:
    """The host's laptop is the first, and runs the bots. `table_id` is 32 random bytes."""

    def __init__(
        self,
        game_map: GameMap,
        host: Member,
        table_id: bytes,
        first: str = "",
        people: Sequence[Person] | None = None,
    ) -> None:
        self.game_map = game_map
        self.board = game_map.board  # with the house rules
        self.first = first
        self.next_to_begin: Sequence[str] = ()  # with no `first`, the first of these who is seated
        self.order: Sequence[str] = ()  # whoever of these comes has that place; others follow
        self.table_id = table_id
        self.protocol = PROTOCOL
        self.terms = Terms()
        self.after: bytes | None = None
        self.laptops: dict[bytes, Member] = {}  # by link key
        self.seats: list[PlannedSeat] = []  # in the order of play
        self.add_laptop(host, people)

    @property
    def names(self) -> list[str]:
        """Those that no newcomer may have. A bot gives its own up."""
        people = (seat.name for seat in self.seats if not seat.bot)
        return [*people, *(member.name for member in self.laptops.values())]

    @property
    def beginner(self) -> str:
        """Empty if a lot is to say."""
        seated = (name for name in self.next_to_begin if place_of(name, self.seats) is not None)
        return self.first or next(seated, "")

    def put_in_order(self, names: Sequence[str]) -> None:
        self.order = names
        self._sort()

    def choose(self, game_map: GameMap, terms: Terms) -> None:
        """Raises MapError, and changes nothing, if the house rules don't fit the map."""
        self.board = with_house_rules(game_map.board, terms.rules)
        self.game_map, self.terms = game_map, terms

    def add_laptop(self, member: Member, people: Sequence[Person] | None = None) -> None:
        """By default its owner plays, and nobody else."""
        self.laptops[member.link_key] = member
        for person in [Person(member.name)] if people is None else people:
            self.seats.append(PlannedSeat(person.name, member.link_key, colour=person.colour))
        self._rename_bots()
        self._sort()

    def people_at(self, link: bytes) -> list[Person]:
        return [Person(s.name, s.colour) for s in self.seats if s.laptop == link and not s.bot]

    def change_people(
        self, link: bytes, before: Sequence[Person], after: Sequence[Person], capacity: int
    ) -> None:
        """Only the difference counts, so that a person whom the host has removed stays so.

        One who finds the name taken, or no room, gets no seat. A colour that is taken is not given.
        """
        had, wished = ({each.name: each for each in people} for people in (before, after))
        given = given_names(list(had), (person.name for person in self.people_at(link)))
        gone = [name for old, name in given.items() if old not in wished]
        self.seats = [seat for seat in self.seats if seat.name not in gone]
        for name, person in wished.items():
            taken = [seat.name for seat in self.seats if not seat.bot]
            taken += [m.name for key, m in self.laptops.items() if key != link or m.name != name]
            is_free = is_fit_name(name) and free_name(name, taken) == name
            if name not in had and is_free and len(self.seats) < capacity:
                self.seats.append(PlannedSeat(name, link))
                self._rename_bots()
                self._sort()
                given[name] = name
            colours = [seat.colour for seat in self.seats if seat.colour]
            if person != had.get(name) and name in given and person.colour not in colours:
                self.seats = [
                    replace(seat, colour=person.colour) if seat.name == given[name] else seat
                    for seat in self.seats
                ]

    def _sort(self) -> None:
        places = {name: place for place, name in enumerate(self.order)}
        self.seats.sort(key=lambda seat: places.get(seat.name, len(places)))

    def _rename_bots(self) -> None:
        for place, seat in enumerate(self.seats):
            if seat.bot and name_key(seat.name) in map(name_key, self.names):
                self.seats[place] = replace(seat, name=self._bot_name())

    def remove_laptop(self, link: bytes) -> None:
        del self.laptops[link]
        self.seats = [seat for seat in self.seats if seat.laptop != link]

    def add_bot(self, level: str) -> None:
        self.seats.append(PlannedSeat(self._bot_name(), next(iter(self.laptops)), level))
        self._sort()

    def remove_bot(self) -> None:
        if bots := [seat for seat in self.seats if seat.bot]:
            self.seats.remove(bots[-1])

    def draft(self, map_text: str = "") -> Header2:
        peers, members = list(self.laptops), tuple(self.laptops.values())
        seats = tuple(Player(s.name, peers.index(s.laptop), s.bot, s.colour) for s in self.seats)
        first = place_of(self.beginner, seats)
        game = (map_text, self.game_map.board.edition, members, seats, first)
        return Header2(self.protocol, self.table_id, *game, self.terms, self.after)

    def header(self) -> bytes:
        new = self.draft(self.game_map.text)
        if self.protocol != 1:
            return pack(new)
        seats = tuple(Seat(seat.name, seat.peer, seat.bot) for seat in new.seats)
        return pack(Header(1, new.table, new.map_text, new.edition, new.members, seats, new.first))

    def _bot_name(self) -> str:
        taken = [*self.names, *(seat.name for seat in self.seats)]
        free = (name for name in _BOT_NAMES if free_name(name, taken) == name)
        return next(free, None) or free_name(_BOT_NAMES[0], taken)
