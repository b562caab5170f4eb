"""A front end's handle on a game. It may be used from any thread, and never waits for proofs."""

import asyncio
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from engine import Action, IllegalAction
from maps import GameMap
from p2p_ttr.advice import own_command
from p2p_ttr.client.snapshot import Reach, Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.net import new_loop
from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.session.hosting import Hosting
from p2p_ttr.session.loop import SessionLoop
from p2p_ttr.session.plans import Plan, Setup
from p2p_ttr.session.running_game import RunningGame
from p2p_ttr.session.seating import seat_trouble
from p2p_ttr.store.disk import CannotSave
from p2p_ttr.table.table import CHAT_BURST, CHAT_RATE
from p2p_ttr.text import MAX_CHAT, MAX_NAME, clean, name_key

_CLOSE_PATIENCE = 10.0


class Refused(Exception):
    """A request that can't be done now. The message says why."""


class Session:
    def __init__(self, plan: Plan, setup: Setup) -> None:
        self.snapshot = Snapshot()
        self._session_loop = SessionLoop(plan, setup, self._publish)
        self._listener: Callable[[Snapshot], None] = lambda _: None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread = threading.Thread(target=self._run, name="session", daemon=True)
        self._lock = threading.Lock()
        self._answered: int | None = None
        self._told = self.snapshot
        self._chat_limit = RateLimit(CHAT_BURST, CHAT_RATE)

    def start(self, listener: Callable[[Snapshot], None]) -> None:
        """`listener` is called with each new snapshot, on the session's own thread."""
        self._listener = listener
        self._loop = new_loop()
        self._loop.set_exception_handler(self._on_stray_error)
        self._thread.start()

    def close(self) -> None:
        self._post(self._session_loop.stop)
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(_CLOSE_PATIENCE)

    def act(self, action: Action) -> None:
        """Raises IllegalAction."""
        with self._lock:
            now = self.snapshot
            if now.asked is None or now.view is None:
                raise IllegalAction(_why_not_asked(now))
            now.view.check(action)
            self._answered = asked = now.asked
            self.snapshot = replace(now, asked=None)
        self._in_match(lambda match: match.act(asked, action))

    def chat(self, text: str) -> None:
        line = clean(text, MAX_CHAT + 1)
        self._need_seat()
        if not line or len(line) > MAX_CHAT or len(text) > 4 * MAX_CHAT:
            raise Refused(f"A chat line has 1 to {MAX_CHAT} characters.")
        if not self._chat_limit.take(time.monotonic()):
            raise Refused("That is too many chat lines at once. Wait a second.")
        self._post(lambda: self._session_loop.chat(line))

    def retire(self, name: str) -> None:
        now = self._need_game()
        seat = next((s for s in now.seats if name_key(s.name) == name_key(name.strip())), None)
        if seat is None:
            raise Refused(f"Nobody at this table is called {clean(name, MAX_NAME)}.")
        if seat.name == now.names[now.seat or 0]:
            raise Refused("That is your own seat. To leave for good, hand it over to a bot.")
        if seat.bot:
            raise Refused(f"A bot already plays {seat.name}'s seat.")
        if seat.link is not Reach.AWAY:
            raise Refused(f"{seat.name} is within reach, so the game can't go on without them.")
        self._in_match(lambda match: match.retire(seat.name))

    def hand_over(self) -> None:
        now = self._need_game()
        others = [seat for place, seat in enumerate(now.seats) if place != now.seat]
        if not any(not seat.bot and seat.link is not Reach.AWAY for seat in others):
            raise Refused("No other player is within reach to run a bot for your seat.")
        self._in_match(lambda match: match.table.leave())

    def rematch(self) -> None:
        if self._need_seat().result is None:
            raise Refused("A rematch can be asked for once the game is over.")
        self._post(self._session_loop.ask_rematch)

    def add_bot(self, level: str) -> None:
        now = self._need_hosting()
        assert now.board and now.lobby
        if len(now.seats) >= min(now.board.rules.max_players, now.lobby.starts_at or 99):
            raise Refused("The table is full.")
        self._in_lobby(lambda hosting: hosting.add_bot(level))

    def remove_bot(self) -> None:
        if not any(seat.bot for seat in self._need_hosting().seats):
            raise Refused("There is no bot to remove.")
        self._in_lobby(lambda hosting: hosting.seating.remove_bot())

    def set_map(self, game_map: GameMap) -> None:
        if trouble := seat_trouble(
            game_map.board, len(self._need_hosting().seats), beginning=False
        ):
            raise Refused(trouble)
        self._in_lobby(lambda hosting: hosting.set_map(game_map))

    def set_first(self, name: str) -> None:
        """With no name, a lot says who begins."""
        names = {name_key(each): each for each in ("", *self._need_hosting().names)}
        if (first := names.get(name_key(name))) is None:
            raise Refused(f"Nobody at this table is called {clean(name, MAX_NAME)}.")
        self._in_lobby(lambda hosting: hosting.set_first(first))

    def begin(self) -> None:
        now = self._need_hosting()
        assert now.board
        if trouble := seat_trouble(now.board, len(now.seats)):
            raise Refused(f"{trouble} Wait for a friend, or add a bot.")
        self._in_lobby(Hosting.begin)

    def _need_seat(self) -> Snapshot:
        if self.snapshot.seat is None:
            raise Refused("You have no seat at this table.")
        return self.snapshot

    def _need_game(self) -> Snapshot:
        now = self._need_seat()
        if now.stage not in (Stage.DEALING, Stage.PLAYING):
            raise Refused("No game is under way.")
        return now

    def _need_hosting(self) -> Snapshot:
        now = self.snapshot
        if now.lobby is None or not now.lobby.hosting:
            raise Refused("Only the host can do that, and only in the lobby.")
        return now

    def _in_match(self, deed: Callable[[RunningGame], None]) -> None:
        self._post(lambda: deed(self._session_loop.match) if self._session_loop.match else None)

    def _in_lobby(self, deed: Callable[[Hosting], None]) -> None:
        def if_hosting() -> None:
            if (lobby := self._session_loop.lobby) and isinstance(lobby.role, Hosting):
                deed(lobby.role)

        self._post(if_hosting)

    def _post(self, deed: Callable[[], object]) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(deed)
                self._loop.call_soon_threadsafe(self._session_loop.wake)

    def _publish(self, snapshot: Snapshot) -> None:
        with self._lock:
            if snapshot.asked is not None and snapshot.asked == self._answered:
                snapshot = replace(snapshot, asked=None)
            self.snapshot = snapshot
        if snapshot != self._told:
            self._told = snapshot
            self._listener(snapshot)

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
            failure = _explained(error, self.snapshot.game)
            self._publish(replace(self.snapshot, stage=Stage.FAILED, asked=None, error=failure))


def _why_not_asked(now: Snapshot) -> str:
    if now.seat is None:
        return "You have no seat at this table."
    if now.stage is not Stage.PLAYING or now.view is None:
        return "The game is over." if now.result else "The game has not begun yet."
    if now.view.state.decides(now.seat):
        return "Wait: the last move is still on its way."
    return "It is not your turn."


def _explained(error: Exception, game: str) -> Failure:
    if isinstance(error, CannotSave) and game:
        way_on = f"{own_command()} resume {game[:8]}"
        return CannotSave(f"{error} To go on from the last saved move: {way_on}")
    if isinstance(error, Failure):
        return error
    details = "".join(traceback.format_exception(error)).rstrip()
    return Failure(f"{details}\nThat is a bug in ttr-peer; please report it. The game is saved.")
