"""Guests who come as a phone's page does, to a laptop in this process or in another."""

import time
from contextlib import ExitStack, contextmanager

from p2p_ttr.session import Sessions
from p2p_ttr.ui.browser import Browser
from tests.processes import PATIENCE
from tests.ui.web.served import SETUP, RawTab, fetch


def soon(found):
    """For what no event tells of."""
    deadline = time.monotonic() + PATIENCE
    while not (value := found()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def link_behind(url):
    with fetch(url) as answer:
        return answer.url


class Guests(ExitStack):
    def open(self, link):
        tab = self.enter_context(RawTab(link))
        tab.link = link
        return tab

    def scan(self, url):
        return self.open(link_behind(url)).until("<main")

    def knock(self, url, name):
        tab = self.scan(url)
        tab.ask("knock", name=name)
        return tab.until(lambda _: "Hello, " in tab.html or 'class="trouble"' in tab.html)


class Laptop:
    def __init__(self, browser, guests):
        self.browser, self.phones, self.guests = browser, browser.phones, guests
        self.owner = browser.sessions.current.subscribe(lambda _: None)
        soon(lambda: self.owner.snapshot.board)

    @property
    def status(self):
        return soon(lambda: self.phones.status)

    def knock(self, name):
        return self.guests.knock(self.status.invitation.url, name)

    def seat(self, name, seat=None):
        tab = self.knock(name)
        self.phones.admit(self.status.knocks[-1].id, seat)
        return tab.until(lambda _: "menu-lobby" in tab.parts or "turn" in tab.parts)


@contextmanager
def laptop(plan, setup=SETUP, *, invite=True):
    sessions = Sessions()
    browser = Browser(sessions, setup, port=0, launches=False)
    try:
        if invite:
            browser.phones.invite()
        sessions.open(plan, setup)
        with Guests() as guests:
            yield Laptop(browser, guests)
    finally:
        browser.close()
        sessions.close()
