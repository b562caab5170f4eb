"""The page, as the other front ends know it. Its server is loaded only once it is wanted."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from engine.phrases import phrase
from p2p_ttr.client.phones import PhoneInvitation, PhoneKnock
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import (
    JoinPrompt,
    PageLink,
    Plan,
    Resume,
    Session,
    Sessions,
    Setup,
    kept_link,
    move_link,
)
from p2p_ttr.ui.phones import Phones

if TYPE_CHECKING:
    from p2p_ttr.ui.web import PageServer

_TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m", "browsh"}
_LAUNCH = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.stdin.read()))"
_LAUNCH_SECONDS = 10.0  # some launchers stay for as long as their browser does


class PageNews(NamedTuple):
    text: str
    subject: PageLink | PhoneInvitation | PhoneKnock | None = None  # if the text only gives that


class Browser:
    """It may be used from any thread. The front end in the terminal tells its `news`."""

    def __init__(
        self,
        sessions: Sessions,
        setup: Setup,
        opening: JoinPrompt | Replay | None = None,
        *,
        port: int | None = None,
        launches: bool = True,
    ) -> None:
        self.sessions, self.setup = sessions, setup
        self.wanted = False
        self.stir: Callable[[], object] = lambda: None  # called when there is news
        self._opening, self._port, self._launches = opening, port, launches
        self._news: SimpleQueue[PageNews] = SimpleQueue()
        self._lock = threading.RLock()
        self._server: PageServer | None = None
        self._launch_due = False
        self._seat_folder: Path | None = None
        self._link_kept_in: Path | None = None
        self.phones = Phones(sessions, setup, lambda *news: self._tell(PageNews(*news)))
        sessions.follow(self._follow)

    @property
    def serves(self) -> bool:
        """Pages, here or on phones. Then the process stays until it is quit."""
        return self.wanted or self.phones.wanted

    def news(self) -> Iterator[PageNews]:
        while not self._news.empty():
            yield self._news.get()

    def open(self, replay: Replay | None = None) -> None:
        """Raises Failure for a port that can't be had."""
        with self._lock:
            self._serve()
            if replay and self._server:
                self._server.show(replay)
            self._keep_link()
            self._launch()

    def open_for(self, plan: Plan | None) -> None:
        """Before the plan is begun. No browser starts for one that fails at once."""
        if plan is None:
            self.open()
            return
        self.wanted = self._launch_due = True
        if not isinstance(plan, Resume):  # whose link is known once its seat has been found
            self._serve()

    def close(self) -> None:
        self.phones.close()
        if self._server:
            self._server.close()

    def _follow(self, session: Session | None) -> None:
        if session is None:
            self._seat_folder = None
        elif not self.sessions.quitting.is_set():
            session.subscribe(self._seen, person=None)

    def _seen(self, now: Snapshot) -> None:
        """On the session's thread, so a Failure here ends that session with its message."""
        if now.stage is Stage.FAILED or not now.record:
            return
        with self._lock:
            self._seat_folder = Path(now.record).parent
            if self.wanted and not self._server:
                self._serve()
            self._keep_link()
            if self._launch_due and now.board:
                self._launch()

    def _serve(self) -> None:
        if not self._server:
            from p2p_ttr.ui.web import PageServer

            link = kept_link(self._seat_folder) if self._seat_folder else PageLink()
            link = link if self._port is None else replace(link, port=self._port)
            chosen = self._port is not None
            self._server = PageServer(
                self.sessions, self.setup, link, self._opening, chosen=chosen, phones=self.phones
            )
            self.wanted = True
        link = self._server.link
        self._tell(PageNews(phrase("Play in the browser at {url}", url=link.url), link))

    def _keep_link(self) -> None:
        folder = self._seat_folder
        if self._server and folder and folder != self._link_kept_in and folder.is_dir():
            move_link(self._server.link, self._link_kept_in, folder)
            self._link_kept_in = folder

    def _launch(self) -> None:
        assert self._server
        url, self._launch_due = self._server.link.url, False

        def launch() -> None:
            if not launch_browser(url):
                text = phrase("No browser could be started. Open {url}", url=url)
                self._tell(PageNews(text))

        if self._launches:
            threading.Thread(target=launch, daemon=True).start()

    def _tell(self, news: PageNews) -> None:
        self._news.put(news)
        self.stir()


def launch_browser(url: str) -> bool:
    """In a process with no terminal, so that no browser takes over the game's or writes on it."""
    if sys.platform == "win32":
        import webbrowser

        return webbrowser.open(url)
    named = os.environ.get("BROWSER", "").split(os.pathsep)
    graphical = [it for it in named if Path(it.partition(" ")[0]).name not in _TEXT_BROWSERS]
    # With no TERM, `webbrowser` looks for no text browser.
    environment = os.environ | {"TERM": "", "BROWSER": os.pathsep.join(graphical)}
    try:
        launcher = subprocess.Popen(
            [sys.executable, "-I", "-c", _LAUNCH],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        launcher.communicate(url.encode(), _LAUNCH_SECONDS)
    except subprocess.TimeoutExpired:
        return True
    except OSError:
        return False
    return launcher.returncode == 0
