"""Who wants another game. Of those who ask, the one seated first hosts it."""

from collections.abc import Iterable

from maps.parse import parse_map
from p2p_ttr.lobby.effects import Context
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.table import Replica, Roster
from p2p_ttr.table.presence import AWAY_AFTER
from p2p_ttr.wire.messages import Member


class Rematch:
    def __init__(self, context: Context, game: Replica) -> None:
        self.game = game
        self._context = context
        self._heard: dict[bytes, float] = {}

    def note(self, link: bytes) -> None:
        self._heard[link] = self._context.now

    def forget(self, link: bytes) -> None:
        self._heard.pop(link, None)

    @property
    def askers(self) -> list[Member]:
        """As they sat in the game before."""
        now, members = self._context.now, self.game.roster.members
        recent = {link for link, heard in self._heard.items() if now - heard < AWAY_AFTER}
        return [members[peer] for peer in self.game.live if members[peer].link_key in recent]


def same_table(roster: Roster, host: Member, table_id: bytes, bots: Iterable[str]) -> Seating:
    seating = Seating(parse_map(roster.header.map_text, roster.header.edition), host, table_id)
    for level in bots:
        seating.add_bot(level)
    return seating
