"""A phone's page. It knocks, and then plays its own seat and chats."""

from engine.phrases import phrase, reason
from p2p_ttr.client.commands import Refused
from p2p_ttr.client.people import RemovePerson, only_at_laptop
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.session import Session, Subscription
from p2p_ttr.ui.phones import Device, Phones
from p2p_ttr.ui.web.lan.lan_window import LanWindow
from p2p_ttr.ui.web.menus.menu import MenuScreen
from p2p_ttr.ui.web.preferences import Preferences
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.screen import Screen, Window


class KnockScreen(MenuScreen):
    name, heading = "knock", phrase("Take a seat")

    def __init__(self, window: Window, phones: Phones, device: Device) -> None:
        super().__init__(window)
        self._phones, self._device = phones, device
        window.preferences.name = device.name or window.preferences.name

    def values(self) -> dict[str, object]:
        device = self._device
        return {"device": device, "notice": "" if device.name else self._phones.holder_notice}

    def do_knock(self, request: PageRequest) -> None:
        try:
            self._phones.knock(self._device, request.text("name"))
        except Refused as refusal:
            self.error = reason(refusal)
            self.point_at("name")

    def do_withdraw(self, _: PageRequest) -> None:
        self._phones.withdraw(self._device)


class PhoneWindow(LanWindow):
    def __init__(self, phones: Phones, device: Device) -> None:
        chosen = Preferences(keep=device.preferences.__setitem__)
        chosen.restore(lambda key: device.preferences.get(key, ""))
        super().__init__(phones, chosen)
        self._device = device
        self._person: int | None = None  # whom it follows
        device.last_heard = lambda: self.heard_at
        self._begin(self._first_screen())

    def _follow_phones(self) -> None:
        session = self._session
        if session and self._phones.person_of(self._device, session) != self._person:
            self._menu = self._first_screen()
            self._change_session(session)

    def leave_table(self) -> None:
        """Before the game, a guest may give their seat back."""
        if not (self.snapshot.lobby and self._person is not None):
            return super().leave_table()
        return self.send(RemovePerson(self._person))

    def _answer(self, request: PageRequest) -> None:
        """The session refuses these too, but only after the screen has asked "are you sure?"."""
        if request.text("do") in ("quit", "vote"):
            raise only_at_laptop(self.snapshot)
        super()._answer(request)

    def _first_screen(self) -> Screen:
        return KnockScreen(self, self._phones, self._device)

    def _subscribe(self, session: Session) -> Subscription | None:
        self._person = person = self._phones.person_of(self._device, session)
        return None if person is None else session.subscribe(self._on_snapshot, person)

    def _catch_up(self) -> None:
        """The number may be another's, as when `resume` falls back on an older game."""
        people = self._subscription.snapshot.people if self._subscription else ()
        if any(each.number == self._person and each.name != self._device.name for each in people):
            self._table_ended()
        else:
            super()._catch_up()

    def _table_ended(self) -> None:
        if self._session and self._person is not None:
            self._phones.unseat(self._device, self._person)
        self._menu = self._first_screen()
        self._change_session(self._session)

    def _session_closed(self, last: Snapshot) -> None:
        self._menu, self._person = self._first_screen(), None
