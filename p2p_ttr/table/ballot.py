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
        # Our player's other wishes, which `Waiting` drops as soon as their reasons are gone.
        self.missed: set[int] = set()  # away, or in the way of the new piles that we need
        self.blockers: set[int] = set()  # `lost_to_us`
        self.cheats: set[int] = set()
        self.farewells: dict[int, bytes] = {}
        self.journalled: list[Retirement] = []  # our votes from before a restart
        self.votes: dict[Gone, dict[int, Message]] = {}  # at this step
        # Our wishes at this step on which an honest peer may have voted. A restart forgets them.
        self.invited: set[Gone] | None = set()
        self._uninvited: set[tuple[Gone, int]] = set()  # each such vote, and its signer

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
        replica, wish, mine = self._replica, self.wish, self.my_vote
        found = set()
        for peer in set(replica.live) - {replica.me, *self._leavers} if wish else ():
            # Those whom we asked together, and who all gave in, need not wish each other gone.
            alike = {each for each in self.only_asked if self._wish_alike(each, peer)}
            rest = tuple(each for each in wish if each not in (alike if peer in alike else {peer}))
            unsigned = mine and mine == rest and peer not in self.votes[mine]
            if rest != replica.gone and (unsigned or not self._wishes(peer, rest)):
                found.add(peer)
        return found

    @property
    def lost_to_us(self) -> set[int]:
        """Peers with whom our wish can never be carried, though they are within reach.

        Whoever has voted can't narrow the vote. So either all whom it names must go, or its
        voters: if it names us, or if they signed it uninvited. That counts only while we have
        some other reason for a vote, and that vote would not cover theirs.
        """
        if not (self.votes and self.wish):
            return set()
        gone_before = set(self._replica.gone)
        firm = {*self.missed, *self.cheats, *self.farewells, *self.my_vote} - gone_before
        if not (firm or self.asked):
            return set()
        # An ask alone ends with a move, which releases whoever voted on it too soon.
        covered = gone_before | (firm or self.asked)
        wider = {gone: votes for gone, votes in self.votes.items() if not covered.issuperset(gone)}
        voters = {peer for gone, peer in self._uninvited if gone in wider}
        wanted = covered | self.asked
        named = {peer for gone in wider if wider[gone].keys() - wanted - voters for peer in gone}
        return voters | (named - wanted)

    @property
    def open_farewells(self) -> tuple[bytes, ...]:
        return tuple(raw for peer, raw in self.farewells.items() if peer in self._replica.live)

    def add(self, message: Message) -> bool:
        """Whether the vote is sound and new."""
        if message.vote is None or not self._replica.is_sound_vote(message):
            return False
        votes = self.votes.setdefault(message.vote.gone, {})
        is_new = votes.setdefault(message.author, message) is message
        self.judge_votes()
        return is_new

    def judge_votes(self) -> None:
        """A vote on an ask that still stands may only be early. No later wish excuses another."""
        me, invited = self._replica.me, self.invited
        for gone, votes in self.votes.items():
            if me in gone or not (invited is None or gone in invited or {*gone} <= {*self.wish}):
                self._uninvited.update((gone, peer) for peer in votes if peer != me)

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
        self.invited, self._uninvited = set(), set()

    @property
    def _leavers(self) -> set[int]:
        return {*self.missed, *self.blockers, *self.cheats, *self.farewells, *self.my_vote}

    def _wish_alike(self, one: int, other: int) -> bool:
        ping = self._presence.pings.get(other)
        return ping is not None and bool(ping.wish) and self._wishes(one, ping.wish)

    def _wishes(self, peer: int, wish: Gone) -> bool:
        """A vote of theirs is not enough: they may have been released from it since."""
        replica, ping = self._replica, self._presence.pings.get(peer)
        agrees = ping is not None and (ping.previous, ping.wish) == (replica.head, wish)
        return agrees or peer == replica.me
