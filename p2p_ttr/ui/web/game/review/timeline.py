"""The page gets each thing once, with the moments at which it shows. So stepping needs no peer."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)


class Timed(NamedTuple, Generic[T]):
    thing: T
    when: str  # "3-7 20-25"
    at_end: bool  # it shows before any script has run


def timeline(last: int, things_at: Callable[[int], Iterable[T]]) -> list[Timed[T]]:
    spells: dict[T, list[list[int]]] = defaultdict(list)
    for moment in range(last + 1):
        for thing in things_at(moment):
            if (known := spells[thing]) and known[-1][1] == moment - 1:
                known[-1][1] = moment
            else:
                known.append([moment, moment])
    return [
        Timed(thing, " ".join(f"{a}-{b}" for a, b in known), known[-1][1] == last)
        for thing, known in spells.items()
    ]
