"""The people at this laptop. They are numbered, since a lobby can change their seats."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from p2p_ttr.client.snapshot import OWNER, LocalPerson
from p2p_ttr.lobby.seating import given_names
from p2p_ttr.store.seat_folder import KeptPerson, SeatFolder
from p2p_ttr.table import Roster
from p2p_ttr.wire.headers import TrainColour
from p2p_ttr.wire.lobby_messages import Person


class People:
    """All that it knows is in the folder's notes, which a rematch copies."""

    def __init__(self, folder: SeatFolder) -> None:
        self._folder = folder

    @property
    def listed(self) -> tuple[KeptPerson, ...]:
        notes = self._folder.notes
        if notes.people is None:
            return () if notes.watching else (KeptPerson(OWNER, notes.name),)
        return notes.people

    @property
    def last_number(self) -> int:
        return self._folder.notes.last_person

    @property
    def wishes(self) -> tuple[Person, ...]:
        """What a lobby is asked for."""
        return tuple(Person(person.name, person.colour) for person in self.listed)

    def add(self, person: KeptPerson) -> None:
        self.use_number(person.number)
        self._keep(sorted([*self.listed, person], key=lambda each: each.number))

    def use_number(self, number: int) -> None:
        """None is given twice, or a device's old link would lead to somebody else's cards."""
        self._folder.update(last_person=max(self.last_number, number))

    def remove(self, number: int) -> None:
        self._keep(person for person in self.listed if person.number != number)

    def came_late(self, number: int) -> bool:
        return any(p.number == number and p.bots_seat is not None for p in self.listed)

    def change(self, number: int, **changes: object) -> None:
        self._keep(replace(p, **changes) if p.number == number else p for p in self.listed)

    def set_colour(self, number: int, colour: TrainColour | None) -> None:
        self.change(number, colour=colour)

    def among(self, seats: Mapping[str, int]) -> tuple[LocalPerson, ...]:
        """`seats` are those that a lobby or a header gives to this laptop's people, by name."""
        given = given_names([p.name for p in self.listed if p.bots_seat is None], seats)
        names = ((person, given.get(person.name, person.name)) for person in self.listed)
        return tuple(
            LocalPerson(p.number, name, seats.get(name, p.bots_seat), p.on_device)
            for p, name in names
        )

    def sit_down(self, roster: Roster, me: int) -> list[str]:
        """The header has the last word. Returns the names of those whom it has no seat for."""
        seats = {roster.names[seat]: seat for seat in roster.people_at(me)}
        found = self.among(seats)
        for person in found:
            if person.seat is None:
                self.remove(person.number)
            elif person.name in seats:
                colour = roster.seats[person.seat].colour
                self.change(person.number, name=person.name, colour=colour)
        for name, seat in seats.items():
            if all(person.seat != seat for person in found):  # the notes were lost, or behind
                number = OWNER if seat == roster.seat_of(me) else self.last_number + 1
                self.remove(number)
                self.add(KeptPerson(number, name, roster.seats[seat].colour))
        return [person.name for person in found if person.seat is None and person.number != OWNER]

    def _keep(self, people: Iterable[KeptPerson]) -> None:
        self._folder.update(people=tuple(people))
