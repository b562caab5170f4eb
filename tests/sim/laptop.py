"""One process around a real table. It does what `Match` does, and can die between any two acts."""

from p2p_ttr.table import Table
from p2p_ttr.table.effects import Journal, Notice, Record, Send
from tests.sim.person import Person

IDLE = 0.5
BACKLOG = 40  # frames that senders keep for a laptop that doesn't take them


class Laptop:
    def __init__(self, world, name, link_key, disk):
        self.name, self.link_key, self.disk = name, link_key, disk
        self.person = Person(world, self)
        self.table = None  # the latest, even when the process is dead
        self.running = self.asleep = False
        self.fate = ""  # why it will never run again
        self.slowness = 0.0  # the longest that a piece of work may take, when it is slow
        self.backlog = None  # a list, while frames wait for it rather than get lost
        self._world = world
        self._runs = 0
        self._turn = 0  # only the turn that was planned last is taken
        self._busy = False
        self._fuse = None

    def __repr__(self):
        return self.name

    @property
    def awake(self):
        return self.running and not self.asleep

    @property
    def finished(self):
        return self.table.replica.round is None

    def start(self):
        if self.running or self.fate:
            return
        files, self._runs = self.disk.open(), self._runs + 1
        now = self._world.clock.now
        self.table = Table(files.replica, files.identity, now, self._runs, files.past)
        self.running = True
        self._world.note(self, f"starts at step {files.replica.step}")
        self._world.referee.on_start(self, files)
        self.wake()

    def sleep(self):
        self.asleep = True

    def wake(self):
        self.asleep = self._busy = False
        backlog, self.backlog = self.backlog or (), None
        for link, frame in backlog:
            self.receive(link, frame)
        self.stir()

    def crash(self):
        self._fuse = None
        if self.running:
            self.running = False
            self._world.note(self, f"stops at step {self.table.replica.step}")
            for path in self.disk.lose_power():
                self._world.tally["disks", f"lost the end of a {path.stem}"] += 1

    def crash_after(self, acts, then):
        """An act is a write, a sync or a send."""
        self._fuse = [acts, then]

    def end(self, fate):
        self.fate = self.fate or fate
        self._world.note(self, fate)
        self.crash()

    def receive(self, link, frame):
        if self.awake:
            self.table.tick(self._world.clock.now)
            self.table.receive(link, frame)
            self.stir()
        elif self.backlog is not None and len(self.backlog) < BACKLOG:
            self.backlog.append((link, frame))

    def stir(self):
        if not self._busy:
            self._plan_turn(0.0, busy=True)

    def _plan_turn(self, delay, busy):
        self._turn += 1
        self._busy = busy
        self._world.clock.after(delay, self._take_turn, self._turn)

    def _take_turn(self, turn):
        if turn != self._turn or not self.awake:
            return
        world, table = self._world, self.table
        table.tick(world.clock.now)
        self.person.act()
        busy = table.work()
        for effect in table.drain():
            if not (self._survives() and self._carry_out(effect)):
                return
        world.referee.on_work(self)
        if busy:
            chance = world.rng.random()
            self._plan_turn(0.002 * chance + self.slowness * chance**8, busy=True)
        elif self._survives():
            self.disk.sync(self.disk.record)
            self._plan_turn(IDLE, busy=False)
            self._take_stock()

    def _carry_out(self, effect):
        """False if the process died in the middle."""
        world, disk = self._world, self.disk
        match effect:
            case Journal():
                world.mischief.on_signing(self, effect.message)
                disk.append(disk.journal, effect.message)
                if not self._survives():
                    return False
                disk.sync(disk.journal)
                world.referee.on_journal(self, effect.message)
            case Record():
                disk.append(disk.record, effect.entry)
                world.mischief.on_step(self)
            case Send():
                world.referee.on_send(self, effect.frame)
                world.network.send(self, effect.link, effect.frame)
            case Notice():
                world.referee.on_notice(self, effect.text)
        return True

    def _survives(self):
        if self._fuse:
            self._fuse[0] -= 1
            if self._fuse[0] < 0:
                then = self._fuse[1]
                self.crash()
                then()
                return False
        return self.running

    def _take_stock(self):
        table = self.table
        if self.disk.notes.doubtful and not table.confirmation.may_have_moved:
            self.disk.update(doubtful=False)
        if self.finished:
            return
        if table.has_left:
            self.end("handed over")
        elif table.ending_is_lost:
            self.end("lacks the ending")
        elif table.dismissals.is_by_majority:
            self.end("dismissed")
