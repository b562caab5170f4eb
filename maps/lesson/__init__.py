"""The small map of the guided first game. It is not among the maps to choose from."""

from functools import cache
from pathlib import Path

from maps.loading import load_map
from maps.parse import GameMap

LESSON_AREA = (79, 13)  # of its layout, which leaves room for a tip in the smallest terminal


@cache
def lesson_map() -> GameMap:
    return load_map(str(Path(__file__).with_name("first-game.toml")))
