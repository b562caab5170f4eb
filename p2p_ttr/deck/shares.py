"""Decryption shares: a card opens once every key holder's xA is taken from its B."""

from collections.abc import Iterable, Sequence
from functools import reduce

from engine.phrases import phrase
from p2p_ttr.deck import group, same_secret
from p2p_ttr.deck.batch import Spread, each
from p2p_ttr.deck.cipher import Cipher
from p2p_ttr.deck.encoding import expect_size, split
from p2p_ttr.deck.group import SIZE, Point, Scalar
from p2p_ttr.deck.hashing import Context
from p2p_ttr.deck.keys import public_key
from p2p_ttr.deck.same_secret import PROOF_SIZE, Statement


def share(x: Scalar, cipher: Cipher) -> Point:
    return group.mul(x, cipher[0])


def summed(first: Point, second: Point) -> Point:
    """From the public keys or the shares of two secrets, those of their sum."""
    return group.add(first, second)


def strip(cipher: Cipher, shares: Iterable[Point]) -> Point:
    """B minus the shares: the card's point, if they are all there."""
    return reduce(group.sub, shares, cipher[1])


def give_shares(x: Scalar, ciphers: Sequence[Cipher], ctx: Context, spread: Spread = map) -> bytes:
    """A share of each cipher, then one proof for them all."""
    if not ciphers:
        return b""
    shares = each(lambda cipher: share(x, cipher), ciphers, spread)
    claim = Statement("share", ctx, public_key(x), [a for a, _ in ciphers], shares)
    return b"".join(shares) + same_secret.prove(claim, x, spread)


def read_shares(data: bytes, count: int) -> tuple[Point, ...]:
    """The shares in a message that is already trusted. Nothing is checked."""
    return split(data[: count * SIZE])


def check_shares(
    public: Point, ciphers: Sequence[Cipher], data: bytes, ctx: Context, spread: Spread = map
) -> tuple[Point, ...]:
    """The shares in a peer's message, proved to come from the secret of `public`."""
    size = len(ciphers) * SIZE + PROOF_SIZE if ciphers else 0
    expect_size(data, size, phrase("the share message"))
    shares = read_shares(data, len(ciphers))
    if ciphers:
        claim = Statement("share", ctx, public, [a for a, _ in ciphers], shares)
        same_secret.check(claim, data[-PROOF_SIZE:], spread)
    return shares
