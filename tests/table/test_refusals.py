"""What is refused or ignored, so that the game goes on and nobody honest is blamed."""

import pytest
from msgspec.structs import replace

from engine import Claim, Draw, Keep, Pass
from p2p_ttr.review.replay import verified
from p2p_ttr.table import Roster
from p2p_ttr.table.log.farewells import farewell
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.messages import (
    Batch,
    Dismissal,
    Play,
    Shares,
    Signed,
    Vote,
)
from p2p_ttr.wire.pings import Chat, Ping
from tests.table.party import Party, header_for

pytestmark = pytest.mark.usefixtures("fast")


def assert_plays_to_a_clean_end(party):
    for peer in party.peers:
        peer.plays = True
    party.finish().wait(2)
    assert not any(peer.halted or peer.replica.gone for peer in party.peers)
    assert {(peer.result.audit, peer.replica.head) for peer in party.peers} == {
        ("ok", party.ann.replica.head)
    }


def assert_refused(party, message, reason):
    before = [(peer.replica.step, len(peer.journal)) for peer in party.honest]
    for peer in party.honest:
        party.eve.send(peer, message, message)
    party.wait(3)
    assert [(peer.replica.step, len(peer.journal)) for peer in party.honest] == before
    for peer in party.honest:
        [notice] = peer.notices
        assert notice.startswith("Eve's move was refused") and reason in notice
    assert_plays_to_a_clean_end(party)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Draw(7), "no face-up card in that place"),
        (Claim(0, (("blue", 2),)), "needs 2 red"),
        ({"type": "claim", "route": 500, "pay": {"red": 2}}, "no route 500"),
        (Keep((0,)), "no tickets on offer"),
        (Pass(), "only when you can do nothing else"),
        ({"type": "peek"}, '"type" must be'),
        ({"type": "claim", "route": -1}, "whole numbers"),
        ({"type": "claim", "route": 0, "pay": {"\x1b[2J": 2}}, "counts by colour"),
        (
            {"type": "tickets", **{pad: {k * 400: 1 for k in "abcdefghijklmn"} for pad in "xyz"}},
            "longer than any move",
        ),
    ],
)
def test_an_illegal_or_malformed_move_is_refused_and_the_turn_stands(action, reason):
    party = Party()
    party.pause_at_turn(party.eve)
    assert_refused(party, party.eve.move_message(action), reason)


@pytest.mark.parametrize(
    "ask",
    [
        lambda eve: eve.move_message(Draw()),
        lambda eve: eve.move_message(Draw(), seat=0),
        lambda eve: eve.step_message(Shares(bytes(80))),
    ],
    ids=["own seat", "another's seat", "shares"],
)
def test_no_share_is_given_to_a_peer_that_asks_out_of_turn(ask):
    party = Party()
    party.pause_at_turn(party.ann)
    assert_refused(party, ask(party.eve), "not that player's turn")


@pytest.mark.parametrize("seats", [(), (0,), (1, 1)])
def test_a_peer_moves_only_its_own_seat_and_only_once(seats):
    party = Party()
    eve = party.pause_at_turn(party.eve).eve
    plays = [party.roster.open_step(eve.move_message(Draw(), seat)).body.payload for seat in seats]
    message = eve.step_message(Play(tuple(play.moves[0] for play in plays)))
    assert_refused(party, message, "not that seat's turn")


def as_bob(raw):
    return pack(replace(unpack(raw, Signed), author=2))


def from_another_game(party, raw):
    other = Roster(pack(header_for([peer.identity for peer in party.peers], table=b"\1" * 32)))
    return other.sign(party.bob.identity, 2, party.roster.open(raw)[1])


def with_another_body(party, raw):
    body = unpack(party.bob.move_message(Draw(0)), Signed).body
    return pack(replace(unpack(raw, Signed), body=body))


@pytest.mark.parametrize(
    "forge",
    [
        lambda party, _: as_bob(party.eve.move_message(Draw(), seat=2)),
        lambda _, raw: raw[:-1] + bytes([raw[-1] ^ 1]),
        with_another_body,
        from_another_game,
    ],
    ids=["Eve's key", "changed signature", "changed body", "another game"],
)
def test_a_forged_signature_is_ignored_and_the_link_is_named(forge):
    party = Party()
    step = party.pause_at_turn(party.bob).ann.replica.step
    party.eve.send(party.ann, forge(party, party.bob.move_message(Draw())))
    party.wait(2)
    assert party.ann.notices == [
        "Eve sent a forgery, which was ignored: Bob's signature is forged."
    ]
    assert party.ann.replica.step == step
    assert_plays_to_a_clean_end(party)


def test_a_state_that_differs_is_reported_and_accuses_nobody(tmp_path):
    party = Party()
    eve = party.pause_at_turn(party.eve).eve
    entries = party.ann.record[:]
    move = party.roster.open_step(eve.move_message(Draw())).body.payload
    eve.send(party.ann, eve.step_message(move, state=b"\1" * 32))
    party.run(lambda: all(peer.table.turns.diverged for peer in party.honest))
    for peer in party.honest:
        assert peer.table.turns.diverged.author == eve.number
        assert peer.verdict is None and peer.record == entries
    for peer in party.peers:
        peer.restart()
    party.wire.clear()
    assert_plays_to_a_clean_end(party)
    assert verified(party.ann.save(tmp_path))[1].audit == "ok"


def test_a_peer_whose_state_stays_different_can_be_retired():
    party = Party()
    eve = party.pause_at_turn(party.eve).eve
    move = party.roster.open_step(eve.move_message(Draw())).body.payload
    for peer in party.honest:
        peer.restart()
        eve.send(peer, eve.step_message(move, state=b"\1" * 32))
    party.wait(2)
    assert "differs from ours" in party.ann.notices[0]
    result = party.go_on_without(eve).finish().ann.result
    assert (result.audit, result.retired) == ("ok", ("Eve",))


def test_replayed_messages_in_any_pairing_frame_nobody():
    party = Party()
    party.bob.table.chat("once")
    party.pause_at_turn(party.ann, after=25)
    eve, heard = party.eve, party.eve.received[:]
    for peer in party.honest:
        party.wire.extend((eve, peer, frame) for frame in [*heard, *reversed(heard)])
        for first in party.bob.journal[-6:]:
            for second in [*party.bob.journal[-6:], *party.ann.journal[-6:]]:
                eve.send(peer, first, second)
    assert_plays_to_a_clean_end(party)
    assert party.ann.chat == ["once"] and not party.ann.notices


def test_one_message_spelt_in_two_ways_is_no_evidence():
    party = Party()
    party.pause_at_turn(party.ann)
    raw = party.bob.journal[-1]
    longer = raw.replace(b"Signed\x02", b"Signed\xcc\x02", 1)
    assert longer != raw and unpack(longer, Signed) == unpack(raw, Signed)
    party.eve.send(party.ann, raw, longer)
    assert_plays_to_a_clean_end(party)
    assert "Eve sent junk" in party.ann.notices[0]


def ping_from(eve, **changes):
    replica = eve.replica
    ping = Ping(10**6, 1, replica.step, replica.head, (), (), (), (), ())
    return eve.sign(replace(ping, **changes))


def test_made_up_farewells_and_wishes_retire_nobody():
    party = Party()
    eve, bob = party.pause_at_turn(party.ann).eve, party.bob
    farewells = (
        as_bob(eve.sign(farewell(eve.replica, eve.identity, ()))),
        from_another_game(party, bob.sign(farewell(bob.replica, bob.identity, ()))),
        bob.sign(Chat(1, 1, "goodbye")),
        b"junk",
    )
    for peer in party.honest:
        eve.send(peer, ping_from(eve, wish=(2,), farewells=farewells))
        eve.send(peer, eve.step_message(Vote((2,), farewells)))
    party.wait(3)
    assert not party.ann.table.ballot.wish
    assert_plays_to_a_clean_end(party)


@pytest.mark.parametrize("gone", [(0,), (2,), (1,), (0, 1, 2), (), (2, 0), (2, 2), (7,)])
def test_a_lone_vote_ends_no_step(gone):
    party = Party()
    step = party.pause_at_turn(party.ann).ann.replica.step
    for peer in party.honest:
        party.eve.send(peer, party.eve.step_message(Vote(gone, ())))
    party.wait(3)
    assert [peer.replica.step for peer in party.honest] == [step, step]
    assert_plays_to_a_clean_end(party)


def test_a_peer_that_votes_all_others_out_plays_alone_at_a_split_table():
    party = Party()
    eve = party.pause_at_turn(party.ann).eve
    for peer in party.peers:
        eve.send(peer, eve.step_message(Vote((0, 2), ())))
    party.finish([eve]).go_on_without(eve).ann.plays = True
    party.finish()
    assert eve.result.split and not party.ann.result.split
    assert party.ann.result == party.bob.result


def test_a_dismissal_needs_the_vote_of_each_peer_that_it_names():
    party = Party()
    eve, bob = party.pause_at_turn(party.ann).eve, party.bob
    vote = eve.step_message(Vote((0,), ()))
    for votes in [
        (),
        (vote,),
        (vote, vote),
        (vote, as_bob(vote)),
        (vote, bob.journal[-1]),
        (vote, bob.step_message(Vote((3,), ()))),
    ]:
        eve.send_frame(party.ann, Dismissal(party.roster.game, votes))
    party.wait(1)
    assert not party.ann.table.dismissed_by
    assert_plays_to_a_clean_end(party)


def test_a_retired_peer_can_do_nothing_more():
    party = Party()
    eve = party.pause_at_turn(party.ann).eve
    party.go_on_without(eve).run(lambda: party.ann.replica.gone and party.bob.replica.gone)
    here = {"step": party.ann.replica.step, "previous": party.ann.replica.head}
    contradiction = [eve.step_message(Shares(bytes(size)), **here) for size in (1, 2)]
    eve.send(party.ann, *contradiction, eve.sign(Chat(9, 9, "still here")))
    eve.send_frame(party.ann, Dismissal(party.roster.game, (eve.step_message(Vote((0, 2), ())),)))
    party.ann.plays = True
    party.finish()
    assert (party.ann.result.audit, party.ann.chat, party.ann.table.dismissed_by) == ("ok", [], ())


def test_a_stranger_or_another_game_is_not_heard():
    party = Party()
    party.pause_at_turn(party.bob)
    step, move = party.ann.replica.step, party.bob.move_message(Draw())
    party.ann.table.receive(b"?" * 32, pack(Batch(party.roster.game, (move,))))
    party.ann.table.receive(b"?" * 32, b"junk")
    party.eve.send_frame(party.ann, Batch(bytes(32), (move,)))
    party.wait(2)
    assert (party.ann.replica.step, party.ann.notices) == (step, [])
