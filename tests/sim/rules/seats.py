"""An honest laptop that is connected is never put out by a minority, nor for thinking."""

import math
from collections import defaultdict
from itertools import combinations

from p2p_ttr.client.seats import hurry_warning
from p2p_ttr.wire.messages import Play
from tests.sim.rules.rule import Rule, is_on, just_retired
from tests.sim.violation import require

THINKING_TIME = 300.0
WARNING_TIME = 30.0
_NEWS_TAKES = 12.0  # seconds, at most, for the end of some trouble to be known to all


class Seats(Rule):
    def __init__(self, world, referee):
        super().__init__(world, referee)
        self._apart_at = defaultdict(lambda: -_NEWS_TAKES - 1)  # when each pair last was
        self._reached = {}  # when an honest laptop first got to each head
        self._warned_at = {}
        self._set_back = set()
        self._convicted = set()

    def look_in(self):
        for pair in combinations(self.world.honest, 2):
            if not self._are_connected(*pair):
                self._apart_at[frozenset(pair)] = self.world.clock.now

    def on_start(self, laptop, files):
        for other in self.world.honest if files.past.reopened else ():
            self._apart_at[frozenset((laptop, other))] = self.world.clock.now

    def on_setback(self, laptop, journal):
        self._set_back.add(laptop)

    def on_notice(self, laptop, text):
        if text == hurry_warning(int(WARNING_TIME), to_move=True):
            self._warned_at[laptop] = self.world.clock.now

    def on_halt(self, laptop):
        if verdict := laptop.table.turns.verdict:
            self._convicted.add(verdict.culprit)

    def on_step(self, laptop):
        world, replica = self.world, laptop.table.replica
        if replica.head in self._reached:
            return
        self._reached[replica.head] = world.clock.now
        for peer in just_retired(replica):
            world.note(laptop, f"goes on without {world.players[peer]} at step {replica.step - 1}")
            if replica.me is not None:
                self._check_retirement(laptop, world.players[peer])

    def on_signed(self, laptop, message):
        """A bot moves for a person only when the time to think, and the warning, are over."""
        replica, payload = laptop.table.replica, message.body.payload
        if not isinstance(payload, Play) or self.world.clock.now >= laptop.person.thinks_until:
            return
        seats = set(replica.roster.people_at(replica.me)) - laptop.person.stepped_out
        if laptop.table.clock.has_run_out:
            return  # `StandIns` judges that
        if any(move.seat in seats for move in payload.moves):
            waited = self.world.clock.now - self._reached.get(replica.head, 0.0)
            soon = f"{laptop}'s bot moved after {waited:.0f} s"
            require(waited >= THINKING_TIME + WARNING_TIME, "hurried", soon)
            warned_for = self.world.clock.now - self._warned_at.pop(laptop, math.inf)
            require(warned_for > WARNING_TIME - 0.1, "hurried", f"{laptop} was not warned in time")
            self.world.tally["thinkers", "whose bot took the turn"] += 1
            laptop.person.thinks_until = 0.0

    def on_failure(self, laptop, failure):
        table = laptop.table
        if table.turns.halted or table.ending_is_lost or laptop in self.referee.said_farewell:
            return
        replica, voters = laptop.table.replica, laptop.table.dismissed_by
        require(2 * len(voters) > len(replica.live), "put out", f"{laptop} by {voters} alone")
        for voter in (self.world.players[peer] for peer in voters):
            if voter.honest and voter not in self._set_back:
                played_on = f"{laptop} by a vote of {voter}'s, who has played on with it since"
                require(self._stands_by_its_vote(voter, replica.me), "put out", played_on)

    def _stands_by_its_vote(self, voter, peer):
        replica = voter.table.replica
        sent = self.referee.sent.values()
        votes = [m for m in sent if m.vote and m.author == replica.me and peer in m.vote.gone]
        return peer in replica.gone or any(vote.body.step >= replica.step for vote in votes)

    def _check_retirement(self, laptop, leaver):
        replica = laptop.table.replica
        asked_for_it = leaver in self.referee.said_farewell or leaver.table.me in self._convicted
        if asked_for_it or not leaver.honest:
            return
        began = self._reached.get(replica.heads[-2], 0.0)
        if self._apart_at[frozenset((laptop, leaver))] >= began - _NEWS_TAKES:
            return
        if self._has_another_history(laptop, leaver) or self._has_another_history(leaver, laptop):
            self.excuse("went on without a connected laptop, as the way out of two histories")
            return
        step = replica.step - 1
        require(False, "put out", f"{laptop} went on without {leaver} at step {step}")

    def _has_another_history(self, laptop, other):
        """Has it signed, or followed, what is not on the other's log?"""
        ours, theirs = laptop.table.replica, other.table.replica
        common = min(ours.step, theirs.step)
        signed = (m for m in self.referee.sent.values() if m.author == ours.me and not m.vote)
        elsewhere = any(not is_on(theirs, m) and not is_on(ours, m) for m in signed)
        return elsewhere or ours.heads[common] != theirs.heads[common]

    def _are_connected(self, one, other):
        """Directly, or through an honest laptop that is at the table of both."""
        network = self.world.network
        if network.weather.is_squall or not (_is_well(one) and _is_well(other)):
            return False
        return network.joins(one, other) or any(
            network.joins(one, hub)
            and network.joins(hub, other)
            and _is_well(hub)
            and hub.table.replica.live == one.table.replica.live == other.table.replica.live
            for hub in self.world.honest
            if hub not in (one, other)
        )


def _is_well(laptop):
    return laptop.at_the_table and not laptop.is_slow
