"""Orders of events that a table must survive, and that seeds hit too seldom to rely on."""

import math
from contextlib import ExitStack

import pytest

from p2p_ttr.table.presence import AWAY_AFTER
from p2p_ttr.table.stalling import STALL_AFTER
from p2p_ttr.wire.messages import StepBody, Vote
from tests.sim.boards import SPRINT
from tests.sim.network import between
from tests.sim.world import Setting, open_world

LONG_ENOUGH = AWAY_AFTER + 2


@pytest.fixture
def table_of():
    """Nobody there votes until the test says so."""
    with ExitStack() as stack:

        def seat(peers):
            world = stack.enter_context(open_world(Setting(SPRINT, peers=peers), 0))
            for laptop in world.players:
                laptop.person.patience = math.inf
            return world, *world.players

        yield seat


def wish(laptops, *leavers):
    for laptop in laptops:
        for leaver in leavers:
            assert laptop.table.absence(leaver.table.me) is not None
            laptop.table.wish_retired(leaver.table.me)


def lose_patience(world):
    for laptop in world.players:
        laptop.person.patience = AWAY_AFTER


def step_of(laptop):
    return laptop.table.replica.step


def wait_for_turn_of(world, laptop):
    """The first tickets are chosen by then, and the laptop has yet to move."""
    laptop.person.moves = False
    world.run_until(lambda: laptop.table.turns.deciders)
    laptop.person.moves = True
    world.run_until(lambda: not laptop.table.turns.deciders)
    laptop.person.moves = False
    world.run_until(lambda: laptop.table.turns.deciders)


def move_once(world, laptop):
    step, laptop.person.moves = step_of(laptop), True
    laptop.stir()
    world.run_until(lambda: step_of(laptop) > step)
    laptop.person.moves = False
    return laptop.table.replica.steps[step]


def forget_the_last_move(world, laptop, record_before):
    laptop.crash()
    laptop.disk.record.write_bytes(record_before)
    laptop.disk.journal.write_bytes(laptop.disk.journal.read_bytes()[:-1])
    world.referee.on_setback(laptop, journal=True)
    laptop.person.moves = True


@pytest.mark.parametrize("restart", [False, True])
def test_a_half_cast_vote_on_one_who_came_back_does_not_block_the_vote_on_another(
    table_of, restart
):
    world, ada, bo, cy, di = table_of(4)
    cy.sleep()
    di.end("gone for good")
    world.run_for(LONG_ENOUGH)
    world.network.cut([(ada, bo), (ada, cy)])
    wish([ada, bo], cy, di)
    world.run_until(lambda: ada.table.ballot.my_vote)
    cy.wake()
    world.run_for(3)
    assert (bo.table.ballot.wish, bo.table.ballot.my_vote) == ((3,), ())
    for laptop in (ada, bo) if restart else ():
        laptop.crash()
        laptop.start()
    world.network.mend([(ada, bo), (ada, cy)])
    lose_patience(world)
    assert (0, 1) in [side.live for side in world.finish()]


def test_peers_that_each_voted_on_the_next_are_not_locked_for_ever(table_of):
    world, *laptops = table_of(3)
    # Each acted on a wish that had lapsed by the time that it arrived.
    for laptop, leaver in zip(laptops, (1, 2, 0), strict=True):
        replica, disk = laptop.table.replica, laptop.disk
        body = StepBody(0, replica.head, replica.state_hash, Vote((leaver,), ()))
        disk.append(disk.journal, world.roster.sign(disk.files.identity, replica.me, body))
        disk.sync(disk.journal)
        laptop.crash()
        laptop.start()
    lose_patience(world)
    assert world.finish()


def two_vote_and_the_third_does_not(world, ada, bo, cy, di):
    """Then Ada is cut off, and Di comes back with the message that ends step 0."""
    di.sleep()
    world.run_for(LONG_ENOUGH)
    world.network.cut([(ada, cy), (bo, cy)])
    wish([ada, bo, cy], di)
    world.run_for(2)
    assert [laptop.table.ballot.my_vote for laptop in (ada, bo, cy)] == [(3,), (3,), ()]
    world.network.mend([(ada, cy)])
    world.network.cut([*between([ada], world.players), (di, bo), (bo, di)])
    di.wake()


def test_a_voter_is_released_only_by_an_ending_that_is_on_disk(table_of, monkeypatch):
    world, ada, bo, cy, di = table_of(4)
    two_vote_and_the_third_does_not(world, ada, bo, cy, di)
    world.network.mend([(di, bo)])
    world.network.cut([(di, cy)])
    world.run_until(lambda: not bo.table.replica.missing or cy.table.absence(3) is None)
    world.network.mend([(di, cy)])
    saved, sync = cy.disk.record.read_bytes(), cy.disk.sync

    def die_before_the_sync(path):
        if step_of(cy) and path == cy.disk.record:
            cy.crash()
            cy.disk.record.write_bytes(saved)
        sync(path)

    monkeypatch.setattr(cy.disk, "sync", die_before_the_sync)
    world.run_until(lambda: not cy.running)
    world.run_for(3)
    assert (step_of(bo), bo.table.replica.missing) == (0, ())


def test_a_peer_that_lost_its_record_does_not_complete_a_vote_that_a_voter_has_left(table_of):
    world, ada, bo, cy, di = table_of(4)
    two_vote_and_the_third_does_not(world, ada, bo, cy, di)
    world.run_until(lambda: step_of(bo) == 1)
    di.end("gone for good")
    bo.sleep()
    cy.crash()
    cy.disk.record.unlink()
    world.network.mend([*between([ada], world.players), (bo, cy)])
    cy.start()
    world.run_for(LONG_ENOUGH)
    wish([cy], di)
    world.run_for(3)
    bo.wake()
    lose_patience(world)
    assert [side.live for side in world.finish()] == [(0, 1, 2)]


def test_a_peer_that_lost_its_record_does_not_join_one_whom_it_has_voted_out(table_of):
    world, ada, bo, cy = table_of(3)
    world.network.cut([(ada, cy), (bo, cy)])
    world.run_for(1)
    cy.sleep()
    world.run_for(LONG_ENOUGH)
    wish([ada, bo], cy)
    world.run_until(lambda: ada.finished and bo.finished)
    assert (ada.table.replica.retirements[0].step, step_of(cy)) == (3, 0)
    ada.end("went home")
    bo.crash()
    bo.disk.record.unlink()
    world.network.mend([(bo, cy)])
    bo.start()
    cy.wake()
    lose_patience(world)
    assert [side.live for side in world.finish() if not side.split] == [(0, 1)]


def test_a_wish_does_not_let_a_peer_choose_again_what_its_journal_lost(table_of):
    world, ada, bo, cy = table_of(3)
    wait_for_turn_of(world, ada)
    world.run_for(2)
    step, record = step_of(ada), ada.disk.record.read_bytes()
    world.network.cut(links := [(ada, cy), (bo, cy)])
    move = move_once(world, ada)
    world.run_until(lambda: step_of(bo) > step)
    bo.sleep()
    forget_the_last_move(world, ada, record)
    world.network.mend(links)
    ada.start()
    world.run_for(LONG_ENOUGH)
    wish([ada], bo)
    world.run_for(3)
    assert step_of(ada) == step
    bo.wake()
    [side] = world.finish()
    assert side.steps[step] == move


def test_a_move_that_the_journal_lost_is_found_where_it_came_early(table_of):
    world, ada, bo = table_of(2)
    ada.person.moves = False
    world.run_until(lambda: ada.table.turns.deciders and 1 in ada.table.replica.accepted)
    world.run_for(2)
    world.network.cut(between([ada], [bo]))
    world.run_for(0.3)
    move_once(world, ada)
    assert ada.table.turns.deciders, "with this seed, Ada begins"
    record = ada.disk.record.read_bytes()
    world.network.mend([(ada, bo)])
    step, move = step_of(ada), move_once(world, ada)
    world.run_for(0.1)
    assert (step_of(bo), len(bo.table.turns.inbox) > 0) == (step - 1, True)
    forget_the_last_move(world, ada, record)
    world.network.mend([(bo, ada)])
    world.network.cut([(ada, bo)])
    ada.start()
    world.run_for(3)
    assert step_of(ada) == step
    world.network.mend([(ada, bo)])
    [side] = world.finish()
    assert side.steps[step] == move


def test_one_who_hands_over_hears_of_it_even_if_the_stayer_is_soon_gone(table_of):
    world, ada, bo = table_of(2)
    wait_for_turn_of(world, bo)
    world.run_for(1.2)
    world.hand_over(bo)
    world.run_until(lambda: ada.finished)
    ada.end("went home")
    world.run_for(3)
    assert bo.fate == "handed over"


def test_time_asleep_counts_neither_as_a_stall_nor_as_a_withheld_seed(table_of):
    world, ada, bo = table_of(2)
    world.mischief.calm_from = math.inf
    world.run_until(lambda: bo.table.replica.auditing)
    world.network.cut([(bo, ada)])
    world.run_for(1)
    assert ada.table.replica.missing == (1,)
    ada.sleep()
    world.run_for(2 * STALL_AFTER)
    world.network.mend([(bo, ada)])
    ada.wake()
    world.finish()
    assert set(ada.table.replica.protocol_state.seeds) == {0, 1}


def test_a_dismissal_by_peers_that_we_then_retire_no_longer_counts(table_of):
    world, ada, bo = table_of(2)
    ada.person.moves = bo.person.moves = False
    world.run_until(lambda: ada.table.turns.deciders and bo.table.turns.deciders)
    world.network.cut([(bo, ada)])
    world.run_for(LONG_ENOUGH)
    wish([ada], bo)
    world.run_for(2)
    world.network.mend([(bo, ada)])
    world.run_for(LONG_ENOUGH)
    assert bo.table.dismissed_by == (0,)
    wish([bo], ada)
    world.run_for(2)
    ada.person.moves = bo.person.moves = True
    assert [(side.live, side.split) for side in world.finish()] == [((0,), True), ((1,), True)]
    assert (ada.fate, bo.fate) == ("", "")


def test_one_who_left_at_a_step_that_every_record_lost_is_not_waited_for(table_of):
    world, ada, bo, cy = table_of(3)
    wait_for_turn_of(world, bo)
    world.hand_over(bo)
    world.run_until(lambda: bo in world.referee.said_farewell)
    cy.end("gone for good")
    for laptop in (ada, bo):
        laptop.crash()
        laptop.disk.cut_record(1)
    world.run_for(1)
    for laptop in (ada, bo):
        laptop.start()
    lose_patience(world)
    assert [side.live for side in world.finish()] == [(0,)]


def test_a_watcher_names_no_cheat_when_the_last_player_goes_back_to_a_backup():
    with open_world(Setting(SPRINT, peers=2, watchers=1), 0) as world:
        ada, bo, watcher = world.laptops
        bo.end("gone for good")
        wait_for_turn_of(world, ada)
        step = step_of(ada)
        ada.disk.back_up()
        moves = set()
        while len(moves) < 2:
            moves.add(move_once(world, ada)[0])
            world.run_for(3)
            assert watcher.table.replica.steps[step][0] in moves and not watcher.table.turns.halted
            ada.crash()
            ada.disk.restore_backup()
            world.referee.on_setback(ada, journal=True)
            ada.start()
