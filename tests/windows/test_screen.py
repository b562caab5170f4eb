"""The full screen and the plain interface on Wine's console, in a pseudo-terminal."""

import pytest

from tests.processes import CODE, ONLY_HERE, TINY_MAP
from tests.terminal import Terminal

pytestmark = pytest.mark.full
# Wine 8's console says that it knows escape sequences, and then prints them as text. So we draw
# as on an old Windows console, by its own calls.
LEGACY_CONSOLE = """
import sys
from prompt_toolkit.output import windows10
windows10.is_win_vt100_enabled = lambda: False
from p2p_ttr.cli import main
sys.exit(main())
"""
BECOME = "import os, sys; os.execvp(sys.argv[1], sys.argv[1:])"


@pytest.fixture
def console(windows, tmp_path):
    def start(*words, **options):
        program = ("-c", BECOME, *windows.command, "-c", LEGACY_CONSOLE)
        return Terminal(*words, home=tmp_path / "windows", program=program, **options)

    return start


def strike(player, key, answer):
    """Wine draws a frame bit by bit, so any change of the screen is not yet the answer."""
    player.send(key)
    player.see(answer)


def test_a_lan_game_is_begun_by_keys_left_resumed_and_finished(console, room):
    zoe = room.host("Zoë", "--players", 2, "--first", "민수", "--auto", "easy", game_map="new-york")
    seat = ("--name", "민수", *ONLY_HERE)
    with console("join", zoe.address, "--code", CODE, *seat, size=(100, 30)) as me:
        me.see("CHOOSE TICKETS")
        me.see("민수 0 points")
        strike(me, "a", "Enter keep 2")
        strike(me, "\r", "YOUR TURN.*help")
        strike(me, "d", "SECOND CARD.*help")
        strike(me, "d", "You drew .* and .* from the deck|You drew (two|2) ")
        me.see("YOUR TURN.*help")
        strike(me, "q", "y quit")
        me.send("y")
        assert me.finish() == 0
    with console("resume", "--auto", "easy", *seat, size=(80, 24)) as me:
        result = zoe.expect("result")
        me.see("Audit: ok")
        me.send("q")
        assert (me.finish(), zoe.finish()) == (0, 0)
    [verdict] = room.report("windows", "verify", result["game"])
    assert verdict["state_hash"] == result["state_hash"]


def test_the_plain_interface_reads_typed_lines_and_stops_at_ctrl_c(console):
    with console("solo", "--plain", "--map", TINY_MAP, "--name", "민수", size=(100, 50)) as me:
        me.see("(?i)keep")
        strike(me, "say 안녕\r", "민수.*안녕")
        me.send("\x03")
        assert me.finish() == 130
        assert "The game is saved" in me.text
