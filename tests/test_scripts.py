"""scripts/play.py in a copy of the checkout, with a stand-in for pip and for the game."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.program import own_command

ROOT = Path(__file__).resolve().parent.parent
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These use POSIX signals.")

# Found before the real ones, through PYTHONPATH.
STAND_INS = {
    "venv.py": """
import pathlib, shutil, sys
folder = pathlib.Path(sys.argv[-1])
shutil.rmtree(folder, ignore_errors=True)
(folder / "bin").mkdir(parents=True)
(folder / "bin/python").symlink_to(sys.executable)
""",
    "pip.py": """
import os, signal, sys
print("noise", sys.stdin.read())
open("installs", "a").write("x")
open("asked", "w").write(" ".join([*sys.argv, "SKIP_CYTHON=" + os.environ.get("SKIP_CYTHON", "")]))
if os.environ["PIP_WILL"] == "miss a wheel":
    sys.exit("ERROR: No matching distribution found for msgspec>=0.19")
if os.environ["PIP_WILL"] == "die":
    os.kill(os.getppid(), signal.SIGKILL)
if os.environ["PIP_WILL"] == "miss the network":
    sys.exit("WARNING: Retrying (Retry(total=1)) after connection broken")
""",
    "p2p_ttr.py": """
import sys
print(sys.argv[1:], flush=True)
print(input())
sys.exit(7)
""",
}


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my games"
    (root / "scripts").mkdir(parents=True)
    for name in ("scripts/play.py", "scripts/environment.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, root / name)
    shutil.copytree(ROOT / "scripts/launcher", root / "scripts/launcher")
    for name, code in STAND_INS.items():
        (tmp_path / name).write_text(code)
    return root


def start(checkout, *args, pip_will="succeed", after=""):
    """`after` is code that changes the Python which runs the script."""
    script = checkout / "scripts/play.py"
    launch = f"import sys; {after}; sys.path[0] = {str(script.parent)!r}; import play; play.main()"
    return subprocess.Popen(
        [sys.executable, *(["-c", launch] if after else [script]), *args],
        env={**os.environ, "PYTHONPATH": str(checkout.parent), "PIP_WILL": pip_will},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    out, errors = process.communicate("a line\n", timeout=120)
    return process.returncode, out, errors


def installs(checkout):
    return len((checkout / "installs").read_text())


def test_arguments_streams_and_status_pass_through_and_set_up_happens_once(checkout):
    together = [start(checkout, "solo", "two words") for _ in range(2)]
    for process in together:
        assert finish(process)[:2] == (7, "['solo', 'two words']\na line\n")
    assert finish(start(checkout)) == (7, "[]\na line\n", "")
    assert installs(checkout) == 1
    for count, name in enumerate(["constraints.txt", "pyproject.toml"], 2):
        with (checkout / name).open("a") as file:
            file.write("# changed\n")
        finish(start(checkout))
        assert installs(checkout) == count


def test_a_signal_reaches_the_game(checkout):
    with start(checkout) as process:
        assert process.stdout.readline() == "[]\n"
        process.send_signal(signal.SIGINT)
        process.wait(120)
        assert 'p2p_ttr.py", line' in process.stderr.read()


def test_an_interrupted_install_is_made_again(checkout):
    assert finish(start(checkout, pip_will="die"))[0] == -signal.SIGKILL
    assert finish(start(checkout))[0] == 7
    assert installs(checkout) == 2


@pytest.mark.parametrize(
    ("trouble", "advice"),
    [
        ({"pip_will": "miss the network"}, "connect to the internet"),
        ({"after": "sys.version_info = (3, 9, 6)"}, "This is Python 3.9; install Python 3.11"),
        ({"after": "sys.maxsize = 2**31 - 1"}, "This is a 32-bit Python"),
        ({"pip_will": "miss a wheel"}, "msgspec>=0.19 can't be had for this Python"),
        ({"after": "sys.modules['ensurepip'] = None"}, "python3-venv"),
    ],
)
def test_trouble_gets_one_sentence(checkout, trouble, advice):
    status, out, errors = finish(start(checkout, **trouble))
    [sentence] = [line for line in errors.splitlines() if not line.startswith("Setting up")]
    assert (status, out) == (1, "")
    assert advice in sentence


@pytest.mark.parametrize(("machine", "built"), [("x86_64", True), ("arm64", False)])
def test_an_intel_mac_builds_zeroconf_without_a_compiler(checkout, machine, built):
    mac = f"import play, platform; sys.platform = 'darwin'; platform.machine = lambda: {machine!r}"
    first_on_path = f"sys.path[0] = {str(checkout / 'scripts')!r}"
    assert finish(start(checkout, after=f"{first_on_path}; {mac}"))[0] == 7
    asked = (checkout / "asked").read_text().split()
    assert ("--no-binary=zeroconf" in asked) == built
    assert "SKIP_CYTHON=1" in asked


def test_the_advice_on_coming_back_names_the_script(checkout):
    (checkout.parent / "p2p_ttr.py").write_text("import os; print(os.environ['TTR_PEER_COMMAND'])")
    command = finish(start(checkout))[1].strip()
    assert command == f'python3 "{checkout}/scripts/play.py"'
    with patch.dict(os.environ, TTR_PEER_COMMAND=command):
        farewell = Snapshot(
            Stage.PLAYING, seat=0, game="0123456789", program=own_command()
        ).how_to_return
    assert farewell.endswith(f"{command} resume 01234567")
