"""The state that the protocol's generators share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine import Game
from p2p_ttr import deck
from p2p_ttr.deck import Context, Pile, Point, Spread
from p2p_ttr.table.steps.card_reader import CardReader, Input
from p2p_ttr.table.steps.piles import CardNumbers, Kind, Piles
from p2p_ttr.table.steps.sealed_keys import SealedKey
from p2p_ttr.text import name_key
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.messages import Farewell, Farewell2
from p2p_ttr.wire.roster import Roster, is_fit_name

MAX_LATECOMERS = 8  # for each seat: the score sheet names them all


@dataclass(frozen=True, slots=True)
class Mixed:
    context: Context
    key: Point
    before: Pile
    after: Pile


@dataclass
class ProtocolState:
    """What the protocol has settled so far.

    A retirement abandons the running generator, so generators change this only once they have
    all that they asked for.
    """

    roster: Roster
    card_numbers: CardNumbers
    reader: CardReader
    spread: Spread
    live: tuple[int, ...]
    runners: list[int]  # the peer that runs each seat
    heads: list[bytes]  # the hash of the log before each step
    step: int = 0
    own_keys: dict[int, Point] = field(default_factory=dict)
    keys: dict[int, Point] = field(default_factory=dict)  # each with those that it has inherited
    inherited: dict[int, list[SealedKey]] = field(default_factory=dict)
    first: int = 0
    game: Game | None = None
    piles: Piles | None = None
    stale_piles: bool = False  # they must be rebuilt before another card is drawn
    leavers: set[int] = field(default_factory=set)  # retired, and their keys may yet be inherited
    heard: dict[int, dict[int, bytes]] = field(default_factory=dict)  # each voter's farewells
    farewells: dict[int, Farewell | Farewell2] = field(default_factory=dict)  # of retired peers
    # Seats that nobody at the table can read, each with the peer that could.
    orphans: dict[int, int] = field(default_factory=dict)
    redealt: set[int] = field(default_factory=set)
    last_players: dict[int, str] = field(default_factory=dict)  # latecomers who moved last, by seat
    latecomers: dict[tuple[int, str], None] = field(default_factory=dict)  # all, in their order
    bots_turns: Counter[tuple[int, str]] = field(default_factory=Counter)  # for a person, by name
    seeds: dict[int, bytes] | None = None  # once the audit's step has ended
    inputs: list[Input] = field(default_factory=list)  # all that the game was fed, for the audit
    mixes: list[Mixed] = field(default_factory=list)

    @property
    def joint_key(self) -> Point:
        return deck.joint_key([self.keys[peer] for peer in self.live])

    def others(self, peer: int) -> tuple[int, ...]:
        return tuple(other for other in self.live if other != peer)

    def is_bots_seat(self, seat: int) -> bool:
        listed = self.roster.seats[seat]
        return bool(listed.bot) or listed.peer not in self.live

    def admits_latecomer(self, seat: int, name: str) -> bool:
        """Only to a bot's seat, and not under a name that is somebody else's."""
        roster = self.roster
        taken = [each for at, each in enumerate(roster.names) if at != seat]
        taken += [each for at, each in self.last_players.items() if at != seat]
        taken += [roster.members[peer].name for peer in self.others(self.runners[seat])]
        is_free = is_fit_name(name) and name_key(name) not in map(name_key, taken)
        earlier = [each for at, each in self.latecomers if at == seat and each != name]
        return is_free and self.is_bots_seat(seat) and len(earlier) < MAX_LATECOMERS

    def context(self, purpose: str, author: int) -> Context:
        return Context(self.roster.deal, self.step, purpose, author)

    def fresh_pile(self, kind: Kind, numbers: Sequence[int]) -> Pile:
        return deck.fresh_pile([deck.card_point(kind, n) for n in numbers], self.joint_key)

    def read_farewell(self, raw: bytes) -> tuple[int, Farewell | Farewell2] | None:
        """With its author, if it is a true one that holds in this log by now."""
        try:
            signed, body = self.roster.open(raw)
        except Malformed:
            return None
        if isinstance(body, Farewell) or (
            isinstance(body, Farewell2) and self.heads[body.step : body.step + 1] == [body.previous]
        ):
            return signed.author, body
        return None

    def feed(self, given: Input) -> None:
        assert self.game is not None
        self.inputs.append(given)
        self.reader.feed(self.game, given)
