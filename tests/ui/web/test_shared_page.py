"""Two people at one page."""

import re
from dataclasses import replace

import pytest

from maps import load_map
from p2p_ttr.session import Host, Solo
from tests.processes import TINY_MAP
from tests.ui.web.served import SETUP, RawTab, served

_NOTE_WHAT_A_CLICK_WOULD_HIT = """() => document.addEventListener("updated", () => {
  const box = document.querySelector(".curtain button")?.getBoundingClientRect();
  if (!box) return;
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  window.hit ??= document.elementFromPoint(...middle).closest("button, section").tagName;
})"""


def test_the_curtain_hides_each_hand_and_a_bot_stands_in(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    monkeypatch.setattr("p2p_ttr.session.keyboard.LAST_LOOK", 3600)
    with served(Solo(load_map(str(TINY_MAP)), seed="1")) as server, RawTab(server.link.url) as tab:

        def curtain():
            """Returns the key that lifts it."""
            tab.until(lambda _: "curtain" in (tab.parts.get("choice") or ""))
            assert not (tab.parts.get("hand") or tab.parts.get("tickets") or "You dr" in tab.html)
            return re.search(r"show-\d", tab.parts["choice"])[0]

        tab.asked()
        tab.ask("seat", value="add", person="ann")
        tab.until("already taken")
        tab.ask("seat", value="add", person="<b>Bo")
        for _ in range(2):
            tab.ask("seat", value=curtain())
            tab.keep_tickets()
            tab.ask("seat", value="hide")
        assert "<b>Bo" not in tab.html

        tab.ask("seat", value=(first := curtain()))
        tab.ask("draw", value="", asked=(asked := tab.asked()))
        tab.ask("draw", value="", asked=tab.asked(asked))
        tab.until(lambda _: "is next." in tab.html and "You drew" in tab.html)
        tab.ask("seat", value="hide")
        assert curtain() != first

        tab.ask("sheet", value="seats")
        for person in (0, 1):
            tab.ask("seat", value=f"bot-{person}")
        tab.until("Game over").until("A bot played")


@pytest.mark.full
def test_a_late_click_on_hide_shows_no_other_hand(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    monkeypatch.setattr("p2p_ttr.session.keyboard.LAST_LOOK", 3600)
    with served(Solo(load_map("new-york"), seed="1"), replace(SETUP, also=("Bo",))) as server:
        page = visit(server.link.url)
        page.click(".curtain button")
        page.click(".offer .ticket")
        page.click("#confirm:not([aria-disabled])")
        page.get_by_text("is next.").wait_for()
        page.evaluate(_NOTE_WHAT_A_CLICK_WOULD_HIT)
        page.click("#prompt-hide button")
        page.click(".curtain button")
        page.wait_for_selector(".offer")
        assert page.evaluate("window.hit") == "SECTION"


def test_a_lobby_seats_a_friend_and_its_host_need_not_play(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    with served(Host(load_map(str(TINY_MAP)), port=0)) as server, RawTab(server.link.url) as tab:
        tab.until('id="name-add"').ask("seat", value="add", person="Bo")
        tab.until("Players, 2 of").ask("seat", value="remove-0")
        tab.until("Players, 1 of").until("Take a seat myself").ask("seat", value="play")
        tab.until("Players, 2 of").until('value="remove-0"')
