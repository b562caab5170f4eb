"""From the command to a solo game's first event: the bundle against an installed copy."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from environment import ROOT

from benchmarks.row import Row

STARTS = 21


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        bundle = str(Path(home, "ttr-peer.pyz"))
        build = [sys.executable, str(ROOT / "scripts" / "bundle.py"), "--output", bundle]
        subprocess.run(build, stdout=subprocess.DEVNULL, check=True)
        times = [(_start(home, bundle), _start(home, "-m", "p2p_ttr")) for _ in range(1 + STARTS)]
    bundled, installed = map(statistics.median, zip(*times[1:], strict=True))
    yield Row("Bundle, a later start", "ms", bundled * 1e3, installed * 1e3, at_most=1.1)
    yield Row("  its first start", "ms", times[0][0] * 1e3, installed * 1e3)


def _start(home: str, *program: str) -> float:
    env = {**os.environ, "TTR_PEER_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, *program, "solo", "--json"]
    began = time.perf_counter()
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        if not (game.stdout and game.stdout.readline()):
            raise RuntimeError(f"{program} did not start.")
        seconds = time.perf_counter() - began
        game.kill()
    return seconds
