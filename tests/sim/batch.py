"""Games with faults, each made from its seed alone."""

import multiprocessing
import random
import time
import traceback
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

from tests.sim.boards import BOARDS, ISLAND, SPRINT, game_map
from tests.sim.restless import Restless
from tests.sim.world import Setting, open_world

# Short games get most of the seeds. Each other board has 1.
_SHARES = {ISLAND: 440, SPRINT: 120, "new-york": 20, "london": 6, "usa": 3}
_PEERS = {2: 25, 3: 42, 4: 25, 5: 6, 6: 2}
_REAL_GROUP_SHARE = 0.01  # of the games on the smallest board
_GAME_NIGHT_SHARE = 0.25  # of the games of protocol 2
_TELL_EVERY = 500  # games


@dataclass(frozen=True)
class Options:
    board: str = ""
    real_group: bool = False
    verbose: bool = False


def setting_for(seed, board="", real_group=False):
    rng = random.Random(f"setting {seed}")
    [drawn] = rng.choices(BOARDS, [_SHARES.get(name, 1) for name in BOARDS])
    given, board = board, board or drawn
    edition = rng.choice(("", *game_map(board).editions))
    most = game_map(board, edition).board.rules.max_players
    sizes = [size for size in _PEERS if size <= most]
    [peers] = rng.choices(sizes, [_PEERS[size] for size in sizes])
    protocol, extra = rng.choice((1, 2, 2, 2)), rng.random() if peers < most else 1
    setting = Setting(
        board,
        edition,
        peers,
        bots=int(extra < 0.15),
        sharers=int(0.15 <= extra < 0.25 and protocol > 1),
        watchers=int(rng.random() < 0.15),
        real_group=(rng.random() < _REAL_GROUP_SHARE and board == ISLAND) or real_group,
        protocol=protocol,
        liars=rng.choices((0, 1, 2), (50, 42, 8))[0],
        lobby=rng.choices(("", "first game", "rematch"), (94, 3, 3))[0] * (not given),
    )
    if protocol == 1 or setting.lobby or rng.random() > _GAME_NIGHT_SHARE:
        return setting
    host_plays, bots = rng.random() < 0.7, int(peers < most and rng.random() < 0.7)
    room = most - peers - bots + (not host_plays)
    return replace(
        setting,
        bots=bots,
        sharers=rng.randint(not host_plays, min(room, 2)),
        host_plays=host_plays,
        restless=True,
        clock=rng.choice((None, 5, 30, 600)),
    )


def play(setting, seed, trace=None):
    """Raises Violation, or returns what happened, counted."""
    with open_world(setting, seed, trace) as world:
        world.jumps = True
        world.mischief.begin(setting.faults, setting.lies)
        if setting.restless:
            Restless(world, seed).begin()
        sides = world.finish()
        _count(world, setting, sides)
        return world.tally


def run(seeds, options, jobs=1):
    """Prints each failure as it comes, and the totals. Returns how many games failed."""
    totals, done = Counter(), 0
    try:
        for done, (tally, failure) in enumerate(_each(partial(_try, options), seeds, jobs), 1):
            totals += tally
            if failure:
                print(failure, flush=True)
            if done % _TELL_EVERY == 0 and done < len(seeds):
                print(_verdict(totals, done), flush=True)
    finally:
        for group in sorted({group for group, _ in totals} - {"run"}):
            counts = (f"{name} {n}" for (each, name), n in sorted(totals.items()) if each == group)
            print(f"{group}: {'; '.join(counts)}")
        print(_verdict(totals, done))
    return totals["run", "failed"]


def repeat_command(seed, options):
    flags = f" --map {options.board}" * bool(options.board) + " --real-group" * options.real_group
    return f"python scripts/simulate.py --seed {seed} --games 1 --verbose{flags}"


def _each(function, seeds, jobs):
    if jobs == 1:
        yield from map(function, seeds)
        return
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        yield from pool.imap(function, seeds, chunksize=5)


def _try(options, seed):
    """What happened, and the report of a failure if there was one."""
    setting, began = setting_for(seed, options.board, options.real_group), time.process_time()
    try:
        tally, failure = play(setting, seed, print if options.verbose else None), ""
    except Exception as error:
        if options.verbose:
            traceback.print_exc()
        tally = Counter({("run", "failed"): 1})
        failure = f"Seed {seed} failed, {setting}: {error!r}\n"
        failure += f"  To repeat it: {repeat_command(seed, options)}"
    tally["run", "seconds"] = time.process_time() - began
    return tally, failure


def _verdict(totals, done):
    failed, seconds = totals["run", "failed"], totals["run", "seconds"]
    return f"{failed} of {done} games failed, in {seconds:.0f} s of CPU."


def _count(world, setting, sides):
    tally = world.tally
    tally["games", "all"] += 1
    tally["games", "finished on two sides or more"] += len(sides) > 1
    tally["games", "that no honest player finished"] += not sides
    tally["games", "with people who share a laptop"] += bool(setting.sharers and not setting.lobby)
    tally["games", "whose host does not play"] += not setting.host_plays
    tally["games", "with a clock"] += bool(setting.clock)
    tally["games", "in the real group"] += setting.real_group
    tally["games", f"of protocol {world.roster.protocol}"] += 1
    tally["games", f"with {len(world.liars)} lying"] += 1
    tally[
        "boards", f"as the lobby of a {setting.lobby} chose" if setting.lobby else setting.board
    ] += 1
    tally["peers", str(len(world.players))] += 1
    tally["seconds", "all"] += round(world.clock.now)
    for replica in sides:
        tally["results", "all"] += 1
        tally["results", "marked as split"] += replica.may_have_rival
        tally["results", "steps"] += replica.step
        tally["results", "retirements"] += len(replica.retirements)
    for watcher in world.watchers:
        tally["watchers", "saw the end" if watcher.finished else "lost their table"] += 1
    tally.update(("fates", laptop.fate) for laptop in world.honest if laptop.fate)
