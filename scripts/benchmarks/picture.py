"""The time to draw a map that has no stored picture, as the map grows."""

import time
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.row import Row
from engine.board import Board, City, Route
from maps import load_map
from maps.picture import default_labels, place_names
from maps.picture.ground import island
from maps.picture.settling import make_plan

ACROSS, DOWN = 5, 2


def measure() -> Iterator[Row]:
    usa = load_map("usa").board
    before, large, after = map(_seconds, (usa, _tiled(usa), usa))
    yield Row("Picture, ten times USA", "s", large, (before + after) / 2, at_most=15)


def _seconds(board: Board) -> float:
    start = time.process_time()
    plan = make_plan(board)
    island(plan)
    place_names(plan, default_labels(board))
    return time.process_time() - start


def _tiled(board: Board) -> Board:
    """Copies side by side, so that the large map is as crowded as the small one."""
    cities: list[City] = []
    routes: list[Route] = []
    for copy in range(ACROSS * DOWN):
        down, across = divmod(copy, ACROSS)
        for city in board.cities:
            x, y = (city.x + across) / ACROSS, (city.y + down) / DOWN
            cities.append(replace(city, name=f"{city.name}{copy}", x=x, y=y))
        for route in board.routes:
            ends = f"{route.a}{copy}", f"{route.b}{copy}"
            routes.append(replace(route, id=len(routes), a=ends[0], b=ends[1]))
    aspect = board.aspect * ACROSS / DOWN
    return replace(board, cities=tuple(cities), routes=tuple(routes), aspect=aspect)
