"""Sees all that every laptop writes, sends and shows, and has each rule check it at once."""

from p2p_ttr.wire.codec import unpack
from p2p_ttr.wire.messages import Batch, Frame, StepBody
from tests.sim.rules.good_name import GoodName
from tests.sim.rules.leaving import Leaving
from tests.sim.rules.one_sheet import OneSheet
from tests.sim.rules.piles import Piles
from tests.sim.rules.progress import Progress
from tests.sim.rules.seats import Seats
from tests.sim.rules.stand_ins import StandIns
from tests.sim.violation import require


class Referee:
    """It tells the rules of honest laptops only."""

    def __init__(self, world):
        self.lost = {}  # the messages that went with a journal, by their bytes
        self.sent = {}  # each message for a step that an honest laptop sent first, likewise
        self.said_farewell = set()
        self._world, self._roster = world, world.roster
        self._journals = {}  # what each laptop has safely on disk
        self._unsynced = {}
        self._damaged = set()  # laptops whose journal is
        self._seen = {}
        self._frame = None
        self._sheets = OneSheet(world, self)
        kinds = (Piles, GoodName, Seats, StandIns, Progress, Leaving)
        self._rules = [*(kind(world, self) for kind in kinds), self._sheets]

    def on_setback(self, laptop, journal):
        if journal:
            self._damaged.add(laptop)
        self._tell("on_setback", laptop, journal)

    def on_start(self, laptop, files):
        kept = set(files.past.journal)
        for raw in sorted(self._journals.get(laptop, kept) - kept) if laptop.honest else ():
            require(laptop in self._damaged, "lost", f"{laptop} forgot a message")
            if isinstance(self._roster.open(raw)[1], StepBody):
                self.lost[raw] = self._roster.open_step(raw)
                self._tell("on_forgotten", laptop, self.lost[raw])
        self._damaged.discard(laptop)
        self._journals[laptop], self._unsynced[laptop] = kept, []
        self._tell("on_start", laptop, files)

    def on_write(self, laptop, path, entry):
        self._world.stir()
        if path == laptop.disk.journal:
            self._unsynced[laptop].append(entry)

    def on_sync(self, laptop, path):
        while path == laptop.disk.journal and self._unsynced[laptop]:
            self._journals[laptop].add(raw := self._unsynced[laptop].pop(0))
            if isinstance(self._roster.open(raw)[1], StepBody):
                self._tell("on_signed", laptop, self._roster.open_step(raw))
            else:
                self.said_farewell.add(laptop)

    def on_send(self, laptop, data):
        if data is self._frame:
            return
        self._frame, frame = data, unpack(data, Frame)
        for raw in frame.messages if isinstance(frame, Batch) else ():
            if raw in self.sent or raw in self.lost:
                continue
            signed, body = self._roster.open(raw)
            if isinstance(body, StepBody) and self._world.players[signed.author].honest:
                require(raw in self._journals[laptop], "unsaved", f"{laptop} sent it unsaved")
                self.sent[raw] = self._roster.open_step(raw)

    def on_notice(self, laptop, text):
        self._world.note(laptop, f"reads: {text}")
        self._tell("on_notice", laptop, text)

    def on_failure(self, laptop, failure):
        self._tell("on_failure", laptop, failure)

    def on_work(self, laptop):
        table = laptop.table
        now = (table.replica.heads[-1], table.turns.halted, laptop.game.result is None)
        before = self._seen.get(laptop, (b"", False, True))
        if now == before:
            return
        self._seen[laptop] = now
        if now[0] != before[0]:
            self._tell("on_step", laptop)
        if table.turns.halted:
            self._tell("on_halt", laptop)
        if laptop.game.result:
            self._tell("on_result", laptop)

    def look_in(self):
        for rule in self._rules:
            rule.look_in()

    def judge(self):
        """Once the game is over. Returns one replica for each side that finished."""
        return self._sheets.judge()

    def _tell(self, event, laptop, *details):
        for rule in self._rules if laptop.honest else ():
            getattr(rule, event)(laptop, *details)
