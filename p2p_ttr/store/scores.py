"""A finished game's scores, kept beside its record, from which they take seconds to work out."""

from contextlib import suppress
from pathlib import Path

import msgspec

from p2p_ttr.store.disk import CannotSave, write_whole
from p2p_ttr.wire.roster import is_fit_name

SCORES = "scores.json"
_MAX_BYTES = 4000


class Scores(msgspec.Struct, frozen=True):
    game: str  # its id, in case another record is put in the folder
    names: tuple[str, ...]  # of those who finished the game in each seat
    totals: tuple[int, ...]
    winners: tuple[int, ...]


def read_scores(folder: Path, game: str, seats: int) -> Scores | None:
    """None if the file is missing, or does not fit."""
    try:
        with (folder / SCORES).open("rb") as file:
            scores = msgspec.json.decode(file.read(_MAX_BYTES), type=Scores)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return None
    fits = len(scores.totals) == len(scores.names) == seats and set(scores.winners) <= set(
        range(seats)
    )
    fits &= all(map(is_fit_name, scores.names))
    return scores if fits and scores.winners and scores.game == game else None


def keep_scores(folder: Path, scores: Scores) -> None:
    """Neither fails nor waits."""
    with suppress(CannotSave):
        write_whole(folder / SCORES, msgspec.json.encode(scores), patience=0)
