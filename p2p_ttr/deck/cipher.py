"""ElGamal ciphers (A, B) = (rG, M + rY) of a card M under a key Y, and piles of them."""

from collections.abc import Iterable, Sequence

from engine.phrases import phrase
from p2p_ttr.deck import group
from p2p_ttr.deck.batch import Spread, each, total
from p2p_ttr.deck.encoding import expect_size, split
from p2p_ttr.deck.errors import BadProof
from p2p_ttr.deck.group import SIZE, Point
from p2p_ttr.deck.points import base

Cipher = tuple[Point, Point]
Pile = tuple[Cipher, ...]

MAX_CARDS = 2000


def check_count(count: int) -> None:
    if not 0 <= count <= MAX_CARDS:
        raise BadProof(
            phrase("a pile holds up to {most} cards, not {count}", most=MAX_CARDS, count=count)
        )


def flatten(ciphers: Iterable[Cipher]) -> list[Point]:
    return [point for cipher in ciphers for point in cipher]


def pair_up(points: Sequence[Point]) -> Pile:
    return tuple(zip(points[::2], points[1::2], strict=True))


def fresh_pile(points: Iterable[Point], key: Point) -> Pile:
    """The cards in order and with r = 1, so that anyone can compute the same pile."""
    generator = base()
    return tuple((generator, group.add(point, key)) for point in points)


def pile_bytes(pile: Iterable[Cipher]) -> bytes:
    return b"".join(flatten(pile))


def read_pile(data: bytes, count: int, spread: Spread = map) -> Pile:
    """A peer's pile of `count` cards, with every point validated."""
    check_count(count)
    expect_size(data, 2 * SIZE * count, phrase("the pile"))
    points = split(data)
    valid = each(group.is_valid, points, spread)
    if not all(valid):
        number = valid.index(False) // 2 + 1
        raise BadProof(phrase("card {number} of the pile is not two valid points", number=number))
    return pair_up(points)


def add_piles(piles: Sequence[Pile]) -> Pile:
    """Add piles place by place, which adds the points that they hide."""
    if len({len(pile) for pile in piles}) > 1:
        raise BadProof(phrase("the piles to be added differ in size"))
    return pair_up([total(column) for column in zip(*map(flatten, piles), strict=True)])
