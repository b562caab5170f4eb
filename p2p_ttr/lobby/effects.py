"""What a lobby knows of the world, and asks of it. Effects are done in order, and each in full."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from p2p_ttr.errors import Failure
from p2p_ttr.wire.lobby_messages import LobbyMessage
from p2p_ttr.wire.messages import PROTOCOL
from p2p_ttr.wire.roster import Roster


@dataclass(frozen=True, slots=True)
class Send:
    links: tuple[bytes, ...]
    message: LobbyMessage


@dataclass(frozen=True, slots=True)
class KeepLinks:
    """With exactly these players, beside any watchers."""

    players: frozenset[bytes]


@dataclass(frozen=True, slots=True)
class AskForSeat:
    """At the table's door. It ends in `on_reply` or `on_no_answer`."""

    host: bytes  # its link key, if it has let us in before


@dataclass(frozen=True, slots=True)
class RememberHost:
    """So that `resume` finds the game, should this laptop go down just as it begins."""

    host: bytes


@dataclass(frozen=True, slots=True)
class RememberTerms:
    """So that a header that arrives only after a restart can still be compared."""

    agreed: tuple[tuple[bytes, bytes], ...]  # each host, and the game's id that we gave it last


@dataclass(frozen=True, slots=True)
class Notice:
    text: str


@dataclass(frozen=True, slots=True)
class LateRefusal:
    """What our player asked for earlier has come to nothing."""

    text: str


@dataclass(frozen=True, slots=True)
class Said:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class OpenTable:
    """The header must be safe on disk before anything later is done. `sit_down` follows."""

    roster: Roster


@dataclass(frozen=True, slots=True)
class GiveUp:
    failure: Failure


_ForPeers = Send | KeepLinks | AskForSeat
_ForDisk = RememberHost | RememberTerms | OpenTable
Effect = _ForPeers | _ForDisk | Notice | LateRefusal | Said | GiveUp


@dataclass(slots=True)
class LobbyContext:
    """Shared by the parts of one lobby. Laptops go by their link keys."""

    key: bytes  # our own
    protocol: int = PROTOCOL  # the table's
    now: float = 0.0
    players: frozenset[bytes] = frozenset()  # with whom links are kept
    watchers: frozenset[bytes] = frozenset()
    linked: frozenset[bytes] = frozenset()  # of both, whose link is up
    revision: int = 0  # of the lobbies that we have hosted
    effects: list[Effect] = field(default_factory=list)

    def ask(self, effect: Effect) -> None:
        self.effects.append(effect)

    def send(self, links: Iterable[bytes], message: LobbyMessage) -> None:
        self.ask(Send(tuple(sorted(links)), message))

    def keep(self, players: Iterable[bytes]) -> None:
        self.players = frozenset(players) - {self.key}
        self.ask(KeepLinks(self.players))
