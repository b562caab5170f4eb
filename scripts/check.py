#!/usr/bin/env python3
"""Runs the linters, the type checker and the tests. Arguments go to pytest.

With --all, it also runs the slow tests, and checks the types as Windows and macOS have them.
The page's script is checked if `npm install` has been run here.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import INTERRUPTED, ROOT, prepare

# Many tests wait for other processes, so there is work for more workers than cores.
SPREAD = ["-n", str(min(12, 2 * (os.cpu_count() or 1))), "--dist", "worksteal"]


def main() -> int:
    python = str(prepare("check", "[dev]"))
    tools = Path(python).parent
    platforms = ("win32", "darwin") if "--all" in sys.argv[1:] else ()
    checks = {
        "ruff check": [python, "-m", "ruff", "check", "."],
        "ruff format": [python, "-m", "ruff", "format", "--check", "."],
        "mypy": [python, "-m", "mypy"],
        **{f"mypy for {name}": _mypy_for(python, name) for name in platforms},
        "lint-imports": [str(tools / "lint-imports")],
        **_script_checks(),
        "pytest": [python, "-m", "pytest", *SPREAD, *sys.argv[1:]],
    }
    path = os.pathsep.join([str(tools), os.environ.get("PATH", os.defpath)])
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT, env={**os.environ, "PATH": path}):
            failed.append(name)
    print(f"Failed: {', '.join(failed)}." if failed else "All checks passed.")
    return 1 if failed else 0


def _script_checks() -> dict[str, list[str]]:
    """Where nothing may be skipped, a missing tool is a failed check."""
    checks = {}
    for name, words in {"biome": ["ci", "--error-on-warnings"], "tsc": []}.items():
        lack = f"{name} is not installed; run `npm install`."
        if tool := shutil.which(name, path=ROOT / "node_modules" / ".bin"):
            checks[name] = [tool, *words]
        elif "--all" in sys.argv[1:] and os.environ.get("TTR_TEST_NO_SKIPS"):
            checks[name] = [sys.executable, "-c", f"raise SystemExit({lack!r})"]
        else:
            print(f"Skipped: {lack}", flush=True)
    return checks


def _mypy_for(python: str, platform: str) -> list[str]:
    return [python, "-m", "mypy", f"--platform={platform}", f"--cache-dir=.mypy_cache/{platform}"]


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
