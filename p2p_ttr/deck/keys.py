"""Each peer's key, and the table's key that is their sum."""

from collections.abc import Sequence

from engine.phrases import phrase
from p2p_ttr.deck import group, same_secret
from p2p_ttr.deck.batch import total
from p2p_ttr.deck.errors import BadProof
from p2p_ttr.deck.group import Point, Scalar
from p2p_ttr.deck.hashing import Context, scalars
from p2p_ttr.deck.same_secret import Statement


def secret_key(seed: bytes) -> Scalar:
    return scalars("secret key", seed, count=1)[0]


def public_key(x: Scalar) -> Point:
    return group.mul_base(x)


def prove_key(x: Scalar, ctx: Context) -> bytes:
    """Prove knowing the secret, which a peer can't for a key made from the others' keys."""
    return same_secret.prove(Statement("key", ctx, public_key(x)), x)


def check_key(public: Point, proof: bytes, ctx: Context) -> None:
    same_secret.check(Statement("key", ctx, public), proof)


def joint_key(publics: Sequence[Point]) -> Point:
    """The sum of keys that have each passed `check_key`."""
    key = total(publics)
    if key == group.IDENTITY:
        raise BadProof(phrase("the keys cancel out, so they would hide nothing"))
    return key
