"""One game has one score sheet, or says plainly that it has two."""

from itertools import combinations

from p2p_ttr.review.comparison import find_fork
from p2p_ttr.store.records import CheckedRecord, check_record
from p2p_ttr.table.log.audit import audit
from tests.sim.rules.rule import Rule, is_on
from tests.sim.stock import check_stock
from tests.sim.violation import require


class OneSheet(Rule):
    def __init__(self, world, referee):
        super().__init__(world, referee)
        self._unmarked = {}  # each sheet that was shown with no word of another, and its log

    def on_result(self, laptop):
        result, replica = laptop.game.result, laptop.table.replica
        if result.split or result.state_hash in self._unmarked:
            return
        for other in self._unmarked.values():
            self._check_two_sheets(replica, other)
        self._unmarked[result.state_hash] = replica

    def judge(self):
        world, sides = self.world, {}
        for one, other in combinations(world.honest if not world.liars else (), 2):
            self._check_fork(one, other)
        for laptop in world.honest:
            if laptop.finished:
                sides.setdefault(laptop.table.replica.head, []).append(laptop)
        for side in sides.values():
            self._judge_side(side)
        return [side[0].table.replica for side in sides.values()]

    def _check_two_sheets(self, one, other):
        """No record can show that a signer also signed another, but the two together must."""
        fork = find_fork(CheckedRecord(one, ()), CheckedRecord(other, ()))
        both = [self.world.players[peer] for peer in fork.signed_both]
        if any(not laptop.honest for laptop in both):
            self.excuse("two sheets, both signed by a liar")
            return
        forgetful = {message.author for message in self.referee.lost.values()}
        amnesia = both and all(laptop.table.me in forgetful for laptop in both)
        require(amnesia, "two results", f"neither {one.live} nor {other.live} is marked as split")
        self.excuse("two sheets, both signed by a laptop that lost its journal")

    def _check_fork(self, one, other):
        """Two logs part only where one of them votes the other's owner out."""
        ours, theirs = one.table.replica, other.table.replica
        step = _fork(ours, theirs)
        if step is None or any(lost.body.step == step for lost in self.referee.lost.values()):
            return
        voted_out = any(
            each.step == step and rival.me in each.gone
            for replica, rival in ((ours, theirs), (theirs, ours))
            for each in replica.retirements
        )
        require(voted_out, "fork", f"{one} and {other} ended step {step} differently")

    def _judge_side(self, side):
        world, first = self.world, side[0].table.replica
        watchers = [w for w in world.watchers if w.table.replica.head == first.head]
        saved = [laptop for laptop in side + watchers if laptop.running]
        replicas = [laptop.table.replica for laptop in side + watchers]
        if saved:
            record = check_record(world.rng.choice(saved).disk.record)
            cheats = audit(record.replica.protocol_state).cheats
            require(not cheats, "accused", f"the audit says: {cheats}")
            replicas.append(record.replica)
        for replica in replicas:
            require(_result(replica) == _result(first), "disagree", f"{side} and their record")
            check_stock(replica, world.card_keys)
        ended_otherwise = {first.step - 1, *(each.step for each in first.retirements)}
        for raw, message in self.referee.sent.items():
            if is_on(first, message) and not message.vote and raw not in self.referee.lost:
                step = message.body.step
                logged = first.steps[step].get(message.author)
                kept = step in ended_otherwise or logged == raw or logged in self.referee.lost
                require(kept, "lost", f"peer {message.author}'s message for step {step}")


def _result(replica):
    return replica.heads, replica.state_hash, replica.game.outcome, replica.split, replica.gone


def _fork(one, other):
    """The first step that two logs ended in different ways, if there is one."""
    same = [mine == yours for mine, yours in zip(one.heads, other.heads, strict=False)]
    return None if all(same) else same.index(False) - 1
