"""How the peers that stay agree to go on without others, and never by halves.

A wish travels in pings and binds nobody. A peer signs a vote only once all who would stay wish
the same. From then on it ends that step only as the vote says, or as one of those stayers has
ended it. Should another stayer vanish meanwhile, the vote can be widened, and never narrowed.
"""

from collections.abc import Sequence

from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.own_history import OwnHistory
from p2p_ttr.table.presence import Presence
from p2p_ttr.wire.messages import Retirement, Vote
from p2p_ttr.wire.roster import Message

Gone = tuple[int, ...]


class Ballot:
    def __init__(self, replica: Replica, presence: Presence, history: OwnHistory) -> None:
        self._replica = replica
        self._presence = presence
        self._history = history
        self.asked: set[int] = set()  # connected, and holding up this step: see `stalling`
        self.missed: set[int] = set()  # our player's wish; it lapses when they are heard again
        self.cheats: set[int] = set()
        self.farewells: dict[int, bytes] = {}
        self.journalled: list[Retirement] = []  # our votes from before a restart
        self.votes: dict[Gone, dict[int, Message]] = {}  # at this step
        self.wished: set[Gone] | None = set()  # at this step; None if a restart made us forget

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
        if self._history.lacks_ending:
            return ()
        leavers = {*self.asked, *self._leavers} & {*replica.live}
        leavers.discard(replica.me)
        if not leavers:
            return ()
        # A damaged record takes us back before votes that may have been carried.
        pledged = (peer for v in self.journalled if v.step > replica.step for peer in v.gone)
        return tuple(sorted({*leavers, *replica.gone, *pledged}))

    @property
    def only_asked(self) -> set[int]:
        """Those in our wish who keep their seats if they get on."""
        return self.asked - self._leavers

    @property
    def is_wished_by_all(self) -> bool:
        wish = self.wish
        return all(self._wishes(peer, wish) for peer in self._replica.stayers(wish))

    @property
    def holdouts(self) -> set[int]:
        """The peers that keep our wish from being carried, or would if we had not asked them."""
        wish, mine, me = self.wish, self.my_vote, self._replica.me
        found = set()
        for peer in self._replica.live if wish else ():
            rest = tuple(each for each in wish if each != peer)
            if peer != me and peer not in self._leavers and rest != self._replica.gone:
                unsigned = mine == rest and peer not in self.votes[mine]
                if unsigned or not self._wishes(peer, rest):
                    found.add(peer)
        return found

    @property
    def lost_to_us(self) -> set[int]:
        """Peers with whom our wish can never be carried, though they are within reach.

        Whoever has voted can't narrow the vote. So either all whom it names must go, or its
        voters: if it names us, or if they signed it though we never wished it.
        """
        lost: set[int] = set()
        if self.votes and (wish := self.wish):
            for gone, votes in self.votes.items():
                if voters := votes.keys() - wish:
                    ours = self.wished is None or gone in self.wished or gone == wish
                    lost.update(gone if ours and self._replica.me not in gone else voters)
        return lost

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
        wish = self.wish
        if not wish or wish == self.my_vote or not self.is_wished_by_all:
            return None
        return Vote(wish, self.open_farewells)

    def carried(self) -> Sequence[Message]:
        """The votes with which we may end this step, if there are such."""
        for gone, votes in self.votes.items():
            stayers = self._replica.stayers(gone)
            if len(votes) == len(stayers) and self._replica.me not in gone and self.allows(gone):
                return [votes[peer] for peer in stayers]
        return ()

    def is_shunned(self, peer: int) -> bool:
        """A known cheat could part the others again, so we heed it only to keep up with them."""
        replica, pings = self._replica, self._presence.pings
        if peer not in self.cheats or peer == replica.me or replica.auditing:
            return False
        honest = (pings.get(each) for each in replica.live if each not in self.cheats)
        return not any(ping and ping.step > replica.step for ping in honest)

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

    def end_step(self) -> None:
        self.votes.clear()
        self.wished = set()

    @property
    def _leavers(self) -> set[int]:
        return {*self.missed, *self.cheats, *self.farewells, *self.my_vote}

    def _wishes(self, peer: int, wish: Gone) -> bool:
        """A vote of theirs is not enough: they may have been released from it since."""
        replica, ping = self._replica, self._presence.pings.get(peer)
        agrees = ping is not None and (ping.previous, ping.wish) == (replica.head, wish)
        return agrees or peer == replica.me
