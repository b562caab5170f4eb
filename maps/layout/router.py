"""The cheapest line between two plates that has room for its badge.

This is Lee's wave router on bit masks. Step t of the wave holds every cell that a line of cost t
can enter, with one mask for each heading. A mask has two layers: the low one for lines that still
need a badge, and the high one for lines that have it.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from maps.layout.grid import CellPath, Grid, members, run, widen

# Costs. A step sideways is 1, and a cell is twice as high as it is wide.
RISE = 2
BEND = 4
BESIDE = 2  # a badge beside its line, rather than on it
BRUSH_UPRIGHT = 3  # an upright stretch right next to something else
BRUSH_LEVEL = 1  # a level stretch right above or below a plate or a badge
CROSSING = 30

_PAST = CROSSING + RISE + BEND + BESIDE  # how far back a step of the wave looks
_RIGHT, _LEFT, _DOWN, _UP = range(4)


class PlateCells(NamedTuple):
    """A plate: its first cell and its width."""

    first: int
    width: int

    @property
    def ports(self) -> int:
        """Where lines may meet it from above and below: wide plates keep their ends clear."""
        inset = self.width > 7
        return run(self.first + inset, self.width - 2 * inset)

    def accepts(self, cell: int, outside: int) -> bool:
        if abs(cell - outside) == 1:
            return (cell, outside - cell) in ((self.first, -1), (self.first + self.width - 1, 1))
        return bool(self.ports >> cell & 1)


class LineFinder:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.work = 0  # grows with the time spent, but is the same on every machine

    def route(
        self,
        grid: Grid,
        a: PlateCells,
        b: PlateCells,
        badge: int,
        limit: int,
        *,
        cross: bool,
        stray: int,
    ) -> CellPath | None:
        """A wire that costs at most `limit`, and strays at most `stray` rows beyond its ends."""
        stride = grid.stride
        top, bottom = sorted((a.first // stride, b.first // stride))
        top = max(0, top - stray - 1)
        bottom = min(grid.inside.bit_length() // stride, bottom + stray) + 1
        wave = _Wave(grid, top * stride, (bottom - top + 1) * stride, badge, cross)
        path = wave.spread(a, b, limit, self.rng)
        self.work += (len(wave.reached[0]) - _PAST + 12) * (3000 + wave.size) // 3000
        if path is None or len(set(path)) < len(path):
            return None
        return dress(grid, path, badge, self.rng)


class _Wave:
    """One search, within the `size` cells from `origin`."""

    def __init__(self, grid: Grid, origin: int, size: int, badge: int, cross: bool) -> None:
        self.origin, self.size, self.badge, self.stride = origin, size, badge, grid.stride
        window, stride = (1 << size) - 1, grid.stride
        solid = grid.solid() >> origin & window
        badges = grid.badges >> origin & window
        text = badges | grid.plates >> origin & window
        inside = grid.inside >> origin & (window >> stride) & (window << stride)
        free = inside & ~(solid | widen(badges))
        room = free  # first cells of the runs that can hold the badge
        for shift in range(1, badge):
            room &= free >> shift
        self.room = room
        self.beside = free & (room >> 1 & ~(solid >> badge + 1) | (room & ~(solid << 1)) << badge)
        near_level = free & (text << stride | text >> stride)
        near_upright = free & widen(solid)
        over_upright = over_level = 0
        if cross:
            bare = inside & ~widen(badges)
            over_upright = (grid.upright & ~grid.level) >> origin & bare
            over_level = (grid.level & ~grid.upright) >> origin & bare
        self.free = free | free << size
        # For each axis, the cells that cost nothing extra, those that brush, and those that cross.
        self.level = [m | m << size for m in (free ^ near_level, near_level, over_upright)]
        self.upright = [m | m << size for m in (free ^ near_upright, near_upright, over_level)]
        self.reached: list[list[int]] = [[0] * _PAST for _ in range(4)]  # at a cell's edge
        self.entered: list[list[int]] = [[0] * _PAST for _ in range(4)]  # and its cost paid

    def spread(self, a: PlateCells, b: PlateCells, limit: int, rng: Random) -> list[int] | None:
        size, stride, badge, free = self.size, self.stride, self.badge, self.free
        a = PlateCells(a.first - self.origin, a.width)
        b = PlateCells(b.first - self.origin + size, b.width)
        to_r, to_l, to_d, to_u = self.reached
        in_r, in_l, in_d, in_u = self.entered
        level, near_level, cross_level = self.level
        upright, near_upright, cross_upright = self.upright
        ports, ends = b.ports, run(b.first, b.width)
        starts = 1 << a.first + a.width, 1 << a.first - 1, a.ports << stride, a.ports >> stride
        beside = self.beside
        # A badge on the line must have a piece of line before it and after it.
        room_r = self.room & ~starts[_RIGHT] & free >> badge
        room_l = (self.room & free << 1) << badge - 1 & ~starts[_LEFT]
        jump = [0] * badge
        jump_r, jump_l = jump, jump.copy()
        right, left, down, up = starts
        for t in range(_PAST, _PAST + limit + 1):
            to_r.append(right)
            to_l.append(left)
            to_d.append(down)
            to_u.append(up)
            if (right | left) & ends or (down | up) & ports:
                goals = (right & ends, left & ends, down & ports, up & ports)
                options = [(way, cell) for way in range(4) for cell in members(goals[way])]
                return self._trace(t, *rng.choice(options), rng)
            jump_r.append(right & room_r)
            jump_l.append(left & room_l)
            right = right & level | to_r[t - BRUSH_LEVEL] & near_level
            left = left & level | to_l[t - BRUSH_LEVEL] & near_level
            down = down & upright | to_d[t - BRUSH_UPRIGHT] & near_upright
            up = up & upright | to_u[t - BRUSH_UPRIGHT] & near_upright
            if cross_level or cross_upright:
                right |= to_r[t - CROSSING] & cross_level
                left |= to_l[t - CROSSING] & cross_level
                down |= to_d[t - CROSSING] & cross_upright
                up |= to_u[t - CROSSING] & cross_upright
            in_r.append(right)
            in_l.append(left)
            in_d.append(down)
            in_u.append(up)
            turn = (in_d[t - BEND] | in_u[t - BEND]) & free
            right = (right | turn) << 1 | jump_r[-badge] << size + badge
            left = (left | turn) >> 1 | jump_l[-badge] << size - badge
            t += 1 - RISE
            turn = (in_r[t - BEND] | in_l[t - BEND]) & free
            down = (in_d[t] | turn | (in_d[t - BESIDE] & beside) << size) << stride
            up = (in_u[t] | turn | (in_u[t - BESIDE] & beside) << size) >> stride
        return None

    def _trace(self, t: int, way: int, cell: int, rng: Random) -> list[int]:
        """Walk the wave back from the cell that it reached at step t."""
        size, badge, entered = self.size, self.badge, self.entered
        steps = 1, -1, self.stride, -self.stride
        path = [cell]
        while t > _PAST:
            step, level = steps[way], way < _DOWN
            cell -= step
            path.append(cell)
            t -= 1 if level else RISE
            turns = (_DOWN, _UP) if level else (_RIGHT, _LEFT)
            turn = next((w for w in turns if entered[w][t - BEND] >> cell & 1), None)
            if turn is not None and not self.free >> cell & 1:
                turn = None
            if entered[way][t] >> cell & 1 and (turn is None or rng.random() < 0.7):
                pass
            elif turn is not None:
                way, t = turn, t - BEND
            elif level:
                path += [cell - step * i for i in range(1, badge)]
                cell, t = path[-1] - size, t + 1 - badge
                continue
            else:
                cell, t = cell - size, t - BESIDE
            _, near, over = self.level if way < _DOWN else self.upright
            if near >> cell & 1:
                t -= BRUSH_LEVEL if way < _DOWN else BRUSH_UPRIGHT
            elif over >> cell & 1:
                t -= CROSSING
        path.append(cell - steps[way])
        return [cell % size + self.origin for cell in reversed(path)]


def dress(grid: Grid, path: list[int], badge: int, rng: Random) -> CellPath | None:
    """Give a path its badge, as near the middle as there is room."""
    base = max(0, min(path) - 2 * grid.stride)
    level = upright = corners = 0
    for before, cell, after in zip(path, path[1:], path[2:], strict=False):
        if cell - before != after - cell:
            corners |= 1 << cell - base
        elif abs(cell - before) == 1:
            level |= 1 << cell - base
        else:
            upright |= 1 << cell - base
    others = grid.solid() >> base
    blocked = others | widen(grid.badges >> base) | ~(grid.inside >> base)
    text = (grid.plates | grid.badges) >> base
    near_text = text << grid.stride | text >> grid.stride
    own = level | upright | corners
    best: tuple[float, int, int] | None = None
    for index, first, pad in _badge_sites(path, badge, base, level, upright):
        mask = run(first, badge)
        if mask & blocked or widen(mask) & others or (pad and (mask | pad) & own):
            continue
        extra = BESIDE if pad else 0
        score = 5 * abs(2 * index / (len(path) - 1) - 1) + extra + rng.random() / 4
        score += (mask & near_text).bit_count()
        if best is None or score < best[0]:
            best = score, mask, extra
    if best is None:
        return None
    _, mask, extra = best
    rises = sum(abs(a - b) > 1 for a, b in pairwise(path))
    cost = len(path) - 1 + (RISE - 1) * rises + BEND * corners.bit_count() + extra
    masks = level & ~mask, upright, corners, mask, own | mask
    level, upright, corners, mask, own = (part << base for part in masks)
    return CellPath(tuple(path), level, upright, corners, mask, own, cost)


def _badge_sites(
    path: list[int], badge: int, base: int, level: int, upright: int
) -> Iterator[tuple[float, int, int]]:
    """How far along the path, the badge's first cell, and the blank that it needs at its end."""
    streak = 0
    for index in range(1, len(path) - 1):
        cell = path[index] - base
        streak = streak + 1 if level >> cell & 1 and 1 < index < len(path) - 2 else 0
        if streak >= badge:
            yield index - (badge - 1) / 2, min(cell, path[index - badge + 1] - base), 0
        elif upright >> cell & 1:
            yield index, cell + 1, 1 << cell + badge + 1
            if cell > badge:
                yield index + 0.3, cell - badge, 1 << cell - badge - 1
