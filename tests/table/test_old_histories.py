"""A log that goes back opens no pile twice, and makes no honest peer sign twice."""

import pytest
from msgspec.structs import replace

from engine import Draw, Tickets
from p2p_ttr.review.replay import verified
from p2p_ttr.table.presence import AWAY_AFTER
from p2p_ttr.table.steps.piles import Kind
from p2p_ttr.table.waiting import ENDING_PATIENCE
from p2p_ttr.wire.messages import Reveal, Shares
from p2p_ttr.wire.pings import Ping
from tests.table.party import Party, any_move, go_back

pytestmark = [pytest.mark.usefixtures("fast"), pytest.mark.parametrize("protocol", [1, 2])]


def always(action):
    return lambda game, seat, rng: (
        action if action in game.legal(seat) else any_move(game, seat, rng)
    )


def top_cards(peer):
    return {slot.cipher for slot in peer.replica.protocol_state.piles.draw[Kind.CARD]}


def hand(peer):
    return {slot.cipher for slot in peer.replica.protocol_state.piles.held[peer.number].hand}


def eve_draws_twice(protocol):
    party = Party(2, protocol=protocol)
    eve = party.pause_at_turn(party.eve).eve
    fork = eve.replica.step
    eve.policy, eve.plays = always(Draw()), True
    return party.pause_at_turn(party.ann), fork


def test_a_lost_tail_of_the_record_comes_back_and_play_goes_on(protocol):
    party, fork = eve_draws_twice(protocol)
    go_back(party.ann, fork)
    party.ann.plays = True
    assert (party.finish().ann.result.audit, party.ann.replica.gone) == ("ok", ())


def test_no_share_is_given_in_another_history_and_new_piles_are_the_way_on(protocol):
    party, fork = eve_draws_twice(protocol)
    ann, eve = party.ann, party.eve
    go_back(ann, fork)
    go_back(eve, fork, journal=0)
    party.wire.clear()
    signed, old_pile = ann.journal[:], top_cards(ann)
    eve.policy, ann.plays = always(Tickets()), True
    party.wait(2 * AWAY_AFTER)
    assert ann.replica.step == fork + 1 and ann.journal == signed
    assert ann.table.turns.is_stranded

    ann.table.wish_retired(eve.number)
    party.finish([ann])
    assert ann.result.split and old_pile.isdisjoint(hand(ann))


def test_a_record_that_nobody_can_supply_is_no_dead_end(protocol, tmp_path):
    party = Party(protocol=protocol)
    fork = party.pause_at_turn(party.eve).eve.replica.step
    party.eve.policy, party.eve.plays = always(Draw()), True
    party.pause_at_turn(party.bob)
    for peer in party.honest:
        go_back(peer, fork)
    party.wire.clear()
    old_pile = top_cards(party.ann)
    party.bob.plays = True
    party.go_on_without(party.eve).pause_at_turn(party.ann)
    assert old_pile.isdisjoint(top_cards(party.ann))
    party.ann.restart()
    party.ann.plays = True
    assert not verified(party.finish().ann.save(tmp_path))[1].split


def test_a_farewell_does_not_keep_piles_that_a_lost_step_had_opened(protocol):
    party = Party(protocol=protocol)
    ann, eve, bob = party.peers
    fork = party.pause_at_turn(eve).eve.replica.step
    eve.policy, eve.plays = always(Draw()), True
    party.pause_at_turn(bob)
    go_back(ann, fork), go_back(bob, fork), go_back(eve, fork, journal=0)
    party.wire.clear()
    old_pile, bob.plays, eve.plays = top_cards(ann), True, False
    eve.table.leave()
    assert old_pile.isdisjoint(top_cards(party.pause_at_turn(ann).ann))


def test_a_peer_whose_seed_is_public_plays_no_other_ending(protocol):
    party, fork = eve_draws_twice(protocol)
    ann, eve = party.ann, party.eve
    ann.plays = True
    party.finish()
    assert isinstance(party.roster.open_step(ann.journal[-1]).body.payload, Reveal)
    first, signed, whole_record = ann.result, ann.journal[:], eve.record
    go_back(ann, fork)
    go_back(eve, fork, journal=0)
    party.wire.clear()
    eve.policy = always(Tickets())
    party.wait(AWAY_AFTER).go_on_without(eve).wait(ENDING_PATIENCE + 5)
    assert ann.journal == signed and ann.table.ending_is_lost

    ann.record = whole_record
    ann.restart()
    assert ann.result == first


def test_the_pile_that_a_cheat_looked_into_is_not_used_after_its_step_is_undone(protocol):
    party = Party(protocol=protocol)
    ann, eve, bob = party.peers
    fork = party.pause_at_turn(eve).eve.replica.step
    eve.online = bob.online = False
    second = eve.move_message(Tickets())
    eve.send(ann, eve.move_message(Draw()))
    party.wait(1)
    assert isinstance(party.roster.open_step(ann.journal[-1]).body.payload, Shares)
    eve.send(ann, second)
    party.run(lambda: ann.halted).ann.restart()
    signed = ann.journal[:]

    # Bob covers for Eve: he says that he has gone on, so Ann takes her second move.
    ahead = Ping(99, 1, fork + 1, bytes(32), (), (0, 1), (), (), ())
    for beat in range(1, 4):
        bob.send(ann, bob.sign(replace(ahead, beat=beat)), second)
        party.wait(1)
    assert ann.replica.step == fork + 1 and ann.journal == signed


def a_backup_misses_one_move(protocol, size, whole=True):
    """Only Eve has Ann's draw, and she is out of reach."""
    party = Party(size, protocol=protocol)
    ann, eve = party.ann, party.eve
    step, kept = party.pause_at_turn(ann).ann.replica.step, len(ann.journal)
    stale = ann.received[-2 * size :]
    for peer in party.peers[2:]:
        peer.online = False
    ann.table.choose(0, Draw())
    party.run(lambda: eve.replica.step > step)
    move, eve.online = ann.journal[kept], False
    party.wire.clear()
    go_back(ann, step, kept, whole)
    party.wire.extend((eve, ann, frame) for frame in stale)  # they were queued for her
    for peer in party.peers[2:]:
        peer.online = True
    ann.policy, ann.plays = always(Tickets()), True
    return party, step, move


@pytest.mark.parametrize("size", [2, 3])
def test_after_a_restart_no_move_is_made_until_all_have_confirmed_the_position(protocol, size):
    party, step, move = a_backup_misses_one_move(protocol, size)
    party.wait(30)
    assert party.ann.replica.step == step and party.ann.table.confirmation.awaited == (1,)
    party.eve.online = True
    assert party.finish().ann.replica.steps[step] == {0: move}
    assert party.eve.result.audit == "ok"


def test_a_peer_that_waits_for_confirmation_can_vote(protocol):
    party, *_ = a_backup_misses_one_move(protocol, 3)
    result = party.go_on_without(party.eve).finish().ann.result
    assert (result.audit, result.retired, result.split) == ("ok", ("Eve",), False)


def test_a_peer_alone_at_its_table_moves_at_once_after_a_restart(protocol):
    party = Party(2, protocol=protocol)
    ann = party.pause_at_turn(party.ann).ann
    party.go_on_without(party.eve).run(lambda: ann.replica.gone and ann.table.turns.deciders)
    ann.restart()
    ann.work()
    assert ann.table.turns.deciders == [0]


@pytest.mark.parametrize("whole", [True, False])
def test_a_move_that_a_damaged_journal_may_have_lost_is_known_as_such(protocol, whole):
    party, step, _ = a_backup_misses_one_move(protocol, 2, whole)
    ann, eve = party.ann, party.eve
    go_back(eve, step, journal=0)  # she hides the move
    ann.plays, eve.online = False, True
    party.run(lambda: ann.table.turns.deciders)
    assert ann.table.confirmation.may_have_moved == (not whole)
    ann.plays = True
    party.pause_at_turn(ann, after=step + 3)
    assert not ann.table.confirmation.may_have_moved


@pytest.mark.parametrize(
    ("action", "by_a_bot"), [(Draw(), False), (Tickets(), False), (Draw(), True)]
)
def test_a_lost_move_that_a_rival_hid_is_safe_only_if_it_is_made_alike(protocol, action, by_a_bot):
    party, step, first = a_backup_misses_one_move(protocol, 2, whole=False)
    ann, eve = party.ann, party.eve
    go_back(eve, step, journal=0)
    ann.plays, eve.online = False, True
    party.run(lambda: ann.table.turns.deciders).ann.table.choose(0, action, for_person=by_a_bot)
    party.run(lambda: eve.replica.step > step).ann.send(eve, first)
    is_alike = action == Draw() and not (by_a_bot and protocol == 2)
    assert (party.wait(1).eve.verdict is None) == is_alike


def test_only_the_first_moves_after_a_damaged_journal_wait_for_pings(protocol):
    party = Party(2, protocol=protocol)
    ann = party.pause_at_turn(party.ann).ann
    go_back(ann, None, len(ann.journal) - 1, whole=False)
    ann.plays, began = True, party.now
    assert party.finish().now - began <= 3


def test_a_run_with_a_lower_number_is_heard_through_a_relay(protocol, monkeypatch):
    party = Party(protocol=protocol)
    ann, eve, bob = party.peers
    party.pause_at_turn(ann).on_turn = lambda: drop_frames_between(party, ann, bob)
    bob.table.chat("before")
    party.wait(AWAY_AFTER)
    # As with an older copy of its notes, and a clock that was set back.
    monkeypatch.setattr(bob, "_runs", -1)
    bob.restart()
    bob.table.chat("after")
    party.wait(AWAY_AFTER + 1).bob.table.chat("again")
    assert party.wait(1).ann.table.absence(bob.number) is None
    assert ann.chat[-1] == "again" and eve.chat == ["before", "after", "again"]


def drop_frames_between(party, *pair):
    kept = [each for each in party.wire if {*each[:2]} != {*pair}]
    party.wire.clear()
    party.wire.extend(kept)


def test_a_rival_who_has_gone_back_cant_silence_the_warning_of_a_lost_move(protocol):
    party = Party(2, protocol=protocol)
    ann, eve = party.peers
    step = party.pause_at_turn(ann).ann.replica.step
    go_back(eve, 0, journal=0)
    go_back(ann, step, whole=False)
    work, eve.table.turns.work = eve.table.turns.work, lambda: False
    party.wait(3)
    assert (eve.replica.step, ann.table.turns.deciders) == (0, [])
    eve.table.turns.work = work
    party.run(lambda: ann.table.turns.deciders)
    assert ann.table.confirmation.may_have_moved
