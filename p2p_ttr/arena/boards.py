"""Reads the board that every view carries, and checks that its parts fit together."""

from functools import lru_cache
from typing import Annotated, Literal

import msgspec

from engine.board import GREY, Board, City, Route, Rules, Ticket
from engine.phrases import phrase
from maps import limits
from maps.read_rules import RANGES
from p2p_ttr.errors import BadInput

Count = Annotated[int, msgspec.Meta(ge=0, le=max(limits.CARDS, limits.TICKETS, limits.ROUTES))]
Kind = Literal["red", "orange", "yellow", "green", "blue", "pink", "white", "black", "wild"]

_Routes = Annotated[tuple[Route, ...], msgspec.Meta(min_length=1, max_length=limits.ROUTES)]


class _MapJson(msgspec.Struct):
    name: str
    title: str
    edition: str
    rules: Rules
    cities: Annotated[tuple[City, ...], msgspec.Meta(max_length=limits.CITIES)]
    districts: Annotated[dict[str, Count], msgspec.Meta(max_length=limits.CITIES)]
    tickets: Annotated[tuple[Ticket, ...], msgspec.Meta(max_length=limits.TICKETS)]


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise BadInput(fault)


def parse_board(game_map: msgspec.Raw, routes: msgspec.Raw) -> Board:
    """The same object for the same board, since the bots' caches go by its identity."""
    return _board(bytes(game_map), msgspec.json.decode(routes, type=_Routes))


@lru_cache(maxsize=4)
def _board(text: bytes, routes: tuple[Route, ...]) -> Board:
    data = msgspec.json.decode(text, type=_MapJson)
    board = Board(
        data.name,
        data.title,
        data.cities,
        routes,
        data.tickets,
        data.rules,
        data.edition,
        data.districts,
    )
    _check_rules(board)
    cities = {city.name for city in board.cities}
    require(len(cities) == len(board.cities), phrase("its map lists a city twice"))
    require(
        _within(limits.POINTS, *(c.attraction for c in board.cities)),
        phrase("an attraction is amiss"),
    )
    for place, route in enumerate(routes):
        require(
            route.id == place
            and route.a != route.b
            and {route.a, route.b} <= cities
            and route.length in board.rules.route_points
            and route.colour in (*board.colours, GREY)
            and _within(route.length, route.wilds)
            and _within(limits.STAND_INS, route.any_cards),
            phrase("route {number} does not fit its map", number=place),
        )
    for place, ticket in enumerate(board.tickets):
        require(
            ticket.id == place
            and 0 < len(ticket.goals) <= limits.GOALS
            and all(goal.a in board.places and goal.b in board.places for goal in ticket.goals)
            and _within(limits.POINTS, *(goal.points for goal in ticket.goals)),
            phrase("ticket {number} does not fit its map", number=place),
        )
    return board


def _check_rules(board: Board) -> None:
    rules = board.rules
    require(
        bool(board.colours)
        and all(low <= getattr(rules, key) <= high for key, (low, high) in RANGES.items())
        and _within(limits.POINTS, *rules.route_points.values(), *rules.mandala_points)
        and len(rules.mandala_points) <= limits.MANDALA_STEPS
        and _within(limits.CARDS, *rules.cards.values())
        and _within(limits.STAND_INS, rules.cards_for_ferry_wild)
        and all(0 < length <= limits.ROUTE_LENGTH for length in rules.route_points),
        phrase("its map's rules are past the limits of a map file"),
    )


def _within(most: int, *numbers: int) -> bool:
    return all(0 <= number <= most for number in numbers)
