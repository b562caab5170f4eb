"""What a later release wrote is left alone, and its reader is told to update."""

import json

import msgpack
import pytest

from p2p_ttr.errors import Failure
from p2p_ttr.store.entry_file import first_line, framed, write_entries
from p2p_ttr.store.games import unreadable_games
from p2p_ttr.store.records import check_record
from p2p_ttr.store.seat_folder import NOTES, SECRETS, Notes, SeatFolder, Secrets
from p2p_ttr.wire.errors import LaterProtocol
from p2p_ttr.wire.headers import LATEST_PROTOCOL
from p2p_ttr.wire.roster import Roster
from tests.table.party import Party

LATER = LATEST_PROTOCOL + 1


def later_header(fields=3):
    return msgpack.packb(["Header", LATER, *[{"new": [1]}] * fields])


@pytest.fixture
def folder(home):
    seat = SeatFolder.create(Secrets.new("a-b-c"), Notes(name="Ann"))
    seat.close()
    return seat


@pytest.mark.parametrize("fields", [0, 3, 40])
def test_a_later_header_is_known_whatever_its_fields(fields):
    with pytest.raises(LaterProtocol, match=f"protocol {LATER}. Update ttr-peer"):
        Roster(later_header(fields))


def test_a_later_record_asks_for_an_update(folder):
    write_entries(folder.record, "record", [later_header()])
    with pytest.raises(Failure, match=f"format {LATER}. Update ttr-peer"):
        check_record(folder.record)
    assert ["Update ttr-peer" in line for line in unreadable_games()] == [True]


def test_a_record_must_hold_the_header_that_its_first_line_names(folder):
    folder.record.write_bytes(first_line("record", 1) + framed(later_header()))
    with pytest.raises(Failure, match="not in the format that it names"):
        check_record(folder.record)


def test_a_record_is_written_in_the_format_of_its_game(tmp_path):
    party = Party(2)
    line = f"ttr-peer record {party.roster.protocol}\n"
    assert party.ann.save(tmp_path).read_bytes().startswith(line.encode())


@pytest.mark.parametrize("name", [NOTES, SECRETS])
def test_later_notes_and_secrets_are_not_overwritten(folder, name):
    later = json.dumps({"format": 99, "name": ["in", "another", "form"]})
    (folder.path / name).write_text(later)
    for _ in range(2):  # the first try leaves no lock behind
        with pytest.raises(Failure, match=r"format 99\. Update ttr-peer"):
            SeatFolder(folder.path)
    assert (folder.path / name).read_text() == later
