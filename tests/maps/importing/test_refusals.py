"""A fault names its file, row and cause, and what is too large is refused."""

import subprocess
import sys

import pytest

from maps import limits
from tests.maps.importing.files import (
    CSV,
    ROUTES,
    imported,
    refusal_of,
    routes_of,
    with_sheet_xml,
    workbook,
)

BOOK = workbook(Routes=ROUTES)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Ann,3", "Ann,three", 'row 4: The cell in "Length" can\'t be "three". Write a whole'),
        ("Ann,3", "Ann,2.5", 'row 4: The cell in "Length" can\'t be "2.5"'),
        ("Ann,3", "Ann,300", "from 1 to 20"),
        ("Ann,3", "Ann,=1+2", 'row 4: The cell in "Length" is a formula'),
        ("Ford,Port Ann", "Ford,", 'row 4: The cell in "To" is empty'),
        ("Ford,Port Ann,3,grey", "Ford", 'row 4: The cell in "To" is empty'),
        ("Ford,Port Ann", "Ford,Ford", "row 4: This route leads from Ford to itself"),
        ("Ford,Port Ann", 'Ford,"Port Ann', "line 4: A quote"),
        ("Ford,Port Ann", "Ford,Port\x1b[2J", 'row 4: "Port\\x1b[2J" has a control'),
        ("green", "<b>green</b>", "row 6: There is no colour"),
        ("green", "gren", 'row 6: There is no colour "gren". Did you mean "green"?'),
    ],
)
def test_a_fault_names_its_row(old, new, words):
    assert words in refusal_of(mine=CSV.replace(old, new))
    assert "mine, " in refusal_of(mine=CSV.replace(old, new))


def test_faults_name_their_own_file_sheet_or_entry():
    tickets = [{"from": "Hill", "to": "Frod", "points": 4}]
    words = 'tickets, entry 1: There is no city or country "Frod". Did you mean "Ford"?'
    assert refusal_of(CSV, tickets=tickets) == words
    book = workbook(Routes=ROUTES, Places=[("name", "lat", "lon"), ("Hill", 95, 8)])
    assert refusal_of(book=book).startswith('book (Places), row 2: The cell in "lat"')
    assert 'row 2: There is no city "Ford". Did you mean "Forde"?' in refusal_of(CSV, "Forde,1,2")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("from,to,points\nHill,Ford,4", "There are tickets here, but no routes"),
        ("name,x,y\nHill,1,2", "There are cities here, but no routes"),
        ("from,to\nHill,Ford", "No column gives the routes' lengths"),
        ("from,to,length\n", "No routes were found"),
        ('[{"from": "Hill",\n"to" "Ford"}]', "line 2: The file is not valid JSON"),
        ('{"Hill": [1, 2], "Hill": [3, 4]}', '"Hill" is given twice'),
        ("map-zoom: 4\n| Ford; 2", "row 2: This is neither a city nor a route"),
        ("Москва,Тверь,2".encode("cp1251"), "The text is not UTF-8"),
        (BOOK[:-30], "The spreadsheet is damaged"),
        (b"\x89PNG\r\n\x1a\n\0", "This is a picture"),
        (b"%PDF-1.7", "This is a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "Save it as .xlsx"),
        (b"PK\3\4\0\0routes.csv", "Unpack it"),
        ("\n<!DOCTYPE html>", "download the raw file"),
        (b"ttr-peer record 1\n\0", "`replay`"),
        ('{"players": [{"name": "Ann"}]}', "`score`"),
    ],
    # A zip file holds the time of day, and every worker must collect the same names.
    ids=lambda value: ascii(value[: 8 if isinstance(value, bytes) else 20]),
)
def test_a_file_that_gives_no_map_says_why(content, words):
    assert words in refusal_of(content)


def in_sheet(xml):
    return with_sheet_xml(BOOK, lambda old: old.replace(b"</sheetData>", xml + b"</sheetData>"))


ENTITIES = '<!DOCTYPE a [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
TOO_MUCH = {
    "limit of 1,000,000 bytes": lambda: CSV * 20_000,
    "more than 10,000 rows": lambda: "Hill,Ford,2\n" * (limits.TABLE_ROWS + 1),
    "more than 100 columns": lambda: CSV + "a," * 101,
    "more than 600 cities": lambda: "".join(f"T{n},T{n + 1},1\n" for n in range(700)),
    "The limit is 2000": lambda: "Hill,Ford,2\n" * 2001,
    "nested more than 16": lambda: '[["' + 'a",' + "[" * 100_000,
    "more than 40 sheets or lists": lambda: {"routes": 1, **{f"{n}": [[n]] for n in range(41)}},
    "Unpacked, the spreadsheet is over": lambda: in_sheet(b" " * limits.UNPACKED_BYTES),
    "too many cells": lambda: in_sheet(b"<a>" * 50 + b"</a>" * 50),
    "too much formatting": lambda: in_sheet(b"<a/>" * limits.XML_ELEMENTS),
    "has more than 10,000 rows": lambda: in_sheet(b'<row r="999999999"><c><v>1</v></c></row>'),
    "has more than 100 columns": lambda: in_sheet(b'<row r="9"><c r="XFD9"><v>1</v></c></row>'),
    "declares XML entities": lambda: with_sheet_xml(BOOK, lambda xml: ENTITIES.encode() + xml),
    "XML entities": lambda: with_sheet_xml(
        BOOK, lambda x: (ENTITIES + x.decode()).encode("utf-16")
    ),
}


@pytest.mark.parametrize("words", TOO_MUCH)
def test_past_a_limit_a_file_is_refused(words):
    assert words in refusal_of(TOO_MUCH[words]())


def test_too_many_files_are_refused():
    assert "at most 12 files" in refusal_of(*[CSV] * 13)


def test_formatting_far_below_the_table_is_no_row():
    assert routes_of(imported(in_sheet(b'<row r="1048576"><c s="0"/></row>'))) == ROUTES


def test_a_formula_is_never_run_but_its_saved_value_is_read():
    book = workbook(Routes=[("From", "To", "Length"), ("Hill", "Ford", "=1+2")])
    assert 'row 2: The cell in "Length" is a formula' in refusal_of(book)
    saved = with_sheet_xml(
        book,
        lambda xml: xml.replace(b"</f><v />", b"</f><v>5</v>").replace(
            b"</f><v></v>", b"</f><v>5</v>"
        ),
    )
    assert routes_of(imported(saved))[0][2] == 5


def test_openpyxl_is_loaded_only_for_a_spreadsheet(tmp_path):
    (path := tmp_path / "routes.csv").write_text(CSV, encoding="utf-8")
    code = "import sys, maps; maps.load_map(sys.argv[1]); sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 0
