import os
import sys

import pytest

import maps
from p2p_ttr.ui.board import show_map
from tests.ui.board.boards import east_asia


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    monkeypatch.setenv("LINES", "24")


@pytest.mark.parametrize("columns", [180, 80, 50])
def test_a_map_is_never_wider_than_the_terminal(columns, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", str(columns))
    show_map(maps.load_map("usa").board, ascii_only=True)
    out, err = capsys.readouterr()
    assert max(map(len, out.splitlines())) <= columns
    assert "Vancouver" in out and "Miami" in out and "double route" in out
    assert out.isascii() and "\x1b" not in out and not err


def test_progress_shows_only_while_a_layout_is_made(capsys):
    show_map(east_asia(), ascii_only=False)
    first = capsys.readouterr()
    show_map(east_asia(), ascii_only=False)
    assert "東京" in first.out and "Laying out Own" in first.err
    assert capsys.readouterr() == (first.out, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_no_color_is_set(no_color):
    import pexpect
    import pyte

    code = "import maps, p2p_ttr.ui.board as b; b.show_map(maps.load_map('new-york').board)"
    env = os.environ | {"TERM": "xterm-256color", "NO_COLOR": no_color, "PYTHONUTF8": "1"}
    child = pexpect.spawn(sys.executable, ["-c", code], env=env, dimensions=(24, 80), timeout=120)
    screen = pyte.Screen(80, 24)
    pyte.ByteStream(screen).feed(child.read())
    assert child.wait() == 0
    assert "Lincoln Center" in "".join(screen.display) and "attraction" in "".join(screen.display)
    colours = {cell.fg for row in screen.buffer.values() for cell in row.values()}
    assert (colours == {"default"}) == bool(no_color)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_draft_first_which_is_then_rubbed_out():
    import pexpect
    import pyte

    code = "import p2p_ttr.ui.board as b, tests.ui.board.boards as t; b.show_map(t.mesh(2, 2))"
    env = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
    child = pexpect.spawn(sys.executable, ["-c", code], env=env, dimensions=(24, 80), timeout=120)
    screen, sent = pyte.Screen(80, 24), child.read()
    pyte.ByteStream(screen).feed(sent)
    assert child.wait() == 0
    assert sent.index(b"Town Aaa") < sent.index(b"Laying out")
    assert "".join(screen.display).count("Town A") == 4 and "Laying" not in "".join(screen.display)
