"""Judges the votes by which others say that they went on without us.

Votes alone show too little: a voter may have been released from its vote, and a cheat may have
kept it.
"""

from dataclasses import dataclass

from engine.phrases import phrase
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.presence import Presence
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.messages import Dismissal


@dataclass(frozen=True, slots=True)
class _Shown:
    step: int
    voters: tuple[int, ...]
    votes: tuple[bytes, ...]


class Dismissals:
    def __init__(self, replica: Replica, presence: Presence) -> None:
        self._replica = replica
        self._presence = presence
        self._shown: dict[int, _Shown] = {}  # the latest from each sender

    def add(self, sender: int, dismissal: Dismissal) -> None:
        """Raises Malformed."""
        replica = self._replica
        votes = [replica.roster.open_step(raw) for raw in dismissal.votes]
        terms = {(v.body.step, v.body.previous, v.vote.gone if v.vote else ()) for v in votes}
        if len(terms) != 1:
            raise Malformed(phrase("its votes do not agree"))
        [(step, _, gone)] = terms
        voters = replica.stayers(gone)
        if replica.me not in gone or tuple(vote.author for vote in votes) != voters:
            raise Malformed(phrase("it lacks some votes"))
        self._shown[sender] = _Shown(step, voters, dismissal.votes)

    @property
    def voters(self) -> tuple[int, ...]:
        """The peers that went on without us, unless we have gone on without them."""
        shown = self._strongest
        return self._live(shown) if shown else ()

    @property
    def votes(self) -> tuple[bytes, ...]:
        shown = self._strongest
        return shown.votes if shown else ()

    @property
    def is_by_majority(self) -> bool:
        return 2 * len(self.voters) > len(self._replica.live)

    @property
    def is_certain(self) -> bool:
        """Has a majority told us so, each over its own link?"""
        return 2 * len(self._shown.keys() & set(self.voters)) > len(self._replica.live)

    @property
    def _strongest(self) -> _Shown | None:
        standing = filter(self._stands, self._shown.values())
        return max(standing, key=lambda shown: len(self._live(shown)), default=None)

    def _live(self, shown: _Shown) -> tuple[int, ...]:
        return tuple(peer for peer in shown.voters if peer in self._replica.live)

    def _stands(self, shown: _Shown) -> bool:
        """Each voter must have told us itself, or have fallen silent."""
        return all(
            (peer in self._shown or self._presence.is_away(peer))
            and not self._stayed_after(peer, shown.step)
            for peer in self._live(shown)
        )

    def _stayed_after(self, peer: int, step: int) -> bool:
        replica, ping = self._replica, self._presence.pings.get(peer)
        signed = any(peer in later for later in replica.steps[step + 1 :])
        signs = replica.step > step and peer in replica.accepted
        return signed or signs or (ping is not None and ping.step > step)
