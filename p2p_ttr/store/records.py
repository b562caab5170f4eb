"""Checks a record from anywhere, with no secrets: signatures, proofs, rules and seeds."""

from dataclasses import dataclass
from pathlib import Path

from engine.phrases import clause, phrase
from p2p_ttr.deck import Spread
from p2p_ttr.errors import Failure
from p2p_ttr.store.entry_file import Damage, read_entries
from p2p_ttr.table import Replica, Roster
from p2p_ttr.table.log.entries import Verdict, load_entry
from p2p_ttr.wire.errors import Malformed


@dataclass(frozen=True, slots=True)
class CheckedRecord:
    replica: Replica
    verdicts: tuple[Verdict, ...]


def check_record(path: Path, spread: Spread = map) -> CheckedRecord:
    """Raises Failure at the first entry that is not sound. The game may be unfinished."""
    replica: Replica | None = None
    verdicts: list[Verdict] = []
    sound = 0
    try:
        for entry in read_entries(path, "record"):
            if replica is None:
                replica = Replica(Roster(entry), spread=spread)
            elif verdict := load_entry(replica, entry):
                if any(earlier.culprit == verdict.culprit for earlier in verdicts):
                    raise Damage(phrase("it accuses a player a second time"))
                verdicts.append(verdict)
            sound += 1
        if replica is None:
            raise Damage(phrase("the file has no header"))
    except (Damage, Malformed) as error:
        raise Failure(_not_valid(path, sound, clause(error))) from None
    return CheckedRecord(replica, tuple(verdicts))


def _not_valid(path: Path, entry: int, cause: str) -> str:
    if not entry:
        return phrase(
            "{path} is not a valid record, at its start: {cause}. "
            "Ask another player for their copy.",
            path=path,
            cause=cause,
        )
    return phrase(
        "{path} is not a valid record, at entry {number}: {cause}. "
        "Ask another player for their copy.",
        path=path,
        number=entry,
        cause=cause,
    )
