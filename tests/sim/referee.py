"""Sees all that every laptop writes and sends, and holds them to the table's promises."""

from itertools import combinations

from p2p_ttr.store.records import check_record
from p2p_ttr.table.log.audit import audit
from p2p_ttr.wire.codec import unpack
from p2p_ttr.wire.messages import Batch, Frame, Play, StepBody
from tests.sim.stock import check_stock
from tests.sim.violation import require

_COUNT_EVERY = 25  # steps


class Referee:
    def __init__(self, world):
        self.last_progress = 0.0
        self._world, self._roster = world, world.roster
        self._journals = {}  # what each laptop has safely on disk
        self._sent = {}  # each message for a step, by its bytes
        self._said = {}  # by author and place in a log
        self._votes = {}  # likewise
        self._damaged = set()  # laptops whose journal is
        self._lost_votes = set()  # the steps of those that went with a journal
        self._excused = set()
        self._furthest = {}
        self._seen = {}
        self._to_count = set()
        self._frame = None

    def on_journal(self, laptop, raw):
        self._journals[laptop].add(raw)

    def on_damaged_journal(self, laptop):
        self._damaged.add(laptop)

    def on_start(self, laptop, files):
        kept = set(files.past.journal)
        for raw in self._journals.get(laptop, kept) - kept:
            require(laptop in self._damaged, "lost", f"{laptop} forgot a message")
            self._excuse(raw)
        self._damaged.discard(laptop)
        verdicts = files.past.verdicts
        require(not verdicts, "accused", f"{laptop}'s record holds {verdicts}")
        self._journals[laptop] = kept

    def on_notice(self, laptop, text):
        require(False, "accused", f"{laptop} says: {text}")

    def on_send(self, laptop, data):
        if data is self._frame:
            return
        self._frame, frame = data, unpack(data, Frame)
        for raw in frame.messages if isinstance(frame, Batch) else ():
            if raw not in self._sent and isinstance(self._roster.open(raw)[1], StepBody):
                if raw in self._excused and raw not in self._journals[laptop]:
                    continue
                require(raw in self._journals[laptop], "unsaved", f"{laptop} sent it unsaved")
                self._note_signed(laptop, self._roster.open_step(raw))

    def on_work(self, laptop):
        turns, replica = laptop.table.turns, laptop.table.replica
        if turns.halted:
            blame = turns.verdict.sentence(self._roster) if turns.verdict else "a peer has diverged"
            require(False, "accused", f"{laptop} says: {blame}")
        if self._seen.get(laptop) == replica.head:
            return
        self._seen[laptop] = replica.head
        if replica.step > self._furthest.get(laptop, -1):
            self._furthest[laptop], self.last_progress = replica.step, self._world.clock.now
        if any(each.step == replica.step - 1 for each in replica.retirements):
            self._world.note(laptop, f"goes on without {replica.gone} at step {replica.step - 1}")
            self._to_count.add(laptop)
        if replica.step % _COUNT_EVERY == 0 and laptop.table.me == replica.live[0]:
            self._to_count.add(laptop)
        if laptop in self._to_count and replica.round and replica.round.payload is Play:
            self._to_count.remove(laptop)
            check_stock(replica, self._world.card_keys)

    def judge(self):
        """Once the game is over. Returns one replica for each side that finished."""
        world, sides = self._world, {}
        for one, other in combinations(world.players, 2):
            _check_fork(one, other, self._lost_votes)
        for laptop in world.players:
            if laptop.finished:
                sides.setdefault(laptop.table.replica.head, []).append(laptop)
        for side in sides.values():
            self._judge_side(side)
        replicas = [side[0].table.replica for side in sides.values()]
        whole = [replica.live for replica in replicas if not replica.may_have_rival]
        excused = any(each.step in self._lost_votes for r in replicas for each in r.retirements)
        require(len(whole) <= 1 or excused, "two results", f"none of {whole} is marked as split")
        return replicas

    def _excuse(self, raw):
        """Its journal lost it. It may be signed anew, though no peer may ever see both.

        A vote binds through the journal alone, so nothing is promised of the step of a lost one.
        """
        self._excused.add(raw)
        if message := self._sent.pop(raw, None):
            place = (message.author, message.body.step, message.body.previous)
            (self._votes if message.vote else self._said).pop(place, None)
            if message.vote:
                self._lost_votes.add(message.body.step)

    def _note_signed(self, laptop, message):
        self._sent[message.raw] = message
        place = (message.author, message.body.step, message.body.previous)
        twice = f"{laptop} at step {message.body.step}"
        if message.vote:
            gone, earlier = set(message.vote.gone), self._votes.setdefault(place, [])
            require(all(gone >= other or gone <= other for other in earlier), "voted twice", twice)
            earlier.append(gone)
        else:
            digest = self._said.setdefault(place, message.digest)
            require(digest == message.digest, "signed twice", twice)

    def _judge_side(self, side):
        world, first = self._world, side[0].table.replica
        watchers = [w for w in world.watchers if w.table.replica.head == first.head]
        saved = [laptop for laptop in side + watchers if laptop.running]
        replicas = [laptop.table.replica for laptop in side + watchers]
        if saved:
            record = check_record(world.rng.choice(saved).disk.record)
            cheats = (*record.verdicts, *audit(record.replica.protocol_state).cheats)
            require(not cheats, "accused", f"the audit says: {cheats}")
            replicas.append(record.replica)
        for replica in replicas:
            require(_result(replica) == _result(first), "disagree", f"{side} and their record")
            check_stock(replica, world.card_keys)
        ended_otherwise = {first.step - 1, *(each.step for each in first.retirements)}
        for message in self._sent.values():
            step = message.body.step
            if first.heads[step : step + 1] == [message.body.previous] and not message.vote:
                kept = step in ended_otherwise or message.raw in first.steps[step].values()
                require(kept, "lost", f"peer {message.author}'s message for step {step}")


def _result(replica):
    return replica.heads, replica.state_hash, replica.game.outcome, replica.split, replica.gone


def _check_fork(one, other, lost_votes):
    """Two logs part only where one of them votes the other's owner out."""
    ours, theirs = one.table.replica, other.table.replica
    same = [mine == yours for mine, yours in zip(ours.heads, theirs.heads, strict=False)]
    if not all(same):
        step = same.index(False) - 1
        excused = step in lost_votes or any(
            each.step == step and rival.me in each.gone
            for replica, rival in ((ours, theirs), (theirs, ours))
            for each in replica.retirements
        )
        require(excused, "fork", f"{one} and {other} ended step {step} differently")
