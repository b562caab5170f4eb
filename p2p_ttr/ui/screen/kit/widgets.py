"""Small parts that many pages share."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples

from engine.phrases import phrase
from p2p_ttr.client.language import shown
from p2p_ttr.ui.screen.kit.lines import Line, Span, clickable, clipped, joined, width_of
from p2p_ttr.ui.screen.kit.mouse import Repeatable
from p2p_ttr.ui.theme import Theme

Press = Callable[[str], object]
CHOSEN = "reverse bold"
_span = lru_cache(maxsize=4096)(Span)  # a map has the same few over and over
_STEPPING = ("up", "down", "left", "right", "tab")
_LABELS = {
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
    " ": "Space",
    "home": "Home",
    "end": "End",
}


class Key(NamedTuple):
    """A key that works now. A click on it does the same."""

    key: str  # empty if the label stands for several keys
    meaning: str  # a phrase
    label: str = ""

    def line(self, theme: Theme, press: Press) -> Line:
        label = self.label or _LABELS.get(self.key, self.key)
        spans = [Span(label, theme.style("accent")), Span(f" {shown(self.meaning)}")]
        click = partial(press, self.key) if self.key else None
        return clickable(spans, Repeatable(click) if click and self.key in _STEPPING else click)


BACK = Key("escape", phrase("back"))
CHAT, HELP, QUIT = Key("/", phrase("chat")), Key("?", phrase("help")), Key("q", phrase("quit"))
BROWSER, PHONES = Key("w", phrase("browser")), Key("i", phrase("invite phones"))


def key_bar(keys: Sequence[Key], width: int, theme: Theme, press: Press) -> Line:
    """Keys come by importance, but the last one always stays."""
    parts = [key.line(theme, press) for key in keys]
    while len(parts) > 1 and width_of(joined(parts, "  ")) > width:
        del parts[-2]
    return joined(parts, "  ")


def ruled(line: Line, width: int, theme: Theme) -> Line:
    """A heading, with a rule to the end of its panel."""
    line = clipped(line, width)
    rest = width - width_of(line) - 1
    return [*line, Span(" " + "─" * rest, theme.style("dim"))] if rest > 0 else line


def heading(text: str, width: int, theme: Theme) -> Line:
    return ruled([Span(shown(text), "bold")], width, theme)


def progress_bar(fraction: float, width: int, theme: Theme) -> Line:
    fraction = max(0.0, min(1.0, fraction))
    full = round(fraction * width)
    return [
        Span("█" * full, theme.style("accent")),
        Span("░" * (width - full), theme.style("dim")),
        Span(f" {fraction:4.0%}"),
    ]


def from_fragments(fragments: StyleAndTextTuples) -> Line:
    return [_span(fragment[1], fragment[0]) for fragment in fragments]
