"""Rules that fit a board's size, and tickets for a board that has none."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from zlib import crc32

from engine.board import Board
from engine.phrases import phrase, sentences, series
from maps import limits
from maps.importing.entries import TicketEntry
from maps.playable import Distances

_PLAYERS_BY_LINKS = ((55, 5), (25, 4), (12, 3), (0, 2))
_USUAL_PIECES = 45
_MOST_PIECES = 60
_SHORT_GAME = 25  # with fewer pieces, hands and offers are as on the small city boards
_TICKETS_EACH = 6


def fitting_rules(board: Board, tickets: Sequence[TicketEntry]) -> dict[str, int]:
    """As on the USA board, a full table has pieces for about three quarters of the spaces."""
    links = {frozenset((route.a, route.b)): route.length for route in board.routes}
    players = next(count for least, count in _PLAYERS_BY_LINKS if len(links) >= least)
    spaces = sum(route.length for route in board.routes) if players > 2 else sum(links.values())
    pieces = min(_MOST_PIECES, spaces * 3 // 4 // players)
    if abs(pieces - _USUAL_PIECES) <= 5:
        pieces = _USUAL_PIECES
    distances = Distances(board)
    ways = [distances.between(t.a, t.b) or 0 for t in tickets if t.a in board.places]
    pieces = min(limits.PIECES, max(3, pieces, *ways, *(route.length for route in board.routes)))
    rules = {"max_players": players, "pieces": pieces}
    usual = sum(not ticket.long for ticket in tickets)
    if pieces < _SHORT_GAME or 0 < usual < 3 * players:
        rules |= {"first_offer": 2, "first_keep": 1, "offer": 2}
    if pieces < _SHORT_GAME:
        rules["hand"] = 2
    if pieces < 10:
        rules["last_round_at"] = pieces // 4
    if usual:
        rules["max_players"] = max(2, min(players, usual // rules.get("first_offer", 3)))
    if players in (3, 4):
        rules["doubles_from"] = 3
    return {**rules, "longest_bonus": min(10, pieces // 4)}


def told_size(rules: dict[str, int]) -> str:
    size = phrase(
        "To fit the board, it is for up to {players} players, with {pieces} pieces each.",
        players=rules["max_players"],
        pieces=rules["pieces"],
    )
    others = [f"{k} = {value}" for k, value in rules.items() if k not in ("max_players", "pieces")]
    return sentences([size, phrase("It also has these rules: {rules}.", rules=series(others))])


def told_tickets(count: int) -> str:
    return phrase("Tickets were made, each worth its shortest way: {count} of them.", count=count)


def usual_count(board: Board, players: int) -> int:
    return max(players * _TICKETS_EACH, len(board.cities) * 5 // 6)


def made_tickets(board: Board, pieces: int, count: int) -> list[TicketEntry]:
    """From short to half a player's pieces, spread over the cities. A tiny board repeats some."""
    distances = Distances(board)
    names = sorted(city.name for city in board.cities)
    ways = {pair: way for pair in combinations(names, 2) if (way := distances.between(*pair))}
    neighbours = {tuple(sorted((route.a, route.b))) for route in board.routes}
    possible = {pair: way for pair, way in ways.items() if way <= pieces}
    apart = {pair: way for pair, way in possible.items() if pair not in neighbours}
    near = {pair: way for pair, way in apart.items() if 2 * way <= pieces}
    choices = next((each for each in (near, apart) if len(each) >= count), possible)
    ends: dict[str, dict[str, int]] = {}
    for (a, b), way in choices.items():
        ends.setdefault(a, {})[b] = ends.setdefault(b, {})[a] = way
    # Taken at even steps, so that short and long tickets are as common as such pairs are.
    lengths = sorted(choices.values())
    wanted = min(count, len(lengths))
    uses: Counter[str] = Counter()
    tickets = []
    for number in reversed(range(wanted)):
        target = lengths[(2 * number + 1) * len(lengths) // (2 * wanted)]
        a = min(filter(ends.get, ends), key=lambda city: (uses[city], _lot(city)))
        b = min(ends[a], key=lambda to: (abs(ends[a][to] - target) + 2 * uses[to], _lot(a + to)))
        tickets.append(TicketEntry(None, min(a, b), max(a, b), ends[a].pop(b)))
        del ends[b][a]
        uses.update((a, b))
    tickets.sort(key=lambda ticket: (ticket.points, ticket.a, ticket.b))
    return [tickets[number % wanted] for number in range(count)] if tickets else []


def _lot(text: str) -> int:
    """Breaks ties with no favour to the start of the alphabet, alike on every system."""
    return crc32(text.encode(errors="replace"))
