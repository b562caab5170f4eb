"""For front ends that tell every snapshot in its order, whichever front end began the session."""

from collections.abc import Callable
from queue import SimpleQueue

from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.session import Session, Sessions
from p2p_ttr.ui.languages import keyboard_languages


class Visit:
    """One session, from its start to its end."""

    def __init__(self, session: Session, stir: Callable[[], object], curtain: bool) -> None:
        self.session = session
        self._snapshots: SimpleQueue[Snapshot | None] = SimpleQueue()
        self._stir = stir
        self.ended = False  # it was closed, and every snapshot has been taken
        self.seat = session.subscribe(self._receive, curtain=curtain)

    def poll(self) -> Snapshot | None:
        if self.ended or self._snapshots.empty():
            return None
        snapshot = self._snapshots.get()
        self.ended = snapshot is None
        if snapshot:
            keyboard_languages.follow(snapshot)
        return snapshot

    def end(self) -> None:
        """Whoever closed it may have seen a snapshot that has yet to come here."""
        self._receive(self.seat.snapshot)
        self._receive(None)

    def _receive(self, snapshot: Snapshot | None) -> None:
        self._snapshots.put(snapshot)
        self._stir()


class Visits:
    def __init__(
        self, sessions: Sessions, stir: Callable[[], object], *, curtain: bool = False
    ) -> None:
        """A `curtain` is for people who share the keyboard. A script sees each turn at once."""
        self._sessions, self._stir, self._curtain = sessions, stir, curtain
        self._waiting: SimpleQueue[Visit] = SimpleQueue()
        self._latest: Visit | None = None
        sessions.follow(self._follow)

    @property
    def pending(self) -> bool:
        return not self._waiting.empty()

    @property
    def last_snapshot(self) -> Snapshot:
        return latest.seat.snapshot if (latest := self._latest) else Snapshot()

    def poll(self) -> Visit | None:
        return self._waiting.get() if self.pending else None

    def stop(self) -> None:
        self._sessions.unfollow(self._follow)
        if latest := self._latest:
            latest.session.unsubscribe(latest.seat)

    def _follow(self, session: Session | None) -> None:
        if self._latest:
            self._latest.end()
            self._latest = None
        if session and not self._sessions.quitting.is_set():
            self._latest = Visit(session, self._stir, self._curtain)
            self._waiting.put(self._latest)
        self._stir()
