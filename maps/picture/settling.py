"""Make a plan: let the cities, the rows of cars and the names push each other apart."""

from collections.abc import Iterator

from engine.board import Board
from maps.layout.labels import links
from maps.picture.bodies import Body, Disc, Row, Tag, Town
from maps.picture.bows import Bows, spread_cities
from maps.picture.lettering import default_labels
from maps.picture.names import wanted_boxes
from maps.picture.plan import GAUGE, BoardPicture
from maps.picture.shapes import Arc, NearbyIndex, unit

_CONTACT = 0.11  # the stiffness of two discs that overlap
_STEPS = 10  # between two searches for discs that are near each other
_MARGIN = 9.0  # discs this far apart may touch within those steps
_PASSING = 14.0  # so that a row that only passes a city never seems to call there
_ROUNDS = 8  # of those steps, in each stage
_LENGTH = 700_000  # rounds times the length of all links: a vast map gets fewer rounds, or none
_WORK_PER_CITY = 14_000  # in discs compared; a tangled map is left as it is after that
_ENLARGEMENTS = 2
_HARMLESS = 3.0  # discs are wider than what they cover


def make_plan(board: Board, effort: int = 1, room: float = 1) -> BoardPicture:
    """The same board always gives the same plan. `effort` multiplies time, and `room` scale."""
    scene = _Scene(board, effort, room)
    rounds = effort * min(_ROUNDS, int(_LENGTH / scene.length))
    if not rounds:
        return scene.plan()
    # The springs slacken towards the end, so that what still overlaps comes apart.
    slackening = [0.08 ** ((index + 1) / rounds) for index in range(rounds)]
    scene.settle([0.3] * 2)
    scene.add_names()
    scene.settle([1.0] * (rounds + 2) + slackening)
    for _ in range(_ENLARGEMENTS):
        if not scene.is_crowded():
            break
        scene.enlarge(1.15)
        scene.settle(slackening)
    return scene.plan()


class _Scene:
    def __init__(self, board: Board, effort: int, room: float) -> None:
        self._board = board
        self._work_left = effort * _WORK_PER_CITY * (len(board.cities) + 30)
        cities = spread_cities(board, room)
        bows = Bows(board, cities)
        self.length = sum(arc.length for arc in bows.arcs.values()) or 1
        bows.improve()
        bows.improve()
        self._crossings = bows.crossings() if self.length <= _LENGTH else set()
        self._towns = {name: Town(name, spot) for name, spot in cities.items()}
        self._rows = [
            Row(self._towns[a], self._towns[b], bows.arcs[a, b], [it.length for it in routes])
            for (a, b), routes in links(board).items()
        ]
        self._bodies: list[Body] = [*self._rows, *self._towns.values()]

    def add_names(self) -> None:
        boxes = wanted_boxes(self.plan(), default_labels(self._board))
        self._bodies += [Tag(self._towns[city], box) for city, box in boxes.items()]

    def settle(self, tensions: list[float]) -> None:
        for tension in tensions:
            if self._work_left < 0:
                return
            pairs = list(self._near_pairs())
            self._work_left -= len(pairs) * _STEPS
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

    def is_crowded(self) -> bool:
        """Whether cars still lie on other cars or on a city, while there is time to mend it."""
        return self._work_left > 0 and any(
            a.radius + b.radius - abs(a.at - b.at) > _HARMLESS
            for a, b, _ in self._near_pairs()
            if all(disc.row or isinstance(disc.body, Town) for disc in (a, b))
        )

    def enlarge(self, factor: float) -> None:
        for body in self._bodies:
            body.enlarge(factor)

    def plan(self) -> BoardPicture:
        return BoardPicture(
            self._board,
            {name: _rounded(town.point.at) for name, town in self._towns.items()},
            {
                row.pair: Arc(_rounded(row.arc.start), _rounded(row.arc.end), round(row.turn, 3))
                for row in self._rows
            },
        )

    def _near_pairs(self) -> Iterator[tuple[Disc, Disc, float]]:
        """Each with the distance at which the two touch."""
        grid: NearbyIndex[Disc] = NearbyIndex(70)
        for body in self._bodies:
            reach = GAUGE + 6 + _MARGIN + (_PASSING if isinstance(body, Town) else 0)
            discs = list(body.discs())
            for disc in discs:
                disc.locate()
                for other in grid.near(disc.at, reach):
                    self._work_left -= 1
                    distance = abs(disc.at - other.at)
                    if distance < reach and (gap := self._gap(body, other.body)) is not None:
                        apart = disc.radius + other.radius + gap
                        if distance < apart + _MARGIN:
                            yield disc, other, apart
            for disc in discs:
                grid.add(disc.at, disc)

    def _gap(self, later: Body, earlier: Body) -> float | None:
        """The room to keep between two bodies, or None if they may overlap."""
        if isinstance(earlier, Row):
            if isinstance(later, Row) and (later.pair, earlier.pair) in self._crossings:
                return None
            if isinstance(later, Town) and later.name not in earlier.pair:
                return _PASSING
        return None if isinstance(later, Tag) and later.town is earlier else 0


def _rounded(point: complex) -> complex:
    return complex(round(point.real, 1), round(point.imag, 1))
