"""Windows' own CPython, run by Wine. Set up on first use, and kept in `.venv-wine`.

Give it pipes, a terminal or /dev/null: with a Linux file as a standard stream, it can't start.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

from tests.processes import ROOT

CACHE = Path(os.environ.get("TTR_TEST_WINE_CACHE") or ROOT / ".venv-wine")
# From 3.12 on, `platform` asks WMI, which Wine 8 does not survive.
PYTHON = "3.11"
# Later ones need bcryptprimitives.dll, which Wine 8 lacks.
OLDER_PINS = {"cryptography": "42.0.5"}
# pip judges markers by the Python that runs it, and a newer one needs no backports.
BACKPORTS = ["typing_extensions"]
SETTINGS = {
    "WINEPREFIX": str(CACHE / "prefix"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d",  # no downloads, and no crash dialog
    "LC_ALL": "C.UTF-8",
    "DISPLAY": "",
    "PYTHONPATH": "",
}


@dataclass(frozen=True)
class WindowsPython:
    """`command` carries its settings with it, and becomes the Windows process: it can be killed."""

    settings: dict[str, str]

    @property
    def command(self):
        assignments = (f"{name}={value}" for name, value in self.settings.items())
        return ("env", *assignments, "wine", str(CACHE / "python" / "python.exe"))

    @property
    def environment(self):
        return {**os.environ, **self.settings}


def windows_path(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


@pytest.fixture(scope="session")
def bare_windows():
    """A Windows Python with none of our libraries."""
    for tool, use in (("wine", "to run it"), ("micromamba", "to fetch it")):
        if sys.platform != "linux" or not shutil.which(tool):
            pytest.skip(f"Windows Python needs Linux, and {tool} {use}")
    python = WindowsPython(SETTINGS)
    _once("python", PYTHON, _fetch_python)
    _once("prefix", _run("wine", "--version"), _make_prefix)
    # Wine's services inherit the pipes of the first program, and live as long as any runs. So an
    # idle one goes first, and stays: else a test's pipes would never close.
    idle = [*python.command, "-c", "print('up', flush=True); open(0).read()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(idle, **pipes) as keeper:
        assert keeper.stdout.readline().strip() == b"up"
        yield python


@pytest.fixture(scope="session")
def windows(bare_windows):
    """A Windows Python that can import this checkout and its pinned libraries."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = [
        pin
        for pin in (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
        if pin.partition("==")[0] not in OLDER_PINS
    ] + [f"{name}=={version}" for name, version in OLDER_PINS.items()]
    wanted = project["dependencies"] + BACKPORTS

    def install(folder):
        (CACHE / "pins.txt").write_text("\n".join(pins), encoding="utf-8")
        _run(
            *(sys.executable, "-m", "pip", "install", "--no-compile", "--only-binary=:all:"),
            *("--target", folder, "--platform", "win_amd64", "--python-version", PYTHON),
            *("-c", CACHE / "pins.txt", *wanted),
        )

    libraries = _once("libraries", repr([PYTHON, wanted, pins]), install)
    path = ";".join(map(windows_path, (ROOT, libraries)))
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": windows_path(CACHE / "pyc")}
    return WindowsPython({**bare_windows.settings, **bytecode, "PYTHONPATH": path})


def _once(name, recipe, make):
    """Makes a folder of the cache, unless some process has finished it by the same recipe."""
    folder, stamp = CACHE / name, CACHE / f"{name}.made"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / f"{name}.lock"):
        if not (stamp.exists() and stamp.read_text(encoding="utf-8") == recipe):
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
            stamp.write_text(recipe, encoding="utf-8")
    return folder


def _fetch_python(folder):
    where = ("-p", folder, "--platform", "win-64", "-c", "conda-forge")
    _run("micromamba", "create", "-q", "-y", *where, f"python={PYTHON}")


def _make_prefix(folder):
    folder.mkdir()
    silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    for command in (["wineboot", "--init"], ["wine", "winecfg", "-v", "win10"]):
        subprocess.run(command, env={**os.environ, **SETTINGS}, check=True, **silent)


def _run(*command):
    done = subprocess.run(
        list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
