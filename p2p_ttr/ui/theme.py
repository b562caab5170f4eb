"""Colours and signs that suit the terminal at hand.

The background may be light or dark, and we can't know which. So ink is a middle tone, anything
paler or darker brings its own background, and plain text keeps the terminal's colours. Styles are
prompt_toolkit style strings, and need no style sheet.
"""

import ctypes
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from prompt_toolkit.output import ColorDepth

from engine.board import GREY, WILD
from p2p_ttr.client.initials import unaccented

Role = Literal[
    "dim", "accent", "good", "warn", "bad", "plate", "plate_dim", "plate_lit", "plate_bad", "border"
]


class _Paint(NamedTuple):
    ink: str
    chip: str
    ink_16: str
    chip_16: str


def _paint(ink: str, chip: str, ink_16: str, chip_16: str) -> _Paint:
    """Chips are given as 'text/background'."""

    def pair(colours: str) -> str:
        return "fg:{} bg:{}".format(*colours.split("/"))

    return _Paint(f"fg:{ink}", pair(chip), f"fg:{ink_16}" if ink_16 else "", pair(chip_16))


# Every colour is one of xterm's 256, so none is rounded to a neighbour.
_CARDS = {
    "red": _paint("#ff0000", "#ffffff/#d70000", "ansired", "ansiwhite/ansired"),
    "orange": _paint("#ff5f00", "#000000/#ff8700", "ansiyellow", "ansiblack/ansiyellow"),
    "yellow": _paint("#afaf00", "#000000/#ffd700", "ansiyellow", "ansiblack/ansibrightyellow"),
    "green": _paint("#00af00", "#000000/#00af5f", "ansigreen", "ansiblack/ansigreen"),
    "blue": _paint("#0087ff", "#ffffff/#005fd7", "ansibrightblue", "ansiwhite/ansiblue"),
    "pink": _paint("#ff5fd7", "#000000/#ff87d7", "ansimagenta", "ansiblack/ansibrightmagenta"),
    "white": _paint("#a8a8a8", "#000000/#e4e4e4", "", "ansiblack/ansigray"),
    "black": _paint("#5f5f87", "#ffffff/#303030", "", "ansiwhite/ansiblack"),
    GREY: _paint("#808080", "#000000/#9e9e9e", "", "ansiwhite/ansibrightblack"),
    WILD: _paint("#00afaf", "#000000/#5fd7d7", "ansicyan", "ansiblack/ansibrightcyan"),
}
# Other shades than the cards', so that a claimed route does not look like a free one.
_TRAINS = {
    "blue": _paint("#5f87ff", "#000000/#87afff", "ansibrightblue", "ansiwhite/ansiblue"),
    "red": _paint("#ff005f", "#ffffff/#d7005f", "ansired", "ansiwhite/ansired"),
    "green": _paint("#5faf00", "#000000/#87d700", "ansigreen", "ansiblack/ansigreen"),
    "yellow": _paint("#af8700", "#000000/#ffff00", "ansiyellow", "ansiblack/ansibrightyellow"),
    "black": _paint("#6c6c6c", "#ffffff/#303030", "ansibrightblack", "ansiwhite/ansiblack"),
    "white": _paint("#87afaf", "#000000/#dadada", "", "ansiblack/ansigray"),
    "pink": _paint("#d75faf", "#000000/#ffafd7", "ansimagenta", "ansiblack/ansibrightmagenta"),
    "orange": _paint("#d75f00", "#000000/#ffaf5f", "ansibrightred", "ansiblack/ansiyellow"),
}
# In 256 colours, in 16, and in none.
_ROLES: dict[Role, tuple[str, str, str]] = {
    "dim": ("fg:#767676", "fg:ansibrightblack", ""),
    "accent": ("fg:#0087d7 bold", "fg:ansicyan bold", "bold"),
    "good": ("fg:#00875f bold", "fg:ansigreen bold", "bold"),
    "warn": ("fg:#d75f00 bold", "fg:ansiyellow bold", "bold"),
    "bad": ("fg:#ff0000 bold", "fg:ansired bold", "bold"),
    "plate": ("fg:#ffffff bg:#4e4e4e bold", "reverse", "reverse"),
    "plate_dim": ("fg:#bcbcbc bg:#4e4e4e", "bold", ""),
    # No player's trains are cyan.
    "plate_lit": (
        "fg:#000000 bg:#5fffff bold",
        "fg:ansiblack bg:ansibrightcyan",
        "reverse bold underline",
    ),
    "plate_bad": ("fg:#000000 bg:#ffafaf bold", "fg:ansiblack bg:ansibrightred", "underline"),
    "border": ("fg:#ffffff bg:#005f87", "fg:ansiwhite bg:ansiblue", "reverse"),
}
_TICKET_PLATE = "fg:#ffd75f bold", "noreverse fg:ansiblack bg:ansicyan", "bold"
_DISTRICTS = ("#5f5f00", "#005f5f", "#870000", "#5f0087", "#005faf", "#875f00")
_LETTERS = {"black": "k", GREY: "*", WILD: "@"}
_TICKET_MARKS = "◆▲●■▼♠♣♥◇△○□▽◈◐◑"
_ASCII_TICKET_MARKS = '$%&?<>{}()\\"'
_GLYPHS = {
    "attraction": ("★", "*"),
    "station": ("⌂", "@"),
    "closed": ("×", "x"),
}
_BASIC_TERMINALS = ("xterm", "linux", "ansi", "screen", "tmux", "rxvt", "cygwin")
_EAST_ASIAN_CODE_PAGES = (932, 936, 949, 950, 1361, 20932, 51949, 54936)
# Set by Windows Terminal, by those of editors and WezTerm, and by ConEmu.
_OWN_RENDERERS = ("WT_SESSION", "TERM_PROGRAM", "ConEmuPID")


@dataclass(frozen=True, slots=True)
class Theme:
    ascii_only: bool = False
    depth: ColorDepth = ColorDepth.DEPTH_8_BIT  # give this to the Application too
    trains: tuple[str, ...] = tuple(_TRAINS)  # each seat's colour

    @classmethod
    def detect(cls, ascii_only: bool = False, environ: Mapping[str, str] | None = None) -> "Theme":
        """The theme for this terminal. It is ASCII too if that is all the terminal draws well."""
        try:
            "╭━╌★▰▮".encode(getattr(sys.stdout, "encoding", None) or "utf-8")
        except (UnicodeError, LookupError):
            ascii_only = True
        environ = os.environ if environ is None else environ
        return cls(ascii_only or _draws_boxes_wide(environ), _depth(environ))

    @property
    def coloured(self) -> bool:
        return self.depth != ColorDepth.DEPTH_1_BIT

    def ink(self, colour: str) -> str:
        """For text and lines in a card's or a route's colour."""
        return self._pick(_CARDS[colour].ink, _CARDS[colour].ink_16, "")

    def card(self, colour: str) -> str:
        """For a card: its colour as the background."""
        return self._pick(_CARDS[colour].chip, _CARDS[colour].chip_16, "reverse")

    def seated(self, colours: Iterable[str]) -> "Theme":
        """For a table whose seats have these colours."""
        return replace(self, trains=tuple(colours) or tuple(_TRAINS))

    def seat(self, seat: int) -> str:
        """For text and lines in a seat's colour."""
        paint = _TRAINS[self.trains[seat % len(self.trains)]]
        return self._pick(paint.ink, paint.ink_16, "")

    def seat_chip(self, seat: int) -> str:
        """For an owner's initial: the seat's colour as the background."""
        paint = _TRAINS[self.trains[seat % len(self.trains)]]
        return self._pick(f"{paint.chip} bold", paint.chip_16, "bold")

    def district(self, index: int) -> str:
        plate = _ROLES["plate"]
        return self._pick(f"{plate[0]} bg:{_DISTRICTS[index % len(_DISTRICTS)]}", *plate[1:])

    def ticket_plate(self, plate: str) -> str:
        """A plate's style, changed to show that one of my tickets names the city."""
        return f"{plate} {self._pick(*_TICKET_PLATE)}"

    def style(self, role: Role) -> str:
        return self._pick(*_ROLES[role])

    def letter(self, colour: str) -> str:
        """A colour's small letter: k is black, * is grey and @ is wild."""
        return _LETTERS.get(colour, colour[0])

    def ticket_mark(self, index: int) -> str:
        """The mark that the cities of my index-th ticket share. The marks repeat in the end."""
        marks = _ASCII_TICKET_MARKS if self.ascii_only else _TICKET_MARKS
        return marks[index % len(marks)]

    def glyph(self, name: str) -> str:
        """A sign one cell wide."""
        return _GLYPHS[name][self.ascii_only]

    def text(self, text: str) -> str:
        """In ASCII mode, Latin letters lose their accents. Other scripts stay as they are."""
        return unaccented(text) if self.ascii_only else text

    def _pick(self, rich: str, basic: str, plain: str) -> str:
        if self.depth == ColorDepth.DEPTH_1_BIT:
            return plain
        return basic if self.depth == ColorDepth.DEPTH_4_BIT else rich


@lru_cache(maxsize=1024)
def blank_is_bare(style: str) -> bool:
    """Whether a blank in this style shows nothing."""
    return not any(word in style for word in ("bg:", "reverse", "underline", "strike"))


def _draws_boxes_wide(environ: Mapping[str, str]) -> bool:
    """Windows' old console does, in Korean, Japanese and Chinese. Python calls it UTF-8 anyway."""
    legacy = not any(environ.get(name) for name in _OWN_RENDERERS)
    return legacy and _console_code_page() in _EAST_ASIAN_CODE_PAGES


def _console_code_page() -> int:
    """0 if the output goes to no Windows console."""
    if sys.platform == "win32" and sys.stdout and sys.stdout.isatty():
        return int(ctypes.windll.kernel32.GetConsoleOutputCP())
    return 0


def _depth(environ: Mapping[str, str]) -> ColorDepth:
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term in ("dumb", "unknown") or term.startswith("vt"):
        return ColorDepth.DEPTH_1_BIT
    if (asked := environ.get("PROMPT_TOOLKIT_COLOR_DEPTH")) in list(ColorDepth):
        return ColorDepth(asked)
    if (term in _BASIC_TERMINALS or term.endswith(("-color", "-16color"))) and not environ.get(
        "COLORTERM"
    ):
        return ColorDepth.DEPTH_4_BIT
    return ColorDepth.DEPTH_8_BIT
