"""A page's server in this process, and a client that speaks to it as the script does."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

from p2p_ttr.session import Sessions, Setup
from p2p_ttr.ui.web import PageLink, PageServer
from p2p_ttr.ui.web.site import as_sent
from tests.processes import PATIENCE, ROOT

SETUP = Setup("Ann", bind="127.0.0.1", discovery=False)


@contextmanager
def served(plan=None, setup=SETUP):
    sessions = Sessions()
    server = PageServer(sessions, setup, PageLink(0), chosen=True)
    server.sessions = sessions
    try:
        if plan:
            sessions.open(plan, setup)
        yield server
    finally:
        server.close()
        sessions.close()


class RawTab:
    """`parts` is what it shows, and `heard` every byte that it was sent."""

    def __init__(self, url, **how):
        self.parts, self.heard = {}, []
        self.socket = connect(
            f"ws{url.removeprefix('http')}socket", max_size=None, proxy=None, **how
        )

    def __enter__(self):
        self.socket.__enter__()
        return self

    def __exit__(self, *_):
        self.socket.close()

    @property
    def html(self):
        return "\n".join(filter(None, self.parts.values()))

    def ask(self, what, **fields):
        self.socket.send(json.dumps({"do": what, **{k: str(v) for k, v in fields.items()}}))

    def asked(self, other_than=None):
        """The number of the open decision."""

        def found(_):
            now = re.search(r'data-asked="(\d+)"', self.parts.get("turn", ""))
            return now and now[1] != other_than and now[1]

        return found(self.until(found))

    def keep_tickets(self):
        number = self.asked()
        self.ask("tick_all"), self.ask("keep", asked=number)
        return number

    def move(self, asked):
        """Claims when it can, so that games are short."""
        turn, row = self.parts["turn"], self.parts["row"]
        if "offer" in self.parts["choice"] or "Choose tickets" in turn:
            self.ask("tick_all"), self.ask("keep", asked=asked)
        elif 'data-do="tunnel"' in self.parts["choice"]:
            self.ask("tunnel", value="pay", asked=asked)
        elif "claim a route" in turn:
            self.ask("claim"), self.ask("build", asked=asked)
        elif cards := re.findall(r'data-do="draw" value="(\d?)"[^>]*">', row):
            self.ask("draw", value=cards[-1], asked=asked)
        elif 'data-do="pass"' in self.parts["choice"]:
            self.ask("pass", asked=asked)
        else:
            self.ask("tickets")
            self.ask("yes", value=re.search(r'id="question-(\d+)', self.until("question-").html)[1])

    def next_decision(self, last):
        """Its number, or None once the game is over."""

        def fresh():
            now = re.search(r'data-asked="(\d+)"', self.parts.get("turn", ""))
            return now[1] if now and now[1] != last else None

        self.until(lambda _: fresh() or "Game over" in self.parts.get("turn", ""))
        return fresh()

    def play_to_the_end(self):
        asked = None
        while asked := self.next_decision(asked):
            self.move(asked)

    def leave_table(self):
        self.parts.clear()
        self.ask("quit")
        self.ask("yes", value=re.search(r'id="question-(\d+)', self.until("question-").html)[1])

    def until(self, wanted):
        """Some text, or a test of the tab."""
        while not (wanted(self) if callable(wanted) else wanted in self.html):
            assert 'id="bug"' not in self.html, self.html
            self.heard.append(self.socket.recv(PATIENCE))
            self.parts |= json.loads(self.heard[-1])
        return self


def fetch(request):
    return build_opener(ProxyHandler({})).open(request, timeout=PATIENCE)


def plays_in_the_page(room, **where):
    """Another copy of the program serves every file whole, takes a move, and quits when asked."""
    flags = ("--map", "new-york", "--web", "--no-open", "--web-port", 0)
    peer = room.start("Ann", "solo", *flags, **where)
    url = peer.expect("web")["url"]
    for file in (ROOT / "p2p_ttr/ui/web/static").iterdir():
        with fetch(urljoin(url, f"/static/{file.name}")) as answer:
            assert answer.read() == as_sent(file.name, file.read_bytes())
            assert file.suffix != ".js" or "text/javascript" in answer.headers["Content-Type"]
    with fetch(url) as answer:
        assert b"/static/main.js" in answer.read()
    offer = peer.turn()
    with RawTab(url) as tab:
        tab.until("data-route").keep_tickets()
        peer.expect("turn_closed", id=offer["id"])
        tab.leave_table()
        tab.until("Resume New York").ask("quit")
        assert (peer.finish(), peer.errors) == (0, "")
