#!/usr/bin/env python3
"""Plays seeded games on a simulated network, with faults, and checks the table's promises.

Run it with a Python that has the project's dependencies.
"""

import argparse
import importlib
import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    batch = importlib.import_module("tests.sim.batch")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="how many (default: 100)")
    parser.add_argument("--seed", type=int, default=0, help="the first game's (default: 0)")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes (default: 1)")
    parser.add_argument("--map", choices=batch.BOARDS, help="default: all, mostly the small ones")
    parser.add_argument("--real-group", action="store_true", help="use the real, slow encryption")
    parser.add_argument("--verbose", action="store_true", help="tell each fault, restart and vote")
    args = parser.parse_args()
    if min(args.games, args.jobs) < 1:
        parser.error("--games and --jobs must be 1 or more")
    if args.verbose and args.jobs > 1:
        parser.error("--verbose tells one game at a time, so it needs --jobs 1")
    seeds = range(args.seed, args.seed + args.games)
    options = batch.Options(args.map or "", args.real_group, args.verbose)
    return 1 if batch.run(seeds, options, args.jobs) else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
