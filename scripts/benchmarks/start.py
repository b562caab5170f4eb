"""How long the program takes to start."""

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


def measure_version() -> Iterator[Row]:
    """Against the same command with every subcommand loaded first."""
    everything = (
        "import importlib, pkgutil, p2p_ttr.cli as cli\n"
        "for it in pkgutil.iter_modules(cli.__path__, 'p2p_ttr.cli.'):\n"
        "    importlib.import_module(it.name)\n"
        "cli.main()"
    )
    times = [(_version("-m", "p2p_ttr"), _version("-c", everything)) for _ in range(1 + STARTS)]
    alone, loaded = map(statistics.median, zip(*times[1:], strict=True))
    yield Row("--version", "ms", alone * 1e3, loaded * 1e3, at_most=0.5)


def _version(*program: str) -> float:
    """CPU time; Windows gives none for a child, so there it is time on the clock."""

    def now() -> float:
        return time.perf_counter() if sys.platform == "win32" else sum(os.times()[2:4])

    began = now()
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(
        [sys.executable, *program, "--version"], env=env, capture_output=True, check=True
    )
    return now() - began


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
