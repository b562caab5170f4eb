import io
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style
from wcwidth import wcswidth

from engine.board import COLOURS, GREY, WILD
from maps.limits import PLAYERS
from p2p_ttr.client.initials import initials
from p2p_ttr.ui.theme import Theme

CARDS = (*COLOURS, GREY, WILD)
ROLES = ("dim", "accent", "good", "warn", "bad", "plate", "plate_dim", "plate_lit", "border")


def styles(theme):
    yield from (paint(colour) for paint, colour in product((theme.ink, theme.card), CARDS))
    yield from (paint(n) for paint, n in product((theme.seat, theme.seat_chip), range(PLAYERS)))
    yield from map(theme.style, ROLES)
    for plate in (theme.style("plate"), theme.style("border"), *map(theme.district, range(6))):
        yield from (plate, theme.ticket_plate(plate))


def attrs(style):
    return Style([]).get_attrs_for_style_str(style)


def contrast(*colours):
    """As the web's accessibility guidelines define it: from 1 to 21."""

    def luminance(colour):
        parts = (part / 255 for part in bytes.fromhex(colour))
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    dark, light = sorted(map(luminance, colours))
    return light / dark


@pytest.mark.parametrize("paper", ["ffffff", "000000", "1e1e1e"])
def test_every_style_is_readable_on_light_and_dark(paper):
    for style in styles(Theme()):
        look = attrs(style)
        assert contrast(look.color, look.bgcolor or paper) > (4 if look.bgcolor else 2.3), style


def test_sixteen_colours_never_put_white_or_black_on_the_bare_background():
    for style in styles(Theme(depth=ColorDepth.DEPTH_4_BIT)):
        look = attrs(style)
        assert "#" not in style
        assert look.color or not look.bgcolor
        assert look.bgcolor or look.color not in ("ansiwhite", "ansigray", "ansiblack")


def test_no_color_uses_none_and_every_card_has_its_own_letter():
    theme = Theme.detect(environ={"NO_COLOR": "1", "TERM": "xterm-256color"})
    assert not any(attrs(style).color or attrs(style).bgcolor for style in styles(theme))
    assert "".join(map(theme.letter, CARDS)) == "roygbpwk*@"


@pytest.mark.parametrize(
    ("environ", "depth"),
    [
        ({}, ColorDepth.DEPTH_8_BIT),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, ColorDepth.DEPTH_8_BIT),
        ({"TERM": "linux"}, ColorDepth.DEPTH_4_BIT),
        ({"TERM": "xterm"}, ColorDepth.DEPTH_4_BIT),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, ColorDepth.DEPTH_8_BIT),
        ({"TERM": "xterm-16color"}, ColorDepth.DEPTH_4_BIT),
        ({"TERM": "dumb"}, ColorDepth.DEPTH_1_BIT),
        ({"PROMPT_TOOLKIT_COLOR_DEPTH": "DEPTH_4_BIT"}, ColorDepth.DEPTH_4_BIT),
        ({"PROMPT_TOOLKIT_COLOR_DEPTH": "lots"}, ColorDepth.DEPTH_8_BIT),
    ],
)
def test_colour_depth_follows_the_environment(environ, depth):
    assert Theme.detect(environ=environ).depth == depth


@pytest.mark.parametrize(("encoding", "ascii_only"), [("utf-8", False), ("cp1252", True)])
def test_an_output_that_lacks_box_characters_gets_ascii(monkeypatch, encoding, ascii_only):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert Theme.detect().ascii_only == ascii_only


@pytest.mark.parametrize(
    ("code_page", "environ", "ascii_only"),
    [
        *((page, {}, True) for page in (932, 936, 949, 950)),
        *((page, {}, False) for page in (0, 437, 850, 65001)),
        (949, {"WT_SESSION": "a"}, False),
        (932, {"TERM_PROGRAM": "vscode"}, False),
    ],
)
def test_an_east_asian_legacy_console_gets_ascii(monkeypatch, code_page, environ, ascii_only):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "utf-8"))
    monkeypatch.setattr("p2p_ttr.ui.theme._console_code_page", lambda: code_page)
    assert Theme.detect(environ=environ).ascii_only == ascii_only


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_dozen_tickets_have_different_marks_one_cell_wide(ascii_only):
    marks = "".join({Theme(ascii_only).ticket_mark(index) for index in range(12)})
    assert len(marks) == wcswidth(marks) == 12
    assert marks.isascii() == ascii_only


def test_ascii_text_drops_accents_and_keeps_other_scripts():
    assert Theme(True).text("Tromsø Genève 서울 が") == "Tromso Geneve 서울 が"


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["mia", "Émile", "Bo"], "MEB"),
        (["Ann", "Abe", "Bo"], "AEB"),
        (["Sam Lee", "Sam Roy"], "SR"),
        (["Root", "Rocket", "Olga", "Riva"], "RCOV"),
        (["민수", "さくら", "Дима"], "MSD"),
        (["李", "王", "Ann", "42"], "BCAD"),
    ],
)
def test_initials_are_the_natural_ones(names, letters):
    assert "".join(initials(names)) == letters


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=24), max_size=PLAYERS))
def test_initials_are_always_different_capitals(names):
    letters = initials(names)
    assert len(set(letters)) == len(names)
    assert all(len(letter) == 1 and "A" <= letter <= "Z" for letter in letters)


@pytest.mark.parametrize("depth", [ColorDepth.DEPTH_8_BIT, ColorDepth.DEPTH_4_BIT])
def test_a_lit_route_is_not_taken_for_a_claimed_one(depth):
    theme = Theme(depth=depth)
    lit = attrs(theme.style("plate_lit")).bgcolor
    for seat in range(PLAYERS):
        claimed = attrs(theme.seat_chip(seat)).bgcolor
        assert lit != claimed
        if depth is ColorDepth.DEPTH_8_BIT:
            assert (
                max(abs(a - b) for a, b in zip(*map(bytes.fromhex, (lit, claimed)), strict=True))
                >= 80
            )
