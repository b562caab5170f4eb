"""Another front end answers for the same seat, in a real session."""

from queue import SimpleQueue

import pytest

from engine import Draw, Keep
from engine.events import Moved
from maps import load_map
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import MakeMove
from p2p_ttr.client.prompt import Task, prompt_of
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.session import Session, Setup, Solo
from p2p_ttr.ui.plain.dialogue import Dialogue
from tests.processes import PATIENCE


class Shared:
    def __init__(self, session):
        self.snapshots = SimpleQueue()
        self.other = session.subscribe(self.snapshots.put)
        self.dialogue = Dialogue(session.subscribe(lambda _: None))
        self.told = self.latest = Snapshot()

    def reach(self, task):
        """Waits for the next decision, of which the dialogue is not told."""
        last = self.latest.asked
        while self.latest.asked in (None, last):
            self.latest = self.snapshots.get(timeout=PATIENCE)
        assert prompt_of(self.latest).task is task

    def tell(self):
        before, self.told = self.told, self.latest
        return self.dialogue.prompt(Changes(before, self.told))

    def type(self, line):
        return "\n".join(self.dialogue.hear(self.told, line))


@pytest.fixture
def seat(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    session = Session(Solo(load_map("new-york"), 1, "easy"), Setup(name="Ada", pace=0.0))
    shared = Shared(session)
    session.start()
    try:
        shared.reach(Task.KEEP_TICKETS)
        shared.other.send(MakeMove(Keep((0,))))
        shared.reach(Task.TAKE_TURN)
        shared.tell()
        yield shared
    finally:
        session.close()


def test_a_line_for_a_decision_that_is_gone_does_not_answer_the_next(seat):
    seat.other.send(MakeMove(Draw()))
    assert not seat.dialogue.is_deciding(seat.told)
    seat.reach(Task.SECOND_CARD)
    assert seat.type("draw deck").startswith("Not allowed. The game has moved on")
    assert seat.tell()[-1].startswith("Take a second card.")
    assert seat.type("deck") == ""
    seat.reach(Task.TAKE_TURN)
    log = seat.latest.view.state.log
    assert log.count(Moved(seat.latest.seat, Draw())) == 2


def test_a_second_card_that_was_named_ahead_is_not_taken_in_a_later_turn(seat):
    assert seat.type("draw deck deck") == ""
    for task in Task.SECOND_CARD, Task.TAKE_TURN:
        seat.reach(task)
        seat.other.send(MakeMove(Draw()))
    seat.reach(Task.SECOND_CARD)
    assert seat.tell()[-1].startswith("Take a second card.")
    assert seat.dialogue.is_deciding(seat.told)
