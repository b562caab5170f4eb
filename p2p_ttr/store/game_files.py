"""Opens a seat's record and journal for play, and saves what can be saved of damaged ones."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from engine.phrases import clause, phrase, sentences, term
from p2p_ttr.deck import Spread
from p2p_ttr.errors import Failure
from p2p_ttr.store.disk import saving
from p2p_ttr.store.entry_file import Damage, EntryWriter, Torn, read_entries, write_entries
from p2p_ttr.store.seat_folder import JOURNAL, RECORD, SECRETS, SeatFolder
from p2p_ttr.table import Identity, Past, Replica, Roster
from p2p_ttr.table.log.restore import restore
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.messages import Journalled


@dataclass
class GameFiles:
    replica: Replica
    identity: Identity | None  # a watcher has none
    record: EntryWriter
    journal: EntryWriter
    past: Past = field(default_factory=Past)
    reports: list[str] = field(default_factory=list)

    def close(self) -> None:
        self.record.close()
        self.journal.close()


def read_headers(folder: Path) -> Iterator[bytes]:
    """Both files begin with it, so that either may be lost. The journal's is surely our own."""
    for name, kind in ((JOURNAL, "journal"), (RECORD, "record")):
        with suppress(Damage):
            yield from islice(read_entries(folder / name, kind), 1)


def start_game(
    folder: SeatFolder, roster: Roster, spread: Spread, resumed: bool = False
) -> GameFiles:
    """A `resumed` folder may be a copy from before a game in which its seat has since moved."""
    folder.update(title=roster.board.title)
    write_entries(folder.journal, "journal", [roster.raw])
    write_entries(folder.record, "record", [roster.raw])
    identity = _identity(folder, roster)
    replica = Replica(roster, identity, spread)
    writers = EntryWriter(folder.record), EntryWriter(folder.journal)
    return GameFiles(replica, identity, *writers, Past(reopened=resumed))


def reopen_game(folder: SeatFolder, spread: Spread) -> GameFiles:
    roster = _own_roster(folder)
    identity = _identity(folder, roster)
    record = _Salvage(folder.record, "record", roster)
    journal = _Salvage(folder.journal, "journal", roster)
    found = restore(roster, identity, record.entries, spread)
    if found.fault:
        record.fail(found.sound, found.fault)
    for number, raw in enumerate(journal.entries):
        if not _is_own(found.replica, raw):
            journal.fail(number, phrase("it is not a message of this seat"))
            break
    if journal.damage:
        folder.update(doubtful=True)
        folder.save_notes()  # before the journal is mended, and no longer shows the damage
    reports = [*record.reports(), *journal.reports()]
    reports += [verdict.sentence(roster) for verdict in found.verdicts]
    if found.undone:
        reports.append(
            phrase("The game goes back to that step, since the others may have seen another.")
        )
    past = Past(journal.entries, not folder.notes.doubtful, found.verdicts, reopened=True)
    writers = record.writer(found.entries), journal.writer(journal.entries)
    return GameFiles(found.replica, identity, *writers, past, reports)


def _own_roster(folder: SeatFolder) -> Roster:
    path = str(folder.path)
    trouble = phrase("The start of the game in {path} is damaged.", path=path)
    for header in read_headers(folder.path):
        try:
            roster = Roster(header)
        except Malformed as error:
            cause = clause(error)
            trouble = phrase(
                "The start of the game in {path} can't be used: {cause}.", path=path, cause=cause
            )
            continue
        if folder.notes.watching or _identity(folder, roster):
            return roster
        trouble = phrase(
            "The start of the game in {path} has no seat for the {file} beside it.",
            path=path,
            file=SECRETS,
        )
    advice = phrase(
        "Copy another player's {file} of this game there, and resume again.", file=RECORD
    )
    raise Failure(sentences([trouble, advice]))


def _identity(folder: SeatFolder, roster: Roster) -> Identity | None:
    identity = Identity(folder.secrets.signing, folder.secrets.seed)
    return None if roster.peer_of(identity) is None else identity


def _is_own(replica: Replica, raw: bytes) -> bool:
    try:
        signed, body = replica.roster.open(raw)
    except Malformed:
        return False
    return signed.author == replica.me and isinstance(body, Journalled)


class _Salvage:
    """The entries of a file, after its header and up to any damage."""

    def __init__(self, path: Path, kind: str, roster: Roster) -> None:
        self.entries: list[bytes] = []
        self.damage: Damage | None = None
        self._path, self._kind, self._header = path, kind, roster.raw
        self._has_header = False
        try:
            entries = read_entries(path, kind)
            if next(entries, None) != roster.raw:
                raise Damage(phrase("it is not this game's header"))
            self._has_header = True
            for entry in entries:
                self.entries.append(entry)
        except Damage as damage:
            self.damage = damage

    def fail(self, sound: int, cause: str) -> None:
        del self.entries[sound:]
        self.damage = Damage(cause)

    def reports(self) -> list[str]:
        if self.damage is None or (isinstance(self.damage, Torn) and self._has_header):
            return []
        kind, cause = term("file", self._kind), self.damage
        if self._has_header:
            damaged = phrase(
                "The game's {kind} is damaged at entry {number}: {cause}.",
                kind=kind,
                number=len(self.entries) + 1,
                cause=cause,
            )
        else:
            damaged = phrase(
                "The game's {kind} is damaged at its start: {cause}.", kind=kind, cause=cause
            )
        return [sentences([damaged, phrase("What follows is being mended from the other copies.")])]

    def writer(self, entries: list[bytes]) -> EntryWriter:
        """Goes on after `entries`. A damaged file is kept beside the new one."""
        if self.reports() and self._path.is_file():
            with saving(self._path):
                shutil.copy(self._path, self._path.with_suffix(".damaged"))
        if self.damage or entries != self.entries:
            write_entries(self._path, self._kind, [self._header, *entries])
        return EntryWriter(self._path)
