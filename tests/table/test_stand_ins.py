"""Latecomers, autopilot, nudges and the clock are a laptop's own word, and give it no power."""

from itertools import pairwise

import pytest

from engine.state import Phase
from p2p_ttr.client.news import NewsLog
from p2p_ttr.client.standings import remarks
from p2p_ttr.review.replay import verified
from p2p_ttr.session.stand_in_news import CHANGE_EVERY, CHANGES_AT_ONCE, StandInNews
from p2p_ttr.table.chat import NUDGE_EVERY
from p2p_ttr.table.steps.protocol_state import MAX_LATECOMERS
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.headers import Player, Terms
from p2p_ttr.wire.messages import MAX_SEATS, Batch, Play, StandInMove
from p2p_ttr.wire.pings import EchoPing, Ring, StandIn
from tests.table.party import Party, change_own_message

pytestmark = pytest.mark.usefixtures("fast")
EVES_BOT = (Player("Ann", 0), Player("Eve", 1), Player("Rocket", 1, "easy"))


def eve_runs_a_bot(**header):
    return Party(2, protocol=2, seats=EVES_BOT, **header)


def ping(peer, beat, **said):
    place = peer.replica.step, peer.replica.head
    return peer.sign(EchoPing(10**6, beat, *place, (), (0, 1), (), (), (), (), **said))


def hear(listener, speaker, message):
    speaker.online = False
    listener.table.receive(speaker.link, pack(Batch(speaker.party.roster.game, (message,))))
    listener.work()


def signs_each_move_as(peer, name):
    def change(play):
        return Play(
            tuple(
                StandInMove(move.seat, move.action, move.slots, move.shares, name(), True)
                for move in play.moves
            )
        )

    change_own_message(peer, Play, change)


def texts(news):
    return [item.public.text for item in news.items]


@pytest.mark.parametrize(
    "claim",
    [
        StandIn(0, bot=True),
        StandIn(0, "Kim"),
        StandIn(1, "Kim"),
        StandIn(2, "ANN"),
        StandIn(2, "K\x1b[2Jim"),
        StandIn(2, "K" * 400),
        StandIn(7, "Kim"),
    ],
)
def test_a_ping_changes_no_seat_of_another_and_takes_nobodys_name(claim):
    party = eve_runs_a_bot()
    ann = party.pause_at_turn(party.ann).ann
    hear(ann, party.eve, ping(party.eve, 1, stand_ins=(claim,)))
    assert ann.table.presence.pings[1].stand_ins == (claim,)
    assert [ann.table.stand_ins.at(seat) for seat in range(3)] == list(map(StandIn, range(3)))


def test_what_a_ping_or_a_nudge_says_has_a_largest_size():
    eve = eve_runs_a_bot().eve
    for raw in (
        ping(eve, 1, stand_ins=(StandIn(2),) * (MAX_SEATS + 1)),
        ping(eve, 1, stand_ins=(StandIn(2, "K" * 401),)),
        eve.sign(Ring(1, 1, None, (0,) * (MAX_SEATS + 1))),
    ):
        with pytest.raises(Malformed):
            eve.party.roster.open(raw)


def test_a_flood_of_changes_does_not_fill_the_log_and_the_last_is_still_told():
    party = eve_runs_a_bot()
    ann, news = party.pause_at_turn(party.ann).ann, NewsLog()
    teller = StandInNews(ann.table, news)
    for beat in range(1, 100):
        hear(ann, party.eve, ping(party.eve, beat, stand_ins=(StandIn(2, f"Kim {beat}"),)))
        teller.tell(0.0)
    assert len(news.items) == 2 * CHANGES_AT_ONCE - 1
    teller.tell(CHANGE_EVERY)
    assert texts(news)[-1] == "Kim 99 takes over Rocket's seat from a bot."


def test_nudges_are_slowed_and_ring_only_for_who_must_decide():
    party = eve_runs_a_bot()
    ann, eve = party.pause_at_turn(party.ann).ann, party.eve
    hear(ann, eve, eve.sign(Ring(9, 1, 0, (0,))))  # in Ann's name
    hear(ann, eve, eve.sign(Ring(9, 2, None, (1, 2, 7))))
    assert not ann.rings
    for number in range(3, 50):
        hear(ann, eve, eve.sign(Ring(9, number, None, (0, 0, 1))))
    assert [ring.to for ring in ann.rings] == [(0,), (0,)]
    party.wait(NUDGE_EVERY + 1)
    hear(ann, eve, eve.sign(Ring(9, 50, None, (0,))))
    assert len(ann.rings) == 3


def test_a_laptop_that_ignores_the_clock_is_not_judged_by_it():
    party = eve_runs_a_bot(terms=Terms(clock=5))
    ann, eve = party.ann, party.pause_at_turn(party.eve).eve
    assert party.wait(30).ann.table.absence(1) is None
    hear(ann, eve, ping(eve, 1, clock=2**61))
    assert ann.table.clock.shown <= 5 * len(EVES_BOT)


def test_a_vote_sets_the_clock_anew():
    party = Party(protocol=2, terms=Terms(clock=20))
    ann = party.pause_at_turn(party.ann).ann
    ann.prepare = lambda: ann.table.clock.tick(party.now, bool(ann.table.turns.deciders))
    party.go_on_without(party.eve)
    assert ann.table.clock.own < 15
    party.run(lambda: ann.replica.gone and ann.table.turns.deciders).wait(1)
    assert ann.table.clock.own > 18


def test_a_score_sheet_names_only_so_many_latecomers_and_they_change_no_score(tmp_path):
    party = eve_runs_a_bot()
    signs_each_move_as(party.eve, lambda: f"Kim {party.eve.replica.step}")
    result = party.finish().ann.result
    assert result == party.eve.result == verified(party.ann.save(tmp_path))[1]
    assert [seat for _, seat in result.latecomers] == ["Rocket"] * MAX_LATECOMERS
    assert "Ann" not in dict(result.autopilot)
    assert result.outcome.winners == eve_runs_a_bot().finish().ann.result.outcome.winners


def test_a_latecomer_in_a_seat_that_was_dealt_anew_is_told_that_it_cant_win():
    party = Party(protocol=2)
    ann, eve, news = party.ann, party.eve, NewsLog()
    teller = StandInNews(ann.table, news)
    party.pause_at_turn(eve).go_on_without(eve).run(lambda: ann.replica.protocol_state.redealt)
    ann.table.stand_ins.own = (StandIn(1, "Kim"),)
    teller.tell(0.0)
    assert texts(news)[-1] == "Kim can't win, as that seat was dealt new cards and tickets."
    result = party.finish().bob.result
    assert result.redealt == ("Kim",) and result.outcome.scores[1].position.redealt
    *_, put_out, came_late = (remark.text for remark in remarks(result))
    assert "Eve was put out" in put_out and "Kim came late" in came_late


def test_a_vote_counts_laptops_however_many_play_at_each():
    seats = (Player("Ann", 0), Player("Kim", 0), Player("Eve", 1))
    party = Party(protocol=2, seats=seats)
    ann, eve, bob = party.peers
    party.pause_at_turn(ann).ann.online = False
    party.run(lambda: eve.table.absence(0) is not None).eve.table.wish_retired(0)
    assert not party.wait(5).eve.replica.gone
    bob.table.wish_retired(0)
    result = party.finish().eve.result
    assert (result.split, result.redealt, result.outcome.winners) == (False, ("Ann", "Kim"), (2,))


def test_one_turn_has_one_allowance_however_many_cards_it_waits_for():
    party = Party(2, protocol=2, terms=Terms(clock=20))
    ann, left = party.ann, []

    def keep_time():
        ann.table.clock.tick(0.001 * len(left), True)
        game = ann.replica.game
        left.append((game and (game.state.phase, bool(game.needs)), ann.table.clock.own))

    ann.prepare = keep_time
    party.finish()
    renewed = [at for (_, old), (at, new) in pairwise(left) if old and new > old]
    assert len(renewed) > 4
    assert set(renewed) == {(Phase.TURN, False)}
