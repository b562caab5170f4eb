"""What a front end shows. A snapshot never changes; the session makes a new one."""

import sys
from dataclasses import dataclass
from enum import StrEnum

from engine import Board, View
from engine.phrases import phrase
from p2p_ttr.client.colours import TrainColour, seat_colours
from p2p_ttr.client.news import News
from p2p_ttr.client.standings import Result
from p2p_ttr.client.tally import Tally
from p2p_ttr.errors import Failure
from p2p_ttr.table.presence import PING_EVERY, SLOW_AFTER
from p2p_ttr.wire.headers import Terms

SILENCE_SHOWS_WITHIN = SLOW_AFTER + PING_EVERY  # seconds, until a dead laptop is no longer HERE
DECISIONS_IN_A_GAME = 2**27  # the numbers of a game's decisions begin at a multiple of this
OWNER = 0  # the number of the person after whom a laptop is named


class Stage(StrEnum):
    CONNECTING = "connecting"
    LOBBY = "lobby"
    DEALING = "dealing"
    PLAYING = "playing"
    OVER = "over"  # a rematch leads back to LOBBY or DEALING
    LEFT = "left"  # a bot has taken over my seat at my wish; on a device, my seat is gone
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
    thinking: bool = False  # connected, but holding the game up for five minutes
    retire_votes: tuple[str, ...] = ()  # who wants to go on without this player
    laptop: str = ""  # the owner of the one that runs it, in a game
    in_place_of: str = ""  # the seat's name before a latecomer took it over from a bot
    colour: TrainColour | None = None  # if one was chosen; see `Snapshot.colours`
    autopilot: bool = False  # its player has asked a bot to play for now


@dataclass(frozen=True, slots=True)
class LocalPerson:
    """One of the people at this laptop."""

    number: int  # theirs for good: over a lobby's changes, `resume` and rematches
    name: str
    seat: int | None  # none until the host has seated them
    on_device: bool = False  # of their own; else they share this laptop's keyboard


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
    printed: Board | None = None  # the board without the house rules
    to_agree: int | None = None  # set while the terms wait for my word; each change has a new one
    unagreed: tuple[str, ...] = ()  # the other laptops that are still reading them


@dataclass(frozen=True, slots=True)
class Progress:
    text: str  # "Shuffling"
    fraction: float
    waiting_for: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class HoldUp:
    """What keeps this laptop from simply playing on."""

    seconds_left: int | None = None  # until it does by itself what all the others ask
    unconfirmed: tuple[str, ...] = ()  # after a resume, my move waits for their laptops' word
    left_behind_by: tuple[str, ...] = ()  # they went on without me, and are no majority
    ending_with: tuple[str, ...] = ()  # they are away, and may have finished the game
    relayed_for: tuple[str, ...] = ()  # they reach each other only through this laptop


@dataclass(frozen=True, slots=True)
class Snapshot:
    stage: Stage = Stage.CONNECTING
    board: Board | None = None
    seats: tuple[SeatInfo, ...] = ()
    seat: int | None = None  # mine; none for a watcher, an owner who doesn't play, or a curtain
    person: int | None = None  # my number, if I have a seat
    people: tuple[LocalPerson, ...] = ()
    laptop: str = ""  # its owner's name; none if it only watches
    other_laptops: tuple[str, ...] = ()  # the owners of those that play on
    unseated: tuple[SeatInfo, ...] = ()  # those of them who have no seat, as if they had
    at_keyboard: bool = False  # this is for the laptop's own screens, and it does not only watch
    on_device: bool = False  # this is for one person's own device
    called: int | None = None  # a person at this keyboard who must decide, and is not shown
    open_seats: tuple[int, ...] = ()  # of bots that this laptop runs, for a latecomer
    older_table: bool = False  # it plays under protocol 1
    terms: Terms = Terms()  # noqa: RUF009
    differences: tuple[str, ...] = ()  # from the game in the box
    tally: Tally = Tally()  # noqa: RUF009  # once a game is over, and in its rematch's lobby
    solo: bool = False
    invitation: Invitation | None = None
    lobby: LobbyInfo | None = None  # in LOBBY
    game: str = ""  # its id, from DEALING on
    record: str = ""  # the path of its record, or where that will be
    view: View | None = None  # from PLAYING on
    asked: int | None = None  # set while I must decide; each decision has a new number
    progress: Progress | None = None  # while piles are shuffled: the deal, or a rebuild
    waiting_for: tuple[str, ...] = ()  # players out of reach or long in thought
    clock: int | None = None  # the seconds that are left of a person's turn
    hold_up: HoldUp = HoldUp()
    news: tuple[News, ...] = ()  # the last NEWS_KEPT
    keeps_leavers_cards: bool = True  # False in a game begun under protocol 1
    result: Result | None = None  # in OVER
    rematch: tuple[str, ...] = ()  # who has asked for one
    error: Failure | None = None  # in FAILED
    program: str = "ttr-peer"  # what this player types to start it

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def colours(self) -> tuple[TrainColour, ...]:
        return seat_colours([seat.colour for seat in self.seats])

    @property
    def name(self) -> str:
        """Mine; a watcher has none."""
        return "" if self.seat is None else self.seats[self.seat].name

    @property
    def takes_part(self) -> bool:
        """False for a watcher, and for the public."""
        return self.seat is not None or self.at_keyboard

    @property
    def is_owner(self) -> bool:
        """May I act for the whole laptop: host, vote, hand over, ask for a rematch, add people?"""
        return self.takes_part and not self.on_device

    @property
    def laptop_name(self) -> str:
        """As votes, rematches and waits name us."""
        return (self.laptop or self.name) if self.takes_part else ""

    @property
    def sharers(self) -> tuple[LocalPerson, ...]:
        """The people at this keyboard, if there are several."""
        here = tuple(person for person in self.people if not person.on_device)
        return here if self.at_keyboard and len(here) > 1 else ()

    @property
    def turn_id(self) -> int | None:
        """`asked` without the game's id, so that a solo seed always gives the same."""
        return None if self.asked is None else self.asked % DECISIONS_IN_A_GAME

    @property
    def under_way(self) -> bool:
        return self.stage in (Stage.DEALING, Stage.PLAYING)

    @property
    def has_company(self) -> bool:
        """Is there anyone to chat with? A watcher can't."""
        return self.takes_part and not (self.solo and not self._has_devices)

    @property
    def _has_devices(self) -> bool:
        return any(person.on_device for person in self.people)

    @property
    def hints(self) -> bool:
        return self.terms.hints and self.takes_part

    @property
    def resume_command(self) -> str:
        return f"{self.program} resume {self.game[:8]}{' --phones' * self._has_devices}"

    @property
    def join_command(self) -> str:
        """What a friend types before the address. Where we have no `ttr-peer`, nor will they."""
        if self.program == "ttr-peer":
            return "ttr-peer join"
        return f"{'py' if sys.platform == 'win32' else 'python3'} ttr-peer.pyz join"

    @property
    def how_to_return(self) -> str:
        """What to tell someone who quits now."""
        if not (self.is_owner and self.under_way):
            return ""
        return phrase("The game is saved. To come back: {command}", command=self.resume_command)
