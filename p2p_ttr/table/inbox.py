"""Signed messages that wait for their step."""

from collections.abc import Iterator

from p2p_ttr.wire.roster import Message

EARLY_STEPS = 64
EARLY_MESSAGES = 128  # from each author
EARLY_BYTES = 6_000_000  # from each author


class Inbox:
    """What does not fit is dropped: whoever is ahead sends it again when we ping."""

    def __init__(self) -> None:
        self._by_step: dict[int, dict[bytes, Message]] = {}
        self._load: dict[int, tuple[int, int]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._by_step.values()))

    def at(self, step: int) -> Iterator[Message]:
        return iter(list(self._by_step.get(step, {}).values()))

    def holds(self, message: Message) -> bool:
        return _key(message) in self._by_step.get(message.body.step, ())

    def has_room(self, message: Message, step: int) -> bool:
        count, size = self._load.get(message.author, (0, 0))
        # Twice the room for the present step, so that early messages can't crowd it out.
        room = 2 if message.body.step == step else 1
        return (
            message.body.step < step + EARLY_STEPS
            and count < room * EARLY_MESSAGES
            and size + len(message.raw) <= room * EARLY_BYTES
        )

    def add(self, message: Message) -> None:
        if not self.holds(message):
            self._by_step.setdefault(message.body.step, {})[_key(message)] = message
            self._count(message, 1)

    def remove(self, message: Message) -> None:
        del self._by_step[message.body.step][_key(message)]
        self._count(message, -1)

    def clear(self, step: int) -> None:
        for message in self._by_step.pop(step, {}).values():
            self._count(message, -1)

    def _count(self, message: Message, sign: int) -> None:
        count, size = self._load.get(message.author, (0, 0))
        self._load[message.author] = (count + sign, size + sign * len(message.raw))


def _key(message: Message) -> bytes:
    return bytes([message.author]) + message.digest
