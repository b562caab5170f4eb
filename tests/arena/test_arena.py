import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from p2p_ttr.arena import win_interval
from p2p_ttr.cli import main
from tests.maps.samples import DOCS

PATIENT = ("--timeout", "120")


def command(*words):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([sys.executable, *map(str, words)])


def outsider(*words):
    return command(Path(__file__).with_name("outsider.py"), *words)


@pytest.fixture
def arena(capsys):
    def run(*words, games=2, jobs=1, name="new-york"):
        flags = ["--map", name, "--games", str(games), "--jobs", str(jobs), "--json"]
        assert main(["arena", *flags, *words]) == 0
        out, err = capsys.readouterr()
        *played, last = map(json.loads, out.splitlines())
        return played, last["bots"], err

    return run


def test_seats_rotate_and_the_standings_add_up(arena):
    games, bots, err = arena("hard", "easy", "normal", games=6)
    assert [game["seats"] for game in games] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]] * 2
    assert [bot["name"] for bot in bots] == ["hard", "easy", "normal"]
    for place, bot in enumerate(bots):
        assert bot["mean_score"] == pytest.approx(sum(g["scores"][place] for g in games) / 6)
        assert bot["win_rate"] == pytest.approx(sum(g["wins"][place] for g in games) / 6)
        assert bot["win_interval"][0] <= bot["win_rate"] <= bot["win_interval"][1]
    assert sum(bot["win_rate"] for bot in bots) == pytest.approx(1)
    assert "Played 6 of 6" in err


def test_a_shared_win_is_split(arena):
    games, _, _ = arena("easy", "easy", games=60)
    assert [0.5, 0.5] in [game["wins"] for game in games]


def test_the_seed_decides_the_result_and_the_jobs_do_not(arena):
    alone = arena("hard", "easy", "--seed", "5", games=4)
    assert arena("hard", "easy", "--seed", "5", games=4, jobs=2) == alone
    assert arena("hard", "easy", "--seed", "6", games=4)[0] != alone[0]


@pytest.mark.parametrize("name", ["switzerland", str(DOCS / "example-map.toml")])
def test_our_bot_as_an_outside_program_plays_the_same_games(arena, name):
    program = command("-m", "p2p_ttr", "bot", "--level", "hard")
    outside, _, _ = arena(program, "normal", *PATIENT, games=1, name=name)
    assert outside == arena("hard", "normal", games=1, name=name)[0]


def test_a_program_may_say_what_it_likes_on_standard_error(arena):
    _, bots, err = arena(outsider("noisy"), "easy", *PATIENT, jobs=2)
    assert bots[0]["forfeits"] == 0 and bots[0]["mean_score"] != 0
    assert "thinking" not in err


@pytest.mark.parametrize(
    ("habit", "words"),
    [
        ("crash", "exited with status 1, after saying `RuntimeError: out of [31mcoal`"),
        ("hang", "no answer in 0.2 s"),
        ("flood", "ran past 64000 bytes"),
        ("junk", "`hello` is no move"),
        ("nested", "is no move"),
        ("illegal", "illegal move (You may pass only"),
    ],
)
def test_a_program_that_misbehaves_forfeits(arena, habit, words):
    timeout = ("--timeout", "0.2") if habit == "hang" else PATIENT
    games, bots, err = arena(outsider(habit), "easy", *timeout)
    assert [(bot["win_rate"], bot["forfeits"]) for bot in bots] == [(0, 2), (1, 0)]
    assert bots[0]["mean_score"] == 0
    assert words in games[0]["forfeits"][0]["reason"]
    assert "forfeits game 2" in err and words in err


def test_nobody_wins_when_all_forfeit(arena):
    _, bots, _ = arena(outsider("junk"), outsider("crash"), *PATIENT, games=1)
    assert [bot["win_rate"] for bot in bots] == [0, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't find the children of the dead")
def test_what_a_program_started_is_ended_with_it(arena, tmp_path):
    lock = tmp_path / "child.lock"
    arena(outsider("parent", lock), "easy", *PATIENT, games=1)
    assert lock.with_suffix(".held").exists()
    with FileLock(lock, timeout=60) as free:
        assert free.is_locked


def test_the_table_for_people_has_rates_and_intervals(capsys):
    assert main(["arena", "Easy", "normal", "--map", "london", "--games", "1"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "London, seed 0, games: 1"
    assert "20.7% to 100.0%" in "".join(lines[2:])


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["easy"], "2 to 6 players"),
        (["easy"] * 5 + ["--map", "new-york"], "2 to 4 players"),
        (["easy", "hrad"], "neither a level nor a program"),
        (["easy", "'unclosed"], "neither a level nor a program"),
        (["easy", ""], "neither a level nor a program"),
        (["easy", "easy", "--games", "0"], "--games takes"),
        (["easy", "easy", "--jobs", "-1"], "--jobs takes"),
        (["easy", "easy", "--timeout", "nan"], "--timeout takes"),
        (["easy", "easy", "--map", "mars"], "no map"),
    ],
)
def test_wrong_usage_gets_a_sentence(capsys, words, advice):
    assert main(["arena", *words]) == 2
    assert advice in capsys.readouterr().err


def test_the_interval_is_wilsons():
    assert win_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert win_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_bot_in_the_manual_plays_a_game(arena, tmp_path):
    manual = (DOCS / "bots.md").read_text(encoding="utf-8")
    (tmp_path / "my_bot.py").write_text(manual.split("```python\n")[1].split("```")[0])
    _, bots, _ = arena(command(tmp_path / "my_bot.py"), "easy", *PATIENT, games=1)
    assert bots[0]["forfeits"] == 0
