"""The table's screens, as a client with no browser hears them."""

import html
import json
import re
from dataclasses import replace
from statistics import median

import pytest

from engine import Claim, Draw, Keep
from engine.trail import longest_trail
from maps import load_map
from p2p_ttr.client import language
from p2p_ttr.client.commands import HandOver, SendChat, VoteOut, WatchInstead
from p2p_ttr.client.longest_path import longest_path
from p2p_ttr.client.snapshot import HoldUp, Progress, Reach, SeatInfo
from tests.bots.playing import odd_board, play
from tests.maps.samples import EDITIONS
from tests.pseudo_language import Pseudo, untranslated
from tests.ui.web.served import RawTab
from tests.ui.web.staged import (
    StagedSession,
    after,
    can_claim,
    my_turn,
    replayed,
    staged,
    staged_replay,
    the_end,
)

SHEETS = ("tickets", "players", "log", "rules", "help")


def asked(tab):
    return re.search(r'data-asked="(\d*)"', tab.parts["turn"])[1]


def settle(tab):
    """Returns once all that was asked for before has been answered."""
    before = tab.parts.get("board-classes")
    tab.ask("owners")
    tab.until(lambda _: ("by-owner" in tab.parts["board-classes"]) != ("by-owner" in before))


def look_round(tab, *more):
    for name in (*SHEETS, *more):
        tab.ask("sheet", value=name)
        tab.until(f"{name}-sheet")
    tab.ask("sheet", value="")
    tab.until(lambda _: not tab.parts["sheet"])


def words(tab):
    """All that a person could have read or heard."""
    markup = " ".join(filter(None, (p for m in tab.heard for p in json.loads(m).values())))
    markup = re.sub(r"\{&#34;routes.*?\}(?= |$)|<kbd[^>]*>.</kbd>", "", markup)
    labels = re.findall(r'(?:aria-label|title|placeholder)="([^"]*)"', markup)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", markup), *labels]))


def test_a_click_on_a_stale_board_is_refused():
    session = StagedSession().play_until(my_turn)
    with staged(session) as url, RawTab(url) as tab:
        seen = asked(tab.until("Your turn"))
        session.play_until(after(len(session.view.state.log) + 2))
        for stale in (seen, ""):
            tab.ask("draw", value=0, asked=stale)
            tab.until("The game has moved on")
            settle(tab)
    assert session.moves == []


@pytest.mark.parametrize(
    ("first", "second", "taken"), [("", "", 1), (0, 0, 1), (0, 1, 2), (0, "", 2)]
)
def test_a_second_card_may_follow_at_once_but_is_never_an_unseen_one(first, second, taken):
    session = StagedSession().play_until(lambda v: my_turn(v) and "wild" not in v.state.row[:2])
    with staged(session) as url, RawTab(url) as tab:
        seen = asked(tab.until("Your turn"))
        tab.ask("draw", value=first, asked=seen)
        tab.ask("draw", value=second, asked=seen)
        tab.until(lambda _: asked(tab) not in ("", seen) and len(session.moves) >= taken)
        settle(tab)
    assert session.moves == [Draw(None if s == "" else s) for s in (first, second)][:taken]


def test_a_choice_goes_when_another_front_end_answers_first():
    session = StagedSession().play_until(can_claim)
    with staged(session) as url, RawTab(url) as tab:
        seen = asked(tab.until("Your turn"))
        tab.ask("claim")
        tab.until("choice building")
        session.play_until(after(len(session.view.state.log) + 2))
        tab.until(lambda _: not tab.parts["choice"])
        tab.ask("build", asked=seen)
        settle(tab)
    assert session.moves == []


def test_a_claim_that_was_planned_out_of_turn_waits_for_the_turn():
    session = StagedSession().play_until(can_claim)
    session.paused = True
    with staged(session) as url, RawTab(url) as tab:
        tab.until("One moment").ask("claim")
        tab.until("You can confirm this on your turn").ask("build", asked="")
        tab.until("refusal")
        session.paused = False
        session.publish()
        tab.until("Your turn").ask("build", asked=asked(tab))
        tab.until("You claimed")
    assert [type(move) for move in session.moves] == [Claim]


def test_a_hint_makes_its_move_ready_and_leaves_it_to_be_confirmed():
    session = StagedSession("london", solo=True)
    with staged(session) as url, RawTab(url) as tab:
        tab.until("Choose tickets").ask("hint")
        tab.until(" checked")
        assert session.moves == [] and "Thinking" not in tab.parts["hint"]
        tab.ask("keep", asked=asked(tab))
        tab.until("Your turn")
    assert [type(move) for move in session.moves] == [Keep]


AWAY = SeatInfo("Bo", link=Reach.AWAY, away_since=0.0, retire_votes=("Cy",))


def with_bo(bo):
    return {"seats": (SeatInfo("Ann"), bo, SeatInfo("Cy"))}


@pytest.mark.parametrize(
    ("public", "said", "steps", "sent"),
    [
        (with_bo(AWAY), "Cy voted to go on.", ["vote", "yes"], [VoteOut("Bo")]),
        (with_bo(SeatInfo("Bo", thinking=True)), "is thinking", ["vote", "yes"], [VoteOut("Bo")]),
        (
            {"hold_up": HoldUp(left_behind_by=("Bo",))},
            "Bo went on without you.",
            ["vote", "yes"],
            [WatchInstead()],
        ),
        ({"hold_up": HoldUp(seconds_left=30)}, "In 30 s a bot finishes your turn.", [], []),
        ({"hold_up": HoldUp(ending_with=("Bo",))}, "How to get the ending", [], []),
        ({"progress": Progress("Shuffling", 0.5, ("Bo",))}, "Waiting for Bo", [], []),
        ({}, "Your turn", ["quit", "instead", "yes"], [HandOver()]),
    ],
)
def test_what_holds_the_table_up_is_said_with_the_way_on(public, said, steps, sent):
    session = StagedSession("london", **public).play_until(my_turn)
    with staged(session) as url, RawTab(url) as tab:
        tab.until(said)
        for step in steps:
            question = re.search(r"question-(\d+)", tab.parts["choice"])
            tab.ask(step, value=question[1] if question else "")
            settle(tab)
    assert session.sent == sent


def test_yes_answers_only_the_question_that_was_seen():
    session = StagedSession("london").play_until(my_turn)
    with staged(session) as url, RawTab(url) as tab:
        tab.until("Your turn").ask("quit")
        tab.ask("instead", value=1)
        tab.ask("yes", value=1)
        settle(tab)
        assert "Leave for good?" in tab.parts["choice"] and session.sent == []


def test_nonsense_is_refused_and_the_table_goes_on():
    session = StagedSession("europe").play_until(can_claim)
    odd = ["", "-1", "999", "1 x", "9" * 300, "Paris", "\u0661", "<"]
    requests = ["pick", "site", "pay", "step_site", "step_pay", "search", "station", "sheet"]
    requests += ["light", "tick", "keep", "tunnel", "pass", "draw", "yes", "instead", "rematch"]
    with staged(session) as url:
        for value in odd:
            with RawTab(url) as tab:
                tab.until("Your turn").ask("claim")
                for what in requests:
                    tab.ask(what, value=value, routes=value, city=value, asked=value)
                settle(tab)
    assert session.sent == []


def test_a_watcher_has_no_hand_and_no_moves():
    session = StagedSession("london", watching=True).play_until(after(20))
    with staged(session) as url, RawTab(url) as tab:
        tab.until("You are watching.")
        assert not (tab.parts["hand"] or tab.parts["tickets"] or "<button" in tab.parts["row"])
        look_round(tab)
        tab.ask("claim")
        tab.until("You have no seat")


@pytest.mark.parametrize("board", [*(" ".join(each) for each in EDITIONS), *range(4)])
def test_every_board_is_shown_from_the_deal_to_the_score(board):
    session = StagedSession(odd_board(board) if isinstance(board, int) else board, ("Ann", "Bo"))
    with staged(session) as url, RawTab(url) as tab:
        tab.until("Choose tickets")
        session.play_until(after(40))
        settle(tab)
        look_round(tab)
        session.play_until(the_end)
        tab.until("Game over")
        look_round(tab, "score")
        owned = [r for r, owner in enumerate(session.view.state.owners) if owner is not None]
        assert sorted(map(int, re.findall(r'data-trains="(\d+)"', tab.html))) == owned
        totals = sorted(score.total for score in session.game.outcome.scores)
        assert sorted(map(int, re.findall(r'data-total="(-?\d+)"', tab.html))) == totals


def test_an_update_is_small():
    """Here one holds my move and all the others' turns."""
    session = StagedSession("europe", ("Ann", "Bo")).play_until(after(80))
    with staged(session) as url, RawTab(url) as tab:
        tab.until("Your turn").heard.clear()
        for _ in range(20):
            seen, view = asked(tab), session.view
            session.play_until(lambda now, view=view: now != view)
            tab.until(lambda _, seen=seen: asked(tab) != seen)
    assert median(len(message.encode()) for message in tab.heard) < 15_000


def test_no_english_is_left_in_another_language(monkeypatch):
    monkeypatch.setattr(language, "catalogue", lambda _: Pseudo())
    seats = (SeatInfo("가"), replace(AWAY, name="나", retire_votes=("가",)), SeatInfo("다", "easy"))
    session, said = StagedSession("europe", ("가", "나", "다"), solo=True), ""
    session.publish(seats=seats)
    with staged(session) as url, RawTab(url) as tab:
        tab.until("choice offer")
        session.play_until(can_claim)
        for what in ("hint", "claim", "station", "tickets", "vote", "quit", "instead", "cancel"):
            tab.ask(what, value=re.search(r"question-(\d+)|$", tab.parts["choice"])[1] or "")
            settle(tab)
        session.play_until(lambda view: view.state.tunnel)
        tab.until("choice tunnel").ask("chat", text="안녕")
        look_round(tab)
        session.play_until(the_end)
        tab.until("choice ending")
        look_round(tab, "score")
        said += words(tab)
    assert SendChat("안녕") in session.sent
    with replayed(staged_replay("london", ("가", "나"))) as url, RawTab(url) as tab:
        tab.until("replay-controls")
        look_round(tab)
        said += words(tab)
    assert len(said) > 10_000 and untranslated(said) == untranslated("English")


def test_the_way_back_from_quitting_needs_no_terminal():
    with staged(StagedSession()) as url, RawTab(url) as tab:
        tab.until("choice offer").ask("quit")
        tab.until("Saved games")
        assert "ttr-peer" not in tab.parts["choice"]


def test_a_replay_steps_with_all_hands_open_and_goes_back():
    replay = staged_replay("london")
    last = len(replay.moments) - 1
    with replayed(replay) as url, RawTab(url) as tab:
        tab.until(f"Move 0 of {last}").ask("step", value="far-on")
        tab.until("Move 10 of")
        for seat, holding in enumerate(replay.moments[10].holdings):
            shown = re.findall(r'class="chip (\w+)"[^>]*>(\d+)', tab.parts[f"seat-{seat}"])
            assert {k: int(n) for k, n in shown} == {k: n for k, n in holding.hand.items() if n}
        tab.ask("go", value=last - 1)
        tab.ask("play")
        tab.until(f"Move {last} of")
        look_round(tab, "score")
        tab.ask("go", value=0)
        tab.until("Move 0 of")
        assert "data-trains" not in tab.html
        tab.ask("quit")
        tab.until(lambda _: 'id="table"' not in tab.parts["app"])


@pytest.mark.parametrize("seed", range(4))
def test_the_longest_path_is_a_walk_of_the_scored_length(seed):
    for score in play(load_map("usa").board, ["normal"] * 2, seed).outcome.scores:
        path = longest_path(score.position.routes)
        assert sum(r.length for r in path) == score.longest == longest_trail(path)
        ends = {path[0].a, path[0].b}
        for route in path:
            ends = {({route.a, route.b} - {end}).pop() for end in ends & {route.a, route.b}}
        assert ends and len(set(path)) == len(path)


@pytest.mark.parametrize(("seats", "note"), [(3, "Closed, since"), (4, "Closed to you")])
def test_only_a_track_that_is_closed_to_all_is_drawn_as_closed(seats, note, tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    session = StagedSession("usa", ("Ann", "Bo", "Cy", "Di")[:seats]).play_until(my_turn)
    mine, twin = (r.id for r in session.board.routes_at["Chicago"] if "Pittsburgh" in (r.a, r.b))
    owners = session.game.state.owners
    owners[:] = [0 if route == mine else None for route in range(len(owners))]
    session.publish()
    with staged(session) as url, RawTab(url) as tab:
        tab.until(note)
        classes = json.loads(html.unescape(tab.parts["board-classes"]))
    assert classes["routes"]["closed"] == ([twin] if seats == 3 else [])
