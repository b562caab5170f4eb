"""Reads back what `engine.notation.view_json` writes, and checks that a bot can play from it."""

from typing import Annotated, Any

import msgspec

from engine import MalformedAction, View
from engine.board import Board
from engine.events import Event, LastRound, Moved, Reshuffled, RowWiped, TunnelTried
from engine.notation import parse_action
from engine.payments import as_cards
from engine.phrases import phrase
from engine.state import Holding, Phase, Player, State, TunnelAttempt
from maps import limits
from p2p_ttr.arena.boards import Count, Kind, parse_board, require
from p2p_ttr.errors import BadInput
from p2p_ttr.text import clean

_NOTICES: dict[str, type[Event]] = {
    "tunnel_tried": TunnelTried,
    "row_wiped": RowWiped,
    "reshuffled": Reshuffled,
    "last_round": LastRound,
}
_Cards = dict[Kind, Count]


class _SeatJson(msgspec.Struct):
    pieces: Count
    route_points: int
    cards: Count
    shown: _Cards
    tickets: Count
    offered: Count
    stations: tuple[str, ...]


class _TunnelJson(msgspec.Struct):
    route: Count
    laid: _Cards
    colour: Kind
    revealed: tuple[Kind, ...]
    extra: Annotated[int, msgspec.Meta(ge=1, le=limits.TUNNEL_CARDS)]


class _RouteJson(msgspec.Struct):
    owner: Count | None


class _ViewJson(msgspec.Struct):
    seat: Count
    turn: Count
    phase: Phase
    hand: _Cards
    ticket_ids: list[Count]
    offered_ids: Annotated[list[Count], msgspec.Meta(max_length=2 * limits.OFFER)]
    face_up: Annotated[list[Kind | None], msgspec.Meta(max_length=limits.ROW)]
    deck_size: Count
    discards: _Cards
    tickets_left: Count
    tickets_returned: Count
    turns_left: Count | None
    passes: Count
    tunnel: _TunnelJson | None
    seats: Annotated[list[_SeatJson], msgspec.Meta(min_length=2, max_length=limits.PLAYERS)]
    routes: msgspec.Raw
    map: msgspec.Raw
    log: list[dict[str, Any]]


def parse_view(text: bytes) -> View:
    """Raises BadInput with what is wrong, as a clause."""
    try:
        data = msgspec.json.decode(text, type=_ViewJson)
        board = parse_board(data.map, data.routes)
        owners = [route.owner for route in msgspec.json.decode(data.routes, type=list[_RouteJson])]
        log = [_event(entry) for entry in data.log]
    except (ValueError, RecursionError, MalformedAction) as error:
        raise BadInput(
            phrase("its view can't be read ({cause})", cause=clean(str(error), 200))
        ) from None
    _check(data, board, owners)
    state = State(
        board,
        [_player(seat) for seat in data.seats],
        data.turn,
        owners,
        list(data.face_up),
        data.deck_size,
        data.tickets_left - data.tickets_returned,
        data.tickets_returned,
        data.phase,
        _plain(data.discards),
        None if data.tunnel is None else _attempt(data.tunnel),
        data.turns_left,
        data.passes,
        log,
    )
    view = View(state, data.seat, Holding(_plain(data.hand), data.ticket_ids, data.offered_ids))
    require(bool(view.legal), phrase("its seat has nothing to decide"))
    return view


def _plain(cards: _Cards) -> dict[str, int]:
    return {str(kind): count for kind, count in cards.items() if count}


def _attempt(tunnel: _TunnelJson) -> TunnelAttempt:
    laid = as_cards(_plain(tunnel.laid))
    return TunnelAttempt(tunnel.route, laid, tunnel.colour, tunnel.revealed, tunnel.extra)


def _player(seat: _SeatJson) -> Player:
    hidden = seat.cards - sum(seat.shown.values())
    shown = _plain(seat.shown)
    return Player(
        seat.pieces, seat.route_points, hidden, shown, seat.tickets, seat.offered, seat.stations
    )


def _event(entry: dict[str, Any]) -> Event:
    if notice := _NOTICES.get(str(entry.get("type"))):
        return msgspec.convert(entry, notice)
    card = entry.get("card", "") if "slot" in entry else ""
    return Moved(msgspec.convert(entry.get("seat"), int), parse_action(entry), str(card))


def _check(data: _ViewJson, board: Board, owners: list[int | None]) -> None:
    rules, seats = board.rules, range(len(data.seats))
    named = [data.seat, data.turn, *(owner for owner in owners if owner is not None)]
    require(
        all(seat in seats for seat in named), phrase("it names a seat that is not at the table")
    )
    tickets = data.ticket_ids + data.offered_ids
    require(
        len(set(tickets)) == len(tickets) and all(t < len(board.tickets) for t in tickets),
        phrase("it names a ticket twice, or one that is not on its map"),
    )
    choosing = data.phase in (Phase.FIRST_TICKETS, Phase.KEEP_TICKETS)
    require(
        data.seats[data.seat].offered == len(data.offered_ids)
        and choosing == bool(data.offered_ids),
        phrase("its offer of tickets does not fit its phase and seat"),
    )
    require(
        (data.phase is Phase.TUNNEL) == (data.tunnel is not None)
        and (data.tunnel is None or data.tunnel.route < len(owners)),
        phrase("its tunnel does not fit its phase and map"),
    )
    require(
        all(count <= rules.cards.get(kind, 0) for kind, count in data.hand.items())
        and all(card is None or rules.cards.get(card) for card in data.face_up),
        phrase("it shows cards that are not in its map's deck"),
    )
    for seat in data.seats:
        require(seat.pieces <= rules.pieces, phrase("a seat has more pieces than its map gives"))
        require(
            len(seat.stations) <= rules.stations
            and all(city in board.routes_at for city in seat.stations),
            phrase("a seat has a station that its map does not allow"),
        )
