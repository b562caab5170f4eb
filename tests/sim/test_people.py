"""Tables with several people at a laptop, who come late, step out, and run out of time."""

import math
from collections import Counter

import pytest

from engine.state import Phase
from p2p_ttr.table.turn_clock import TurnClock
from tests.sim import batch
from tests.sim.boards import ISLAND, SPRINT
from tests.sim.violation import Violation
from tests.sim.world import Setting, open_world

FAULTS = ("crash", "sleep", "long thinking", "hand over", "gone for good", "old backup")


def test_restless_people_finish_their_games_through_faults():
    totals = Counter()
    for seed in range(6):
        people = {"bots": 1, "sharers": 1 + seed % 2, "host_plays": seed % 2 == 0}
        setting = Setting(SPRINT, **people, restless=True, clock=20, faults=FAULTS, liars=seed // 5)
        totals += batch.play(setting, seed)
    assert all(totals["moves", by] for by in ("by a latecomer", "by autopilot", "by the clock"))
    assert all(totals["people who", did] for did in ("came back", "nudged", "took a bot's seat"))


def wait_for_a_turn(world):
    """Returns the laptop whose person then does nothing, and another."""
    ada = world.players[0]
    world.run_until(lambda: (game := ada.table.replica.game) and game.state.phase is Phase.TURN)
    for laptop in world.players:
        laptop.person.moves, laptop.person.patience = False, math.inf
    world.run_until(lambda: any(each.table.clock.own for each in world.players))
    return sorted(world.players, key=lambda each: not each.table.clock.own)


def test_all_see_the_clock_and_the_players_own_laptop_finishes_the_turn():
    with open_world(Setting(ISLAND, peers=2, clock=20, watchers=1), 0) as world:
        slow, other = wait_for_a_turn(world)
        state = other.table.replica.game.state
        world.run_for(12)
        seat = state.turn
        assert all(6 < laptop.table.clock.shown < 10 for laptop in world.laptops)
        slow.sleep()
        world.run_for(60)
        slow.wake()
        world.run_for(5)
        assert state.turn == seat and 0 < other.table.clock.shown < 5
        world.run_for(6)
        assert state.turn != seat and other.table.clock.own > 15
        slow.person.moves = other.person.moves = True
        world.finish()
        world.run_until(lambda: slow.game.result and other.game.result)
    assert slow.game.result == other.game.result
    assert other.game.result.autopilot == ((slow.name, 1),)


def test_the_referee_catches_a_clock_that_runs_fast(monkeypatch):
    tick = TurnClock.tick
    monkeypatch.setattr(TurnClock, "tick", lambda clock, now, *how: tick(clock, 2 * now, *how))
    with open_world(Setting(ISLAND, peers=2, clock=20), 0) as world:
        wait_for_a_turn(world)
        with pytest.raises(Violation, match="hurried"):
            world.run_for(19)
