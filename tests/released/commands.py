"""Runs the program as a script would, and gives what it printed."""

import io
import json
import os
import re
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from p2p_ttr.cli import main
from tests.processes import PATIENCE, PROGRAM, ROOT, environment

_EACH_RUN = ("game", "record", "modified")


def run(home, words, lines=()):
    """A real process, with these lines piped in."""
    return subprocess.run(
        [*PROGRAM, *words],
        env=environment(home),
        cwd=ROOT,
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def transcript(home, words, lines=()):
    """Values that differ in each run are replaced by the name of their type."""
    done = run(home, [*words, "--json"], lines)
    assert "Traceback" not in done.stderr, done.stderr
    events = [_masked(json.loads(line), _EACH_RUN) for line in done.stdout.splitlines()]
    for event in events:
        if event["event"] == "error":  # it goes on with the command that resumes this very game
            event["message"] = event["message"].split(". ")[0]
    return {"status": done.returncode, "events": events}


def lobby(room):
    """What a host and a guest print while the guest comes, talks and hears an answer."""
    host = room.host("Host", game_map="new-york")
    host.send({"type": "start"})
    host.expect("refused")
    guest = room.join("Guest", host.address)
    for peer in host, guest:
        peer.expect("seats", players=["Host", "Guest"])
    guest.send({"type": "start"})
    guest.expect("refused")
    for speaker, text in (guest, "こんにちは"), (host, "Welcome"):
        speaker.send({"type": "chat", "text": text})
        for peer in host, guest:
            peer.expect("chat", text=text)
    return [
        [_masked(event, ("address", "addresses")) for event in peer.events[:]]
        for peer in (host, guest)
    ]


def report(home, *words):
    """A command that only reports, run in this process."""
    out = io.StringIO()
    with (
        mock.patch.dict(os.environ, TTR_PEER_HOME=str(home)),
        redirect_stdout(out),
        redirect_stderr(io.StringIO()),
    ):
        status = main([*map(str, words), "--json"])
    lines = [_masked(json.loads(line), _EACH_RUN[1:]) for line in out.getvalue().splitlines()]
    return {"status": status, "lines": lines}


def score(home, result, solo_words):
    """Scores a result again, on the map that those words name."""
    position = home / "position.jsonl"
    position.write_text(json.dumps(result), encoding="utf-8")
    board = solo_words[solo_words.index("--map") : solo_words.index("--seed")]
    return report(home, "score", position, *board)


def plain(home, words, lines):
    done = run(home, words, lines)
    assert (done.returncode, done.stderr) == (0, "")
    return re.sub(r"\b[0-9a-f]{8,}\b", "GAME", done.stdout)


def deal(home, words, lines):
    """The cards and tickets that the seat saw, and nothing that a later protocol may change."""
    events = transcript(home, words, lines)["events"]
    views = [event["view"] for event in events if event["event"] == "turn"]
    [started] = [event for event in events if event["event"] == "started"]
    seen = [
        {key: view[key] for key in ("hand", "ticket_ids", "offered_ids", "face_up")}
        for view in views
    ]
    return {"seat": started["seat"], "first": views[0]["turn"], "turns": seen}


def _masked(line, keys):
    return line | {key: type(line[key]).__name__ for key in keys if key in line}
