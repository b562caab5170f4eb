"""Breaks the table on purpose: the simulator must notice, and name the broken promise."""

import pytest

from p2p_ttr.table import Table
from p2p_ttr.table.ballot import Ballot
from p2p_ttr.table.effects import Journal
from p2p_ttr.table.steps import rebuild
from tests.sim import batch
from tests.sim.violation import Violation
from tests.sim.world import SPRINT, Setting, open_world


def first_broken_promise(seeds):
    with pytest.raises(Violation) as caught:
        for seed in seeds:
            batch.play(batch.setting_for(seed, SPRINT), seed)
    return caught.value.promise


def seeds_from(likely):
    """Any change to the table changes what a seed does, so the search goes on from there."""
    return range(likely, likely + 400)


def test_sending_before_the_journal_is_noticed(monkeypatch):
    drain = Table.drain
    monkeypatch.setattr(
        Table, "drain", lambda table: sorted(drain(table), key=lambda e: isinstance(e, Journal))
    )
    assert first_broken_promise(seeds_from(0)) == "unsaved"


def test_ignoring_the_lock_of_a_vote_is_noticed(monkeypatch):
    monkeypatch.setattr(Ballot, "allows", lambda ballot, gone: True)
    assert first_broken_promise(seeds_from(46)) in ("fork", "two results")


def test_forgetting_the_journal_on_restart_is_noticed(monkeypatch):
    monkeypatch.setattr(Table, "_recall", lambda table, raw: None)
    assert first_broken_promise(seeds_from(22)) in ("signed twice", "voted twice")


def test_a_rebuild_that_deals_held_cards_again_is_noticed(monkeypatch):
    def drop_any(protocol_state, pile, taken):
        yield from ()
        return pile[len(taken) :]

    monkeypatch.setattr(rebuild, "_without", drop_any)
    with open_world(Setting(SPRINT), 0) as world, pytest.raises(Violation, match="stock"):
        world.run_until(lambda: world.players[0].table.replica.step == 12)
        world.players[2].end("gone for good")
        world.finish()
