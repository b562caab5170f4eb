"""Nobody holds up a table for ever, and no connected honest laptop loses its seat."""

from random import Random

import pytest
from msgspec.structs import replace

from engine import Draw, Tickets
from p2p_ttr.table.presence import AWAY_AFTER
from p2p_ttr.table.stalling import GRACE, STALL_AFTER, WARNING
from p2p_ttr.wire.messages import Dismissal, Vote
from p2p_ttr.wire.pings import Ping
from tests.table.party import Party, any_move, go_back

pytestmark = pytest.mark.usefixtures("fast")
both_protocols = pytest.mark.parametrize("protocol", [1, 2])


def wait(party, seconds):
    """With half as many pings as `Party.wait`, and no laptop deaf for long enough to notice."""
    deadline = party.now + seconds
    while party.now < deadline:
        party.now += 1
        party.wait(1)
    return party


def runs_its_bot(peer):
    def prepare():
        for seat in peer.table.hurry.seats.intersection(peer.table.turns.deciders):
            peer.table.choose(seat, any_move(peer.replica.game, seat, Random(0)))

    peer.prepare = prepare


def ask(askers, *slow):
    for asker in askers:
        for peer in slow:
            asker.table.wish_retired(peer.number)


def ping_from(peer, **changes):
    replica = peer.replica
    ping = Ping(10**6, 1, replica.step, replica.head, (), (0, 1, 2, 3), (), (), ())
    return peer.sign(replace(ping, **changes))


def ann_thinks(size=3, protocol=2):
    party = Party(size, protocol=protocol)
    runs_its_bot(party.pause_at_turn(party.ann).ann)
    return party, party.ann.replica.step


@both_protocols
def test_a_thinker_whom_all_ask_is_warned_and_her_bot_finishes_that_one_turn(protocol):
    party, step = ann_thinks(protocol=protocol)
    ann, eve, bob = party.peers
    wait(party, STALL_AFTER + 2)
    assert eve.table.absence(0) >= STALL_AFTER and not eve.table.is_lost(0)
    ask([eve], ann)
    assert wait(party, GRACE + 4).ann.table.hurry.ends_at is None

    ask([bob], ann)
    party.run(lambda: ann.table.hurry.ends_at)
    assert wait(party, WARNING - 2).ann.replica.step == step
    party.run(lambda: ann.replica.game.state.turn == 1).run(lambda: ann.table.turns.deciders)
    assert not ann.table.hurry.seats and not eve.table.ballot.wish
    assert not any(party.roster.open_step(raw).vote for raw in eve.journal + bob.journal)


def test_a_rival_who_asks_early_gets_no_bots_move():
    party, step = ann_thinks(2)
    for beat in range(1, 40):
        party.eve.send(party.ann, ping_from(party.eve, beat=beat, wish=(0,)))
        wait(party, 2)
    assert (party.ann.table.hurry.ends_at, party.ann.replica.step) == (None, step)


def test_a_thinker_who_restarted_gets_her_own_five_minutes():
    party, step = ann_thinks()
    wait(party, STALL_AFTER + 2).ann.restart()
    ask(party.peers[1:], party.ann)
    assert wait(party, STALL_AFTER - 2).ann.replica.step == step
    party.run(lambda: party.ann.replica.step > step)
    assert party.bob.replica.gone == ()


@both_protocols
def test_a_laptop_that_does_not_get_on_after_its_warning_is_put_out(protocol):
    party = Party(protocol=protocol)
    wait(party.pause_at_turn(party.eve), STALL_AFTER + 2)
    ask(party.honest, party.eve)
    assert not wait(party, GRACE - 2).ann.replica.gone
    assert party.finish(party.honest).ann.result.retired == ("Eve",)


def dee_goes_and_the_honest_wish_it(party):
    ann, _, bob, dee = party.peers
    party.pause_at_turn(dee)
    dee.online = False
    ask([ann, bob], wait(party, AWAY_AFTER + 2).peers[3])
    return ann, bob


@pytest.mark.parametrize("says_she_will", [False, True])
def test_one_who_never_votes_can_be_put_out(says_she_will):
    party = Party(4, protocol=2)
    stayers, eve = dee_goes_and_the_honest_wish_it(party), party.eve
    if says_she_will:
        eve.table.ballot.due_vote = lambda: None
        eve.table.wish_retired(3)
    eve.table.hurry.note_ping = lambda *_: None
    wait(party, STALL_AFTER + 4)
    assert [party.ann.table.absence(peer) is not None for peer in (1, 2)] == [True, False]
    ask(stayers, eve)
    assert party.finish(stayers).ann.result.retired == ("Eve", "Dee")


def test_the_laptop_of_one_who_is_not_there_to_vote_votes_after_its_warning():
    party = Party(4, protocol=2)
    stayers = dee_goes_and_the_honest_wish_it(party)
    ask(stayers, wait(party, STALL_AFTER + 4).eve)
    assert party.finish().ann.result.retired == ("Dee",)


def test_a_lone_vote_makes_its_signer_look_away_and_not_those_whom_it_names():
    party = Party(4)
    ann, eve, bob, dee = party.peers
    party.pause_at_turn(dee)
    eve.online = False
    eve.send(bob, eve.step_message(Vote((0, 3), ())))
    dee.table.leave()
    party.wait(2)
    assert bob.table.absence(ann.number) is None and bob.table.absence(eve.number) is not None


def test_to_wait_for_the_word_of_one_who_is_away_is_no_stalling():
    party, step = ann_thinks()
    ann, eve, bob = party.peers
    eve.online, ann.plays = False, True
    ann.restart()
    party.wire.clear()
    assert wait(party, STALL_AFTER + 10).ann.replica.step == step
    assert bob.table.absence(ann.number) is None


def eve_never_confirms(party):
    eve = party.eve
    stale = eve.table.presence.runs
    eve.outgoing = lambda raw, _: [
        eve.sign(replace(body, runs=stale))
        if isinstance(body := party.roster.open(raw)[1], Ping)
        and raw.startswith(eve.journal[0][:9])
        else raw
    ]


def test_one_who_never_confirms_a_position_costs_nobody_a_seat():
    party, step = ann_thinks()
    ann, _, bob = party.peers
    eve_never_confirms(party)
    ann.restart()
    assert wait(party, STALL_AFTER + 4).ann.replica.step == step
    ask([bob], ann)
    party.run(lambda: ann.replica.step > step).run(lambda: ann.table.turns.deciders)
    assert bob.replica.gone == ()


def test_a_rival_who_never_confirms_cant_have_a_bot_choose_a_lost_move_unwarned():
    party, step = ann_thinks(2)
    ann = party.ann
    eve_never_confirms(party)
    go_back(ann, step, whole=False)
    ask([wait(party, STALL_AFTER + 4).eve], ann)
    party.run(lambda: ann.table.hurry.ends_at)
    assert wait(party, 2).ann.table.turns.deciders == [0]
    assert ann.table.confirmation.may_have_moved and not ann.table.hurry.seats


def test_one_who_was_put_out_cant_have_a_laptop_vote():
    party = Party(protocol=2)
    ann, eve, bob = party.peers
    party.pause_at_turn(ann).go_on_without(eve).run(lambda: ann.replica.gone)
    party.run(lambda: ann.table.turns.deciders).bob.online = False
    wait(party, STALL_AFTER + 2)
    here = {"step": ann.replica.step, "previous": ann.replica.head}
    eve.send(ann, ping_from(eve, **here, wish=(0, 1, bob.number)))
    assert wait(party, WARNING + 4).ann.replica.gone == (eve.number,)


def test_a_laptop_that_needs_new_piles_joins_no_vote_against_a_player_who_is_there():
    party = Party(protocol=2)
    ann, eve, bob = party.peers
    fork = party.pause_at_turn(eve).eve.replica.step
    eve.online = bob.online = False
    eve.send(ann, eve.move_message(Draw()))
    party.wait(1).wire.clear()
    go_back(ann, fork)
    eve.online = bob.online = True
    eve.table.choose(eve.number, Tickets())
    assert wait(party, STALL_AFTER + 4).ann.table.waiting.is_stranded
    eve.send(ann, ping_from(eve, run=1, wish=(0, bob.number)))
    assert wait(party, WARNING + 4).ann.table.ballot.wish == ()


def bob_votes_and_eve_keeps_her_vote_back(party):
    ann, eve, bob = party.peers
    party.pause_at_turn(eve)
    ann.online = False
    party.run(lambda: bob.table.absence(0) is not None)
    bob.table.wish_retired(0)
    eve.table.ballot.add = lambda _: False
    eve.send(bob, ping_from(eve, run=1, beat=eve.table._beat + 1, wish=(0,)))
    party.wait(1)
    assert party.roster.open_step(bob.journal[-1]).vote
    ann.online = True
    return Dismissal(party.roster.game, (eve.step_message(Vote((0,), ())), bob.journal[-1]))


@both_protocols
def test_a_vote_from_which_its_signer_was_released_dismisses_nobody(protocol):
    party = Party(protocol=protocol)
    ann, eve, bob = party.peers
    dismissal = bob_votes_and_eve_keeps_her_vote_back(party)
    eve.send_frame(ann, dismissal)
    assert not party.wait(2).ann.table.dismissed_by

    eve.plays = True
    party.pause_at_turn(ann, after=eve.replica.step + 10)
    bob.online = eve.online = False
    ann.restart()
    eve.send_frame(ann, dismissal)
    assert not party.wait(2 * AWAY_AFTER).ann.table.dismissed_by


def test_a_dismissal_is_certain_once_a_majority_has_shown_it():
    party = Party()
    ann, eve, bob = party.peers
    party.pause_at_turn(eve).go_on_without(ann).run(lambda: eve.replica.gone and bob.replica.gone)
    party.wire.clear()
    ann.online, bob.online = True, False
    party.run(lambda: ann.table.dismissals.is_by_majority)
    assert not ann.table.dismissals.is_certain
    bob.online = True
    party.run(lambda: ann.table.dismissals.is_certain)
