"""How the peers that stay agree to go on without others, and never by halves.

A wish travels in pings and binds nobody. A peer signs a vote only once all who would stay wish
the same. From then on it ends that step only as the vote says, or as one of those stayers has
ended it. Should another stayer vanish meanwhile, the vote can be widened, and never narrowed.
"""

from collections.abc import Sequence

from p2p_ttr.table.messages import Vote
from p2p_ttr.table.presence import Presence
from p2p_ttr.table.replica import Replica
from p2p_ttr.table.roster import Message

Gone = tuple[int, ...]


class Ballot:
    def __init__(self, replica: Replica, presence: Presence) -> None:
        self._replica = replica
        self._presence = presence
        self.missed: set[int] = set()  # our player's wish; it lapses when they are heard again
        self.cheats: set[int] = set()
        self.farewells: dict[int, bytes] = {}
        self.votes: dict[Gone, dict[int, Message]] = {}  # at this step

    @property
    def my_vote(self) -> Gone:
        mine = [gone for gone, votes in self.votes.items() if self._replica.me in votes]
        return max(mine, key=len, default=())

    @property
    def wish(self) -> Gone:
        """Empty if we want nobody more to go."""
        replica = self._replica
        if replica.round is None or replica.auditing or replica.me in self.farewells:
            return ()
        leavers = {*self.missed, *self.cheats, *self.farewells, *self.my_vote} & {*replica.live}
        leavers.discard(replica.me)
        return tuple(sorted({*leavers, *replica.gone})) if leavers else ()

    @property
    def open_farewells(self) -> tuple[bytes, ...]:
        return tuple(raw for peer, raw in self.farewells.items() if peer in self._replica.live)

    def add(self, message: Message) -> bool:
        """Whether the vote is sound and new."""
        if message.vote is None or not self._replica.is_sound_vote(message):
            return False
        return (
            self.votes.setdefault(message.vote.gone, {}).setdefault(message.author, message)
            is message
        )

    def due_vote(self) -> Vote | None:
        replica, wish = self._replica, self.wish
        if not wish or wish == self.my_vote:
            return None
        for peer in replica.stayers(wish):
            ping = self._presence.pings.get(peer)
            agrees = ping and (ping.previous, ping.wish) == (replica.head, wish)
            if peer != replica.me and not agrees and peer not in self.votes.get(wish, ()):
                return None
        return Vote(wish, self.open_farewells)

    def carried(self) -> Sequence[Message]:
        """The votes with which we may end this step, if there are such."""
        for gone, votes in self.votes.items():
            stayers = self._replica.stayers(gone)
            if len(votes) == len(stayers) and self._replica.me not in gone and self.allows(gone):
                return [votes[peer] for peer in stayers]
        return ()

    def allows(self, gone: Gone) -> bool:
        """May we end this step by that vote, or, given none, in the ordinary way?"""
        replica, mine = self._replica, self.my_vote
        if mine in ((), gone):
            return True
        for peer in replica.stayers(mine):
            ping = self._presence.pings.get(peer)
            if ping and ping.step > replica.step:
                theirs = next((r.gone for r in ping.retirements if r.step == replica.step), ())
                if theirs == gone:
                    return True
        return False
