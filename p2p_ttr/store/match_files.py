"""Opens a seat's record and journal for play, and saves what can be saved of damaged ones."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from p2p_ttr.deck import Spread
from p2p_ttr.errors import Failure
from p2p_ttr.store.disk import saving
from p2p_ttr.store.entry_file import Damage, EntryWriter, Torn, first_line, framed, read_entries
from p2p_ttr.store.seat_folder import JOURNAL, RECORD, SeatFolder
from p2p_ttr.table import Identity, Past, Replica, Roster
from p2p_ttr.table.entries import Verdict, load_entry
from p2p_ttr.table.errors import Malformed


@dataclass
class MatchFiles:
    replica: Replica
    identity: Identity | None  # a watcher has none
    record: EntryWriter
    journal: EntryWriter
    past: Past = field(default_factory=Past)
    reports: list[str] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)

    def close(self) -> None:
        self.record.close()
        self.journal.close()


def read_header(folder: Path) -> bytes | None:
    """Both files begin with it, so that either may be lost."""
    for name, kind in ((RECORD, "record"), (JOURNAL, "journal")):
        try:
            return next(read_entries(folder / name, kind))
        except (Damage, StopIteration):
            continue
    return None


def start_match(folder: SeatFolder, roster: Roster, spread: Spread) -> MatchFiles:
    folder.update(title=roster.board.title)
    journal = EntryWriter(folder.journal, "journal", roster.raw)
    record = EntryWriter(folder.record, "record", roster.raw)
    identity = _identity(folder, roster)
    return MatchFiles(Replica(roster, identity, spread), identity, record, journal)


def reopen_match(folder: SeatFolder, spread: Spread) -> MatchFiles:
    try:
        roster = Roster(read_header(folder.path) or b"")
    except Malformed:
        raise Failure(
            f"The start of the game in {folder.path} is damaged. "
            f"Copy another player's {RECORD} there, and resume again."
        ) from None
    identity = _identity(folder, roster)
    replica = Replica(roster, identity, spread)
    verdicts: list[Verdict] = []
    steps = _Salvage(folder.record, "record", roster)
    for entry in steps:
        try:
            # We checked each proof before we saved it, and signatures still vouch for the bytes.
            verdicts += filter(None, [load_entry(replica, entry, trusted=True)])
        except Malformed as error:
            steps.damage = Damage(str(error))
    messages = []
    own = _Salvage(folder.journal, "journal", roster)
    for entry in own:
        try:
            roster.open(entry)
            messages.append(entry)
        except Malformed as error:
            own.damage = Damage(str(error))
    if own.damage:
        folder.update(doubtful=True)
    past = Past(messages, not folder.notes.doubtful, [verdict.culprit for verdict in verdicts])
    reports = [*steps.reports(), *own.reports(), *(v.sentence(roster) for v in verdicts)]
    return MatchFiles(replica, identity, steps.writer(), own.writer(), past, reports, verdicts)


def _identity(folder: SeatFolder, roster: Roster) -> Identity | None:
    identity = Identity(folder.secrets.signing, folder.secrets.seed)
    return None if roster.peer_of(identity) is None else identity


class _Salvage:
    """Yields the entries after the header, until it or its reader finds `damage`."""

    def __init__(self, path: Path, kind: str, roster: Roster) -> None:
        self.damage: Damage | None = None
        self._path, self._kind, self._header = path, kind, roster.raw
        self._entries = self._sound_bytes = 0

    def __iter__(self) -> Iterator[bytes]:
        try:
            entries = read_entries(self._path, self._kind)
            if next(entries, None) != self._header:
                raise Damage("it is not this game's header")
            self._entries = 1
            self._sound_bytes = len(first_line(self._kind) + framed(self._header))
            for entry in entries:
                yield entry
                if self.damage:
                    return
                self._entries += 1
                self._sound_bytes += len(framed(entry))
        except Damage as damage:
            self.damage = damage

    def reports(self) -> list[str]:
        if self.damage is None or isinstance(self.damage, Torn):
            return []
        return [
            f"The game's {self._kind} is damaged at entry {self._entries}: {self.damage}. "
            "What follows is being mended from the other copies."
        ]

    def writer(self) -> EntryWriter:
        if self.reports() and self._path.is_file():
            with saving(self._path):
                shutil.copy(self._path, self._path.with_suffix(".damaged"))
        return EntryWriter(self._path, self._kind, self._header, self._sound_bytes)
