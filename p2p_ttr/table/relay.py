"""Gets messages to those who lack them, whoever wrote them, over whichever link works."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from p2p_ttr.table.effects import Effect, Send
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.presence import AWAY_AFTER, Presence
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.messages import Batch, Dismissal

BATCH_STEPS = 48
BATCH_BYTES = 500_000


class Relay:
    def __init__(self, replica: Replica, presence: Presence, effects: list[Effect]) -> None:
        self.watchers: dict[bytes, float] = {}  # when each last asked
        self._replica = replica
        self._presence = presence
        self._effects = effects

    def send(self, links: Iterable[bytes], messages: Sequence[bytes], more: bool = False) -> None:
        frame = pack(Batch(self._replica.roster.game, tuple(messages), more))
        self._effects += [Send(link, frame) for link in links]

    def pass_on(
        self, author: int, *messages: bytes, to_watchers: bool = False, to_all: bool = False
    ) -> None:
        """Ours go to all; another's go to those who have no link with its author."""
        replica = self._replica
        if replica.me is None:
            return
        peers = [
            peer
            for peer in replica.protocol_state.others(replica.me)
            if author == replica.me
            or (to_all and peer != author)
            or self._presence.needs_relay(peer, author)
        ]
        links = [replica.roster.members[peer].link_key for peer in peers]
        if links := links + (list(self.watchers) if to_watchers else []):
            self.send(links, messages)

    def catch_up(
        self, link: bytes, step: int, holds: Collection[int], pending: Sequence[bytes] = ()
    ) -> None:
        """Sends the log from `step` on, and then what we have for the step in hand."""
        messages: list[bytes] = []
        size = 0
        for raw in self._after(step, holds, pending):
            if raw is None or size > BATCH_BYTES:
                self.send([link], messages, more=True)
                return
            messages.append(raw)
            size += len(raw)
        if messages:
            self.send([link], messages)

    def feed_watchers(self) -> None:
        """They get only whole steps, so they never have to judge between two endings."""
        for raw in self._replica.steps[-1].values() if self.watchers else ():
            self.send(self.watchers, [raw])

    def forget_watchers(self, now: float) -> None:
        self.watchers = {link: at for link, at in self.watchers.items() if now - at < AWAY_AFTER}

    def dismiss(self, peer: int) -> None:
        replica = self._replica
        step = next(each.step for each in replica.retirements if peer in each.gone)
        frame = pack(Dismissal(replica.roster.game, tuple(replica.steps[step].values())))
        self._effects.append(Send(replica.roster.members[peer].link_key, frame))

    def _after(
        self, step: int, holds: Collection[int], pending: Sequence[bytes]
    ) -> Iterator[bytes | None]:
        """Yields None where a batch must end for want of room at the receiver."""
        replica = self._replica
        if any(each.step == step for each in replica.retirements):
            holds = ()  # what it holds is no vote
        for number in range(step, min(replica.step, step + BATCH_STEPS)):
            for author, raw in replica.steps[number].items():
                if number > step or author not in holds:
                    yield raw
        yield from [None] if replica.step > step + BATCH_STEPS else pending
