"""The browsers that have opened the invitation, and the limits on them."""

import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from engine.phrases import phrase
from p2p_ttr.client.commands import Refused
from p2p_ttr.client.people import name_taken
from p2p_ttr.session import HostLimits, Rate, new_secret
from p2p_ttr.text import name_key

MAX_KNOCKS = 12  # that wait for an answer
MAX_STRANGERS, MAX_STRANGERS_AT_ONE_ADDRESS = 48, 16  # devices with no seat
KNOCK_RATE, ALL_KNOCKS_RATE = Rate(6, 10.0), Rate(24, 2.0)
AWAY_AFTER = 10.0  # seconds; a page's heartbeat comes every 3


@dataclass(eq=False)
class Device:
    address: str = ""
    secret: str = field(default_factory=new_secret, repr=False)
    name: str = ""
    preferences: dict[str, str] = field(default_factory=dict)
    knock: int | None = None  # its id, while it waits for an answer
    person: int | None = None  # at this laptop, once it has been let in
    leaving_keyboard: bool = False  # its person still sits there, for a moment
    refusal: str = ""  # why it has no seat
    last_heard: Callable[[], float] = float  # as time.monotonic(), or 0; its window knows

    @property
    def here(self) -> bool:
        heard_at = self.last_heard()
        return bool(heard_at) and time.monotonic() < heard_at + AWAY_AFTER


class Devices:
    """Oldest first. A device's link works for as long as it is listed here."""

    def __init__(self) -> None:
        self._listed: list[Device] = []
        self._ids = itertools.count(1)
        self._limits = HostLimits(KNOCK_RATE, ALL_KNOCKS_RATE)

    def __iter__(self) -> Iterator[Device]:
        return iter(self._listed[:])

    @property
    def knocking(self) -> list[Device]:
        return sorted((each for each in self if each.knock), key=lambda each: each.knock or 0)

    @property
    def people_here(self) -> set[int]:
        return {each.person for each in self if each.person is not None and each.here}

    def add(self, device: Device) -> None:
        """Past a limit, a device that has no seat and does not knock gives way."""
        strangers = [each for each in self if each.person is None]
        neighbours = [each for each in strangers if each.address == device.address]
        for crowd, most in ((neighbours, MAX_STRANGERS_AT_ONE_ADDRESS), (strangers, MAX_STRANGERS)):
            if len(crowd) >= most:
                self.remove(min(crowd, key=lambda each: (bool(each.knock), each.here)))
                break
        self._listed.append(device)

    def remove(self, device: Device) -> None:
        device.knock = device.person = None
        self._listed.remove(device)

    def knock(self, device: Device, name: str) -> None:
        """Raises Refused."""
        others = [each for each in self.knocking if each is not device]
        crowded = len(others) >= MAX_KNOCKS
        if self._limits.wait(device.address) or (crowded and all(each.here for each in others)):
            raise Refused(phrase("Too many are asking at once. Wait a little, and ask again."))
        for other in others:
            if name_key(other.name) == name_key(name) and other.here:
                raise name_taken(name)
        stale = [each for each in others if name_key(each.name) == name_key(name)]
        for other in stale or [each for each in others if crowded and not each.here][:1]:
            other.knock = None
        self._limits.spend(device.address)
        device.name, device.knock, device.refusal = name, next(self._ids), ""
