"""One person's page: which screen it shows, and the session that it follows."""

import asyncio
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from markupsafe import escape

from engine import IllegalAction
from engine.phrases import phrase, reason
from maps import GameMap, MapError
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import Command, Refused, checked
from p2p_ttr.client.language import tr
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import JoinPrompt, Plan, Session, Sessions, Setup, Subscription
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.preferences import Preferences
from p2p_ttr.ui.web.requests import PageRequest
from p2p_ttr.ui.web.router import first_screen, screen_for
from p2p_ttr.ui.web.screen import Parts, Screen

T = TypeVar("T")


class PersonWindow:
    """Everything here runs on the server's thread."""

    def __init__(
        self, sessions: Sessions, setup: Setup, opening: JoinPrompt | Replay | None = None
    ) -> None:
        self.sessions, self.setup, self.snapshot = sessions, setup, Snapshot()
        self.preferences = Preferences.remembered(setup)
        self.tabs: list[asyncio.Event] = []  # each is set when there is something new to send
        self._loop = asyncio.get_running_loop()
        self._session: Session | None = None
        self._following: Session | None = None  # the same, as the other threads know it
        self._subscription: Subscription | None = None
        self._notice: tuple[int, str, bool] = 0, "", False
        self._bug = ""  # its traceback, which is shown in place of the screen
        self._parts: Parts | None = None
        self._menu: Screen = first_screen(self, opening)
        self._table: Screen | None = None
        sessions.follow(self._follow)

    @property
    def screen(self) -> Screen:
        return self._table or self._menu

    def parts(self) -> Parts:
        """Drawn once for all tabs, and only when one is open."""
        if self._parts is None:
            number, text, refusal = self._notice
            notice = render("notice.html", number=number, text=text, refusal=refusal)
            looks = render("looks.html", chosen=self.preferences)
            self._parts = {**self._screen_parts(), "notice": notice, "looks": looks}
        return self._parts

    def hear(self, data: str | bytes) -> None:
        self.say("")
        with self._telling_trouble():
            request = PageRequest(data)
            if request.text("do") in ("theme", "sound"):
                self.preferences.change(request)
            elif self._bug:
                self._recover(request)
            else:
                self.screen.answer(request)

    def take_map(self, read: GameMap | MapError) -> None:
        """Raises Refused."""
        self.say("")
        self.screen.take_map(read)

    def show(self, menu: Screen) -> None:
        self._menu = menu
        self.redraw()

    def sit_down(self, plan: Plan, setup: Setup) -> None:
        self.work(partial(self.sessions.open, plan, setup), lambda _: None)

    def leave_table(self) -> None:
        if self._session:
            self.work(partial(self.sessions.close, self._session), lambda _: None)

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
        self._parts = None
        for tab in self.tabs:
            tab.set()

    def _screen_parts(self) -> Parts:
        if not self._bug:
            try:
                return {**self.screen.parts(), "title": escape(self.screen.title)}
            except Exception:
                self._bug = traceback.format_exc()
        page = render("bug.html", details=self._bug, at_table=self._session is not None)
        return {"app": page, "title": escape(tr("Ticket to Ride"))}

    def _recover(self, request: PageRequest) -> None:
        """With new screens, since what was chosen on the old ones may be the cause."""
        if request.text("do") in ("recover", "abandon"):
            self._bug, self._menu = "", first_screen(self)
            if request.text("do") == "abandon":
                self.leave_table()
            elif self._session:
                self._table = screen_for(self, self._session, None)
                self._table.changed(Changes(Snapshot(), self.snapshot))

    @contextmanager
    def _telling_trouble(self) -> Iterator[None]:
        """The session runs on a thread of its own, and never hears of a bug here."""
        try:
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
        if session:
            self._subscription = session.subscribe(lambda _: self._post(self._catch_up))
            self._table = screen_for(self, session, None)
            self._catch_up()
        else:
            self._menu = first_screen(self) if last.board else self._menu
            self._menu.returned(last.error)
            if last.stage is Stage.LEFT:
                self.say(phrase("A bot has taken over your seat."))
            elif last.how_to_return:
                self.say(phrase("The game is saved."))

    def _catch_up(self) -> None:
        """With the latest snapshot, so that a busy page skips some and never falls behind."""
        if not (self._session and self._subscription):
            return
        before, self.snapshot = self.snapshot, self._subscription.snapshot
        if self.snapshot is before:
            return
        if self.snapshot.stage in (Stage.FAILED, Stage.LEFT):
            self.leave_table()
            return
        self._table = screen_for(self, self._session, self._table)
        self._table.changed(Changes(before, self.snapshot))
