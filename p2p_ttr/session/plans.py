"""The four ways into a game."""

from dataclasses import dataclass, field

from maps import GameMap
from p2p_ttr.net import Address
from p2p_ttr.wire.headers import Terms, TrainColour

BOT_PACE = 0.7  # seconds for a bot's move on a screen, so that people can follow it


@dataclass(frozen=True, slots=True)
class Setup:
    """How this laptop plays, whichever way it came in."""

    name: str = ""
    auto: str = ""  # the level of a bot that plays my seat
    bind: str | None = None
    discovery: bool = True
    pace: float = 0.0  # the least seconds that a bot takes, so that people can follow
    also: tuple[str, ...] = ()  # the other people at this keyboard
    seated: bool = True  # whether the owner plays
    colour: TrainColour | None = None  # of the owner's trains
    attended: bool = False  # a person reads the lobby, and is asked before house rules are played


@dataclass(frozen=True, slots=True)
class Host:
    game_map: GameMap
    players: int | None = None
    bots: int = 0
    level: str = "normal"
    first: str = ""
    port: int | None = None
    code: str = ""
    terms: Terms = field(default_factory=Terms)


@dataclass(frozen=True, slots=True)
class Join:
    addresses: tuple[Address, ...]
    code: str
    watch: bool = False
    expect: bytes | None = None  # the link key of a table that was found on the LAN


@dataclass(frozen=True, slots=True)
class Solo:
    game_map: GameMap
    bots: int = 1
    level: str = "normal"
    seed: str | None = None
    terms: Terms = field(default_factory=Terms)


@dataclass(frozen=True, slots=True)
class Resume:
    game: str = ""  # an id, a prefix of one, or a record's path; by default the latest
    peers: tuple[Address, ...] = field(default=())
    phones: bool = False  # serve them again, if some of this laptop's people play on them


Plan = Host | Join | Solo | Resume
