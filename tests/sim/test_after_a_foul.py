"""A peer that has misbehaved can't keep the others from going on without it."""

import math

import pytest

from p2p_ttr.table.stalling import GRACE, STALL_AFTER
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.messages import Batch, Play, StepBody
from tests.sim.boards import SPRINT
from tests.sim.network import between
from tests.sim.world import Setting, open_world


@pytest.fixture
def world(monkeypatch):
    """All wait for their first tickets to be chosen, and the referee lets accusations pass."""
    with open_world(Setting(SPRINT), 0) as world:
        monkeypatch.setattr(world.mischief, "calm_from", math.inf)
        for laptop in world.players:
            laptop.person.moves, laptop.person.patience = False, math.inf
        world.run_until(lambda: all(laptop.table.turns.deciders for laptop in world.players))
        for name in ("on_work", "on_notice", "on_start", "on_send"):
            monkeypatch.setattr(world.referee, name, lambda *_: None)
        yield world


def tell(world, author, listener, *bodies):
    identity, peer = author.disk.files.identity, author.table.me
    messages = tuple(world.roster.sign(identity, peer, body) for body in bodies)
    listener.receive(author.link_key, pack(Batch(world.roster.game, messages)))
    world.run_for(1)


def catch_signing_twice(world, cheat, witness):
    head = world.roster.game
    tell(world, cheat, witness, *(StepBody(0, head, bytes([n] * 32), Play(())) for n in (1, 2)))
    assert witness.table.turns.verdict.culprit == cheat.table.me


def test_a_known_cheat_is_heeded_only_to_keep_up_with_the_others(world):
    ada, bo, cy = world.players
    bo.sleep()
    cy.sleep()
    ada.person.moves = True  # after a restart she would wait for Cy's word
    world.run_for(1)
    catch_signing_twice(world, bo, ada)
    ada.crash()
    world.run_for(1)
    ada.start()
    bo.wake()
    step = ada.table.replica.step
    ada.person.moves = bo.person.moves = True
    world.run_for(3)
    assert (ada.table.replica.missing, bo.table.replica.missing) == ((1, 2), (2,))
    world.network.cut(links := between([ada], [bo, cy]))
    cy.person.moves = True
    cy.wake()
    world.run_for(2)
    tell(world, ada, cy, ada.table.replica.accepted[0].body)
    assert cy.table.replica.step > step
    world.network.mend(links)
    world.run_for(3)
    assert ada.table.replica.step > step


def test_a_peer_that_was_away_is_shown_the_proof_of_a_cheat(world):
    ada, bo, cy = world.players
    bo.sleep()
    cy.sleep()
    catch_signing_twice(world, bo, ada)
    ada.crash()
    ada.start()
    world.run_for(1)
    cy.wake()
    world.run_for(3)
    assert cy.table.turns.verdict.culprit == 1


def test_a_state_that_differs_halts_the_game_once_and_then_its_author_can_be_retired(world):
    ada, bo, cy = world.players
    bo.game.work = bo.game.answer  # its program stays on, whatever it is shown
    replica = bo.table.replica
    wrong = StepBody(replica.step, replica.head, bytes(32), Play(()))
    tell(world, bo, ada, wrong)
    assert ada.table.turns.halted and cy.table.turns.halted
    for laptop in (ada, cy):
        laptop.crash()
    world.run_for(1)
    for laptop in (ada, cy):
        laptop.start()
        laptop.person.moves, laptop.person.patience = True, STALL_AFTER
    tell(world, bo, ada, wrong)
    world.run_for(STALL_AFTER + GRACE + 10)
    assert ada.finished and cy.finished and ada.table.replica.live == (0, 2)
