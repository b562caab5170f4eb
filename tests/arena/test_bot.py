import io
import json
import random
import subprocess
import sys
from dataclasses import asdict
from functools import cache

import pytest

from engine.notation import action_json, view_json
from maps import built_in_maps, load_map
from p2p_ttr.arena import read_turn
from p2p_ttr.arena.protocol import turn_line
from p2p_ttr.bots import LEVELS
from p2p_ttr.cli import bot as bot_command
from p2p_ttr.cli import main
from p2p_ttr.errors import BadInput
from tests.bots.playing import choose, decisions, new_game


@cache
def views(name):
    """The latest view of each phase in one game."""
    moves = decisions(*new_game(load_map(name).board, 3, 4), ["normal"] * 3)
    return list({view.state.phase: view for view, _ in moves}.values())


@pytest.fixture
def bot(monkeypatch, capsys):
    def run(data, *flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main(["bot", *flags]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", built_in_maps())
def test_a_view_is_read_back_as_it_was_written(name):
    for view in views(name):
        read = read_turn(turn_line(view).encode())
        assert json.dumps(view_json(read)) == json.dumps(view_json(view))
        assert read.state.digest() == view.state.digest()
        assert read.state.log == view.state.log
        assert asdict(read.board.rules) == asdict(view.board.rules)
        assert read.legal == view.legal


def test_each_turn_is_answered_at_once_with_an_element_of_legal():
    words = [sys.executable, "-m", "p2p_ttr", "bot", "--level", "normal"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        for view in views("europe"):
            line = turn_line(view)
            print('{"event": "weather", "view": 5}', "", line, sep="\n", file=bot.stdin, flush=True)
            answer = json.loads(bot.stdout.readline())
            assert answer in json.loads(line)["legal"]
            assert answer == action_json(view, choose("normal", view, 0))
        bot.stdin.close()
        assert bot.stdout.read() == ""
    assert bot.returncode == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hello", "not a JSON object"),
        (b"[1]", "not a JSON object"),
        (b'{"event": "\xff"}', "not a JSON object"),
        (b'{"event": ' + b"[" * 100_000, "not a JSON object"),
        (b"{}", 'no "event"'),
        (b'{"event": "turn"}', "view can't be read"),
        (b'{"event": "turn", "view": {"seat": 0}}', "missing required field"),
        (b"x" * 500_000, "longer than"),
    ],
    ids=range(8),
)
def test_a_bad_line_gets_a_sentence_and_the_next_is_answered(bot, monkeypatch, line, cause):
    monkeypatch.setattr(bot_command, "MAX_EVENT_BYTES", 200_000)
    good = turn_line(views("new-york")[0]).encode()
    status, out, err = bot(line + b"\n" + good + b"\n")
    assert status == 2
    assert err.startswith("Line 1 was skipped: ") and cause in err and err.count("\n") == 1
    assert json.loads(out)["type"] == "keep"


def test_a_byte_order_mark_and_crlf_change_nothing(bot):
    line = turn_line(views("new-york")[0]).encode()
    assert bot(b"\xef\xbb\xbf" + line + b"\r\n\r\n") == bot(line)


def _damage(data, rng):
    """Replaces or drops one value somewhere in `data`."""
    while True:
        key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if not (isinstance(data[key], dict | list) and data[key] and rng.random() < 0.9):
            break
        data = data[key]
    odd = [None, -1, 0, 1, 2, 40, 1999, 10**400, 0.5, "", "wild", "turn", "tunnel", [], {}, True]
    if rng.random() < 0.1:
        del data[key]
    else:
        data[key] = rng.choice(odd)


@pytest.mark.parametrize("name", ["london", "europe"])
def test_a_damaged_view_is_refused_or_else_played_legally(name):
    rng, refused, played = random.Random(name), 0, 0
    texts = [json.dumps(view_json(view)) for view in views(name)]
    for number in range(250):
        data = json.loads(rng.choice(texts))
        _damage(data, rng)
        try:
            view = read_turn(json.dumps({"event": "turn", "view": data}).encode())
        except BadInput:
            refused += 1
            continue
        assert choose(LEVELS[number % len(LEVELS)], view, 0) in view.legal
        played += 1
    assert refused > 50 and played > 20
