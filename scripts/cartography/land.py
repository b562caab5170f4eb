"""A board's ground: Natural Earth's outlines bent to fit it, and what boards/*.toml adds."""

import tomllib
from cmath import rect
from collections.abc import Iterable
from itertools import combinations
from math import radians
from pathlib import Path
from random import Random
from typing import Any

import shapely

from cartography.atlas import Atlas, Line
from cartography.bending import Spline, flatten
from cartography.outlines import (
    Shape,
    area,
    band,
    bent,
    filled_path,
    line,
    parts,
    point,
    rounded,
    softened,
    stroked_path,
)
from maps.picture import BoardPicture, Bounds, default_labels, place_names
from maps.picture.ground import Ground, path_data

_BOARDS = Path(__file__).with_name("boards")
_EARTH = 6371  # km
_REACH = 3.2  # how far from the middle land is needed, in distances to the furthest city
_CREDIT = "Land from Natural Earth; positions of cities from GeoNames (CC BY 4.0)."
_PEAK = (-11, -13j, 11, 2.5, 3 - 4.5j, -0.3 - 10.5j)


def read_sheet(name: str) -> dict[str, Any]:
    return tomllib.loads((_BOARDS / f"{name}.toml").read_text(encoding="utf-8"))


def make_ground(plan: BoardPicture, atlas: Atlas) -> Ground:
    sheet = read_sheet(plan.board.name)
    return _Region(plan, sheet).ground(atlas) if "places" in sheet else _town(plan, sheet)


def _extent(plan: BoardPicture) -> Bounds:
    """The land runs on past the tracks, to fill a wide window or an upright phone."""
    frame = plan.frame
    half = complex(
        max(frame.width + 560, frame.height * 2), max(frame.height + 440, frame.width * 1.3)
    )
    return Bounds(*map(round, Bounds.around([frame.centre - half / 2, frame.centre + half / 2])))


class _Region:
    def __init__(self, plan: BoardPicture, sheet: dict[str, Any]) -> None:
        self._plan, self._sheet = plan, sheet
        places = {name: complex(east, north) for name, (north, east) in sheet["places"].items()}
        self._centre = sum(places.values()) / len(places)
        flat = [flatten(place, self._centre) for place in places.values()]
        self._bend = Spline(flat, [plan.cities[name] for name in places], sheet["stiffness"])
        self._reach = point(self._bend.centre).buffer(self._bend.radius * _REACH)
        self._extent = _extent(plan)
        self._window = shapely.box(*self._extent.grown(30))

    def ground(self, atlas: Atlas) -> Ground:
        cities = list(map(point, self._plan.cities.values()))
        countries = self._areas(atlas.countries)
        countries.sort(key=lambda country: (-sum(map(country.contains, cities)), -country.area))
        land = shapely.union_all([country.buffer(0.4, quad_segs=1) for country in countries])
        # Inlets and skerries finer than a stroke would only be noise, and bytes.
        land = softened(land, 0.7, 1)
        drawn = self._sheet.get("lakes")
        lakes = self._bands(drawn) if drawn else shapely.union_all(self._areas(atlas.lakes))
        inland = land.simplify(1).buffer(-3, quad_segs=2) - lakes
        provinces = self._areas(atlas.provinces) if self._sheet.get("provinces") else []
        rivers = self._lines(
            rounded(it) for river in atlas.rivers for it in river if self._is_near(it)
        )
        if not self._sheet.get("borders", True):
            countries = [land]
        borders = _shared_edges(countries)
        # With no sea in sight, a ticket shows the country itself.
        known = land if land.area < 0.95 * self._window.area else countries[0]
        return Ground(
            land=filled_path(land, 1.1, 45),
            silhouette=filled_path(softened(known, 5, 3), 4, 900),
            extent=self._extent,
            tints=tuple(
                filled_path(tint.buffer(1, quad_segs=1) & land, 2, 300)
                for tint in self._tints(countries)
            ),
            provinces=stroked_path((_shared_edges(provinces) & inland) - borders.buffer(4), 1.6),
            borders=stroked_path(borders & land, 1.3),
            rivers=stroked_path((rivers & land) - lakes, 1.5),
            lakes=filled_path(lakes, 0.8, 90),
            peaks=self._peaks(self._bands(self._sheet["ranges"]) & inland.simplify(3).buffer(-12)),
            graticule=stroked_path(self._graticule() - inland, 0.8),
            credit=_CREDIT,
        )

    def _flat(self, places: Line) -> Line:
        return [flatten(place, self._centre) for place in places]

    def _is_near(self, places: Line) -> bool:
        return min(map(abs, self._flat(places[::10]))) < self._bend.radius * _REACH

    def _on_board(self, shape: Shape) -> Shape:
        radius = self._bend.radius
        near = (shape & self._reach).simplify(radius / 1500).segmentize(radius / 40)
        return bent(near, self._bend) & self._window

    def _areas(self, features: list[list[Line]]) -> list[Shape]:
        shapes = (area(map(self._flat, filter(self._is_near, rings))) for rings in features)
        return [shape for shape in map(self._on_board, shapes) if shape.area]

    def _lines(self, lines: Iterable[Line]) -> Shape:
        return self._on_board(shapely.MultiLineString([line(self._flat(it)) for it in lines]))

    def _bands(self, bands: dict[str, list[list[float]]]) -> Shape:
        shapes = [
            band([(flatten(complex(e, n), self._centre), km / _EARTH) for n, e, km in spots])
            for spots in bands.values()
        ]
        return self._on_board(shapely.union_all(shapes))

    def _graticule(self) -> Shape:
        step = self._sheet["graticule"]
        meridians = ([complex(e, n) for n in range(-20, 85)] for e in range(-180, 180, step))
        parallels = ([complex(e, n) for e in range(-180, 181)] for n in range(-20, 85, step))
        return self._lines([*meridians, *parallels])

    def _tints(self, countries: list[Shape]) -> list[Shape]:
        """The first country, and others that don't touch it, stay untinted."""
        sets: list[list[Shape]] = [[] for _ in range(5)]
        for country in countries:
            near = country.simplify(1).buffer(3)
            min(sets, key=lambda others: sum(map(near.intersects, others))).append(country)
        return [shapely.union_all(tint) for tint in sets[1:] if tint]

    def _peaks(self, ranges: Shape) -> str:
        """Scattered over the ranges, clear of tracks, cities and names."""
        plan, rng = self._plan, Random(0)
        names = place_names(plan, default_labels(plan.board)).values()
        taken = [shapely.box(*name.box).buffer(12) for name in names]
        for arc, _, (a, b), _ in plan.tracks.values():
            taken.append(line([a, *(arc.at(step / 12) for step in range(13)), b]).buffer(23))
        free = ranges - shapely.union_all(taken)
        shapely.prepare(free)
        left, top, right, bottom = free.bounds
        spots: list[complex] = []
        for _ in range(12_000):
            spot = complex(rng.uniform(left, right), rng.uniform(top, bottom))
            if free.contains(point(spot)) and all(abs(spot - other) > 27 for other in spots):
                spots.append(spot)
        sized = ((spot + 6j, rng.uniform(0.8, 1.2)) for spot in spots)
        return "".join(path_data((at + p * size for p in _PEAK), closed=True) for at, size in sized)


def _shared_edges(areas: list[Shape]) -> Shape:
    pairs = combinations([(it.boundary, it.buffer(0.8)) for it in areas], 2)
    return shapely.GeometryCollection([edge & other for (edge, _), (_, other) in pairs])


def _town(plan: BoardPicture, sheet: dict[str, Any]) -> Ground:
    """A city's board is too small for Natural Earth, so its sheet draws all of it."""
    board, extent = plan.board, _extent(plan)
    spots = [complex(city.x * board.aspect, city.y) for city in board.cities]
    bend = Spline(spots, [plan.cities[city.name] for city in board.cities], stiffness=1)
    window = shapely.box(*extent.grown(30))

    def drawn(kind: str) -> Shape:
        """Three numbers for each point make a band, and two an outline."""
        shapes = []
        for rows in sheet.get(kind, {}).values():
            points = [complex(row[0] * board.aspect, row[1]) for row in rows]
            if len(rows[0]) == 3:
                shapes.append(band([(at, row[2]) for at, row in zip(points, rows, strict=True)]))
            else:
                shapes.append(area([[*points, points[0]]]).buffer(-0.008).buffer(0.008))
        return bent(shapely.union_all(shapes), bend) & window

    land = (window - drawn("water")) | drawn("islands")
    parks = drawn("parks") & land
    blocks = (land.buffer(-7) - parks.buffer(5)).simplify(1)
    return Ground(
        land=filled_path(land, 0.5),
        silhouette=filled_path(land, 2),
        extent=extent,
        parks=filled_path(parks, 0.5),
        streets=stroked_path(_streets(sheet["streets"], extent, blocks) & blocks, 1),
        lakes=filled_path(drawn("ponds"), 0.5),
    )


def _streets(pattern: str, extent: Bounds, blocks: Shape) -> Shape:
    if pattern == "grid":
        # The middle bank's grid is upright, and each other bank's lies at its own angle.
        grids = []
        banks = sorted(parts(blocks), key=point(extent.centre).distance)
        for index, bank in enumerate(banks):
            turn, far = rect(1, radians(-17 * index)), int(extent.width)
            ends = [(x - far * 1j, x + far * 1j) for x in range(-far, far, 58)]
            ends += [(y * 1j - far, y * 1j + far) for y in range(-far, far, 24)]
            lines = [line(extent.centre + end * turn for end in pair) for pair in ends]
            grids += [street & bank for street in lines]
        return shapely.MultiLineString([part for grid in grids for part in parts(grid)])
    rng = Random(0)
    corners = [
        (x + rng.uniform(-17, 17), y + rng.uniform(-17, 17))
        for x in range(int(extent.left), int(extent.right) + 52, 52)
        for y in range(int(extent.top), int(extent.bottom) + 52, 52)
    ]
    return shapely.voronoi_polygons(shapely.MultiPoint(corners), only_edges=True)
