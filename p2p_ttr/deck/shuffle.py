"""One peer's shuffle: permute a pile and re-encrypt each card."""

from p2p_ttr.deck import group
from p2p_ttr.deck.batch import Spread, each
from p2p_ttr.deck.cipher import Cipher, Pile, check_count, pile_bytes
from p2p_ttr.deck.group import Point, Scalar
from p2p_ttr.deck.hashing import Context, numbers, scalars


def mix_order(pile: Pile, seed: bytes, ctx: Context) -> list[int]:
    """The permutation: place i of the mixed pile hides the card of `pile[order[i]]`."""
    ranks = numbers("shuffle order", seed, bytes(ctx), pile_bytes(pile), count=len(pile), size=32)
    return sorted(range(len(pile)), key=ranks.__getitem__)


def mix_masks(pile: Pile, key: Point, seed: bytes, ctx: Context) -> list[Scalar]:
    """What re-encrypts each place of the mixed pile."""
    return scalars("shuffle masks", seed, bytes(ctx), key, pile_bytes(pile), count=len(pile))


def mix(pile: Pile, key: Point, seed: bytes, ctx: Context, spread: Spread = map) -> Pile:
    check_count(len(pile))

    def mask_again(move: tuple[int, Scalar]) -> Cipher:
        source, mask = move
        a, b = pile[source]
        return group.add(a, group.mul_base(mask)), group.add(b, group.mul(mask, key))

    moves = zip(mix_order(pile, seed, ctx), mix_masks(pile, key, seed, ctx), strict=True)
    return tuple(each(mask_again, list(moves), spread))
