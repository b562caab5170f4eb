"""The time for a turn. Only the player's own laptop counts it, and the others are told."""

from engine.state import Phase
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.presence import Presence
from p2p_ttr.wire.pings import EchoPing

_LONGEST_TICK = 2.0  # seconds. In a longer gap the lid was shut, and nobody could have moved.


class TurnClock:
    def __init__(self, replica: Replica, presence: Presence, now: float) -> None:
        self.starts = 0  # how often it has been set going
        self._replica = replica
        self._presence = presence
        self._left: float | None = None
        self._turn: int | None = None
        self._gone = replica.gone
        self._running = False
        self._now = now

    def tick(self, now: float, running: bool, sharers: int = 1) -> None:
        """It runs while a person here can decide. `sharers` choose first tickets one by one."""
        seconds, game = self._replica.roster.terms.clock, self._replica.game
        passed, self._now = now - self._now, now
        if seconds is None or game is None:
            return
        if self._running and self._left is not None and passed <= _LONGEST_TICK:
            self._left = max(0.0, self._left - passed)
        state = game.state
        turn = -1 if state.phase is Phase.FIRST_TICKETS else self._turn
        if state.phase is Phase.TURN and not game.needs:  # it stays so while a first card is dealt
            turn = len(state.log)
        # A vote takes the time to answer it, and voids a choice that was made for its step.
        if turn != self._turn or self._replica.gone != self._gone or self._left is None:
            self._turn, self._gone, self._running = turn, self._replica.gone, False
            self._left = seconds * (max(1, sharers) if turn == -1 else 1)
        running = running and not self.has_run_out
        self.starts += running and not self._running
        self._running = running

    @property
    def has_run_out(self) -> bool:
        """For the rest of this turn."""
        return self._left == 0

    @property
    def own(self) -> float | None:
        """The seconds that are left, while it runs."""
        return self._left if self._running else None

    @property
    def shown(self) -> float | None:
        """Ours, or else as the laptop that must decide last told it."""
        replica, presence = self._replica, self._presence
        seconds, game = replica.roster.terms.clock, replica.game
        if self._running or seconds is None or game is None:
            return self.own
        told = [
            min(ping.clock / 1000, seconds * len(replica.roster.seats)) - presence.silence(peer)
            for peer in {replica.protocol_state.runners[seat] for seat in game.deciders}
            if isinstance(ping := presence.pings.get(peer), EchoPing)
            and ping.clock is not None
            and ping.step == replica.step
            and not presence.is_away(peer)
        ]
        return max(0.0, *told) if told else None
