"""The game page, at many sizes and moments, and under any input."""

import random
import re
import time
from dataclasses import replace

import pytest
from benchmarks.redraw import redrawer

from engine import Claim, Draw, Keep, Station
from engine.events import Moved
from maps import built_in_maps
from maps.layout import layout_for
from p2p_ttr.client.city_names import city_name
from p2p_ttr.client.news import News, Tone
from p2p_ttr.client.snapshot import HoldUp, Reach
from p2p_ttr.client.standings import AuditStatus
from p2p_ttr.ui.screen.game import playing
from p2p_ttr.ui.screen.game.map_view import area_for
from p2p_ttr.ui.screen.kit.keyboard import Paste
from p2p_ttr.ui.screen.kit.lines import cells
from tests.ui.screen.bench import EXAMPLE_MAP, Bench, my_turn

SIZES = [(79, 24), (80, 24), (119, 30), (119, 35), (120, 35), (180, 50)]
ODD_SIZES = [(81, 60), (100, 30), (118, 32), (119, 24), (140, 53), (160, 45), (250, 24), (300, 90)]
KEYS = [
    *"12345ddccctsshomlp?/qvabyn xé한",
    *["enter", "escape"] * 6,
    *("tab", "s-tab", "up", "down", "left", "right", "pageup", "end", "backspace", "s-down", "f5"),
]


def assert_tidy(bench):
    rows = bench.canvas().text()
    assert [cells(row) for row in rows] == [bench.size[0]] * bench.size[1], "\n".join(rows)


@pytest.mark.parametrize("name", built_in_maps())
def test_any_keys_and_clicks_at_any_size_leave_a_tidy_screen(name):
    rng = random.Random(name)
    probe = Bench(name)
    bench = Bench(name, probe.board.rules.max_players)
    for round_number in range(40):
        bench.size = rng.choice(SIZES * 3 + ODD_SIZES)
        for _ in range(8):
            if rng.random() < 0.3:
                bench.canvas().click(*map(rng.randrange, bench.size))
            else:
                bench.press(rng.choice(KEYS))
            assert_tidy(bench)
        goal = len(bench.game.state.log) + (15 if round_number < 34 else 1000)
        bench.play_until(lambda game, goal=goal: len(game.state.log) > goal)
    assert bench.game.outcome


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", built_in_maps())
def test_every_offered_ticket_and_the_whole_map_are_in_sight(name, size):
    bench = Bench(name, size=size)
    assert len(re.findall(r"\d \[ \]", bench.text)) == len(bench.game.view(0).offer)
    assert bench.page.viewer.map_view.hidden == []


@pytest.mark.parametrize("size", SIZES)
def test_the_whole_table_is_shown(size):
    bench = Bench("usa", 6, size)
    bench.play_until(my_turn(120))
    assert bench.feed[-1].text[-9:] in bench.text
    bench.page.refuse("A refusal takes a row.")
    text, model = bench.text, bench.page.model
    beside = size in ((119, 30), (180, 50))
    panels = text if beside else "\n".join(text.splitlines()[area_for(*size)[1] :])
    for seat, player in enumerate(model.state.players):
        assert re.search(rf"[ ►]{model.initials[seat]}.*?{player.points}\D+{player.pieces}", panels)
    assert all(card in panels for card in model.state.row)
    assert all(model.mark(place).text in panels for place in range(len(model.tickets)))


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (120, 35), (180, 50)])
@pytest.mark.parametrize("name", built_in_maps())
def test_the_column_that_windows_holds_back_costs_no_map_and_no_panel(name, size):
    full, narrow = Bench(name, size=size), Bench(name, size=(size[0] - 1, size[1]))
    assert ("Log and chat" in narrow.text) == ("Log and chat" in full.text)
    assert narrow.page.viewer.map_view.layout.plates == full.page.viewer.map_view.layout.plates
    assert narrow.page.viewer.map_view.hidden == []


def test_a_map_of_my_own_fits_the_smallest_windows_console():
    bench = Bench(str(EXAMPLE_MAP), size=(79, 24))
    assert_tidy(bench)
    assert bench.page.viewer.map_view.hidden == []


def test_escape_neither_skips_an_offer_nor_undoes_a_draw():
    bench = Bench()
    bench.press("escape", "enter", "d", "c")
    assert bench.made == []
    bench.press(" ", "down", " ", "escape", "enter")
    assert bench.made == [Keep((0, 1))]
    bench.play_until(my_turn())
    bench.press("d")
    bench.publish()
    bench.press("escape", "c")
    assert "You have drawn one card, so take a second." in bench.text


def test_a_second_card_may_be_asked_for_early_but_no_third():
    bench = Bench()
    bench.play_until(my_turn())
    bench.press("d", "d", "d")
    assert bench.made == [Draw()]
    bench.publish()
    assert bench.made == [Draw(), Draw()]
    bench.play_until(my_turn())
    assert len(bench.made) == 2


def test_what_another_front_end_has_answered_is_no_longer_asked():
    bench = Bench()
    assert "Keep at least" in bench.text
    bench.publish(asked=None)
    assert "Keep at least" not in bench.text
    bench.play_until(my_turn())
    bench.press("t")
    assert "Draw 3 tickets?" in bench.text
    bench.publish(asked=None)
    assert "Draw 3 tickets?" not in bench.text
    bench.publish(asked=77, solo=True)
    bench.press("enter", "h")
    assert "Hint:" in bench.text
    bench.publish(asked=None)
    assert "Hint:" not in bench.text
    bench.publish(asked=78)
    bench.press("d")
    assert (bench.made, bench.answered) == ([Draw()], [78])


@pytest.mark.parametrize("key", ["c", "s"])
def test_after_a_hint_the_list_starts_at_its_site_and_payment(monkeypatch, key):
    bench = Bench("europe")
    bench.play_until(my_turn())
    bench.hold(red=3, blue=3, wild=2)
    bench.publish(solo=True)
    kind = Claim if key == "c" else Station
    *_, hinted = (move for move in bench.game.view(0).legal if isinstance(move, kind))
    monkeypatch.setattr(playing, "hint", lambda _: (hinted, "Build."))
    bench.press(key)
    unhinted = bench.text
    bench.press("escape", "h", key)
    assert bench.text != unhinted
    bench.press("enter")
    assert bench.made == [hinted]


def test_a_card_that_was_not_yet_turned_up_is_not_taken():
    bench = Bench()
    bench.play_until(my_turn())
    slot = next(slot for slot, card in enumerate(bench.game.state.row) if card != "wild")
    bench.press(str(slot + 1), str(slot + 1))
    bench.publish()
    assert bench.made == [Draw(slot)]


def test_a_key_after_a_face_up_wild_does_not_wait_for_the_next_turn():
    bench = Bench()
    bench.play_until(lambda game: my_turn()(game) and "wild" in game.state.row)
    bench.press(str(bench.game.state.row.index("wild") + 1), "d")
    bench.play_until(my_turn())
    bench.press("d")
    bench.publish()
    assert len(bench.made) == 2


def test_a_claim_starts_from_the_fewest_wilds_and_pasting_does_not_confirm_it():
    bench = Bench()
    bench.play_until(my_turn())
    bench.hold(green=2, wild=2)
    bench.press("c", *"hel den")
    assert re.search(r"Pay \[ 2 green +2 wild \]", bench.text)
    bench.press("c-u", *"sea hel")
    assert "needs 6 yellow; you have 2 wild." in bench.text
    bench.press("c-u")
    bench.page.paste(Paste("chi st\n"))
    assert "[ 2 green ]" in bench.text
    assert bench.made == []
    bench.press("right", "enter")
    (claim,) = bench.made
    assert claim.pay == (("green", 1), ("wild", 1))
    assert str(bench.board.routes[claim.route]) == "Chicago - Saint Louis"


def test_a_rivals_last_claim_is_lit_and_rings_once_for_my_turn():
    bench = Bench()

    def rival_claimed(game):
        move = game.state.log[-1] if game.state.log else None
        return isinstance(getattr(move, "action", None), Claim) and move.seat == 1

    bench.bells = 0
    bench.play_until(rival_claimed)
    bench.publish()
    assert bench.page.model.marks.lit_routes == {bench.game.state.log[-1].action.route}
    assert bench.bells == 1


@pytest.mark.parametrize("size", SIZES)
def test_someone_away_is_named_with_the_time_and_can_be_voted_on(size):
    bench = Bench(seats=3, size=size)
    bench.play_until(my_turn())
    since = time.mktime((2030, 1, 1, 20, 15, 0, 0, 0, -1))
    mina, ada, third = bench.seats
    bench.publish(seats=(mina, replace(ada, link=Reach.AWAY, away_since=since), third))
    assert "Ada: away since 20:15" in bench.text
    bench.press("v")
    assert "Go on without Ada?" in bench.text
    assert bench.requests == []
    bench.press("y")
    assert bench.requests == [("retire", "Ada")]


@pytest.mark.parametrize("size", SIZES)
def test_the_end_shows_the_tie_break_the_audit_and_a_split_table(size):
    bench = Bench("new-york", 4, size)
    bench.play_until(lambda game: game.state.turns_left)
    assert "LAST ROUND" in bench.text
    bench.play_until(lambda _: False)
    result = bench.state.snapshot.result
    outcome = replace(result.outcome, tie_break="longest path")
    lacking = replace(result, audit="Bo kept a seed back.", audit_status=AuditStatus.INCOMPLETE)
    bench.publish(result=replace(lacking, outcome=outcome, split=True))
    for words in ("by longest path", "Split table", "Audit: incomplete"):
        assert words in bench.text
    bench.press("enter")
    assert "Audit: Bo kept a seed back." in bench.text
    bench.press("escape", "q")
    bench.publish(
        result=replace(result, audit="Bo gave a false seed.", audit_status=AuditStatus.FAILED)
    )
    assert "Audit: FAILED" in bench.text
    bench.press("q")
    assert bench.requests == [("leave", 0), ("leave", 1)]


def test_on_the_smallest_screen_chat_and_claims_outlast_draws():
    bench = Bench()
    bench.play_until(my_turn())
    feed = (
        News(0, Tone.GAME, "You claimed something.", seat=0),
        News(1, Tone.CHAT, "your go", "Ada", 1),
        News(2, Tone.GAME, "Ada claimed Boston - New York with 2 red.", seat=1),
        *(News(n, Tone.GAME, "Bo drew from the deck.", event=Moved(2, Draw())) for n in (3, 4)),
    )
    bench.publish(news=feed)
    assert "> Ada: your go ● Ada claimed Boston" in bench.text
    assert "You claimed" not in bench.text


def test_a_watcher_has_no_hand_and_no_moves():
    bench = Bench(me=None)
    bench.play_until(my_turn(30))
    bench.press("d", "t", "c", "enter")
    assert bench.made == []
    assert "Watching" in bench.text
    assert "Hand" not in bench.text


def test_a_watcher_is_offered_no_chat_and_is_told_so_before_typing():
    bench = Bench(me=None)
    bench.play_until(my_turn(30))
    assert "/ chat" not in bench.text
    bench.press("/")
    assert "Only players can chat" in bench.text and bench.state.dialog is None


def test_one_who_has_asked_a_thinker_is_not_told_to_ask_again():
    bench = Bench(seats=3)
    mina, ada, kim = bench.seats
    for askers, told in (((), True), (("Mina",), False)):
        bench.seats = (mina, replace(ada, thinking=True, retire_votes=askers), kim)
        bench.publish(waiting_for=("Ada",))
        assert "Ada is thinking" in bench.text and ("press v" in bench.text) == told


@pytest.mark.parametrize("rival", ["refusal", "earlier nudge", "later nudge", "knock", "tip"])
def test_nothing_hides_the_warning_that_a_bot_is_about_to_move(rival):
    bench = Bench()
    bench.state.tips.on = rival == "tip"
    bench.play_until(my_turn())
    nudged = (*bench.feed, News(len(bench.feed), Tone.ALERT, "Ada nudges you.", nudged=0))
    news = nudged if rival == "earlier nudge" else tuple(bench.feed)
    bench.publish(news=news)
    bench.press(*["v"] * (rival == "refusal"))
    assert ("close the tip" in bench.text) == (rival == "tip")
    bench.state.phones_banner = "Cy knocks." if rival == "knock" else ""
    bench.publish(hold_up=HoldUp(seconds_left=30), news=news)
    bench.publish(hold_up=HoldUp(seconds_left=29), news=nudged if "nudge" in rival else news)
    assert "In 29 s a bot finishes your turn" in bench.text


def test_a_refusal_does_not_outlast_its_hold_up_or_hide_the_next():
    bench = Bench()
    bench.play_until(my_turn())
    bench.publish(asked=None, hold_up=HoldUp(unconfirmed=("Ada",)))
    bench.press("t")
    assert "Ada must first confirm" in bench.text
    bench.publish(asked=None)
    assert "must first confirm" not in bench.text
    bench.press("t")
    bench.seats = (bench.seats[0], replace(bench.seats[1], link=Reach.AWAY, away_since=0.0))
    bench.publish(asked=None, waiting_for=("Ada",))
    assert "press v to go on without" in bench.text


def test_a_map_larger_than_its_area_scrolls_and_follows_the_choice():
    bench = Bench()
    bench.play_until(my_turn())
    bench.page.viewer.map_view.layouts[area_for(80, 24)] = layout_for(bench.board, 140, 44)

    def in_sight(city):
        return city in "\n".join(bench.text.splitlines()[:17])

    assert in_sight("Vancouver")
    assert not in_sight("Miami")
    for key in ["s-right"] * 6 + ["s-down"] * 8:
        bench.press(key)
    assert in_sight("Miami")
    bench.press("c", *"van sea")
    assert in_sight("Vancouver")
    assert_tidy(bench)


def test_a_click_on_a_card_is_not_typed_into_a_claim():
    bench = Bench(size=(120, 35))
    bench.play_until(my_turn())
    bench.press("c")
    rows = bench.canvas().text()
    bench.canvas().click(6, next(y for y, row in enumerate(rows) if row.startswith("Take")))
    assert bench.canvas().text() == rows


def test_a_map_of_ones_own_shows_as_a_draft_and_is_then_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    bench, drafts = Bench(str(EXAMPLE_MAP)), []

    def post(callback):
        callback()
        drafts.append(bench.canvas().text()[:18])

    bench.post = post
    final = bench.canvas().text()[:18]
    (draft,) = drafts
    assert draft != final
    assert all("Northl" in "".join(rows) for rows in (draft, final))


def test_a_timed_redraw_sends_the_whole_screen_each_time():
    bench = Bench()
    bench.play_until(my_turn(50))
    redraw = redrawer()
    for _ in range(2):
        sent = redraw(bench.state.snapshot)
        assert all(city_name(city.name) in sent for city in bench.board.cities)
