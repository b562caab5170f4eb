"""What one link shows: which screen, and the session that it follows."""

import asyncio
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from markupsafe import escape

from engine import IllegalAction
from engine.phrases import reason
from maps import MapError
from p2p_ttr.catalogues import Language, browser_language, catalogue, codes
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import Command, Refused, checked
from p2p_ttr.client.language import speaking, tr
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.session import Plan, Session, Sessions, Setup, Subscription
from p2p_ttr.ui.languages import keyboard_languages
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.preferences import Preferences
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.router import screen_for
from p2p_ttr.ui.web.screen import Parts, Screen

T = TypeVar("T")


class SessionWindow(ABC):
    """Everything here runs on the server's thread. A subclass calls `_begin` once it is ready."""

    own = False  # whether it is this laptop's own page
    only_shows = False  # whether nobody can ask anything of it

    def __init__(self, sessions: Sessions, setup: Setup, preferences: Preferences) -> None:
        self.sessions, self.setup, self.snapshot = sessions, setup, Snapshot()
        self.preferences = preferences
        self.closed = False  # its link has died
        self.heard_at = 0.0  # from a tab, as time.monotonic()
        self.tabs: list[asyncio.Event] = []  # each is set when there is something new to send
        self._loop = asyncio.get_running_loop()
        self._session: Session | None = None
        self._following: Session | None = None  # the same, as the other threads know it
        self._subscription: Subscription | None = None
        self._notice: tuple[int, str, bool] = 0, "", False
        self._bug = ""  # its traceback, which is shown in place of the screen
        self._parts: Parts | None = None
        self._menu: Screen
        self._table: Screen | None = None
        self._drawn: Screen | None = None

    @property
    def screen(self) -> Screen:
        return self._table or self._menu

    @property
    def language(self) -> Language | None:
        """None is the laptop's."""
        return catalogue(code) if (code := self.preferences.language) else None

    def meet(self, accept_language: str) -> None:
        """Another device speaks as its browser does, until a language is chosen on it."""
        if not (self.own or self.preferences.language):
            self.preferences.language = browser_language(accept_language)
            self.redraw()

    def parts(self) -> Parts:
        """Drawn once for all tabs, and only when one is open."""
        if self._parts is None:
            number, text, refusal = self._notice
            with speaking(self.language):
                notice = render("notice.html", number=number, text=text, refusal=refusal)
                looks = render("looks.html", chosen=self.preferences)
                self._parts = {**self._screen_parts(), "notice": notice, "looks": looks}
        return self._parts

    def hear(self, data: str | bytes) -> None:
        self.say("")
        with self._telling_trouble():
            request = PageRequest(data)
            if request.text("do") == "language" and self.own:
                keyboard_languages.choose(request.one_of(codes()))
            elif request.text("do") in ("theme", "sound", "language"):
                self.preferences.change(request)
            elif self._bug:
                self._recover(request)
            else:
                self._answer(request)

    def show(self, menu: Screen) -> None:
        self._menu = menu
        self.redraw()

    @abstractmethod
    def sit_down(self, plan: Plan, setup: Setup) -> None: ...

    @abstractmethod
    def leave_table(self) -> None: ...

    def send(self, command: Command) -> None:
        if (subscription := self._subscription) is None:
            checked(command, self.snapshot)  # says why not
            return
        subscription.send(command)
        if subscription.snapshot.asked is None:
            self.snapshot = replace(self.snapshot, asked=None)

    def say(self, text: str, *, refusal: bool = False) -> None:
        self._notice = self._notice[0] + bool(text), text, refusal
        self.redraw()

    def work(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        """Does the job on another thread."""

        def finish(future: asyncio.Future[T]) -> None:
            if not future.cancelled():
                with self._telling_trouble():
                    done(future.result())

        self._loop.run_in_executor(None, job).add_done_callback(finish)

    def redraw(self) -> None:
        drawn, self._drawn, self._parts = self._drawn, self.screen, None
        if drawn and drawn is not self._drawn:
            drawn.hidden()
        for tab in self.tabs:
            tab.set()

    def redraw_soon(self) -> None:
        """From any thread."""
        self._post(lambda: None)

    def _begin(self, menu: Screen) -> None:
        self._menu = self._drawn = menu
        self.sessions.follow(self._follow)

    @abstractmethod
    def _first_screen(self) -> Screen: ...

    @abstractmethod
    def _subscribe(self, session: Session) -> Subscription | None:
        """With `_on_snapshot` as the listener. None if it is to see nothing of the session."""

    def _screen_for(self, session: Session, shown: Screen | None) -> Screen:
        return screen_for(self, session, shown)

    def _answer(self, request: PageRequest) -> None:
        self.screen.answer(request)

    def _table_ended(self) -> None:
        """The session has failed, or this laptop has left its game."""
        self._table = None

    def _session_closed(self, last: Snapshot) -> None:
        """Called when there is none left to follow."""

    def _screen_parts(self) -> Parts:
        if not self._bug:
            try:
                return {**self.screen.parts(), "title": escape(self.screen.title)}
            except Exception:
                self._bug = traceback.format_exc()
        details = self._bug if self.own else self._bug.splitlines()[-1].partition(":")[0]
        page = render("bug.html", details=details, at_table=self.own and bool(self._session))
        return {"app": page, "title": escape(tr("Ticket to Ride"))}

    def _recover(self, request: PageRequest) -> None:
        """With new screens, since what was chosen on the old ones may be the cause."""
        if request.text("do") in ("recover", "abandon"):
            self._bug, self._menu = "", self._first_screen()
            if request.text("do") == "abandon":
                self.leave_table()
            elif self._session and self._subscription:
                self._table = self._screen_for(self._session, None)
                self._table.changed(Changes(Snapshot(), self.snapshot))

    @contextmanager
    def _telling_trouble(self) -> Iterator[None]:
        """The session runs on a thread of its own, and never hears of a bug here."""
        try:
            with speaking(self.language):
                yield
        except (Failure, MapError, Refused, IllegalAction) as error:
            self.say(reason(error), refusal=True)
        except Exception:
            self._bug = traceback.format_exc()
        self.redraw()

    def _post(self, callback: Callable[[], object]) -> None:
        def call() -> None:
            with self._telling_trouble():
                callback()

        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(call)

    def _follow(self, session: Session | None) -> None:
        """On any thread. Snapshots from before the change is seen here are caught up with then."""
        if session is not self._following:
            self._following = session
            self._post(partial(self._change_session, session))

    def _change_session(self, session: Session | None) -> None:
        last = self.snapshot = Snapshot()
        if self._session and self._subscription:
            self._session.unsubscribe(self._subscription)
            last = self._subscription.snapshot
        self._session, self._subscription, self._table = session, None, None
        self.say("")
        if session is None:
            self._session_closed(last)
        elif not self.closed and (subscription := self._subscribe(session)):
            self._subscription = subscription
            self._table = self._screen_for(session, None)
            self._catch_up()

    def _on_snapshot(self, _: Snapshot) -> None:
        self._post(self._catch_up)

    def _catch_up(self) -> None:
        """With the latest snapshot, so that a busy page skips some and never falls behind."""
        if not (self._session and self._subscription):
            return
        before, self.snapshot = self.snapshot, self._subscription.snapshot
        if self.snapshot is before:
            return
        if self.own:
            keyboard_languages.follow(self.snapshot)
        if self.snapshot.stage in (Stage.FAILED, Stage.LEFT):
            self._table_ended()
            return
        self._table = self._screen_for(self._session, self._table)
        self._table.changed(Changes(before, self.snapshot))
