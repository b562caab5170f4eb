"""Makes one file that holds the game and its libraries, for every system that it serves."""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

from environment import INTERRUPTED, ROOT

from bundling import archive
from bundling.targets import TARGETS, Target
from bundling.wheels import BuildError, resolve

MAX_BYTES = 100_000_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="bundle.py", description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "dist" / "ttr-peer.pyz")
    output: Path = parser.parse_args().output
    downloads = ROOT / ".cache" / "wheels"
    if not downloads.exists():
        print("Downloading the libraries, once; this takes a few minutes.", file=sys.stderr)
    try:
        with tempfile.TemporaryDirectory() as folder:
            constraints = (ROOT / "constraints.txt").read_text(encoding="utf-8-sig")
            build(_project_wheel(Path(folder)), constraints, downloads, output)
    except BuildError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Can't make {output} ({error}).")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    print(f"Made {output}, {output.stat().st_size / 1e6:.0f} MB.")


def build(project: Path, constraints: str, downloads: Path, output: Path) -> None:
    """Writes `output` whole and for every target, or leaves it as it was."""

    def resolve_in_turn(targets: list[Target]) -> dict[str, list[Path]]:
        return {target.name: resolve(project, constraints, target, downloads) for target in targets}

    downloads.mkdir(parents=True, exist_ok=True)
    # The targets of one system share many wheels, so they take turns.
    by_system = [list(group) for _, group in groupby(TARGETS, lambda target: target.system)]
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(resolve_in_turn, by_system))
    output.parent.mkdir(parents=True, exist_ok=True)
    draft = output.with_name(f".{output.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            archive.write(file, {name: wheels for each in found for name, wheels in each.items()})
        if (size := draft.stat().st_size) >= MAX_BYTES:
            raise BuildError(
                f"The bundle would take {size / 1e6:.0f} MB, and must stay under "
                f"{MAX_BYTES / 1e6:.0f}; drop a library or a target."
            )
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)


def _project_wheel(folder: Path) -> Path:
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise BuildError(f"The project's own wheel could not be built: {last_line}")
    [wheel] = folder.glob("*.whl")
    return wheel


if __name__ == "__main__":
    main()
