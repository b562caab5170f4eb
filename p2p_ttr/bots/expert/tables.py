"""A board as flat lists of small numbers, which is the form that playouts read fastest."""

from collections.abc import Iterable
from functools import lru_cache

from engine.board import GREY, WILD, Board, Route
from engine.legal import route_prices
from p2p_ttr.bots.expert.habits import Habits
from p2p_ttr.bots.hard.pace import TURNS_A_CARD, pace_of
from p2p_ttr.bots.hard.rivals import traffic
from p2p_ttr.bots.planning.graph import graph_of

UNIT = 16  # prices are whole numbers, this many to a point
CLOSED = 1 << 20  # the price of a link that can't be used


class Tables:
    """Lists by link, by ticket or by city. A set of cities is a number with a bit for each."""

    def __init__(self, board: Board) -> None:
        self.graph = graph = graph_of(board)
        self.rules = board.rules
        self.kinds = {kind: number for number, kind in enumerate((*board.colours, WILD))}
        self.wild = self.kinds[WILD]
        self.any_colour = tuple(range(self.wild))
        self.pace = pace_of(graph)
        links = graph.links
        prices = [route_prices(board)[link.tracks[0].id] for link in links]
        self.length = [link.length for link in links]
        self.points = [link.points for link in links]
        self.ends = [1 << link.a | 1 << link.b for link in links]
        self.ferry = [link.wilds for link in links]
        self.cards = [link.length - link.wilds for link in links]  # beside a ferry's wilds
        self.tunnel = [int(link.tunnel) for link in links]
        self.takes_wilds = [link.takes_wilds for link in links]
        self.bundle = [price.bundle for price in prices]
        self.bundles = [price.bundles for price in prices]
        self.tracks = [len(link.tracks) for link in links]
        self.has_tunnels = any(self.tunnel)
        self.has_bundles = any(self.bundles)
        self.busy = traffic(graph)[0]
        self.parallel = [
            [number for other, number in graph.exits[link.a] if other == link.b] for link in links
        ]
        self.longest_at = [max((self.length[n] for _, n in out), default=0) for out in graph.exits]
        self.attraction = [city.attraction for city in board.cities]
        self.sights = [city for city, points in enumerate(self.attraction) if points]
        self.penalty = graph.penalty
        self.starts = [sorted(goals[0].starts) for goals in graph.goals]
        self.start_set = [city_set(starts) for starts in self.starts]
        self.goals = [[(city_set(g.stops), g.points) for g in goals] for goals in graph.goals]
        self.top_prize = [max(goal.points for goal in goals) for goals in graph.goals]
        self.pile = [ticket.id for ticket in board.tickets if not ticket.long]
        self.long_pile = [ticket.id for ticket in board.tickets if ticket.long]
        self.ticket_share = self._ticket_shares()
        self.mean_prize = sum(self.top_prize[t] for t in self.pile) / max(1, len(self.pile))
        self.richest = sorted(range(len(links)), key=self._rate, reverse=True)

    def colours_of(self, tracks: Iterable[Route]) -> tuple[int, ...]:
        """Those that pay for any of these tracks."""
        printed = {track.colour for track in tracks}
        if GREY in printed:
            return self.any_colour
        return tuple(number for kind, number in self.kinds.items() if kind in printed)

    def ticket_points(self, ticket: int, parts: list[int]) -> int:
        """For the owner of a network with these connected parts."""
        best = -self.penalty[ticket]
        for part in parts:
            if part & self.start_set[ticket]:
                for stops, points in self.goals[ticket]:
                    if part & stops and points > best:
                        best = points
        return best

    def _rate(self, number: int) -> float:
        link = self.graph.links[number]
        points = link.points + (self.attraction[link.a] + self.attraction[link.b]) / 2
        return points / (1 + link.length * TURNS_A_CARD + link.wilds / 2)

    def _ticket_shares(self) -> list[float]:
        """For each city, its share of the ends of the tickets, weighed by their points."""
        shares = [0.0] * len(self.attraction)
        total = 2 * sum(self.top_prize[ticket] for ticket in self.pile)
        for ticket in self.pile:
            stops = [city for goal in self.graph.goals[ticket] for city in goal.stops]
            for side in (self.starts[ticket], stops):
                for city in side:
                    shares[city] += self.top_prize[ticket] / total / len(side)
        return shares


@lru_cache(maxsize=8)
def tables_of(board: Board) -> Tables:
    return Tables(board)


@lru_cache(maxsize=8)
def prices_of(tables: Tables, habits: Habits) -> list[int]:
    """What it costs to build each link, beyond what it scores."""
    prices = []
    for link in tables.graph.links:
        grey = len(tables.colours_of(link.tracks)) > 2
        turns = habits.price_claim + link.length * (habits.price_card + habits.price_grey * grey)
        turns += habits.price_tunnel * link.tunnel + habits.price_wild * link.wilds
        points = link.points + (tables.attraction[link.a] + tables.attraction[link.b]) / 3
        price = turns * tables.pace.turn - points * habits.price_points
        prices.append(max(2, int(price * UNIT)))
    return prices


def city_set(cities: Iterable[int]) -> int:
    bits = 0
    for city in cities:
        bits |= 1 << city
    return bits


def joined(parts: list[int], cities: int) -> list[int]:
    """The connected parts of a network, once these cities are linked to each other."""
    apart = []
    for part in parts:
        if part & cities:
            cities |= part
        else:
            apart.append(part)
    apart.append(cities)
    return apart
