"""Under a made-up language, only names and the words to type stay English."""

import io
import random
import re
from dataclasses import replace

import pytest

from maps import load_map
from p2p_ttr import bots
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.language import shown, speaking
from p2p_ttr.client.snapshot import (
    Invitation,
    LobbyInfo,
    Progress,
    Reach,
    SeatInfo,
    Snapshot,
    Stage,
)
from p2p_ttr.review.replay import open_replay
from p2p_ttr.session import Setup
from p2p_ttr.ui.plain import announcements
from p2p_ttr.ui.plain.commands import LOOKS, as_command
from p2p_ttr.ui.plain.console import Console
from p2p_ttr.ui.plain.dialogue import Dialogue
from p2p_ttr.ui.plain.menu import Menu
from p2p_ttr.ui.plain.replay import step_through
from tests.engine.staging import Table, staged
from tests.pseudo_language import Pseudo, untranslated
from tests.released.pins import SAMPLES
from tests.ui.plain.local import Chair

NAMES = {"Me", "Bot", "Ada", "Bo", "zzz"}
# Commands, as they are quoted for typing, after a translated "such as", "type:" or "one of:".
TO_TYPE = re.compile(
    r"claim [a-z][^)\n]*|draw (deck|tickets)|(afford, )?tickets, help|cancel|decline"
    r"|(?<=ｏｎｅ ｏｆ: )[a-z ,]+|(?<=Ｈｉｎｔ: ).*|ttr-peer( join)?"
)
LINES = [
    *LOOKS, "", "afford all", "afford a", "afford zzz", "routes a", "routes zzz", "rules zzz",
    "log zzz", "zzz", "build", "say", "retire zzz", "bot zzz", "claim", "claim zzz", "draw zzz",
    "keep zzz", "station zzz", "draw", "cancel", "hand over", "no",
]  # fmt: skip


@pytest.fixture(autouse=True)
def pseudo():
    with speaking(Pseudo()):
        yield


def english(text):
    return untranslated(TO_TYPE.sub("", text)) - NAMES


def piped(*lines):
    """What is typed is not echoed."""
    out, typed = io.StringIO(), io.BytesIO("".join(f"{line}\n" for line in lines).encode())
    return Console(typed.read, out, interactive=True), out


@pytest.mark.parametrize("name", ["europe", "london", "new-york", "switzerland"])
def test_a_whole_game(name):
    chair, rng = Chair(Table(name)), random.Random(name)
    said = [chair.opening, *map(chair.type, LINES)]
    while not chair.table.game.outcome:
        view = chair.snapshot.view
        city = rng.choice(view.board.cities).name
        said += map(chair.type, [f"routes {city}", rng.choice(LINES)])
        said += [
            chair.type(as_command(view, rng.choice([*view.legal, bots.choose("easy", view, 1)])))
        ]
    said += map(chair.type, LINES)
    assert english("\n".join(said)) == set()
    assert "Ｌｏｎｇｅｓｔ ｐａｔｈ" in "".join(said)


def test_the_questions_of_a_move():
    chair = Chair(staged("europe", deck="red blue blue " * 9).give(0, red=3, blue=2, wild=1))
    lines = ["station pa", "3", "green", "claim paris", "claim barc pamp", "red", "zzz", "1"]
    said = [chair.type(line) for line in lines]
    assert english("\n".join(said)) == set()
    assert len(chair.moves) == 2


def test_the_lobby_and_players_who_are_away():
    seats = SeatInfo("Ada"), SeatInfo("Bo", "hard", True, Reach.AWAY, 1.0, ("Ada",))
    door = Invitation(("127.0.0.1:1", "127.0.0.2:1"), "1-2")
    host = Snapshot(Stage.LOBBY, load_map("usa", "base").board, seats, 0, invitation=door)
    playing = replace(Chair(staged()).snapshot, seats=seats, asked=None, solo=False)
    for now in [
        replace(host, lobby=LobbyInfo("Ada", True, 3, "")),
        replace(host, lobby=LobbyInfo("Bo", False, None, "Bo")),
        replace(host, stage=Stage.DEALING, progress=Progress("…", 0.5, ())),
        replace(playing, waiting_for=("Bo",)),
        replace(playing, seat=None),
    ]:
        said = announcements.news(Changes(Snapshot(), now)) + announcements.standing(now)
        said += [line for word in LOOKS for line in Dialogue(None).hear(now, word)]
        assert english("\n".join(map(shown, said))) == set()


def test_the_menu(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    solo = ["zzz", "9", "resume", "solo", "", "1", "", "9", "", "zzz", ""]
    console, out = piped(*solo, "join", "127.0.0.1:1", "", "zzz")
    menu = Menu(console, Setup(name="Ada", discovery=False))
    assert (menu.start().level, menu.start().code) == ("normal", "zzz")
    choices = " ".join(
        ["solo host join watch resume browser learn", *bots.LEVELS, *load_map("usa").editions]
    )
    assert english(out.getvalue()) == untranslated(choices)


def test_a_replay():
    replay = open_replay(str(SAMPLES / "games" / "finished-new-york" / "record.ttr"))
    console, out = piped("hands", "9", "hands", "players", "cards", "routes", "zzz", "all")
    step_through(replay, console)
    assert english(out.getvalue()) == untranslated(" ".join(replay.names)) - NAMES
