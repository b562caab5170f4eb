"""Make a plan: let the cities, the rows of cars and the names push each other apart."""

from collections.abc import Iterator

from engine.board import Board
from maps.layout.labels import links
from maps.picture.bodies import Body, Disc, Row, Tag, Town
from maps.picture.bows import Bows, spread_cities
from maps.picture.lettering import default_labels
from maps.picture.names import wanted_boxes
from maps.picture.plan import GAUGE, Plan
from maps.picture.shapes import Arc, Grid, unit

_CONTACT = 0.11  # the stiffness of two discs that overlap
_STEPS = 10  # between two searches for discs that are near each other
_MARGIN = 9.0  # discs this far apart may touch within those steps
_ROUNDS = 8  # in each of the three stages


def make_plan(board: Board, effort: int = 1) -> Plan:
    """The same board always gives the same plan. The time grows in step with its cars."""
    scene = _Scene(board)
    rounds = _ROUNDS * effort
    scene.settle([1.0] * (rounds // 2))
    scene.add_names()
    scene.settle([1.0] * rounds)
    # The springs slacken, so that what still overlaps comes apart.
    scene.settle([0.08 ** ((index + 1) / rounds) for index in range(rounds)])
    return scene.plan()


class _Scene:
    def __init__(self, board: Board) -> None:
        self._board = board
        cities = spread_cities(board)
        bows = Bows(board, cities)
        bows.improve()
        bows.improve()
        self._crossings = bows.crossings()
        self._towns = {name: Town(spot) for name, spot in cities.items()}
        self._rows = [
            Row(
                (a, b),
                self._towns[a],
                self._towns[b],
                bows.arcs[a, b],
                max(route.length for route in routes),
                len(routes),
            )
            for (a, b), routes in links(board).items()
        ]
        self._bodies: list[Body] = [*self._rows, *self._towns.values()]

    def add_names(self) -> None:
        boxes = wanted_boxes(self.plan(), default_labels(self._board))
        self._bodies += [Tag(self._towns[city], box) for city, box in boxes.items()]

    def settle(self, tensions: list[float]) -> None:
        for tension in tensions:
            pairs = list(self._near_pairs())
            discs = list(dict.fromkeys(disc for a, b, _ in pairs for disc in (a, b)))
            for _ in range(_STEPS):
                for disc in discs:
                    disc.locate()
                for a, b, apart in pairs:
                    if (depth := apart - abs(a.at - b.at)) > 0:
                        force = unit(a.at - b.at) * depth * _CONTACT
                        a.push(force)
                        b.push(-force)
                for body in self._bodies:
                    body.step(tension)

    def plan(self) -> Plan:
        return Plan(
            self._board,
            {name: _rounded(town.point.at) for name, town in self._towns.items()},
            {
                row.pair: Arc(_rounded(row.arc.start), _rounded(row.arc.end), round(row.turn, 3))
                for row in self._rows
            },
        )

    def _near_pairs(self) -> Iterator[tuple[Disc, Disc, float]]:
        """Each with the distance at which the two touch."""
        reach = GAUGE + 6 + _MARGIN
        grid: Grid[Disc] = Grid(2 * reach)
        for body in self._bodies:
            discs = list(body.discs())
            for disc in discs:
                disc.locate()
                for other in grid.near(disc.at, reach):
                    apart = disc.radius + other.radius
                    if abs(disc.at - other.at) < apart + _MARGIN and self._collide(
                        body, other.body
                    ):
                        yield disc, other, apart
            for disc in discs:
                grid.add(disc.at, disc)

    def _collide(self, a: Body, b: Body) -> bool:
        if isinstance(a, Row) and isinstance(b, Row):
            return (a.pair, b.pair) not in self._crossings
        return not (isinstance(a, Tag) and a.town is b)


def _rounded(point: complex) -> complex:
    return complex(round(point.real, 1), round(point.imag, 1))
