"""The invitation to phones: its server, its links on disk, and its status for the front ends."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.phrases import phrase
from p2p_ttr.client import phones as told
from p2p_ttr.client.people import has_room
from p2p_ttr.client.phones import PhoneInvitation, PhoneKnock, PhonesStatus
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.program import own_command
from p2p_ttr.session import (
    LOOPBACK,
    PhoneLinks,
    Resume,
    Session,
    Sessions,
    Setup,
    keep_phone_links,
    kept_phone_links,
    own_addresses,
)
from p2p_ttr.ui.phones.awake import staying_awake
from p2p_ttr.ui.phones.devices import Device
from p2p_ttr.ui.phones.guest_list import GuestList

if TYPE_CHECKING:
    from p2p_ttr.ui.web.lan import LanServer

ADVISE_AFTER = 30.0  # seconds in which no phone has got through
_TEND_EVERY = 2.0

Tell = Callable[[str, PhoneInvitation | PhoneKnock | None], object]


class Phones:
    """It may be used from any thread. Nothing listens on the LAN before `invite`."""

    def __init__(self, sessions: Sessions, setup: Setup, tell: Tell) -> None:
        self.sessions, self.setup, self.links = sessions, setup, PhoneLinks()
        self.wanted = False
        self.status: PhonesStatus | None = None  # while phones are served
        self._tell = tell
        self._lock = threading.RLock()
        self._guests = GuestList()
        self._watchers: list[Callable[[], object]] = []
        self._server: LanServer | None = None
        self._folder: Path | None = None
        self._entered: set[Path] = set()  # in this session; their files may be out of date
        self._saved: object = None
        self._addresses = [LOOPBACK]
        self._advise_at: float | None = None  # until a phone has got through
        self._awake = told.KEEP_OPEN
        self._closed = False
        self._server_ended = threading.Event()
        sessions.follow(self._follow)

    def watch(self, watcher: Callable[[], object]) -> None:
        """It is called on any thread when the status or a device may have changed."""
        self._watchers.append(watcher)

    def unwatch(self, watcher: Callable[[], object]) -> None:
        with self._lock:
            self._watchers = [each for each in self._watchers if each != watcher]

    def invite(self) -> None:
        """Serves once the seat is known, as it may have links already. Raises Failure."""
        with self._changing():
            self.wanted = self._guests.inviting = True
            if self._folder:
                self._serve()

    def stop_inviting(self) -> None:
        """Seated phones play on. With none, nothing listens on the LAN any more."""
        with self._changing():
            self._guests.stop_inviting()
            self._advise_at = None
            if self._guests.seated:
                return
            server, self._server, self.wanted = self._server, None, False
            self._server_ended.set()
        if server:
            server.withdraw()

    def admit(self, knock: int, seat: int | None = None) -> None:
        """`seat` is that of a bot or of another phone. Raises Refused."""
        with self._changing():
            self._guests.admit(knock, seat)
            self._save()

    def turn_away(self, knock: int) -> None:
        """Raises Refused."""
        with self._changing():
            self._guests.turn_away(knock)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._server_ended.set()
            self._save()
        if self._server:
            self._server.close()

    # For the server.

    @property
    def devices(self) -> list[Device]:
        return list(self._guests.devices)

    @property
    def holder_notice(self) -> str:
        return told.holder_notice(self._guests.now)

    def arrive(self, address: str) -> Device:
        with self._changing():
            self._guests.devices.add(device := Device(address))
            self._advise_at = None
        return device

    def knock(self, device: Device, name: str) -> None:
        """Raises Refused."""
        with self._changing():
            knock = self._guests.knock(device, name)
        self._tell(knock.text, knock)

    def withdraw(self, device: Device) -> None:
        with self._changing():
            device.knock = None

    def unseat(self, device: Device, person: int) -> None:
        with self._changing():
            self._guests.unseat(device, person)
            self._save()

    def person_of(self, device: Device, session: Session) -> int | None:
        with self._lock:
            ready = session is self._guests.session and not device.leaving_keyboard
            return device.person if ready else None

    def _follow(self, session: Session | None) -> None:
        with self._changing():
            if session is not self._guests.session:
                self._folder, self._entered = None, set()
                owner = session.subscribe(partial(self._seen, session)) if session else None
                self._guests.follow(session, owner)

    def _seen(self, session: Session, now: Snapshot) -> None:
        """On the session's thread, so a Failure here ends that session with its message."""
        with self._changing():
            if session is not self._guests.session or now.stage is Stage.FAILED:
                return
            if now.record and (folder := Path(now.record).parent) != self._folder:
                self._enter(folder, now)
            self._guests.review()

    def _enter(self, folder: Path, now: Snapshot) -> None:
        self._folder, is_new = folder, folder not in self._entered
        self._entered.add(folder)
        if is_new and (kept := kept_phone_links(folder)):
            self._guests.restore(kept.phones)
            self.links = self.links if self._server else kept
        session, awaited = self._guests.session, any(each.on_device for each in now.people)
        if awaited and session and isinstance(session.plan, Resume) and session.plan.phones:
            self.wanted = self._guests.inviting = True
        if self.wanted:
            self._serve()
            self._save()
        elif awaited:
            self._tell(told.NOT_SERVED, None)

    def _serve(self) -> None:
        if self._server or self._closed:
            return
        from p2p_ttr.ui.web.lan import LanServer

        self._addresses = own_addresses(self.setup.bind)
        self._server = LanServer(self)
        self.links = replace(self.links, port=self._server.port)
        self._advise_at = time.monotonic() + ADVISE_AFTER
        self._save()
        self._server_ended = ended = threading.Event()
        threading.Thread(target=self._tend, args=[ended], name="phones", daemon=True).start()

    def _tend(self, ended: threading.Event) -> None:
        with staying_awake() as agreed:
            if not agreed:
                with self._changing():
                    self._awake = told.KEEP_AWAKE
                self._tell(told.KEEP_AWAKE, None)
            while not ended.wait(_TEND_EVERY):
                # A lost address is the session's to report, if --bind named it.
                addresses = self._addresses if self.setup.bind else own_addresses(None)
                with self._changing():
                    self._addresses = addresses
                    if self._guests.devices.people_here:
                        self._advise_at = None
                    self._save()

    def _save(self) -> None:
        links = replace(self.links, phones=self._guests.kept)
        if self._server and self._folder and (links, self._folder) != self._saved:
            self._saved = links, self._folder
            keep_phone_links(links, self._folder)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            before, seats = self.status, self._seats()
            yield
            if not (self._server or before):
                return
            self.status = now = self._status() if self._server else None
            if now and (not before or before.invitation != now.invitation):
                text = phrase("Phones can join at {url}", url=now.invitation.url)
                self._tell(text, now.invitation)
            if now and now.trouble and not (before and before.trouble == now.trouble):
                self._tell(now.trouble, None)
            if now != before or seats != self._seats():
                for watcher in self._watchers:
                    watcher()

    def _seats(self) -> object:
        seats = [(it, it.person, it.leaving_keyboard, it.refusal) for it in self.devices]
        return seats, self.holder_notice

    def _status(self) -> PhonesStatus:
        links, guests = self.links, self._guests
        best, *others = (f"{address}:{links.port}" for address in self._addresses)
        invitation = PhoneInvitation(
            f"http://{best}/{links.knock_word}", f"http://{best}/{links.screen_word}"
        )
        trouble = ""
        if self._addresses == [LOOPBACK] and not self.setup.bind:
            trouble = told.NO_NETWORK
        elif self._advise_at is not None and time.monotonic() > self._advise_at:
            tries = [f"{it}/{links.knock_word}" for it in others if not it.startswith("127.")]
            trouble = told.no_knock_advice(own_command(), tries)
        room = has_room(guests.now) or bool(guests.now.under_way and guests.now.open_seats)
        return PhonesStatus(
            invitation,
            guests.knocks,
            seated := guests.seated,
            room and guests.inviting,
            trouble,
            self._awake,
            guests.inviting,
            told.reminder(guests.now, seated),
        )
