"""What we rely on in prompt_toolkit beyond its documented use, so that an upgrade shows it."""

import io
import random

import pyte
from prompt_toolkit.data_structures import Point, Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output.vt100 import Vt100_Output

from p2p_ttr.ui.screen.kit.keyboard import key_name
from p2p_ttr.ui.screen.kit.lines import Span
from p2p_ttr.ui.screen.kit.page import Page
from p2p_ttr.ui.screen.kit.terminal import Terminal
from p2p_ttr.ui.theme import Theme

WIDTH, HEIGHT = 80, 24


class Shown(Page):
    def __init__(self):
        self.sent, self.lines = io.StringIO(), []
        output = Vt100_Output(self.sent, lambda: Size(HEIGHT, WIDTH), "xterm", enable_cpr=False)
        super().__init__(Terminal(Theme(), DummyInput(), output))
        self.shell.show(self)

    def draw(self, canvas):
        canvas.put(canvas.box, self.lines)
        self.canvas = canvas

    def render(self, lines):
        self.lines, app, start = lines, self.shell.app, self.sent.tell()
        app.renderer.render(app, app.layout)
        return self.sent.getvalue()[start:]


def test_runs_handed_over_as_single_cells_are_drawn_and_erased_whole():
    rng, page, screen = random.Random(1), Shown(), pyte.Screen(WIDTH, HEIGHT)
    stream, lines = pyte.Stream(screen), [[] for _ in range(HEIGHT)]
    styles = ("", "bold", "reverse", "fg:#ff0000")
    for _ in range(40):
        for y in rng.sample(range(HEIGHT), 8):
            texts = ("".join(rng.choices("ab ─", k=rng.randrange(30))) for _ in range(4))
            lines[y] = [Span(text, rng.choice(styles)) for text in texts]
        stream.feed(page.render(lines))
        assert screen.display == page.canvas.text()
    assert "a" not in page.render(lines)


def test_a_windows_consoles_click_finds_its_handler_in_the_renderer():
    page, clicks = Shown(), []
    page.render([[], [Span("button", "", lambda: clicks.append(1))]])
    event = MouseEvent(Point(3, 1), MouseEventType.MOUSE_DOWN, MouseButton.LEFT, frozenset())
    page.shell.app.renderer.mouse_handlers.mouse_handlers[1][3](event)
    assert clicks == [1]


def test_an_unknown_sequence_comes_at_once_as_escape_and_its_characters():
    keys = []
    Vt100Parser(lambda press: keys.append(key_name(press.key))).feed("\x1b[100;3u\x1bOq\x1bd")
    assert keys == ["escape", *"[100;3u", "escape", *"Oq", "escape", "d"]
