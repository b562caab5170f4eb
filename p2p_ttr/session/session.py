"""Front ends' handle on a game. It may be used from any thread, and never waits for proofs."""

import asyncio
import math
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from engine.phrases import phrase, sentences
from p2p_ttr.client.commands import Command, MakeMove, Refused, SendChat, checked
from p2p_ttr.client.pace import Nudge
from p2p_ttr.client.people import AddPerson, ShowHand, as_seated_at
from p2p_ttr.client.snapshot import OWNER, Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.net import new_loop
from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.session.loop import SessionLoop
from p2p_ttr.session.orders import obey
from p2p_ttr.session.plans import Plan, Setup
from p2p_ttr.session.subscription import KEYBOARD, Listener, Overview, Subscription
from p2p_ttr.store.disk import CannotSave
from p2p_ttr.table.chat import CHAT_BURST, CHAT_RATE, NUDGE_EVERY

_CLOSE_PATIENCE = 10.0


class Session:
    def __init__(self, plan: Plan, setup: Setup) -> None:
        self.plan, self.setup = plan, setup
        self._session_loop = SessionLoop(plan, setup, self._publish)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread = threading.Thread(target=self._run, name="session", daemon=True)
        self._lock = threading.Lock()
        self._overview = self._published = Overview()
        self._subscriptions: tuple[Subscription, ...] = ()
        self._answered: dict[int, int | None] = {}  # each seat's last decision
        self._chat_limit = RateLimit(CHAT_BURST, CHAT_RATE)
        self._nudge_limit = RateLimit(1, 1 / NUDGE_EVERY)
        self._last_person = OWNER

    def subscribe(
        self, listener: Listener, person: int | None = KEYBOARD, *, curtain: bool = True
    ) -> Subscription:
        """`listener` is called with each new snapshot, on the session's own thread.

        `person` is the number of one on a device, or None for the public. With no `curtain`, the
        keyboard shows the cards of whoever there must decide.
        """
        subscription = Subscription(person, listener, self._send, curtain)
        with self._lock:
            subscription.update(self._overview)
            self._subscriptions += (subscription,)
        self._post(subscription.tell)
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        with self._lock:
            self._subscriptions = tuple(s for s in self._subscriptions if s is not subscription)

    def add_person(self, command: AddPerson) -> int:
        """As the owner. Returns the person's number, to subscribe with. Raises Refused."""
        sent = self._take(Subscription(KEYBOARD, lambda _: None, self._send), command)
        assert isinstance(sent, AddPerson)
        return sent.number

    def send_for(self, seat: int, command: Command) -> None:
        """As the person at this keyboard who has that seat, shown or not. It makes no move."""
        self._take(Subscription(KEYBOARD, lambda _: None, self._send), command, seat)

    def start(self) -> None:
        self._loop = new_loop()
        self._loop.set_exception_handler(self._on_stray_error)
        self._thread.start()

    def close(self) -> None:
        self._post(self._session_loop.stop)
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(_CLOSE_PATIENCE)

    def _send(self, sender: Subscription, command: Command) -> None:
        self._take(sender, command)

    def _take(self, sender: Subscription, command: Command, seat: int | None = None) -> Command:
        with self._lock:
            sender.update(self._overview)
            now = sender.snapshot if seat is None else as_seated_at(sender.snapshot, seat)
            seat, command = now.seat, checked(command, now)
            if isinstance(command, ShowHand):
                sender.keyboard.show(command.person)
                sender.update(self._overview)
                self._post(sender.tell)
                return command
            if isinstance(command, AddPerson):
                command = replace(command, number=self._number_for(command))
            if isinstance(command, SendChat) and not self._chat_limit.take(time.monotonic()):
                raise Refused(phrase("That is too many chat lines at once. Wait a second."))
            if isinstance(command, Nudge) and not self._nudge_limit.take(time.monotonic()):
                wait = math.ceil(self._nudge_limit.wait(time.monotonic()))
                raise Refused(phrase("They have just been nudged. Wait {seconds} s.", seconds=wait))
            if isinstance(command, MakeMove) and seat is not None:
                self._answered[seat] = command.asked
                self._update(self._overview)
        self._post(lambda: obey(self._session_loop, seat, command))
        return command

    def _number_for(self, newcomer: AddPerson) -> int:
        if newcomer.name == self._overview.public.laptop and not newcomer.on_device:
            return OWNER
        self._last_person = max(self._last_person, self._overview.last_person) + 1
        return self._last_person

    def _post(self, work: Callable[[], object]) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(work)
                self._loop.call_soon_threadsafe(self._session_loop.wake)

    def _publish(self, overview: Overview) -> None:
        with self._lock:
            timed = any(each.keyboard.is_about_to_hide for each in self._subscriptions)
            if timed or overview != self._published:  # while we wait, most are the same
                self._published = overview
                self._update(overview)
        for subscription in self._subscriptions:
            subscription.tell()

    def _update(self, overview: Overview) -> None:
        """A decision that one front end has answered is closed at once for all."""
        people = tuple(
            replace(own, asked=None) if own.asked == self._answered.get(own.seat) else own
            for own in overview.people
        )
        self._overview = replace(overview, people=people)
        for subscription in self._subscriptions:
            subscription.update(self._overview)

    def _on_stray_error(self, _: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        """What a callback raises ends the session. Trouble with one socket is left to the links."""
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):
            self._session_loop.fail(error)

    def _run(self) -> None:
        loop = self._loop
        assert loop
        try:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(self._session_loop.run())
        except Exception as error:
            last = self._overview
            public = replace(last.public, stage=Stage.FAILED, error=_explained(error, last.public))
            people = tuple(replace(own, asked=None) for own in last.people)
            self._publish(replace(last, public=public, people=people))


def _explained(error: Exception, last: Snapshot) -> Failure:
    if isinstance(error, CannotSave) and last.game:
        way_on = phrase("To go on from the last saved move: {command}", command=last.resume_command)
        return CannotSave(sentences([error, way_on]))
    if isinstance(error, Failure):
        return error
    details = "".join(traceback.format_exception(error)).rstrip()
    return Failure(
        phrase(
            "{details}\nThat is a bug in ttr-peer; please report it. The game is saved.",
            details=details,
        )
    )
