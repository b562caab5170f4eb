"""Prints a session's events, and passes a script's lines to it."""

import json
import sys
import time

from engine import IllegalAction, MalformedAction
from engine.notation import Json, parse_action
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import (
    Command,
    HandOver,
    MakeMove,
    Refused,
    SendChat,
    VoteOut,
    seats_elsewhere,
)
from p2p_ttr.client.lobby_commands import OrderSeats, RemoveSeat, StartGame
from p2p_ttr.client.pace import Nudge
from p2p_ttr.client.people import Autopilot, on_autopilot, person_seated_at
from p2p_ttr.client.snapshot import SILENCE_SHOWS_WITHIN, LocalPerson, Reach, Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import Plan, Setup
from p2p_ttr.text import MAX_CHAT, clean, name_key
from p2p_ttr.ui.browser import Browser
from p2p_ttr.ui.json_lines.events import events_for, page_event, replay_events
from p2p_ttr.ui.line_reader import MAX_LINE, LineReader
from p2p_ttr.ui.visits import Visit, Visits

_LAST_STAGES = (Stage.OVER, Stage.LEFT)


def play(plan: Plan | None, setup: Setup, browser: Browser) -> int:
    """With a page, goes on until it is quit, through every game that the page begins."""
    sessions, lines = browser.sessions, LineReader.standard()
    browser.stir = lines.stir
    visits = Visits(sessions, lines.stir)
    try:
        first = sessions.open(plan, setup) if plan else None
        while visits.pending or (browser.serves and not sessions.quitting.is_set()):
            _tell_of_page(browser)
            if (visit := visits.poll()) is None:
                lines.wait()
                continue
            try:
                _Script(visit, lines, browser).run()
            except Failure as failure:
                _emit({"event": "error", "message": str(failure)})
                if visit.session is first:
                    raise
    except (KeyboardInterrupt, SystemExit):
        if advice := visits.last_snapshot.how_to_return:
            print(advice, file=sys.stderr)
        raise
    return 0


def replay(replay: Replay, browser: Browser) -> int:
    _tell_of_page(browser)
    for event in replay_events(replay):
        _emit(event)
    return play(None, browser.setup, browser) if browser.wanted else 0


def _tell_of_page(browser: Browser) -> None:
    for news in browser.news():
        _emit(page_event(news))


class _Script:
    def __init__(self, visit: Visit, lines: LineReader, browser: Browser) -> None:
        self.seat = visit.seat
        self._visit, self._lines, self._browser = visit, lines, browser
        self._auto = bool(visit.session.setup.auto)
        self._now = Snapshot()
        self._answered: int | None = None
        self._stepped_out: set[int | None] = set()  # at the script's word, until that shows
        self._start_settled = browser.wanted  # the page can start it
        self._early_votes: dict[str, float] = {}  # against players not yet known to be away

    def run(self) -> None:
        has_page = self._browser.serves
        while not self._visit.ended and (has_page or self._now.stage not in _LAST_STAGES):
            now = self._visit.poll()
            _tell_of_page(self._browser)
            if now:
                self._tell(now)
            elif self._listens() and (line := self._lines.poll()) is not None:
                self._hear(line)
            elif self._lines.ended and self._needs_a_move and not has_page:
                raise Failure(
                    f"Standard input ended on this seat's move. {self._now.how_to_return}"
                )
            else:
                self._warn_if_none_can_start()
                self._cast_early_votes()
                self._lines.wait()
        if (result := self._now.result) and result.cheated:
            raise Failure(f"The audit found a cheat. {result.audit}")

    def _tell(self, now: Snapshot) -> None:
        before, self._now = self._now, now
        if before.asked not in (None, now.asked, self._answered) and not now.error:
            _emit({"event": "turn_closed", "id": before.turn_id})
        self._stepped_out -= {person.number for person in on_autopilot(now)}
        for event in events_for(Changes(before, now)):
            _emit(event)
        if now.error:
            raise now.error

    @property
    def _my_turn(self) -> bool:
        """Has the script been shown a turn that it has not answered?"""
        return self._now.asked is not None and self._now.asked == self.seat.snapshot.asked

    @property
    def _needs_a_move(self) -> bool:
        """Would the game stand still without one?"""
        return (
            self._my_turn and self._now.clock is None and self._now.person not in self._stepped_out
        )

    def _listens(self) -> bool:
        """In solo, lines wait for their turn, so that a piped game is the same each time."""
        now = self._now
        here = {person for person in now.people if not person.on_device}
        all_out = bool(here) and here.issubset(on_autopilot(now))
        has_turn = self._my_turn and now.person not in self._stepped_out
        in_step = has_turn or self._auto or all_out or not now.solo
        in_step = in_step or self._browser.phones.wanted  # a knock can't wait for a turn
        return self._now.stage is not Stage.CONNECTING and in_step

    def _hear(self, line: str) -> None:
        try:
            if line.strip():
                self._obey(_parse(line))
        except (IllegalAction, MalformedAction, Refused) as error:
            _refuse(error)

    def _obey(self, order: Json) -> None:
        if order.get("type") not in ("admit", "autopilot", "nudge") and len(self._now.people) < 2:
            order.pop("seat", None)  # as the first release ignored it
        elif order.get("type") != "admit":  # whose seat is the one to give
            self._person_in(order)
        match order.get("type"):
            case "chat":
                self._send_for(order, SendChat(_text(order, "text")))
            case "nudge":
                self._send_for(order, Nudge())
            case "autopilot":
                self._set_autopilot(order)
            case "retire":
                self._retire(_text(order, "name"))
            case "start":
                self.seat.send(StartGame())
                self._start_settled = True
            case "admit" | "turn_away":
                self._answer_knock(order)
            case "remove":
                self.seat.send(RemoveSeat(_text(order, "name")))
            case "order":
                self.seat.send(OrderSeats(_texts(order, "names")))
            case "hand_over":
                self.seat.send(HandOver())
            case _:
                now = self.seat.snapshot
                if (person := self._person_in(order)) and person.seat != now.seat:
                    raise IllegalAction(f"Seat {person.seat} has no open `turn`.")
                turn = order.pop("turn", None)
                is_open = type(turn) is int and turn == self._now.turn_id and self._my_turn
                if turn is not None and not is_open:
                    raise IllegalAction('That is not the open turn. Give its `id` as "turn".')
                action = parse_action(order, now.view.state.row if now.view else None)
                if now.asked not in (None, self._now.asked):
                    raise IllegalAction("That move came before its `turn`.")
                self.seat.send(MakeMove(action, now.asked))
                self._answered = now.asked

    def _answer_knock(self, order: Json) -> None:
        knock, seat, phones = order.get("id"), order.get("seat"), self._browser.phones
        if type(knock) is not int or not (seat is None or type(seat) is int):
            raise MalformedAction('"id" is the number of a `knock`, and "seat" that of a seat.')
        if order["type"] == "admit":
            phones.admit(knock, seat)
        else:
            phones.turn_away(knock)

    def _person_in(self, order: Json) -> LocalPerson | None:
        if (seat := order.get("seat")) is None:
            return None
        if type(seat) is not int:
            raise MalformedAction('"seat" is one of the `seats` in `started`.')
        return person_seated_at(self.seat.snapshot, seat)

    def _send_for(self, order: Json, command: Command) -> None:
        if (person := self._person_in(order)) and person.seat is not None:
            self._visit.session.send_for(person.seat, command)
        else:
            self.seat.send(command)

    def _set_autopilot(self, order: Json) -> None:
        if not isinstance(level := order.get("level", 0), str | None):
            raise MalformedAction('"level" is a bot\'s level, or null to take the seat back.')
        named = self._person_in(order)
        person = named.number if named else self.seat.snapshot.person
        self.seat.send(Autopilot(level, person))
        (self._stepped_out.discard if level is None else self._stepped_out.add)(person)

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
        others = [seat for seat in seats_elsewhere(now) if not seat.bot]
        seat = next((seat for seat in others if name_key(seat.name) == name_key(name)), None)
        if seat and seat.link is not Reach.AWAY and not seat.thinking and now.game:
            self._early_votes.setdefault(seat.name, time.monotonic() + SILENCE_SHOWS_WITHIN)
        else:
            self.seat.send(VoteOut(name))

    def _cast_early_votes(self) -> None:
        """Each waits until its player is away, or has been heard from since."""
        now = self.seat.snapshot
        links = {seat.name: seat.link for seat in seats_elsewhere(now)}
        for name, due in list(self._early_votes.items()):
            link = links.get(name, Reach.AWAY)
            if link is Reach.AWAY or (link is Reach.HERE and time.monotonic() > due):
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


def _texts(order: Json, key: str) -> tuple[str, ...]:
    values = order.get(key)
    if not (isinstance(values, list) and all(isinstance(value, str) for value in values)):
        raise MalformedAction(f'"{key}" must be a list of strings.')
    return tuple(values)


def _text(order: Json, key: str) -> str:
    if not isinstance(value := order.get(key), str):
        raise MalformedAction(f'"{key}" must be a string.')
    return value
