"""Who wants another game. Of those who ask, the one seated first hosts it."""

from maps import parse_map
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.session.awake_clock import AwakeClock
from p2p_ttr.session.bot_seats import bot_level
from p2p_ttr.table import Table
from p2p_ttr.table.presence import AWAY_AFTER
from p2p_ttr.wire.messages import Member


class Rematch:
    def __init__(self, table: Table) -> None:
        self.asked = False
        self.game = table.roster.game
        self._table = table
        self._clock = AwakeClock()
        self._heard: dict[bytes, float] = {}

    def note(self, link: bytes) -> None:
        self._heard[link] = self._clock.now()

    def forget(self, link: bytes) -> None:
        self._heard.pop(link, None)

    @property
    def askers(self) -> list[int]:
        table, now = self._table, self._clock.now()
        recent = {link for link, heard in self._heard.items() if now - heard < AWAY_AFTER}
        return [
            peer
            for peer in table.replica.live
            if (self.asked if peer == table.me else table.roster.members[peer].link_key in recent)
        ]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._table.roster.members[peer].name for peer in self.askers)

    @property
    def host(self) -> bytes:
        """Its link key, once we have asked."""
        return self._table.roster.members[self.askers[0]].link_key

    @property
    def seats(self) -> int:
        return len(self._table.roster.seats)

    def seating(self, host: Member) -> Seating:
        """The same map and bots. A bot that took over a seat keeps one."""
        header = self._table.roster.header
        seating = Seating(parse_map(header.map_text, header.edition), host)
        for seat in range(self.seats):
            if level := bot_level(self._table, seat):
                seating.add_bot(level)
        return seating
