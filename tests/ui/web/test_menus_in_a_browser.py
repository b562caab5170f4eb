"""From the start screen to the table, in a real browser and beside real terminals."""

import re
import shutil
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import pytest

from p2p_ttr.session import Host, Setup
from p2p_ttr.session.loop import SessionLoop
from p2p_ttr.ui.web.menus import start
from tests.processes import CODE, ONLY_HERE, ROOT, TINY_MAP, Room
from tests.ui.screen import players
from tests.ui.web.browser import LAPTOP, PHONE
from tests.ui.web.served import SETUP, served
from tests.ui.web.test_flags import SOLO, WEB

pytestmark = pytest.mark.full

MARKUP = "<img src=x>"
LINK = r"http://127\.0\.0\.1:\d+/[\w-]+/"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  return !document.body.dispatchEvent(drop);
}"""


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path / "page"))
    monkeypatch.setattr(start, "Host", partial(Host, port=0, code=CODE))
    with Room(tmp_path) as room:
        yield room


def see(page, text, within="body"):
    page.locator(within).get_by_text(text).locator("visible=true").first.wait_for()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


@contextmanager
def refused_upload(page):
    """A browser logs every refusal as an error."""
    with page.expect_console_message(lambda said: "422" in said.text) as logged:
        yield
    page.errors.remove(logged.value.text)


def keep_tickets(page):
    page.click("[data-do=tick_all]")
    page.click(".offer #confirm:not([aria-disabled])")


def test_hosting_a_dropped_map_for_a_guest_whose_name_is_markup(room, visit):
    with served(setup=replace(SETUP, name="")) as server:
        page = visit(server.link.url)
        page.fill("#name", " ")
        press(page, "Host a table")
        see(page, "Type your name first.")
        page.fill("#name:focus", "<b>Ann")
        press(page, "Host a table")
        guest = room.join(MARKUP, page.inner_text("#address"))
        assert page.inner_text("#code") == CODE
        see(page, MARKUP, "#seated")
        guest.expect("seats")
        guest.send({"type": "chat", "text": "<script>hi</script>"})
        see(page, "<script>hi</script>", "#said")
        page.fill("[name=text]", "Welcome")
        page.keyboard.press("Enter")
        guest.expect("chat", name="<b>Ann", text="Welcome")

        text = TINY_MAP.read_text(encoding="utf-8")
        with refused_upload(page):
            assert page.evaluate(DROP, [MARKUP, text.replace('"red"', '"rod"')])
        see(page, 'Did you mean "red"?', "#map-faults")
        page.evaluate(DROP, ["mine.toml", text.replace("Lantern Isle", MARKUP)])
        see(page, MARKUP, "#map-title")
        page.wait_for_selector("#map-own[aria-pressed=true]")
        see(page, "Gull Point", "#picture")
        page.click("#bot-easy")
        page.click("#unbot")
        page.wait_for_selector("#unbot", state="detached")
        page.select_option("#first select", MARKUP)
        assert page.locator("img, #app script").count() == 0

        press(page, "Start the game")
        see(page, "Choose tickets", "#turn")
        view = guest.turn()["view"]
        assert (view["map"]["title"], view["turn"]) == (MARKUP, view["seat"])


def test_house_rules_are_picked_on_one_page_and_agreed_to_on_another(room, visit, axe):
    guest_setup = replace(SETUP, name="Bo", attended=True)
    with served() as hosts, served(setup=guest_setup) as guests:
        ann, bo = visit(hosts.link.url), visit(guests.link.url, PHONE)
        press(ann, "Host a table")
        press(bo, "Join a table")
        bo.fill("#address", ann.inner_text("#address"))
        bo.fill("#code", CODE)
        bo.keyboard.press("Enter")
        bo.click("#colour-pink")
        ann.wait_for_selector("#colour-pink[aria-disabled]")
        ann.click("#bot-easy")
        press(ann, "Seat Bo one place earlier")
        see(bo, "Bo", "#seated li:first-child")
        press(ann, "House rules")
        ann.click("#pieces-back")
        see(bo, "Pieces each: 40 (box: 45)", "#differences")
        ann.click("#clock-on")
        see(bo, "Time for a turn: 15 seconds", "#differences")
        see(ann, "Waiting for Bo to agree.")
        assert axe(ann) == axe(bo) == []
        press(ann, "Done")
        see(ann, "Pieces each: 40", "#differences")
        press(ann, "Start the game")
        press(bo, "I agree")
        see(ann, "Choose tickets", "#turn")
        colour = "badge => getComputedStyle(badge).backgroundColor"
        assert ann.locator("#seat-0 .badge").first.evaluate(colour) == "rgb(255, 122, 193)"


def test_a_solo_evening_with_house_rules_a_tally_and_another_map(room, visit, axe):
    with served(setup=replace(SETUP, auto="easy")) as server:
        page = visit(server.link.url)
        press(page, "Play solo")
        page.evaluate(DROP, ["mine.toml", TINY_MAP.read_text(encoding="utf-8")])
        see(page, "Lantern Isle", "#map-title")
        page.click("#colour-orange")
        press(page, "House rules")
        page.click("#longest_bonus-on")
        page.wait_for_selector("#setting-longest_bonus.changed")
        assert axe(page) == []
        press(page, "Start the game")
        press(page, "Rematch")
        see(page, "Tally after 2 games", "#ending")
        press(page, "Another map or rules")
        page.wait_for_selector("#colour-orange[aria-pressed=true]")
        page.click("#map-new-york")
        see(page, "(box: 0)", "#differences")


def test_a_wrong_code_and_a_taken_name_come_back_to_the_form(room, visit, axe):
    host = room.host("Ann")
    with served() as server:
        page = visit(server.link.url, PHONE)
        press(page, "Join a table")
        page.fill("#address", host.address)
        page.fill("#code", "otter-piano-otter")
        page.keyboard.press("Enter")
        page.fill("#code[aria-invalid]:focus", CODE)
        assert page.input_value("#address") == host.address
        page.keyboard.press("Enter")
        page.fill("#name[aria-invalid]:focus", "Bo")
        page.keyboard.press("Enter")
        see(page, "The game starts when Ann says so.")
        assert page.locator("#begin, #tiles").count() == 0 and axe(page) == []
        host.expect("seats", players=["Ann", "Bo"])
        host.send({"type": "start"})
        see(page, "Choose tickets", "#turn")

    with served(setup=Setup("Cy", bind=SETUP.bind, discovery=False)) as server:
        page = visit(server.link.url)
        press(page, "Join a table")
        page.fill("#address", host.address)
        page.fill("#code", CODE)
        page.get_by_label("I only watch").check()
        press(page, "Watch")
        see(page, "Ann", "#players")


def test_the_terminal_and_the_page_share_a_seat_and_follow_each_other(tmp_path, visit):
    flags = ("--name", "Mina", "--no-open", "--web-port", 0, *ONLY_HERE)
    with players.hurried(*flags, home=tmp_path) as me:
        me.see("Use the browser")
        me.press("w")
        page = visit(me.see(LINK)[0])
        press(page, "Play solo")
        page.click("#map-new-york")
        press(page, "Start the game")
        players.keep_tickets(me)
        me.see("YOUR TURN")
        page.click("#deck:not([aria-disabled])")
        me.see("SECOND CARD")
        cards = players.cards_in_hand(me)
        me.press("d")
        me.until(lambda: players.cards_in_hand(me) == cards + 1)
        held = page.locator(".held > b")
        me.until(lambda: sum(map(int, held.all_inner_texts())) == cards + 1)

        page.click("#tool-quit")
        page.click("[data-do=yes]")
        me.see("Use the terminal")
        me.press("s")
        me.press("enter")
        see(page, "Choose tickets", "#turn")
        page.click("#tool-quit")
        page.click("[data-do=yes]")
        page.click("#more [data-do=quit]")
        assert me.finish() == 0
        see(page, "The game has been closed")

    with players.hurried(*flags, home=tmp_path) as me:
        me.see("To play in this terminal, press Enter")
        assert re.search(LINK, me.text)
        me.press("enter")
        me.see("Host a table")
    assert 'opens_in = "terminal"' in (tmp_path / "settings.toml").read_text()


def test_the_page_says_that_its_peer_died_and_comes_back_with_it(room, visit):
    ann = room.start("Ann", *SOLO, *WEB)
    page = visit(ann.expect("web")["url"])
    keep_tickets(page)
    page.click("#deck:not([aria-disabled])")
    while ann.expect("turn")["view"]["phase"] != "second_card":
        pass
    ann.kill()
    see(page, "resume --web", "#connection")

    ann = room.resume("Ann", "--web", "--no-open")
    turn = ann.turn()
    assert turn["view"]["phase"] == "second_card"
    page.click("#app:not([inert]) #deck:not([aria-disabled])")
    ann.expect("turn_closed", id=turn["id"])


@pytest.mark.parametrize("device", [LAPTOP, LAPTOP | {"has_touch": True, "is_mobile": True}, PHONE])
def test_the_button_that_starts_a_solo_game_is_in_view(device, room, visit):
    with served() as server:
        page = visit(server.link.url, device)
        press(page, "Play solo")
        page.click("#map-europe")
        see(page, "1912")
        page.evaluate("scrollTo(0, 0)")
        begin, swatches = (page.locator(each).bounding_box() for each in ("#begin", ".swatches"))
        assert begin["y"] + begin["height"] <= device["viewport"]["height"]
        assert swatches["width"] > swatches["height"]
        assert page.locator("#house-rules").evaluate("it => it.scrollWidth <= it.clientWidth")


@pytest.mark.parametrize(("device", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_every_screen_passes_axe_and_fits(device, theme, room, visit, axe, tmp_path, monkeypatch):
    for game in ROOT.glob("tests/released/**/games/*-london"):
        shutil.copytree(game, tmp_path / "page" / "games" / game.name)

    def check(ready):
        page.wait_for_selector(ready)
        assert axe(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]

    with served() as server:
        page = visit(server.link.url, device)
        press(page, "Settings")
        page.click(f"[data-do=theme][value={theme}]")
        check(f"html[data-theme={theme}]")
        assert page.evaluate("getComputedStyle(document.body).colorScheme") == theme
        press(page, "Back")
        check("#resume")
        for way, ready in (("solo", "#map-usa"), ("join", "#code"), ("rules", "#map-usa")):
            page.click(f"[data-do={way}]")
            check(ready)
            page.keyboard.press("Escape")
        press(page, "Saved games")
        check("#game-1")
        press(page, "Replay London")
        page.click("#tool-quit")
        press(page, "Back")

        press(page, "Host a table")
        check("#map-usa")
        with refused_upload(page):
            page.set_input_files("[data-map-file]", ROOT / "LICENSE")
        check("#map-faults:focus")
        press(page, "Rules")
        check("#reading")
        press(page, "Leave")
        check("#cancel:focus")
        page.keyboard.press("Escape")

        guest = room.join("Bo", page.inner_text("#address"))
        see(page, "Bo", "#seated")
        begin = SessionLoop.on_start  # the guest goes just then, so that the deal never ends
        monkeypatch.setattr(SessionLoop, "on_start", lambda *args: (guest.kill(), begin(*args)))
        press(page, "Start the game")
        check("#vote")


def test_japanese_words_stay_whole_on_a_narrow_phone(room, visit):
    lines = """(element) => {
      const text = document.createRange();
      text.selectNode([...element.childNodes].find((node) => node.nodeType === Node.TEXT_NODE));
      return text.getClientRects().length;
    }"""
    with served() as server:
        page = visit(server.link.url, PHONE, viewport={"width": 360, "height": 700})
        press(page, "日本語")
        see(page, "チケットトゥライド")
        assert page.locator("h1").evaluate(lines) == 1
        press(page, "ソロプレイ")
        assert page.locator("#house-rules").evaluate(lines) == 1
