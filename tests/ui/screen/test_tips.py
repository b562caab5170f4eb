"""The first game in a real terminal, and tips in the smallest window."""

import re

import pytest

from maps import built_in_maps
from maps.layout import layout_for
from maps.lesson import LESSON_AREA, lesson_map
from p2p_ttr import bots
from p2p_ttr.client.tips.topics import BASICS, TITLES
from tests.ui.screen.bench import Bench, my_turn
from tests.ui.screen.players import LOCAL, hurried

TO_DO = r"Press (Enter|\w)\b|Tick it with (\d)|(Enter) (?:pays|says)"


def test_the_first_game_s_map_leaves_room_for_a_tip():
    assert layout_for(lesson_map().board, 79, 18).fits(*LESSON_AREA)


def test_a_newcomer_does_as_the_screen_says_and_comes_to_the_start_screen(tmp_path):
    with hurried("--name", "Mina", *LOCAL, home=tmp_path) as player:
        player.see("New to Ticket to Ride.*Press l")
        player.press("l")
        player.see("The goal")
        titles = []
        while "Play with friends" not in titles:
            found = player.until(lambda: re.search(TO_DO, player.lines[3]), "a step")
            titles.append(player.lines[0].strip())
            assert "Shift and an arrow" not in player.text and "does nothing" not in player.text
            if titles[-1] == "Play with friends":
                assert "Mina wins" in player.text
            key = next(filter(None, found.groups())).lower()
            player.press(key)
            if found[2]:  # the same key again would take the tick away
                player.see(r"Keep the easier ticket\. Press Enter\.")
                player.press("enter")
        in_play = titles[: titles.index("The score") + 1]
        assert set(in_play) >= {TITLES[topic] for topic in BASICS} and len(titles) < 40
        player.see("Join a table")
        assert "New to Ticket to Ride" not in player.text


@pytest.mark.parametrize("name", built_in_maps())
def test_a_tip_leaves_the_map_the_cards_and_the_tickets_in_sight(name):
    bench, told = Bench(name), 0
    bench.state.tips.on = True
    while bench.game.deciders and len(bench.feed) < 70:
        bench.play_until(lambda game: 0 in game.deciders)
        with_tip = bench.canvas().text()
        while "Enter go on" in with_tip[-1]:  # the choice comes after it
            assert bench.page.dialog
            bench.press("a", "1", "enter")
            with_tip = bench.canvas().text()
        if "close the tip" in with_tip[-1]:
            bench.press("escape")
            without, told = bench.canvas().text(), told + 1
            needed = [line for line in without[18:] if re.search("^Take|^Hand|to go|done", line)]
            assert len(needed) >= 3 and set(needed) <= set(with_tip)
            names = [
                re.findall(r"[A-Z][A-Za-z]{2,}", " ".join(it[:18])) for it in (with_tip, without)
            ]
            assert names[0] == names[1]
        assert not bench.made
        bench._apply(0, bots.choose("easy", bench.game.view(0), 0))
    assert told >= 5


def test_a_key_turns_tips_on_and_off_and_is_text_in_a_search():
    bench = Bench()
    bench.play_until(my_turn())
    assert "one of these each turn" not in bench.text
    bench.press("e")
    assert "one of these each turn" in bench.text
    bench.press("c", "e")
    assert "Claim: e" in bench.text and bench.state.tips.on
    bench.press("escape", "e")
    assert "Tips are off." in bench.text and "one of these each turn" not in bench.text
