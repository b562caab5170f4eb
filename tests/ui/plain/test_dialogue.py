import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Draw, Keep, Station, Tickets, Tunnel
from maps import built_in_maps
from p2p_ttr import bots
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from p2p_ttr.client.standings import Result
from p2p_ttr.ui.plain.announcements import news
from p2p_ttr.ui.plain.commands import LOOKS, ORDERS, as_command
from tests.engine.staging import Table, cards, route_id, staged
from tests.ui.plain.local import Chair


def holding(name="usa", **hand):
    return Chair(staged(name).give(0, **hand))


def test_first_tickets_are_kept_by_their_numbers():
    chair = Chair(Table())
    assert "Keep at least 2" in chair.opening
    assert chair.type("1") == "Not allowed. Keep at least 2 of the tickets."
    assert chair.type("1 9") == "Not understood. Type a number from 1 to 3."
    assert chair.type("draw deck") == "Not allowed. First choose which tickets to keep."
    assert "Needs" in chair.type("tickets")
    assert "Your turn" in chair.type("３, 1")
    assert chair.moves == [Keep((0, 2))]


def test_the_three_kinds_of_no_differ_and_make_no_move():
    chair = holding(red=1)
    assert chair.type("cliam chi st").startswith("Not understood. 'cliam' is no command. Did you")
    assert chair.type("claim miami seattle").startswith("Not understood. No route matches")
    assert chair.type("claim seattle helena") == (
        "Not allowed. Helena - Seattle needs 6 yellow; you have none."
    )
    assert chair.type("draw black") == "Not allowed. There is no face-up black card."
    assert chair.type("claim dallas").startswith("Which one?\n  1. Dallas - ")
    assert chair.type("draw").startswith("Which one? Type one of: red, orange")
    assert chair.moves == []


def test_cards_are_drawn_by_colour_one_or_two_at_a_time():
    chair = holding()
    assert "Take a second card" in chair.type("DRAW Purple")
    chair.type("deck")
    assert chair.moves == [Draw(4), Draw()]
    chair = Chair(staged(row="red wild green blue pink"))
    assert "wild can't be your second card" in chair.type("draw red wild")
    chair.type("blue")
    chair.type("draw deck deck")
    chair.type("draw tickets")
    assert chair.moves == [Draw(0), Draw(3), Draw(), Draw(), Tickets()]


@pytest.mark.parametrize(
    ("lines", "track", "pay"),
    [
        (["claim chi st", "1"], "green", {"green": 2}),
        (["claim st louis", "chi", "white wild"], "white", {"white": 1, "wild": 1}),
        (["claim chi st", "hand", "1 white and 1 wild"], "white", {"white": 1, "wild": 1}),
        (["claim chi st white with 2 locomotives"], "white", {"wild": 2}),
        (["claim chi st with green"], "green", {"green": 2}),
        (["claim chi st", "cancel", "1", "claim chi st with 2 wild"], "green", {"wild": 2}),
    ],
)
def test_the_player_chooses_the_track_and_the_payment(lines, track, pay):
    chair = holding(green=2, white=1, wild=2)
    for line in lines:
        chair.type(line)
    assert chair.moves == [chair.table.claim("Chicago", "Saint Louis", track, **pay)]


def test_a_claim_needs_no_question_unless_it_spends_a_wild():
    chair = holding(green=2)
    chair.type("claim chi st")
    assert len(chair.moves) == 1
    chair = holding(green=1, wild=1)
    assert "1. 1 green and 1 wild, for Chicago - Saint Louis, 2 green" in chair.type("claim chi st")
    for wrong in ["2 green", "-1 green", "0 wild", "green 2", "2 2 green"]:
        assert chair.type(wrong).startswith("Not ")
    assert chair.moves == []


@pytest.mark.parametrize(
    ("answer", "pay"), [("1", {"red": 1}), ("pay wild", {"wild": 1}), ("decline", {})]
)
def test_a_tunnels_surcharge_is_paid_or_declined(answer, pay):
    chair = Chair(staged("europe", deck="red blue blue " * 9).give(0, red=3, wild=1))
    assert (
        "costs 1 more card: red or wild.\nLaid on the tunnel: 2 red. Hand: 1 red and 1 wild."
    ) in chair.type("claim barc pamp with 2 red")
    chair.type(answer)
    assert chair.moves[1] == Tunnel(cards(**pay))


def test_a_station_is_built_in_the_city_that_was_meant():
    chair = holding("europe", red=1, blue=1)
    assert re.search(r"1\. Palermo\n  2\. Pamplona\n  3\. Paris", chair.type("station pa"))
    assert "Pay with which" in chair.type("3")
    chair.type("blue")
    assert chair.moves == [Station("Paris", cards(blue=1))]
    assert "station of Me" in chair.type("routes paris")


def test_a_station_that_completes_a_ticket_is_announced():
    table = staged("europe").give(0, red=1)
    ticket = next(t for t in table.board.tickets if str(t) == "Budapest - Sofia (5)")
    table.game.holdings[0].tickets = [ticket.id]
    table.state.owners[route_id(table.board, "Budapest", "Sarajevo")] = 0
    table.state.owners[route_id(table.board, "Sarajevo", "Sofia")] = 1
    chair = Chair(table)
    assert "Your ticket Budapest - Sofia (5): done by station." in chair.type("station sofia")
    assert chair.type("tickets") == "Budapest - Sofia (5): done by station."


def test_a_long_list_of_routes_is_cut_short_unless_all_or_a_citys_are_asked_for():
    chair = holding(red=2)
    short, whole = (chair.type(line).splitlines() for line in ("afford", "afford all"))
    assert short == [*whole[:13], f"  and {len(whole) - 13} more: type afford all, or afford CITY."]
    assert chair.type("afford boston").splitlines() == [
        "You can afford 2 routes at Boston:",
        "  Boston - Montréal, 2 grey.",
        "  Boston - New York, 2 red.",
    ]
    assert chair.type("afford miami") == "You can afford no route at Miami yet. Draw cards."
    assert chair.type("afford zzz").startswith("Not understood. No city matches")


def test_a_countrys_routes_are_those_of_all_its_border_ends():
    said = holding("switzerland").type("routes austria")
    assert re.findall(r"(?m)^(\S.*):$", said) == ["Austria 1", "Austria 2", "Austria 3"]


@pytest.mark.parametrize(
    ("name", "topic", "heading"),
    [
        ("europe", "ferry", "Ferries."),
        ("europe", "Locomotives", "Drawing cards."),
        ("london", "districts", "Bonuses."),
        ("usa", "ferry", "Not understood."),
    ],
)
def test_rules_are_found_by_what_they_speak_of(name, topic, heading):
    assert holding(name).type(f"rules {topic}").startswith(heading)


def test_a_rematch_that_another_player_wants_is_announced():
    over = Snapshot(
        Stage.OVER,
        seats=(SeatInfo("Me"), SeatInfo("Bo")),
        seat=0,
        result=Result(None, "", "ok", False),
    )
    assert news(Changes(over, replace(over, rematch=("Me", "Bo")))) == ["Bo wants a rematch."]


def test_routes_are_told_with_their_owners_and_closed_tracks():
    table = staged().give(0, yellow=6)
    table.state.owners[route_id(table.board, "Chicago", "Saint Louis", "green")] = 1
    chair = Chair(table)
    said = chair.type("routes chicago")
    assert "Saint Louis, 2 green: claimed by Bot 1." in said
    assert "Saint Louis, 2 white: closed." in said
    assert "Helena - Seattle, 6 yellow" in chair.type("afford")
    assert "green" not in chair.type("afford")


@pytest.mark.parametrize("name", built_in_maps())
def test_every_move_of_a_whole_game_can_be_typed(name):
    chair, rng, said = Chair(Table(name)), random.Random(name), ""
    looks = [word for word in LOOKS if word != "hint"]
    while not chair.table.game.outcome:
        view = chair.snapshot.view
        assert not chair.type(rng.choice(looks)).startswith("Not ")
        action = rng.choice([rng.choice(view.legal), bots.choose("easy", view, 1)])
        made = len(chair.moves)
        said = chair.type(as_command(view, action))
        # Two face-up cards of one colour, or two like tracks, are one choice in words.
        assert [as_command(view, move) for move in chair.moves[made:]] == [as_command(view, action)]
    for score in chair.table.game.outcome.scores:
        assert re.search(rf": {score.total} points? \(routes {score.route_points}, tickets", said)
    assert re.search(r"Audit: ok.*\n.* (wins|share the win) with", said)


WORDS = "draw claim keep pay station routes rules log with 1 0 ² ٣ 99999 red wild pa - deck all"
LINES = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=5).map(" ".join)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(LINES, max_size=6))
def test_any_line_gets_an_answer(lines):
    chair = holding("europe", red=3, wild=2)
    for line in lines:
        assert chair.type(line)


def test_the_manual_has_every_command():
    page = (Path(__file__).parents[3] / "docs" / "plain.md").read_text(encoding="utf-8")
    assert {*LOOKS, *ORDERS} <= set(re.findall(r"`(\w+)", page))
