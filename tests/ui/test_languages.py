from dataclasses import replace

import pytest

from p2p_ttr.catalogues import catalogue
from p2p_ttr.client.language import laptop_language, speaking
from p2p_ttr.client.snapshot import LocalPerson, Snapshot
from p2p_ttr.session import setting
from p2p_ttr.ui.languages import KeyboardLanguages
from p2p_ttr.ui.plain.moves import _read_cards
from p2p_ttr.wrapping import wrap


def test_each_person_at_a_keyboard_keeps_their_language(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    people = tuple(LocalPerson(number, name, number) for number, name in enumerate("ABC"))
    table, keyboard = Snapshot(people=people, at_keyboard=True), KeyboardLanguages()

    def spoken(**who):
        keyboard.follow(replace(table, **who))
        return laptop_language()

    keyboard.choose("ko")
    assert spoken(person=1) == "ko"
    keyboard.choose("ja")
    assert [spoken(person=0), spoken(called=1), spoken(), spoken(person=2)] == [
        "ko",
        "ja",
        "ja",
        "ko",
    ]
    assert setting("language") == "ko"


@pytest.mark.parametrize(
    ("code", "typed"),
    [("ko", "빨강 2장, 무지개 1장"), ("ko", "2 빨강 1 wild"), ("ja", "赤２枚レインボー1枚")],
)
def test_cards_are_typed_as_they_are_shown(code, typed):
    with speaking(catalogue(code)):
        assert _read_cards(typed) == {"red": 2, "wild": 1}


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("카드더미에서 뽑았습니다", ["카드더미에서", "뽑았습니다"]),
        ("山札から引きます。次へ", ["山札から引きま", "す。次へ"]),
        ("手札を見てからルート", ["手札を見てから", "ルート"]),
        ("手札を見るならレー", ["手札を見るなら", "レー"]),
        ("カードを引くと「駅」", ["カードを引くと", "「駅」"]),
        ("山札から引くWolfgangさん", ["山札から引く", "Wolfgangさん"]),
        ("A - 東京と大阪と京都", ["A - 東京と大阪と", "京都"]),
    ],
)
def test_lines_break_as_the_language_wants(text, lines):
    assert wrap(text, 16) == lines
