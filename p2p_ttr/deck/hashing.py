"""Labelled hashes: commitments, derived secrets and Fiat-Shamir challenges, all SHAKE-256."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import shake_256

from p2p_ttr.deck.group import ORDER, Scalar

PROTOCOL = b"ttr-peer deck 1"
DIGEST_SIZE = 32
CHALLENGE_SIZE = 16
# Twice a scalar's size, so that reducing it leaves no usable bias.
_WIDE_SIZE = 64


@dataclass(frozen=True)
class Context:
    """Where a proof belongs. It holds nowhere else."""

    game: bytes
    step: int
    purpose: str
    author: int

    def __bytes__(self) -> bytes:
        return _frame((self.game, b"%d" % self.step, self.purpose.encode(), b"%d" % self.author))


def _frame(parts: Iterable[bytes]) -> bytes:
    return b"".join(len(part).to_bytes(8, "little") + part for part in parts)


def digest(label: str, *parts: bytes, size: int = DIGEST_SIZE) -> bytes:
    return shake_256(_frame((PROTOCOL, label.encode(), *parts))).digest(size)


def numbers(label: str, *parts: bytes, count: int, size: int) -> list[int]:
    """`count` independent numbers of `size` bytes each."""
    stream = digest(label, *parts, size=count * size)
    return [int.from_bytes(stream[at : at + size], "little") for at in range(0, len(stream), size)]


def challenges(label: str, *parts: bytes, count: int) -> list[Scalar]:
    """Public 128-bit challenges or weights."""
    return numbers(label, *parts, count=count, size=CHALLENGE_SIZE)


def scalars(label: str, *parts: bytes, count: int) -> list[Scalar]:
    """Uniform scalars, never zero. They are secret if one of the parts is."""
    return [n % (ORDER - 1) + 1 for n in numbers(label, *parts, count=count, size=_WIDE_SIZE)]


def commit(label: str, secret: bytes) -> bytes:
    """A commitment, which hides the secret only if that is too long and random to guess."""
    return digest("commit", label.encode(), secret)


def derive(label: str, seed: bytes) -> bytes:
    """A 32-byte seed for one use, which tells nothing of `seed` or of its other uses."""
    return digest("derive", label.encode(), seed)
