"""Inviting phones from a terminal, and answering their knocks."""

import segno

from tests.ui.plain.process import Person
from tests.ui.screen.players import LOCAL, host, hurried
from tests.ui.web.guests import Guests

ADDRESS = r"127\.0\.0\.1:\d+/\d{4}"


def dark_modules(terminal):
    """As a camera sees them: whatever is drawn in black on white."""
    halves = {"▀": (0,), "▄": (1,), "█": (0, 1)}
    dark = {
        (x, 2 * y + half)
        for y, row in terminal.screen.buffer.items()
        for x, cell in row.items()
        if (cell.fg, cell.bg) == ("000000", "ffffff")
        for half in halves.get(cell.data, ())
    }
    left, top = min(dark, default=(0, 0))
    return {(x - left, y - top) for x, y in dark}


def test_the_screen_shows_a_code_and_a_knock_takes_no_key_from_the_game(tmp_path):
    with host(tmp_path, "--phones", "--bots", 1) as mina, Guests() as guests:
        url = f"http://{mina.see(ADDRESS)[0]}"
        code = enumerate(segno.make_qr(url, error="L").matrix)
        wanted = {(x, y) for y, row in code for x, dark in enumerate(row) if dark}
        mina.until(lambda: dark_modules(mina) == wanted, "the whole code")
        bo = guests.knock(url, "Bo")
        mina.see("Bo asks for a seat"), mina.press("y"), mina.see("Bo +on a phone")
        bo.until("New York")
        mina.press("escape"), mina.see("Players, 3 of 4")
        mina.press("i"), mina.see(ADDRESS), mina.press("enter")
        mina.see("CHOOSE TICKETS")
        cy = guests.knock(url, "Cy")
        mina.see("Cy asks for a seat. Press i")
        mina.press("a"), mina.see(r"Enter keep 2")
        mina.press("i"), mina.see("y Let in, in place of"), mina.press("y")
        mina.see(r"Enter keep 2"), cy.until('id="held-')
        mina.press("i"), mina.see(ADDRESS), mina.press("s"), mina.see("stopped inviting")
        assert "stopped inviting" in guests.knock(url, "Di").html
    with hurried(*LOCAL, home=tmp_path / "host") as mina:
        (
            mina.see("Resume or replay"),
            mina.press("r"),
            mina.see("Resume .*Mina"),
            mina.press("enter"),
        )
        mina.see("Keep this laptop open")


def test_plain_words_invite_phones_and_answer_them(tmp_path):
    flags = ("--map", "new-york", "--port", 0, "--name", "Mina", *LOCAL)
    with Person(tmp_path, "host", *flags) as mina, Guests() as guests:
        mina.hear("start")
        mina.type("admit"), mina.hear("No phone is asking")
        mina.type("phones")
        url = f"http://{mina.hear(ADDRESS)[0]}"
        bo, cy = guests.knock(url, "Bo"), guests.knock(url, "Cy")
        mina.hear("refuse: turn Bo away")
        mina.type("refuse"), mina.hear("refuse: turn Cy away"), bo.until("not let in")
        mina.type("admit 7", "admit"), mina.hear("Cy is let in"), cy.until("New York")
        mina.type("phones off"), mina.hear("stopped inviting")
