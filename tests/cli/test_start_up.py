"""A command loads only what it needs."""

import subprocess
import sys

import pytest

PROGRAM = """
import atexit, sys
from p2p_ttr.cli import main
atexit.register(lambda: print("\\n", *sys.modules))
main()
"""
NETWORK = {"zmq", "zeroconf", "spake2", "p2p_ttr.net"}
HEAVY = NETWORK | {"asyncio", "nacl", "msgspec", "prompt_toolkit", "wcwidth", "maps"}


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        ("--version", HEAVY),
        ("--help", HEAVY),
        ("--no-such-flag", HEAVY),
        ("no-such-command", HEAVY),
        ("maps", NETWORK | {"prompt_toolkit"}),
        ("maps show new-york", NETWORK),
        ("games", NETWORK | {"prompt_toolkit"}),
        ("verify no-such-game", {"zmq", "zeroconf", "prompt_toolkit"}),
        ("replay no-such-game", {"zmq", "zeroconf", "prompt_toolkit"}),
        ("score --help", NETWORK | {"prompt_toolkit"}),
    ],
)
def test_slow_modules_stay_unloaded(words, unwanted, tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    command = [sys.executable, "-c", PROGRAM, *words.split()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "p2p_ttr.cli" in loaded and "Traceback" not in done.stderr
    assert not loaded & unwanted
