"""A finished game, move by move, with all hands open."""

from engine import View
from engine.payments import as_cards, cards_text
from engine.state import Holding
from p2p_ttr.client.snapshot import SeatInfo
from p2p_ttr.review.replay import Moment, Replay
from p2p_ttr.ui.plain import reports
from p2p_ttr.ui.plain.console import Console
from p2p_ttr.ui.plain.questions import NotUnderstood, folded, number_in
from p2p_ttr.ui.plain.scores import result_lines

_HELP = (
    "Press Enter for the next move, or type back, a move's number, start, end, all, hands, "
    "players, cards, routes, routes CITY, score or quit."
)


def step_through(replay: Replay, console: Console) -> None:
    """When piped input ends, the rest of the game is told."""
    count, at = len(replay.moments), 0
    console.say(f"{replay.board.title}: {', '.join(replay.names)}. {count} moves.", _HELP)
    console.say(*_move(replay, at))
    while (line := console.ask()) is not None:
        word, _, rest = folded(line).partition(" ")
        if word in ("quit", "q", "exit"):
            return
        try:
            if moves := _moves_asked(word, at, count):
                at = moves[-1]
                console.say(*(text for move in moves for text in _move(replay, move)))
            else:
                console.say(*_look(replay, replay.moments[at], word, rest))
        except NotUnderstood as error:
            console.say(f"Not understood. {error}")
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
    lines = [f"{at + 1}. {' '.join(item.text for item in replay.moments[at].news)}"]
    return lines + (
        result_lines(replay.result, replay.names) if at == len(replay.moments) - 1 else []
    )


def _look(replay: Replay, frame: Moment, word: str, rest: str) -> list[str]:
    view = View(frame.state, None, Holding())
    match word:
        case "hands" | "hand" | "tickets":
            seats = range(len(replay.names))
            return [line for seat in seats for line in _secrets(frame, seat, replay.names[seat])]
        case "players":
            return reports.players(view, [SeatInfo(name) for name in replay.names])
        case "cards":
            return reports.piles(view)
        case "routes":
            return reports.routes(view, replay.names, rest)
        case "score":
            return result_lines(replay.result, replay.names)
        case "help" | "?":
            return [_HELP]
    raise NotUnderstood(_HELP)


def _secrets(frame: Moment, seat: int, name: str) -> list[str]:
    holding = frame.holdings[seat]
    if holding is None:
        return [f"{name}: this hand was never opened."]
    view = View(frame.state, seat, holding)
    return [
        f"{name} holds {cards_text(as_cards(holding.hand))}.",
        *(f"  {reports.ticket_line(view, ticket)}" for ticket in view.tickets),
        *(f"  On offer: {reports.ticket_line(view, ticket)}" for ticket in view.offer),
    ]
