"""What a peer costs while it waits. It reads /proc, so it needs Linux."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.lan_game import LanGame
from benchmarks.row import Row

SECONDS = 20


def measure() -> Iterator[Row]:
    with LanGame(auto=False) as game:
        share, memory = cost_of_waiting(game, game.pids)
    yield Row("Waiting, 4 peers: the busiest", "% of a core", share, 1, at_most=1)
    yield Row("  its peak memory", "MB", memory, 100, at_most=1)


def cost_of_waiting(game: LanGame, pids: list[int]) -> tuple[float, float]:
    """The highest percentage of a core, and the highest peak in megabytes."""
    game.rest(3)
    before = list(map(_cpu_seconds, pids))
    game.rest(SECONDS)
    shares = [(_cpu_seconds(p) - b) / SECONDS for p, b in zip(pids, before, strict=True)]
    return max(shares) * 100, max(map(_peak_megabytes, pids))


def _cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def _peak_megabytes(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1000
