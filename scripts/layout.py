"""Search for the layouts of the built-in boards, and store them in maps/layouts.

    python scripts/layout.py                      every board, at every size
    python scripts/layout.py europe --area 79x18 --seed 7
    python scripts/layout.py usa --refine         go on from the stored layouts, which is quicker
    python scripts/layout.py maps/lesson/first-game.toml --area 79x13

Each layout is the best of several runs. It has the longest names with which every route finds a
way, no two cross, and none points backwards.
"""

import argparse
import sys
from pathlib import Path

import maps
from engine.board import Board
from maps.layout import AREAS, Layout
from maps.layout.cache import stored_layouts
from maps.layout.files import encode
from maps.layout.search import Attempt, Effort, canvas, names_that_may_fit, search
from maps.lesson import LESSON_AREA

FOLDER = Path(__file__).resolve().parent.parent / "maps" / "layouts"
BOARDS = ("usa", "new-york", "europe", "london", "nordic-countries", "switzerland", "india")


def points_backwards(board: Board, layout: Layout) -> bool:
    """Whether any route is drawn a right angle or more away from its true direction."""
    true = {city.name: complex(city.x * board.aspect, city.y) for city in board.cities}
    across, down = board.aspect / layout.width, 1 / layout.height
    drawn = {p.city: complex((p.x + p.width / 2) * across, p.y * down) for p in layout.plates}
    return any(
        ((drawn[r.b] - drawn[r.a]) * (true[r.b] - true[r.a]).conjugate()).real < 0
        for r in board.routes
    )


def is_clean(board: Board, run: Attempt) -> bool:
    return not (run.missing or run.layout.crossings or points_backwards(board, run.layout))


def best_layout(
    board: Board, width: int, height: int, seeds: range, effort: Effort, refine: bool
) -> Attempt | None:
    narrow = [each for each in stored_layouts(board) if refine and each.width <= width]
    start = min(narrow, key=lambda each: abs(each.height - height), default=None)
    for names in [start.names] if start else names_that_may_fit(board, width, height):
        columns, rows = canvas(board, width, height, names)
        size = max(columns, start.width if start else 0), rows
        runs = [search(board, *size, names, seed, effort, start=start) for seed in seeds]
        if clean := [run for run in runs if is_clean(board, run)]:
            return min(clean, key=lambda run: run.cost)
    return None


def main() -> int:
    areas = {f"{width}x{height}": (width, height) for width, height in AREAS}
    known = areas | {"{}x{}".format(*LESSON_AREA): LESSON_AREA}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("boards", nargs="*", default=BOARDS, metavar="MAP")
    parser.add_argument("--area", choices=known, action="append", help="default: all")
    parser.add_argument("--seed", type=int, default=0, help="the first run's seed")
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--effort", type=int, default=4, help="1 is what a user's own map gets")
    parser.add_argument("--refine", action="store_true", help="start from the nearest stored one")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    args = parser.parse_args()
    if args.runs < 1 or args.effort < 1:
        parser.error("--runs and --effort must be at least 1")
    try:
        boards = [maps.load_map(name).board for name in args.boards]
    except maps.MapError as error:
        parser.error(str(error))
    args.folder.mkdir(parents=True, exist_ok=True)
    seeds, status = range(args.seed, args.seed + args.runs), 0
    for board in boards:
        effort = Effort.quick(board).times(args.effort)
        for area in args.area or areas:
            name = f"{board.name}-{area}"
            if result := best_layout(board, *known[area], seeds, effort, args.refine):
                text = encode(board, result.layout)
                (args.folder / f"{name}.json").write_text(text, encoding="utf-8", newline="\n")
                print(f"{name}: {result.layout.names} names, cost {result.cost:.0f}", flush=True)
            else:
                print(f"{name}: none found; try more --runs or --effort", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
