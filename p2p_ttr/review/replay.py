"""A finished game, move by move, with all hands open."""

from dataclasses import dataclass
from pathlib import Path

from engine import Board
from engine.phrases import phrase, sentences
from engine.state import Holding, State
from p2p_ttr.client.colours import TRAIN_COLOURS, TrainColour, seat_colours
from p2p_ttr.client.news import EventReader, News, Tone
from p2p_ttr.client.standings import Result
from p2p_ttr.errors import Failure
from p2p_ttr.program import own_command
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
    news: tuple[News, ...]


@dataclass(frozen=True, slots=True)
class Replay:
    board: Board
    names: tuple[str, ...]
    moments: tuple[Moment, ...]  # the deal, and then one for each move
    result: Result
    game: str = ""
    colours: tuple[TrainColour, ...] = TRAIN_COLOURS  # by seat
    event_steps: tuple[int, ...] = ()  # the step of each event in the game's log


def verified(path: Path, *, for_review: bool = False) -> tuple[Replica, Result]:
    """Raises Failure unless the record is sound, and whole to the end of the game."""
    with proof_workers() as workers:
        checked = check_record(path, workers.map)
        replica = checked.replica
        if replica.round is None:
            return replica, result_of(replica, checked.verdicts)
    if checked.verdicts:
        raise Failure(sentences(verdict.sentence(replica.roster) for verdict in checked.verdicts))
    notes = read_notes(path.parent)
    cause = (
        phrase(
            "Either this laptop left early, or entries are lost. "
            "Ask a player who stayed for a copy."
        )
        if notes.finished or notes.watching
        else phrase(
            "Either the game is unfinished (`{command} resume` goes on with it), "
            "or entries are lost.",
            command=own_command(),
        )
    )
    short = phrase(
        "The record is sound for its {count} steps, but ends before the game does.",
        count=replica.step,
    )
    hidden = phrase("Only a finished game has a review, which would show hidden cards.")
    raise Failure(sentences([hidden, short, cause] if for_review else [short, cause]))


def open_replay(game: str, *, for_review: bool = False) -> Replay:
    replica, result = verified(find_record(game), for_review=for_review)
    roster = replica.roster
    events = EventReader(roster.board, result.names, open_hands=True)
    dealt = News(-1, Tone.GAME, phrase("Cards and tickets were dealt."))
    moments = []
    for now, _ in open_hands(replica.protocol_state):
        if not now.needs:
            news = tuple(item.public for item in events.read(now.state, now.holdings))
            holdings = tuple(holding and holding.copy() for holding in now.holdings)
            moments.append(Moment(now.state.copy(), holdings, news or (dealt,)))
    colours = seat_colours([seat.colour for seat in roster.seats])
    return Replay(
        roster.board,
        result.names,
        tuple(moments),
        result,
        roster.game.hex(),
        colours,
        tuple(replica.event_steps),
    )
