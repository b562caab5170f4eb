"""Resume and verify on two games of one map, the second ten times as long."""

import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.row import Row
from benchmarks.tables import new_tables
from engine import Action, Claim, Draw
from maps import parse_map
from p2p_ttr.review.replay import verified
from p2p_ttr.store.game_files import reopen_game, start_game
from p2p_ttr.store.seat_folder import FORMAT, Notes, SeatFolder, Secrets
from p2p_ttr.table.effects import Journal, Record, Send

_SIDE = 14


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, patch.dict("os.environ", TTR_PEER_HOME=home):
        (usual, steps), (long, long_steps) = _play(45), _play(500)
        longer = long_steps / steps
        for name, task in (("Resume", _resume), ("Verify", _verify)):
            (short_time, short_memory), (long_time, long_memory) = (
                _cost(task, folder) for folder in (usual, long)
            )
            what = f"{name}, {long_steps:,} steps against {steps}"
            yield Row(what, "ms", long_time * 1e3, short_time * 1e3, at_most=round(longer, 1))
            yield Row("  peak memory", "MB", long_memory, short_memory, at_most=round(longer, 1))


def _resume(path: Path) -> None:
    folder = SeatFolder(path)
    reopen_game(folder, map).close()
    folder.close()


def _verify(path: Path) -> None:
    verified(path / "record.ttr")


def _cost(task: Callable[[Path], None], folder: Path) -> tuple[float, float]:
    tracemalloc.start()
    task(folder)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    start = time.process_time()
    task(folder)
    return time.process_time() - start, peak / 1e6


def _play(pieces: int) -> tuple[Path, int]:
    """Two peers who build whenever they can. Returns the first one's folder."""
    tables, identities = new_tables(parse_map(_grid_map(pieces)), 2)
    roster, rng = tables[0].roster, random.Random(1)
    secrets = Secrets(FORMAT, identities[0].signing, identities[0].seed, bytes(32), "")
    folder = SeatFolder.create(secrets, Notes())
    files = start_game(folder, roster, map)
    while any(table.replica.round for table in tables):
        for peer, table in enumerate(tables):
            if table.turns.deciders and (game := table.replica.game):
                table.choose(peer, _eager(game.legal(peer), rng))
            table.work()
            for effect in table.drain():
                if isinstance(effect, Send):
                    tables[1 - peer].receive(roster.members[peer].link_key, effect.frame)
                elif peer == 0 and isinstance(effect, Journal):
                    files.journal.append(effect.message)
                elif peer == 0 and isinstance(effect, Record):
                    files.record.append(effect.entry)
    files.close()
    folder.close()
    return folder.path, tables[0].replica.step


def _eager(legal: list[Action], rng: random.Random) -> Action:
    claims: list[Action] = [action for action in legal if isinstance(action, Claim)]
    return rng.choice(claims or ([Draw()] if Draw() in legal else legal))


def _grid_map(pieces: int) -> str:
    spots = [(x, y) for x in range(_SIDE) for y in range(_SIDE)]
    cities = [f'{{name="C{x}x{y}", x={x / _SIDE}, y={y / _SIDE}}}' for x, y in spots]
    routes = [
        f'{{from="C{x}x{y}", to="C{x + dx}x{y + dy}", length=3, colour="grey"}}'
        for x, y in spots
        for dx, dy in ((0, 1), (1, 0))
        if max(x + dx, y + dy) < _SIDE
    ]
    tickets = [f'{{from="C0x0", to="C{x}x{y}", points=5}}' for x, y in spots[1:] if x + y < 11]
    lists = {"cities": cities, "routes": routes, "tickets": tickets}
    body = "".join(f"{key} = [{', '.join(items)}]\n" for key, items in lists.items())
    return f'format = 1\ntitle = "Grid"\n{body}[rules]\nmax_players = 2\npieces = {pieces}\n'
