"""The commands that are no moves: looking, talking, and running the table."""

from collections.abc import Callable, Mapping
from functools import partial

from engine import Action, Claim, Draw, Keep, Pass, Station, Tickets, Tunnel, View
from engine.payments import cards_text
from engine.phrases import sentences
from p2p_ttr.client.commands import (
    AskRematch,
    Command,
    Refused,
    SendChat,
    VoteOut,
    WatchInstead,
)
from p2p_ttr.client.hints import hint
from p2p_ttr.client.language import tr
from p2p_ttr.client.lobby_commands import RemoveBot, StartGame, seat_called
from p2p_ttr.client.prompt import why_not_now
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.session import Subscription
from p2p_ttr.ui.plain import announcements, lobby_commands, reports
from p2p_ttr.ui.plain.questions import NotUnderstood, folded
from p2p_ttr.ui.plain.review import REVIEW_HELP
from p2p_ttr.ui.plain.seats import SEAT_ORDERS, help_lines

_LOG_LINES = 10

Look = Callable[[Snapshot, str], list[str]]
Order = Callable[[Subscription, Snapshot, str], list[str]]


def public_view(now: Snapshot) -> View:
    if now.view is None:
        raise Refused(tr("The game has not begun."))
    return now.view


def own_view(now: Snapshot) -> View:
    view = public_view(now)
    if view.seat is None:
        raise Refused(why_not_now(now) if now.takes_part else tr("You are only watching."))
    return view


def _players(now: Snapshot, _: str) -> list[str]:
    if now.stage is Stage.LOBBY:
        return announcements.lobby(now)
    return reports.players(public_view(now), now.seats)


def _log(now: Snapshot, text: str) -> list[str]:
    if text and not (text.isdecimal() and int(text)):
        raise NotUnderstood(tr("Type log alone, or with a number of lines."))
    items = now.news[-int(text or _LOG_LINES) :]
    return [announcements.news_line(item) for item in items] or [tr("Nothing has happened yet.")]


def _rules(now: Snapshot, topic: str) -> list[str]:
    if now.board is None:
        raise Refused(tr("The map has not arrived yet."))
    return reports.rules(now.board, topic)


def _score(now: Snapshot, text: str) -> list[str]:
    return reports.result_lines(now.result, now.names) if now.result else _players(now, text)


def _hint(now: Snapshot, _: str) -> list[str]:
    action, why = hint(now)
    return [tr("Hint: {command}", command=as_command(own_view(now), action)), why]


def _help(now: Snapshot, _: str) -> list[str]:
    """The commands that make sense at this stage."""
    board, seated, over = now.board, now.takes_part, now.stage is Stage.OVER
    hosting, playing = now.lobby and now.lobby.hosting, seated and now.stage is Stage.PLAYING
    stations = playing and board and board.rules.stations
    tunnels = playing and board and any(route.tunnel for route in board.routes)
    friends, again = not now.solo, tr("score: the result again.")
    leave = tr("hand over: leave for good, and let a bot play your seat.")
    if now.laptop and not now.people:
        leave = tr("hand over: leave for good.")
    lines = [
        (hosting, tr("start: begin the game.")),
        (hosting, tr("bot, bot easy, bot hard: add a bot. unbot: remove one.")),
        (hosting, tr("map NAME or map NAME EDITION: change the map. map alone lists them.")),
        (hosting, tr("first NAME: who moves first. first lot: draw lots.")),
        (hosting, tr("order NAME NAME: the order of the seats. remove NAME: free a seat.")),
        (hosting, tr("house: list the house rules. house pieces 30: set one.")),
        (now.lobby and seated, tr("colour, colour COLOUR: see or choose the trains' colours.")),
        (now.lobby and now.lobby.to_agree is not None, tr("agree: accept the house rules.")),
        (
            playing,
            tr(
                "draw COLOUR, draw deck: take a face-up card or a blind one. "
                "Two at once: draw red deck."
            ),
        ),
        (
            playing,
            tr(
                "claim CITY CITY: parts of names will do. You may add the cards: with 2 red 1 wild."
            ),
        ),
        (playing, tr("draw tickets: get an offer, then keep 1 2, or keep all.")),
        (playing, tr("pass: only when nothing else is possible.")),
        (stations, tr("station CITY: build a station.")),
        (tunnels, tr("pay, decline: answer a tunnel's surcharge.")),
        (
            playing,
            tr("hand: your cards. tickets: yours, each with the routes that it still needs."),
        ),
        (playing, tr("afford, afford CITY, afford all: the routes that you can pay for.")),
        (
            now.view,
            tr("routes CITY: its routes and their owners. routes alone: all that are claimed."),
        ),
        (now.view, tr("cities: their names. cards: the face-up row and the piles.")),
        (now.view, tr("players: points, pieces, and who is away. log, log 30: the last moves.")),
        (playing and now.hints, tr("hint: what the hard bot would do.")),
        (playing, tr("tips on, tips off: explain each rule when it first matters.")),
        (over, sentences([again, tr("rematch: play again.")]) if seated else again),
        (over, REVIEW_HELP),
        (over and seated, tr("rematch change: play again, with another map or other rules.")),
        (now.has_company, tr("say TEXT: chat. invite: the address and code, for friends.")),
        (friends and not seated, tr("invite: the address and code, for friends.")),
        (playing and friends, tr("retire NAME: vote to go on without someone who is away.")),
        *((True, line) for line in help_lines(now)),
        (now.hold_up.left_behind_by, tr("watch: follow the game that went on without you.")),
        (playing and friends, leave),
        (
            now.is_owner,
            tr("phones: let friends play here from their phones. qr: the code to scan."),
        ),
        (True, tr("web: show this seat in the browser too.")),
        (True, tr("language: choose another language.")),
        (True, tr("rules, rules TOPIC: how to play. An empty line repeats the prompt.")),
        (True, tr("quit: leave. The game is saved.") if playing else tr("quit: leave.")),
    ]
    return [line for applies, line in lines if applies]


def as_command(view: View, action: Action) -> str:
    """The words that make this move."""
    match action:
        case Draw():
            return f"draw {'deck' if action.slot is None else view.state.row[action.slot]}"
        case Claim():
            route = view.board.routes[action.route]
            twins = {view.board.routes[twin].colour for twin in view.board.twins[route.id]}
            track = f" {route.colour}" if twins - {route.colour} else ""
            return f"claim {route}{track} with {cards_text(action.pay)}"
        case Tickets():
            return "draw tickets"
        case Keep():
            return f"keep {' '.join(str(place + 1) for place in action.places) or 'none'}"
        case Pass():
            return "pass"
        case Tunnel():
            return f"pay {cards_text(action.pay)}" if action.pay else "decline"
        case Station():
            return f"station {action.city} with {cards_text(action.pay)}"


LOOKS: Mapping[str, Look] = {
    "help": _help,
    "hand": lambda now, _: reports.hand(own_view(now)),
    "tickets": lambda now, _: reports.tickets(own_view(now)),
    "afford": lambda now, query: reports.afford(own_view(now), query),
    "routes": lambda now, query: reports.routes(public_view(now), now.names, query),
    "cities": lambda now, _: reports.cities(public_view(now), now.names),
    "cards": lambda now, _: reports.piles(public_view(now)),
    "invite": lambda now, _: (
        announcements.invitation(now) or [tr("This laptop has no invitation to give.")]
    ),
    "players": _players,
    "log": _log,
    "rules": _rules,
    "score": _score,
    "hint": _hint,
}


def _say(session: Subscription, _: Snapshot, text: str) -> list[str]:
    if not text:
        raise NotUnderstood(tr("Type say and then your message."))
    session.send(SendChat(text))
    return []


def _retire(session: Subscription, now: Snapshot, text: str) -> list[str]:
    name = lobby_commands.player_called(now, text)
    session.send(VoteOut(name))
    if seat_called(now, name).thinking:
        return [tr("You asked {name} to get on. All the others must ask too.", name=name)]
    return [tr("You voted to go on without {name}. All who stay must agree.", name=name)]


def _send(command: Command, session: Subscription, _: Snapshot, __: str) -> list[str]:
    session.send(command)
    return []


def _map(session: Subscription, now: Snapshot, text: str) -> list[str]:
    if now.stage is not Stage.LOBBY:
        return reports.routes(public_view(now), now.names, text)
    return lobby_commands.choose_map(session, now, text)


def _rematch(session: Subscription, _: Snapshot, text: str) -> list[str]:
    session.send(AskRematch(with_changes=folded(text) in ("change", "changes", "map")))
    return []


ORDERS: Mapping[str, Order] = {
    **SEAT_ORDERS,
    "say": _say,
    "retire": _retire,
    "watch": partial(_send, WatchInstead()),
    "bot": lobby_commands.bot,
    "unbot": partial(_send, RemoveBot()),
    "map": _map,
    "first": lobby_commands.first,
    "order": lobby_commands.order,
    "remove": lobby_commands.remove,
    "house": lobby_commands.house,
    "colour": lobby_commands.colour,
    "agree": lobby_commands.agree,
    "start": partial(_send, StartGame()),
    "rematch": _rematch,
}
