"""Other layouts, keypad modes, Alt, double clicks and slow links."""

import pytest

from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.escapes import Escapes
from p2p_ttr.ui.screen.kit.foreign_keys import ForeignKeys
from p2p_ttr.ui.screen.kit.keyboard import Bursts, Paste
from p2p_ttr.ui.screen.kit.mouse import Clicks, read_report
from p2p_ttr.ui.screen.kit.widgets import Key
from p2p_ttr.ui.theme import Theme
from tests.terminal import click_report
from tests.ui.screen.players import cards_in_hand, keep_tickets, solo

NO_KEYS = [
    *("\x1bd", "\x1b1", "\x1bㅇ", "\x1b\r", "\x1b[1;3A", "\x1b[100;3u", "\x1b[27;3;100~"),
    *("\x1b[100;1:3u", "\x1b[57441u", "\x1b[9999999u", "\x1b[99~", "\x1b[I", "\x1b[?1;2c"),
    *("\x1b[2$", "\x1b]11;rgb:dddd/1111/2222\x07", "\x1bP1+rd1\x1b\\", "\x1bOz", "\x1b[1m"),
]


def as_keys(text):
    return [{"\x1b": "escape", "\x07": "c-g", "\r": "enter"}.get(char, char) for char in text]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("ㅊㅇㅅㅂㅗ", "cdtqh"), ("ㅆㅄ\u110e", "tqtc"), ("뵤과닭", "qyrhkekfr")),
        *(("ｃＤ１？／　", "cd1?/ "), ("あおん・ｱ", "aon/a"), ("CDQ", "cdq"), ("١۲๓", "123")),
        *(("сВейі", "cdtqs"), ("ψΔτ", "cdt"), ("בגא", "cdt"), ("ؤيف", "cdt"), ("แกะ", "cdt")),
        *(("ㄏㄎㄔ", "cdt"), ("é&\"'(", "21345"), ("&\"'(-", "&\"'(-"), ("漢²", "漢²")),
    ],
)
def test_a_key_under_another_layout_is_that_key(typed, meant):
    layouts = ForeignKeys()
    assert [key for char in typed for key in layouts.keys(char)] == list(meant)


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        *(("\x1bOq", "1"), ("\x1bOM", "enter"), ("\x1bOo", "/"), ("\x1b[57400u", "1")),
        *(("\x1b[57414u", "enter"), ("\x1b[100u", "d"), ("\x1b[100;129u", "d")),
        *(("\x1b[27u", "escape"), ("\x1b[9;2u", "s-tab"), ("\x1b[99;5u", "c-c")),
        *(("\x1b[47:63;2u", "?"), ("\x1b[27;2;63~", "?"), ("\ud83d\ude82", "🚂")),
    ],
    ids=ascii,
)
def test_a_sequence_is_its_key_even_in_two_pieces(sent, key):
    for cut in range(1 + sent.startswith("\x1b"), len(sent) + 1):
        escapes, keys = Escapes(), as_keys(sent)
        assert escapes.decode(keys[:cut], 1.0) + escapes.decode(keys[cut:], 1.1) == [key]


@pytest.mark.parametrize("sent", NO_KEYS, ids=ascii)
def test_alt_and_unknown_sequences_are_dropped_and_the_next_key_is_not(sent):
    assert Escapes().decode(as_keys(sent + "x\x1b"), 1.0) == ["x", "escape"]


def test_a_sequence_that_never_ends_swallows_no_later_key():
    escapes = Escapes()
    assert escapes.decode(as_keys("\x1b]"), 1.0) + escapes.decode("d", 2.0) == ["d"]


def test_where_pastes_are_marked_only_a_long_run_is_taken_for_one():
    bursts = Bursts(marked=True)
    assert bursts.sift(["t", "enter"], 1.0) == ["t", "enter"]
    assert bursts.sift("dear friends", 2.0) == [Paste("dear friends")]
    assert bursts.sift("d", 2.01) == [Paste("d")]


def test_each_kind_of_mouse_report_is_read():
    for report in ("\x1b[<0;3;2M", "\x1b[32;3;2M", '\x1b[M #"'):
        assert read_report(report) == (2, 1, 0)
    assert read_report("\x1b[<65;3;2M") == (2, 1, 1)
    for report in ("\x1b[<0;3;2m", "\x1b[<2;3;2M", "\x1b[<32;3;2M", "\x1b[1;2M", "\x1b[Mzbc"):
        assert read_report(report) is None


def test_only_arrows_take_the_second_half_of_a_double_click():
    clicks = Clicks()
    made = [(5, 5, 1.0), (6, 5, 1.12), (6, 5, 1.5), (6, 5, 2.1), (9, 5, 2.2)]
    assert [clicks.repeats(*click) for click in made] == [False, True, True, False, False]
    canvas, pressed = Canvas(20, 2), []
    canvas.put(canvas.box, [Key(k, "go").line(Theme(), pressed.append) for k in ("enter", "down")])
    canvas.click_again(0, 0)
    canvas.click_again(0, 1)
    assert pressed == ["down"]


def test_keys_of_any_keyboard_play_and_fields_get_the_text(tmp_path):
    with solo(tmp_path, size=(79, 24)) as me:
        me.see("CHOOSE TICKETS")
        me.press("ф", "\x1bOM")
        me.see("YOUR TURN")
        for sent in NO_KEYS:
            me.press(sent + "?")
            me.see("turn off your input method")
            me.press("escape")
        assert cards_in_hand(me) == 2
        me.press("ㅊ", *"센Ｃв", "\x1bOq")
        me.see("Claim: 센Ｃв1")
        me.press("\x1b[27u", "ｄ")
        me.see("SECOND CARD")
        me.press("D")
        me.until(lambda: cards_in_hand(me) == 4)


def test_bunched_typing_plays_and_a_paste_or_a_second_click_does_not(tmp_path):
    with solo(tmp_path) as me:
        keep_tickets(me)
        me.see("YOUR TURN")
        for pasted in ("\x1b[200~dd\x1b[201~", "dd and 1 more\r"):
            me.send(pasted)
            me.see("Pasted text makes no move")
            me.press("escape")
        me.send("dd")
        me.until(lambda: cards_in_hand(me) == 4 and "YOUR TURN" in me.bottom)
        me.send(click_report(*me.find(r"deck \d")) * 2)
        me.see("SECOND CARD")
        me.press("c")
        me.see("You have drawn one card")
        assert cards_in_hand(me) == 5
