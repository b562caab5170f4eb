import json
import os
import re

import pytest

from tests.store.fixtures import command, fast, home
from tests.store.saved import flip_byte, save_seat
from tests.table.party import Party

__all__ = ["command", "fast", "home"]
pytestmark = pytest.mark.usefixtures("fast")


def test_with_nothing_saved_it_says_how_to_start(command):
    assert command("games") == (0, "No games are saved yet. Start one with `ttr-peer`.\n", "")
    assert command("games", "--json") == (0, "", "")


def test_games_are_listed_latest_first(command):
    old, new = Party(2).finish(), Party(3)
    os.utime(save_seat(old.eve) / "record.ttr", (10**9, 10**9))
    record = save_seat(new.ann) / "record.ttr"
    outcome = old.eve.replica.game.outcome
    ann, eve = (score.total for score in outcome.scores)
    winners = [old.roster.names[seat] for seat in outcome.winners]
    rows = [re.split(r"  +", line) for line in command("games")[1].splitlines()[1:3]]
    assert [[row[0], *row[2:]] for row in rows] == [
        [new.roster.game.hex()[:8], "Islet", "unfinished", "Ann (you), Eve, Bob"],
        [old.roster.game.hex()[:8], "Islet", "finished", f"Ann {ann}, Eve (you) {eve}", *winners],
    ]
    latest, oldest = map(json.loads, command("games", "--json")[1].splitlines())
    assert oldest["finished"] and oldest["modified"].startswith("2001-09-0")
    assert (oldest["winners"], oldest["scores"]) == (winners, [ann, eve])
    assert latest == {
        "game": new.roster.game.hex(),
        "map": "Islet",
        "players": ["Ann", "Eve", "Bob"],
        "name": "Ann",
        "finished": False,
        "left": False,
        "winners": [],
        "scores": None,
        "modified": latest["modified"],
        "record": str(record),
    }


def test_a_game_that_cant_be_read_is_named_and_hides_no_other(command, home):
    sound, damaged, later = (save_seat(Party(2, seed).ann) for seed in range(3))
    for name in "record.ttr", "journal.ttr":
        flip_byte(damaged / name, 100)
    (later / "record.ttr").write_bytes(b"ttr-peer record 99\n")
    (sound / "record.ttr").unlink()
    (home / "games" / ".DS_Store").touch()
    (home / "games" / "empty").mkdir()
    status, out, err = command("games", "--json")
    assert (status, json.loads(out)["record"]) == (0, str(sound / "record.ttr"))
    assert f"The game in {damaged} is damaged" in err and "is in format 99" in err
    assert err.count("\n") == 2
