"""The one place that decides what a front end may see of a session."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from engine import View
from engine.state import Phase
from p2p_ttr.client.commands import Command
from p2p_ttr.client.news import LoggedNews, News
from p2p_ttr.client.snapshot import OWNER, LocalPerson, Snapshot, Stage
from p2p_ttr.session.keyboard import Keyboard

KEYBOARD = -1  # in place of a person's number: whoever is at this laptop's own screens

Listener = Callable[[Snapshot], None]


@dataclass(frozen=True, slots=True)
class OwnSeat:
    seat: int
    view: View | None = None
    asked: int | None = None
    person: int = OWNER
    on_device: bool = False


@dataclass(frozen=True, slots=True)
class Overview:
    """All that a session knows. No front end gets one."""

    public: Snapshot = Snapshot()  # noqa: RUF009
    people: tuple[OwnSeat, ...] = ()  # of this laptop
    log: tuple[LoggedNews, ...] = ()
    last_person: int = OWNER  # the highest number that has been dealt with


def own_seats(people: Iterable[LocalPerson]) -> tuple[OwnSeat, ...]:
    return tuple(
        OwnSeat(person.seat, person=person.number, on_device=person.on_device)
        for person in people
        if person.seat is not None
    )


class Subscription:
    """A front end's hold on a session: for the keyboard, one person's device, or the public."""

    def __init__(
        self,
        person: int | None,
        listener: Listener,
        send: Callable[["Subscription", Command], None],
        curtain: bool = True,
    ) -> None:
        self.person = person
        self.keyboard = Keyboard()
        self.snapshot = Snapshot()  # the latest, which the listener may not have had yet
        self._curtain = curtain
        self._listener = listener
        self._send = send
        self._told = self.snapshot
        self._news: tuple[tuple[LoggedNews, ...], int | None, tuple[News, ...]] = (), None, ()

    def send(self, command: Command) -> None:
        """Raises Refused or IllegalAction. It never waits for the table."""
        self._send(self, command)

    def update(self, overview: Overview) -> None:
        if self.person is None:
            snapshot = overview.public
        elif self.person in (KEYBOARD, OWNER):
            snapshot = self._for_keyboard(overview)
        else:
            snapshot = _for_device(overview, self.person)
        log, seat, news = self._news
        if log is not overview.log or seat != snapshot.seat:
            news = tuple(item.for_seat(snapshot.seat) for item in overview.log)
            self._news = overview.log, snapshot.seat, news
        self.snapshot = replace(snapshot, news=news)

    def tell(self) -> None:
        told, snapshot = self._told, self.snapshot
        self._told = snapshot
        if snapshot is not told and snapshot != told:
            self._listener(snapshot)

    def _for_keyboard(self, overview: Overview) -> Snapshot:
        public, keyboard = overview.public, self.keyboard
        here = {own.person: own for own in overview.people if not own.on_device}
        people, asked = list(here), [n for n, own in here.items() if own.asked is not None]
        state = public.view.state if public.view else None
        curtained = self._curtain and len(here) > 1 and not public.result
        if curtained and state:
            own = None if keyboard.shown is None else here.get(keyboard.shown)
            in_turns = state.phase is not Phase.FIRST_TICKETS
            mid_turn = in_turns and own is not None and state.turn == own.seat
            keyboard.follow(public.game, people, asked, mid_turn, time.monotonic())
        else:
            keyboard.follow_openly(people, asked)
        called = None if keyboard.shown in asked else next(iter(asked), None)
        snapshot = replace(public, at_keyboard=bool(public.laptop), called=called)
        return snapshot if keyboard.shown is None else _with_seat(snapshot, here[keyboard.shown])


def _for_device(overview: Overview, person: int) -> Snapshot:
    public = overview.public
    lobby = public.lobby and replace(public.lobby, hosting=False, to_agree=None)
    snapshot = replace(public, on_device=True, lobby=lobby)
    for own in overview.people:
        if own.person == person and own.on_device:
            return _with_seat(snapshot, own)
    if public.stage is Stage.FAILED:
        return snapshot
    awaited = any(each.number == person and each.on_device for each in public.people)
    stage = Stage.CONNECTING if awaited or person > overview.last_person else Stage.LEFT
    return Snapshot(stage, on_device=True, laptop=public.laptop)


def _with_seat(snapshot: Snapshot, own: OwnSeat) -> Snapshot:
    return replace(snapshot, seat=own.seat, view=own.view, asked=own.asked, person=own.person)
