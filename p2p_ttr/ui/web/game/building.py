"""Choosing where to build, from a list that typing narrows, and how to pay."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from engine import Action, Claim, IllegalAction, Station
from engine.actions import Cards
from engine.board import Route
from engine.phrases import phrase
from p2p_ttr.client.advice import Advice, RouteOffer, StationOffer
from p2p_ttr.client.search import ranked_cities, ranked_routes
from p2p_ttr.ui.web.game.board_parts import Marks

Offer = TypeVar("Offer", bound=RouteOffer | StationOffer)


class Payment:
    """Keeps the cards and not their place, so a change in the hand can't shift the choice."""

    def __init__(self, cards: Cards = ()) -> None:
        self._cards = cards

    def among(self, ways: Sequence[Cards]) -> Cards:
        return self._cards if self._cards in ways else next(iter(ways), ())

    def choose(self, ways: Sequence[Cards], code: str) -> None:
        self._cards = next((way for way in ways if self.code(way) == code), self._cards)

    def step(self, ways: Sequence[Cards], step: int) -> None:
        if ways:
            self._cards = ways[(ways.index(self.among(ways)) + step) % len(ways)]

    @staticmethod
    def code(way: Cards) -> str:
        return "-".join(f"{count}{kind}" for kind, count in way)


class Building(ABC, Generic[Offer]):
    """With no sites `pointed` at on the board, it lists those that can be paid for."""

    template: str

    def __init__(self, pointed: Sequence[str] = (), pay: Cards = (), city: str = "") -> None:
        self.pointed = tuple(pointed)  # keys, the nearest first
        self.city = city  # the one that was clicked
        self.query = ""
        self.payment = Payment(pay)
        self._site = ""

    def offers(self, advice: Advice) -> list[Offer]:
        """The chosen one stays in the list, whatever a rival does."""
        found = self._found(advice)
        if self._site and self._site not in map(self.key, found):
            return [self._offer(advice, self._site), *found]
        return found

    def chosen(self, advice: Advice) -> Offer | None:
        found = [] if self._site else self._found(advice)
        if found:
            keys = [self.key(offer) for offer in found if not offer.obstacle]
            near = (key for key in self.pointed if key in keys or not keys)
            self._site = next(near, self.key(found[0]))
        return self._offer(advice, self._site) if self._site else None

    def ways(self, advice: Advice) -> tuple[Cards, ...]:
        return offer.payments if (offer := self.chosen(advice)) else ()

    def search(self, query: str) -> None:
        if query != self.query:
            self.query, self._site, self.payment = query, "", Payment()

    def choose(self, advice: Advice, key: str) -> None:
        if key in map(self.key, self.offers(advice)):
            self._site, self.payment = key, Payment()

    def step(self, advice: Advice, step: int) -> None:
        if offer := self.chosen(advice):
            keys = [self.key(each) for each in self.offers(advice)]
            self.choose(advice, keys[(keys.index(self.key(offer)) + step) % len(keys)])

    def action(self, advice: Advice) -> Action:
        """Raises IllegalAction."""
        if (offer := self.chosen(advice)) is None:
            raise IllegalAction(phrase("Choose where to build first."))
        if offer.obstacle:
            raise IllegalAction(offer.obstacle)
        return self._action(offer, self.payment.among(offer.payments))

    @abstractmethod
    def key(self, offer: Offer) -> str: ...

    @abstractmethod
    def marks(self, advice: Advice) -> Marks: ...

    @abstractmethod
    def _offer(self, advice: Advice, key: str) -> Offer: ...

    @abstractmethod
    def _found(self, advice: Advice) -> list[Offer]: ...

    @abstractmethod
    def _action(self, offer: Offer, pay: Cards) -> Action: ...


class Claiming(Building[RouteOffer]):
    template = "claim"

    def key(self, offer: RouteOffer) -> str:
        return str(offer.route.id)

    def marks(self, advice: Advice) -> Marks:
        if (offer := self.chosen(advice)) is None:
            return Marks()
        return Marks({"selected": [offer.route.id]}, {"selected": [offer.route.a, offer.route.b]})

    def _offer(self, advice: Advice, key: str) -> RouteOffer:
        return advice.route(advice.view.board.routes[int(key)])

    def _found(self, advice: Advice) -> list[RouteOffer]:
        board = advice.view.board
        groups: list[list[Route]] = [[board.routes[int(key)] for key in self.pointed]]
        if not self.pointed:
            if not self.query.strip():
                return advice.affordable
            groups = ranked_routes(board, self.query)
        return [offer for group in groups for offer in advice.ranked_routes(group)]

    def _action(self, offer: RouteOffer, pay: Cards) -> Action:
        return Claim(offer.route.id, pay)


class StationBuilding(Building[StationOffer]):
    template = "station"

    def key(self, offer: StationOffer) -> str:
        return offer.city

    def marks(self, advice: Advice) -> Marks:
        return Marks(cities={"selected": [offer.city] if (offer := self.chosen(advice)) else []})

    def _offer(self, advice: Advice, key: str) -> StationOffer:
        return advice.station(key)

    def _found(self, advice: Advice) -> list[StationOffer]:
        if self.pointed:
            return advice.ranked_stations(self.pointed)
        groups = ranked_cities(advice.view.board, self.query)
        found = (advice.ranked_stations(city.name for city in group) for group in groups)
        return [offer for group in found for offer in group]

    def _action(self, offer: StationOffer, pay: Cards) -> Action:
        return Station(offer.city, pay)
