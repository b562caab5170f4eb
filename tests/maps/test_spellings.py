"""A file reads the same however it was typed and saved."""

import codecs
import re
import unicodedata
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps import MapError, load_map, parse_map
from maps.decoding import read_text
from maps.names import Names, cells, fold, medium_names, short_names
from tests.maps.samples import EXAMPLE, FROZEN, edited


def facts(text):
    return asdict(parse_map(text).board)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_ends(tmp_path, encoding, mark, newline):
    path = tmp_path / "saved.toml"
    path.write_bytes((mark + FROZEN.replace("\n", newline)).encode(encoding))
    assert load_map(str(path)).text == FROZEN


def test_utf_32(tmp_path):
    (path := tmp_path / "saved").write_bytes(FROZEN.encode("utf-32"))
    assert read_text(path, 100_000) == FROZEN


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("a\nZürich".encode("cp1252"), "line 2: The text is not UTF-8: it may be in an older"),
        ("a\n\n東京".encode("shift_jis"), "line 3: The text is not UTF-8"),
        ("서울".encode("euc_kr"), "line 1: The text is not UTF-8"),
        (codecs.BOM_UTF16_LE + b"a\0b", "not UTF-16"),
        (b"PK\3\4\0\0", "not plain text"),
        (b"a" * 101, "over the limit of 100 bytes"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, data, words):
    (path := tmp_path / "saved").write_bytes(data)
    with pytest.raises(MapError, match=words) as caught:
        read_text(path, 100)
    assert str(caught.value).startswith(str(path))


def test_a_folder_is_no_map(tmp_path):
    with pytest.raises(MapError, match="can't be read"):
        load_map(str(tmp_path))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + FROZEN.replace("\n", "\r\n") + "\r\n\r\n",
        unicodedata.normalize("NFD", FROZEN),
        FROZEN.replace('to = "서울"', unicodedata.normalize("NFD", 'to = "서울"')),
        FROZEN.replace('from = "Ålby"', 'from = " ÅLBY "').replace('to = "Ålby"', 'to = "alby"'),
        re.sub(r"\b(from|to|length|cities|rules|pieces|red|box)\b", lambda m: m[0].upper(), FROZEN),
        FROZEN.replace("colour", "color").replace("grey", "Gray"),
        FROZEN.replace("wild = 6", "Locomotive = 6").replace("max_players", "max-players"),
        FROZEN.replace("length = 3", "length = 3.0"),
    ],
    ids=range(8),
)
def test_other_spellings_read_like_the_clean_file(text):
    assert text != FROZEN
    assert facts(text) == facts(FROZEN)


def test_purple_is_pink():
    assert facts(EXAMPLE.replace("yellow", "Purple")) == facts(EXAMPLE.replace("yellow", "pink"))


def test_a_wide_space_in_a_name_is_a_space():
    board = parse_map(edited(FROZEN, ("Frozen Lake", "氷の\u3000湖"))).board
    assert board.title == "氷の 湖"


def test_accents_count_only_where_they_tell_names_apart():
    names = Names(["København", "Mala", "Malå", "Hörby", "Hørby", "かわ"])
    typed = ["kobenhavn", "MALA", "malå", "Horby", "がわ"]
    assert [names.find(name) for name in typed] == ["København", "Mala", "Malå", None, None]


def test_shorter_names_are_derived():
    cities = dict.fromkeys(["Salt Lake City", "San Francisco", "Santa Fe", "Constantinople"], "")
    assert list(short_names(cities).values()) == ["SAL", "SAN", "SAT", "CON"]
    medium = ["Salt Lake", "San Franc.", "Santa Fe", "Constanti."]
    assert list(medium_names(cities).values()) == medium


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.text("aß.1é서울東 ", min_size=1, max_size=14), max_size=40))
def test_derived_names_fit_and_differ(names):
    cities = dict.fromkeys(filter(None, map(fold, names)), "")
    for derive, width in ((medium_names, 10), (short_names, 4)):
        derived = derive(cities).values()
        assert len(set(map(fold, derived))) == len(cities)
        assert all(0 < cells(name) <= width for name in derived)
    assert all(len(name) <= 3 for name in short_names(cities).values())
