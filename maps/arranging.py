"""Finds places for cities that have none, so that distances go with the routes' lengths.

This is stress minimisation, one pair at a time (Zheng, Pawar and Goodman, 2018). It uses only
+, -, *, / and square roots, which every system rounds alike, so every system finds the same places.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from math import fsum, sqrt
from random import Random

Spot = tuple[float, float]
Link = tuple[str, str, int]  # two cities, and the length between them
_Steps = list[dict[int, int]]  # for each city, the length to each neighbour
_Pair = tuple[int, int, float]  # two cities, and how far apart they belong

_PAIRS = 12_000  # at most about this many pull on each other, which bounds the work
_PASSES = 24
_TRIES = 6  # for a small map
_MARGIN = 1  # added to each length, as a city takes up room too


def arranged(
    cities: Sequence[str], links: Iterable[Link], known: Mapping[str, Spot]
) -> dict[str, Spot]:
    """A place for every city. Those in `known` stay where they are."""
    number = {city: index for index, city in enumerate(cities)}
    steps: _Steps = [{} for _ in cities]
    for a, b, length in links:
        steps[number[a]][number[b]] = steps[number[b]][number[a]] = length + _MARGIN
    _join_islands(steps)
    pairs = _pairs(steps)
    if known:
        spots = _among(steps, pairs, {number[city]: spot for city, spot in known.items()})
    else:
        tries = range(max(1, min(_TRIES, _PAIRS // (2 * len(pairs) + 1))))
        found = [_afresh(steps, pairs, Random(seed)) for seed in tries]
        best = min(found, key=lambda spots: _crossings(steps, spots)) if found[1:] else found[0]
        spots = _laid_flat(best)
    return dict(zip(cities, spots, strict=True))


def _outwards(steps: _Steps, start: int) -> Iterator[tuple[int, int]]:
    """Each city with its distance, the nearest first."""
    done, frontier = set(), [(0, start)]
    while frontier:
        distance, city = heapq.heappop(frontier)
        if city not in done:
            done.add(city)
            yield city, distance
            for other, length in steps[city].items():
                if other not in done:
                    heapq.heappush(frontier, (distance + length, other))


def _join_islands(steps: _Steps) -> None:
    gap = 2 * max((length for near in steps for length in near.values()), default=1)
    reached: set[int] = set()
    for city in range(len(steps)):
        if city not in reached:
            reached.update(other for other, _ in _outwards(steps, city))
            if city:
                steps[city][city - 1] = steps[city - 1][city] = gap


def _pairs(steps: _Steps) -> list[_Pair]:
    """On a large map, a city heeds only its nearest ones, and a few that lie far apart."""
    each = _PAIRS // len(steps)
    apart = {}
    for city in range(len(steps)):
        for other, distance in islice(_outwards(steps, city), 1, each + 1):
            apart[min(city, other), max(city, other)] = distance
    if each < len(steps):
        for city, distances in _landmarks(steps, each // 2):
            for other, distance in distances.items():
                apart[min(city, other), max(city, other)] = distance
    return [(a, b, distance) for (a, b), distance in apart.items() if a != b]


def _landmarks(steps: _Steps, count: int) -> Iterator[tuple[int, dict[int, int]]]:
    """Cities with their distances to all, each the farthest from those before it."""
    nearest = dict(_outwards(steps, 0))
    for _ in range(count):
        city = max(nearest, key=nearest.__getitem__)
        distances = dict(_outwards(steps, city))
        yield city, distances
        nearest = {other: min(nearest[other], distances[other]) for other in nearest}


def _afresh(steps: _Steps, pairs: list[_Pair], chance: Random) -> list[Spot]:
    spots = [(chance.random(), chance.random()) for _ in steps]
    return _relaxed(spots, pairs, {}, chance)


def _among(steps: _Steps, pairs: list[_Pair], known: Mapping[int, Spot]) -> list[Spot]:
    measured = [(_gap(known[a], known[b]), far) for a, b, far in pairs if a in known and b in known]
    scale = fsum(gap for gap, _ in measured) / (fsum(far for _, far in measured) or 1) or 0.05
    chance, spots = Random(0), []
    for city in range(len(steps)):
        x, y = next(known[other] for other, _ in _outwards(steps, city) if other in known)
        spots.append(known.get(city, (x + scale * chance.random(), y + scale * chance.random())))
    loose = [(a, b, far * scale) for a, b, far in pairs if a not in known or b not in known]
    return _relaxed(spots, loose, known, chance)


def _relaxed(
    spots: list[Spot], pairs: list[_Pair], fixed: Mapping[int, Spot], chance: Random
) -> list[Spot]:
    xs, ys = [x for x, _ in spots], [y for _, y in spots]
    reach = max((far for _, _, far in pairs), default=1.0)
    # Pairs within `reach` are set right at once, and others in part. It shrinks to below the least.
    shrink = min((far for _, _, far in pairs), default=1.0) / reach / 3
    for _ in range(4):
        shrink = sqrt(shrink)
    for turn in range(_PASSES):
        # Of a generator's methods, only random() is promised to stay the same in later Pythons.
        for a, b, far in sorted(pairs, key=lambda _: chance.random()):
            dx, dy = xs[a] - xs[b], ys[a] - ys[b]
            gap = sqrt(dx * dx + dy * dy)
            if gap:
                share = 1.0 if far <= reach else (reach / far) * (reach / far)
                pull = share * (gap - far) / gap / 2
                if a not in fixed:
                    xs[a], ys[a] = xs[a] - pull * dx, ys[a] - pull * dy
                if b not in fixed:
                    xs[b], ys[b] = xs[b] + pull * dx, ys[b] + pull * dy
        if turn >= _PASSES - 18:
            reach *= shrink
    return list(zip(xs, ys, strict=True))


def _gap(a: Spot, b: Spot) -> float:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return sqrt(dx * dx + dy * dy)


def _crossings(steps: _Steps, spots: Sequence[Spot]) -> int:
    lines = [(spots[a], spots[b]) for a, near in enumerate(steps) for b in near if a < b]

    def parts(a: Spot, b: Spot, others: tuple[Spot, Spot]) -> bool:
        one, two = ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) for x, y in others)
        return one * two < 0

    # The first lines say enough about a map that has too many to compare.
    return sum(parts(*p, q) and parts(*q, p) for p, q in combinations(lines[:200], 2))


def _laid_flat(spots: Sequence[Spot]) -> list[Spot]:
    """Turned so that the two cities that are farthest apart are level, as screens are wide."""
    a = max(spots, key=lambda spot: _gap(spot, spots[0]))
    b = max(spots, key=lambda spot: _gap(spot, a))
    if not (gap := _gap(a, b)):
        return list(spots)
    cos, sin = (b[0] - a[0]) / gap, (b[1] - a[1]) / gap
    return [(x * cos + y * sin, y * cos - x * sin) for x, y in spots]
