"""Who plays at this keyboard: the curtain between their turns, and the list of seat choices."""

from collections.abc import Callable
from functools import partial

from engine.phrases import phrase
from p2p_ttr.client.commands import Command
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.pace import clock_text, is_time_short, to_nudge
from p2p_ttr.client.seat_menu import SeatChoice, SeatPrompt, seat_choices, seat_prompt
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.text import MAX_NAME
from p2p_ttr.ui.screen.dialog import Dialog
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.lines import Line, Span, around, cells, centre, clickable, cut, pad
from p2p_ttr.ui.screen.kit.widgets import BACK, CHOSEN, QUIT, Key
from p2p_ttr.ui.theme import Theme

Send = Callable[[Command], bool]
SEATS, NUDGE = Key("u", phrase("who plays here")), Key("z", phrase("nudge"))
_MOST_ROWS = 5


class CurtainDialog(Dialog):
    rows = 3

    def __init__(self, prompt: SeatPrompt, style: str, send: Send) -> None:
        self._prompt, self._style, self._send = prompt, style, send

    def lines(self, width: int, height: int) -> list[Line]:
        prompt = self._prompt
        how = tr("Press Enter to see your cards.")
        texts = [(shown(prompt.text), " bold"), (shown(prompt.about), ""), (how, "")]
        texts = [("", "")] * (height > 4) + texts + [("", "")] * (height > 4)
        *lines, last = ([Span(centre(text, width), self._style + bold)] for text, bold in texts)
        # The last stands where a click hides a hand, and one that comes late must show no other.
        return [*(clickable(line, partial(self.key, "enter")) for line in lines), last]

    def keys(self) -> list[Key]:
        return [Key("enter", self._prompt.choice.label), SEATS, QUIT]

    def key(self, key: str) -> bool:
        if key == "enter":
            self._send(self._prompt.choice.command)
        return key == "enter"


class SeatsDialog(Dialog):
    """The list follows the table, and the pointer stays with its choice."""

    makes_move = False

    def __init__(
        self, now: Callable[[], Snapshot], send: Send, close: Callable[[], object]
    ) -> None:
        self._now, self._send, self._close = now, send, close
        self._pointed = ""
        self._naming: SeatChoice | None = None
        self.rows = max(2, min(len(self._choices), _MOST_ROWS))

    @property
    def _choices(self) -> list[SeatChoice]:
        return seat_choices(self._now())

    @property
    def _place(self) -> int:
        return next((at for at, each in enumerate(self._choices) if each.key == self._pointed), 0)

    def lines(self, width: int, height: int) -> list[Line]:
        if self._naming and self.field:
            label = tr("Name:") + " "
            entry = [Span(label, "bold"), *self.field.line(width - cells(label))]
            return [[Span(shown(self._naming.label), "bold")], entry]
        choices, lines = self._choices, []
        for place in around(len(choices), self._place, height):
            text = cut(f" {place + 1}  {shown(choices[place].label)} ", width)
            line = [Span(text, CHOSEN if place == self._place else "")]
            lines.append(clickable(line, partial(self._choose, choices[place])))
        return lines

    def keys(self) -> list[Key]:
        if self.field:
            return [Key("enter", phrase("sit down")), BACK]
        return [Key("down", phrase("move"), "↑↓"), Key("enter", phrase("go")), BACK]

    def key(self, key: str) -> bool:
        choices = self._choices
        numbered = {str(place + 1): each for place, each in enumerate(choices)}
        if key == "escape" or not choices:
            self._close()
        elif self._naming and self.field:
            if key != "enter":
                return self.field.key(key)
            if self._send(self._naming.command_for(self.field.text)):
                self._close()
        elif key in ("up", "down"):
            self.wheel(-1 if key == "up" else 1)
        elif key == "enter" or key in numbered:
            self._choose(numbered.get(key, choices[self._place]))
        elif key == SEATS.key:
            self._close()
        return True

    def wheel(self, step: int) -> None:
        if choices := self._choices:
            self._pointed = choices[(self._place + step) % len(choices)].key

    def _choose(self, choice: SeatChoice) -> None:
        if choice.asks_name:
            self._naming, self.field = choice, Field(limit=MAX_NAME)
        elif self._send(choice.command):
            self._close()


def curtain_dialog(now: Snapshot, theme: Theme, send: Send) -> Dialog | None:
    if not ((prompt := seat_prompt(now)) and prompt.is_curtain):
        return None
    seat = next(person.seat for person in now.people if person.number == now.called)
    return CurtainDialog(prompt, theme.seat_chip(seat or 0), send)


def seat_banner(now: Snapshot, width: int, theme: Theme, press: Callable[[str], object]) -> Line:
    if not (prompt := seat_prompt(now)) or prompt.is_curtain:
        return []
    text = tr("{status} Space: {choice}", status=prompt.text, choice=prompt.choice.label)
    line = [Span(pad(f" {text}", width), f"{theme.style('accent')} reverse")]
    return clickable(line, partial(press, " "))


def seat_keys(now: Snapshot) -> list[Key]:
    return [*([NUDGE] if to_nudge(now) else []), *([SEATS] if seat_choices(now) else [])]


def clock_chip(now: Snapshot, theme: Theme) -> Line:
    style = f"{theme.card('red')} bold" if is_time_short(now) else theme.style("plate")
    return [Span(f" {text} ", style), Span(" ")] if (text := clock_text(now)) else []
