"""What is new in a snapshot, for a front end that has shown the one before."""

from dataclasses import dataclass

from engine import View
from engine.state import Phase
from p2p_ttr.client.advice import advice_for
from p2p_ttr.client.news import News
from p2p_ttr.client.pace import is_time_short
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.client.tickets import TicketProgress, TicketStatus


@dataclass(frozen=True, slots=True)
class Changes:
    before: Snapshot
    now: Snapshot

    @property
    def news(self) -> tuple[News, ...]:
        told = self.before.news[-1].number if self.before.news else -1
        untold = self.now.news[-1].number - told if self.now.news else 0
        return self.now.news[-untold:] if untold else ()

    @property
    def new_decision(self) -> bool:
        return self.now.asked not in (None, self.before.asked)

    @property
    def last_round_began(self) -> bool:
        before, now = self.before.view, self.now.view
        was_earlier = before is not None and before.state.turns_left is None
        return was_earlier and now is not None and bool(now.state.turns_left)

    @property
    def settled_tickets(self) -> list[TicketProgress]:
        """Mine that have just been done or blocked, or begun to count for the Mandala."""
        before, now = self.before.view, self.now.view
        if not (before and now) or self.entered(self.now.stage) or _built(before) == _built(now):
            return []
        if self.seat_changed:
            return []
        was = {each.ticket: _standing(each) for each in advice_for(before).tickets}
        return [
            each
            for each in advice_for(now).tickets
            if (each.done or each.status is TicketStatus.BLOCKED)
            and was.get(each.ticket) not in (None, _standing(each))
        ]

    @property
    def rematch_askers(self) -> list[str]:
        return [
            name
            for name in self.now.rematch
            if name not in (self.now.laptop_name, *self.before.rematch)
        ]

    @property
    def seat_changed(self) -> bool:
        """Then nothing that was chosen or said for the last person may stay on a shared screen."""
        return self.before.game == self.now.game != "" and self.before.seat != self.now.seat

    @property
    def hold_up_changed(self) -> bool:
        """The game is held up by others than before, or for another cause, or no longer."""
        return _cause_of_hold_up(self.before) != _cause_of_hold_up(self.now)

    @property
    def nudged(self) -> News | None:
        now = self.now
        own = {now.seat, *(person.seat for person in now.sharers)} - {None}
        return next((item for item in self.news if item.nudged in own), None)

    @property
    def time_ran_short(self) -> bool:
        """On this screen's own turn, and unless the whole clock is that short."""
        before, now = self.before, self.now
        is_ours = now.asked is not None or now.called is not None
        had_time = before.clock is not None and not is_time_short(before)
        return is_ours and had_time and is_time_short(now)

    @property
    def calls_me(self) -> bool:
        """Worth a bell: my turn or its warning, the last round, the end, a guest, new rules."""
        before, now = self.before, self.now
        if now.lobby and now.stage is Stage.LOBBY:
            if now.lobby.to_agree is not None and not (before.lobby and before.lobby.to_agree):
                return True
            people = [sum(not seat.bot for seat in each.seats) for each in (before, now)]
            return bool(before.lobby) and now.lobby.hosting and people[1] > people[0]
        if before.hold_up.seconds_left is None and now.hold_up.seconds_left is not None:
            return True
        calls_next = now.called is not None and before.called is None and before.seat is None
        if self.nudged or self.time_ran_short or calls_next:
            return True
        if before.called is not None and before.called == now.person:
            return False  # they have only lifted the curtain
        begins = now.view is not None and now.view.state.phase in (Phase.TURN, Phase.FIRST_TICKETS)
        return (self.new_decision and begins) or self.last_round_began or self.entered(Stage.OVER)

    def entered(self, stage: Stage) -> bool:
        before, now = self.before, self.now
        return now.stage is stage and (before.stage is not stage or before.game != now.game)


def shows_outcome(now: Snapshot, moved_on: View | None) -> bool:
    """Of my move on that view: with the card that it brings, and my next decision if I have one."""
    if (view := now.view) is None or view is moved_on or not view.ready:
        return False
    return now.asked is not None or now.seat is None or not view.state.decides(now.seat)


def _cause_of_hold_up(now: Snapshot) -> object:
    held = now.hold_up
    is_warned = held.seconds_left is not None
    return now.waiting_for, is_warned, held.unconfirmed, held.left_behind_by, held.ending_with


def _standing(progress: TicketProgress) -> object:
    return progress.status, progress.points, progress.counts_for_mandala


def _built(view: View) -> object:
    return view.state.owners, [player.stations for player in view.state.players]
