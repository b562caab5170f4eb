import struct
from contextlib import closing
from zlib import crc32

import pytest

from p2p_ttr.errors import Failure
from p2p_ttr.store.entry_file import (
    MAX_ENTRY,
    Damage,
    EntryWriter,
    Torn,
    first_line,
    read_entries,
    write_entries,
)

ENTRIES = [b"header", b"", b"one", bytes(range(40))]


def read(path):
    found = []
    try:
        for entry in read_entries(path, "record"):
            found.append(entry)
    except (Damage, Failure) as error:
        return found, error
    return found, None


@pytest.fixture
def path(tmp_path):
    write_entries(tmp_path / "record.ttr", "record", ENTRIES[:1])
    with closing(EntryWriter(tmp_path / "record.ttr")) as writer:
        for entry in ENTRIES[1:]:
            writer.append(entry)
    return tmp_path / "record.ttr"


def test_a_file_cut_anywhere_gives_its_whole_entries(path):
    data, clean_ends = path.read_bytes(), []
    for size in range(len(first_line("record")), len(data) + 1):
        path.write_bytes(data[:size])
        found, error = read(path)
        assert found == ENTRIES[: len(found)]
        if not isinstance(error, Torn):
            clean_ends.append((len(found), error))
    assert clean_ends == [(count, None) for count in range(len(ENTRIES) + 1)]


def test_any_changed_bit_is_damage_and_is_never_taken_for_a_torn_end(path):
    data = path.read_bytes()
    for at in range(len(data)):
        for bit in range(8):
            path.write_bytes(data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :])
            found, error = read(path)
            assert error and not isinstance(error, Torn)
            assert found == ENTRIES[: len(found)] != ENTRIES


def test_an_entry_that_claims_too_much_is_not_read(path):
    length = struct.pack("<I", MAX_ENTRY + 1)
    path.write_bytes(first_line("record") + length + struct.pack("<II", crc32(length), 0))
    assert "length is damaged" in str(read(path)[1])


def test_a_later_format_is_refused_with_a_sentence(path):
    path.write_bytes(b"ttr-peer record 99\nanything")
    assert str(read(path)[1]) == f"{path} is in format 99. Update ttr-peer to open it."
