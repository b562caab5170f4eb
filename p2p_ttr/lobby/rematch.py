"""Who wants another game. Of those who ask, the one seated first hosts it."""

from collections.abc import Iterable

from maps.parse import parse_map
from p2p_ttr.lobby.effects import LobbyContext
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.table import Replica
from p2p_ttr.table.presence import AWAY_AFTER
from p2p_ttr.wire.lobby_messages import Person
from p2p_ttr.wire.messages import Member


class Rematch:
    def __init__(self, context: LobbyContext, game: Replica) -> None:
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

    def had_a_seat(self, link: bytes) -> bool:
        return any(member.link_key == link for member in self.game.roster.members)

    def awaited(self, seating: Seating, removed: Iterable[bytes] = ()) -> list[Person]:
        """Those of the game before who are still around, and have not asked yet."""
        members, around = self.game.roster.members, self._context.linked - seating.laptops.keys()
        around -= set(removed)
        peers = [peer for peer in self.game.live if members[peer].link_key in around]
        return [person for peer in peers for person in people_at(self.game, peer)]


def people_at(game: Replica, peer: int | None) -> tuple[Person, ...]:
    seats = game.roster.seats
    return tuple(Person(s.name, s.colour) for s in seats if s.peer == peer and not s.bot)


def same_table(game: Replica, host: Member, table_id: bytes, bots: Iterable[str]) -> Seating:
    """With the same order of seats, in which the first turn passes on."""
    header, names = game.roster.header, game.roster.names
    game_map = parse_map(header.map_text, header.edition)
    seating = Seating(game_map, host, table_id, people=people_at(game, game.me))
    seating.choose(game_map, header.terms)
    seating.after, seating.order = game.roster.game, names
    second = game.protocol_state.first + 1
    seating.next_to_begin = names[second:] + names[:second]
    for level in bots:
        seating.add_bot(level)
    return seating
