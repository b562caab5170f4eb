"""Multiply ciphers by a one-time secret z, so that they open to zM: equal only for equal cards."""

from collections.abc import Sequence

from engine.phrases import phrase
from p2p_ttr.deck import group, same_secret
from p2p_ttr.deck.batch import Spread, each
from p2p_ttr.deck.cipher import Cipher, Pile, flatten, pair_up, pile_bytes
from p2p_ttr.deck.encoding import expect_size, split
from p2p_ttr.deck.group import SIZE
from p2p_ttr.deck.hashing import Context, scalars
from p2p_ttr.deck.same_secret import PROOF_SIZE, Statement


def blind(ciphers: Sequence[Cipher], seed: bytes, ctx: Context, spread: Spread = map) -> bytes:
    """The blinded pile, then zG, then a proof that one z made them all."""
    if not ciphers:
        return b""
    [z] = scalars("blinding secret", seed, bytes(ctx), pile_bytes(ciphers), count=1)
    sources = flatten(ciphers)
    images = each(lambda point: group.mul(z, point), sources, spread)
    claim = Statement("blinding", ctx, group.mul_base(z), sources, images)
    return b"".join(images) + claim.public + same_secret.prove(claim, z, spread)


def check_blind(ciphers: Sequence[Cipher], data: bytes, ctx: Context, spread: Spread = map) -> Pile:
    """The blinded pile in a peer's message, proved to come from one z that is not zero."""
    size = (2 * len(ciphers) + 1) * SIZE + PROOF_SIZE if ciphers else 0
    expect_size(data, size, phrase("the blinding message"))
    if not ciphers:
        return ()
    *images, public = split(data[:-PROOF_SIZE])
    claim = Statement("blinding", ctx, public, flatten(ciphers), images)
    same_secret.check(claim, data[-PROOF_SIZE:], spread)
    return pair_up(images)
