"""Rows of fields, choices and buttons, worked by arrows or by the mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from p2p_ttr.client.language import shown
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.lines import Line, Span, cells, clickable, cut, flowed, head, pad, padded
from p2p_ttr.ui.screen.kit.mouse import Repeatable
from p2p_ttr.ui.screen.kit.widgets import CHOSEN
from p2p_ttr.ui.theme import Theme

_LABEL = 11
_BUTTON = 18


@dataclass(frozen=True)
class Entry:
    name: str
    label: str
    field: Field
    example: str = ""
    submit: Callable[[], object] | None = None  # what Enter does, if not the form's own


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    options: Sequence[str]
    chosen: int
    choose: Callable[[int], object]


@dataclass(frozen=True)
class Button:
    name: str
    label: str
    submit: Callable[[], object]
    about: str = ""
    key: str = ""


Row = Entry | Choice | Button  # the focus goes by `name`; all that is shown is phrases


class Form:
    """`rows` is asked each time, so rows may come and go; the focus stays with its row."""

    def __init__(
        self,
        rows: Callable[[], list[Row]],
        focus: str = "",
        submit: Callable[[], object] | None = None,
    ) -> None:
        self._rows, self.focus, self._submit = rows, focus, submit

    @property
    def focused(self) -> Row | None:
        rows = self._rows()
        return rows[self.place(rows)] if rows else None

    @property
    def field(self) -> Field | None:
        return row.field if isinstance(row := self.focused, Entry) else None

    def place(self, rows: Sequence[Row]) -> int:
        return next((place for place, row in enumerate(rows) if row.name == self.focus), 0)

    def key(self, key: str) -> bool:
        """False if the key means nothing here."""
        if not (rows := self._rows()):
            return False
        place = self.place(rows)
        row = rows[place]
        if key in ("down", "tab", "up", "s-tab"):
            step = 1 if key in ("down", "tab") else -1
            self.focus = rows[(place + step) % len(rows)].name
        elif key == "enter":
            if submit := (None if isinstance(row, Choice) else row.submit) or self._submit:
                submit()
        elif isinstance(row, Entry):
            return row.field.key(key)
        elif isinstance(row, Choice) and key in ("left", "right", " "):
            self._choose(row, row.chosen + (-1 if key == "left" else 1))
        elif button := next((r for r in rows if isinstance(r, Button) and r.key == key), None):
            self._push(button)
        else:
            return False
        return True

    def lines(self, width: int, theme: Theme, *, roomy: bool = True) -> list[Line]:
        """If `roomy`, a choice shows all its options, and kinds of row stand apart."""
        rows, lines = self._rows(), list[Line]()
        labels = (cells(shown(row.label)) + 1 for row in rows if not isinstance(row, Button))
        indent = max([_LABEL, *labels])
        for place, row in enumerate(rows):
            focused = place == self.place(rows)
            pointer = Span("► " if focused else "  ", theme.style("accent"))
            if roomy and place and isinstance(row, Button) != isinstance(rows[place - 1], Button):
                lines.append([])
            if isinstance(row, Button):
                line = [pointer, *_button(row, focused, theme)]
                lines.append(clickable(line, partial(self._push, row)))
                continue
            room = width - indent - 2
            if isinstance(row, Entry):
                body = [_entry(row, min(room, 44), focused, theme)]
            else:
                body = self._options(row, room) if roomy else [self._spinner(row, room, theme)]
            label = [pointer, Span(pad(shown(row.label), indent), "bold" if focused else "")]
            for line in body:
                lines.append(clickable([*label, *line], partial(setattr, self, "focus", row.name)))
                label = [Span(" " * (indent + 2))]
        return lines

    def _options(self, row: Choice, width: int) -> list[Line]:
        parts = (
            [Span(f"[{text}]", CHOSEN)]
            if place == row.chosen
            else [Span(f" {text} ", "", partial(self._choose, row, place))]
            for place, text in enumerate(map(shown, row.options))
        )
        return flowed(parts, width, "")

    def _spinner(self, row: Choice, width: int, theme: Theme) -> Line:
        onwards = Repeatable(partial(self._choose, row, row.chosen + 1))
        return [
            Span(
                "◄ ", theme.style("accent"), Repeatable(partial(self._choose, row, row.chosen - 1))
            ),
            Span(cut(shown(row.options[row.chosen]), width - 4), "bold", onwards),
            Span(" ►", theme.style("accent"), onwards),
        ]

    def _choose(self, row: Choice, place: int) -> None:
        self.focus = row.name
        row.choose(place % len(row.options))

    def _push(self, button: Button) -> None:
        self.focus = button.name
        button.submit()


def _button(row: Button, focused: bool, theme: Theme) -> Line:
    key = [Span(f"{row.key} ", theme.style("accent"))] if row.key else []
    label = Span(f" {pad(shown(row.label), _BUTTON)}", CHOSEN if focused else "bold")
    return [*key, label, Span(f"  {shown(row.about)}", "" if focused else theme.style("dim"))]


def _entry(row: Entry, width: int, focused: bool, theme: Theme) -> Line:
    line = row.field.line(width - 2) if focused else [Span(head(row.field.text, width - 2))]
    if not row.field.text:
        line.append(Span(shown(row.example), theme.style("dim")))
    return [Span("[", theme.style("dim")), *padded(line, width - 2), Span("]", theme.style("dim"))]
