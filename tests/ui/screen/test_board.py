"""The board on the game's page, at the sizes that windows open with."""

import re

import pytest

from maps import load_map
from p2p_ttr.client.city_names import city_name
from p2p_ttr.ui.board.draw import as_drawn
from tests.ui.board.boards import BUILT_IN
from tests.ui.screen.bench import Bench, my_turn

SIZES = [(80, 24), (120, 30), (120, 35), (120, 42), (180, 50)]


def click_route(bench, a, b):
    """On its first track, wherever the map is on the page."""
    canvas, layout = bench.canvas(), bench.page.viewer.map_view.layout
    drawn, _ = as_drawn(bench.board, layout, bench.theme)
    x, y = drawn.line(a, b).path[1]
    canvas.click(x + (bench.size[0] - layout.width) // 2, y)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_city_has_its_whole_name_at_120x30(name):
    bench = Bench(name, size=(120, 30), me=None)
    board = "\n".join(bench.canvas().text()[:24])
    assert [city.name for city in bench.board.cities if city_name(city.name) not in board] == []


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("name", ["usa", "new-york", "nordic-countries"])
def test_a_ticket_offer_keeps_the_colours_the_row_and_the_hand_in_view(name, size):
    bench = Bench(name, size=size)
    canvas, theme = bench.canvas(), bench.theme
    assert "CHOOSE TICKETS" in bench.text and re.search("[Hh]and", bench.text)
    assert bench.text.count("[ ]") == len(bench.page.model.view.offer)
    height = bench.page.viewer.map_view.layout.height
    spans = [[span for _, span in canvas.spans(y)] for y in range(size[1])]
    inks = {span.style for row in spans[:height] for span in row}
    assert inks >= {theme.ink(route.colour) for route in bench.board.routes}
    faces = [span for row in spans[height:] for span in row if span.text.strip().isalpha()]
    shown = [s.text.strip() for s in faces if s.style in map(theme.card, bench.game.state.row)]
    assert " ".join(bench.game.state.row) in " ".join(shown)


def test_a_long_offer_scrolls_and_says_which_tickets_are_limited(monkeypatch):
    monkeypatch.setattr("tests.ui.screen.bench.load_map", lambda name: load_map(name, "mega"))
    bench = Bench("europe")
    assert "keep at most 1" in bench.text and "1 of 7 ↓" in bench.text
    bench.press("up")
    assert "► 7 [ ]" in bench.text and "Face up" in bench.text


@pytest.mark.parametrize(
    ("seats", "crosses", "note"), [(3, 1, "closed  "), (4, 0, "closed to you, open to the others")]
)
def test_only_a_track_that_is_closed_to_all_is_crossed_out(seats, crosses, note):
    bench = Bench(seats=seats, size=(120, 30))
    bench.play_until(my_turn())
    bench.game.state.owners[:] = [None] * len(bench.board.routes)
    bench.give(0, "Chicago", "Pittsburgh", "black")
    assert "".join(bench.canvas().text()[:24]).count("×") == crosses
    bench.press("c", *"chic pitt", "down")
    below = bench.text
    bench.press("up")
    assert f"3 orange  {note}" in below + bench.text


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
@pytest.mark.parametrize("me", [0, None], ids=["player", "watcher"])
def test_a_clicked_route_is_spelt_out(me, size):
    bench = Bench("europe", size=size, me=me)
    bench.play_until(my_turn())
    click_route(bench, "Palermo", "Smyrna")
    assert "Palermo - Smyrna, 6 grey, ferry with 2 wilds" in bench.text
    bench.press("escape")
    assert "Palermo - Smyrna" not in bench.text


def test_a_watcher_is_told_whose_a_clicked_route_is():
    bench = Bench("europe", me=None)
    bench.give(1, "Palermo", "Smyrna")
    click_route(bench, "Palermo", "Smyrna")
    assert "Claimed by Ada." in bench.text


def test_a_line_of_the_key_shows_at_120x30_until_my_first_route():
    bench = Bench("europe", size=(120, 30))
    bench.play_until(my_turn())
    assert all(word in bench.text for word in ("3 red cards", "tunnel", "ferry", "Take", "Hand"))
    bench.give(0, "Palermo", "Smyrna")
    assert "3 red cards" not in bench.text
