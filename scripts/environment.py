"""A virtual environment inside the checkout, made on first use.

Old Pythons must be able to import this file, to be told that they are too old.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from typing import BinaryIO

from launcher.lock import lock

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
INTERRUPTED = 130
_NO_NETWORK = ("Retrying (Retry(", "Could not fetch URL", "ConnectionError", "timed out")


def prepare(name: str, extras: str = "") -> Path:
    """The environment's Python, with the project installed. Exits with a sentence if it can't."""
    if sys.version_info < OLDEST_PYTHON:
        needed, found = (".".join(map(str, v[:2])) for v in (OLDEST_PYTHON, sys.version_info))
        sys.exit(f"This is Python {found}; install Python {needed} or later and run this with it.")
    if sys.maxsize < 2**32:
        sys.exit(
            "This is a 32-bit Python, for which some of the libraries are not made; "
            "install a 64-bit Python and run this with it."
        )
    folder = ROOT / f".venv-{name}"
    try:
        if not _is_current(folder):
            with folder.with_suffix(".log").open("ab") as log:
                lock(log)
                if not _is_current(folder):
                    _install(folder, extras, log)
    except OSError as error:
        sys.exit(f"Can't set up {folder} ({error}); use a whole checkout that you can write to.")
    except KeyboardInterrupt:
        print("Set-up was interrupted; run this again to finish it.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    return _python(folder)


def lacks_network(pip_said: str) -> bool:
    return any(sign in pip_said for sign in _NO_NETWORK)


def pin_without_wheel(pip_said: str) -> str | None:
    # pip says the second if the version comes from a file of constraints.
    found = re.search(r"(?:No matching distribution found for|\(constraint\)) (\S+)", pip_said)
    return found[1] if found else None


def _python(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _fingerprint() -> bytes:
    """Of all that an environment depends on; it can't be moved, or change its Python."""
    files = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(ascii([files, str(ROOT), sys.version_info[:2]]).encode()).digest()


def _is_current(folder: Path) -> bool:
    stamp = folder / "installed"
    return _python(folder).exists() and stamp.exists() and stamp.read_bytes() == _fingerprint()


def _install(folder: Path, extras: str, log: BinaryIO) -> None:
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        sys.exit(
            "This Python can't make virtual environments; install its venv module "
            "(on Debian and Ubuntu: sudo apt install python3-venv) and run this again."
        )
    print(f"Setting up {folder.name}, once; this takes about a minute.", file=sys.stderr)
    fingerprint, stamp = _fingerprint(), folder / "installed"
    stamp.unlink(missing_ok=True)
    log.truncate(0)
    log.seek(0)
    _run([sys.executable, "-m", "venv", "--clear", str(folder)], log)
    pip = [str(_python(folder)), "-m", "pip", "install", "--no-input", "--no-user", "--retries=2"]
    pip.append("--only-binary=:all:")
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        pip.append("--no-binary=zeroconf")  # It has no wheel for Intel Macs.
    _run([*pip, "-c", "constraints.txt", "-e", f".{extras}"], log)
    stamp.write_bytes(fingerprint)  # last, so that an interrupted install is made again


def _run(command: list[str], log: BinaryIO) -> None:
    env = {**os.environ, "SKIP_CYTHON": "1"}  # zeroconf then builds with no compiler
    # Standard input and output belong to the game.
    done = subprocess.run(
        command, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
    )
    if not done.returncode:
        return
    said = Path(log.name).read_text(encoding="utf-8", errors="replace")
    if lacks_network(said):
        sys.exit(
            "The libraries could not be downloaded; connect to the internet, which only "
            f"set-up needs, and run this again (details are in {log.name})."
        )
    pin = pin_without_wheel(said)
    if pin:
        sys.exit(
            f"{pin} can't be had for this Python on this system; docs/install.md lists those "
            f"that work (details are in {log.name})."
        )
    sys.exit(f"Set-up failed; mend the cause given at the end of {log.name} and run this again.")
