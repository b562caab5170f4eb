"""Routes, tickets and counts in a player's words."""

from engine import Board
from engine.board import Route, Ticket
from engine.phrases import alternatives, phrase, plural, series, term


def price_of(route: Route) -> str:
    """'2 green'; '2 grey, ferry with 1 wild'."""
    parts = [phrase("{length} {colour}", length=route.length, colour=term("colour", route.colour))]
    if route.tunnel:
        parts.append(phrase("tunnel"))
    if route.wilds:
        parts.append(plural("ferry with {count} wild", "ferry with {count} wilds", route.wilds))
    if route.any_cards > 1:
        parts.append(phrase("any {count} cards count as one", count=route.any_cards))
    return series(parts)


def route_text(route: Route) -> str:
    """'Chicago - Saint Louis, 2 green'."""
    return series([route, price_of(route)])


def ticket_text(ticket: Ticket) -> str:
    """'Denver - El Paso (4)'; 'Bern - France (5) or Italy (8)'."""
    parts, start = [], None
    for goal in ticket.goals:
        ends = term("city", goal.b) if goal.a == start else goal
        parts.append(phrase("{ends} ({points})", ends=ends, points=goal.points))
        start = goal.a
    return alternatives(parts)


def board_title(board: Board) -> str:
    """'USA', or 'USA, big-cities'."""
    return series(term("map", name) for name in (board.title, board.edition) if name)


def points_text(count: int) -> str:
    return plural("{count} point", "{count} points", count)


def pieces_text(board: Board, count: int) -> str:
    """A map names its pieces only in the plural."""
    pieces = term("piece", board.rules.piece_name)
    return plural("{count} piece", "{count} {pieces}", count, pieces=pieces)
