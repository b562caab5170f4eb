"""A long trail with its two ends, for a fixed amount of work. It is exact on usual networks."""

from collections.abc import Iterable
from typing import NamedTuple

from p2p_ttr.bots.planning.graph import Graph

_STEPS = 600  # from each start
_STARTS = 8


class Trail(NamedTuple):
    length: int = 0
    ends: tuple[int, ...] = ()


def long_trail(graph: Graph, links: Iterable[int]) -> Trail:
    exits: dict[int, list[tuple[int, int, int]]] = {}
    for place, number in enumerate(links):
        link = graph.links[number]
        exits.setdefault(link.a, []).append((link.b, 1 << place, link.length))
        exits.setdefault(link.b, []).append((link.a, 1 << place, link.length))
    # A trail that can't be made longer is a loop, or joins two cities with odd numbers of links.
    starts = [city for city, ways in exits.items() if len(ways) % 2][1:] or list(exits)[:1]
    longest, ends = 0, (0, 0)
    for start in starts[:_STARTS]:
        stack = [(start, 0, 0)]
        for _ in range(_STEPS):
            if not stack:
                break
            city, used, length = stack.pop()
            if length > longest:
                longest, ends = length, (start, city)
            for other, bit, more in exits[city]:
                if not used & bit:
                    stack.append((other, used | bit, length + more))
    return Trail(longest, ends if longest else ())
