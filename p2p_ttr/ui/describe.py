"""Routes and tickets in a player's words."""

from engine import View
from engine.board import Route, Ticket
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
    """'done', '7 to go', '7 to go, only 3 left' or 'blocked'; counted in pieces."""
    if view.seat is None:
        return ""
    way = cheapest_way(view.state, view.seat, ticket)
    if way is None:
        return "blocked"
    if not way.to_go:
        return "done"
    pieces = view.state.players[view.seat].pieces
    if way.to_go > pieces:
        return f"{way.to_go} to go, only {pieces} left"
    return f"{way.to_go} to go"
