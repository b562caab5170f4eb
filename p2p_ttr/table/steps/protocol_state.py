"""The state that the protocol's generators share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine import Game
from p2p_ttr import deck
from p2p_ttr.deck import Context, Pile, Point, Spread
from p2p_ttr.table.steps.card_reader import CardReader, Input
from p2p_ttr.table.steps.piles import Catalogue, Kind, Piles
from p2p_ttr.wire.roster import Roster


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
    catalogue: Catalogue
    reader: CardReader
    spread: Spread
    live: tuple[int, ...]
    runners: list[int]  # the peer that runs each seat
    step: int = 0
    keys: dict[int, Point] = field(default_factory=dict)
    first: int = 0
    game: Game | None = None
    piles: Piles | None = None
    orphans: set[int] = field(default_factory=set)  # seats that wait to be dealt anew
    lost_a_key: bool = False  # nobody can open the piles, until they are rebuilt
    seeds: dict[int, bytes] | None = None  # once the audit's step has ended
    inputs: list[Input] = field(default_factory=list)  # all that the game was fed, for the audit
    mixes: list[Mixed] = field(default_factory=list)

    @property
    def joint_key(self) -> Point:
        return deck.joint_key([self.keys[peer] for peer in self.live])

    def others(self, peer: int) -> tuple[int, ...]:
        return tuple(other for other in self.live if other != peer)

    def context(self, purpose: str, author: int) -> Context:
        return Context(self.roster.deal, self.step, purpose, author)

    def fresh_pile(self, kind: Kind, numbers: Sequence[int]) -> Pile:
        return deck.fresh_pile([deck.card_point(kind, n) for n in numbers], self.joint_key)

    def feed(self, given: Input) -> None:
        assert self.game is not None
        self.inputs.append(given)
        self.reader.feed(self.game, given)
