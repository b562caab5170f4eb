import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Draw, IllegalAction, MalformedAction
from engine.notation import action_json, parse_action, public_json, view_json
from tests.engine.staging import Table, staged

TYPES = ["draw", "claim", "tickets", "keep", "pass", "tunnel", "station"]
KEYS = ["card", "slot", "route", "pay", "places", "city"]
WORDS = st.sampled_from([*TYPES, "deck", "red", "wild", "Paris"]) | st.text(max_size=3)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 6) | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)
NEAR_MOVES = st.fixed_dictionaries(
    {"type": st.sampled_from(TYPES)}, optional=dict.fromkeys(KEYS, JUNK)
)


def test_every_kind_of_move_survives_json():
    table, rng, kinds = Table("europe", 3), random.Random(1), set()
    while table.game.deciders:
        view = table.game.view(table.game.deciders[0])
        for action in rng.choices(view.legal, k=5):
            data = json.loads(json.dumps(action_json(view, action)))
            assert parse_action(data, view.state.row) == parse_action(data) == action
            kinds.add(data["type"])
        table.play(action, view.seat)
    assert kinds >= set(TYPES) - {"pass"}
    assert public_json(table.board, parse_action({"type": "pass"})) == {"type": "pass"}
    final = json.loads(json.dumps(view_json(table.game.view(0))))
    assert (final["phase"], len(final["log"])) == ("over", len(table.state.log))


def test_a_draw_may_name_just_its_card_but_never_the_wrong_one():
    row = ["red", None, "wild"]
    assert parse_action({"type": "draw", "card": "wild"}, row) == Draw(2)
    for wrong in [{"card": "blue"}, {"card": "wild", "slot": 0}, {"slot": True}, {}]:
        with pytest.raises(MalformedAction):
            parse_action({"type": "draw", **wrong}, row)


@pytest.fixture(scope="module")
def view():
    return staged("europe").give(0, red=3, wild=2).game.view(0)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(data=JUNK | NEAR_MOVES)
def test_junk_is_malformed_or_else_judged_like_any_move(view, data):
    try:
        action = parse_action(data, view.state.row)
    except MalformedAction as error:
        assert str(error).endswith(".")
        return
    if action in view.legal:
        view.check(action)
    else:
        with pytest.raises(IllegalAction):
            view.check(action)
