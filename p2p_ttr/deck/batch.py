"""Many group operations at once, in chunks that are worth handing to a thread."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Protocol, TypeVar

from p2p_ttr.deck import group
from p2p_ttr.deck.group import Point, Scalar
from p2p_ttr.deck.points import base

Item = TypeVar("Item")
Result = TypeVar("Result")
Term = tuple[Scalar, Point]

# A few milliseconds of work, beside which a thread pool's hand-over is small.
CHUNK = 28


class Spread(Protocol):
    """Like the builtin `map`, or a thread pool's: results come in the order of the items."""

    def __call__(
        self, fn: Callable[[Item], Result], items: Iterable[Item], /
    ) -> Iterable[Result]: ...


def _by_chunk(
    fn: Callable[[Sequence[Item]], Result], items: Sequence[Item], spread: Spread
) -> Iterable[Result]:
    if len(items) <= CHUNK:
        return [fn(items)]
    return spread(fn, [items[at : at + CHUNK] for at in range(0, len(items), CHUNK)])


def each(fn: Callable[[Item], Result], items: Sequence[Item], spread: Spread) -> list[Result]:
    chunks = _by_chunk(lambda chunk: [fn(item) for item in chunk], items, spread)
    return [result for chunk in chunks for result in chunk]


def total(points: Iterable[Point]) -> Point:
    rest = iter(points)
    return reduce(group.add, rest, next(rest, group.IDENTITY))


def combine(terms: Iterable[Term], spread: Spread) -> Point:
    """The sum of scalar times point, with one multiplication for each distinct point.

    Every point goes through `group.mul`, so any that is not in the group raises BadProof.
    """
    merged: dict[Point, Scalar] = {}
    for scalar, point in terms:
        merged[point] = merged.get(point, 0) + scalar
    generator = base()

    def partial_sum(chunk: Sequence[tuple[Point, Scalar]]) -> Point:
        return total(
            group.mul_base(scalar % group.ORDER)
            if point == generator
            else group.mul(scalar % group.ORDER, point)
            for point, scalar in chunk
        )

    return total(_by_chunk(partial_sum, list(merged.items()), spread))
