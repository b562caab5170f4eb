"""Several people at one terminal."""

import pytest

from tests.terminal import Terminal, click_report
from tests.ui.screen.players import guest, host, keep_tickets, solo


def test_a_late_click_on_hide_shows_no_other_hand(tmp_path):
    linger = "patch('p2p_ttr.session.keyboard.LAST_LOOK', 3600).start()"
    with solo(tmp_path, "--also", "Bo", prelude=linger) as me:
        me.click("choose your tickets")
        keep_tickets(me)
        hide = me.find("Hide my cards")
        me.press("space")
        me.see("choose your tickets")
        me.send(click_report(*hide))
        me.press("d")
        me.see("cards are hidden")
        assert "Hand" not in me.text


@pytest.mark.full
def test_a_friend_sits_down_behind_the_curtain_and_a_latecomer_takes_a_bots_seat(tmp_path):
    with host(tmp_path, "--bots", 1, "--first", "Bo") as me, guest(tmp_path, me) as ada:
        me.see("Players, 3 of 4")
        me.press("u")
        me.click("Add a person at this keyboard")
        me.type("Bo")
        me.press("enter")
        ada.see("Players, 4 of 4")
        me.press("enter")
        for name in ("Mina", "Bo"):
            me.see(f"{name}, choose your tickets")
            assert "Hand" not in me.text
            me.press("enter")
            keep_tickets(me)
        me.gone("Hand")
        keep_tickets(ada)
        me.see("Bo, it is your turn")
        me.press("d")
        me.see("cards are hidden")
        ada.see("z nudge")
        ada.press("z")
        me.see("Ada nudges Bo")
        me.press("enter")
        me.see("YOUR TURN")
        me.press("d")
        me.see("SECOND CARD")
        me.press("d")
        me.see("Mina, it is your turn")
        assert "Hand" not in me.text and "You drew" not in me.text

        me.press("u")
        me.click("Give Rocket's seat to a latecomer")
        me.type("Cy")
        me.press("enter")
        ada.see("Cy takes over Rocket's seat")
        me.press("enter")
        me.see("YOUR TURN")
        me.press("u")
        me.click("Let a bot play for me")
        ada.see("A bot plays for Mina|Mina (drew|took|claimed)")
        me.see("Cy, it is your turn")


def test_plain_text_is_pushed_out_of_view_between_turns(tmp_path):
    flags = ("--map", "new-york", "--seed", 1, "--name", "Mina", "--also", "Bo", "--bots", 0)
    with Terminal("solo", "--plain", *flags, home=tmp_path) as me:
        me.see("Mina, press Enter to see your cards")
        assert "Keep at least" not in me.text
        me.press("enter")
        me.see("Keep at least")
        me.type("all")
        me.press("enter")
        me.see("Bo is next. Press Enter to hide your cards")
        me.press("enter")
        me.see("Bo, press Enter to see your cards")
        assert "Keep at least" not in me.text
        me.press("enter")
        me.see("Bo:")
        me.type("autopilot Mina")
        me.press("enter")
        me.see("A bot plays for Mina")
        me.type("autopilot")
        me.press("enter")
        me.see("A bot played \\d+ turns for Bo")
