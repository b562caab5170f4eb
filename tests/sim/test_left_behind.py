"""A watcher does not stay at a table that the game has gone on without."""

import math

from p2p_ttr.table.presence import AWAY_AFTER
from tests.sim.boards import SPRINT
from tests.sim.network import between
from tests.sim.world import Setting, open_world


def test_a_watcher_is_led_to_those_who_went_on():
    with open_world(Setting(SPRINT, peers=2, watchers=1), 0) as world:
        (ada, bo), [watcher] = world.players, world.watchers
        for laptop in (ada, bo):
            laptop.person.moves, laptop.person.patience = False, math.inf
        world.network.cut(to_bo := between([watcher], [bo]))
        world.run_until(lambda: ada.table.turns.deciders and bo.table.turns.deciders)
        world.network.cut(apart := between([ada], [bo]))
        bo.person.patience = AWAY_AFTER
        world.run_until(lambda: bo.table.replica.gone)
        world.network.mend([*apart, *to_bo])
        world.run_for(AWAY_AFTER)
        assert ada.table.left_behind_by == (1,)
        assert (watcher.table.replica.gone, watcher.table.feeder) == ((0,), bo.link_key)
