import re
from importlib.resources import files
from typing import get_args
from xml.etree import ElementTree

import pytest

from engine.board import COLOURS, WILD
from maps import load_map, parse_map
from p2p_ttr.ui.picture import (
    board_layers,
    board_svg,
    marker_svg,
    printable_svg,
    signs_svg,
    station_svg,
    stylesheet,
    ticket_svg,
    trains_svg,
)
from p2p_ttr.ui.picture.paths import SIGNS
from p2p_ttr.wire.headers import TrainColour
from tests.maps.samples import EDITIONS, EXAMPLE

MARKUP = "<img src=x>\"'&amp;"


def parsed(svg):
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def by(attribute, root):
    return {it.get(attribute): it for it in root.iterfind(f".//*[@{attribute}]")}


def pieces(board, text):
    city = board.cities[0].name
    return [
        signs_svg(),
        board_svg(board, title=text),
        trains_svg(board, 0, 7, text),
        station_svg(board, city, 7, text),
        marker_svg(board, city, text, done=True, beside_station=True),
        ticket_svg(board, board.tickets[0]),
    ]


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_a_board_has_each_track_and_city_once_and_empty_layers(name, edition):
    board = load_map(name, edition).board
    svg = board_svg(board)
    root = parsed(svg)
    assert re.findall(r'data-route="(\d+)"', svg) == [str(route.id) for route in board.routes]
    assert list(by("data-city", root)) == [city.name for city in board.cities]
    assert svg.count("data-city") == len(board.cities)
    assert [len(by("id", root)[layer]) for layer in ("trains", "stations", "marks")] == [0, 0, 0]
    assert len(svg.encode()) < 170_000


def test_the_two_layers_make_up_the_board():
    board = load_map("london").board
    whole, (ground, network) = parsed(board_svg(board)), map(parsed, board_layers(board, {}, ""))
    assert ground.get("viewBox") == network.get("viewBox") == whole.get("viewBox")
    assert [*map(ElementTree.tostring, [*ground, *network])] == [*map(ElementTree.tostring, whole)]
    assert "ground" in by("class", ground) and not by("data-route", ground)


@pytest.mark.parametrize("name", ["europe", "nordic-countries", "switzerland"])
def test_a_track_shows_what_it_costs_without_colour(name):
    board = load_map(name).board
    tracks = by("data-route", parsed(board_svg(board)))
    for route in board.routes:
        track = tracks[str(route.id)]
        parts = by("class", track)
        plain = 0 if route.colour == "grey" else route.length - route.wilds
        assert [use.get("href") for use in track.iter("use")] == ["#needs-wild"] * route.wilds
        signs = parts["colour-signs"].get("d") if "colour-signs" in parts else ""
        assert re.findall("M[^m]+([^M]+)", signs) == [SIGNS.get(route.colour)] * plain
        assert parts["cars"].get("d").count("M") == route.length
        assert ("tunnel" in parts) == route.tunnel
        assert "".join(track.itertext()) == (f"{route.any_cards}=1" if route.any_cards else "")


@pytest.mark.parametrize("name", ["new-york", "london", "switzerland"])
def test_a_city_shows_its_kind_even_under_a_marker(name):
    board = load_map(name).board
    cities = by("data-city", parsed(board_svg(board)))
    for city in board.cities:
        figure = city.district or str(city.attraction or "")
        for drawn in (cities[city.name], parsed(marker_svg(board, city.name, "A"))):
            parts = by("class", drawn)
            assert (parts["figure"].text if "figure" in parts else "") == figure
            assert ("attraction" in parts) == bool(city.attraction)
        assert ("border-end" in by("class", cities[city.name])) == bool(city.country)


def test_labels_replace_the_names_of_cities_and_countries():
    svg = board_svg(load_map("switzerland").board, {"Bern": "베른", "France": "フランス"})
    texts = {name: "".join(it.itertext()) for name, it in by("data-city", parsed(svg)).items()}
    assert [texts[name] for name in ("Bern", "France 2", "Zug")] == ["베른", "フランス", "Zug"]


def test_a_maps_text_and_a_players_initial_stay_text():
    text = EXAMPLE.replace('"Northlight"', f"'''{MARKUP}'''")
    board = parse_map(text.replace('"Lantern Isle"', "'</title><script>'")).board
    for svg in [*pieces(board, MARKUP), printable_svg(board)]:
        assert {it.tag for it in parsed(svg).iter()}.isdisjoint({"img", "script"})
    city = by("data-city", parsed(board_svg(board)))[MARKUP]
    assert " ".join(line.text for line in city.iter("tspan")) == MARKUP
    assert parsed(station_svg(board, MARKUP, 0, "A")).get("data-station") == MARKUP


def test_the_pieces_suit_a_strict_policy_and_a_slow_phone():
    page = "".join(pieces(load_map("europe").board, "A"))
    assert not re.search(r"style=|<style|<script|filter|\son\w+=", page)
    assert not re.search(r"filter *:|blur\(|url\(", stylesheet())


@pytest.mark.parametrize("name", ["europe", "new-york"])
def test_every_reference_leads_somewhere(name):
    board = load_map(name).board
    for page in ("".join(pieces(board, "A")), printable_svg(board)):
        ids = re.findall(r' id="([^"]+)"', page)
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)
        assert {f"sign-{colour}" for colour in (*COLOURS, WILD)} <= set(ids)


def test_both_themes_and_every_train_colour_are_complete():
    light = dict(re.findall(r"(--[\w-]+): ([^;]+);", stylesheet().partition("}")[0]))
    dark = (files("p2p_ttr.ui.web") / "static" / "dark.css").read_text(encoding="utf-8")
    assert set(re.findall(r"--board-[\w-]+", dark)) == {it for it in light if "--board-" in it}
    assert set(re.findall(r"var\((--(?:board|card|train|seat)-[\w-]+)", stylesheet())) <= {
        *light,
        "--seat-ink",
    }
    assert {light[f"--seat-{seat}"] for seat in range(8)} == {
        f"var(--train-{colour})" for colour in get_args(TrainColour)
    }


def test_a_claim_is_a_few_kilobytes_with_an_initial_on_each_car():
    board = load_map("nordic-countries").board
    for route in board.routes:
        svg = trains_svg(board, route.id, 2, "민")
        cars = parsed(svg).findall(".//*[@class='car']")
        assert ["".join(car.itertext()) for car in cars] == ["민"] * route.length
        assert len(svg.encode()) < 5000


def test_a_tickets_map_is_small_and_has_a_line_for_each_goal():
    board = load_map("switzerland").board
    for ticket in board.tickets:
        svg = ticket_svg(board, ticket)
        root = parsed(svg)
        left, top, width, height = map(float, root.get("viewBox").split())
        assert by("class", root)["way"].get("d").count("M") == len(ticket.goals)
        for end in root.iter("circle"):
            assert left < float(end.get("cx")) < left + width
            assert top < float(end.get("cy")) < top + height
        assert len(svg) < 800
