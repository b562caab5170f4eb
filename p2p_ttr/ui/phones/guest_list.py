"""Which device has which seat at this laptop: knocks, and the owner's answers to them."""

from engine.phrases import phrase, reason
from p2p_ttr.client.commands import Refused
from p2p_ttr.client.people import AddPerson, MovePerson, typed_name
from p2p_ttr.client.phones import NOT_INVITING, PhoneKnock, SeatedPhone, admissions, way_to
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.session import KeptPhone, Session, Subscription
from p2p_ttr.ui.phones.devices import Device, Devices


class GuestList:
    """It has no lock of its own. What it refuses, it raises as Refused."""

    def __init__(self) -> None:
        self.devices = Devices()
        self.inviting = True
        self.session: Session | None = None
        self.owner: Subscription | None = None

    @property
    def now(self) -> Snapshot:
        return self.owner.snapshot if self.owner else Snapshot()

    @property
    def knocks(self) -> tuple[PhoneKnock, ...]:
        return tuple(map(self._knock_of, self.devices.knocking))

    @property
    def seated(self) -> tuple[SeatedPhone, ...]:
        here = self.devices.people_here
        return tuple(
            SeatedPhone(each, each.number in here) for each in self.now.people if each.on_device
        )

    @property
    def kept(self) -> tuple[KeptPhone, ...]:
        return tuple(
            KeptPhone(each.secret, each.person, each.name, dict(each.preferences))
            for each in self.devices
            if each.person is not None
        )

    def follow(self, session: Session | None, owner: Subscription | None) -> None:
        """People are numbered anew, so each device keeps only its name."""
        self.session, self.owner = session, owner
        for device in self.devices:
            device.knock, device.person, device.refusal = None, None, ""

    def restore(self, phones: tuple[KeptPhone, ...]) -> None:
        known = {device.secret: device for device in self.devices}
        for device in known.values():
            device.person = None
        for phone in phones:
            if (found := known.get(phone.secret)) is None:
                found = Device(secret=phone.secret, preferences=dict(phone.preferences))
                self.devices.add(found)
            found.name, found.person, found.knock = phone.name, phone.person, None

    def review(self) -> None:
        """Turns away those for whom the table has no place any more."""
        at_keyboard = {each.number for each in self.now.people if not each.on_device}
        for device in self.devices:
            device.leaving_keyboard &= device.person in at_keyboard
        for device in self.devices.knocking:
            try:
                admissions(self.now, device.name, self.devices.people_here)
            except Refused as refusal:
                device.knock, device.refusal = None, reason(refusal)

    def stop_inviting(self) -> None:
        self.inviting = False
        for device in self.devices.knocking:
            device.knock, device.refusal = None, NOT_INVITING

    def knock(self, device: Device, typed: str) -> PhoneKnock:
        if device.person is not None:
            raise Refused(phrase("You have a seat already."))
        if not self.inviting:
            raise Refused(NOT_INVITING)
        name = typed_name(typed)
        admissions(self.now, name, self.devices.people_here)
        self.devices.knock(device, name)
        return self._knock_of(device)

    def admit(self, knock: int, seat: int | None) -> None:
        device, now = self._knocker(knock), self.now
        way = way_to(seat, self._knock_of(device), now)
        assert self.session and self.owner
        if way.person is None:
            number = self.session.add_person(AddPerson(device.name, on_device=True, seat=way.seat))
        else:
            person = next(each for each in now.people if each.number == way.person)
            if not person.on_device:
                self.owner.send(MovePerson(person.number, on_device=True))
                device.leaving_keyboard = True
            number, device.name = person.number, person.name
            for old in self.devices:
                if old.person == number:
                    self.devices.remove(old)
        device.knock, device.person = None, number

    def turn_away(self, knock: int) -> None:
        device = self._knocker(knock)
        device.knock, device.refusal = None, phrase("You were not let in.")

    def unseat(self, device: Device, person: int) -> None:
        if device.person == person:
            device.person, device.refusal = None, phrase("You have no seat at this table now.")

    def _knocker(self, knock: int) -> Device:
        for device in self.devices.knocking:
            if device.knock == knock:
                return device
        raise Refused(phrase("That phone is not asking for a seat."))

    def _knock_of(self, device: Device) -> PhoneKnock:
        assert device.knock
        try:
            ways = admissions(self.now, device.name, self.devices.people_here)
        except Refused:
            ways = ()
        return PhoneKnock(device.knock, device.name, ways)
