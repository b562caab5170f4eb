"""Whatever the text, it is either refused or can be played to the end."""

import random
import re
from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board import Route, Rules
from engine.payments import payments, route_price
from engine.scoring import Position, score_game
from maps import MapError, limits, load_map, parse_map
from maps.playable import route_findings
from maps.read_rules import RANGES
from tests.maps.samples import DOCS, EDITIONS, EXAMPLE, FROZEN, play_out, ten_times_usa


def plays_at_every_size(board, seed=1):
    sizes = range(board.rules.min_players, board.rules.max_players + 1)
    return [len(play_out(board, seats, seed).scores) for seats in sizes] == list(sizes)


@pytest.mark.parametrize("seed", range(5))
def test_the_example_in_the_manual_plays_to_the_end(seed):
    board = load_map(str(DOCS / "example-map.toml")).board
    assert len(board.cities) == 10
    for seats in (2, 3):
        outcome = play_out(board, seats, seed)
        assert outcome.winners
        assert all(score.route_points > 0 for score in outcome.scores)


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_built_in_boards_play_to_the_end(name, edition):
    assert plays_at_every_size(load_map(name, edition).board)


def test_the_manual_names_every_rule_and_its_map_plays():
    manual = (DOCS / "maps.md").read_text(encoding="utf-8")
    text = "".join(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL))
    text = text.replace("copies = 6", 'copies = 6, sets = ["near"]')
    assert plays_at_every_size(parse_map(text, "quick").board)
    assert [rule.name for rule in fields(Rules) if f"`{rule.name}`" not in manual] == []


def test_a_map_ten_times_usa_is_read_and_scored():
    board = parse_map(ten_times_usa()).board
    assert (len(board.cities), len(board.routes), len(board.tickets)) == (360, 1000, 690)
    assert len({city.short for city in board.cities}) == 360
    assert len({city.medium for city in board.cities}) == 360
    corner = {city.name for city in board.cities if city.x < 0.35 and city.y < 0.38}
    mine = tuple(route for route in board.routes if {route.a, route.b} <= corner and route.id % 7)
    rest = tuple(route for route in board.routes if route not in mine)
    stations = tuple(route.b for route in rest if route.a in corner)[:6:2]
    rival = tuple(route for route in rest if route.a in corner)
    score = score_game(board, [Position(mine, board.tickets, stations), Position(rival, ())])
    reached = corner.union(*({route.a, route.b} for route in score.scores[0].borrowed))
    inside = [
        ticket for ticket in board.tickets if {ticket.goals[0].a, ticket.goals[0].b} <= reached
    ]
    assert score.scores[0].tickets_completed == len(inside) > 0
    assert 300 < score.scores[0].longest < sum(route.length for route in mine) <= 450


def test_a_route_is_refused_just_when_the_engine_could_never_sell_it():
    rng, board = random.Random(1), parse_map(FROZEN).board
    verdicts = set()
    for _ in range(2000):
        rules = replace(
            board.rules,
            cards={"red": rng.randint(1, 4), "blue": rng.randint(1, 4), "wild": rng.randint(0, 3)},
            wilds_pay_plain_routes=rng.random() < 0.5,
            cards_for_ferry_wild=rng.choice([0, 2, 3]),
        )
        length = rng.randint(1, 4)
        kind = rng.choice(
            [{}, {"tunnel": True}, {"wilds": rng.randint(1, length)}, {"any_cards": 2}]
        )
        route = Route(0, "a", "b", length, rng.choice(["red", "grey"]), **kind)
        refused = any(route_findings(route, replace(board, rules=rules)))
        assert refused == (not payments(route_price(rules, route), rules.cards)), (route, rules)
        verdicts.add(refused)
    assert verdicts == {True, False}


def test_any_rules_that_pass_can_be_played():
    rng = random.Random(2)
    passed = 0
    for seed in range(150):
        text = FROZEN.partition("[editions")[0].replace(', sets = ["few"]', "")
        text = text.replace(", points_in = { quick = 5 }", "")
        for key in rng.sample(sorted(RANGES), 3):
            low, high = RANGES[key]
            value = rng.choice([low, low + 1, high])
            text = re.sub(rf"(?m)^{key} = \d+", f"{key} = {value}", text)
        try:
            board = parse_map(text).board
        except MapError:
            continue
        passed += 1
        assert plays_at_every_size(board, seed)
    assert passed > 25


SCRAPS = [
    *"[]{}=,.\"'#\n\\\0 ",
    *("0", "-1", "9" * 30, "1e999", "nan", "true", '""', "[]", "{}", "[[]]", "1979-05-27", '"""'),
    *(
        '"West"',
        '"Ålby"',
        '"wild"',
        '"\\u001b"',
        '"\u0301"',
        "[rules]",
        "[[routes]]",
        "to",
        "quick",
    ),
]


@st.composite
def mutated_maps(draw):
    text = draw(st.sampled_from([FROZEN, EXAMPLE]))
    for _ in range(draw(st.integers(1, 3))):
        # Swapping a whole value keeps the TOML valid, and so reaches the later checks.
        value = r'(?<== )(?:"[^"\n]*"|[\w.]+|\[[^][]*\]|\{[^{}]*\})'
        pattern = draw(st.sampled_from([value, value, value, r"(?m)^.*\n", r"\w+", r"\W"]))
        spots = list(re.finditer(pattern, text))
        spot, other = (spots[draw(st.integers(0, len(spots) - 1))] for _ in range(2))
        scrap = draw(st.just(other[0]) | st.sampled_from(SCRAPS) | st.text(max_size=3))
        text = text[: spot.start()] + scrap + text[spot.end() :]
    return text


@settings(max_examples=500, deadline=None, derandomize=True, database=None)
@given(mutated_maps())
def test_mutated_text_is_refused_in_words_or_plays(text):
    try:
        game_map = parse_map(text)
    except MapError as error:
        assert 0 < len(error.faults) <= limits.FAULTS + 1
        assert all(fault.advice and str(fault).isprintable() for fault in error.faults)
    else:
        for edition in ("", *game_map.editions):
            assert plays_at_every_size(parse_map(game_map.text, edition).board)
