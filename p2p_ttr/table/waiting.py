"""Whom a peer waits for, for how long, and when it may stop waiting."""

from engine.state import Phase
from p2p_ttr.table.ballot import Ballot
from p2p_ttr.table.confirmation import Confirmation
from p2p_ttr.table.hurry import Hurry
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.presence import AWAY_AFTER, Presence
from p2p_ttr.table.stalling import Stalls
from p2p_ttr.table.turn_taking import TurnTaking

AUDIT_PATIENCE = 60.0  # for a peer that is here, yet keeps its seed
LATE_PATIENCE = 20.0  # for seeds that may have been revealed while we were down
ENDING_PATIENCE = 60.0  # for a peer that may have scored the game, before a vote scores it anew


class Waiting:
    def __init__(
        self,
        replica: Replica,
        presence: Presence,
        ballot: Ballot,
        confirmation: Confirmation,
        turns: TurnTaking,
        now: float,
    ) -> None:
        self.hurry = Hurry(replica, now)
        self._replica = replica
        self._presence = presence
        self._ballot = ballot
        self._confirmation = confirmation
        self._turns = turns
        self._stalls = Stalls(replica, presence, ballot)
        self._now = now
        self._waited = self._counted = 0.0  # seconds of this step for which we were awake

    def tick(self, now: float, deaf: float) -> None:
        self._waited += max(0.0, now - self._now - deaf)
        self._now = now
        if deaf >= AWAY_AFTER:
            self.hurry.ends_at = None  # nobody saw the warning, so it is given again

    def begin_step(self) -> None:
        self._waited = self._counted = 0.0
        self._stalls.clear()
        self.drop_lapsed_wishes()
        self.hurry.begin_step(self._now)

    def absence(self, peer: int) -> float | None:
        if peer == self._replica.me or peer not in self._replica.live:
            return None
        if self._presence.is_away(peer):
            return self._presence.silence(peer)
        return self._waited if self.is_lost(peer) else self._stalls.duration(peer)

    def is_lost(self, peer: int) -> bool:
        return self._is_missed(peer) or peer in self._ballot.lost_to_us

    def wish_retired(self, peer: int) -> None:
        if self.absence(peer) is not None:
            self._stalls.ask(peer)
            self._keep_wishes(peer)

    def drop_lapsed_wishes(self) -> None:
        if self._ballot.missed or self._ballot.blockers:
            self._keep_wishes()

    def note_wish_told(self) -> None:
        self._stalls.invite_votes()

    @property
    def is_stranded(self) -> bool:
        """We can't play on in this log, and no proof of a cheat has come to explain it."""
        return self._waited >= AWAY_AFTER and self._turns.is_stranded

    @property
    def ending_holders(self) -> tuple[int, ...]:
        """Peers that are away, and may have finished the game with messages that we lack."""
        replica, ballot, state = self._replica, self._ballot, self._replica.protocol_state
        away = tuple(p for p in replica.live if p != replica.me and self._presence.is_away(p))
        if self._turns.history.lacks_ending:
            return away
        scoring = replica.game is not None and replica.game.state.phase is Phase.OVER
        if replica.me is None or not scoring or state.leavers or state.stale_piles:
            return ()
        if replica.auditing and not self._turns.resumed:
            return ()
        if self._waited >= ENDING_PATIENCE or not set(replica.missing) <= set(away):
            return ()
        return tuple(p for p in replica.missing if p not in {*ballot.farewells, *ballot.cheats})

    @property
    def ending_is_lost(self) -> bool:
        return self._turns.history.lacks_ending and self._waited >= ENDING_PATIENCE

    def may_vote(self) -> bool:
        asked = self._ballot.only_asked
        return all(map(self._stalls.had_its_grace, asked)) and not self.ending_holders

    def work(self) -> bool:
        """Whether we have just stopped waiting, or stopped others waiting for us."""
        if self._replica.round is None or self._turns.halted:
            return False
        if self._replica.auditing:
            return self._give_up_on_seeds()
        to_move = self._turns.owes_a_choice
        seconds, self._counted = self._waited - self._counted, self._waited
        self._stalls.count(seconds, self._confirmation.awaited if to_move else ())
        self._ballot.judge_votes()
        self.drop_lapsed_wishes()
        return bool(self.hurry.named) and self._give_in(to_move)

    def _keep_wishes(self, *new: int) -> None:
        ballot = self._ballot
        wished = {*ballot.missed, *ballot.blockers, *new}.intersection(self._replica.live)
        ballot.missed = set(filter(self._is_missed, wished))
        ballot.blockers = wished & ballot.lost_to_us

    def _is_missed(self, peer: int) -> bool:
        if self._presence.is_away(peer):
            return True
        if self.is_stranded:  # new piles are our way on, and any vote brings them
            ping = self._presence.pings.get(peer)
            return not (ping and ping.wish and self._replica.me not in ping.wish)
        return False

    def _is_out_of_play(self, peer: int) -> bool:
        return self._presence.is_away(peer) or peer in self._ballot.lost_to_us

    def _give_up_on_seeds(self) -> bool:
        replica = self._replica
        patience = LATE_PATIENCE if self._turns.resumed else AWAY_AFTER
        if not all(map(self._presence.is_away, replica.missing)):
            patience = AUDIT_PATIENCE
        if not replica.accepted or self._waited < patience:
            return False
        self._turns.close_audit()
        return True

    def _give_in(self, to_move: bool) -> bool:
        replica, ballot, hurry = self._replica, self._ballot, self.hurry
        # Not `absence`: to a stranded peer all are absent, and only its player may choose whom.
        others = set(replica.live) - {replica.me}
        out = set(filter(self._is_out_of_play, others))
        slow = set(filter(self._stalls.duration, others - out))
        absent = out | slow
        named = absent & hurry.named
        unwished = named.difference(ballot.wish)
        with_a_say = others - {*absent, *ballot.cheats, *ballot.farewells}
        unshared = self._unshared_wishes()
        hurry.review(self._now, with_a_say, len(slow), to_move or bool(unwished or unshared))
        # One who is away may hold a move that we forgot. One who is here and won't say is lying.
        if hurry.ends_at is not None and to_move and not any(map(self._presence.is_away, named)):
            self._confirmation.waive()  # at the warning, so that our player can move first
        if not hurry.is_due(self._now):
            return False
        for peer in unwished:
            self.wish_retired(peer)
        for peer in unshared:
            self._stalls.withdraw(peer)
            ballot.blockers.discard(peer)
        return to_move and hurry.take_turn()

    def _unshared_wishes(self) -> set[int]:
        """To wish a connected peer gone whom the askers would keep holds up their vote too."""
        replica, ballot = self._replica, self._ballot
        pings = map(self._presence.pings.get, replica.stayers(ballot.wish))
        if not any(p and p.previous == replica.head and replica.me in p.wish for p in pings):
            return set()
        return (ballot.asked | ballot.blockers) - ballot.missed - self.hurry.named
