"""The terminal while the game is played in the browser: it gives the link, and waits."""

import os
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.errors import Failure
from p2p_ttr.session import Plan
from p2p_ttr.streams import is_background_job
from p2p_ttr.ui.browser import Browser
from p2p_ttr.ui.visits import Visits

_NAP = 0.5  # on Windows, Ctrl-C is noticed only between waits


def wait(browser: Browser, plan: Plan | None, *, offer_screen: bool) -> int | None:
    """The exit status, or None if the player wants the full screen too.

    Raises the Failure of `plan`. The page tells of those of the games that it begins.
    """
    sessions, stirred = browser.sessions, threading.Event()
    browser.stir = stirred.set
    visits, typed = Visits(sessions, stirred.set), SimpleQueue[str]()
    first = sessions.open(plan, browser.setup) if plan else None
    visit, last, advised = None, Snapshot(), False
    if offer_screen := offer_screen and not is_background_job():
        threading.Thread(target=_read_line, args=(typed, stirred), daemon=True).start()
    try:
        while True:
            stirred.clear()
            for news in browser.news():
                print(shown(news.text), flush=True)
                if not advised:
                    print(*_advice(offer_screen), sep="\n", flush=True)
                    advised = True
            while visit := (visit if visit and not visit.ended else visits.poll()):
                while now := visit.poll():
                    last = now
                    if now.error and visit.session is first:
                        raise now.error
                if not visit.ended:
                    break
            line = None if typed.empty() else typed.get().strip().casefold()
            if sessions.quitting.is_set() or line in ("q", "quit"):
                return Failure.status if last.result and last.result.cheated else 0
            if line is not None:
                last = Snapshot()
                return None
            stirred.wait(_NAP)
    finally:
        visits.stop()
        if last.how_to_return:
            with suppress(OSError):
                print(shown(last.how_to_return), flush=True)


def _advice(offer_screen: bool) -> list[str]:
    keep = tr("Keep this window open: the game runs here. Quit in the page, or with Ctrl-C.")
    return [keep, *[tr("To play in this terminal, press Enter.")] * offer_screen]


def _read_line(typed: SimpleQueue[str], stirred: threading.Event) -> None:
    """Only one, and unbuffered: the full screen then needs the keyboard for itself."""
    with suppress(OSError):
        if line := os.read(sys.stdin.fileno(), 1000):
            typed.put(line.decode(errors="replace"))
            stirred.set()
