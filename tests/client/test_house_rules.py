"""House rules as they are typed and picked, and what a guest is told of them."""

import re
from dataclasses import fields, replace
from itertools import product
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board import Rules
from maps import MapError, built_in_maps, load_map, parse_map
from maps.boxes import box_of
from maps.house_rules import read_house_rules
from p2p_ttr.client import house_rules
from p2p_ttr.client.colours import TRAIN_COLOURS, TrainColour, seat_colours, train_colour
from p2p_ttr.client.differences import differences, rule_label
from p2p_ttr.client.house_rules import Terms, board_under
from p2p_ttr.client.refused import Refused
from p2p_ttr.errors import BadInput
from p2p_ttr.ui.theme import Theme
from p2p_ttr.wire.codec import pack, unpack
from tests.processes import TINY_MAP

USA = load_map("usa")
EDITIONS = [(name, each) for name in built_in_maps() for each in ("", *load_map(name).editions)]


def told(board, terms=Terms()):  # noqa: B008
    return list(differences(board_under(board, terms), box_of(board), terms))


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        (["pieces=30"], {"pieces": 30}),
        ([" Longest-Bonus = ０ ", "pieces=30", "PIECES=031"], {"longest_bonus": 0, "pieces": 31}),
        (["face_up_wild_is_turn=No"], {"face_up_wild_is_turn": False}),
        (["returns=Box", 'piece_name="big trams"'], {"returns": "box", "piece_name": "big trams"}),
        (["tie_breaks=[longest, tickets]"], {"tie_breaks": ["longest", "tickets"]}),
        (["route_points={1=1, 2=3}"], {"route_points": {"1": 1, "2": 3}}),
    ],
)
def test_typed_rules_are_read_as_a_map_spells_them(typed, rules):
    assert read_house_rules(USA.board, typed) == rules
    assert unpack(pack(Terms(rules)), Terms).rules == rules


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("pieces", "Write KEY=VALUE"),
        ("=3", "Write KEY=VALUE"),
        ("peices=30", 'Did you mean "pieces"'),
        ("trains=30", 'Write "pieces"'),
        ("pieces=many", "a whole number from 1 to 500"),
        ("pieces=" + "9" * 5000, "a whole number from 1 to 500"),
        ("cards=" + "[" * 5000, "a table"),
        ("pieces=\x1b[2J", r"\\x1b"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_rule_that_cannot_be_read_is_refused_with_the_cause(typed, cause):
    with pytest.raises(MapError, match=cause):
        read_house_rules(USA.board, [typed])


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"pieces": 20}, "it takes 2. pieces"),
        ({"keep": 4}, "Later tickets to keep is 4, but Later tickets drawn is 3"),
        ({"hand": 40}, "deck"),
    ],
)
def test_an_unplayable_rule_is_refused_with_the_cause(rules, cause):
    with pytest.raises(Refused, match=f"USA can't be played.*{cause}"):
        board_under(USA.board, Terms(rules))


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_the_form_starts_at_the_box_and_each_other_option_is_told(name, edition):
    board = load_map(name, edition).board
    assert told(board) == []
    for row in house_rules.settings(board, Terms()):
        assert row.terms[row.chosen] == Terms() and len(set(row.options)) == len(row.options)
        for terms in row.terms[: row.chosen] + row.terms[row.chosen + 1 :]:
            changed = replace(board, rules=replace(board.rules, **terms.rules))
            assert len(differences(changed, board, terms)) == 1


def test_house_rules_are_told_beside_the_box():
    cards = {**USA.board.rules.cards, "wild": 20}
    rules = {"pieces": 30, "doubles_from": 2, "row_wild_limit": 0, "hand": 4, "cards": cards}
    assert told(USA.board, Terms(rules, clock=60, hints=False)) == [
        "Time for a turn: 60 seconds",
        "No hints",
        "Cards in the deck: 20 wild (box: 14 wild)",
        "Pieces each: 30 (box: 45)",
        "Wilds that wipe the row: never (box: 3)",
        "Both double tracks open: always (box: from 4 players)",
    ]


def test_a_map_that_passes_for_a_built_in_one_is_compared_with_it():
    text = USA.text.replace("pieces = 45", "pieces = 44")
    text = re.sub(r'(from = "Little Rock", to = "Winnipeg", points = )11', r"\g<1>40", text)
    assert told(parse_map(text.replace("length = 6", "length = 5", 2)).board) == [
        "2 routes are not as in the box",
        "1 ticket is not as in the box",
        "Pieces each: 44 (box: 45)",
    ]


def test_a_map_with_a_name_of_its_own_is_compared_with_the_default():
    board = load_map(str(TINY_MAP)).board
    assert f"Pieces each: {board.rules.pieces} (USA: 45)" in told(board)
    assert told(board, Terms({"longest_bonus": 10}))[0] == "Longest path bonus: 10"
    cards = board.rules.cards
    deck = f"{sum(cards.values())}, of which {cards['wild']} wild (USA: 110, of which 14 wild)"
    assert f"Cards in the deck: {deck}" in told(board)


def test_the_forms_refusals_name_no_key():
    mega = load_map("europe", "mega").board
    for offer, keep in product(range(1, 6), repeat=2):
        try:
            board_under(mega, Terms({"first_offer": offer, "first_keep": keep}))
        except Refused as refusal:
            assert "First tickets to keep" in str(refusal) and "_" not in str(refusal)
        else:
            assert keep <= offer + 1


def test_every_rule_has_a_label():
    assert [field.name for field in fields(Rules) if rule_label(field.name) == field.name] == []


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.permutations(TRAIN_COLOURS), st.lists(st.booleans(), max_size=8))
def test_every_seat_has_a_colour_of_its_own_and_a_choice_is_kept(wishes, chooses):
    chosen = [wish if does else None for wish, does in zip(wishes, chooses, strict=False)]
    colours = seat_colours(chosen)
    assert len(set(colours)) == len(chosen)
    assert all(wish in (None, colour) for wish, colour in zip(chosen, colours, strict=True))


def test_colours_are_read_as_typed_and_the_terminal_has_them_all():
    assert Theme().trains == TRAIN_COLOURS and set(TRAIN_COLOURS) == set(get_args(TrainColour))
    assert Theme().seated(["red", "blue"]).seat_chip(0) == Theme().seat_chip(1)
    assert train_colour(" Pink ") == "pink"
    with pytest.raises(BadInput, match="Choose from: blue, red"):
        train_colour("grey")
