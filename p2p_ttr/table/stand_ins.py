"""Who plays a seat for now, if not the one whom the header names.

Pings tell it at once, and bind nobody. Each such move says so in the log, for the result.
"""

from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.presence import Presence
from p2p_ttr.wire.pings import EchoPing, StandIn


class StandIns:
    def __init__(self, replica: Replica, presence: Presence) -> None:
        self.own: tuple[StandIn, ...] = ()  # as this laptop's pings tell them
        self._replica = replica
        self._presence = presence

    def at(self, seat: int) -> StandIn:
        state = self._replica.protocol_state
        runner = state.runners[seat]
        ping = self._presence.pings.get(runner)
        if runner == self._replica.me:
            told = self.own
        elif isinstance(ping, EchoPing):
            told = ping.stand_ins
        else:
            told = (StandIn(seat, state.last_players.get(seat, "")),)
        found = next((each for each in told if each.seat == seat), StandIn(seat))
        if found.latecomer and not state.admits_latecomer(seat, found.latecomer):
            return StandIn(seat)
        is_bots = state.is_bots_seat(seat) and not found.latecomer
        return StandIn(seat) if is_bots else found

    def has_person(self, seat: int) -> bool:
        """Even if a bot plays for them just now."""
        is_bots = self._replica.protocol_state.is_bots_seat(seat)
        return not is_bots or bool(self.at(seat).latecomer)

    @property
    def names(self) -> tuple[str, ...]:
        names = self._replica.roster.names
        return tuple(self.at(seat).latecomer or name for seat, name in enumerate(names))
