"""Which language a command speaks."""

import json
import plistlib
import re
import subprocess
import sys

import pytest

from maps.names import cells
from p2p_ttr.catalogues import browser_language, system
from p2p_ttr.cli import main
from p2p_ttr.cli.language_flag import choose_language
from p2p_ttr.client.language import laptop_language
from p2p_ttr.session import setting
from tests.processes import PATIENCE, environment


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("environ", "platform", "code"),
    [
        ({}, "linux", "en"),
        ({"LANG": "ko_KR.UTF-8"}, "linux", "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_MESSAGES": "ja_JP"}, "linux", "ja"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "C", "LANGUAGE": "ko"}, "linux", "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:ja:en"}, "linux", "ja"),
        ({"LANG": "kok_IN"}, "linux", "en"),
        ({}, "darwin", "ja"),
        ({"LANG": "en_US.UTF-8"}, "darwin", "ja"),
        ({"LANG": "ko_KR.UTF-8"}, "darwin", "ko"),
        ({"LC_ALL": "en_US.UTF-8"}, "darwin", "en"),
        ({}, "win32", "ko"),
        ({"LANG": "C.UTF-8"}, "win32", "en"),
    ],
)
def test_the_system_s_language(environ, platform, code, tmp_path, monkeypatch):
    apple = tmp_path / "apple.plist"
    apple.write_bytes(
        plistlib.dumps({"AppleLanguages": ["fr-JP", "ja-JP"]}, fmt=plistlib.FMT_BINARY)
    )
    monkeypatch.setattr(system, "_APPLE_PREFERENCES", apple)
    monkeypatch.setattr(system, "_windows_language_id", lambda: 0x412)
    assert system.system_language(environ, platform) == code


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("ja-JP,en;q=0.9", "ja"),
        ("en;q=0.2, KO", "ko"),
        ("ko;q=0", "en"),
        ("", "en"),
        (";q=,", "en"),
    ],
)
def test_a_browser_s_language(header, code):
    assert browser_language(header) == code


@pytest.mark.parametrize(
    ("words", "saved", "code"),
    [
        ("games", b"", "ko"),
        ("games", b'language = "ja"', "ja"),
        ("games", 'Language = " 日本語 "'.encode("utf-16"), "ja"),
        ("games", b'language = "tlh"', "ko"),
        ("games", b"language = ", "ko"),
        ("games --lang en", b'language = "ja"', "en"),
        ("--lang=JA games", b"", "ja"),
        ("games --json", b'language = "ja"', "en"),
        ("solo --json --web", b"", "ko"),
        ("bot", b"", "en"),
        ("bot --help", b"", "ko"),
    ],
)
def test_the_flag_comes_first_and_then_the_setting(words, saved, code, tmp_path, monkeypatch):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    (tmp_path / "settings.toml").write_bytes(saved)
    assert not [word for word in choose_language(words.split()) if "lang" in word]
    assert laptop_language() == code


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("games --lang xx", "invalid choice: 'xx'"),
        ("games --lang", "expected one argument"),
        ("solo --l zz", "argument --level"),
        ("score --lang ko", "다음 인수가 필요합니다: FILE"),
        ("games --zz --lang ja", "不明な引数：--zz"),
    ],
)
def test_bad_words_are_refused_in_the_language(words, said, capsys):
    assert main(words.split()) == 2
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(("code", "start"), [("ko", "사용법: "), ("ja", "使い方: ")])
def test_help_fits_the_terminal(code, start, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        main(["--lang", code, "--help"])
    said = capsys.readouterr().out
    assert said.startswith(start) and max(map(cells, said.splitlines())) <= 80


def test_json_is_the_same_in_every_language(tmp_path, capsys):
    players = [
        {"routes": [["뮌헨", "vienna"]], "tickets": [["パリ", "Wien"]]},
        {"routes": [], "tickets": []},
    ]
    (file := tmp_path / "game.jsonl").write_text(json.dumps({"players": players}))
    said = set()
    for code in ("en", "ko", "ja"):
        assert main(["score", str(file), "--map", "europe", "--json", "--lang", code]) == 0
        said.add(capsys.readouterr().out)
    assert len(said) == 1 and re.search(r'"Munchen", "Wien"', said.pop())


def test_a_game_by_lines_changes_its_language_and_takes_words_as_they_are_shown(tmp_path):
    lines = "all\nlanguage\nlanguage ja\ndraw 山札 山札\nroutes ちぇるしー\nquit\n"
    done = subprocess.run(
        [sys.executable, "-m", "p2p_ttr", "solo", "--map", "new-york", "--seed", "1", "--plain"],
        input=lines,
        env=environment(tmp_path) | {"LANG": "ko_KR.UTF-8"},
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    korean, japanese = done.stdout.split("言語：日本語。")
    assert "내 차례입니다." in korean and "language ja (日本語)" in korean
    assert "\nチェルシー" in japanese and re.search("山札から.*1枚を引きました。", japanese)
    assert (done.returncode, setting("language")) == (0, "ja")
