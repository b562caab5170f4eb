"""Spall's simultaneous perturbation (SPSA), by which the bots' numbers are tuned.

Each round nudges every number up or down at random, plays both that and its mirror image on one
deal, and moves all numbers towards the better. It is seeded, so it gives the same numbers anywhere.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine import Board
from maps import load_map

Numbers = Sequence[float]


class Course(NamedTuple):
    rounds: int
    tables: tuple[tuple[str, str, int], ...]  # map, edition and seats, taken in turn


class Round(NamedTuple):
    board: Board
    seats: int
    deal: str
    present: Numbers
    up: Numbers
    down: Numbers


class Search(NamedTuple):
    start: Numbers
    nudges: Numbers
    floors: Numbers
    gain: float  # a round moves the numbers by this many nudges, over ...
    settling: int  # ... this number plus the rounds so far, for a clean sweep

    def run(self, course: Course, seed: str, play: Callable[[Round], float]) -> Iterator[Numbers]:
        """The numbers after each round. `play` gives how far up beats down, from -2 to 2."""
        numbers = self.start
        for count in range(course.rounds):
            name, edition, seats = course.tables[count % len(course.tables)]
            board, deal = load_map(name, edition).board, f"{seed}/{count}"
            rng = random.Random(f"nudges/{deal}")
            steps = [nudge if rng.random() < 0.5 else -nudge for nudge in self.nudges]
            up, down = self._moved(numbers, steps, 1), self._moved(numbers, steps, -1)
            lead = play(Round(board, seats, deal, numbers, up, down))
            numbers = self._moved(numbers, steps, lead / 2 * self.gain / (self.settling + count))
            yield numbers

    def _moved(self, numbers: Numbers, steps: Numbers, size: float) -> Numbers:
        each = zip(numbers, steps, self.floors, strict=True)
        return [max(floor, number + step * size) for number, step, floor in each]


def chosen_course(about: str, courses: Mapping[str, Course]) -> tuple[str, Course, str]:
    """From the command line: its name, the course and the seed."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("course", choices=courses, help="the kind of board and table")
    parser.add_argument("--rounds", type=int, help="default: as many as the shipped numbers had")
    parser.add_argument("--seed", default="tune")
    args = parser.parse_args()
    course = courses[args.course]
    return args.course, course._replace(rounds=args.rounds or course.rounds), args.seed
