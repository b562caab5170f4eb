"""Phones at one laptop: knocking, what they may do, and coming back."""

import re
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from maps import load_map
from p2p_ttr.client.commands import AskRematch, Refused
from p2p_ttr.client.lobby_commands import AddBot, StartGame
from p2p_ttr.client.people import MovePerson, RemovePerson
from p2p_ttr.session import Host, Rate, Resume, Solo, setting
from p2p_ttr.ui.phones import devices, qr
from p2p_ttr.ui.phones import phones as serving
from p2p_ttr.ui.phones.awake import staying_awake
from p2p_ttr.ui.web import guards
from p2p_ttr.ui.web import tab as tabs
from p2p_ttr.ui.web.lan import server
from p2p_ttr.ui.web.menus.lobby import LobbyScreen
from p2p_ttr.ui.web.menus.start import StartScreen
from tests.processes import CODE, PATIENCE, TINY_MAP, Room
from tests.ui.web.browser import PHONE, TELEVISION
from tests.ui.web.guests import Guests, laptop, link_behind, soon
from tests.ui.web.served import SETUP, fetch
from tests.ui.web.test_guards import closing_code


def table(players=None, **more):
    return Host(load_map("new-york"), players, port=0, code=CODE, **more)


def status_of(request):
    try:
        with fetch(request) as answer:
            return answer.status
    except HTTPError as refusal:
        with refusal:
            return refusal.code


def offer_of(tab):
    return re.findall(r"<b>(.*?)</b>", tab.until('class="choice offer').parts["choice"])


def test_a_guest_is_told_once_who_holds_the_cards_and_sees_nothing_until_let_in():
    with laptop(table()) as ann:
        bo = ann.guests.scan(ann.status.invitation.url).until("laptop will hold your cards")
        bo.ask("knock", name=" <b>Bo\x1b ")
        assert "will hold" not in bo.until("Hello, &lt;b&gt;Bo").html
        ann.phones.turn_away(ann.status.knocks[0].id)
        assert "will hold" not in bo.until("not let in").html
        assert not [said for said in bo.heard if "New York" in said]
        bo.ask("knock", name="Bo"), bo.until("Hello, Bo")
        ann.phones.admit(ann.status.knocks[0].id)
        bo.until("New York").ask("chat", text="hello")
        soon(lambda: [(n.name, n.text) for n in ann.owner.snapshot.news[-1:]] == [("Bo", "hello")])
        assert not [said for said in bo.heard if CODE in said]
        bo.ask("leave"), bo.ask("yes")
        bo.until("You have no seat")
        soon(lambda: ann.owner.snapshot.names == ("Ann",))


def test_a_taken_name_a_blank_one_and_a_full_table_are_refused():
    with laptop(table()) as ann:
        ann.seat("Bo"), ann.knock("Cy")
        for name in ("ANN", "ｂｏ", "cy"):
            assert "already taken" in ann.knock(name).html
        for name in ("\u200b", "x" * 25):
            assert "1 to 24" in ann.knock(name).html
        ann.owner.send(AddBot("easy")), ann.owner.send(AddBot("easy"))
        soon(lambda: len(ann.owner.snapshot.seats) == 4 and not ann.status.knocks)
        assert "The table is full." in ann.knock("Di").html
        with pytest.raises(Refused, match="not asking"):
            ann.phones.admit(2)


def test_a_flood_of_knocks_is_refused_and_seated_phones_play_on(monkeypatch):
    monkeypatch.setattr(devices, "KNOCK_RATE", Rate(3, 3600))
    with laptop(table()) as ann:
        bo = ann.seat("Bo")
        answers = ["Too many" in ann.knock(f"Guest {n}").html for n in range(4)]
        assert answers == [False, False, True, True]
        for _ in range(2 * devices.MAX_STRANGERS_AT_ONE_ADDRESS):
            link_behind(ann.status.invitation.url)
        assert len(ann.phones.devices) == devices.MAX_STRANGERS_AT_ONE_ADDRESS + 1
        assert len(ann.status.knocks) == 2
        bo.ask("chat", text="still here"), bo.until("still here")


def test_guessed_links_get_nothing_and_then_no_answer(monkeypatch):
    monkeypatch.setattr(server, "GUESS_RATE", Rate(3, 3600))
    with laptop(table()) as ann:
        bo, url = ann.seat("Bo"), ann.status.invitation.url
        ann.browser.open()
        own = next(news.subject for news in ann.browser.news() if "browser" in news.text)
        for path in ("/", "/favicon.ico", f"/{'a' * 22}/", f"/{own.secret}/"):
            assert status_of(urljoin(url, path)) == 403
        guessed = ann.guests.open(urljoin(url, f"/{own.secret}/"))
        assert (closing_code(guessed), guessed.heard) == (tabs.WRONG_LINK, [])
        assert status_of(Request(bo.link, headers={"Host": "games.example"})) == 403
        assert status_of(Request(f"{bo.link}map", b"name = 1")) == 405
        assert [status_of(urljoin(url, f"/guess{n}")) for n in range(4)] == [403, 403, 403, 429]
        assert (status_of(url), status_of(bo.link)) == (429, 200)


def test_a_phone_can_do_nothing_for_the_laptop(monkeypatch):
    monkeypatch.setattr(tabs, "MESSAGE_BURST", 10_000)
    with laptop(table()) as ann:
        bo = ann.seat("Bo")
        ann.knock("Cy")
        before = soon(lambda: len((now := ann.owner.snapshot).seats) == 2 and now)
        known = {
            it[3:] for kind in (LobbyScreen, StartScreen) for it in dir(kind) if it[:3] == "do_"
        }
        for what in sorted(known - {"leave"} | {"admit", "turn_away", "free_seat", "abandon"}):
            for value in ("", "0", "2", "Ann", "easy", "usa", "pieces 1", "red", str(TINY_MAP)):
                bo.ask(what, value=value, knock=2)
        bo.ask("theme", value="dark"), bo.ask("language", value="en")
        bo.ask("chat", text="done"), bo.until("<bdi>done")
        now, stored = ann.owner.snapshot, [setting(key) for key in ("theme", "language", "name")]
        assert (now.names, now.board, now.lobby) == (before.names, before.board, before.lobby)
        assert (now.colours[0], len(ann.status.knocks)) == (before.colours[0], 1)
        assert 'data-theme="dark"' in bo.html and stored == ["", "", ""]
        ann.owner.send(StartGame())
        assert not re.search('data-do="(quit|phones)"', bo.until("data-route").html)
        bo.ask("quit"), bo.until("only be done on Ann")
        assert ann.browser.sessions.current and ann.owner.snapshot.under_way


@pytest.mark.skipif(sys.platform != "linux", reason="needs many loopback addresses")
def test_silent_connections_from_many_devices_give_way(monkeypatch):
    monkeypatch.setattr(guards, "MAX_CONNECTIONS_IN_ALL", 8)
    monkeypatch.setattr(guards, "REQUEST_SECONDS", 3600)
    with laptop(table()) as ann:
        bo, there = ann.seat("Bo"), (SETUP.bind, ann.phones.links.port)
        silent = [
            ann.guests.enter_context(socket.create_connection(there, PATIENCE, (f"127.0.0.{n}", 0)))
            for n in range(2, 14)
        ]
        assert status_of(bo.link) == 200
        with suppress(ConnectionResetError):
            assert silent[0].recv(1) == b""
        bo.ask("chat", text="still here"), bo.until("still here")


def test_nothing_listens_for_phones_until_they_are_invited():
    with laptop(Solo(load_map("london")), invite=False) as ann:
        ann.browser.open()
        assert ann.phones.status is None and not [
            n for n in ann.browser.news() if "Phone" in n.text
        ]
        ann.phones.invite()
        assert urlsplit(ann.status.invitation.url).hostname == SETUP.bind
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", ann.phones.links.port))


def test_the_owner_stops_inviting_and_only_seated_phones_are_served_on():
    with laptop(table()) as ann:
        bo, cy = ann.seat("Bo"), ann.knock("Cy")
        ann.phones.stop_inviting()
        cy.until("stopped inviting")
        assert "stopped inviting" in ann.knock("Di").html
        assert not (ann.status.knocks or ann.status.has_room)
        bo.ask("chat", text="still here"), bo.until("still here")

        ann.owner.send(RemovePerson(ann.status.seated[0].person.number))
        soon(lambda: not ann.status.seated)
        listener = ann.phones._server._socket  # another test may take its port at once
        ann.phones.stop_inviting()
        soon(lambda: listener.fileno() == -1)
        assert not (ann.phones.status or ann.browser.serves)
        assert not ann.browser.sessions.quitting.is_set()
        ann.phones.invite()
        ann.seat("Ed")


@pytest.mark.parametrize("guest", [True, False])
def test_resuming_from_a_menu_serves_phones_only_if_some_play_here(guest):
    with laptop(table(2, bots=int(not guest))) as ann:
        link = guest and ann.seat("Bo").link
        soon(lambda: ann.owner.snapshot.asked)
    with laptop(Resume(phones=True), invite=False) as ann:
        soon(lambda: ann.owner.snapshot.asked)
        assert ann.phones.wanted == guest
        if guest:
            assert offer_of(
                ann.guests.open(urljoin(ann.status.invitation.url, urlsplit(link).path))
            )


def test_an_owner_with_no_seat_chats_in_the_lobby():
    with laptop(table(), replace(SETUP, seated=False)) as ann:
        bo = ann.seat("Bo")
        ann.browser.open()
        page = ann.guests.open(ann.browser._server.link.url).until('data-do="chat"')
        page.ask("chat", text="pizza is here"), bo.until("pizza is here")


def test_a_new_scan_a_reload_and_resume_bring_the_same_seat_back():
    phone = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    with laptop(table(2)) as ann:
        with phone.open(url := ann.status.invitation.url) as answer:
            bo = ann.guests.open(answer.url)
        bo.ask("knock", name="Bo"), bo.until("Hello")
        bo.ask("sound", value="off"), bo.until('data-sound="off"')
        ann.phones.admit(1)
        offer, screen = offer_of(bo), link_behind(ann.status.invitation.screen_url)
        with phone.open(url) as answer:
            assert answer.url == bo.link
        assert offer and offer_of(ann.guests.open(bo.link)) == offer
        assert ann.owner.snapshot.resume_command.endswith(" --phones")
    with laptop(Resume(), invite=False) as ann:
        soon(lambda: [news for news in ann.browser.news() if "resume with --phones" in news.text])
        ann.phones.invite()
        there = ann.status.invitation.url  # another test may have taken the port meanwhile
        assert urlsplit(there).path == urlsplit(url).path
        again = ann.guests.open(urljoin(there, urlsplit(bo.link).path))
        assert offer_of(again) == offer and 'data-sound="off"' in again.html
        ann.guests.open(urljoin(there, urlsplit(screen).path)).until("data-route")


def test_a_flat_phones_seat_moves_only_if_it_is_named_and_the_old_link_dies():
    with laptop(table(2)) as ann:
        old = ann.seat("Bo")
        offer, new = offer_of(old), ann.knock("Robert")
        (knock,) = ann.status.knocks
        for seat in (None, ann.owner.snapshot.seat):
            with pytest.raises(Refused, match="one of: Bo"):
                ann.phones.admit(knock.id, seat)
        ann.phones.admit(knock.id, ann.owner.snapshot.names.index("Bo"))
        assert offer_of(new) == offer
        assert (closing_code(old), status_of(old.link)) == (tabs.WRONG_LINK, 403)
        ann.owner.send(MovePerson(ann.status.seated[0].person.number, on_device=False))
        new.until("You have no seat")
        assert offer_of(ann.seat("bo", knock.ways[0].seat)) == offer


def test_a_latecomer_scans_the_table_screen_which_shows_no_hand_and_obeys_nobody():
    with laptop(table(bots=1)) as ann:
        invitation = ann.status.invitation
        screen = ann.guests.scan(invitation.screen_url).until("A free seat")
        assert invitation.address in screen.html and CODE not in screen.html
        screen.ask("bot", value="easy"), screen.ask("leave"), screen.ask("yes")
        ann.owner.send(StartGame())
        assert invitation.address in screen.until("Scan to take").parts["tools"]
        soon(lambda: ann.owner.snapshot.view)
        bo = ann.seat("Bo")
        screen.until(lambda _: "Scan to take" not in screen.html)
        assert 'id="held-' in bo.until('id="held-').parts["hand"]
        assert not [said for said in screen.heard if re.search("held-|ticket-text", said)]
        ann.owner.send(RemovePerson(ann.status.seated[0].person.number))
        bo.until("You have no seat"), screen.until("Scan to take")


def test_phones_keep_their_seats_in_a_rematch_and_when_that_is_resumed():
    plan = replace(table(2), game_map=load_map(str(TINY_MAP)))
    with laptop(plan, replace(SETUP, auto="easy")) as ann:
        bo = ann.seat("Bo")
        bo.play_to_the_end()
        assert 'data-do="rematch"' not in bo.parts["choice"]
        first = soon(lambda: ann.owner.snapshot.result and ann.owner.snapshot.game)
        ann.owner.send(AskRematch())
        assert (offer := offer_of(bo))
        assert ann.owner.snapshot.game != first
    with laptop(Resume()) as ann:
        link = urljoin(ann.status.invitation.url, urlsplit(bo.link).path)
        assert offer_of(ann.guests.open(link)) == offer


def test_with_no_visit_the_laptop_advises_and_it_says_if_it_may_sleep(monkeypatch):
    monkeypatch.setattr(serving, "ADVISE_AFTER", 0)
    with laptop(table()) as ann:
        soon(lambda: ann.status.trouble and "turn off sleep" in ann.status.awake)
        assert "mobile data" in ann.status.trouble and "firewall" in ann.status.trouble
        link_behind(ann.status.invitation.url)
        assert not ann.status.trouble


def test_the_system_is_asked_to_stay_awake(monkeypatch):
    monkeypatch.delenv("WAKEPY_FORCE_FAILURE")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with staying_awake() as agreed:
        assert agreed


def test_a_phone_is_dealt_into_a_young_solo_game_and_can_chat():
    with laptop(Solo(load_map("london"))) as ann:
        bo = ann.seat("Bo")
        assert offer_of(bo) and "chat-form" in bo.parts["app"]
        assert len(ann.owner.snapshot.seats) == 3


def test_a_script_hears_knocks_and_answers_them(tmp_path):
    with Room(tmp_path) as room, Guests() as guests:
        ann = room.host("Ann", "--phones", "--players", 2)
        links = ann.expect("phones")
        bo, cy = (guests.knock(links["url"], name) for name in ("Bo", "Cy"))
        first, second = ann.expect("knock", name="Bo"), ann.expect("knock", name="Cy")
        ann.send({"type": "admit", "id": "1"})
        ann.expect("refused", "number of a `knock`")
        ann.send({"type": "turn_away", "id": second["id"]}), cy.until("not let in")
        ann.send({"type": "admit", "id": first["id"]})
        assert sorted(ann.expect("started")["players"]) == ["Ann", "Bo"]
        ann.play(), bo.play_to_the_end()
        assert ann.expect("result")["audit"] == "ok"
        assert {turn["view"]["seat"] for turn in ann.said("turn")} == {
            ann.said("started")[0]["seat"]
        }
        guests.scan(links["screen_url"]).until("Game over")


def test_the_laptop_and_the_table_screen_say_when_a_locked_phone_is_waited_for(monkeypatch):
    with laptop(table(2)) as ann:
        bo = ann.seat("Bo")
        screen = ann.guests.scan(ann.status.invitation.screen_url)
        offer_of(bo)
        monkeypatch.setattr(devices, "AWAY_AFTER", 0)
        screen.until("Waiting for Bo: phone locked")
        monkeypatch.setattr(devices, "AWAY_AFTER", 3600)
        screen.until(lambda _: "locked" not in screen.html)


@pytest.mark.full
def test_the_owners_page_invites_and_admits_and_every_screen_is_accessible(visit, axe):
    with laptop(table(), invite=False) as ann:
        ann.browser.open()
        own = visit(next(ann.browser.news()).subject.url)
        own.click("#invite-phones")
        address = own.inner_text("#phones-address")
        assert own.get_attribute(".qr path", "d") == qr.svg_path(f"http://{address}")
        phone = visit(f"http://{address}", PHONE)
        screen = visit(ann.status.invitation.screen_url, TELEVISION)
        phone.fill("#name", "민지")
        assert axe(phone) == []
        phone.tap("#knock")
        own.wait_for_selector(".knock"), screen.wait_for_selector("#picture svg")
        assert axe(own) == axe(screen) == []
        assert own.evaluate("document.documentElement.scrollHeight <= innerHeight")
        own.keyboard.press("i")
        own.click(".phones-panel [data-do=admit]")
        own.wait_for_selector("#seated-phones li"), phone.wait_for_selector("#lobby")
        assert axe(own) == []
        own.click("[data-do=free_seat]")
        phone.wait_for_selector("#error .trouble")
        assert phone.input_value("#name") == "민지"
        own.keyboard.press("Escape")
        own.click("#bot-easy")
        soon(lambda: [bool(seat.bot) for seat in ann.owner.snapshot.seats] == [False, True])
