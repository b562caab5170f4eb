"""The protocol is written as generators that ask for one round of messages after another."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engine import Action
from p2p_ttr.table.errors import Deed
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.messages import Payload
from p2p_ttr.wire.pings import StandIn

P = TypeVar("P", bound=Payload)
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Own:
    """What this peer brings to a round."""

    peer: int
    identity: Identity
    choices: Mapping[int, Action]  # by seat
    wants_new_piles: bool = False  # heeded after a vote
    stand_ins: Mapping[int, StandIn] = field(default_factory=dict)  # who made those choices


@dataclass(frozen=True, slots=True)
class Round(Generic[P, R]):
    """One step. The generator that yields it is sent each peer's result.

    `read(peer, payload, trusted)` raises Foul, Rejected or BadProof, and changes nothing.
    It skips the proofs of a trusted message: our own, or one from our own record.
    """

    owed: tuple[int, ...]
    payload: type[P]
    make: Callable[[Own], P]
    read: Callable[[int, P, bool], R]
    foul: Deed | None = None  # what its author did, if a proof in a message fails


Script = Generator[Round[Any, Any], Any, R]


def ask(round_: Round[P, R]) -> Script[dict[int, R]]:
    """A round that nobody owes is no step."""
    results: dict[int, R] = (yield round_) if round_.owed else {}
    return results
