"""Tables of real processes, each in its own pseudo-terminal."""

import re
import signal

from tests.namespaces import lan
from tests.ui.screen.players import (
    CODE,
    LOCAL,
    address_of,
    cards_in_hand,
    guest,
    host,
    hurried,
    keep_tickets,
    make_a_move,
    on_turn,
)


def test_two_people_play_new_york_by_keys_then_a_rematch_and_the_replay(tmp_path):
    with host(tmp_path) as mina, guest(tmp_path, mina, size=(100, 30)) as ada:
        assert "█" in mina.text
        mina.see("Players, 2 of 4")
        ada.see("when Mina says so")
        mina.press("enter")
        ada.see("CHOOSE TICKETS")
        ada.press("down", "space")
        ada.see("Enter keep 1")
        keep_tickets(mina)
        mina.see("Waiting for Ada")
        ada.press("enter")
        last_turns = set()

        def next_to_move():
            ada.read(0)
            ready = [player for player in (mina, ada) if on_turn(player)]
            return ready or ("Game over" in mina.bottom and [None])

        while player := mina.until(next_to_move)[0]:
            assert re.match("Your (last )?turn|Second card", player.screen.title)
            if "LAST ROUND" in player.text:
                last_turns.add(player)
            make_a_move(player)
        assert last_turns == {mina, ada}
        assert min(mina.screen.bells, ada.screen.bells) > 5
        verdict = mina.see(r"\w.* with -?\d+ points?.*?\. Audit: ok\.")[0]
        ada.see(re.escape(verdict))
        ada.press("enter")
        ada.see("longest path")
        ada.press("escape", "r")
        mina.see("Rematch asked by Ada")
        mina.press("r")
        for player in (mina, ada):
            player.see("CHOOSE TICKETS")
        record = min((tmp_path / "host").rglob("record.ttr"), key=lambda path: path.stat().st_mtime)
    with hurried("replay", record, home=tmp_path / "host") as viewer:
        viewer.see("Move 0 of")
        viewer.see(r"Mina .*×\d")
        viewer.see(r"Ada .*×\d")
        viewer.press("down", "right")
        viewer.see("Move 11 of")
        viewer.press("end")
        viewer.see(re.escape(verdict))
        viewer.send("q")
        assert viewer.finish() == 0


def test_a_wrong_code_and_a_taken_name_are_mended_without_retyping(tmp_path):
    with host(tmp_path) as mina, guest(tmp_path, mina, name="Mina", code="") as other:
        other.see("Table code")
        other.paste(CODE + "s")
        other.press("enter")
        other.see(r"(?s)Join a table.*Join +\n\s+\w.*code")
        assert address_of(mina) in other.text
        assert "► Table code" in other.text
        other.press("backspace", "enter")
        other.see(r"► Your name")
        other.press("2", "enter")
        mina.see("Mina2")
        mina.press("b")
        other.see("Players, 3 of 4")
        mina.press("x", "down", "left")
        other.see("London ─")


def test_the_host_picks_house_rules_and_seats_and_a_guest_agrees_in_her_colour(tmp_path):
    with host(tmp_path, "--bots", 2) as mina, guest(tmp_path, mina) as ada:
        mina.see("Players, 4 of 4")
        mina.press("s", "down", "x")
        mina.see("Remove Rocket from the table")
        mina.press("y")
        ada.see("Players, 3 of 4")
        mina.press("up", "up", "right")  # from the first row, round past Done
        mina.see(r"Ada +\[1\]")
        mina.click("Done")
        mina.press("h", "right")
        ada.see(r"(?s)Pieces each: 20 \(box: 15\).*Press Enter to agree")
        mina.press(*["down"] * 5, "left")
        mina.see("New York can't be played by those rules. First tickets to keep is 5")
        mina.click("Done")
        mina.see("Waiting for Ada to agree")
        ada.press("left")
        ada.see("◄ orange ►")
        ada.press("enter")
        mina.gone("Waiting for Ada")
        mina.press("enter")
        keep_tickets(mina)
        x, y = mina.find(" A  Ada")
        assert mina.screen.buffer[y][x + 1].bg == "ffaf5f"


def test_a_table_is_found_on_the_lan_and_joined_from_the_start_screen(tmp_path):
    with (
        lan(2) as net,
        hurried("--name", "Mina", home=tmp_path / "a", prefix=net[0].prefix) as mina,
        hurried("--name", "Ada", home=tmp_path / "b", prefix=net[1].prefix) as ada,
    ):
        mina.click("Host a table")
        code = mina.see(r"table code  (\S+)")[1]
        ada.click("Join a table")
        ada.click("Mina +USA")
        ada.see("► Table code")
        ada.paste(code.upper().replace("-", " "))
        ada.press("enter")
        mina.see("Players, 2 of 6")
        mina.click("Start the game")
        ada.see("CHOOSE TICKETS")


def test_leaving_a_lobby_leads_back_to_the_start_screen_if_it_began_there(tmp_path):
    with host(tmp_path) as mina, hurried("--name", "Ada", *LOCAL, home=tmp_path / "b") as ada:
        ada.click("Join a table")
        ada.see("► Address")
        ada.paste(address_of(mina))
        ada.press("down")
        ada.paste(CODE)
        ada.press("enter")
        mina.see("Players, 2 of 4")
        ada.see("Players, 2 of 4")
        for player in (ada, mina):
            player.press("escape")
            player.see("Leave the table")
            player.send("y")
            ada.see("Play solo")
            if player is ada:
                mina.see("Players, 1 of 4")
        assert mina.finish() == 0


def test_names_and_chat_stay_text_and_keep_their_width(tmp_path):
    name = "김철수<b>"
    with (
        host(tmp_path, "--players", 2, size=(180, 50)) as mina,
        guest(tmp_path, mina, name=name) as kim,
    ):
        keep_tickets(kim)
        kim.press("/", *"こんにちは")
        kim.see("Say: こんにちは")
        x, y = kim.find("Say: ")
        assert (kim.screen.cursor.x, kim.screen.cursor.y) == (x + len("Say: ") + 10, y)
        assert not kim.screen.cursor.hidden
        kim.paste("\x1b[2J\x1b]2;owned\x07\u202e<red>" + "long" * 200)
        kim.press("enter")
        mina.see(f"{name}:")
        mina.see(r"(?s)こんにちは.*\[2J\]2;owned<red>")
        assert "owned" not in mina.screen.title
        assert "\u202e" not in mina.raw
        assert "Central Park" in mina.text
        rows = [y for y, line in enumerate(mina.lines) if re.search(r" (you|here) +\d", line)]
        ends = {max(x for x, c in mina.screen.buffer[y].items() if c.data.isdigit()) for y in rows}
        assert (len(rows), len(ends)) == (2, 1)


def test_keys_out_of_turn_and_pastes_make_no_move(tmp_path):
    unmarked = {"TERM": "ansi"}
    with (
        host(tmp_path, "--players", 2, "--first", "Mina", env=unmarked) as mina,
        guest(tmp_path, mina) as ada,
    ):
        keep_tickets(mina)
        keep_tickets(ada)
        ada.see("Mina's turn")
        ada.press("d")
        ada.see("It is not your turn")
        mina.see("YOUR TURN")
        mina.paste("d")
        mina.press("escape")
        for unbracketed in ("dd", "d12 dd\rt\r"):
            mina.send(unbracketed)
            mina.see("Pasted text makes no move")
            mina.press("escape")
        assert cards_in_hand(mina) == 2
        mina.click(r"deck \d")
        mina.see("SECOND CARD")
        mina.click(r"deck \d")
        mina.see("Ada's turn")
        assert cards_in_hand(mina) == 4
        ada.see("YOUR TURN")
        assert cards_in_hand(ada) == 2


def test_quitting_says_how_to_come_back_and_the_others_may_go_on(tmp_path):
    with host(tmp_path, "--players", 2, "--first", "Mina") as mina:
        with guest(tmp_path, mina) as ada:
            keep_tickets(mina)
            keep_tickets(ada)
            mina.see("YOUR TURN")
            ada.press("q")
            ada.see("Quit\\?")
            ada.send("y")
            assert ada.finish() == 0
            game = re.search(r"ttr-peer resume (\w+)", ada.printed)[1]
        mina.see(r"Ada: away since \d\d:\d\d")
        with hurried("resume", game, *LOCAL, home=tmp_path / "Ada") as ada:
            ada.see("Mina's turn")
            mina.gone("away since")
            ada.child.kill(signal.SIGKILL)
        mina.see("away since")
        mina.press("v")
        mina.see("Go on without")
        mina.see("can.t win")
        mina.press("y")
        mina.gone("away since")
        mina.see("YOUR TURN")
        mina.press("p")
        mina.see("a bot has taken over")


def test_a_seat_is_handed_to_a_bot_while_someone_watches(tmp_path):
    with host(tmp_path, "--players", 2) as mina, guest(tmp_path, mina) as ada:
        keep_tickets(mina)
        keep_tickets(ada)
        mina.press("p")
        address = address_of(mina)
        flags = ("--watch", "--code", CODE, "--name", "Bo", *LOCAL)
        with hurried("join", address, *flags, home=tmp_path / "Bo") as bo:
            bo.see("Watching")
            assert "Hand" not in bo.text
            ada.press("q")
            ada.see("Quit\\?")
            ada.press("b")
            ada.see("Leave for good")
            ada.send("y")
            assert ada.finish() == 0
            assert "A bot has taken over your seat" in ada.printed
            mina.see("a bot has taken over")
