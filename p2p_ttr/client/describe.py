"""Routes and tickets in a player's words."""

from engine import View
from engine.board import Route, Ticket
from engine.stations import Network, best_borrowed
from engine.ways import cheapest_way


def counted(count: int, noun: str) -> str:
    """'1 card', '2 cards'."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def route_text(route: Route) -> str:
    """'Chicago - Saint Louis, 2 green'; 'Athina - Smyrna, 2 grey, ferry with 1 wild'."""
    parts = [str(route), f"{route.length} {route.colour}"]
    if route.tunnel:
        parts.append("tunnel")
    if route.wilds:
        parts.append(f"ferry with {counted(route.wilds, 'wild')}")
    if route.any_cards > 1:
        parts.append(f"any {route.any_cards} cards count as one")
    return ", ".join(parts)


def ticket_text(ticket: Ticket) -> str:
    """'Denver - El Paso (4)'; 'Bern - France (5) or Italy (8)'."""
    parts, start = [], None
    for goal in ticket.goals:
        ends = goal.b if goal.a == start else f"{goal.a} - {goal.b}"
        parts.append(f"{ends} ({goal.points})")
        start = goal.a
    return " or ".join(parts)


def ticket_status(view: View, ticket: Ticket) -> str:
    """'7 to go' or '7 to go, only 3 left', counted in pieces; 'blocked'; or 'done'.

    The last is 'done by station' if it rests on one, and 'done for 5' with several goals.
    """
    if view.seat is None:
        return ""
    way = cheapest_way(view.state, view.seat, ticket)
    if way and not way.to_go:
        return f"done for {way.goal.points}" if ticket.goals[1:] else "done"
    if _done_by_station(view, view.seat, ticket):
        return "done by station"
    if way is None:
        return "blocked"
    pieces = view.state.players[view.seat].pieces
    if way.to_go > pieces:
        return f"{way.to_go} to go, only {pieces} left"
    return f"{way.to_go} to go"


def _done_by_station(view: View, seat: int, ticket: Ticket) -> bool:
    """Would it score if the game ended now? Each station lends one route for all tickets."""
    board, state = view.board, view.state
    stations = state.players[seat].stations
    near = dict.fromkeys(route for city in stations for route in board.routes_at[city])
    rivals = [route for route in near if state.owners[route.id] not in (None, seat)]
    if not rivals:
        return False
    own = Network(board, view.routes_of(seat))
    if own.plus(rivals).points(ticket) < 0:
        return False
    held = list(dict.fromkeys([*view.tickets, ticket]))
    return own.plus(best_borrowed(own, held, stations, rivals)).points(ticket) > 0
