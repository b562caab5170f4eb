"""Seat folders on disk, filled from games that were played in memory."""

from contextlib import closing, contextmanager

from p2p_ttr.store.entry_file import read_entries, write_entries
from p2p_ttr.store.game_files import reopen_game, start_game
from p2p_ttr.store.seat_folder import FORMAT, Notes, SeatFolder, Secrets


def new_folder(peer):
    secrets = Secrets(FORMAT, peer.identity.signing, peer.identity.seed, bytes(32), "code")
    return SeatFolder.create(secrets, Notes(name=peer.name))


def save_seat(peer):
    with closing(new_folder(peer)) as folder:
        with closing(start_game(folder, peer.party.roster, map)) as files:
            for entry in peer.record:
                files.record.append(entry)
            for message in peer.journal:
                files.journal.append(message)
        folder.update(finished=peer.replica.round is None)
    return folder.path


@contextmanager
def reopened(path):
    with closing(SeatFolder(path)) as folder, closing(reopen_game(folder, map)) as files:
        yield files


def edit_entries(path, change):
    """With the checksums made anew. The header is entry 0."""
    entries = list(read_entries(path, path.stem))
    change(entries)
    write_entries(path, path.stem, entries)


def flip_byte(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 1
    path.write_bytes(data)
