"""No wish, ask or lone vote outlives its reason, and none costs a connected laptop its seat."""

import pytest

from p2p_ttr.table.presence import AWAY_AFTER
from p2p_ttr.table.stalling import GRACE, LONGEST_GRACE, STALL_AFTER, WARNING
from p2p_ttr.wire.messages import Vote
from tests.table.party import Party
from tests.table.test_stalling import ann_thinks, ask, both_protocols, wait

pytestmark = pytest.mark.usefixtures("fast")


def vote_alone(liar, *named):
    vote = liar.step_message(Vote(tuple(sorted(peer.number for peer in named)), ()))
    for peer in liar.party.peers:
        if peer is not liar:
            liar.send(peer, vote)
    liar.party.wait(1)


def never_gives_in(peer):
    peer.table.hurry.note_ping = lambda *_: None


def have_voted(*peers):
    return any(peer.party.roster.open_step(raw).vote for peer in peers for raw in peer.journal)


def goes_at_its_turn(party, peer):
    party.pause_at_turn(peer)
    peer.online = False
    return wait(party, AWAY_AFTER + 2)


@both_protocols
@pytest.mark.parametrize("vote_first", [True, False])
def test_a_lone_vote_against_a_thinker_leaves_her_the_warning_and_her_seat(protocol, vote_first):
    party, step = ann_thinks(protocol=protocol)
    ann, eve, bob = party.peers
    wait(party, STALL_AFTER + 2)
    if not vote_first:
        ask([eve, bob], ann)
    vote_alone(eve, ann)
    for _ in range(2):  # a player may well press twice
        ask([eve, bob], ann)
        assert not party.wait(2).bob.table.is_lost(ann.number)
    party.run(lambda: bob.replica.step > step)
    assert not bob.table.ballot.wish and not have_voted(bob)


def test_a_lone_vote_keeps_no_wish_alive_against_one_who_is_back():
    party = Party(protocol=2)
    ann, eve, bob = party.peers
    ask([bob], goes_at_its_turn(party, ann).ann)
    eve.table.ballot.add = lambda _: False  # else she would come to wish what she signed
    vote_alone(eve, ann)
    ann.online = True
    assert party.wait(2).bob.table.ballot.wish == bob.replica.gone == ()
    assert bob.table.absence(ann.number) is None


def test_a_wish_that_rests_on_a_vote_ends_with_the_step():
    party = Party(4, protocol=2)
    ann, eve, bob, dee = party.peers
    step = goes_at_its_turn(party, dee).bob.replica.step
    vote_alone(eve, ann)
    ask([bob], dee)
    ask([bob], eve)
    assert party.wait(3).bob.table.ballot.wish == (eve.number, dee.number)

    eve.online = False
    dee.send(bob, dee.move_message({"type": "tickets"}))
    party.run(lambda: bob.replica.step > step)
    assert bob.table.ballot.wish == (dee.number,)


def test_a_lone_vote_against_one_who_was_asked_and_gave_in_puts_out_its_signer():
    party = Party(4, protocol=2)
    ann, eve, bob, dee = party.peers
    ask([eve, bob], goes_at_its_turn(party, dee).peers[3])
    ask([eve, bob], wait(party, STALL_AFTER + 4).ann)
    eve.table.ballot.due_vote = lambda: None
    vote_alone(eve, ann, dee)
    wait(party, WARNING + 4)
    assert [bob.table.is_lost(peer.number) for peer in (ann, eve)] == [False, True]
    ask([ann, bob], eve)
    assert party.finish([ann, bob]).ann.result.retired == ("Eve", "Dee")


def test_a_vote_that_is_only_early_is_not_held_against_its_signer():
    party = Party(4, protocol=2)
    ann, eve, bob, dee = party.peers
    never_gives_in(eve)
    ask([ann, bob], goes_at_its_turn(party, dee).peers[3])
    ask([ann, bob], wait(party, STALL_AFTER + 4).eve)
    ann.table.waiting.may_vote = lambda: True
    party.run(lambda: ann.table.ballot.my_vote).wait(2)
    assert not bob.table.is_lost(ann.number)
    assert wait(party, GRACE).bob.replica.gone == (eve.number, dee.number)


@pytest.mark.full
def test_a_laptop_that_is_asked_drops_a_wish_that_the_others_do_not_share():
    party = Party(4, protocol=2)
    ann, eve, bob, dee = party.peers
    never_gives_in(eve)
    ask([ann], goes_at_its_turn(party, dee).peers[3])
    ask([ann], wait(party, STALL_AFTER + 4).eve)
    ask([bob], dee)
    eve.table.ballot.cheats.update((ann.number, dee.number))  # so she wishes them gone
    ask([bob], wait(party, STALL_AFTER + 4).ann)
    assert bob.table.ballot.wish == (ann.number, dee.number)
    assert wait(party, GRACE + 4).ann.table.ballot.wish == bob.table.ballot.wish == (dee.number,)


def test_a_staller_cant_make_its_only_rival_drop_the_ask():
    party = Party(2, protocol=2)
    ann, eve = party.peers
    never_gives_in(eve)
    eve.table.ballot.due_vote = lambda: None
    eve.table.ballot.cheats.add(party.pause_at_turn(eve).ann.number)
    ask([ann], wait(party, STALL_AFTER + 2).eve)
    assert wait(party, GRACE + 4).ann.replica.gone == (eve.number,)


@pytest.mark.full
@pytest.mark.parametrize("lid_shut_for", [0, 40])
def test_one_who_gives_in_between_two_votes_turns_no_voter_against_the_other(lid_shut_for):
    party = Party(4, protocol=2)
    ann, eve, bob, dee = party.peers
    never_gives_in(eve)
    ask(party.honest[:2], goes_at_its_turn(party, dee).peers[3])
    ask([ann, bob], wait(party, STALL_AFTER + 4).eve)
    bob.table.waiting.may_vote = lambda: False  # his count is a moment behind
    party.wait(2).bob.online = False
    wait(party, lid_shut_for).bob.online = True
    party.run(lambda: ann.table.ballot.my_vote)
    ask([eve], dee)
    party.wait(2)
    assert [bob.table.is_lost(peer.number) for peer in (ann, eve)] == [False, True]


@pytest.mark.parametrize("eve_votes_alone", [True, False])
@pytest.mark.full
def test_a_thinker_is_warned_though_one_whom_the_others_would_put_out_never_asks(eve_votes_alone):
    party, step = ann_thinks(4)
    _, eve, bob, dee = party.peers
    never_gives_in(eve)
    ask([bob, dee], wait(party, STALL_AFTER + 2).ann)
    if eve_votes_alone:
        vote_alone(eve, bob)
    else:
        wait(party, STALL_AFTER + 2)
    ask([bob, dee], eve)
    party.run(lambda: bob.replica.step > step)
    assert not have_voted(bob, dee)


@pytest.mark.full
def test_one_of_four_cant_hurry_a_thinker_by_naming_the_rest():
    party, step = ann_thinks(4)
    ann, eve, bob, dee = party.peers
    eve.table.ballot.due_vote = lambda: None
    ask([eve], wait(party, STALL_AFTER + 2).ann)
    ask([eve], *wait(party, STALL_AFTER + 2).peers[2:])
    assert party.wait(2).eve.table.ballot.wish == (ann.number, bob.number, dee.number)
    assert wait(party, GRACE).ann.replica.step == step


@pytest.mark.parametrize("eve_gives_in", [True, False])
@pytest.mark.full
def test_a_laptop_that_gives_in_keeps_its_seat_whatever_another_who_is_asked_does(eve_gives_in):
    party = Party(4, protocol=2)
    _, eve, bob, dee = party.peers
    if not eve_gives_in:
        never_gives_in(eve)
    ask([bob], goes_at_its_turn(party, dee).peers[3])
    ask([bob], *wait(party, STALL_AFTER + 4).peers[:2])
    deadline = party.now + LONGEST_GRACE
    while not bob.replica.gone and party.now < deadline:
        wait(party, 2)
    assert bob.replica.gone == ((dee.number,) if eve_gives_in else (eve.number, dee.number))


@pytest.mark.full
def test_warnings_that_were_each_cut_short_add_up_to_no_vote():
    party = Party(4, protocol=2)
    _, eve, bob, dee = party.peers
    party.pause_at_turn(dee).eve.online = False
    ask([bob, dee], wait(party, AWAY_AFTER + 2).eve)
    ask([bob, dee], wait(party, STALL_AFTER + 4).ann)
    for _ in range(4):
        assert wait(party, WARNING - 8).ann.table.hurry.ends_at
        eve.online = True
        assert not party.wait(2).ann.table.hurry.ends_at
        eve.online = False
        ask([bob, dee], wait(party, AWAY_AFTER + 2).eve)
    party.run(lambda: bob.replica.gone)
    assert bob.replica.gone == (eve.number,)
