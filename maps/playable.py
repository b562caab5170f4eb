"""Checks that a board's parts fit together, so that every game on it can be played out."""

import heapq
import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from engine.board import GREY, WILD, Board, Route, Rules, Ticket
from engine.phrases import phrase, series
from maps import limits

KeyFault = tuple[str, str, str]  # the key to blame, the problem, the advice


def rule_findings(rules: Rules, called: Callable[[str], str] = str) -> Iterator[KeyFault]:
    """`called` gives the name by which the reader knows a key."""
    first_offer = rules.first_offer + rules.first_long
    keepable = rules.first_offer + min(rules.first_long, rules.long_keep_limit or rules.first_long)
    if keepable < rules.first_keep <= first_offer:
        problem = phrase(
            "{key} is {value}, but {what} lets a player keep only {most}.",
            key=called("first_keep"),
            what=called("long_keep_limit"),
            value=rules.first_keep,
            most=keepable,
        )
        yield (
            "first_keep",
            problem,
            phrase("Lower {key} to {most}.", key="first_keep", most=keepable),
        )
    for key, most, what in (
        ("min_players", rules.max_players, called("max_players")),
        ("first_keep", first_offer, phrase("the first offer")),
        ("keep", rules.offer, called("offer")),
        ("last_round_at", rules.pieces - 1, phrase("one less than pieces")),
    ):
        if (value := getattr(rules, key)) > most:
            yield (
                key,
                phrase(
                    "{key} is {value}, but {what} is {most}.",
                    key=called(key),
                    value=value,
                    what=what,
                    most=most,
                ),
                phrase("Lower {key} to {most}.", key=key, most=most),
            )
    if first_offer > limits.OFFER:
        problem = phrase(
            "The first offer has {count} tickets, long ones included.", count=first_offer
        )
        yield "first_offer", problem, phrase("The limit is {most}: offer fewer.", most=limits.OFFER)
    cards, needed = sum(rules.cards.values()), rules.max_players * rules.hand + rules.row
    if cards < needed:
        problem = phrase(
            "The deck has {cards} cards, but {players} hands and the row take {needed}.",
            cards=cards,
            players=rules.max_players,
            needed=needed,
        )
        yield "cards", problem, phrase("Add cards, or lower max_players or hand.")


def station_findings(board: Board) -> Iterator[KeyFault]:
    # A station borrows the route to one neighbour, or none: a choice for each city here.
    choices = [
        len({end for route in routes for end in (route.a, route.b)}) or 1
        for routes in board.routes_at.values()
    ]
    if math.prod(heapq.nlargest(board.rules.stations, choices)) > limits.STATION_CHOICES:
        problem = phrase(
            "Stations could be used in more than {most:,} ways.", most=limits.STATION_CHOICES
        )
        yield (
            "stations",
            problem,
            phrase("Lower stations, or give the busiest cities fewer routes."),
        )


def pile_findings(rules: Rules, tickets: Sequence[Ticket]) -> Iterator[KeyFault]:
    long = sum(ticket.long for ticket in tickets)
    players, usual = rules.max_players, len(tickets) - long
    if usual < (needed := players * rules.first_offer):
        problem = phrase(
            "{players} players are dealt {needed} tickets; the map has {count}.",
            players=players,
            needed=needed,
            count=usual,
        )
        yield "first_offer", problem, phrase("Add tickets, or lower max_players or first_offer.")
    if long < (needed := players * rules.first_long):
        problem = phrase(
            "{players} players are dealt {needed} long tickets; the map has {count}.",
            players=players,
            needed=needed,
            count=long,
        )
        yield "first_long", problem, phrase("Add long tickets, or lower max_players or first_long.")
    if long and not rules.first_long:
        yield (
            "first_long",
            phrase("The long tickets are never dealt."),
            phrase("Set first_long = 1 in [rules]."),
        )


def route_findings(route: Route, board: Board) -> Iterator[KeyFault]:
    rules = board.rules
    if route.length not in rules.route_points:
        problem = phrase("No points are set for a route of length {length}.", length=route.length)
        yield "length", problem, phrase("Add that length to route_points in [rules].")
    if route.length > rules.pieces:
        problem = phrase(
            "{route} is {length} long, but a player has {pieces} pieces.",
            route=route,
            length=route.length,
            pieces=rules.pieces,
        )
        yield "length", problem, phrase("Shorten it, or raise pieces.")
    if route.colour not in (*board.colours, GREY):
        problem = phrase(
            "{route} is {colour}, but the deck has no {colour} cards.",
            route=route,
            colour=route.colour,
        )
        colours = series(board.colours)  # as they are written in the file
        yield (
            "colour",
            problem,
            phrase("Add some to cards, or use {colours} or grey.", colours=colours),
        )
    elif not _can_be_paid(route, board):
        problem = phrase("The whole deck could not pay for {route}.", route=route)
        yield "length", problem, phrase("Add cards, or make the route cheaper.")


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


def ticket_findings(ticket: Ticket, rules: Rules, distances: Distances) -> Iterator[KeyFault]:
    reach = rules.pieces + rules.stations * max(rules.route_points)
    for goal in ticket.goals:
        distance = distances.between(goal.a, goal.b)
        if distance is None:
            yield (
                "to",
                phrase(
                    "The ticket {a} - {b} can't be completed: no routes join them.",
                    a=goal.a,
                    b=goal.b,
                ),
                phrase("Add a route, or change the ticket."),
            )
        elif distance == 0:
            problem = phrase(
                "The ticket {a} - {b} needs no route: one is part of the other.", a=goal.a, b=goal.b
            )
            yield "to", problem, phrase("Change one end.")
        elif distance > reach:
            problem = phrase(
                "The ticket {a} - {b} can't be completed: it takes {distance} pieces, and a "
                "player has {pieces}.",
                a=goal.a,
                b=goal.b,
                distance=distance,
                pieces=rules.pieces,
            )
            yield "to", problem, phrase("Add a shorter way, or raise pieces.")
