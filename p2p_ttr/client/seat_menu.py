"""What a screen offers about who plays at it: the curtain, autopilot, and one more person."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.phrases import phrase
from engine.state import Phase
from p2p_ttr.client.commands import Command
from p2p_ttr.client.people import (
    AddPerson,
    Autopilot,
    MovePerson,
    RemovePerson,
    ShowHand,
    deals_anew,
    has_room,
    is_latecomer,
    on_autopilot,
    person_numbered,
)
from p2p_ttr.client.snapshot import OWNER, LocalPerson, Snapshot
from p2p_ttr.text import MAX_NAME


@dataclass(frozen=True, slots=True)
class SeatChoice:
    key: str  # the same for as long as it means the same
    label: str
    command: Command

    @property
    def seats_somebody(self) -> bool:
        return isinstance(self.command, AddPerson)

    @property
    def asks_name(self) -> bool:
        return isinstance(self.command, AddPerson) and not self.command.name

    def command_for(self, name: str) -> Command:
        command = self.command
        return (
            replace(command, name=command.name or name)
            if isinstance(command, AddPerson)
            else command
        )


@dataclass(frozen=True, slots=True)
class SeatPrompt:
    """The one choice that is worth showing unasked."""

    text: str
    choice: SeatChoice
    about: str = ""

    @property
    def is_curtain(self) -> bool:
        """Front ends lift it with another key than the one that lets it fall."""
        command = self.choice.command
        return isinstance(command, ShowHand) and command.person is not None


LONGEST_NAME, LONGEST_NAMES = MAX_NAME, 200  # characters, in a field for one or for several
_HIDE = SeatChoice("hide", phrase("Hide my cards"), ShowHand(None))


def seat_prompt(now: Snapshot) -> SeatPrompt | None:
    if not (now.view and now.under_way) or now.asked is not None:
        return None
    called = None if now.called is None else person_numbered(now, now.called)
    if called and now.seat is None:
        text = phrase("{name}, it is your turn.", name=called.name)
        if now.view.state.phase is Phase.FIRST_TICKETS:
            text = phrase("{name}, choose your tickets.", name=called.name)
        return SeatPrompt(text, _show(called), phrase("Everyone else: look away."))
    if called:
        return SeatPrompt(phrase("{name} is next.", name=called.name), _HIDE)
    if now.seat is not None and now.seats[now.seat].autopilot:
        back = _autopilot(now, person_numbered(now, now.person or OWNER))
        return SeatPrompt(phrase("A bot is playing for you."), back)
    if now.sharers and now.seat is not None:
        return SeatPrompt(phrase("{name}'s cards are showing.", name=now.name), _HIDE)
    return None


def seat_choices(now: Snapshot) -> list[SeatChoice]:
    """The likeliest first."""
    if not now.takes_part or now.older_table:
        return []
    if now.lobby:
        return list(_lobby_choices(now)) if now.is_owner else []
    return list(_game_choices(now)) if now.under_way else []


def no_choices_text(now: Snapshot) -> str:
    if now.older_table:
        return phrase("This table plays as an older ttr-peer does, with one person at each laptop.")
    if not now.takes_part:
        return phrase("You have no seat at this table.")
    return phrase("There is no seat to change just now.")


def names_in(text: str) -> tuple[str, ...]:
    """As typed in one field."""
    return tuple(filter(None, (name.strip() for name in re.split("[,;\u3001\uff0c]", text))))


def _lobby_choices(now: Snapshot) -> Iterator[SeatChoice]:
    if has_room(now):
        yield _one_more(phrase("Add a person at this keyboard"))
        if all(person.name != now.laptop for person in now.people):
            yield SeatChoice("play", phrase("Take a seat myself"), AddPerson(now.laptop))
    for person in sorted(now.people, key=lambda each: each.number == OWNER):
        label = phrase("Free {name}'s seat", name=person.name)
        if person.number == OWNER:
            label = phrase("Free my seat: this laptop only serves others")
        yield SeatChoice(f"remove-{person.number}", label, RemovePerson(person.number))


def _game_choices(now: Snapshot) -> Iterator[SeatChoice]:
    """Each keeps its place when the curtain falls."""
    people = [person for person in now.people if now.is_owner or person.number == now.person]
    own = [person for person in people if person.on_device == now.on_device]
    others = [person for person in people if person not in own]
    yield from (_autopilot(now, person) for person in own)
    if now.view:
        yield from (_HIDE if p.number == now.person else _show(p) for p in now.sharers)
    if now.is_owner and has_room(now) and deals_anew(now):
        yield _one_more(phrase("Add a person at this keyboard, and deal again"))
    elif now.is_owner:
        for seat in now.open_seats:
            label = phrase(
                "Give {name}'s seat to a latecomer at this keyboard", name=now.names[seat]
            )
            yield SeatChoice(f"add-{seat}", label, AddPerson("", seat=seat))
    yield from (_autopilot(now, person) for person in others)
    for person in own + others:
        if is_latecomer(now, person):
            label = phrase("Give {name}'s seat back to its bot", name=person.name)
            yield SeatChoice(f"remove-{person.number}", label, RemovePerson(person.number))
        if person.on_device and now.is_owner:
            label = phrase("Let {name} play at this keyboard instead", name=person.name)
            yield SeatChoice(f"move-{person.number}", label, MovePerson(person.number, False))


def _one_more(label: str) -> SeatChoice:
    return SeatChoice("add", label, AddPerson(""))


def _show(person: LocalPerson) -> SeatChoice:
    label = phrase("Show {name}'s cards", name=person.name)
    return SeatChoice(f"show-{person.number}", label, ShowHand(person.number))


def _autopilot(now: Snapshot, person: LocalPerson) -> SeatChoice:
    number, name, mine = person.number, person.name, person.number == now.person
    if person in on_autopilot(now):
        back = phrase("Let {name} play again", name=name)
        label = phrase("Take my seat back") if mine else back
        return SeatChoice(f"back-{number}", label, Autopilot(None, number))
    other = phrase("Let a bot play for {name} for a while", name=name)
    label = phrase("Let a bot play for me for a while") if mine else other
    return SeatChoice(f"bot-{number}", label, Autopilot(person=number))
