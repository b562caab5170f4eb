"""Who plays at this keyboard: its commands, and a curtain for text that can't be redrawn."""

from collections.abc import Callable, Mapping

from p2p_ttr.client.changes import Changes
from p2p_ttr.client.hints import BOT_LEVELS
from p2p_ttr.client.language import tr, trn
from p2p_ttr.client.pace import Nudge
from p2p_ttr.client.people import (
    AddPerson,
    Autopilot,
    MovePerson,
    RemovePerson,
    ShowHand,
    has_room,
    on_autopilot,
    person_numbered,
)
from p2p_ttr.client.snapshot import LocalPerson, Snapshot
from p2p_ttr.session import Subscription
from p2p_ttr.text import name_key
from p2p_ttr.ui.plain.lobby_commands import name_among
from p2p_ttr.ui.plain.questions import NotUnderstood, folded

_BLANK_LINES = 60  # more than a window shows


class Curtain:
    """Cards stay in view until blank lines have pushed them out, so Enter does that first."""

    def __init__(self, session: Subscription) -> None:
        self._session = session
        self._in_view: int | None = None  # whose cards
        self._called: int | None = None

    def tell(self, changes: Changes) -> list[str]:
        now, lines = changes.now, list[str]()
        if now.sharers and now.under_way and now.view and now.person is not None:
            self._in_view = now.person
        if now.called is not None and now.called != self._called:
            lines += self._prompt(now)
        self._called = now.called
        if changes.new_decision and now.sharers:
            lines.append(tr("{name}:", name=now.name))
        if changes.new_decision and now.clock is not None:
            lines.append(trn("You have {count} second.", "You have {count} seconds.", now.clock))
        elif changes.time_ran_short and now.clock:
            lines.append(trn("{count} second left.", "{count} seconds left.", now.clock))
        return lines

    def hear(self, now: Snapshot, word: str, text: str) -> list[str] | None:
        """None unless it is the curtain's to answer."""
        if word == "hide" or (not word and self._must_hide(now)):
            self._session.send(ShowHand(None))
            self._in_view = None
            return [*[""] * _BLANK_LINES, *self._prompt(now)]
        if word == "show" or (not word and now.called is not None):
            person = _person(now, text).number if text or now.called is None else now.called
            other, self._in_view = self._in_view not in (None, person), person
            self._session.send(ShowHand(person))
            return [""] * _BLANK_LINES * other + [tr("Type hand, tickets, or hide.")] * bool(text)
        return None

    def _must_hide(self, now: Snapshot) -> bool:
        return now.called is not None and self._in_view not in (None, now.called)

    def _prompt(self, now: Snapshot) -> list[str]:
        if now.called is None:
            return [tr("The cards are hidden. To see yours, type show and your name.")]
        name = person_numbered(now, now.called).name
        if self._must_hide(now):
            return [tr("{name} is next. Press Enter to hide your cards.", name=name)]
        return [tr("{name}, press Enter to see your cards. Everyone else: look away.", name=name)]


def help_lines(now: Snapshot) -> list[str]:
    if now.older_table or not now.takes_part:
        return []
    lines = [
        (now.lobby or has_room(now), tr("also NAME: one more person at this keyboard.")),
        (now.lobby, tr("without NAME: free the seat of someone at this laptop, even your own.")),
        (
            now.open_seats and not has_room(now),
            tr("also NAME: a latecomer takes a bot's seat. without NAME: they give it back."),
        ),
        (now.under_way and now.sharers, tr("show NAME, hide: whose cards can be asked about.")),
        (
            now.under_way and now.people,
            tr("autopilot, autopilot NAME: a bot plays for a while. back, back NAME: it stops."),
        ),
        (now.under_way and now.has_company, tr("nudge: ring for whoever must move.")),
    ]
    return [line for applies, line in lines if applies]


def _person(now: Snapshot, typed: str) -> LocalPerson:
    if not (people := {person.name: person for person in now.people}):
        raise NotUnderstood(tr("Nobody plays at this laptop."))
    return people[name_among(list(people), typed)]


def _also(session: Subscription, now: Snapshot, name: str) -> list[str]:
    if not name:
        raise NotUnderstood(tr("Type also and then their name."))
    on_device = [p for p in now.people if p.on_device and name_key(p.name) == name_key(name)]
    session.send(MovePerson(on_device[0].number, False) if on_device else AddPerson(name))
    return []


def _without(session: Subscription, now: Snapshot, name: str) -> list[str]:
    session.send(RemovePerson(_person(now, name).number))
    return []


def _autopilot(session: Subscription, now: Snapshot, text: str) -> list[str]:
    if folded(text) == "off":
        return _back(session, now, "")
    command = Autopilot(folded(text)) if folded(text) in BOT_LEVELS else Autopilot()
    if text and folded(text) not in BOT_LEVELS:
        command = Autopilot(person=_person(now, text).number)
    session.send(command)
    return [tr("To play again, type back.")]


def _back(session: Subscription, now: Snapshot, name: str) -> list[str]:
    out = on_autopilot(now)
    person = _person(now, name).number if name else out[0].number if len(out) == 1 else None
    session.send(Autopilot(None, person))
    return []


def _nudge(session: Subscription, _: Snapshot, __: str) -> list[str]:
    session.send(Nudge())
    return []


SEAT_ORDERS: Mapping[str, Callable[[Subscription, Snapshot, str], list[str]]] = {
    "also": _also,
    "without": _without,
    "autopilot": _autopilot,
    "back": _back,
    "nudge": _nudge,
}
