"""A finished game, move by move, with all hands open."""

from dataclasses import dataclass
from pathlib import Path

from engine import Board
from engine.events import Event
from engine.state import Holding, State
from p2p_ttr.advice import own_command
from p2p_ttr.client.snapshot import Result
from p2p_ttr.client.wording import Narrator
from p2p_ttr.errors import Failure
from p2p_ttr.review.results import result_of
from p2p_ttr.review.workers import proof_workers
from p2p_ttr.store.games import find_record
from p2p_ttr.store.records import check_record
from p2p_ttr.store.seat_folder import read_notes
from p2p_ttr.table import Replica
from p2p_ttr.table.log.audit import open_hands


@dataclass(frozen=True, slots=True)
class Moment:
    state: State
    holdings: tuple[Holding | None, ...]  # None where a peer did not reveal its seed
    text: tuple[str, ...]
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Replay:
    board: Board
    names: tuple[str, ...]
    frames: tuple[Moment, ...]  # the deal, and then one for each move
    result: Result
    game: str = ""


def verified(path: Path) -> tuple[Replica, Result]:
    """Raises Failure unless the record is sound, and whole to the end of the game."""
    with proof_workers() as workers:
        checked = check_record(path, workers.map)
        replica = checked.replica
        if replica.round is None:
            return replica, result_of(replica, checked.verdicts)
    if checked.verdicts:
        raise Failure(" ".join(verdict.sentence(replica.roster) for verdict in checked.verdicts))
    notes = read_notes(path.parent)
    cause = (
        "Either this laptop left early, or entries are lost. Ask a player who stayed for a copy."
        if notes.finished or notes.watching
        else f"Either the game is unfinished (`{own_command()} resume` goes on with it), "
        "or entries are lost."
    )
    raise Failure(
        f"The record is sound for its {replica.step} steps, but ends before the game does. {cause}"
    )


def open_replay(game: str) -> Replay:
    replica, result = verified(find_record(game))
    roster = replica.roster
    narrator = Narrator(roster.board, roster.names)
    frames = []
    for now, _ in open_hands(replica.protocol_state):
        if not now.needs:
            lines = list(narrator.news(now.state, now.holdings))
            holdings = tuple(holding and holding.copy() for holding in now.holdings)
            text = tuple(line.text for line in lines) or ("Cards and tickets were dealt.",)
            frames.append(Moment(now.state.copy(), holdings, text, tuple(x.event for x in lines)))
    return Replay(roster.board, roster.names, tuple(frames), result, roster.game.hex())
