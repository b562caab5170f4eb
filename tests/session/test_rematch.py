"""Another game with the same people, and no new code."""

import pytest

from maps import load_map
from p2p_ttr.client.commands import AskRematch, Refused
from p2p_ttr.client.lobby_commands import AddBot, StartGame
from p2p_ttr.client.next_game import rematch_text, rivals_have_left
from p2p_ttr.client.snapshot import Reach, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.session import Resume, Solo
from tests.processes import TINY_MAP

pytestmark = pytest.mark.full


def table_of(seats, *names, bots=0):
    host = seats.host(names[0], players=len(names) + bots, bots=bots, level="easy")
    for name in names[1:]:
        seats.join(name, host)
        host.hears(f"{name} joined")
    return list(seats)


def next_end(table, after=None):
    """The one end that all see, of a game other than the one that ended `after`."""
    last = after and after.game
    ends = [seat.until(lambda now: now.result and now.game != last) for seat in table]
    assert len({(end.game, end.result.state_hash, end.result.audit) for end in ends}) == 1
    assert ends[0].result.audit == "ok"
    return ends[0]


def ask_in_turn(askers):
    for count, seat in enumerate(askers):
        seat.until(lambda now, count=count: len(now.rematch) == count)
        seat.send(AskRematch())


def test_two_people_and_a_bot_play_three_games(seats):
    ann, bo = table = table_of(seats, "Ann", "Bo", bots=1)
    first = next_end(table)
    ask_in_turn([bo, ann])
    second = next_end(table, first)
    for seat in (ann, bo):
        seat.send(AskRematch())
    third = next_end(table, second)
    assert first.names == second.names == third.names == ("Ann", "Rocket", "Bo")
    assert len({end.result.state_hash for end in (first, second, third)}) == 3


def test_three_people_ask_in_any_order(seats):
    ann, bo, cy = table = table_of(seats, "Ann", "Bo", "Cy")
    end = next_end(table)
    for order in ([cy, bo, ann], [ann, cy, bo]):
        ask_in_turn(order)
        end = next_end(table, end)
        assert sorted(end.names) == ["Ann", "Bo", "Cy"]


def test_a_rematch_goes_on_without_those_who_do_not_want_it(seats):
    ann, bo, cy = table = table_of(seats, "Ann", "Bo", "Cy")
    first = next_end(table)
    ask_in_turn([cy, bo])
    cy.sees("Bo", "Cy")
    assert bo.sees("Bo", "Cy").lobby.hosting
    bo.send(StartGame())
    assert next_end([bo, cy], first).names == ("Bo", "Cy")
    assert ann.snapshot.game == first.game


def test_the_next_in_line_hosts_when_the_host_of_a_rematch_leaves(seats):
    ann, bo, cy = table = table_of(seats, "Ann", "Bo", "Cy")
    first = next_end(table)
    ask_in_turn([ann, bo])
    bo.sees("Ann", "Bo")
    ann.close()
    assert bo.sees("Bo").lobby.hosting
    cy.send(AskRematch())
    bo.sees("Bo", "Cy")
    bo.send(AddBot("easy"))
    assert next_end([bo, cy], first).names == ("Bo", "Cy", "Rocket")


def test_no_rematch_is_offered_once_the_only_rival_has_quit(seats):
    ann, bo = table = table_of(seats, "Ann", "Bo", bots=1)
    assert not any(rivals_have_left(next_end([seat])) for seat in table)
    bo.close()
    assert "have left" in rematch_text(ann.until(rivals_have_left))


def test_a_guest_that_goes_down_as_a_rematch_begins_resumes_it(seats, monkeypatch):
    def go_down(*_):
        raise Failure("The power failed.")

    ann, bo = table = table_of(seats, "Ann", "Bo")
    first = next_end(table)
    with monkeypatch.context() as patch:
        patch.setattr(Lobby, "_on_header", go_down)
        ask_in_turn(table)
        bo.at(Stage.FAILED)
    assert next_end([ann, seats.open(Resume(), "Bo")], first).names == ("Ann", "Bo")


def test_a_newcomer_takes_nobodys_seat_and_the_lobby_has_a_new_log(seats):
    ann, bo = table = table_of(seats, "Ann", "Bo")
    first = next_end(table)
    ann.send(AskRematch())
    ann.sees("Ann")
    ned = seats.join("Ned", ann)
    ned.until(lambda now: [seat.link for seat in now.seats] == [Reach.HERE] * 2)
    bo.send(AskRematch())
    for seat in (ann, bo):
        now = seat.sees("Ann", "Bo", "Ned")
        assert now.lobby.starts_at is None and not any(item.event for item in now.news)
    ann.send(StartGame())
    assert next_end([ann, bo, ned], first).names == ("Ann", "Bo", "Ned")


def test_a_watcher_follows_a_rematch_that_its_feeder_stays_out_of(seats):
    ann, bo, cy = table = table_of(seats, "Ann", "Bo", "Cy")
    watcher = seats.join("Wat", ann, watch=True)
    first = next_end([*table, watcher])
    ask_in_turn([bo, cy])
    bo.sees("Bo", "Cy")
    bo.send(StartGame())
    second = next_end([bo, cy, watcher], first)
    assert watcher.snapshot.record not in (first.record, second.record)
    assert not ann._session_loop._links.is_watched  # so she need not stay on for it


def test_a_watcher_who_missed_the_end_and_the_new_header_follows_too(seats, monkeypatch):
    ann = seats.host("Ann", players=2)
    watcher = seats.join("Wat", ann, watch=True)
    watcher.sees("Ann")
    links = watcher._session_loop._links
    with monkeypatch.context() as deaf:
        deaf.setattr(watcher._session_loop, "on_table", lambda link, frame: None)
        table = [ann, seats.join("Bo", ann)]
        first = next_end(table)
        watcher.until(lambda now: now.game == first.game)
        deaf.setattr(links, "_on_lobby", lambda link, message: None)
        ask_in_turn(table)
        next_end(table, first)
    next_end([*table, watcher], first)


def test_solo_deals_again(seats):
    plan = Solo(load_map(str(TINY_MAP)), level="easy", seed="1")
    playing = seats.open(plan, "Bo", auto="")
    playing.at(Stage.PLAYING)
    with pytest.raises(Refused, match="once the game is over"):
        playing.send(AskRematch())
    ann = seats.open(plan, "Ann")
    first = next_end([ann])
    ann.send(AskRematch())
    assert next_end([ann], first).result.state_hash != first.result.state_hash
