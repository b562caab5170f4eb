"""On Windows the monotonic clock runs on while the lid is shut. That is nobody's silence."""

import asyncio
import threading
import time

from p2p_ttr.client.commands import AskRematch
from p2p_ttr.client.snapshot import Stage


def nap(seat, monkeypatch):
    """An hour passes between two turns of this seat's loop, which then looks round at once."""
    awake, director = time.monotonic, seat._session_loop

    async def wake():
        thread = threading.current_thread()
        monkeypatch.setattr(
            time, "monotonic", lambda: awake() + 3600 * (threading.current_thread() is thread)
        )
        if director.lobby:
            director.lobby.work()
        director._links.tend()
        director._report()
        return seat.snapshot, len(director._links.watchers)

    return asyncio.run_coroutine_threadsafe(wake(), seat._loop).result()


def test_a_hosts_nap_unseats_no_guest_and_drops_no_watcher(seats, monkeypatch):
    ann = seats.host("Ann")
    seats.join("Bo", ann).sees("Ann", "Bo")
    seats.join("Cy", ann, watch=True).sees("Ann", "Bo")
    now, watchers = nap(ann, monkeypatch)
    assert (now.names, watchers) == (("Ann", "Bo"), 1)


def test_a_nap_does_not_forget_who_asked_for_a_rematch(seats, monkeypatch):
    ann = seats.host("Ann", players=2)
    bo = seats.join("Bo", ann)
    bo.at(Stage.OVER)
    bo.send(AskRematch())
    ann.until(lambda now: now.rematch == ("Bo",))
    assert nap(ann, monkeypatch)[0].rematch == ("Bo",)
