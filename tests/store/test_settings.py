import unicodedata

import pytest

from p2p_ttr.errors import BadInput
from p2p_ttr.store.settings import remember_name, remembered_name

TEXT = 'format = 1\nname = "Zoë"\n'


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.toml"


@pytest.mark.parametrize("name", ["Ann", 'a "b" \\c', "김하늘", "🚂"])
def test_a_name_is_remembered(name, home):
    remember_name(name)
    assert remembered_name() == name


def test_with_no_file_it_is_the_login_name(home, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ann")
    assert remembered_name() == "Ann"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace("name", "Name").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        '# mine\nname = " Zoë\\u001b "'.encode(),
    ],
)
def test_the_file_reads_alike_however_it_was_saved(data, path):
    path.write_bytes(data)
    assert remembered_name() == "Zoë"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"name = Ann", "line 1.*Put names and words in quotes"),
        (b"name = 7", "must be in quotes"),
        (TEXT.encode("cp1252"), "older encoding"),
        (b"name = " + b"[" * 3000, "can't be read"),
        (b"#" * 5000, "over the limit"),
        (b'format = 2\nname = "Ann"', "is in format 2. Update ttr-peer"),
    ],
    ids=["bare", "number", "old encoding", "deep", "large", "later"],
)
def test_a_file_that_cant_be_used_gets_a_sentence_and_is_not_overwritten(data, cause, path):
    path.write_bytes(data)
    with pytest.raises(BadInput, match=cause) as refusal:
        remembered_name()
    assert str(path) in str(refusal.value)
    remember_name("Bob")
    assert path.read_bytes() == data


@pytest.mark.parametrize("named", ['Name = "Zoë"  # me\n', ""])
def test_other_keys_and_comments_outlive_a_new_name(named, path):
    rest = '# mine\nlanguage = "ko"\n\n[later]\nname = "not me"\nsizes = [1, 2]\n'
    path.write_text(f"format = 1\n{named}{rest}", encoding="utf-8")
    remember_name("Bob")
    assert remembered_name() == "Bob"
    lines = path.read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if "Bob" not in line] == ["format = 1", *rest.splitlines()]


@pytest.mark.parametrize(
    "text", [f"```toml\n{TEXT}```", "name\u00a0=\u00a0“Zoë”", 'format = "1"\nname\u3000＝ "Zoë"']
)
def test_a_file_as_it_is_typed_or_pasted_is_read_and_can_be_changed(text, path):
    path.write_text(text, "utf-8")
    assert remembered_name() == "Zoë"
    remember_name("Bob")
    assert remembered_name() == "Bob"
