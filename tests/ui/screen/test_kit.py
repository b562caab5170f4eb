"""Lines, fields, bursts of keys and large type."""

from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_ttr.net.codes import WORDS
from p2p_ttr.ui.screen.kit.big_type import big
from p2p_ttr.ui.screen.kit.field import Field
from p2p_ttr.ui.screen.kit.keyboard import Bursts, Paste
from p2p_ttr.ui.screen.kit.lines import Span, cells, clipped, pad, width_of, wrap

TEXT = st.text("ab 한글さ", max_size=60)


@settings(derandomize=True, deadline=None)
@given(TEXT, TEXT, st.integers(2, 30))
def test_padding_cutting_and_wrapping_count_cells(text, more, width):
    assert cells(pad(text, width)) == width
    assert width_of(clipped([Span(text), Span(more)], width)) <= width
    lines = wrap(text, width)
    assert max(map(cells, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_field_edits_at_its_cursor_and_keeps_to_its_limit():
    field = Field(limit=12)
    for key in [*"to rde", "left", "left", "i", "home", *"go ", "end", *"!!!!"]:
        field.key(key)
    assert field.text == "go to ride!!"
    field.key("c-w")
    field.key("c-w")
    assert field.text == "go to "


def test_a_field_takes_in_nothing_that_steers_a_terminal():
    field = Field()
    field.insert("a\x1b[31m\u202eb\r\nc\x00")
    assert field.text == "a[31mb c"


def test_a_field_joins_the_halves_of_a_character_and_drops_a_lone_half():
    field = Field()
    field.insert("\ud842\udfb7田\ud83d \ude82\ud83d\ude82")
    assert field.text == "𠮷田 🚂"


def test_characters_that_come_together_are_a_paste_with_its_tail():
    bursts = Bursts()
    assert bursts.sift("d", 0.0) + bursts.sift("d", 0.01) == ["d", "d"]
    assert bursts.sift("dd", 1.0) == [Paste("dd")]
    assert bursts.sift(["down"] * 5, 2.0) == ["down"] * 5
    assert bursts.sift(["d", "d", "enter"], 3.0) == [Paste("dd\n")]
    assert bursts.sift("d", 3.01) == [Paste("d")]
    assert bursts.sift("d", 4.0) == ["d"]


def test_every_code_word_and_address_has_large_type():
    for text in (*WORDS, "192.168.100.254:65535"):
        assert len(big(text, 80, "small")) == 3
    assert big("한글", 80, "small") == []
