"""Which moves are legal, and why the others are not."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations

from engine.actions import (
    Action,
    Cards,
    Claim,
    Draw,
    IllegalAction,
    Keep,
    Pass,
    Station,
    Tickets,
    Tunnel,
)
from engine.board import WILD, Board, Route
from engine.payments import (
    Price,
    as_cards,
    cards_text,
    paid_colour,
    payments,
    price_text,
    route_price,
    size,
    station_price,
    surcharge_price,
    useful_cards,
    without,
)
from engine.phrases import phrase, term
from engine.state import Phase, State

Hand = Mapping[str, int]

_SURCHARGE, _STATION = phrase("The surcharge"), phrase("The station")
_OWED = {
    Phase.FIRST_TICKETS: (Keep, phrase("First choose which tickets to keep.")),
    Phase.KEEP_TICKETS: (Keep, phrase("First choose which tickets to keep.")),
    Phase.SECOND_CARD: (Draw, phrase("You have drawn one card, so take a second.")),
    Phase.TUNNEL: (Tunnel, phrase("First pay the tunnel's surcharge, or take your cards back.")),
}


@lru_cache(maxsize=16)
def route_prices(board: Board) -> tuple[Price, ...]:
    return tuple(route_price(board.rules, route) for route in board.routes)


def legal_actions(state: State, seat: int, hand: Hand) -> list[Action]:
    if not state.decides(seat):
        return []
    if state.phase is Phase.TURN:
        return _turn_actions(state, seat, hand) or [Pass()]
    if state.phase is Phase.SECOND_CARD:
        return list(draws(state, second=True))
    if state.tunnel:
        price = surcharge_price(state.tunnel.colour, state.tunnel.extra)
        return [*map(Tunnel, payments(price, without(hand, state.tunnel.laid))), Tunnel()]
    offered = state.players[seat].offered
    return [
        Keep(places)
        for count in range(state.must_keep(seat), offered + 1)
        for places in combinations(range(offered), count)
        if not state.too_many_long(places)
    ]


def long_limit_text(state: State) -> str:
    """Empty if nothing limits the long tickets on offer."""
    if not state.long_keep_limit:
        return ""
    return phrase(
        "The first {long} are long tickets: keep at most {most} of those.",
        long=state.board.rules.first_long,
        most=state.long_keep_limit,
    )


def draws(state: State, *, second: bool) -> Iterator[Draw]:
    barred = WILD if second and state.board.rules.face_up_wild_is_turn else None
    for slot, card in enumerate(state.row):
        if card is not None and card != barred:
            yield Draw(slot)
    if state.can_draw_blind:
        yield Draw()


def check_action(state: State, seat: int, action: Action, hand: Hand | None) -> None:
    """Raises IllegalAction. With no `hand`, checks all that is public."""
    check_moment(state, seat, type(action))
    match action:
        case Draw():
            _check_draw(state, action)
        case Claim():
            check_route(state, seat, action.route, hand)
            route = state.board.routes[action.route]
            _check_payment(route_prices(state.board)[action.route], action.pay, route)
        case Tickets() if not state.tickets_left:
            raise IllegalAction(phrase("There are no tickets left."))
        case Keep():
            _check_keep(state, seat, action)
        case Tunnel() if action.pay and state.tunnel:
            price = surcharge_price(state.tunnel.colour, state.tunnel.extra)
            _check_payment(price, action.pay, _SURCHARGE)
        case Station():
            check_site(state, seat, action.city, hand)
            price = station_price(len(state.players[seat].stations))
            _check_payment(price, action.pay, _STATION)
        case Pass() if _turn_actions(
            state, seat, state.players[seat].shown if hand is None else hand
        ):
            raise IllegalAction(phrase("You may pass only when you can do nothing else."))
    _check_held(state, seat, action, hand)


def check_moment(state: State, seat: int, kind: type[Action]) -> None:
    """May `seat` make a move of this kind now?"""
    if state.phase is Phase.OVER:
        raise IllegalAction(phrase("The game is over."))
    if not state.decides(seat):
        raise IllegalAction(phrase("It is not your turn."))
    if state.phase in _OWED:
        owed, reason = _OWED[state.phase]
        if kind is not owed:
            raise IllegalAction(reason)
    elif kind is Keep:
        raise IllegalAction(phrase("You have no tickets on offer."))
    elif kind is Tunnel:
        raise IllegalAction(phrase("You are not building a tunnel."))


def check_route(state: State, seat: int, route_id: int, hand: Hand | None) -> None:
    """Is there any payment with which `seat` could claim it?"""
    board = state.board
    if not 0 <= route_id < len(board.routes):
        raise IllegalAction(phrase("There is no route {number}.", number=route_id))
    route = board.routes[route_id]
    if state.owners[route_id] is not None:
        raise IllegalAction(phrase("{route} is already claimed.", route=route))
    if not state.is_open(route_id, seat):
        raise IllegalAction(
            phrase("You already own the other track of {route}.", route=route)
            if state.doubles_open
            else phrase(
                "{route} is closed: with fewer than {players} players, only one track of a "
                "double route is used.",
                route=route,
                players=board.rules.doubles_from,
            )
        )
    pieces = state.players[seat].pieces
    if pieces < route.length:
        raise IllegalAction(
            phrase(
                "{route} needs {length} {pieces}; you have {left}.",
                route=route,
                length=route.length,
                pieces=term("piece", board.rules.piece_name),
                left=pieces,
            )
        )
    _check_affordable(route_prices(board)[route_id], hand, route)


def check_site(state: State, seat: int, city: str, hand: Hand | None) -> None:
    """Is there any payment with which `seat` could build a station there?"""
    allowed, built = state.board.rules.stations, len(state.players[seat].stations)
    if built >= allowed:
        raise IllegalAction(
            phrase("You have no stations left.") if allowed else phrase("This map has no stations.")
        )
    if city not in state.board.routes_at:
        raise IllegalAction(phrase("There is no such city."))
    if any(city in player.stations for player in state.players):
        raise IllegalAction(phrase("{city} already has a station.", city=term("city", city)))
    _check_affordable(station_price(built), hand, _STATION)


def _turn_actions(state: State, seat: int, hand: Hand) -> list[Action]:
    board, player = state.board, state.players[seat]
    actions: list[Action] = list(draws(state, second=False))
    ways: dict[Price, list[Cards]] = {}
    for route, price in enumerate(route_prices(board)):
        pays = ways.get(price)
        if pays is None:
            pays = ways[price] = payments(price, hand) if price.length <= player.pieces else []
        if pays and state.is_open(route, seat):
            actions += [Claim(route, pay) for pay in pays]
    if state.tickets_left:
        actions.append(Tickets())
    if len(player.stations) < board.rules.stations:
        taken = {city for other in state.players for city in other.stations}
        pays = payments(station_price(len(player.stations)), hand)
        sites = [city.name for city in board.cities if city.name not in taken]
        actions += [Station(city, pay) for city in sites for pay in pays]
    return actions


def _check_draw(state: State, draw: Draw) -> None:
    if draw in draws(state, second=state.phase is Phase.SECOND_CARD):
        return
    if draw.slot is None:
        raise IllegalAction(phrase("The deck and the discard pile are empty."))
    if 0 <= draw.slot < len(state.row) and state.row[draw.slot] == WILD:
        raise IllegalAction(phrase("A face-up wild can't be your second card."))
    raise IllegalAction(phrase("There is no face-up card in that place."))


def _check_keep(state: State, seat: int, keep: Keep) -> None:
    offered, least = state.players[seat].offered, state.must_keep(seat)
    if list(keep.places) != [place for place in range(offered) if place in keep.places]:
        raise IllegalAction(
            phrase("Choose among the {offered} tickets on offer, each once.", offered=offered)
        )
    if len(keep.places) < least:
        raise IllegalAction(phrase("Keep at least {least} of the tickets.", least=least))
    if state.too_many_long(keep.places):
        raise IllegalAction(long_limit_text(state))


def _check_affordable(price: Price, hand: Hand | None, what: Route | str) -> None:
    if hand is not None and not payments(price, hand):
        held = cards_text(useful_cards(price, hand))
        raise IllegalAction(
            phrase(
                "{what} needs {price}; you have {held}.",
                what=what,
                price=price_text(price),
                held=held,
            )
        )


def _check_payment(price: Price, pay: Cards, what: Route | str) -> None:
    if pay != as_cards(dict(pay)):
        raise IllegalAction(phrase("A payment names each colour once, with a count above zero."))
    if paid_colour(price, pay) is None:
        raise IllegalAction(
            phrase(
                "{what} needs {price}, not {cards}.",
                what=what,
                price=price_text(price),
                cards=cards_text(pay),
            )
        )


def _check_held(state: State, seat: int, action: Action, hand: Hand | None) -> None:
    cost = state.cost(action)
    if hand is None:
        if cost and size(state.hidden_cost(seat, action)) > state.players[seat].hidden:
            raise IllegalAction(phrase("That is more cards than the hand holds."))
    elif any(hand.get(kind, 0) < count for kind, count in cost):
        held = as_cards({kind: hand.get(kind, 0) for kind, _ in cost})
        raise IllegalAction(
            phrase(
                "That takes {cost}; you have {held}.", cost=cards_text(cost), held=cards_text(held)
            )
        )
