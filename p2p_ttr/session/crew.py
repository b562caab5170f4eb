"""Who plays each of this laptop's seats in a game: a person, or a bot."""

from p2p_ttr.client.snapshot import LocalPerson
from p2p_ttr.session.people import People
from p2p_ttr.table import Table
from p2p_ttr.wire.pings import StandIn


class Crew:
    """`auto` is the level of a bot that plays for the people at the keyboard, if any."""

    def __init__(self, table: Table, people: People, auto: str) -> None:
        self._table, self._people = table, people
        roster, me = table.roster, table.me
        own = () if me is None else roster.people_at(me)
        self._listed_seats = {roster.names[seat]: seat for seat in own}
        self._auto = {p.number: auto for p in people.listed if not p.on_device}
        self._read: tuple[object, tuple[LocalPerson, ...]] = None, ()

    @property
    def people(self) -> tuple[LocalPerson, ...]:
        """Without a latecomer whose seat this laptop does not run, as after a lost record."""
        listed, runners = self._people.listed, self._table.replica.protocol_state.runners
        if self._read[0] != (now := (listed, tuple(runners))):
            own = [seat for seat, peer in enumerate(runners) if peer == self._table.me]
            found = self._people.among(self._listed_seats)
            self._read = now, tuple(person for person in found if person.seat in own)
        return self._read[1]

    @property
    def seats(self) -> tuple[int, ...]:
        """Those of its people."""
        return tuple(person.seat for person in self.people if person.seat is not None)

    @property
    def open_seats(self) -> tuple[int, ...]:
        """Those of its bots, which a latecomer may take over."""
        table = self._table
        runners = table.replica.protocol_state.runners if table.roster.protocol > 1 else ()
        own = (seat for seat, peer in enumerate(runners) if peer == table.me)
        return tuple(seat for seat in own if seat not in self.seats)

    def set_autopilot(self, person: int, level: str) -> None:
        self._auto.pop(person, None)
        self._people.change(person, autopilot=level)

    def playing_for(self, seat: int) -> str:
        """The level of a bot that the person at that seat has asked to play."""
        person = self.people[self.seats.index(seat)].number
        return self._autopilot(person) or self._auto.get(person, "")

    @property
    def stand_ins(self) -> tuple[StandIn, ...]:
        listed = self._listed_seats.values()
        found = (
            StandIn(seat, "" if seat in listed else p.name, bool(self._autopilot(p.number)))
            for seat, p in zip(self.seats, self.people, strict=True)
        )
        return tuple(each for each in found if each.latecomer or each.bot)

    def _autopilot(self, person: int) -> str:
        return next(each.autopilot for each in self._people.listed if each.number == person)
