"""Who may sit down at this laptop from a phone, and what there is to say of that."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.phrases import listing, phrase, sentences, series
from p2p_ttr.client.commands import Refused, checked
from p2p_ttr.client.people import AddPerson, has_room, name_taken
from p2p_ttr.client.snapshot import OWNER, LocalPerson, Snapshot, Stage
from p2p_ttr.text import name_key

HOW_TO_COME = phrase("Scan this with a phone on the same Wi-Fi, or type the address in a browser.")
KEEP_OPEN = phrase("Keep this laptop open: the phones play through it.")
KEEP_AWAKE = phrase(
    "Keep this laptop open and awake: the phones play through it. "
    "Plug it in, and turn off sleep in its power settings."
)
NOT_SERVED = phrase(
    "Some here play on phones, and can't reach this laptop now. "
    "Invite phones again, or resume with --phones."
)
NOT_INVITING = phrase("This laptop has stopped inviting phones.")
NO_NETWORK = phrase(
    "This laptop is on no network that a phone can reach. "
    "Join the phones' Wi-Fi, or one phone's hotspot."
)


@dataclass(frozen=True, slots=True)
class PhoneInvitation:
    url: str  # which the QR code holds
    screen_url: str

    @property
    def address(self) -> str:
        return self.url.removeprefix("http://")

    @property
    def screen_address(self) -> str:
        return self.screen_url.removeprefix("http://")


@dataclass(frozen=True, slots=True)
class Admission:
    """One way of letting a phone in."""

    label: str
    seat: int | None = None  # with none, a new seat
    person: int | None = None  # who has that seat now, unless a bot does
    in_use: bool = False  # on a phone that is in reach


@dataclass(frozen=True, slots=True)
class PhoneKnock:
    id: int
    name: str
    ways: tuple[Admission, ...] = ()  # the likeliest first

    @property
    def text(self) -> str:
        return phrase("{name} asks for a seat.", name=self.name)


@dataclass(frozen=True, slots=True)
class SeatedPhone:
    person: LocalPerson
    here: bool

    @property
    def note(self) -> str:
        return phrase("on a phone") if self.here else phrase("phone locked or out of reach")


@dataclass(frozen=True, slots=True)
class PhonesStatus:
    invitation: PhoneInvitation
    knocks: tuple[PhoneKnock, ...] = ()
    seated: tuple[SeatedPhone, ...] = ()
    has_room: bool = False  # for somebody new
    trouble: str = ""  # why no phone may be getting through
    awake: str = KEEP_OPEN
    inviting: bool = True  # else only those who have a seat are served
    reminder: str = ""  # of those who must decide, and whose phones can't call them


def admissions(now: Snapshot, name: str, here: Collection[int]) -> tuple[Admission, ...]:
    """`here` are the people whose phones are in reach. Raises Refused if there is no way."""
    if not now.board or now.stage in (Stage.LEFT, Stage.FAILED):
        raise Refused(phrase("No table is open at that laptop now. Try again in a moment."))
    if not now.takes_part:
        raise Refused(phrase("That laptop only watches. Scan the code of one that plays."))
    movable = sorted(_movable(now, here), key=lambda person: person.number in here)
    for person in movable:
        if name_key(person.name) == name_key(name):
            return (_in_place_of(person, here),)
    places: list[int | None] = [*[None] * has_room(now), *now.open_seats]
    for seat in places or ([] if any(person.on_device for person in movable) else [None]):
        checked(AddPerson(name, on_device=True, seat=seat), now)
    if not places and name_key(name) in map(name_key, now.names):
        raise name_taken(name)
    return (
        *(_in_free_seat(now, seat) for seat in places),
        *(_in_place_of(person, here) for person in movable if person.on_device),
    )


def way_to(seat: int | None, knock: PhoneKnock, now: Snapshot) -> Admission:
    """No person's seat is given unless it is named. Raises Refused."""
    for way in knock.ways:
        if way.seat == seat or (seat is None and way.person is None):
            return way
    seats = series([now.names[way.seat] for way in knock.ways if way.seat is not None])
    if not seats:
        raise Refused(phrase("That seat can't be given. {name} needs a new one.", name=knock.name))
    why = (
        phrase("The table has no new seat for {name}.", name=knock.name)
        if seat is None
        else phrase("That seat can't be given to {name}.", name=knock.name)
    )
    raise Refused(sentences([why, phrase("Give the seat of one of: {names}.", names=seats)]))


def holder_notice(now: Snapshot) -> str:
    """What a guest is told before they first knock."""
    if not now.laptop:
        return ""
    return phrase(
        "{name}'s laptop will hold your cards and tickets, and send them here unencrypted. "
        "So you are trusting {name}, and whoever shares this Wi-Fi.",
        name=now.laptop,
    )


def reminder(now: Snapshot, seated: Collection[SeatedPhone]) -> str:
    state = now.view.state if now.view and now.under_way else None
    absent = (each.person for each in seated if not each.here)
    names = [
        each.name
        for each in absent
        if state and each.seat is not None and state.decides(each.seat)
        if not now.seats[each.seat].autopilot
    ]
    if not names:
        return ""
    return phrase("Waiting for {names}: phone locked or out of reach.", names=listing(names))


def no_knock_advice(program: str, other_addresses: Collection[str]) -> str:
    advice = [
        phrase(
            "No phone has got through yet. Put it on this laptop's Wi-Fi, and turn off its "
            "mobile data and any VPN."
        ),
        phrase(
            "Allow Python through this laptop's firewall; `{command} doctor` says how. "
            "If the Wi-Fi keeps its guests apart, use a phone's hotspot.",
            command=program,
        ),
    ]
    if other_addresses:
        advice.append(phrase("Or try: {addresses}", addresses=series(list(other_addresses))))
    return sentences(advice)


def _movable(now: Snapshot, here: Collection[int]) -> list[LocalPerson]:
    """In a game also those in reach, so that a seat can be moved before its phone goes flat."""
    guests = [each for each in now.people if each.seat is not None and each.number != OWNER]
    if now.stage is Stage.LOBBY:
        return [each for each in guests if each.on_device and each.number not in here]
    return guests


def _in_free_seat(now: Snapshot, seat: int | None) -> Admission:
    if seat is None:
        return Admission(phrase("Let in"))
    return Admission(phrase("Let in, in place of {name}", name=now.names[seat]), seat)


def _in_place_of(person: LocalPerson, here: Collection[int]) -> Admission:
    label = (
        phrase("Take {name}'s seat from the phone that has it", name=person.name)
        if person.number in here
        else phrase("Move {name}'s seat to this phone", name=person.name)
    )
    return Admission(label, person.seat, person.number, person.number in here)
