"""What `hard` makes of the board before it looks at its hand. It holds until something is built."""

from functools import lru_cache

from engine.state import State
from p2p_ttr.bots.hard.cards import Bill, bill_for
from p2p_ttr.bots.hard.pace import TURNS_A_CARD, odds, pace_of
from p2p_ttr.bots.hard.rivals import read, traffic
from p2p_ttr.bots.hard.weights import Weights
from p2p_ttr.bots.planning.graph import CLOSED
from p2p_ttr.bots.planning.network import PlannedNetwork, Planner
from p2p_ttr.bots.planning.open_routes import OpenRoutes, open_routes_of

TUNNEL_DELAY = 0.2  # turns lost to surcharges that can't be paid
LEAST_PRICE = 0.2  # path searches can't take the gains of the best routes as costs below zero
_PLAIN_RATE = 0.2  # the squared rate of scoring, against the pace, that draws no rival


class Threats:
    def __init__(
        self, open_routes: OpenRoutes, rivals: tuple[OpenRoutes, ...], weights: Weights
    ) -> None:
        self.open_routes, self.weights = open_routes, weights
        self.graph = graph = open_routes.graph
        self.rules = rules = graph.board.rules
        self.pace = pace_of(graph)
        self.turn = self.pace.turn * weights.tempo
        # A bonus won is also lost to a rival, which matters most when there is only one.
        self.swing = 1 + 1 / len(rivals)
        self.readings = readings = [read(rival) for rival in rivals]
        self.open = [link for link in graph.links if open_routes.tracks[link.id]]
        self.bills = {
            link.id: bill_for(graph.board, link, open_routes.tracks[link.id]) for link in self.open
        }
        self.threats = self._chances_of_loss(rivals)
        self.blocks = [0.0] * len(graph.links)
        for reading, rival in zip(readings, rivals, strict=True):
            for link, detour in reading.detours.items():
                if len(rival.tracks[link]) == 1 or len(rivals) + 1 < rules.doubles_from:
                    self.blocks[link] += detour * weights.block * self.turn / 2 / len(rivals)
        # The best rival's trail as it stands, and as it will be if the game runs its course.
        self._trail_now = max(0.5 * (r.trail + r.joined_trail) for r in readings)
        self._trail_then = max(
            0.8 * r.joined_trail
            + 0.2 * r.trail
            + (rival.pieces - r.gap_pieces) * weights.rival_trail
            for r, rival in zip(readings, rivals, strict=True)
        )
        self._trail_doubt = 0.7 + max(rival.pieces for rival in rivals) / 11
        self.station_price = rules.station_points + self.turn * 2
        self.prices = self._prices()
        self.planner = Planner(open_routes, self.prices, self.station_price)
        self._detours: dict[int, tuple[float, int]] = {}

    def trail_value(self, length: float, course: float) -> float:
        """The longest path bonus, if the rivals get this share of the turns that they need."""
        bonus = self.rules.longest_bonus * self.swing * self.weights.trail
        rival = self._trail_now + (self._trail_then - self._trail_now) * course
        return bonus and bonus * odds(length - rival, self._trail_doubt)

    def station_bills(self, network: PlannedNetwork) -> list[Bill]:
        built = len(self.open_routes.stations)
        new = sum(city not in self.open_routes.stations for city, _ in network.loans)
        colours = tuple(range(len(self.graph.board.colours)))
        return [Bill(colours, built + 1 + more) for more in range(new)]

    def detour(self, link: int, network: PlannedNetwork | None = None) -> tuple[float, int]:
        """What it adds in points and in pieces to go round `link`, beside `network`."""
        if network is None and link in self._detours:
            return self._detours[link]
        links = self.graph.links
        costs = self.planner.costs(network or PlannedNetwork())
        costs[link] = CLOSED
        cost, way = self.graph.path(costs, (links[link].a,), (links[link].b,))
        pieces = sum(links[other].length for other in way if costs[other]) - links[link].length
        cost = max(0.0, cost - self.prices[link]) + self.turn * links[link].length / 6
        if self.open_routes.stations_left and cost > self.station_price:
            cost, pieces = self.station_price, 0
        if network is None:
            self._detours[link] = cost, pieces
        return cost, pieces

    def harm(self, detour: tuple[float, int], load: int, slack: int) -> float:
        """Of losing a link on which `load` points hang, with `slack` pieces to go round it."""
        cost, pieces = detour
        if pieces > slack:
            # Other tickets can be given up instead, and the pieces find some other use.
            return load * 0.7
        return min(load * 0.7, cost + load * self.weights.peril / (1 + (slack - pieces) / 4))

    def _chances_of_loss(self, rivals: tuple[OpenRoutes, ...]) -> list[float]:
        """For each link, the chance that it is gone by the end if we leave it."""
        weights, open_routes = self.weights, self.open_routes
        doubles = len(rivals) + 1 >= self.rules.doubles_from
        spaces = sum(link.length for link in self.open)
        share = sum(rival.pieces for rival in rivals) / max(1, spaces)
        plain = read(open_routes).detours
        busy = traffic(self.graph)[0]
        threats = [0.0] * len(self.graph.links)
        for link in self.open:
            # Everyone wants the routes that score most for their turns, whatever their tickets.
            rate = link.points / (1 + link.length * TURNS_A_CARD) / self.pace.turn
            lure = max(0.0, 1 + weights.threat_rich * (rate * rate - _PLAIN_RATE))
            threat = share * (weights.threat * lure + weights.threat_busy * busy[link.id])
            for reading in self.readings:
                threat += weights.threat_aim * reading.aims.get(link.id, 0.0)
            threat += weights.threat_plain * plain.get(link.id, 0.0) / 5
            threat /= 1 + threat / 2
            if doubles and len(open_routes.tracks[link.id]) > 1:
                threat *= threat / 2
            threats[link.id] = min(threat, 0.95)
        return threats

    def _prices(self) -> list[float]:
        """What each link costs in points, against spending its pieces on the longer routes."""
        pace, weights, cities = self.pace, self.weights, self.graph.board.cities
        piece = pace.piece * weights.spare_rate - self.turn * (1 / pace.stride + TURNS_A_CARD)
        piece += self.turn * weights.room
        prices = [CLOSED] * len(self.graph.links)
        for link in self.open:
            bill = self.bills[link.id]
            cards = bill.cards * (1.1 if len(bill.colours) == 1 else 0.95) + 2 * bill.wilds
            turns = 1 + cards * TURNS_A_CARD + TUNNEL_DELAY * link.tunnel
            turns += 2 * weights.risk * self.threats[link.id]
            gain = link.points + self.blocks[link.id]
            gain += (cities[link.a].attraction + cities[link.b].attraction) / 3
            prices[link.id] = max(LEAST_PRICE, turns * self.turn + piece * link.length - gain)
        return prices


def threats_of(state: State, seat: int, weights: Weights) -> Threats:
    rivals = tuple(
        open_routes_of(state, other) for other in range(len(state.players)) if other != seat
    )
    return _threats_for(open_routes_of(state, seat), rivals, weights)


_threats_for = lru_cache(maxsize=8)(Threats)
