"""The commands that are no moves: looking, talking, and running the table."""

from collections.abc import Callable, Mapping

from engine import Action, Claim, Draw, Keep, Pass, Station, Tickets, Tunnel, View
from engine.payments import cards_text
from maps import MapError, built_in_maps, load_map
from p2p_ttr import bots
from p2p_ttr.client.commands import (
    AddBot,
    AskRematch,
    ChooseFirst,
    ChooseMap,
    Refused,
    RemoveBot,
    SendChat,
    StartGame,
    VoteOut,
)
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.session import Subscription
from p2p_ttr.text import name_key
from p2p_ttr.ui.plain import narrator, reports
from p2p_ttr.ui.plain.help import help_lines
from p2p_ttr.ui.plain.questions import NotUnderstood, folded
from p2p_ttr.ui.plain.scores import result_lines

_LOG_LINES = 10

Look = Callable[[Snapshot, str], list[str]]
Order = Callable[[Subscription, Snapshot, str], list[str]]


def public_view(now: Snapshot) -> View:
    if now.view is None:
        raise Refused("The game has not begun.")
    return now.view


def own_view(now: Snapshot) -> View:
    view = public_view(now)
    if view.seat is None:
        raise Refused("You are only watching.")
    return view


def _players(now: Snapshot, _: str) -> list[str]:
    if now.stage is Stage.LOBBY:
        return narrator.lobby(now)
    return reports.players(public_view(now), now.seats)


def _log(now: Snapshot, text: str) -> list[str]:
    if text and not (text.isdecimal() and int(text)):
        raise NotUnderstood("Type log alone, or with a number of lines.")
    items = now.news[-int(text or _LOG_LINES) :]
    return [narrator.feed_line(item) for item in items] or ["Nothing has happened yet."]


def _rules(now: Snapshot, topic: str) -> list[str]:
    if now.board is None:
        raise Refused("The map has not arrived yet.")
    return reports.rules(now.board, topic)


def _score(now: Snapshot, text: str) -> list[str]:
    return result_lines(now.result, now.names) if now.result else _players(now, text)


def _hint(now: Snapshot, _: str) -> list[str]:
    if not now.solo:
        raise Refused("Hints are for solo games.")
    if now.asked is None:
        raise Refused("You have nothing to decide now.")
    view = own_view(now)
    action, reason = bots.hint(view)
    return [f"Hint: {as_command(view, action)}", reason]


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
    "help": lambda now, _: help_lines(now),
    "hand": lambda now, _: reports.hand(own_view(now)),
    "tickets": lambda now, _: reports.tickets(own_view(now)),
    "afford": lambda now, query: reports.afford(own_view(now), query),
    "routes": lambda now, query: reports.routes(public_view(now), now.names, query),
    "cities": lambda now, _: reports.cities(public_view(now), now.names),
    "cards": lambda now, _: reports.piles(public_view(now)),
    "invite": lambda now, _: narrator.invitation(now) or ["This laptop has no invitation to give."],
    "players": _players,
    "log": _log,
    "rules": _rules,
    "score": _score,
    "hint": _hint,
}


def _player(now: Snapshot, typed: str) -> str:
    """A whole name, or the start of just one."""
    key = name_key(typed)
    found = [name for name in now.names if name_key(name) == key]
    found = found or [name for name in now.names if key and name_key(name).startswith(key)]
    if len(found) != 1:
        raise NotUnderstood(f"Name one of: {', '.join(found or now.names)}.")
    return found[0]


def _say(session: Subscription, _: Snapshot, text: str) -> list[str]:
    if not text:
        raise NotUnderstood("Type say and then your message.")
    session.send(SendChat(text))
    return []


def _retire(session: Subscription, now: Snapshot, text: str) -> list[str]:
    name = _player(now, text)
    session.send(VoteOut(name))
    return [f"You voted to go on without {name}. All who stay must agree."]


def _bot(session: Subscription, _: Snapshot, text: str) -> list[str]:
    level = folded(text) or "normal"
    if level not in bots.LEVELS:
        raise NotUnderstood(f"Type bot alone, or with one of: {', '.join(bots.LEVELS)}.")
    session.send(AddBot(level))
    return []


def _unbot(session: Subscription, _: Snapshot, __: str) -> list[str]:
    session.send(RemoveBot())
    return []


def _map(session: Subscription, now: Snapshot, text: str) -> list[str]:
    if now.stage is not Stage.LOBBY:
        return reports.routes(public_view(now), now.names, text)
    if not text:
        editions = ((name, load_map(name).editions) for name in built_in_maps())
        names = (
            f"{name} (editions: {', '.join(more)})" if more else name for name, more in editions
        )
        return [f"Type map and a file's path, or one of: {', '.join(names)}."]
    name, _, edition = text.rpartition(" ")
    try:
        session.send(ChooseMap(load_map(text)))
    except MapError as error:
        if not name:
            raise NotUnderstood(str(error)) from None
        try:
            session.send(ChooseMap(load_map(name, edition)))
        except MapError as again:
            raise NotUnderstood(str(again if folded(name) in built_in_maps() else error)) from None
    return []


def _first(session: Subscription, now: Snapshot, text: str) -> list[str]:
    by_lot = folded(text) == "lot" and text not in now.names
    session.send(ChooseFirst("" if by_lot else _player(now, text)))
    return []


def _start(session: Subscription, _: Snapshot, __: str) -> list[str]:
    session.send(StartGame())
    return []


def _rematch(session: Subscription, _: Snapshot, __: str) -> list[str]:
    session.send(AskRematch())
    return []


ORDERS: Mapping[str, Order] = {
    "say": _say,
    "retire": _retire,
    "bot": _bot,
    "unbot": _unbot,
    "map": _map,
    "first": _first,
    "start": _start,
    "rematch": _rematch,
}
