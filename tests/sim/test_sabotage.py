"""Breaks the table on purpose: the simulator must notice, and name the broken promise."""

import pytest

from p2p_ttr.table import Replica, Table
from p2p_ttr.table.ballot import Ballot
from p2p_ttr.table.confirmation import Confirmation
from p2p_ttr.table.dismissals import Dismissals
from p2p_ttr.table.effects import Journal
from p2p_ttr.table.own_history import OwnHistory
from p2p_ttr.table.presence import Presence
from p2p_ttr.table.stalling import Stalls
from p2p_ttr.table.steps import hand_over, rebuild
from tests.sim import batch
from tests.sim.boards import ISLAND, SPRINT
from tests.sim.violation import Violation
from tests.sim.world import Setting, open_world


def first_broken_promise(likely, **setting):
    """Any change to the table changes what a seed does, so the search goes on from there."""
    with pytest.raises(Violation) as caught:
        for seed in range(likely, likely + 200):
            batch.play(Setting(ISLAND, **setting), seed)
    return caught.value.promise


def test_sending_before_the_journal_is_noticed(monkeypatch):
    drain = Table.drain
    monkeypatch.setattr(
        Table, "drain", lambda table: sorted(drain(table), key=lambda e: isinstance(e, Journal))
    )
    assert first_broken_promise(0) == "unsaved"


def test_ignoring_the_lock_of_a_vote_is_noticed(monkeypatch):
    monkeypatch.setattr(Ballot, "allows", lambda ballot, gone: True)
    assert first_broken_promise(35, faults=("sleep",)) in ("fork", "two results")


def test_forgetting_the_journal_on_restart_is_noticed(monkeypatch):
    monkeypatch.setattr(Table, "_recall", lambda table, raw: None)
    assert first_broken_promise(0, faults=("crash all",)) in ("signed twice", "voted twice")


def test_opening_a_pile_again_after_a_lost_tail_is_noticed(monkeypatch):
    monkeypatch.setattr(OwnHistory, "may_sign", True)
    lie = {"liars": 1, "lies": ("another history",)}
    assert first_broken_promise(0, peers=2, faults=("lost tail",), **lie) == "opened twice"


def test_believing_an_old_vote_is_noticed(monkeypatch):
    monkeypatch.setattr(Dismissals, "_stands", lambda dismissals, shown: True)
    assert (
        first_broken_promise(16, faults=("sleep",), liars=1, lies=("replays votes",)) == "put out"
    )


def test_waiting_for_ever_for_a_vote_is_noticed(monkeypatch):
    monkeypatch.setattr(Ballot, "holdouts", set())
    lie = {"liars": 1, "lies": ("never votes",)}
    assert first_broken_promise(5, faults=("gone for good",), **lie) == "stuck"


def test_moving_at_once_from_an_old_backup_is_noticed(monkeypatch):
    monkeypatch.setattr(Confirmation, "allows_move", True)
    assert first_broken_promise(7, faults=("old backup",)) == "accused"


def test_a_new_deal_for_one_who_hands_over_is_noticed(monkeypatch):
    monkeypatch.setattr(hand_over, "_next_seal", lambda protocol_state: None)
    assert first_broken_promise(0, faults=("hand over",)) == "not handed over"


def test_a_second_score_sheet_that_is_not_marked_is_noticed(monkeypatch):
    monkeypatch.setattr(Replica, "may_have_rival", False)
    assert first_broken_promise(0, faults=("partition",)) == "two results"


def test_a_vote_on_a_thinker_is_noticed(monkeypatch):
    monkeypatch.setattr(Stalls, "had_its_grace", lambda stalls, peer: True)
    assert first_broken_promise(0, faults=("long thinking",)) == "put out"


def test_a_rebuild_that_deals_held_cards_again_is_noticed(monkeypatch):
    def drop_any(protocol_state, pile, taken):
        yield from ()
        return pile[len(taken) :]

    monkeypatch.setattr(rebuild, "_without", drop_any)
    with open_world(Setting(SPRINT), 0) as world, pytest.raises(Violation, match="stock"):
        world.run_until(lambda: world.players[0].table.replica.step == 12)
        world.players[2].end("gone for good")
        world.finish()


def test_two_pings_for_one_beat_turn_no_honest_laptop_against_another(monkeypatch):
    setting = Setting(ISLAND, peers=4, protocol=1, liars=1)
    batch.play(setting, 8383)
    monkeypatch.setattr(Presence, "_outranks", lambda *_: False)
    with pytest.raises(Violation, match="put out"):
        batch.play(setting, 8383)
