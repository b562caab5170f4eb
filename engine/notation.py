"""Moves and views as JSON data, in the forms that scripts rely on."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from engine.actions import (
    Action,
    Cards,
    Claim,
    Draw,
    Keep,
    MalformedAction,
    Pass,
    Station,
    Tickets,
    Tunnel,
)
from engine.board import Board, Ticket
from engine.events import Event, LastRound, Moved, Reshuffled, RowWiped, TunnelTried
from engine.loops import mandala_tickets
from engine.payments import KINDS, as_cards
from engine.view import View

Json = dict[str, object]

DECK = "deck"


def action_json(view: View, action: Action) -> Json:
    """As its own player sees it."""
    slot = action.slot if isinstance(action, Draw) else None
    data = public_json(view.board, action, "" if slot is None else view.state.row[slot] or "")
    if isinstance(action, Keep):
        data["tickets"] = [ticket_json(view.offer[place]) for place in action.places]
    return data


def public_json(board: Board, action: Action, card: str = "") -> Json:
    match action:
        case Draw(slot=None):
            return {"type": "draw", "card": DECK}
        case Draw():
            return {"type": "draw", "card": card, "slot": action.slot}
        case Claim():
            route = board.routes[action.route]
            facts = {"a": route.a, "b": route.b, "colour": route.colour, "length": route.length}
            return {"type": "claim", "route": route.id, **facts, "pay": dict(action.pay)}
        case Tickets():
            return {"type": "tickets"}
        case Keep():
            return {"type": "keep", "places": list(action.places), "count": len(action.places)}
        case Pass():
            return {"type": "pass"}
        case Tunnel():
            return {"type": "tunnel", "pay": dict(action.pay)}
        case Station():
            return {"type": "station", "city": action.city, "pay": dict(action.pay)}


def parse_action(data: object, row: Sequence[str | None] | None = None) -> Action:
    """Reads what `public_json` writes. Given the row, a draw may name just its card."""
    if not isinstance(data, Mapping):
        raise MalformedAction('A move is a JSON object with a "type".')
    match data.get("type"):
        case "draw":
            return _parse_draw(data.get("card"), data.get("slot"), row)
        case "claim":
            return Claim(_whole(data.get("route"), "route"), _parse_cards(data.get("pay")))
        case "tickets":
            return Tickets()
        case "keep":
            if not isinstance(places := data.get("places"), list):
                raise MalformedAction('"places" must list places in the offer, from 0.')
            return Keep(tuple(sorted(_whole(place, "places") for place in places)))
        case "pass":
            return Pass()
        case "tunnel":
            return Tunnel(_parse_cards(data.get("pay")))
        case "station":
            if not isinstance(city := data.get("city"), str):
                raise MalformedAction('"city" must be the name of a city.')
            return Station(city, _parse_cards(data.get("pay")))
    raise MalformedAction('"type" must be draw, claim, tickets, keep, pass, tunnel or station.')


def ticket_json(ticket: Ticket) -> list[object]:
    """[from, to, points]; a ticket with a choice of goals shows its first."""
    goal = ticket.goals[0]
    return [goal.a, goal.b, goal.points]


def event_json(board: Board, event: Event) -> Json:
    match event:
        case Moved():
            return {"seat": event.seat, **public_json(board, event.action, event.card)}
        case TunnelTried():
            return {"type": "tunnel_tried", **asdict(event)}
        case RowWiped():
            return {"type": "row_wiped", **asdict(event)}
        case Reshuffled():
            return {"type": "reshuffled", **asdict(event)}
        case LastRound():
            return {"type": "last_round", **asdict(event)}


def view_json(view: View) -> Json:
    """Complete in itself, board included, so that a bot needs nothing else."""
    state, board = view.state, view.board
    tunnel = state.tunnel
    return {
        "seat": view.seat,
        "turn": state.turn,
        "phase": state.phase.value,
        "hand": dict(as_cards(view.hand)),
        "tickets": [ticket_json(ticket) for ticket in view.tickets],
        "ticket_ids": view.holding.tickets,
        "ticket_mandala": mandala_tickets(board, view.routes_of(view.seat), view.tickets),
        "offered": [ticket_json(ticket) for ticket in view.offer],
        "offered_ids": view.holding.offer,
        "face_up": state.row,
        "deck_size": state.deck,
        "discards": dict(as_cards(state.discards)),
        "tickets_left": state.tickets_left,
        "tickets_returned": state.tickets_under,
        "turns_left": state.turns_left,
        "passes": state.passes,
        "tunnel": tunnel and {**asdict(tunnel), "laid": dict(tunnel.laid)},
        "seats": [
            {
                "pieces": player.pieces,
                "route_points": player.points,
                "cards": player.cards,
                "shown": dict(as_cards(player.shown)),
                "tickets": player.tickets,
                "offered": player.offered,
                "stations": player.stations,
            }
            for player in state.players
        ],
        "routes": [{**asdict(route), "owner": state.owners[route.id]} for route in board.routes],
        "map": {
            "name": board.name,
            "title": board.title,
            "edition": board.edition,
            "rules": asdict(board.rules),
            "cities": [asdict(city) for city in board.cities],
            "districts": dict(board.districts),
            "tickets": [asdict(ticket) for ticket in board.tickets],
        },
        "log": [event_json(board, event) for event in state.log],
    }


def _whole(value: object, key: str) -> int:
    if type(value) is not int or not 0 <= value < 1_000_000:
        raise MalformedAction(f'"{key}" takes whole numbers, from 0.')
    return value


def _parse_draw(card: object, slot: object, row: Sequence[str | None] | None) -> Draw:
    if slot is None and card == DECK:
        return Draw()
    if slot is None and row is not None and isinstance(card, str) and card in row:
        return Draw(row.index(card))
    if slot is None:
        raise MalformedAction('A draw needs "card": "deck", or the "slot" of a face-up card.')
    place = _whole(slot, "slot")
    if row is not None and card is not None and place < len(row) and row[place] != card:
        raise MalformedAction(f"Slot {place} does not hold that card.")
    return Draw(place)


def _parse_cards(pay: object) -> Cards:
    if not isinstance(pay, Mapping) or any(kind not in KINDS for kind in pay):
        raise MalformedAction(f'"pay" must give counts by colour: {", ".join(KINDS)}.')
    return as_cards({kind: _whole(count, "pay") for kind, count in pay.items()})
