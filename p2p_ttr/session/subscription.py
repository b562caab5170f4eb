"""The one place that decides what a front end may see of a session."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine import View
from p2p_ttr.client.commands import Command
from p2p_ttr.client.news import LoggedNews, News
from p2p_ttr.client.snapshot import Snapshot

OWNER = 0  # people at a laptop are numbered, since a lobby can change their seats

Listener = Callable[[Snapshot], None]


@dataclass(frozen=True, slots=True)
class OwnSeat:
    seat: int
    view: View | None = None
    asked: int | None = None


@dataclass(frozen=True, slots=True)
class Overview:
    """All that a session knows. No front end gets one."""

    public: Snapshot = Snapshot()  # noqa: RUF009
    people: tuple[OwnSeat, ...] = ()  # of this laptop, by their numbers
    log: tuple[LoggedNews, ...] = ()


class Subscription:
    """A front end's hold on a session, for one person, or with none for what anyone may see."""

    def __init__(
        self,
        person: int | None,
        listener: Listener,
        send: Callable[["Subscription", Command], None],
    ) -> None:
        self.person = person
        self.snapshot = Snapshot()  # the latest, which the listener may not have had yet
        self._listener = listener
        self._send = send
        self._told = self.snapshot
        self._news: tuple[tuple[LoggedNews, ...], int | None, tuple[News, ...]] = (), None, ()

    def send(self, command: Command) -> None:
        """Raises Refused or IllegalAction. It never waits for the table."""
        self._send(self, command)

    def update(self, overview: Overview) -> None:
        person, people, snapshot = self.person, overview.people, overview.public
        if person is not None and person < len(people):
            own = people[person]
            snapshot = replace(snapshot, seat=own.seat, view=own.view, asked=own.asked)
        log, seat, news = self._news
        if log is not overview.log or seat != snapshot.seat:
            news = tuple(item.for_seat(snapshot.seat) for item in overview.log)
            self._news = overview.log, snapshot.seat, news
        self.snapshot = replace(snapshot, news=news)

    def tell(self) -> None:
        if (snapshot := self.snapshot) != self._told:
            self._told = snapshot
            self._listener(snapshot)
