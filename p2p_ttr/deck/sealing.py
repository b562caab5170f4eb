"""A secret key, encrypted to another peer's key: hashed ElGamal.

The sender proves that it knows r, as in Schnorr and Jakobsson's signed ElGamal. Without that it
could send the first half of a hidden card as R, and learn about the card from the answer. With it,
the recipient can safely publish its share xR, and so show everyone what a false seal held.
"""

from p2p_ttr.deck import group
from p2p_ttr.deck.cipher import Cipher
from p2p_ttr.deck.encoding import scalar_bytes
from p2p_ttr.deck.group import ORDER, SIZE, Point, Scalar
from p2p_ttr.deck.hashing import Context, scalars
from p2p_ttr.deck.keys import check_key, prove_key, public_key


def seal(secret: Scalar, recipient: Point, seed: bytes, ctx: Context) -> bytes:
    """R = rG, the masked secret, and the proof."""
    [r] = scalars("seal", seed, bytes(ctx), recipient, count=1)
    ephemeral = public_key(r)
    masked = secret + _mask(ephemeral, group.mul(r, recipient))
    return ephemeral + scalar_bytes([masked]) + prove_key(r, ctx)


def check_seal(sealed: bytes, ctx: Context) -> None:
    """Whether a share of it may be given. Only its recipient can tell what it holds."""
    check_key(sealed[:SIZE], sealed[2 * SIZE :], ctx)


def seal_cipher(sealed: bytes) -> Cipher:
    """The recipient's share of this opens the seal."""
    return sealed[:SIZE], group.IDENTITY


def unseal(sealed: bytes, share: Point) -> Scalar:
    masked = int.from_bytes(sealed[SIZE : 2 * SIZE], "little")
    return (masked - _mask(sealed[:SIZE], share)) % ORDER


def _mask(ephemeral: Point, share: Point) -> Scalar:
    return scalars("seal mask", ephemeral, share, count=1)[0]
