"""Going on without a peer, and watching."""

import pytest

from p2p_ttr.client.commands import MakeMove
from p2p_ttr.client.snapshot import Reach, Stage
from tests.processes import agreed_result
from tests.session import altered

pytestmark = pytest.mark.full

AUTO = ("--auto", "easy")


def after(moves):
    return lambda turn: turn["view"]["phase"] == "turn" and len(turn["view"]["log"]) > moves


def test_a_majority_goes_on_without_the_host_who_is_told_so_later(room):
    ann = room.host("Ann", "--players", 4, "--bots", 1, *AUTO, game_map="new-york")
    watcher = room.join("Wat", ann.address, "--watch")
    watcher.expect("seats")
    bo, cy = room.join("Bo", ann.address), room.join("Cy", ann.address, *AUTO)
    before = bo.play_until(after(8))["view"]
    bo.drop_turn()
    ann.kill()

    bo.send({"type": "retire", "name": "ann"})  # before her silence shows
    cy.expect("waiting", names=["Ann"])
    cy.send({"type": "retire", "name": "Ann"})
    for peer in (bo, cy, watcher):
        peer.expect("notice", "A bot has taken over Ann's seat")
    room.resume("Ann").fails(1, "went on without you", "--watch")
    room.resume("Ann").fails(1, "no unfinished game")

    now = bo.turn()["view"]
    assert [now[key] for key in ("hand", "tickets")] == [before[key] for key in ("hand", "tickets")]
    bo.play()
    result = agreed_result(bo, cy, watcher)
    assert (result["audit"], result["split"], result["retired"]) == ("ok", False, ["Ann"])
    assert watcher.said("move") == bo.said("move") and not bo.said("refused")
    [verified] = room.report("Wat", "verify", result["game"])
    assert verified["state_hash"] == result["state_hash"]


def test_a_table_of_two_splits_and_each_half_may_finish(room):
    ann, bo = room.table("Ann", "Bo")
    ann.play()
    bo.play_until(after(4))
    bo.drop_turn()
    ann.kill()
    bo.expect("waiting", names=["Ann"])
    bo.send({"type": "retire", "name": "Ann"})
    bo.expect("notice", "taken over")

    ann = room.resume("Ann", *AUTO)
    ann.expect("notice", "Bo went on without you")
    ann.send({"type": "retire", "name": "Bo"})
    hers = agreed_result(ann)
    bo.play()
    his = agreed_result(bo)
    assert [(end["split"], end["retired"]) for end in (hers, his)] == [
        (True, ["Bo"]),
        (True, ["Ann"]),
    ]


def test_a_player_hands_the_seat_over_to_a_bot(room):
    ann, bo = room.table("Ann", "Bo")
    bo.play()
    held = ann.play_until(after(4))["view"]["tickets"]
    ann.send({"type": "hand_over"})
    assert (ann.finish(), ann.errors) == (0, "")
    result = agreed_result(bo)
    assert (result["audit"], result["split"], result["retired"]) == ("ok", False, ["Ann"])
    hers = result["players"][0]
    assert (hers["tickets"][: len(held)], hers["redealt"], result["put_out"]) == (held, False, [])
    [saved] = room.report("Ann", "games")
    assert saved["finished"] and saved["left"]


def test_a_cheat_is_named_and_the_others_resume_without_it(room):
    ann = room.host("Ann", "--players", 3, *AUTO)
    watcher = room.join("Wat", ann.address, "--watch")
    watcher.expect("seats")
    bo = room.join("Bo", ann.address, *AUTO)
    room.join("Eve", ann.address, *AUTO, program=altered.program(altered.gives_a_false_share))
    for peer in (ann, bo):
        peer.fails(1, "Eve cheated", "To go on without Eve: ttr-peer resume")
    watcher.fails(1, "Eve cheated")

    ann, bo = room.resume("Ann", *AUTO), room.resume("Bo", *AUTO)
    result = agreed_result(ann, bo, status=1)
    assert result["retired"] == ["Eve"] and result["audit"].startswith("Eve cheated")
    ann.fails(1, "Eve cheated")


def test_a_watcher_joins_midway_at_any_players_address(room):
    ann, bo = room.table("Ann", "Bo", game_map="new-york")
    bo.play()
    ann.play_until(after(22))
    watcher = room.join("Wat", bo.expect("listening")["address"], "--watch")
    assert watcher.expect("started")["seat"] is None
    watcher.send({"type": "tickets"})
    watcher.expect("refused", "no seat")
    ann.play()
    agreed_result(ann, bo, watcher)
    assert watcher.said("move") == ann.said("move") and not watcher.said("turn")


def test_a_watcher_sees_only_what_is_public(seats):
    ann = seats.host("Ann", auto="", players=2, first="Bo")
    seats.join("Bo", ann)
    mine = ann.until(lambda now: now.asked is not None).view
    ann.send(MakeMove(mine.legal[0]))
    mine = ann.until(lambda now: now.asked is not None).view

    watcher = seats.join("Wat", ann, watch=True)
    assert all(seat.link is Reach.HERE for seat in watcher.until(lambda now: now.game).seats)
    seen = watcher.until(
        lambda now: now.view and now.view.ready and now.view.state.log == mine.state.log
    )
    assert seen.stage is Stage.PLAYING and seen.view.state.digest() == mine.state.digest()
    assert mine.hand and mine.tickets
    assert not (seen.view.hand or seen.view.tickets or seen.view.offer or seen.view.legal)
    assert watcher._session_loop.game.table.replica.game.holdings == [None, None]
