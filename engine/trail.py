"""The longest trail through a player's routes, found exactly.

By Euler's theorem, a set of routes can be walked as one trail when it is connected and at
most two of its cities have an odd number of them. So we look for the longest such set, not for
a walk. A sweep takes or leaves each route in turn, and remembers only the open cities: those
with routes on both sides of it. The search over sweeps is A*, whose estimate forgets that the
set must be connected.
"""

import heapq
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.board import Route

Link = tuple[int, int, int]  # two numbered cities and a length
# The most that the steps from this one on can add, given the odd cities and the ends used.
Estimate = Callable[[int, int, int], int]

_WIDEST_TABLE = 13  # open cities; each one more doubles the table of estimates


class _SweptRoute(NamedTuple):
    """One route of the sweep. Each open city has a bit, which is used again once it closes."""

    a: int
    b: int
    length: int
    closing: int  # the cities that have no later route


def longest_trail(routes: Sequence[Route]) -> int:
    """In pieces. A trail may pass a city again, but never a route."""
    numbers: dict[str, int] = {}
    links = [
        (numbers.setdefault(r.a, len(numbers)), numbers.setdefault(r.b, len(numbers)), r.length)
        for r in routes
    ]
    longest, core = _trim_branches(links, len(numbers))
    for network in _networks(core):
        total = sum(length for _, _, length in network)
        if total > longest:
            degrees = Counter(city for link in network for city in link[:2])
            walkable = sum(degree % 2 for degree in degrees.values()) <= 2
            longest = total if walkable else max(longest, _search(_narrow_sweep(network)))
    return longest


def _trim_branches(links: list[Link], cities: int) -> tuple[int, list[Link]]:
    """The longest trail within dead-end branches, and what is left without them.

    A trail has two ends, so a city keeps only its two longest branches, as one link each.
    """
    at: list[set[int]] = [set() for _ in range(cities)]
    for index, (a, b, _) in enumerate(links):
        at[a].add(index)
        at[b].add(index)
    tails = [(0, 0)] * cities
    longest = 0
    leaves = [city for city in range(cities) if len(at[city]) == 1]
    for leaf in leaves:
        if at[leaf]:
            a, b, length = links[index := at[leaf].pop()]
            stem = a + b - leaf
            at[stem].remove(index)
            tail, (first, second) = tails[leaf][0] + length, tails[stem]
            longest = max(longest, first + tail)
            tails[stem] = (tail, first) if tail > first else (first, max(tail, second))
            if len(at[stem]) == 1:
                leaves.append(stem)
    core = [link for index, link in enumerate(links) if index in at[link[0]]]
    for city in range(cities):
        for tail in tails[city]:
            if tail and at[city]:
                core.append((city, cities + len(core), tail))
    return longest, core


def _neighbours(links: list[Link]) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = {}
    for a, b, _ in links:
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    return neighbours


def _networks(links: list[Link]) -> Iterator[list[Link]]:
    neighbours = _neighbours(links)
    while neighbours:
        reached = [next(iter(neighbours))]
        for city in reached:
            reached += neighbours.pop(city, ())
        cities = set(reached)
        yield [link for link in links if link[0] in cities]


def _narrow_sweep(links: list[Link]) -> list[_SweptRoute]:
    """The best of a few sweeps. A larger network repays more tries."""
    neighbours = _neighbours(links)
    cities = list(neighbours)
    tries = 1 + (len(links) - len(cities) + 1) // 2
    starts = cities[:: max(1, len(cities) // min(tries, 24))]
    sweeps = (_sweep(links, _city_order(neighbours, start)) for start in starts)
    return min(sweeps, key=lambda steps: sum(step.a | step.b for step in steps))


def _city_order(neighbours: dict[int, list[int]], start: int) -> dict[int, int]:
    """Each city's turn. Next is the one that leaves the fewest cities open."""
    order: dict[int, int] = {}
    waiting = {city: set(others) for city, others in neighbours.items()}

    def growth(city: int) -> tuple[int, int]:
        closed = sum(other in order and len(waiting[other]) == 1 for other in neighbours[city])
        return bool(waiting[city]) - closed, len(waiting[city]) - len(neighbours[city])

    candidates = {start: None}
    while candidates:
        city = min(candidates, key=growth)
        del candidates[city]
        order[city] = len(order)
        for other in neighbours[city]:
            waiting[other].discard(city)
            if other not in order:
                candidates[other] = None
    return order


def _sweep(links: list[Link], order: dict[int, int]) -> list[_SweptRoute]:
    left = Counter(city for link in links for city in link[:2])
    bits: dict[int, int] = {}
    in_use = 0
    steps = []
    for a, b, length in sorted(links, key=lambda x: sorted((order[x[0]], order[x[1]]))[::-1]):
        closing = 0
        for city in (a, b):
            if city not in bits:
                bits[city] = ~in_use & (in_use + 1)  # the lowest free bit
                in_use |= bits[city]
            left[city] -= 1
            closing |= 0 if left[city] else bits[city]
        in_use ^= closing
        steps.append(_SweptRoute(bits[a], bits[b], length, closing))
    return steps


def _search(steps: list[_SweptRoute]) -> int:
    width = max(step.a | step.b for step in steps).bit_length()
    estimate = _tabled(steps, width) if width <= _WIDEST_TABLE else _rough(steps)
    longest = 0
    # `groups` says which open cities the taken routes join. Among equals, the deepest goes first.
    frontier: list[tuple[int, int, int, int, int, tuple[int, ...]]] = [(-1, 0, 0, 0, 0, ())]
    best: dict[tuple[int, int, int, tuple[int, ...]], int] = {}
    while frontier and -frontier[0][0] > longest:
        _, depth, taken, odd, ends, groups = heapq.heappop(frontier)
        if taken < best.get((-depth, odd, ends, groups), 0):
            continue
        a, b, length, closing = steps[-depth]
        apart = [group for group in groups if not group & (a | b)]
        joined = (sum(groups) - sum(apart)) | a | b
        for total, now_odd, parts in (
            (taken, odd, groups),
            (taken + length, odd ^ a ^ b, (*apart, joined)),
        ):
            now_ends = ends + (now_odd & closing).bit_count()
            if now_ends > 2:
                continue
            still_open = tuple(sorted(group & ~closing for group in parts))
            if still_open == (0,):
                longest = max(longest, total)
            elif 0 not in still_open and 1 - depth < len(steps):
                state = (1 - depth, now_odd & ~closing, now_ends, still_open)
                if total > best.get(state, -1):
                    best[state] = total
                    hope = total + estimate(*state[:3])
                    heapq.heappush(frontier, (-hope, depth - 1, total, *state[1:]))
    return longest


def _tabled(steps: list[_SweptRoute], width: int) -> Estimate:
    """Exact but for connectedness: a table for each step, filled from the last step back."""
    one_end = 1 << width
    states = range(3 * one_end)
    impossible = -sum(step.length for step in steps)
    later = [0] * len(states)
    tables = []
    for a, b, length, closing in reversed(steps):
        for bit in (a & closing, b & closing):
            if bit:
                later += [impossible] * one_end
                later = [later[s - bit + one_end if s & bit else s] for s in states]
        flip = a | b
        later = [t if (t := later[s ^ flip] + length) > later[s] else later[s] for s in states]
        tables.append(array("i", later))
    tables.reverse()
    return lambda step, odd, ends: tables[step][ends * one_end + odd]


def _rough(steps: list[_SweptRoute]) -> Estimate:
    """For networks too tangled for a table: an odd city loses half of its shortest route."""
    shortest: dict[int, int] = {}  # by the bit of a city that is open, or about to be
    unopened_odd = parity = total = 0
    remaining = []
    most = 0
    for a, b, length, closing in reversed(steps):
        for bit in (a, b):
            if bit & closing:  # the bit's later holder has no route before this one
                unopened_odd += shortest.pop(bit, 0) if parity & bit else 0
                parity &= ~bit
                shortest[bit] = length
            shortest[bit] = min(shortest[bit], length)
            most = max(most, shortest[bit])
        parity ^= a | b
        total += length
        remaining.append((total, unopened_odd, parity, most, tuple(shortest.items())))
    remaining.reverse()

    def estimate(step: int, odd: int, ends: int) -> int:
        total, lost, parity, most, shortest = remaining[step]
        lost += sum(length for bit, length in shortest if bit & (odd ^ parity))
        return total - max(0, lost - (2 - ends) * most + 1) // 2

    return estimate
