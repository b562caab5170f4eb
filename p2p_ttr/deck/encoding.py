"""Points and scalars as bytes: 32 each, end to end, with exactly one encoding."""

from collections.abc import Iterable, Sequence

from engine.phrases import phrase
from p2p_ttr.deck import group
from p2p_ttr.deck.errors import BadProof
from p2p_ttr.deck.group import ORDER, SIZE, Point, Scalar


def expect_size(data: bytes, size: int, what: str) -> None:
    if len(data) != size:
        raise BadProof(
            phrase(
                "{what} has {count} bytes where {due} are due", what=what, count=len(data), due=size
            )
        )


def split(data: bytes) -> tuple[bytes, ...]:
    return tuple(data[at : at + SIZE] for at in range(0, len(data), SIZE))


def refuse_identity(points: Sequence[Point], what: str) -> None:
    """The half of a point's validation that `group.mul` leaves to its caller."""
    if group.IDENTITY in points:
        raise BadProof(phrase("{what} holds the identity point", what=what))


def scalar_bytes(scalars: Iterable[Scalar]) -> bytes:
    return b"".join((scalar % ORDER).to_bytes(SIZE, "little") for scalar in scalars)


def read_scalars(data: bytes, what: str) -> list[Scalar]:
    scalars = [int.from_bytes(field, "little") for field in split(data)]
    if any(scalar >= ORDER for scalar in scalars):
        raise BadProof(
            phrase("{what} holds a number that is not below the group's order", what=what)
        )
    return scalars
