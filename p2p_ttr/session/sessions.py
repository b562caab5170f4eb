"""The one session that all the front ends of this process follow."""

import threading
from collections.abc import Callable

from p2p_ttr.session.plans import Plan, Setup
from p2p_ttr.session.session import Session

Follower = Callable[[Session | None], object]


class Sessions:
    """It may be used from any thread. Followers are called on the caller's, and must not block."""

    def __init__(self) -> None:
        self.current: Session | None = None
        self.quitting = threading.Event()
        self._followers: list[Follower] = []
        self._lock = threading.RLock()
        self._opening = threading.Lock()
        self._latest: Session | None = None  # which another thread may still be closing

    def follow(self, follower: Follower) -> None:
        """It is told of the session now, and of each change: None if there is none."""
        with self._lock:
            self._followers.append(follower)
            follower(self.current)

    def unfollow(self, follower: Follower) -> None:
        with self._lock:
            self._followers.remove(follower)

    def open(self, plan: Plan, setup: Setup) -> Session:
        """Ends any other first. Followers can subscribe before the new one starts."""
        with self._opening:
            self.close()
            session = Session(plan, setup)
            with self._lock:
                if not self.quitting.is_set():
                    self._latest = session
                    self._change(session)
                    session.start()
        return session

    def close(self, session: Session | None = None) -> None:
        """By default the latest. Waits until it has saved, and said its last."""
        with self._lock:
            session = session or self._latest
            if session and session is self.current:
                self._change(None)
        if session:
            session.close()

    def quit(self) -> None:
        """Asks every front end to end. The one that has the main thread then calls `close`."""
        with self._lock:
            self.quitting.set()
            for follower in self._followers:
                follower(self.current)

    def _change(self, session: Session | None) -> None:
        self.current = session
        for follower in self._followers:
            follower(session)
