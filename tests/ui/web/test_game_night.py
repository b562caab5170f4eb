"""Two laptops, three phones and a television on a LAN of network namespaces, in real browsers."""

import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from maps import load_map
from p2p_ttr.review.replay import open_replay
from tests.namespaces import lan
from tests.processes import CODE, Room
from tests.ui.web.browser import BUG, PHONE, TELEVISION, chromium_path, launch, new_page, playwright
from tests.ui.web.guests import soon
from tests.ui.web.test_whole_game import secrets_in

# What a thumb would press next, or null while there is nothing to do.
NEXT_CONTROL = """(last) => {
    const asked = document.querySelector("#app:not([inert]) [data-asked]")?.dataset.asked;
    if (!asked || asked === last) return null;
    const claims = document.querySelector(".track.payable");
    return [asked, document.querySelector(".offer") ? "keep" : claims ? "claim" : "draw"];
}"""


def short_map(folder):
    text = load_map("new-york").text
    for key, value in (("pieces", 8), ("hand", 4), ("max_players", 5)):
        text, count = re.subn(rf"(?m)^{key} = \d+", f"{key} = {value}", text)
        assert count == 1
    text = text.replace("[rules]", "[rules]\nlast_round_at = 4")
    (path := folder / "short.toml").write_text(text, encoding="utf-8")
    return path


def browser_on(host, driver, folder):
    script = folder / f"chromium-{host.address}"
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*host.prefix, chromium_path()])} "$@"\n')
    script.chmod(0o700)
    return launch(driver, script)


class Phone:
    def __init__(self, browser, laptop, url, name):
        """A scan, a name and two taps: the guest's, and the owner's."""
        self.name, self.asked, self.moves = name, "", 0
        self.page = page = new_page(browser, PHONE)
        page.goto(url)
        assert not page.evaluate("isSecureContext")
        page.fill("#name", name)
        page.tap("#knock")
        laptop.send({"type": "admit", "id": laptop.expect("knock", name=name)["id"]})

    def move_if_asked(self):
        page = self.page
        if not (due := page.evaluate(NEXT_CONTROL, self.asked)):
            return
        self.asked, self.moves = due[0], self.moves + 1
        if due[1] == "draw":
            page.locator("[data-do=draw]:not([aria-disabled])").nth(self.moves % 2 - 1).tap()
            return
        if due[1] == "keep":
            page.locator(".offer .ticket").first.tap()
        else:
            page.tap("#tool-claim")
        page.tap("#confirm:not([aria-disabled])")

    @property
    def cards(self):
        return self.page.locator("#hand [id^=held-], #tickets .ticket-text b").evaluate_all(
            "all => all.map(each => each.ariaLabel ?? each.textContent)"
        )


def play_until(phones, reached):
    def step():
        for phone in phones:
            phone.move_if_asked()
        return reached()

    soon(step)


def is_served(address, port, to):
    code = f"import socket; exit(socket.socket().connect_ex(({address!r}, {port})))"
    return subprocess.run([*to.prefix, sys.executable, "-c", code]).returncode == 0


def is_cut_off(page):
    return page.locator("#connection [data-when=lost]:visible").count()


@pytest.mark.full
def test_a_game_survives_a_phone_cut_off_and_a_laptop_killed_and_leaks_no_card(tmp_path):
    with lan(4) as net, Room(tmp_path) as room, playwright() as driver, ExitStack() as browsers:
        flags = ("--phones", "--auto", "easy")
        ann = room.host("Ann", *flags, "--players", 5, game_map=short_map(tmp_path), on=net[0])
        bo = room.join("Bo", ann.address, *flags, on=net[1])
        steady, flaky = (
            browsers.enter_context(browser_on(net[n], driver, tmp_path)) for n in (2, 3)
        )
        at_ann, at_bo = ann.expect("phones"), bo.expect("phones")
        bo.expect("seats")
        (screen := new_page(steady, TELEVISION)).goto(at_ann["screen_url"])
        screen.wait_for_selector(".scan .qr")
        cy, di, ed = phones = [
            Phone(steady, ann, at_ann["url"], "Cy"),
            Phone(flaky, ann, at_ann["url"], "Di"),
            Phone(steady, bo, at_bo["url"], "Ed"),
        ]
        for phone in phones:
            phone.page.wait_for_selector("#hand [id^=held-]")

        # Each is stopped on its own turn, so that its cards can't change meanwhile.
        play_until(phones, lambda: min(phone.moves for phone in phones))
        play_until([cy, ed], lambda: di.page.evaluate(NEXT_CONTROL, di.asked))
        held = di.cards
        net[3].cut()
        di.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # unlocked
        soon(lambda: is_cut_off(di.page))
        net[3].restore()
        soon(lambda: not is_cut_off(di.page))
        assert di.cards == held

        play_until([cy, di], lambda: ed.page.evaluate(NEXT_CONTROL, ed.asked))
        held = ed.cards
        bo.kill()
        soon(lambda: is_cut_off(ed.page))
        bo = room.resume("Bo", "--web", "--no-open", on=net[1])
        ports = [urlsplit(url).port for url in (bo.expect("web")["url"], at_bo["url"])]
        bo.expect("notice", "resume with --phones")
        assert not any(is_served(net[1].address, port, to=net[2]) for port in ports)
        assert is_served(net[0].address, urlsplit(at_ann["url"]).port, to=net[2])
        bo.kill()
        bo = room.resume("Bo", *flags, on=net[1])
        assert bo.expect("phones") == at_bo
        soon(lambda: not is_cut_off(ed.page) and ed.cards == held)
        ed.asked = ""

        pages = [screen, *(phone.page for phone in phones)]
        play_until(phones, lambda: all(page.locator(".ending").count() for page in pages))
        result = ann.expect("result")
        assert result == bo.expect("result") and (result["audit"], result["retired"]) == ("ok", [])
        assert len({page.text_content(".ending h2") for page in pages}) == 1

        replay = open_replay(ann.said("started")[0]["record"])
        for phone in phones:
            assert secrets_in(phone.page.heard, replay, replay.names.index(phone.name)) == set()
            assert secrets_in(phone.page.heard, replay, None)  # its own, so the search works
        assert secrets_in(screen.heard, replay, None) == set()
        for page in pages:
            assert not [said for said in page.heard if BUG in said or CODE in said]
            assert not [error for error in page.errors if "WebSocket connection to" not in error]

        moved = net[0].change_address()
        assert urlsplit(ann.expect("phones")["url"]).hostname == moved
