"""A finished game, move by move, with all hands open."""

from engine import View
from engine.phrases import phrase, sentences, series, term
from engine.state import Holding
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.snapshot import SeatInfo
from p2p_ttr.review.replay import Moment, Replay
from p2p_ttr.review.shared import ReplayAtReview
from p2p_ttr.ui.plain import reports
from p2p_ttr.ui.plain.console import Console
from p2p_ttr.ui.plain.questions import NotUnderstood, folded, not_understood, number_in
from p2p_ttr.ui.plain.review import REVIEW_HELP

_HELP = phrase(
    "Press Enter for the next move, or type back, a move's number, start, end, all, hands, "
    "players, cards, routes, routes CITY, score, review, web or quit."
)


def step_through(replay: Replay, console: Console) -> None:
    """When piped input ends, the rest of the game is told."""
    count, at = len(replay.moments), 0
    title, names = term("map", replay.board.title), series(replay.names)
    console.say(
        tr("{title}: {names}. {count} moves.", title=title, names=names, count=count), _HELP
    )
    console.say(*_move(replay, at))
    console.review.offer(replay)
    if isinstance(replay, ReplayAtReview):
        console.say(*console.review.begin(replay))
    while (line := console.ask()) is not None:
        word, _, rest = folded(line).partition(" ")
        if word in ("quit", "q", "exit"):
            return
        if word == "web":
            console.open_page()
            continue
        try:
            if moves := _moves_asked(word, at, count):
                at = moves[-1]
                console.say(*(text for move in moves for text in _move(replay, move)))
            else:
                console.say(*_look(replay, replay.moments[at], word, rest))
        except NotUnderstood as error:
            console.say(not_understood(error))
    if not console.interactive:
        console.say(*(text for move in range(at + 1, count) for text in _move(replay, move)))


def _moves_asked(word: str, at: int, count: int) -> list[int]:
    last = count - 1
    if word in ("", "next", "n"):
        return [min(at + 1, last)]
    if word in ("back", "b"):
        return [max(at - 1, 0)]
    if word in ("start", "first", "end", "last"):
        return [0 if word in ("start", "first") else last]
    if word == "all":
        return list(range(min(at + 1, last), count))
    place = number_in(word, count)
    return [] if place is None else [place]


def _move(replay: Replay, at: int) -> list[str]:
    lines = [f"{at + 1}. {shown(sentences(item.text for item in replay.moments[at].news))}"]
    return lines + (
        reports.result_lines(replay.result, replay.names) if at == len(replay.moments) - 1 else []
    )


def _look(replay: Replay, moment: Moment, word: str, rest: str) -> list[str]:
    view = View(moment.state, None, Holding())
    match word:
        case "hands" | "hand" | "tickets":
            seats = range(len(replay.names))
            hands = (reports.open_hand(moment, seat, replay.names[seat]) for seat in seats)
            return [line for hand in hands for line in hand]
        case "players":
            return reports.players(view, [SeatInfo(name) for name in replay.names])
        case "cards":
            return reports.piles(view)
        case "routes":
            return reports.routes(view, replay.names, rest)
        case "score":
            return reports.result_lines(replay.result, replay.names)
        case "help" | "?":
            return [_HELP, REVIEW_HELP]
    raise NotUnderstood(_HELP)
