"""Advice names the command that the player has, which for the bundle is not `ttr-peer`."""

import re
import subprocess

import pytest

from tests.processes import PATIENCE, PROGRAM, ROOT, environment

COMMAND = 'py "100% {my} ttr-peer.pyz"'


def said(tmp_path, words):
    done = subprocess.run(
        [*PROGRAM, *words.split()],
        env={**environment(tmp_path), "TTR_PEER_COMMAND": COMMAND},
        cwd=ROOT,
        input="",
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    ("words", "advised"),
    [
        ("games", "`"),
        ("resume", " games"),
        ("maps", " maps export"),
        ("maps --edition mega", " maps show"),
        ("solo --unknown", " --help"),
        ("solo --bots many", " solo --help"),
        ("--plain --bind 127.0.0.1 --no-discovery", " --help"),
    ],
)
def test_advice_names_the_command_that_started_it(tmp_path, words, advised):
    assert COMMAND + advised in said(tmp_path, words)


def test_friends_are_told_to_start_the_file(tmp_path):
    words = "host --plain --map new-york --bind 127.0.0.1 --no-discovery --port 0"
    assert re.search(
        r"Friends type: (py|python3) ttr-peer\.pyz join 127\.0\.0\.1:", said(tmp_path, words)
    )
