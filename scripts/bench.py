#!/usr/bin/env python3
"""Measures speed and cost, each beside its baseline in one run. See docs/benchmarks.md."""

import argparse
import json
import os
import platform
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

from benchmarks import deal, draw, idle, moves, page, picture, records, redraw, start
from benchmarks.row import Row

from p2p_ttr.cli.columns import columns


def main() -> None:
    os.environ["LANGUAGE"] = "en"  # the benchmarks read the screens
    parser = argparse.ArgumentParser(description=__doc__)
    benchmarks: dict[str, Callable[[], Iterable[Row]]] = {
        "moves": lambda: moves.measure(args.engine),
        "deal": deal.measure,
        "draw": draw.measure,
        "redraw": redraw.measure,
        "draft": redraw.measure_draft,
        "picture": picture.measure,
        "page": page.measure,
        "gestures": page.measure_gestures,
        "idle": idle.measure,
        "records": records.measure,
        "start": start.measure,
        "version": start.measure_version,
    }
    parser.add_argument("--only", nargs="+", choices=benchmarks, default=list(benchmarks))
    parser.add_argument(
        "--engine", type=Path, help="a checkout of fernandomsilva/Ticket-to-Ride-Engine"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object for each row")
    args: argparse.Namespace = parser.parse_args()
    rows = [row for name in args.only for row in benchmarks[name]()]
    if args.json:
        for row in rows:
            print(json.dumps({**asdict(row), "ratio": row.ratio, "met": row.met}))
        return
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    head = ("What", "Measured", "Baseline", "Ratio", "Target")
    print(columns([head, *(row.cells() for row in rows)], right=(1, 2, 3)))


if __name__ == "__main__":
    main()
