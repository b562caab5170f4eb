"""How a laptop keeps its seat when all the others ask it to get on.

It warns its player. Then its bot finishes the turn, and it joins the vote that it held up.
"""

from collections.abc import Collection

from engine.state import Phase
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.stalling import STALL_AFTER, WARNING
from p2p_ttr.wire.messages import Play
from p2p_ttr.wire.pings import Ping


class Hurry:
    def __init__(self, replica: Replica, now: float) -> None:
        self.seats: set[int] = set()  # whose turn our bot is to finish
        self.named: set[int] = set()  # whom else the askers want to go on without
        self.ends_at: float | None = None  # the warning, once it is given
        self._replica = replica
        self._askers: set[int] = set()
        self._since = now

    def begin_step(self, now: float) -> None:
        self._since, self.ends_at = now, None
        self._askers, self.named = set(), set()
        game, due = self._replica.game, self._replica.round
        if game and due and due.payload is Play:
            goes_on = game.state.phase is not Phase.TURN
            self.seats &= set(game.deciders if goes_on else ())

    def note_ping(self, peer: int, ping: Ping, now: float) -> None:
        """Even one that was overtaken: a liar may show its ask to all but us."""
        replica = self._replica
        asks = ping.previous == replica.head and replica.me in ping.wish
        if asks and peer in replica.live and now - self._since >= STALL_AFTER:
            self._askers.add(peer)
            self.named.update(ping.wish)

    def review(self, now: float, others: Collection[int], slow: int, holding_up: bool) -> None:
        """`others` are the peers that have a say. So many more are `slow`: here, and waited for."""
        if not holding_up:
            self.ends_at = None
        elif self.ends_at is None and self._all_ask(others, slow):
            self.ends_at = now + WARNING

    def is_due(self, now: float) -> bool:
        return self.ends_at is not None and now >= self.ends_at

    def take_turn(self) -> bool:
        """Whether the bot has more to do now."""
        replica, before = self._replica, len(self.seats)
        deciders = replica.game.deciders if replica.game else ()
        self.seats.update(s for s in deciders if replica.protocol_state.runners[s] == replica.me)
        return len(self.seats) > before

    def _all_ask(self, others: Collection[int], slow: int) -> bool:
        """Half of those who are here will do, if they would go on without the rest as well."""
        if silent := set(others) - self._askers:
            return silent <= self.named and len(silent) + slow <= len(self._askers)
        return bool(self._askers)
