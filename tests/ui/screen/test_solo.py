"""One real process in a pseudo-terminal: the mouse, the start screen, and any terminal."""

import re
import signal
import subprocess
import sys

import pytest

from maps import load_map
from maps.layout import layout_for
from tests.terminal import Terminal
from tests.ui.screen.bench import EXAMPLE_MAP
from tests.ui.screen.players import cards_in_hand, hurried, keep_tickets, on_turn, solo


def test_each_kind_of_move_is_made_by_mouse(tmp_path):
    board = load_map("europe").board
    layout = layout_for(board, 80, 18)
    left, top = (80 - layout.width) // 2, (18 - layout.height) // 2

    def logged(sentence):
        me.until(lambda: on_turn(me))
        me.click(r"^[●·!] ")
        me.see(sentence)
        me.click("Esc back")

    def draw_twice():
        me.click("deck \\d")
        me.see("SECOND CARD")
        me.click("deck \\d")
        me.see("YOUR TURN")

    def claim_one_of(routes):
        for route in routes:
            x, y = layout.line(route.a, route.b).badge
            me.click_at(left + x, top + y)
            me.see(f"► {route}")
            if "Pay [" in me.text:
                me.click("Enter claim")
                me.see("YOUR TU(RN|NNEL)")
                return True
            me.click("Esc back")
        return False

    with solo(tmp_path, game_map="europe") as me:
        me.click(r"\[ \]")
        me.click(r"\[ \]")
        me.click("Enter keep 2")
        me.see("YOUR TURN")
        me.click(r"\d (?!wild)[a-z]+(?=.*deck \d)")
        me.see("SECOND CARD")
        me.click("deck \\d")
        me.see("YOUR TURN")
        assert cards_in_hand(me) == 6

        me.click("t tickets")
        me.click("Enter draw tickets")
        me.click(r"\[ \]")
        me.click("Enter keep 1")
        logged("You kept 1")

        me.click("s station")
        x, y = layout.city_box("Paris").centre
        me.click_at(left + x, top + y)
        me.see("► Paris")
        me.click(r"(?<=\] {2})1 \w+")
        me.click("Enter build")
        logged("station in Paris")

        short = [r for r in board.routes if r.length == 2 and r.colour == "grey" and not r.wilds]
        while not claim_one_of(route for route in short if not route.tunnel):
            draw_twice()
        logged("You claimed")

        while "YOUR TUNNEL" not in me.bottom:
            if not claim_one_of(route for route in short if route.tunnel):
                draw_twice()
        me.see("Turned up")
        me.press("escape")
        assert "YOUR TUNNEL" in me.bottom
        me.click("Enter pay" if "Enter pay" in me.bottom else "b take my cards back")
        me.see("YOUR TURN")


def test_the_start_screen_leads_to_a_map_file_and_remembers_my_name(tmp_path):
    with hurried(home=tmp_path) as me:
        me.click("Your name")
        me.press("c-u", *"Zoë", "enter", "s")
        me.click("a file")
        me.press("down")
        me.paste(str(tmp_path / "missing.toml"))
        me.press("enter")
        me.see(r"(?s)Start +\n\s+\S")
        (tmp_path / "my lake.csv").write_text("Hill,Ford,2\nFord,Port,3")
        (tmp_path / "places.csv").write_text("Hill,5,1\nFord,1,9\nPort,9,9")
        me.press("c-u")
        me.paste(f"'{tmp_path / 'my lake.csv'}' {tmp_path / 'places.csv'} ")
        me.press("enter")
        me.see(r"(?s)My Lake: .*places\.csv: Going by the cells")
        me.press("c-u")
        me.paste(f"'{EXAMPLE_MAP}'")
        me.press("enter")
        me.see(load_map(str(EXAMPLE_MAP)).board.title)
        me.press("enter")
        keep_tickets(me)
        me.see("YOUR TURN")
        me.press("h")
        me.see("Hint: (Take|Draw|Claim)")
        me.press("?", "tab")
        me.see("Claiming a route")
    with hurried(home=tmp_path) as me:
        me.see("Zoë")
        me.press("r")
        me.see("Resume .*Zoë")
        me.press("enter")
        me.see("YOUR TURN")


def test_the_final_score_stays_on_the_normal_screen(tmp_path):
    with solo(tmp_path, "--auto", "easy") as me:
        verdict = me.see(r"\w.* with -?\d+ points?")[0]
        me.send("q")
        assert me.finish() == 0
        assert verdict in me.printed
        assert "longest path" in me.printed


def test_a_dumb_terminal_or_a_pipe_gets_no_full_screen(tmp_path):
    with solo(tmp_path, "--auto", "easy", env={"TERM": "dumb"}) as me:
        me.see("(?i)audit")
        assert "\x1b[?1049h" not in me.raw
    check = "from p2p_ttr.ui.screen import usable; print(usable())"
    piped = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True)
    assert piped.stdout == "False\n"


def test_shrinking_to_20x5_and_back_loses_nothing(tmp_path):
    with solo(tmp_path) as me:
        keep_tickets(me)
        me.see("YOUR TURN")
        me.press("c", *"chel")
        before = me.lines
        me.resize(20, 5)
        me.see("80x24")
        me.resize(180, 50)
        me.see("Log and chat")
        me.see("Claim: chel")
        me.resize(80, 24)
        me.until(lambda: me.lines == before)


def test_ascii_mode_sends_only_ascii(tmp_path):
    with hurried("--ascii", home=tmp_path, size=(180, 50)) as me:
        me.see("Host a table")
        me.press("s", "right", "enter")
        keep_tickets(me)
        me.see("YOUR TURN")
        me.press("tab", "c", "escape", "?", "tab", "tab", "tab", "tab")
        assert "Kobenhavn" in me.raw
        assert {char for char in me.raw if not char.isascii()} == set()


def brightness(colour):
    red, green, blue = bytes.fromhex(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def test_all_text_can_be_read_on_white_and_on_black(tmp_path):
    with solo(tmp_path, game_map="usa", size=(180, 50)) as me:
        keep_tickets(me)
        me.see("YOUR TURN")
        cells = [cell for row in me.screen.buffer.values() for cell in row.values()]
        band = "━┃┏┓┗┛"  # on a claimed route, the background is what shows
        pairs = {(cell.fg, cell.bg) for cell in cells if cell.data.strip(" " + band)}
        assert ("default", "default") in pairs
        for ink, paper in pairs - {("default", "default")}:
            papers = ("000000", "ffffff") if paper == "default" else (paper,)
            assert all(abs(brightness(ink) - brightness(each)) > 0.25 for each in papers)


@pytest.mark.parametrize(
    ("env", "banned"),
    [({"NO_COLOR": "1"}, r"[34][0-8]|9[0-7]|10[0-7]"), ({"TERM": "linux"}, "[34]8")],
)
def test_with_few_colours_or_none_every_card_is_named(tmp_path, env, banned):
    with solo(tmp_path, env=env) as me:
        keep_tickets(me)
        me.see("YOUR TURN")
        me.see(r"Take( +\d [a-z]+){5}")
        me.see(r"Hand +[a-z]+ ×\d")
        codes = {code for run in re.findall(r"\x1b\[([\d;]+)m", me.raw) for code in run.split(";")}
        assert [code for code in codes if re.fullmatch(banned, code)] == []


def assert_restored(terminal: Terminal):
    for mode, wanted in (("1049", "l"), ("1000", "l"), ("2004", "l"), ("25", "h"), ("7", "h")):
        assert re.findall(rf"\x1b\[\?{mode}([hl])", terminal.raw)[-1] == wanted
    assert terminal.child.getecho()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored_after_a_signal(tmp_path, ending):
    with solo(tmp_path) as me:
        me.see("CHOOSE TICKETS")
        assert not me.child.getecho()
        if ending == signal.SIGINT:
            me.send("\x03")
        else:
            me.child.kill(ending)
        assert me.finish() == 128 + ending
        assert_restored(me)
        assert "ttr-peer resume" in me.printed


def test_closing_the_window_ends_the_program(tmp_path):
    with solo(tmp_path) as me:
        me.see("CHOOSE TICKETS")
        me.child.ptyproc.fileobj.close()
        assert me.child.wait() in (1, 128 + signal.SIGHUP)


@pytest.mark.parametrize("where", ["sheets._help", "viewer.Viewer.open"])
def test_the_terminal_is_restored_after_a_bug_in_drawing_or_in_a_key(tmp_path, where):
    prelude = f"from p2p_ttr.ui.screen.game import sheets, viewer; {where} = lambda *_: 1 / 0"
    with solo(tmp_path, prelude=prelude) as me:
        me.see("CHOOSE TICKETS")
        me.send("?")
        assert me.finish() == 1
        assert_restored(me)
        assert "ZeroDivisionError" in me.printed


def test_what_was_assumed_about_a_file_is_shown_before_the_game(tmp_path):
    (path := tmp_path / "lake.csv").write_text("Hill,Ford,2\nFord,Port,3\nPort,Hill,4")
    with solo(tmp_path, game_map=str(path)) as me:
        me.see(r"(?s)What was assumed.*Going by the cells.*Tickets were made.*Enter play")
        me.press("enter")
        me.see("CHOOSE TICKETS")
