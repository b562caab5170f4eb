"""A page's server in this process, and a client that speaks to it as the script does."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from p2p_ttr.session import Sessions, Setup
from p2p_ttr.ui.web import PageLink, PageServer
from tests.processes import PATIENCE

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

    def until(self, wanted):
        """Some text, or a test of the tab."""
        while not (wanted(self) if callable(wanted) else wanted in self.html):
            assert 'id="bug"' not in self.html, self.html
            self.heard.append(self.socket.recv(PATIENCE))
            self.parts |= json.loads(self.heard[-1])
        return self
