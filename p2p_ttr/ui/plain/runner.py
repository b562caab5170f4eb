"""One stay at a table: tells its news, and decides when the next line is read."""

import time

from p2p_ttr.client.changes import Changes
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.seats import WITHOUT_THIS_LAPTOP
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.ui.learning import tip_settings
from p2p_ttr.ui.plain import announcements
from p2p_ttr.ui.plain.console import Console
from p2p_ttr.ui.plain.dialogue import Dialogue
from p2p_ttr.ui.visits import Visit

_INTERRUPTED = 130
_ORDER_SECONDS = 2.0  # an order that changes nothing may bring no snapshot
_LEADS_ON = ("start", "rematch", "handover")


class Runner:
    def __init__(self, visit: Visit, console: Console) -> None:
        self.was_seated = False
        self._visit = visit
        self._console = console
        self._auto = bool(visit.session.setup.auto)
        self._dialogue = Dialogue(visit.seat, tip_settings())
        self._now = Snapshot()
        self._paused_until = 0.0
        self._leading_on = False  # I asked for another stage, and it has not come yet

    def run(self) -> int | None:
        """The exit status, or None if the page has left the table. Raises the session's Failure."""
        status = None
        try:
            while not self._visit.ended and (status := self._step()) is None:
                pass
        except KeyboardInterrupt:
            status = _INTERRUPTED
        finally:
            self._console.review.offer(None)
            last = self._visit.seat.snapshot
            self._visit.session.close()
        if last.how_to_return:
            self._console.say(last.how_to_return)
        return status

    def _step(self) -> int | None:
        console, dialogue, now = self._console, self._dialogue, self._visit.poll()
        console.tell_of_page()
        console.tell_of_review()
        if now:
            return self._tell(now)
        line = console.poll() if self._listens() else None
        if line is not None and console.answer_about_phones(line):
            return None
        if line is not None:
            console.say(*dialogue.hear(self._now, line))
            if dialogue.wants_page:
                dialogue.wants_page = False
                console.open_page()
            self._leading_on |= dialogue.order in _LEADS_ON
            if dialogue.order:
                self._paused_until = time.monotonic() + _ORDER_SECONDS
            return self._status() if dialogue.quitting else None
        if console.ended and not console.has_page and (console.interactive or self._needs_input()):
            return self._without_input()
        console.wait()
        return None

    def _tell(self, now: Snapshot) -> int | None:
        before, self._now, self._paused_until = self._now, now, 0.0
        console, changes = self._console, Changes(before, now)
        console.review.offer(now if now.result else None, now.seat)
        console.say(*announcements.news(changes))
        if now.stage is Stage.FAILED:
            raise now.error or Failure(tr("The game has stopped."))
        self.was_seated |= now.stage is not Stage.CONNECTING
        if now.stage not in (before.stage, Stage.LOBBY):
            self._leading_on = False
        if now.stage is Stage.LEFT:
            seated = tr("You have left the table; a bot plays your seat.")
            console.say(seated if now.laptop in now.names else shown(WITHOUT_THIS_LAPTOP))
            return None if console.has_page else 0
        if now.stage is Stage.OVER and self._auto and not console.has_page:
            return self._status()
        if changes.entered(Stage.OVER) and not console.ended:
            console.say(*announcements.standing(now))
        console.say(*self._dialogue.prompt(changes))
        return None

    def _listens(self) -> bool:
        """Lines wait while their meaning would depend on how fast the table is."""
        now, piped = self._now, not self._console.interactive
        if time.monotonic() < self._paused_until or (piped and now.stage is Stage.CONNECTING):
            return False
        if self._dialogue.is_deciding(now):
            return True
        if piped and now.solo:
            return now.stage is Stage.OVER and not self._leading_on
        held_up = now.waiting_for or now.hold_up.left_behind_by
        if self._auto or held_up or now.seat is None or now.view is None:
            return True
        if now.called is not None or now.seats[now.seat].autopilot:
            return True
        return not now.view.state.decides(now.seat)  # else my move is still on its way

    def _needs_input(self) -> bool:
        now = self._now
        if self._leading_on:
            return False
        if now.stage is Stage.LOBBY and now.lobby:
            return now.lobby.hosting and not now.lobby.starts_at
        return now.stage is Stage.OVER or (self._dialogue.is_deciding(now) and now.clock is None)

    def _without_input(self) -> int:
        if self._now.stage is Stage.LOBBY and not self._console.interactive:
            raise Failure(
                tr(
                    "Input ended in the lobby, so nobody can start the game. "
                    "Send the line `start`, or host with --players."
                )
            )
        if self._dialogue.is_deciding(self._now):
            self._console.say(tr("Input has ended, and it is your move."))
        return self._status()

    def _status(self) -> int:
        result = self._now.result
        return Failure.status if result and result.cheated else 0
