"""A page that is a form under the game's name."""

from abc import ABC, abstractmethod

from engine.board import COLOURS
from engine.phrases import phrase, reason
from p2p_ttr.client.language import shown
from p2p_ttr.errors import Failure
from p2p_ttr.ui.languages import keyboard_languages
from p2p_ttr.ui.screen.kit.big_type import big, inked
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.form import Form, Row
from p2p_ttr.ui.screen.kit.language_key import LANGUAGE_KEY, language_key
from p2p_ttr.ui.screen.kit.lines import Line, Span, around, centred, joined, paragraph
from p2p_ttr.ui.screen.kit.page import Page, Shell
from p2p_ttr.ui.screen.kit.widgets import BACK, Key, heading, key_bar
from p2p_ttr.ui.theme import Theme

_NAME = "Ticket to Ride"
_WIDTH = 76


def masthead(canvas: Canvas, theme: Theme) -> list[Line]:
    wide = big(_NAME, canvas.width, "wide", theme.ascii_only) if canvas.height >= 32 else []
    letters = wide or big(_NAME, canvas.width, "small", theme.ascii_only)
    cars = joined(([Span(" " * 5, theme.card(c))] for c in COLOURS), "─")
    wheels = Span(" ".join([" o o "] * len(COLOURS)), theme.style("dim"))
    return [*inked(letters, theme.style("accent")), [], cars, [wheels]]


class MenuPage(Page, ABC):
    heading: str = ""
    roomy = True

    def __init__(self, shell: Shell, back: Page | None, focus: str = "") -> None:
        super().__init__(shell)
        self.back = back
        self.form = Form(self.rows, focus, self.submit)
        self.error = ""
        self._news = ""

    @property
    def field(self) -> Field | None:
        return self.form.field

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def submit(self) -> None:
        """What Enter does on a row that has no use for it."""

    def notes(self, width: int) -> list[Line]:
        """Shown above the form."""
        return []

    def returned(self, error: Failure | None) -> None:
        """Comes back to this page, with all that was typed."""
        self.error = reason(error) if error else ""
        self.shell.show(self)

    def refuse(self, why: str) -> None:
        self.error = why

    def inform(self, text: str) -> None:
        self._news = text

    def touched(self) -> None:
        self.error = ""

    def draw(self, canvas: Canvas) -> None:
        theme = self.shell.theme
        above = [heading(self.heading, _WIDTH, theme)] if self.heading else []
        above += self.notes(_WIDTH)
        said, style = self.error or self._news, theme.style("bad" if self.error else "accent")
        below = [[], *paragraph(shown(said), _WIDTH, style)[:6]] if said else []
        form = self.form.lines(_WIDTH, theme, roomy=self.roomy)
        top = [*masthead(canvas, theme), []]
        room = canvas.height - 2 - len(above) - len(below)
        if len(top) + len(form) > room:
            top = []
        if len(form) > room:
            focused = next(y for y, line in enumerate(form) if line and "►" in line[0].text)
            form = [form[y] for y in around(len(form), focused, room)]
        y = max(0, min((canvas.height - 22) // 3 + 1, room - len(top) - len(form)))
        canvas.put(Box(0, y, canvas.width, len(top)), (centred(t, canvas.width) for t in top))
        body = [*above, *form, *below]
        x = (canvas.width - _WIDTH) // 2
        canvas.put(Box(x, y + len(top), _WIDTH, len(body)), body)
        canvas.on_wheel(canvas.box, lambda step: self.key("down" if step > 0 else "up"))
        keys = [
            Key("down", phrase("move"), "↑↓"),
            Key("right", phrase("change"), "←→"),
            Key("enter", phrase("go")),
        ]
        keys += [] if theme.ascii_only else [language_key()]
        keys.append(BACK if self.back else Key("escape", phrase("quit")))
        canvas.put(Box(x, canvas.height - 1, _WIDTH, 1), [key_bar(keys, _WIDTH, theme, self.key)])

    def key(self, key: str) -> None:
        if self.form.key(key):
            return
        if key == LANGUAGE_KEY:  # a click on it
            keyboard_languages.choose_next()
        if key == "w":
            self.shell.ways.open_browser()
        if key not in ("escape", "q"):
            return
        if self.back:
            self.shell.show(self.back)
        else:
            self.shell.leave()
