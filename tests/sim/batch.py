"""Games with faults, each made from its seed alone."""

import random
import time
import traceback
from collections import Counter

from maps import built_in_maps
from tests.sim.world import SPRINT, Setting, game_map, open_world

BOARDS = (*built_in_maps(), SPRINT)
_SHARES = {SPRINT: 30, "new-york": 12, "london": 9, "usa": 2}  # short games get most of the seeds


def setting_for(seed, board="", real_group=False):
    rng = random.Random(f"setting {seed}")
    [drawn] = rng.choices(BOARDS, [_SHARES.get(name, 1) for name in BOARDS])
    board = board or drawn
    edition = rng.choice(("", *game_map(board).editions))
    most = game_map(board, edition).board.rules.max_players
    peers = rng.choice((2, *range(3, most + 1), *range(3, most + 1)))
    bots = int(peers < most and rng.random() < 0.2)
    return Setting(board, edition, peers, bots, int(rng.random() < 0.25), real_group)


def play(setting, seed, trace=None):
    """Raises Violation, or returns what happened, counted."""
    with open_world(setting, seed, trace) as world:
        world.mischief.begin()
        sides = world.finish()
        tally = world.tally
        tally["games", "all"] += 1
        tally["games", "finished on two sides or more"] += len(sides) > 1
        tally["games", "that every player had left"] += not sides
        tally["boards", setting.board] += 1
        tally["peers", str(setting.peers)] += 1
        for replica in sides:
            tally["results", "all"] += 1
            tally["results", "marked as split"] += replica.may_have_rival
            tally["results", "steps"] += replica.step
            tally["results", "retirements"] += len(replica.retirements)
        for watcher in world.watchers:
            on_a_side = any(watcher.table.replica.head in side.heads for side in sides)
            end = (
                "left when the players went home"
                if on_a_side
                else "left on a side that never finished"
            )
            tally["watchers", "saw the end" if watcher.finished else end] += 1
        tally.update(("fates", laptop.fate) for laptop in world.players if laptop.fate)
        return tally


def run(seeds, board, real_group, verbose):
    """Prints each failure as it comes, and the totals. Returns how many games failed."""
    totals, failures = Counter(), 0
    options = f" --map {board}" * bool(board) + " --real-group" * real_group
    for seed in seeds:
        setting = setting_for(seed, board, real_group)
        try:
            totals += play(setting, seed, print if verbose else None)
        except Exception as error:
            failures += 1
            if verbose:
                traceback.print_exc()
            print(f"Seed {seed} failed, {setting}: {error!r}")
            print(f"  To repeat it: {repeat_command(seed, options)}", flush=True)
    for group in sorted({group for group, _ in totals}):
        counts = (f"{name} {n}" for (each, name), n in sorted(totals.items()) if each == group)
        print(f"{group}: {', '.join(counts)}")
    print(f"{failures} of {len(seeds)} games failed, in {time.process_time():.0f} s of CPU.")
    return failures


def repeat_command(seed, options):
    return f"python scripts/simulate.py --seed {seed} --games 1 --verbose{options}"
