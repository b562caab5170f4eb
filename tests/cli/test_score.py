import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.scoring import score_game, score_json
from maps import load_map
from p2p_ttr.cli import main
from p2p_ttr.cli.positions import PositionReader, games_in
from p2p_ttr.errors import BadInput
from tests.maps.samples import EDITIONS, play_out

# Hard networks, and games played by the agents of fernandomsilva/Ticket-to-Ride-Engine.
POSITIONS = Path(__file__).with_name("usa-positions.jsonl")
WIEN = ["Wien", "Munchen", "orange", 3]
GAME = {"players": [{"name": "민준", "routes": [WIEN], "tickets": [["Wien", "Munchen", 5]]}]}


@pytest.fixture
def score(tmp_path, capsys):
    def run(text, *options, name="europe"):
        path = tmp_path / "games.jsonl"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return main(["score", str(path), "--map", name, *options]), *capsys.readouterr()

    return run


def game(*players):
    return json.dumps({"players": [{"routes": [], "tickets": [], **each} for each in players]})


def test_checked_positions_through_a_real_pipe():
    lines = POSITIONS.read_text(encoding="utf-8")
    command = [sys.executable, "-m", "p2p_ttr", "score", "-", "--json"]
    done = subprocess.run(command, input=lines.encode("utf-16"), capture_output=True, check=True)
    pairs = list(zip(lines.splitlines(), done.stdout.splitlines(), strict=True))
    assert len(pairs) == 34
    for given_line, scored_line in pairs:
        position, scored = json.loads(given_line), json.loads(scored_line)
        assert scored["id"] == position["id"]
        for player, result in zip(position["players"], scored["players"], strict=True):
            assert {key: result[key] for key in player["expect"]} == player["expect"]


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_the_result_of_a_game_scores_the_same_again(score, name, edition):
    outcome = play_out(load_map(name, edition).board, 3, seed=4)
    players = list(map(score_json, outcome.scores, "ABC"))
    events = [{"event": "move", "step": 1}, {"event": "result", "players": players}]
    text = "\n".join(map(json.dumps, events))
    status, out, _ = score(text, "--json", "--edition", edition, name=name)
    assert (status, json.loads(out)["players"]) == (0, players)
    assert json.loads(out)["winners"] == ["ABC"[seat] for seat in outcome.winners]


def test_the_table_for_people(score):
    tickets = [["Wien", "Zurich", 6], ["Roma", "Riga", 9]]
    first = {"name": "민준\x1b", "routes": [WIEN], "tickets": tickets, "stations": ["zürich"]}
    assert score(game(first, {"routes": [["Munchen", "Zurich"]]}))[1].splitlines() == [
        "Line 1    Routes  Tickets  Done  Longest  Bonus  Total",
        "민준           4       -3   1/2        3     18     19",
        "Player 2       2        0   0/0        2     12     14",
        "민준: longest path +10; unbuilt stations +8; borrows München - Zürich; "
        "missed Roma - Riga (9).",
        "Player 2: unbuilt stations +12.",
        "민준 wins.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# last night\r\n" + json.dumps(GAME) + "\r\n\r\n",
        json.dumps(GAME, ensure_ascii=False).encode("utf-16"),
        json.dumps(GAME, indent=2),
        json.dumps([GAME]),
        json.dumps(GAME["players"]),
        json.dumps(GAME, ensure_ascii=False).upper(),
        json.dumps(GAME).replace("Munchen", "München", 1).replace("Munchen", "Mu\u0308nchen"),
        json.dumps(GAME).replace("3]", "3.0]").replace("5]", '"5"]'),
    ],
    ids=range(8),
)
def test_other_ways_of_writing_a_game(score, text):
    assert score(text, "--json") == score(json.dumps(GAME), "--json")
    assert json.loads(score(text, "--json")[1])["players"][0]["total"] == 4 + 5 + 10 + 12


def test_gray_and_purple(score):
    routes = [["Frankfurt", "Munchen", "Purple", 2], ["Paris", "Zurich", "GRAY", 3]]
    player = json.loads(score(game({"routes": routes}), "--json")[1])["players"][0]
    assert [route[2] for route in player["routes"]] == ["pink", "grey"]


def test_a_track_left_unnamed_gives_way_to_one_that_is_named(score):
    for colour, other in (("red", "white"), ("white", "red")):
        line = game(
            {"routes": [["Wien", "Budapest", 1]]}, {"routes": [["Wien", "Budapest", colour]]}
        )
        players = json.loads(score(line, "--json")[1])["players"]
        assert [player["routes"][0][2] for player in players] == [other, colour]


def test_a_route_to_a_border_end_may_name_just_the_country(score):
    line = game({"routes": [["Davos", "Austria"], ["Austria", "St. Gallen"]]})
    (player,) = json.loads(score(line, "--json", name="switzerland")[1])["players"]
    assert [route[0] for route in player["routes"]] == ["Austria 3", "Austria 1"]
    assert player["longest"] == 4


def test_the_editions_are_offered_to_whoever_chose_none(score):
    assert "one of: base, 1910, mega, big-cities." in score(game({}), name="usa")[1]
    assert "--edition" not in score(game({}), "--edition", "base", name="usa")[1]


@pytest.mark.parametrize("written", [["Chur", "Italy", 5], ["Chur", "Italy"], ["Italy", "Chur", 5]])
def test_one_option_stands_for_a_country_ticket(score, written):
    out = score(game({"tickets": [written]}), "--json", name="switzerland")[1]
    assert json.loads(out)["players"][0]["ticket_points"] == -3


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"players": [}', "not valid JSON at column 14"),
        ("[" * 100_000 + "]", "nested too deeply"),
        ("9" * 5000, "huge number"),
        ("7", "not a game"),
        ("{}", "no list of players"),
        ('{"players": [], "Players": []}', '"players" is given twice'),
        ('{"players": [{"routes": []}]}', '"tickets" must be a list'),
        (game({"station": ["Wien"]}), '"station" means nothing here. Did you mean "stations"?'),
        (game(*[{}] * 6), "Europe seats 5"),
        (game({"routes": [["Wein", "Munchen"]]}), 'no city "Wein". Did you mean "Wien"?'),
        (game({"routes": [["Wien", "Paris"]]}), "No route joins Wien and Paris"),
        (game({"routes": [["Wien", "Wien"]]}), "No route joins Wien and Wien"),
        (game({"routes": [["Wien", "Munchen", "red", 3]]}), "it has orange 3"),
        (game({"routes": [["Wien", "Munchen", "orange", 4]]}), "it has orange 3"),
        (game({"routes": ["Wien"]}), "[city, city, colour, length]"),
        (game({"routes": [WIEN]}, {"routes": [WIEN]}), "Player 2: München - Wien is claimed more"),
        (game({"routes": [["Wien", "Budapest"]] * 2}), "can't own two tracks"),
        (game({"tickets": [["Wien", "Paris", -8]]}), "can't be worth -8"),
        (game({"tickets": [["Wien", "Wien", 8]]}), "leads nowhere"),
        (game({"tickets": [["Wien", "Munchen"]]}), "no ticket Wien - München"),
        (game({"tickets": [["Wien", ["Roma", "Riga"], [3]]]}), "points for each end"),
        (game({"stations": ["Wien"]}, {"stations": ["wien"]}), "Wien has two stations"),
        (game({"stations": ["Wien", "Roma", "Riga", "Sofia"]}), "at most 3 stations"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_and_the_others_are_scored(score, line, words):
    status, out, err = score(f"{json.dumps(GAME)}\n\n{line}\n{json.dumps(GAME)}", "--json")
    assert (status, len(out.splitlines()), len(err.splitlines())) == (2, 2, 1)
    assert "games.jsonl, line 3: " in err
    assert words in err


def test_more_routes_than_pieces(score):
    pairs = dict.fromkeys((route.a, route.b) for route in load_map("london").board.routes)
    assert "buses, and a player has 17" in score(game({"routes": list(pairs)}), name="london")[2]


def test_twins_of_different_lengths_must_be_told_apart(score):
    line = game({"routes": [["Kristiansand", "Stavanger"]]})
    assert "say which" in score(line, name="nordic-countries")[2]


def test_an_empty_file_and_a_flood_of_bad_lines(score):
    assert "no finished game" in score("\n")[2]
    status, _, err = score("junk\n" * 1000)
    assert (status, len(err.splitlines())) == (2, 21)


WORDS = st.sampled_from(["Chur", "Davos", "Italy", "Austria 3", "pink", "\x1b", "²", 2, 5, None])
ITEMS = st.recursive(WORDS | st.floats(), lambda inner: st.lists(inner, max_size=4), max_leaves=9)
PLAYERS = st.fixed_dictionaries(
    {key: st.lists(ITEMS, max_size=1) for key in ("routes", "tickets")},
    optional={"name": ITEMS, "stations": ITEMS},
)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(PLAYERS | ITEMS, max_size=2), ITEMS)
def test_any_json_is_scored_or_refused_in_words(players, label):
    board = load_map("switzerland").board
    try:
        (found,) = games_in(json.dumps({"id": label, "players": players}))
        finished = PositionReader(board).read(found)
    except BadInput as error:
        assert str(error).isprintable()
    else:
        assert score_game(board, finished.positions).winners


@pytest.mark.parametrize(
    ("redealt", "winner"), [((False, False), "A"), ((True, None), "B"), ((True, True), "A")]
)
def test_a_seat_that_was_dealt_anew_cant_win_unless_all_were(score, redealt, winner):
    text = game(
        {"name": "A", "routes": [WIEN], "redealt": redealt[0]}, {"name": "B", "redealt": redealt[1]}
    )
    found = json.loads(score(text, "--json")[1])
    assert found["winners"] == [winner]
    assert [player["redealt"] for player in found["players"]] == list(map(bool, redealt))
    assert ("dealt anew" in score(text)[1]) == redealt[0]


def test_redealt_must_be_true_or_false(score):
    status, _, err = score(game({"redealt": "false"}))
    assert status == 2 and '"redealt" must be true or false' in err
