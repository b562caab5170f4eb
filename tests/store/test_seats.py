"""The folders of seats: their secrets, their locks, and how a game is found among them."""

import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.store.games import find_record, open_seat, saved_games
from p2p_ttr.store.seat_folder import Notes, SeatFolder, SeatInUse, Secrets
from tests.store.saved import flip_byte, reopened, save_seat
from tests.table.party import Party

pytestmark = pytest.mark.usefixtures("fast", "home")


def unfinished(seed=0):
    party = Party(2, seed)
    return party.pause_at_turn(party.ann)


@pytest.mark.skipif(os.name != "posix", reason="file modes are those of POSIX")
def test_only_the_record_can_be_read_by_others_whatever_the_umask():
    umask = os.umask(0)
    try:
        folder = save_seat(unfinished().ann)
        flip_byte(folder / "journal.ttr", -1)
        with reopened(folder):
            modes = {path.name: path.stat().st_mode & 0o777 for path in folder.glob("*.*")}
    finally:
        os.umask(umask)
    private = ("secrets.json", "notes.json", "journal.ttr", "journal.damaged")
    assert modes == {"record.ttr": 0o644, **dict.fromkeys(private, 0o600)}


def test_the_record_of_an_unfinished_game_holds_no_secret():
    ann = unfinished().ann
    record = (save_seat(ann) / "record.ttr").read_bytes()
    key = ann.identity.card_key.to_bytes(32, "little")
    assert not any(secret in record for secret in (ann.identity.seed, ann.identity.signing, key))


def test_a_second_process_is_kept_off_a_seat_until_the_first_is_killed():
    folder = save_seat(unfinished().ann)
    hold = "from p2p_ttr.store.games import open_seat; seat = open_seat(); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-u", "-c", hold], **pipes) as first:
        try:
            assert first.stdout.readline()
            with pytest.raises(SeatInUse, match="already open in another window"):
                open_seat()
        finally:
            first.kill()
    with closing(open_seat()) as seat:
        assert seat.path == folder


def test_two_players_under_one_home_each_get_their_own_seat():
    party = unfinished()
    folders = {peer.name: save_seat(peer) for peer in party.peers}
    assert {(game.id, game.me) for game in saved_games()} == {
        (party.roster.game.hex(), name) for name in ("Ann", "Eve")
    }
    for name, folder in folders.items():
        with closing(open_seat(name=name.upper())) as seat:
            assert seat.path == folder
            with pytest.raises(SeatInUse):
                open_seat(name=name)
    with closing(open_seat()) as first, closing(open_seat()) as second:
        assert {first.path, second.path} == set(folders.values())
        with pytest.raises(SeatInUse):
            open_seat()


def test_resume_takes_the_latest_unfinished_game():
    peers = [unfinished(0).ann, unfinished(1).ann, Party(2, 2).finish().ann]
    folders = [save_seat(peer) for peer in peers]
    for age, folder in enumerate(folders):
        os.utime(folder / "record.ttr", (10**9, 10**9 + age))
    with closing(open_seat()) as seat:
        assert seat.path == folders[1]


def test_a_game_is_named_by_the_start_of_its_id_or_by_a_path(tmp_path):
    parties = {}
    for seed in range(17):
        party = Party(2, seed)
        parties.setdefault(party.roster.game.hex()[0], []).append(party)
    letter, (one, other, *_) = next(item for item in parties.items() if len(item[1]) > 1)
    record, _ = (save_seat(party.ann) / "record.ttr" for party in (one, other))
    for name in one.roster.game.hex(), f" {one.roster.game.hex()[:8].upper()} ", record.parent:
        assert find_record(str(name)) == record
    with pytest.raises(BadInput, match="Give more of the id"):
        find_record(letter)
    for name in "", "nothing", "a\0b", "x" * 5000, "~nobody-at-all/record.ttr":
        with pytest.raises(BadInput, match="There is no saved game"):
            find_record(name)
    with pytest.raises(BadInput, match="can be verified or replayed, but not resumed"):
        open_seat(str(one.ann.save(tmp_path)))


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("", "is damaged"),
        ("[" * 50_000, "is damaged"),
        ('{"format": 1, "seed": "AAAA"}', "is damaged"),
        ('{"format": 2, "keys": []}', "is in format 2. Update ttr-peer"),
    ],
    ids=["empty", "deep", "short", "later"],
)
def test_secrets_that_cant_be_used_get_a_sentence(text, sentence):
    folder = save_seat(Party(2).ann)
    (folder / "secrets.json").write_text(text)
    with pytest.raises(Failure, match=sentence):
        open_seat()


@pytest.mark.parametrize("notes", [b"", b"\xff", json.dumps({"mesh_port": -1}).encode()])
def test_a_game_opens_without_its_notes(notes):
    ann = unfinished().ann
    folder = save_seat(ann)
    (folder / "notes.json").write_bytes(notes)
    open_seat().close()
    with reopened(folder) as files:
        assert files.replica.game.holdings == ann.replica.game.holdings


@pytest.mark.parametrize("name", ["record", "journal"])
def test_a_game_in_a_later_format_is_refused_and_left_as_it_is(name):
    party = unfinished()
    path = save_seat(party.ann) / f"{name}.ttr"
    later = path.read_bytes().replace(b" %d\n" % party.roster.protocol, b" 99\n", 1)
    path.write_bytes(later)
    for game in "", party.roster.game.hex():
        with pytest.raises(Failure, match=r"is in format 99\. Update ttr-peer"):
            open_seat(game)
    with pytest.raises(Failure, match=r"is in format 99\. Update ttr-peer"), reopened(path.parent):
        pass
    assert path.read_bytes() == later


def test_a_lobby_that_came_to_nothing_leaves_nothing_and_a_game_stays(home):
    SeatFolder.create(Secrets.new("code"), Notes(name="Ann")).discard()
    folder = save_seat(Party(2).ann)
    SeatFolder(folder).discard()
    assert list((home / "games").iterdir()) == [folder]
