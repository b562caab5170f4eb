"""Checks that a board's parts fit together, so that every game on it can be played out."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence

from engine.board import GREY, WILD, Board, Route, Rules, Ticket
from maps import limits

Finding = tuple[str, str, str]  # the key to blame, the problem, the advice


def rule_findings(rules: Rules) -> Iterator[Finding]:
    first_offer = rules.first_offer + rules.first_long
    for key, most, what in (
        ("min_players", rules.max_players, "max_players"),
        ("first_keep", first_offer, "the first offer"),
        ("keep", rules.offer, "offer"),
        ("last_round_at", rules.pieces - 1, "one less than pieces"),
    ):
        if (value := getattr(rules, key)) > most:
            yield key, f"{key} is {value}, but {what} is {most}.", f"Lower {key} to {most}."
    if first_offer > limits.OFFER:
        problem = f"The first offer has {first_offer} tickets, long ones included."
        yield "first_offer", problem, f"The limit is {limits.OFFER}: offer fewer."
    cards, needed = sum(rules.cards.values()), rules.max_players * rules.hand + rules.row
    if cards < needed:
        problem = (
            f"The deck has {cards} cards, but {rules.max_players} hands and the row take {needed}."
        )
        yield "cards", problem, "Add cards, or lower max_players or hand."


def station_findings(board: Board) -> Iterator[Finding]:
    # A station borrows the route to one neighbour, or none: a choice for each city here.
    choices = [
        len({end for route in routes for end in (route.a, route.b)}) or 1
        for routes in board.routes_at.values()
    ]
    if math.prod(heapq.nlargest(board.rules.stations, choices)) > limits.STATION_CHOICES:
        problem = f"Stations could be used in more than {limits.STATION_CHOICES:,} ways."
        yield "stations", problem, "Lower stations, or give the busiest cities fewer routes."


def pile_findings(rules: Rules, tickets: Sequence[Ticket]) -> Iterator[Finding]:
    long = sum(ticket.long for ticket in tickets)
    for key, kind, count in (
        ("first_offer", "tickets", len(tickets) - long),
        ("first_long", "long tickets", long),
    ):
        needed = rules.max_players * getattr(rules, key)
        if count < needed:
            problem = f"{rules.max_players} players are dealt {needed} {kind}; the map has {count}."
            yield key, problem, f"Add {kind}, or lower max_players or {key}."
    if long and not rules.first_long:
        yield "first_long", "The long tickets are never dealt.", "Set first_long = 1 in [rules]."


def route_findings(route: Route, board: Board) -> Iterator[Finding]:
    rules = board.rules
    if route.length not in rules.route_points:
        problem = f"No points are set for a route of length {route.length}."
        yield "length", problem, "Add that length to route_points in [rules]."
    if route.length > rules.pieces:
        problem = f"{route} is {route.length} long, but a player has {rules.pieces} pieces."
        yield "length", problem, "Shorten it, or raise pieces."
    if route.colour not in (*board.colours, GREY):
        problem = f"{route} is {route.colour}, but the deck has no {route.colour} cards."
        yield "colour", problem, f"Add some to cards, or use {', '.join(board.colours)} or grey."
    elif not _can_be_paid(route, board):
        problem = f"The whole deck could not pay for {route}."
        yield "length", problem, "Add cards, or make the route cheaper."


def _can_be_paid(route: Route, board: Board) -> bool:
    rules = board.rules
    colours = board.colours if route.colour == GREY else (route.colour,)
    coloured = min(max(rules.cards[colour] for colour in colours), route.length - route.wilds)
    wilds_pay = rules.wilds_pay_plain_routes or route.tunnel or route.wilds
    wilds = rules.cards.get(WILD, 0) if wilds_pay else 0
    missing = route.length - coloured - wilds
    if missing <= 0:
        return True
    if route.wilds:
        price = rules.cards_for_ferry_wild if missing <= route.wilds else 0
    else:
        price = route.any_cards
    return 0 < missing * price <= sum(rules.cards.values()) - coloured - wilds


class Distances:
    """The fewest pieces that join two places of a board."""

    def __init__(self, board: Board) -> None:
        self._places = board.places
        self._steps = {
            city: [(route.b if route.a == city else route.a, route.length) for route in routes]
            for city, routes in board.routes_at.items()
        }
        self._from: dict[str, Mapping[str, int]] = {}

    def between(self, a: str, b: str) -> int | None:
        if a not in self._from:
            self._from[a] = self._search(a)
        return self._from[a].get(b)

    def _search(self, place: str) -> Mapping[str, int]:
        reached = dict.fromkeys(self._places[place], 0)
        frontier = sorted((0, city) for city in reached)
        while frontier:
            distance, city = heapq.heappop(frontier)
            if distance == reached[city]:
                for other, length in self._steps[city]:
                    if other not in reached or distance + length < reached[other]:
                        reached[other] = distance + length
                        heapq.heappush(frontier, (distance + length, other))
        for name, cities in self._places.items():
            if name not in reached and (ends := [reached[c] for c in cities if c in reached]):
                reached[name] = min(ends)
        return reached


def ticket_findings(ticket: Ticket, rules: Rules, distances: Distances) -> Iterator[Finding]:
    reach = rules.pieces + rules.stations * max(rules.route_points)
    for goal in ticket.goals:
        distance = distances.between(goal.a, goal.b)
        start = f"The ticket {goal.a} - {goal.b} can't be completed"
        if distance is None:
            yield "to", f"{start}: no routes join them.", "Add a route, or change the ticket."
        elif distance == 0:
            problem = f"The ticket {goal.a} - {goal.b} needs no route: one is part of the other."
            yield "to", problem, "Change one end."
        elif distance > reach:
            problem = f"{start}: it takes {distance} pieces, and a player has {rules.pieces}."
            yield "to", problem, "Add a shorter way, or raise pieces."
