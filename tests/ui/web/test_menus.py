"""The screens before a game, asked as the script asks them."""

import time
from dataclasses import replace
from urllib.error import HTTPError
from urllib.request import Request

import pytest

from maps import load_map
from maps.limits import FILE_BYTES
from p2p_ttr import net
from p2p_ttr.net import TableInfo
from p2p_ttr.session import Solo, setting
from p2p_ttr.store.seat_folder import read_secrets
from p2p_ttr.ui.web.game import GameScreen
from p2p_ttr.ui.web.menus.start import StartScreen
from tests.processes import CODE, ONLY_HERE, PATIENCE, TINY_MAP, Room
from tests.ui.plain.process import Person
from tests.ui.web.served import SETUP, RawTab, fetch, served
from tests.ui.web.test_flags import SOLO, WEB

MAP = TINY_MAP.read_bytes()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))


def upload(url, data, name="mine.toml", **headers):
    request = Request(f"{url}map?name={name}", data, headers)
    try:
        with fetch(request) as answer:
            return answer.status, answer.read().decode()
    except HTTPError as refusal:
        with refusal:
            return refusal.status, refusal.read().decode()


def test_a_map_is_read_as_people_save_it_and_its_name_is_no_path(tmp_path):
    with served() as server, RawTab(server.link.url) as tab:
        url, text = server.link.url, MAP.decode().replace("\n", "\r\n")
        status, facts = upload(url, MAP)
        assert (status, facts.partition(":")[0]) == (200, "Lantern Isle")
        assert upload(url, text.encode("utf-16"), "..%2F..%2Fsettings.toml") == (200, facts)
        tab.until("Lantern Isle is ready")
        assert not list(tmp_path.rglob("*.toml"))

        status, faults = upload(url, MAP.replace(b'"red"', b'"rod"'), "%3Cb%3E.toml")
        assert status == 422 and faults.count('Did you mean "red"?') > 1
        tab.until("&lt;b&gt;.toml has")
        assert tab.html.count("Did you mean") == faults.count("Did you mean")


def test_tables_that_are_dropped_together_make_one_map_and_say_what_was_assumed():
    routes, places = b"Hill,<b>Ford,2\nHill,<b>Ford,2\n", b"Hill,1,2\n<b>Ford,30,40\n"
    with served() as server, RawTab(server.link.url) as tab:
        query = f"lake.csv&size={len(routes)}&name=places.csv&size={len(places)}"
        status, facts = upload(server.link.url, routes + places, query)
        assert (status, facts.partition(":")[0]) == (200, "Lake")
        tab.until("was read as a double: Hill - &lt;b&gt;Ford")
        assert "read as pixels" in tab.html
        status, why = upload(server.link.url, b"#" * (FILE_BYTES + 1), query)
        assert (status, "Together the files are over" in why) == (413, True)


def test_an_upload_is_bounded_and_needs_the_secret_and_the_origin():
    with served() as server:
        url = server.link.url
        assert upload(url, b"#" * (FILE_BYTES + 1))[0] == 413
        assert upload(url.replace(server.link.secret, "x" * 22), MAP) == (403, "")
        assert upload(url, MAP, Origin="http://localhost:1")[0] == 403
        server.sessions.open(Solo(load_map("new-york")), SETUP)
        with RawTab(url) as tab:
            tab.asked()
            assert upload(url, MAP)[0] == 409


def test_a_map_is_chosen_by_its_key_and_never_by_a_path():
    with served() as server, RawTab(server.link.url) as tab:
        tab.ask("solo"), tab.ask("map", value=TINY_MAP)
        assert "Lantern" not in tab.until("makes no sense").html


def test_a_table_that_is_found_is_joined_by_its_code_alone(tmp_path, monkeypatch):
    with Room(tmp_path) as room:
        host = room.host("<i>Cy")
        [secrets] = tmp_path.rglob("secrets.json")
        key = net.link_public(read_secrets(secrets.parent).link)
        info = TableInfo("1", "<i>Cy", "Lantern Isle", 1, 3, False, 2, key, 7)
        found = [net.FoundTable(info, (net.parse_address(host.address),))]
        monkeypatch.setattr(net, "find_tables", lambda *_: time.sleep(0.05) or found)
        with served(setup=replace(SETUP, discovery=True)) as server, RawTab(server.link.url) as tab:
            tab.ask("join")
            tab.until("&lt;i&gt;Cy").ask("pick", value="1")
            tab.until(f'value="{host.address}"')
            server._windows[server.link.secret].setup = SETUP  # so that it announces nothing
            tab.ask("join", address=host.address, code=CODE, name="Ann", wish="play")
            host.expect("seats", players=["<i>Cy", "Ann"])
            assert server.sessions.current.plan.expect == key


@pytest.mark.full
def test_a_finished_game_is_reopened_and_offers_no_rematch_without_rivals(tmp_path, monkeypatch):
    with Room(tmp_path) as room:
        for peer in room.table("Ann", "Bo", flags=("--auto", "easy")):
            peer.expect("result")
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path / "Ann"))
    with served() as server, RawTab(server.link.url) as tab:
        tab.ask("saved")
        tab.until("missed the ending").ask("reopen")
        tab.until("there is no rematch")
        assert ">Rematch<" not in tab.html and "Another map or rules" in tab.html


def test_settings_are_remembered():
    with served() as server, RawTab(server.link.url) as tab:
        tab.ask("settings"), tab.ask("name", value="Bo"), tab.ask("opens_in", value="browser")
        tab.ask("theme", value="dark"), tab.ask("sound", value="off"), tab.ask("theme", value="x")
        tab.until("makes no sense")
    kept = [setting(key) for key in ("name", "opens_in", "theme", "sound")]
    assert kept == ["Bo", "browser", "dark", "off"]
    with served() as server, RawTab(server.link.url) as tab:
        tab.until('data-theme="dark" data-sound="off"')


def test_unreadable_settings_are_named_on_the_start_screen(tmp_path):
    (tmp_path / "settings.toml").write_text("theme = dark")
    with served() as server, RawTab(server.link.url) as tab:
        assert "settings.toml" in tab.until("Put names and words in quotes").html


@pytest.mark.parametrize("method", ["parts", "do_tick_all"])
def test_a_bug_is_shown_and_the_game_goes_on(method, monkeypatch):
    with served(Solo(load_map("new-york"))) as server, RawTab(server.link.url) as tab:
        number, session = tab.asked(), server.sessions.current
        with monkeypatch.context() as broken:
            broken.setattr(GameScreen, method, lambda *_: 1 / 0)
            tab.ask("tick_all")
            tab.until("ZeroDivisionError")
        tab.parts.clear()
        tab.ask("recover")
        assert tab.keep_tickets() == number
        assert tab.asked(number) and server.sessions.current is session


def test_a_bug_in_a_menu_is_shown_too(monkeypatch):
    monkeypatch.setattr(StartScreen, "values", lambda _: {}["lost"])
    with served() as server, RawTab(server.link.url) as tab:
        tab.until("KeyError")


def test_a_script_hears_of_the_page_s_move_and_follows_its_next_game_and_its_quit(tmp_path):
    with Room(tmp_path) as room:
        ann = room.start("Ann", *SOLO, *WEB)
        with RawTab(ann.expect("web")["url"]) as tab:
            turn, first = ann.turn(), ann.expect("started")
            tab.keep_tickets()
            ann.expect("turn_closed", id=turn["id"])
            ann.send(turn["legal"][0] | {"turn": turn["id"]})
            ann.expect("refused", "not the open turn")

            tab.leave_table()
            tab.until("Resume Lantern Isle").ask("solo")
            tab.ask("map", value="new-york"), tab.ask("begin")
            assert ann.expect("started")["game"] != first["game"]
            assert len(list(tmp_path.rglob("page.json"))) == 1

            tab.until("Choose tickets")
            tab.leave_table()
            tab.until("Resume New York").ask("quit")
            assert ann.finish() == 0
        assert ann.said("error") == []


def test_the_plain_menu_follows_a_game_that_the_page_begins(tmp_path):
    with Person(tmp_path, *WEB, *ONLY_HERE) as ann:
        url = ann.hear(r"browser at (\S+)")[1]
        with RawTab(url) as tab:
            ann.hear("Type a number or a word")
            tab.ask("solo"), tab.ask("map", value="new-york"), tab.ask("begin")
            ann.hear("Type their numbers")
            number = tab.asked()
            ann.type("keep all")
            tab.asked(number)
            ann.type("quit")
            assert ann.process.wait(PATIENCE) == 0
