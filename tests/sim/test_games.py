"""A quick batch of games with faults. scripts/simulate.py plays any number more."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from tests.engine.staging import every_game
from tests.sim import batch
from tests.sim.boards import ISLAND, SPRINT, game_map
from tests.sim.mischief import FAULTS
from tests.sim.world import Setting, open_world

SCRIPT = Path(__file__).parents[2] / "scripts" / "simulate.py"
EDITIONS = [
    (name, edition)
    for name, edition in every_game()
    if not edition or game_map(name, edition).board.edition != game_map(name).board.edition
]


@pytest.mark.parametrize(("board", "edition"), EDITIONS)
def test_every_board_is_played_to_its_end_through_faults(board, edition):
    seed = EDITIONS.index((board, edition))
    tally = batch.play(Setting(board, edition, peers=3, watchers=seed % 2), seed)
    assert any(tally["faults", fault] for fault in FAULTS)


def test_short_games_of_two_to_six_survive_every_kind_of_fault():
    totals, one_each = Counter(), {"bots": 0, "sharers": 0, "host_plays": True}
    for seed in range(44):
        board = SPRINT if seed < 5 else ISLAND
        setting = batch.setting_for(seed, board)
        totals += batch.play(
            replace(setting, peers=2 + seed, **one_each) if seed < 5 else setting, seed
        )
    assert [fault for fault in FAULTS if not totals["faults", fault]] == []
    assert all(totals["peers", str(peers)] for peers in range(2, 7))
    assert totals["results", "retirements"] > totals["results", "marked as split"] > 0


def test_a_crash_and_a_rebuild_in_the_real_group():
    with open_world(Setting(SPRINT, real_group=True), 0) as world:
        host, second, _ = world.players
        world.run_until(lambda: host.table.replica.step == 12)
        host.end("gone for good")
        world.run_until(lambda: second.table.replica.gone)
        second.crash_after(3, second.start)
        [side] = world.finish()
    assert (side.live, side.split) == ((1, 2), False)


def test_a_failure_is_printed_with_its_seed(monkeypatch, capsys):
    monkeypatch.setattr("tests.sim.rules.progress.MOST_STEPS", -1)
    assert batch.run([7], batch.Options("london")) == 1
    assert "simulate.py --seed 7 --games 1 --verbose --map london" in capsys.readouterr().out


def test_the_script_tells_the_same_story_for_a_seed_in_any_process():
    command = [sys.executable, SCRIPT, "--seed", "3", "--games", "1", "--verbose", "--map", SPRINT]
    told = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    story = []
    batch.play(batch.setting_for(3, SPRINT), 3, story.append)
    assert len(story) > 6 and told[: len(story)] == story
    assert told[-1].startswith("0 of 1 games failed")
