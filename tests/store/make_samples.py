"""Plays the games that are kept as samples of a format, with the real program, over loopback.

When the format changes, leave the old samples as they are, and run:

    python -m tests.store.make_samples tests/store/format3
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from p2p_ttr.ui.json_lines import result_json
from p2p_ttr.wire.headers import Player, Terms
from tests.table.party import Party

ONLY_HERE = ("--bind", "127.0.0.1", "--no-discovery")
CODE = ("--code", "sample-game")
SEAT_FILES = ("secrets.json", "notes.json", "record.ttr", "journal.ttr")


@contextmanager
def program(home, *words):
    with subprocess.Popen(
        [sys.executable, "-m", "p2p_ttr", *words, *ONLY_HERE, "--json"],
        env={**os.environ, "TTR_PEER_HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def next_event(process, *kinds):
    return next(event for event in map(json.loads, process.stdout) if event["event"] in kinds)


def answer(process, action):
    print(json.dumps(action), file=process.stdin, flush=True)


def play(process, until=lambda _: False, patient=True):
    """Returns the result, or a turn that `until` picks."""
    while True:
        event = next_event(process, "turn", "result", *([] if patient else ["waiting"]))
        if event["event"] == "waiting":
            answer(process, {"type": "retire", "name": event["names"][0]})
            continue
        if event["event"] == "result" or until(event):
            return event
        claims = [move for move in event["legal"] if move["type"] == "claim"]
        blind = [move for move in event["legal"] if move.get("card") == "deck"]
        answer(process, (claims or blind or event["legal"])[0])


def midway(turn):
    view = turn["view"]
    return len(view["log"]) > 12 and view["phase"] == "turn" and sum(view["hand"].values()) > 1


@contextmanager
def table():
    """Yields Ann's process, Bob's, the folder of their homes, and a spare thread."""
    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(1))
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        hosting = ("host", "--map", "new-york", "--players", "2", "--port", "0", "--name", "Ann")
        ann = stack.enter_context(program(scratch / "ann", *hosting, *CODE))
        joining = ("join", next_event(ann, "lobby")["address"], "--name", "Bob")
        bob = stack.enter_context(program(scratch / "bob", *joining, *CODE))
        yield ann, bob, scratch, threads


def keep_seats(scratch, folder):
    for name in "ann", "bob":
        [seat] = (scratch / name / "games").iterdir()
        (folder / name).mkdir(parents=True)
        for file in SEAT_FILES:
            shutil.copy(seat / file, folder / name)


def game_with_terms(path):
    """Every field of the header is set, two share a laptop, and one laptop seats nobody."""
    seats = (Player("Kim", 0, colour="pink"), Player("Eve", 1), Player("Ann", 0))
    terms = Terms({"longest_bonus": 9, "tie_breaks": ["longest"]}, clock=60, hints=False)
    party = Party(seats=seats, terms=terms, after=bytes(32)).finish()
    party.ann.save(path.parent).rename(path)
    return result_json(party.roster.game.hex(), party.roster.names, party.ann.result)


def make(folder):
    expected = {}
    with table() as (ann, bob, scratch, threads):
        threads.submit(play, bob)
        expected["finished"] = play(ann)
        ann.wait()
        bob.wait()
        keep_seats(scratch, folder / "finished")
        remember = "from p2p_ttr.store.settings import remember_name; remember_name('Zo\\xeb')"
        subprocess.run(
            [sys.executable, "-c", remember],
            env={**os.environ, "TTR_PEER_HOME": str(folder)},
            check=True,
        )

    with table() as (ann, bob, scratch, threads):
        threads.submit(play, bob)
        view = play(ann, midway)["view"]
        expected["unfinished"] = {key: view[key] for key in ("hand", "tickets", "face_up")}
        keep_seats(scratch, folder / "unfinished")

    with table() as (ann, bob, scratch, threads):
        ending = threads.submit(play, ann, patient=False)
        play(bob, midway)
        bob.kill()
        expected["retired"] = ending.result()
        ann.wait()
        [record] = (scratch / "ann" / "games").glob("*/record.ttr")
        shutil.copy(record, folder / "retired.ttr")

    with table() as (ann, bob, scratch, threads):
        ending = threads.submit(play, ann)
        play(bob, midway)
        answer(bob, {"type": "hand_over"})
        expected["handed over"] = ending.result()
        ann.wait()
        [record] = (scratch / "ann" / "games").glob("*/record.ttr")
        shutil.copy(record, folder / "handed-over.ttr")

    expected["terms"] = game_with_terms(folder / "terms.ttr")
    lines = ",\n".join(f' "{name}": {json.dumps(facts)}' for name, facts in expected.items())
    (folder / "expected.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    make(Path(sys.argv[1]).absolute())
