"""Choosing where to build, from a list that typing narrows, and how to pay."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, Self, TypeVar

from engine import Action, Claim, IllegalAction, Station
from engine.actions import Cards
from engine.phrases import phrase
from p2p_ttr.client.advice import Advice, RouteOffer, StationOffer
from p2p_ttr.client.search import ranked_cities, ranked_routes

Offer = TypeVar("Offer", bound=RouteOffer | StationOffer)


class Payment:
    """Keeps the cards and not their place, so a change in the hand can't shift the choice."""

    def __init__(self, cards: Cards = ()) -> None:
        self._cards = cards

    def among(self, ways: Sequence[Cards]) -> Cards:
        return self._cards if self._cards in ways else next(iter(ways), ())

    def choose(self, cards: Cards) -> None:
        self._cards = cards

    def step(self, ways: Sequence[Cards], step: int) -> None:
        if ways:
            self._cards = ways[(ways.index(self.among(ways)) + step) % len(ways)]


class Building(ABC, Generic[Offer]):
    """With no sites `pointed` at on the board, it lists those that can be paid for."""

    def __init__(self) -> None:
        self.pointed: tuple[str, ...] = ()
        self.query = ""
        self.payment = Payment()
        self._site = ""
        self._nearest: tuple[str, ...] = ()
        self._kept: tuple[object, list[Offer]] = None, []

    def point_at(self, keys: Iterable[str], nearest: Iterable[str] = (), pay: Cards = ()) -> Self:
        """The first of the `nearest` that can be paid for is chosen; by default the best."""
        self.pointed, self._nearest = tuple(dict.fromkeys(keys)), tuple(nearest)
        self.query, self._site, self.payment = "", "", Payment(pay)
        return self

    def start_at(self, key: str, pay: Cards) -> None:
        """Chooses that site and payment, and still lists the others."""
        self._site, self.payment = key, Payment(pay)

    def offers(self, advice: Advice) -> list[Offer]:
        """The chosen one stays in the list, whatever a rival does."""
        if self._kept[0] != (asked := (advice, self.query.strip(), self.pointed)):
            found = self._found(advice)
            every = self.pointed or self.query.strip()
            self._kept = asked, [offer for offer in found if every or not offer.obstacle]
        found = self._kept[1]
        if self._site and self._site not in map(self.key, found):
            return [self._offer(advice, self._site), *found]
        return found

    def chosen(self, advice: Advice) -> Offer | None:
        if not self._site and (found := self.offers(advice)):
            keys = [self.key(offer) for offer in found if not offer.obstacle]
            near = (key for key in self._nearest if key in keys or not keys)
            self._site = next(near, self.key(found[0]))
        return self._offer(advice, self._site) if self._site else None

    def ways(self, advice: Advice) -> tuple[Cards, ...]:
        return offer.payments if (offer := self.chosen(advice)) else ()

    def search(self, query: str) -> None:
        if query.strip() != self.query.strip():
            self.point_at(())
        self.query = query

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
    def key(self, offer: Offer) -> str:
        """What names its site."""

    @abstractmethod
    def _offer(self, advice: Advice, key: str) -> Offer: ...

    @abstractmethod
    def _found(self, advice: Advice) -> list[Offer]: ...

    @abstractmethod
    def _action(self, offer: Offer, pay: Cards) -> Action: ...


class Claiming(Building[RouteOffer]):
    def key(self, offer: RouteOffer) -> str:
        return str(offer.route.id)

    def _offer(self, advice: Advice, key: str) -> RouteOffer:
        return advice.route(advice.view.board.routes[int(key)])

    def _found(self, advice: Advice) -> list[RouteOffer]:
        board = advice.view.board
        pointed = [board.routes[int(key)] for key in self.pointed]
        groups = [pointed] if pointed else ranked_routes(board, self.query)
        return [offer for group in groups for offer in advice.ranked_routes(group)]

    def _action(self, offer: RouteOffer, pay: Cards) -> Action:
        return Claim(offer.route.id, pay)


class StationBuilding(Building[StationOffer]):
    def key(self, offer: StationOffer) -> str:
        return offer.city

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
