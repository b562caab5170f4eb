from dataclasses import fields, replace

import pytest

from engine.board import Rules
from maps import load_map
from p2p_ttr.catalogues import catalogue
from p2p_ttr.client.language import shown, speaking
from p2p_ttr.client.rules_text import rules_text


@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("usa", ["45 trains", "2 to 6", "path scores 10", "tickets score 15"], ["unnel", "ferr"]),
        ("new-york", ["15 taxis", "fewer than 3 players", "Wall Street"], ["trains", "longest"]),
        ("london", ["District 1 (1 point): British Museum and Covent Garden."], ["attraction"]),
        ("europe", ["3 stations", "1 long ticket", "ferry", "tunnel"], ["country", "Mandala"]),
        ("india", ["ferry", "5 for 1 ticket, 10 for 2", "40 for 5 or more"], ["unnel", "station"]),
        ("nordic-countries", ["Any 3 cards", "any 4 cards", "only for tunnels"], ["station"]),
        ("switzerland", ["border ends", "several goals", "like any other"], ["whole turn"]),
    ],
)
def test_the_rules_name_what_a_map_has_and_nothing_else(name, said, unsaid):
    text = " ".join(paragraph for _, paragraph in rules_text(load_map(name).board))
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


@pytest.mark.parametrize("setting", [field.name for field in fields(Rules)])
def test_every_setting_shows_in_the_rules(setting):
    board = load_map("europe", "mega").board
    board = replace(board, rules=replace(board.rules, mandala_points=(5, 10)))
    match value := getattr(board.rules, setting):
        case bool():
            other = not value
        case int():
            other = value + 2
        case str():
            other = "box" if value == "bottom" else "bottom"
        case tuple():
            other = value[::-1]
        case _:
            other = {key: count + 1 for key, count in value.items()}
    changed = replace(board, rules=replace(board.rules, **{setting: other}))
    assert rules_text(changed) != rules_text(board)


@pytest.mark.parametrize(
    ("pieces", "cards"),
    [("taxis", "タクシーカード"), ("trains", "列車カード"), ("boats", "カード")],
)
def test_japanese_rules_name_the_cards_after_the_pieces(pieces, cards):
    board = load_map("new-york").board
    rules = dict(rules_text(replace(board, rules=replace(board.rules, piece_name=pieces))))
    with speaking(catalogue("ja")):
        assert f"。{cards}を集めて" in shown(rules["Aim"])
        assert f"から、{cards}を1枚ずつ" in shown(rules["Drawing cards"])
