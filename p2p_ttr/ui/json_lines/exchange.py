"""Prints a session's events, and passes a script's lines to it."""

import json
import sys
import time
from queue import SimpleQueue

from engine import IllegalAction, MalformedAction
from engine.notation import Json, parse_action
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import HandOver, MakeMove, Refused, SendChat, StartGame, VoteOut
from p2p_ttr.client.snapshot import SILENCE_SHOWS_WITHIN, Reach, Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.session import Plan, Session, Setup
from p2p_ttr.text import MAX_CHAT, clean, name_key
from p2p_ttr.ui.json_lines.events import events_for
from p2p_ttr.ui.line_reader import MAX_LINE, LineReader


def play(plan: Plan, setup: Setup) -> int:
    session = Session(plan, setup)
    script = _Script(session, LineReader.standard(), auto=bool(setup.auto))
    try:
        session.start()
        script.run()
    except (KeyboardInterrupt, SystemExit):
        if advice := script.seat.snapshot.how_to_return:
            print(advice, file=sys.stderr)
        raise
    except Failure as failure:
        _emit({"event": "error", "message": str(failure)})
        raise
    finally:
        session.close()
    return 0


class _Script:
    def __init__(self, session: Session, lines: LineReader, *, auto: bool) -> None:
        self.seat = session.subscribe(self._receive)
        self._lines = lines
        self._auto = auto
        self._snapshots: SimpleQueue[Snapshot] = SimpleQueue()
        self._now = Snapshot()
        self._start_settled = False
        self._early_votes: dict[str, float] = {}  # against players not yet known to be away

    def run(self) -> None:
        while self._now.stage not in (Stage.OVER, Stage.LEFT):
            if not self._snapshots.empty():
                self._tell(self._snapshots.get())
            elif self._listens() and (line := self._lines.poll()) is not None:
                self._hear(line)
            elif self._lines.ended and self._my_turn:
                raise Failure(
                    f"Standard input ended on this seat's move. {self._now.how_to_return}"
                )
            else:
                self._warn_if_none_can_start()
                self._cast_early_votes()
                self._lines.wait()
        if (result := self._now.result) and result.cheated:
            raise Failure(f"The audit found a cheat. {result.audit}")

    def _receive(self, snapshot: Snapshot) -> None:
        self._snapshots.put(snapshot)
        self._lines.stir()

    def _tell(self, now: Snapshot) -> None:
        before, self._now = self._now, now
        for event in events_for(Changes(before, now)):
            _emit(event)
        if now.error:
            raise now.error

    @property
    def _my_turn(self) -> bool:
        """Has the script been shown a turn that it has not answered?"""
        return self._now.asked is not None and self._now.asked == self.seat.snapshot.asked

    def _listens(self) -> bool:
        """In solo, lines wait for their turn, so that a piped game is the same each time."""
        in_step = self._my_turn or self._auto or not self._now.solo
        return self._now.stage is not Stage.CONNECTING and in_step

    def _hear(self, line: str) -> None:
        try:
            if line.strip():
                self._obey(_parse(line))
        except (IllegalAction, MalformedAction, Refused) as error:
            _refuse(error)

    def _obey(self, order: Json) -> None:
        match order.get("type"):
            case "chat":
                self.seat.send(SendChat(_text(order, "text")))
            case "retire":
                self._retire(_text(order, "name"))
            case "start":
                self.seat.send(StartGame())
                self._start_settled = True
            case "hand_over":
                self.seat.send(HandOver())
            case _:
                now = self.seat.snapshot
                action = parse_action(order, now.view.state.row if now.view else None)
                if now.asked not in (None, self._now.asked):
                    raise IllegalAction("That move came before its `turn`.")
                self.seat.send(MakeMove(action, now.asked))

    def _warn_if_none_can_start(self) -> None:
        lobby = self._now.lobby
        needs_start = lobby and lobby.hosting and not (lobby.starts_at or self._start_settled)
        if needs_start and self._lines.ended:
            self._start_settled = True
            text = "Standard input has ended, so nothing can start this game. Host with --players."
            _emit({"event": "notice", "text": text})

    def _retire(self, name: str) -> None:
        """A script may know that a peer is dead some seconds before its silence shows it."""
        now = self.seat.snapshot
        others = [
            seat for place, seat in enumerate(now.seats) if place != now.seat and not seat.bot
        ]
        seat = next((seat for seat in others if name_key(seat.name) == name_key(name)), None)
        if seat and seat.link is not Reach.AWAY and not seat.thinking and now.game:
            self._early_votes.setdefault(seat.name, time.monotonic() + SILENCE_SHOWS_WITHIN)
        else:
            self.seat.send(VoteOut(name))

    def _cast_early_votes(self) -> None:
        """Each waits until its player is away, or has been heard from since."""
        links = {seat.name: seat.link for seat in self.seat.snapshot.seats}
        for name, due in list(self._early_votes.items()):
            if links[name] is Reach.AWAY or (links[name] is Reach.HERE and time.monotonic() > due):
                del self._early_votes[name]
                try:
                    self.seat.send(VoteOut(name))
                except Refused as error:
                    _refuse(error)


def _emit(event: Json) -> None:
    print(json.dumps(event), flush=True)


def _refuse(error: Exception) -> None:
    _emit({"event": "refused", "reason": clean(str(error), MAX_CHAT)})


def _parse(line: str) -> Json:
    if len(line) > MAX_LINE:
        raise MalformedAction(f"A line has at most {MAX_LINE:,} characters.")
    try:
        order = json.loads(line)
    except (ValueError, RecursionError):
        raise MalformedAction("That line is not JSON. Send one element of `legal`.") from None
    if not isinstance(order, dict):
        raise MalformedAction('A move is a JSON object with a "type".')
    return order


def _text(order: Json, key: str) -> str:
    if not isinstance(value := order.get(key), str):
        raise MalformedAction(f'"{key}" must be a string.')
    return value
