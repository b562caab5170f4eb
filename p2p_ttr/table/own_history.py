"""Keeps a peer from opening one pile in two histories.

A log can go back: a record loses its tail, or a cheat's step is undone. The journal still shows
how far the piles were opened, and whoever saw that could lead the log another way.
"""

from p2p_ttr import deck
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.wire.messages import Hello, Inherit, Leavers, Mix, Payload, Play, Reveal, StepBody
from p2p_ttr.wire.roster import Message

_OPEN_NOTHING = (Hello, Leavers, Inherit)


class OwnHistory:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._last: StepBody | None = None  # it was safe to sign, so the earlier ones add nothing
        self._shuffled: set[bytes] = set()
        self._voted_at: set[bytes] = set()  # heads
        self._voted_before_last: frozenset[bytes] = frozenset()

    def note(self, message: Message) -> None:
        """Takes each message of the journal, in its order."""
        payload = message.body.payload
        if message.vote:
            self._voted_at.add(message.body.previous)
        elif not isinstance(payload, _OPEN_NOTHING):
            self._last, self._voted_before_last = message.body, frozenset(self._voted_at)
            self._shuffled |= _piles(payload)

    def has_forgotten(self, message: Message) -> bool:
        """Is it a move of ours from after the journal's end, as an older copy of it would lack?"""
        later = self._last is None or message.body.step > self._last.step
        return later and isinstance(message.body.payload, Play)

    @property
    def is_on_log(self) -> bool:
        last, heads = self._last, self._replica.heads
        return last is None or heads[last.step : last.step + 1] == [last.previous]

    @property
    def lacks_ending(self) -> bool:
        """Our seed is public, so no other ending may be played, even with new piles."""
        return bool(self._last and isinstance(self._last.payload, Reveal) and not self.is_on_log)

    @property
    def may_sign(self) -> bool:
        """Anything but a vote, at this step."""
        replica = self._replica
        if self.is_on_log or self.lacks_ending or replica.round is None:
            return self.is_on_log
        due = replica.round.payload
        # An old vote at this step may yet lead back to the old piles.
        is_new = replica.head not in self._voted_before_last
        renews_piles = replica.protocol_state.stale_piles and due is Mix and is_new
        return renews_piles or due in _OPEN_NOTHING or len(replica.live) == 1

    def repeats_a_shuffle(self, payload: Payload) -> bool:
        """The same pile at the same step is shuffled alike, whatever led to it."""
        return len(self._replica.live) > 1 and not self._shuffled.isdisjoint(_piles(payload))


def _piles(payload: Payload) -> set[bytes]:
    piles = payload.piles if isinstance(payload, Mix) else ()
    return {deck.commit("shuffled", pile) for pile in piles}
