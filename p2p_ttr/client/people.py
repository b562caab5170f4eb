"""The commands that say who sits at this laptop, and when each is refused."""

from dataclasses import dataclass, replace

from engine.phrases import phrase, sentences
from engine.state import Phase
from p2p_ttr.bots import LEVELS
from p2p_ttr.client.prompt import why_not_now
from p2p_ttr.client.refused import Refused
from p2p_ttr.client.snapshot import OWNER, LocalPerson, Snapshot
from p2p_ttr.text import MAX_NAME, clean, name_key
from p2p_ttr.wire.headers import TrainColour


@dataclass(frozen=True, slots=True)
class AddPerson:
    """In a lobby, or to a bot's `seat` in a game. A solo game that has just begun is dealt anew."""

    name: str
    on_device: bool = False
    seat: int | None = None
    colour: TrainColour | None = None
    number: int = OWNER  # the session gives it


@dataclass(frozen=True, slots=True)
class RemovePerson:
    """In a lobby. In a game, a latecomer gives the seat back to its bot."""

    person: int


@dataclass(frozen=True, slots=True)
class MovePerson:
    """From the keyboard to a device of their own, or back."""

    person: int
    on_device: bool


@dataclass(frozen=True, slots=True)
class ShowHand:
    """Lifts the curtain for a person at this keyboard. With none, it falls."""

    person: int | None


@dataclass(frozen=True, slots=True)
class Autopilot:
    """A bot plays a person's seat, with their cards. With no level, they take it back."""

    level: str | None = "hard"
    person: int | None = None  # by default the sender; the owner may name anyone here


def checked_autopilot(command: Autopilot, now: Snapshot) -> Autopilot:
    person = now.person if command.person is None else command.person
    if person is None:
        raise Refused(why_not_now(now))
    if not (now.is_owner or person == now.person):
        raise only_at_laptop(now)
    if not now.under_way:
        raise Refused(phrase("No game is under way."))
    if command.level is not None and now.older_table:
        raise not_at_older_table()
    if command.level not in (None, *LEVELS):
        raise Refused(phrase("A bot's level is one of: {levels}.", levels=", ".join(LEVELS)))
    return Autopilot(command.level, person_numbered(now, person).number)


def checked_for_people(
    command: AddPerson | RemovePerson | MovePerson | ShowHand, now: Snapshot
) -> AddPerson | RemovePerson | MovePerson | ShowHand:
    own_leaving = isinstance(command, RemovePerson) and command.person == now.person
    if not (now.is_owner or own_leaving):
        raise only_at_laptop(now)
    match command:
        case AddPerson():
            return _checked_newcomer(command, now)
        case RemovePerson():
            person = person_numbered(now, command.person)
            if not (now.lobby or (now.under_way and is_latecomer(now, person))):
                raise Refused(
                    phrase(
                        "{name} has a seat in this game. A bot can play it for them.",
                        name=person.name,
                    )
                )
        case MovePerson():
            if person_numbered(now, command.person).number == OWNER:
                raise Refused(phrase("The owner of this laptop plays at its keyboard."))
        case ShowHand() if command.person is not None:
            if (person := person_numbered(now, command.person)).on_device:
                raise _has_own_device(person)
    return command


def typed_name(text: str) -> str:
    """Raises Refused."""
    if not 0 < len(name := clean(text, MAX_NAME + 1)) <= MAX_NAME:
        raise Refused(
            phrase("A name has 1 to {most} visible characters. Choose another.", most=MAX_NAME)
        )
    return name


def name_taken(name: str) -> Refused:
    return Refused(
        phrase("The name {name} is already taken at this table. Choose another.", name=name)
    )


def only_at_laptop(now: Snapshot) -> Refused:
    return Refused(phrase("That can only be done on {name}'s laptop.", name=now.laptop))


def not_at_older_table() -> Refused:
    return Refused(
        phrase(
            "This table plays as an older ttr-peer does, which can't do that. "
            "A new table, hosted with the latest ttr-peer, can."
        )
    )


def person_numbered(now: Snapshot, number: int) -> LocalPerson:
    for person in now.people:
        if person.number == number:
            return person
    raise Refused(phrase("That person is not at this laptop."))


def person_seated_at(now: Snapshot, seat: int) -> LocalPerson:
    for person in now.people:
        if person.seat == seat:
            return person
    raise Refused(phrase("Nobody at this laptop has seat {seat}.", seat=seat))


def as_seated_at(now: Snapshot, seat: int) -> Snapshot:
    """For checking what a person at the keyboard asks for. It has no cards."""
    if (person := person_seated_at(now, seat)).on_device:
        raise _has_own_device(person)
    return replace(now, seat=seat, person=person.number, asked=None)


def _has_own_device(person: LocalPerson) -> Refused:
    return Refused(phrase("{name} plays on a device of their own.", name=person.name))


def on_autopilot(now: Snapshot) -> list[LocalPerson]:
    return [p for p in now.people if p.seat is not None and now.seats[p.seat].autopilot]


def is_latecomer(now: Snapshot, person: LocalPerson) -> bool:
    return person.seat is not None and bool(now.seats[person.seat].in_place_of)


def deals_anew(now: Snapshot) -> bool:
    """Is this a solo game so young that one more person can still be dealt in?"""
    untouched = now.view is None or now.view.state.phase is Phase.FIRST_TICKETS
    return now.solo and now.under_way and untouched and not now.older_table


def has_room(now: Snapshot) -> bool:
    """For one more person, in a seat of their own."""
    if now.board is None:
        return False
    most = now.board.rules.max_players
    if now.lobby:
        pending = sum(person.seat is None for person in now.people)
        return len(now.seats) + pending < min(most, now.lobby.starts_at or most)
    return deals_anew(now) and len(now.people) < most


def _checked_newcomer(command: AddPerson, now: Snapshot) -> AddPerson:
    if now.older_table:
        raise not_at_older_table()
    name, seat = typed_name(command.name), command.seat
    if seat is None and (now.lobby or deals_anew(now)):
        if not has_room(now):
            raise Refused(phrase("The table is full."))
        taken = [each.name for each in now.seats if not each.bot]  # a bot gives its name up
    else:
        seat = _bots_seat(now, seat)
        others = [each for place, each in enumerate(now.seats) if place != seat]
        taken = [name for each in others for name in (each.name, each.in_place_of)]
    if name_key(name) == name_key(now.laptop):
        name = now.laptop
    taken += [*(person.name for person in now.people), *now.other_laptops]
    if name_key(name) in map(name_key, taken):
        raise name_taken(name)
    return replace(command, name=name, seat=seat)


def _bots_seat(now: Snapshot, seat: int | None) -> int:
    if now.lobby:
        raise Refused(phrase("The game has not begun, so there is no bot's seat to take over."))
    if not now.under_way:
        raise Refused(phrase("No game is under way."))
    if seat is None and now.open_seats:
        return now.open_seats[0]
    if seat is not None and seat in now.open_seats:
        return seat
    wanted = [each for place, each in enumerate(now.seats) if seat in (None, place) and each.bot]
    if not wanted:
        begun = seat is None and phrase("The game has begun.")
        raise Refused(sentences([begun, phrase("A latecomer can only take over a bot's seat.")]))
    raise Refused(
        phrase(
            "{name}'s seat can only be taken over at {owner}'s laptop, which runs that bot.",
            name=wanted[0].name,
            owner=wanted[0].laptop,
        )
    )
