"""One process around the real `RunningGame`. It can die between any two writes, syncs or sends."""

from dataclasses import replace

from p2p_ttr.client.news import NewsLog, Tone
from p2p_ttr.errors import Failure
from p2p_ttr.session import loop
from p2p_ttr.session.plans import Setup
from p2p_ttr.session.running_game import RunningGame
from tests.sim.person import Person

BACKLOG = 40  # frames that senders keep for a laptop that doesn't take them
_TODAY = 1_800_000_000.0


class _PowerCut(BaseException):
    pass


class Laptop:
    honest = True
    is_watched = False  # as its links would say

    def __init__(self, world, name, disk):
        self.name, self.disk, self.link_key = name, disk, disk.secrets.link
        self.person = Person(world, self)
        self.game = self.table = None  # the latest, even when the process is dead
        self.running = self.asleep = False
        self.fate = ""  # why it will never run again
        self.slowness = 0.0  # the longest that a piece of work may take, when it is slow
        self._slow_until = 0.0  # the end of such a piece, which may outlast the slow spell
        self.backlog = None  # a list, while frames wait for it rather than get lost
        self.date_offset = _TODAY  # its clocks, less the world's
        self.uptime_offset = 0.0
        self._counts_sleep = world.rng.random() < 0.5  # as Windows does
        self._world = world
        self._slept_at = 0.0
        self._turn = 0  # only the turn that was planned last is taken
        self._busy = False
        self._fuse = None
        self._closing = None  # the session's last words, and what follows them

    def __repr__(self):
        return self.name

    @property
    def awake(self):
        return self.running and not self.asleep

    @property
    def finished(self):
        return self.table.replica.round is None

    @property
    def at_the_table(self):
        return self.awake and not self._closing

    def start(self):
        if self.running or self.fate:
            return
        world = self._world
        world.current, self.uptime_offset = self, world.rng.uniform(0, 1000) - world.clock.now
        self.date_offset += 0.002  # no process starts in no time
        files = self._open_files()
        world.note(self, f"starts at step {files.replica.step}")
        world.referee.on_start(self, files)
        record, journal = (_Writer(self, path) for path in (self.disk.record, self.disk.journal))
        files = replace(files, record=record, journal=journal)
        news = _News(self, world.referee)
        self.game = RunningGame(self.disk.folder, files, Setup(), news, self._send, self.stir)
        self.table, self.running, self.asleep = self.game.table, True, False
        self.wake()

    def sleep(self):
        if not self.asleep:
            self.asleep, self._slept_at = True, self._world.clock.now

    def wake(self):
        if self.asleep and not self._counts_sleep:
            self.uptime_offset -= self._world.clock.now - self._slept_at
        self.asleep = self._busy = False
        self._world.stir()
        backlog, self.backlog = self.backlog or (), None
        for link, frame in backlog:
            self.receive(link, frame)
        self.stir()

    def crash(self):
        self._fuse = self._closing = None
        if self.running:
            self.running = False
            self._world.note(self, f"stops at step {self.table.replica.step}")
            for path in self.disk.lose_power():
                self._world.tally["disks", f"lost the end of a {path.stem}"] += 1

    def crash_after(self, acts, then):
        """An act is a write, a sync or a send."""
        self._fuse = [acts, then]

    def quit(self, then):
        """As the session closes: it stays for as long as the others need it."""
        self._closing = (self._last_words(), then)
        self._plan_turn(0.0, busy=True)

    def end(self, fate):
        self.fate = self.fate or fate
        self._world.note(self, fate)
        self.crash()

    def obey(self, command, seat=None):
        self._world.current = self
        self.game.obey(self.table.roster.seat_of(self.table.me) if seat is None else seat, command)
        self.stir()

    def receive(self, link, frame):
        if self.running and not self.asleep:
            self._world.current = self
            self.game.receive(link, frame)
            self.stir()
        elif self.backlog is not None and len(self.backlog) < BACKLOG:
            self.backlog.append((link, frame))

    def stir(self):
        if not self._busy:
            self._plan_turn(0.0005, busy=True)

    def save(self, path, entry):
        if path == self.disk.journal:
            self._world.mischief.on_signing(self, entry)
        self._act()
        self.disk.append(path, entry)
        self._world.referee.on_write(self, path, entry)
        if path == self.disk.record:
            self._world.mischief.on_step(self)

    def sync(self, path):
        self._act()
        self.disk.sync(path)
        self._world.referee.on_sync(self, path)

    def _open_files(self):
        keys = [member.link_key for member in self._world.roster.members]
        return self.disk.open(watching=self.link_key not in keys)

    def _send(self, link, frame):
        self._act()
        self._world.referee.on_send(self, frame)
        self._world.network.send(self, link, frame)

    def _act(self):
        if self._fuse:
            self._fuse[0] -= 1
            if self._fuse[0] < 0:
                then = self._fuse[1]
                self.crash()
                self._world.clock.after(0, then)
                raise _PowerCut
        if not self.running:
            raise _PowerCut

    @property
    def is_slow(self):
        return bool(self.slowness) or self._world.clock.now < self._slow_until

    def _plan_turn(self, delay, busy):
        self._turn += 1
        self._busy = busy
        self._world.clock.routinely_after(delay, self._take_turn, self._turn)

    def _take_turn(self, turn):
        if turn == self._turn and self.running and not self.asleep:
            self._world.current = self
            try:
                self._linger() if self._closing else self._work()
            except _PowerCut:
                return

    def _work(self):
        world = self._world
        try:
            busy = self.game.work()
        except Failure as failure:
            world.note(self, f"is told: {failure}")
            world.referee.on_work(self)
            world.referee.on_failure(self, failure)
            self.quit(self.person.after_a_failure)
            return
        world.referee.on_work(self)
        if busy or self.person.act():
            chance = world.rng.random()
            takes = 0.002 * chance + self.slowness * chance**8
            self._slow_until = world.clock.now + takes if self.slowness else 0.0
            self._plan_turn(takes, busy=True)
        else:
            self._plan_turn(loop._IDLE, busy=False)

    def _last_words(self):
        yield from loop._linger(self.game, self).__await__()

    def _linger(self):
        last_words, then = self._closing
        try:
            last_words.send(None)
        except StopIteration:
            self.disk.sync(self.disk.record)
            self.crash()
            then()
        else:
            self._world.referee.on_work(self)
            self._plan_turn(0.05, busy=True)


class _Writer:
    def __init__(self, laptop, path):
        self._laptop, self._path = laptop, path

    def append(self, entry):
        self._laptop.save(self._path, entry)

    def sync(self):
        self._laptop.sync(self._path)


class _News(NewsLog):
    def __init__(self, laptop, referee):
        super().__init__()
        self._laptop, self._referee = laptop, referee

    def notice(self, text, tone=Tone.NOTICE):
        self._referee.on_notice(self._laptop, text)
