"""Fixed points that every peer computes for itself: the base, the cards, the generators."""

from collections.abc import Callable
from functools import lru_cache

from p2p_ttr.deck import group
from p2p_ttr.deck.group import Point
from p2p_ttr.deck.hashing import digest


# Both caches are keyed by the group's function, so a replaced group never meets another's points.
@lru_cache(maxsize=4)
def _base(mul_base: Callable[[int], Point]) -> Point:
    return mul_base(1)


@lru_cache(maxsize=16384)
def _hashed(from_hash: Callable[[bytes], Point], label: str, kind: str, number: int) -> Point:
    return from_hash(digest(label, kind.encode(), b"%d" % number))


def base() -> Point:
    return _base(group.mul_base)


def card_point(kind: str, number: int) -> Point:
    """The point of one physical card."""
    return _hashed(group.from_hash, "card", kind, number)


def generators(count: int) -> tuple[Point, list[Point]]:
    """The start of a shuffle proof's chain, and one generator for each of `count` cards.

    They are hashed to the group: whoever knew a relation between them could forge a shuffle.
    """
    start = _hashed(group.from_hash, "generator", "chain", 0)
    return start, [_hashed(group.from_hash, "generator", "place", i) for i in range(count)]


def prepare(count: int) -> None:
    """Compute ahead of time what shuffles of up to `count` cards will need."""
    base()
    generators(count)
