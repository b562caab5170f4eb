"""Each kind of bad visit gets a quick refusal, and the page goes on."""

import socket
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from p2p_ttr.errors import Failure
from p2p_ttr.session import Sessions
from p2p_ttr.ui.web import PageLink, PageServer, guards, tab
from tests.ui.web.served import SETUP, RawTab, served


@pytest.fixture
def link(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    with served() as server:
        yield server.link
        with RawTab(server.link.url) as after:
            after.until("<main")


def get(link, path, **headers):
    connection = HTTPConnection("127.0.0.1", link.port)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        response.body = response.read()
    connection.close()
    return response


def closing_code(page):
    with pytest.raises(ConnectionClosed) as closed:
        page.until(lambda _: False)
    return closed.value.rcvd and closed.value.rcvd.code


def test_the_page_allows_only_its_own_files_and_tells_nobody_its_link(link):
    page = get(link, f"/{link.secret}/")
    assert page.status == 200
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize("path", ["/", "/wrong/", "/%ED%95%9C/", "/static/../server.py", "/a/b/c"])
def test_without_the_secret_there_is_only_advice(link, path):
    page = get(link, path)
    assert page.status == 403
    assert b"Open the one that the terminal shows" in page.body


def test_a_socket_with_a_wrong_secret_is_sent_nothing(link):
    with RawTab(PageLink(link.port).url) as page:
        assert (closing_code(page), page.heard) == (tab.WRONG_LINK, [])


@pytest.mark.parametrize(
    "headers", [{"Host": "games.example"}, {"Origin": "http://games.example"}, {"Origin": "null"}]
)
def test_another_site_is_refused(link, headers):
    assert get(link, f"/{link.secret}/", **headers).status == 403


def test_another_site_gets_no_socket(link):
    with pytest.raises(InvalidStatus, match="403"), RawTab(link.url, origin="http://127.0.0.1:1"):
        pass


@pytest.mark.parametrize("junk", ["", "[" * 4000, '{"do": 1}', '{"do": "__init__"}', b"\xff\0"])
def test_a_malformed_message_is_refused(link, junk):
    with RawTab(link.url) as page:
        page.socket.send(junk)
        page.until("makes no sense")


def test_an_oversized_message_ends_its_socket(link):
    with RawTab(link.url) as page:
        page.socket.send("x" * (guards.MAX_MESSAGE_BYTES + 1))
        assert closing_code(page) == 1009


def test_a_flood_ends_its_socket(link, monkeypatch):
    monkeypatch.setattr(tab, "MESSAGE_RATE", 0)
    with RawTab(link.url) as page:
        with suppress(ConnectionClosed):
            for _ in range(guards.MESSAGE_BURST + 1):
                page.ask("nothing")
        assert closing_code(page) == tab.FLOOD


def test_the_oldest_tab_gives_way(link):
    with ExitStack() as stack:
        tabs = [
            stack.enter_context(RawTab(link.url)).until("<main") for _ in range(guards.MAX_TABS + 1)
        ]
        assert closing_code(tabs[0]) == tab.TOO_MANY_TABS


def test_silent_connections_give_way(link, monkeypatch):
    monkeypatch.setattr(guards, "REQUEST_SECONDS", 3600)
    with ExitStack() as stack:
        address = ("127.0.0.1", link.port)
        silent = [
            stack.enter_context(socket.create_connection(address))
            for _ in range(guards.MAX_CONNECTIONS + 10)
        ]
        assert get(link, f"/{link.secret}/").status == 200
        with suppress(ConnectionResetError):
            assert silent[0].recv(1) == b""


def test_a_busy_port_is_an_error_only_if_the_player_chose_it(link):
    with pytest.raises(Failure, match=f"port {link.port}: .* --web-port"):
        PageServer(Sessions(), SETUP, link, chosen=True)
    other = PageServer(Sessions(), SETUP, link, chosen=False)
    other.close()
    assert other.link.port != link.port
