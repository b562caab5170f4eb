"""What follows from one seat's view: how its tickets stand, and what is best to build and pay."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from engine import Claim, IllegalAction, View
from engine.actions import Cards
from engine.board import WILD, Route
from engine.legal import check_route, check_site, route_prices
from engine.payments import Price, payments, station_price, surcharge_price, without
from engine.phrases import reason
from p2p_ttr.client.tickets import TicketProgress, progress_of


class Track(Enum):
    FREE = auto()
    MINE = auto()
    TAKEN = auto()
    CLOSED = auto()  # to all: its twin is claimed, and the table is too small for both
    CLOSED_TO_ME = auto()  # I own its twin


@dataclass(frozen=True, slots=True)
class RouteOffer:
    route: Route
    track: Track
    obstacle: str  # why I could not claim it, were it my turn; empty if I could
    payments: tuple[Cards, ...]  # the best first
    serves: tuple[int, ...]  # the places of my open tickets whose cheapest way it is on

    @property
    def rank(self) -> tuple[int, ...]:
        claimed = self.track in (Track.MINE, Track.TAKEN)
        return bool(self.obstacle), claimed, not self.serves, -self.route.length


@dataclass(frozen=True, slots=True)
class StationOffer:
    city: str
    obstacle: str
    payments: tuple[Cards, ...]
    reach: tuple[str, ...]  # where rivals' routes lead from there
    serves: bool  # an open ticket of mine ends there

    @property
    def rank(self) -> tuple[int, ...]:
        return bool(self.obstacle), not self.reach, not self.serves


class Advice:
    """Each part is worked out when it is first asked for. Offers are for a view with a seat."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._routes: dict[int, RouteOffer] = {}

    @cached_property
    def tickets(self) -> tuple[TicketProgress, ...]:
        return tuple(progress_of(self.view, ticket) for ticket in self.view.tickets)

    @cached_property
    def offered(self) -> tuple[TicketProgress, ...]:
        return tuple(progress_of(self.view, ticket) for ticket in self.view.offer)

    @cached_property
    def payable(self) -> frozenset[int]:
        """The ids of the routes with no obstacle, found without wording that of each other."""
        view, prices = self.view, route_prices(self.view.board)
        pieces, hand = view.state.players[self._seat].pieces, view.hand
        met = {price for price in set(prices) if price.length <= pieces and payments(price, hand)}
        routes = (route for route, price in enumerate(prices) if price in met)
        return frozenset(route for route in routes if self.track(route) is Track.FREE)

    @cached_property
    def affordable(self) -> list[RouteOffer]:
        """On anyone's turn."""
        return self.ranked_routes(r for r in self.view.board.routes if r.id in self.payable)

    @cached_property
    def surcharges(self) -> tuple[Cards, ...]:
        """The ways to pay for the tunnel that I am trying, the best first."""
        if (attempt := self.view.state.tunnel) is None:
            return ()
        price = surcharge_price(attempt.colour, attempt.extra)
        return self._payments(price, without(self.view.hand, attempt.laid))

    def track(self, route: int) -> Track:
        state, seat = self.view.state, self.view.seat
        if (owner := state.owners[route]) is not None:
            return Track.MINE if owner == seat else Track.TAKEN
        if state.is_open(route, -1 if seat is None else seat):
            return Track.FREE
        return Track.CLOSED_TO_ME if state.doubles_open else Track.CLOSED

    def route(self, route: Route) -> RouteOffer:
        if route.id not in self._routes:
            view = self.view
            obstacle = _obstacle(lambda: check_route(view.state, self._seat, route.id, view.hand))
            price = route_prices(view.board)[route.id]
            tracks = {route.id, *view.board.twins[route.id]}
            self._routes[route.id] = RouteOffer(
                route,
                self.track(route.id),
                obstacle,
                () if obstacle else self._payments(price, view.hand),
                tuple(n for n, t in enumerate(self.tickets) if not t.done and t.routes & tracks),
            )
        return self._routes[route.id]

    def ranked_routes(self, routes: Iterable[Route]) -> list[RouteOffer]:
        """The best first. Of twin tracks that are just alike, the better stands for both."""
        best: dict[Route, RouteOffer] = {}
        for offer in sorted(map(self.route, routes), key=lambda offer: offer.rank):
            best.setdefault(replace(offer.route, id=0), offer)
        return list(best.values())

    def claims(self, tracks: Iterable[Route]) -> list[Claim]:
        """Every way to pay for one of these tracks, the best first."""
        ways = (Claim(o.route.id, pay) for o in self.ranked_routes(tracks) for pay in o.payments)
        return sorted(ways, key=lambda way: self.cost(way.pay))

    def station(self, city: str) -> StationOffer:
        view, seat = self.view, self._seat
        obstacle = _obstacle(lambda: check_site(view.state, seat, city, view.hand))
        price = station_price(len(view.state.players[seat].stations))
        rivals = (r for r in view.board.routes_at[city] if self.track(r.id) is Track.TAKEN)
        return StationOffer(
            city,
            obstacle,
            () if obstacle else self._payments(price, view.hand),
            tuple(sorted({route.b if route.a == city else route.a for route in rivals})),
            any(city in ticket.cities for ticket in self.tickets if not ticket.done),
        )

    def ranked_stations(self, cities: Iterable[str]) -> list[StationOffer]:
        return sorted(map(self.station, cities), key=lambda offer: offer.rank)

    def cost(self, pay: Cards) -> tuple[int, int]:
        """Less is better: the wilds, then the cards of which my tickets would be left short."""
        hand, wanted = self.view.hand, self._wanted
        missed = (min(count, max(0, wanted[kind] + count - hand[kind])) for kind, count in pay)
        return dict(pay).get(WILD, 0), sum(missed)

    @property
    def _seat(self) -> int:
        assert self.view.seat is not None
        return self.view.seat

    @cached_property
    def _wanted(self) -> Counter[str]:
        """The cards of each colour that the cheapest ways of my tickets still call for."""
        cards: Counter[str] = Counter()
        for route in {route for ticket in self.tickets for route in ticket.unbuilt}:
            cards[route.colour] += route.length
        return cards

    def _payments(self, price: Price, hand: Mapping[str, int]) -> tuple[Cards, ...]:
        return tuple(sorted(payments(price, hand), key=self.cost))


_recent: deque[Advice] = deque(maxlen=16)


def advice_for(view: View) -> Advice:
    """The same one for every front end and snapshot that has this very view."""
    if (advice := next((each for each in tuple(_recent) if each.view is view), None)) is None:
        _recent.appendleft(advice := Advice(view))
    return advice


def _obstacle(check: Callable[[], None]) -> str:
    try:
        check()
    except IllegalAction as error:
        return reason(error)
    return ""
