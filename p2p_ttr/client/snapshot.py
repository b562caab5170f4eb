"""What a front end shows. A snapshot never changes; the session makes a new one."""

from dataclasses import dataclass
from enum import StrEnum

from engine import Board, View
from engine.events import Event
from engine.scoring import Outcome
from p2p_ttr.advice import own_command
from p2p_ttr.errors import Failure

FEED_LENGTH = 2000


class Stage(StrEnum):
    CONNECTING = "connecting"
    LOBBY = "lobby"
    DEALING = "dealing"
    PLAYING = "playing"
    OVER = "over"  # a rematch leads back to LOBBY or DEALING
    LEFT = "left"  # a bot has taken over my seat at my wish
    FAILED = "failed"


class Reach(StrEnum):
    HERE = "here"
    SLOW = "slow"
    AWAY = "away"


@dataclass(frozen=True, slots=True)
class SeatInfo:
    name: str
    bot: str = ""  # its level, if a bot plays it
    stand_in: bool = False  # a bot took it over from a person
    link: Reach = Reach.HERE  # of the laptop that runs it
    away_since: float | None = None  # as time.time()
    retire_votes: tuple[str, ...] = ()  # who wants to go on without this player


@dataclass(frozen=True, slots=True)
class Invitation:
    """What to tell a friend who wants to join or watch."""

    addresses: tuple[str, ...]  # HOST:PORT, the likeliest first
    code: str


@dataclass(frozen=True, slots=True)
class LobbyInfo:
    host: str
    hosting: bool  # only the host adds bots, picks the map and begins
    starts_at: int | None  # begins by itself with this many seats
    first: str  # who begins; drawn by lot if empty


@dataclass(frozen=True, slots=True)
class Progress:
    text: str  # "Shuffling"
    fraction: float
    waiting_for: tuple[str, ...]


class Tone(StrEnum):
    GAME = "game"  # a move, or what followed from it
    CHAT = "chat"
    NOTICE = "notice"  # someone joined, left or came back
    ALERT = "alert"  # the last round, a seat taken over


@dataclass(frozen=True, slots=True)
class FeedItem:
    number: int  # rises by one, also across a rematch
    tone: Tone
    text: str  # a whole sentence, or a chat line; safe to show
    name: str = ""  # who said the chat line
    seat: int | None = None  # whom it is about
    event: Event | None = None
    step: int | None = None  # at which `event` happened
    old: bool = False  # it was read back from the record, on resuming


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    state_hash: str
    audit: str  # "ok", or what failed
    split: bool  # those who played to the end were no majority of the table
    retired: tuple[str, ...] = ()  # whose seats bots played to the end
    cheated: bool = False  # the audit found more than a missing seed


@dataclass(frozen=True, slots=True)
class Snapshot:
    stage: Stage = Stage.CONNECTING
    board: Board | None = None
    seats: tuple[SeatInfo, ...] = ()
    seat: int | None = None  # mine; a watcher has none
    solo: bool = False
    invitation: Invitation | None = None
    lobby: LobbyInfo | None = None  # in LOBBY
    game: str = ""  # its id, from DEALING on
    record: str = ""  # the path of its record
    view: View | None = None  # from PLAYING on
    asked: int | None = None  # set while I must decide; each decision has a new number
    progress: Progress | None = None  # while piles are shuffled: the deal, or a rebuild
    waiting_for: tuple[str, ...] = ()  # players out of reach, whom the game needs
    feed: tuple[FeedItem, ...] = ()  # the last FEED_LENGTH
    result: Result | None = None  # in OVER
    rematch: tuple[str, ...] = ()  # who has asked for one
    error: Failure | None = None  # in FAILED

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def farewell(self) -> str:
        """What to tell someone who quits now."""
        if self.seat is None or self.stage not in (Stage.DEALING, Stage.PLAYING):
            return ""
        return f"The game is saved. To come back: {own_command()} resume {self.game[:8]}"
