"""The games that are saved on this machine."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from engine.phrases import phrase, reason, sentences, series
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.program import own_command
from p2p_ttr.store.game_files import read_headers
from p2p_ttr.store.home import games_dir
from p2p_ttr.store.scores import Scores, read_scores
from p2p_ttr.store.seat_folder import JOURNAL, RECORD, SECRETS, SeatFolder, SeatInUse, read_notes
from p2p_ttr.text import MAX_NAME, clean, name_key
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.headers import read_header
from p2p_ttr.wire.roster import game_id

_LOBBY_LIFE = 2 * 24 * 3600.0  # seconds for which a seat in a lobby is worth going back to


@dataclass(frozen=True, slots=True)
class SavedGame:
    """Two players on one account have a saved game each, with the same id."""

    id: str
    record: Path
    title: str
    names: tuple[str, ...]
    me: str  # empty if I only watched
    finished: bool
    modified: float
    left: bool = False
    scores: Scores | None = None  # if they have been kept
    after: str | None = ""  # the id of the game of which it is the rematch; None in protocol 1
    links: frozenset[bytes] = frozenset()  # the link keys of its laptops

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self.names[seat] for seat in self.scores.winners) if self.scores else ()


def saved_games() -> list[SavedGame]:
    """The latest first."""
    return [game for game in _saved_seats() if game.id]


def unreadable_games() -> list[str]:
    """A sentence for each saved game that `saved_games` has to leave out."""
    return [found for found in _survey() if isinstance(found, str)]


def find_record(game: str) -> Path:
    """`game` is an id, a unique prefix of one, or the path of a record."""
    if path := _as_path(game):
        return path
    return max(_with_id(game), key=lambda saved: saved.finished and not saved.left).record


def open_seat(game: str = "", name: str = "") -> SeatFolder:
    """By default the latest unfinished game. `name` chooses among this account's seats in it."""
    if path := _as_path(game):
        if not (path.parent / SECRETS).exists():
            raise BadInput(
                phrase(
                    "{path} is a record alone, with no seat's {file} beside it. "
                    "It can be verified or replayed, but not resumed.",
                    path=path,
                    file=SECRETS,
                )
            )
        return SeatFolder(path.parent)
    seats = [seat for seat in (_with_id(game) if game else _latest_unfinished(name)) if seat.me]
    if not seats:
        raise BadInput(
            phrase(
                "You only watched that game. To watch again: {command} join --watch",
                command=own_command(),
            )
        )
    *others, last = _named(seats, name)
    for seat in others:
        try:
            return SeatFolder(seat.record.parent)
        except SeatInUse:
            continue
    return SeatFolder(last.record.parent)


def game_behind_lobby(name: str) -> str:
    """The id of the latest unfinished game, if `open_seat` would choose a lobby's seat first."""
    seats = _named(unfinished_seats(), name)
    return next((seat.id for seat in seats if seat.id), "") if seats and not seats[0].id else ""


def remove_old_lobbies() -> None:
    """A process that is killed in a lobby leaves its folder behind."""
    for secrets in games_dir().glob(f"*/{SECRETS}"):
        with suppress(OSError, Failure):
            notes = read_notes(secrets.parent)
            # With a title, or with no notes, these may be the keys to a game whose files are lost.
            if notes.name and not notes.title and _is_stale(secrets.stat().st_mtime):
                SeatFolder(secrets.parent).discard()


def _is_stale(modified: float) -> bool:
    return time.time() - modified > _LOBBY_LIFE


def _named(seats: list[SavedGame], name: str) -> list[SavedGame]:
    return [seat for seat in seats if name_key(seat.me) == name_key(name)] or seats


def unfinished_seats() -> list[SavedGame]:
    # A seat with no game yet counts too: the others may have begun just as this laptop went down.
    seats = [seat for seat in _saved_seats() if seat.me and not seat.finished]
    return [seat for seat in seats if seat.id or not _is_stale(seat.modified)]


def _latest_unfinished(name: str) -> list[SavedGame]:
    if not (seats := unfinished_seats()):
        raise Failure(_with_where_to_look(phrase("There is no unfinished game to resume.")))
    latest = _named(seats, name)[0]
    return [seat for seat in seats if seat is latest or (seat.id and seat.id == latest.id)]


def _with_id(prefix: str) -> list[SavedGame]:
    wanted = prefix.strip().lower()
    found = [game for game in saved_games() if wanted and game.id.startswith(wanted)]
    ids = sorted({game.id[:12] for game in found})
    if len({game.id for game in found}) > 1:
        raise BadInput(
            phrase(
                "Several games begin with '{start}': {ids}. Give more of the id.",
                start=wanted,
                ids=series(ids),
            )
        )
    if not found:
        none = phrase("There is no saved game or record file '{name}'.", name=clean(prefix, 200))
        raise BadInput(_with_where_to_look(none))
    return found


def _with_where_to_look(problem: str) -> str:
    advice = phrase("`{command} games` lists what is saved.", command=own_command())
    return sentences([problem, *unreadable_games()[:1], advice])


def _as_path(game: str) -> Path | None:
    try:
        path = Path(game).expanduser()
        if game and any((path / name).is_file() for name in (RECORD, SECRETS)):
            return path / RECORD
        return path if path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def _saved_seats() -> list[SavedGame]:
    seats = [found for found in _survey() if isinstance(found, SavedGame)]
    return sorted(seats, key=lambda seat: seat.modified, reverse=True)


def _survey() -> Iterator[SavedGame | str | None]:
    try:
        folders = sorted(games_dir().iterdir())
    except OSError:
        return
    for folder in folders:
        try:
            yield _describe(folder)
        except Failure as failure:
            yield reason(failure)
        except (OSError, Malformed):
            yield phrase(
                "The game in {folder} is damaged. "
                "Copy another player's {file} there, or delete the folder.",
                folder=folder,
                file=RECORD,
            )


def _describe(folder: Path) -> SavedGame | None:
    """None for what is neither a game nor a seat in somebody's lobby."""
    notes = read_notes(folder)
    files = [path for path in (folder / RECORD, folder / JOURNAL) if path.is_file()]
    if not files and not notes.doors:
        return None
    raw = [*read_headers(folder), b""][0]
    header = read_header(raw) if files else None
    names = tuple(clean(seat.name, MAX_NAME) for seat in header.seats) if header else ()
    me = "" if notes.watching else clean(notes.name, MAX_NAME) or "?"
    id_, title = game_id(raw).hex() if raw else "", clean(notes.title, 60)
    modified = (files[0] if files else folder / SECRETS).stat().st_mtime
    game = SavedGame(id_, folder / RECORD, title, names, me, notes.finished, modified, notes.left)
    if header is None:
        return game
    scores = read_scores(folder, id_, len(names))
    return replace(
        game,
        names=scores.names if scores else names,
        scores=scores,
        after=None if header.protocol == 1 else (header.after or b"").hex(),
        links=frozenset(member.link_key for member in header.members),
    )
