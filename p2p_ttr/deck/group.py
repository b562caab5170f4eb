"""The prime-order subgroup of Ed25519, written additively.

Only this module knows what a point's bytes mean. Callers look its six functions up at each call
(`group.mul(...)`), so they can be counted, or replaced by another group that has the same ORDER,
SIZE and encoding of IDENTITY.
"""

from nacl import bindings
from nacl.exceptions import CryptoError

from engine.phrases import phrase
from p2p_ttr.deck.errors import BadProof

Point = bytes
Scalar = int

ORDER = 2**252 + 27742317777372353535851937790883648493
SIZE = 32
IDENTITY: Point = b"\x01" + bytes(SIZE - 1)
NOT_A_POINT = phrase("a value is not a valid point of the group")


def is_valid(point: Point) -> bool:
    """Whether this is the canonical encoding of a group element other than the identity."""
    return len(point) == SIZE and bindings.crypto_core_ed25519_is_valid_point(point)


def mul(scalar: Scalar, point: Point) -> Point:
    """Multiply, and refuse a point that is neither valid nor the identity, whatever the scalar.

    The proofs rely on that refusal in place of a separate `is_valid`, which costs half as much
    again.
    """
    scalar %= ORDER
    if point == IDENTITY or (scalar == 0 and is_valid(point)):
        return IDENTITY
    try:
        return bindings.crypto_scalarmult_ed25519_noclamp(scalar.to_bytes(SIZE, "little"), point)
    except CryptoError:
        raise BadProof(NOT_A_POINT) from None


def mul_base(scalar: Scalar) -> Point:
    """Multiply the base point, several times as fast as `mul`."""
    scalar %= ORDER
    if scalar == 0:
        return IDENTITY
    return bindings.crypto_scalarmult_ed25519_base_noclamp(scalar.to_bytes(SIZE, "little"))


def add(left: Point, right: Point) -> Point:
    """Add. This does not check that the points are in the subgroup."""
    try:
        return bindings.crypto_core_ed25519_add(left, right)
    except CryptoError:
        raise BadProof(NOT_A_POINT) from None


def sub(left: Point, right: Point) -> Point:
    """Subtract. This does not check that the points are in the subgroup."""
    try:
        return bindings.crypto_core_ed25519_sub(left, right)
    except CryptoError:
        raise BadProof(NOT_A_POINT) from None


def from_hash(digest: bytes) -> Point:
    """Map SIZE random bytes to a point whose logarithm nobody knows."""
    return bindings.crypto_core_ed25519_from_uniform(digest)
