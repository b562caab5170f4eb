"""A gentle opponent: few tickets, one at a time, and not always the best card."""

import random

from engine import Action, View
from engine.board import GREY
from engine.state import Phase
from p2p_ttr.bots.planning.network import Planner
from p2p_ttr.bots.planning.open_routes import open_routes_of
from p2p_ttr.bots.planning.options import Options

_STATION = 12.0
_CARELESS = 0.3  # how often it draws blind without a look at the row
_FULL_HAND = 6  # with no ticket to work on, it builds once it holds this many cards


def move(view: View, rng: random.Random) -> Action:
    options = Options(view)
    if view.state.phase is Phase.TUNNEL:
        return view.legal[0]
    open_routes = open_routes_of(view.state, options.seat)
    graph = open_routes.graph
    if options.keeps:
        offer = view.holding.offer
        return min(options.keeps, key=lambda k: sum(graph.penalty[offer[p]] for p in k.places))
    planner = Planner(open_routes, [link.length for link in graph.links], _STATION)
    for ticket in view.holding.tickets:
        network = planner.join([ticket])
        routes = [route for link in network.links for route in open_routes.tracks[link]]
        ready = [options.claims[route.id][0] for route in routes if route.id in options.claims]
        if ready:
            return ready[int(rng.random() * len(ready))]
        for city, _ in network.loans:
            if stations := options.stations.get(view.board.cities[city].name):
                return stations[0]
        if routes and not options.last_turn:
            wanted = [route.colour for route in routes if route.colour != GREY]
            return options.draw(wanted if rng.random() > _CARELESS else ()) or options.anything()
    if options.last_turn:
        return options.longest_claim() or options.anything()
    if options.claims and sum(view.hand.values()) >= _FULL_HAND:
        return _build_on(options, rng)
    return options.anything()


def _build_on(options: Options, rng: random.Random) -> Action:
    """Any route beside its own, or else any at all, though hardly the shortest."""
    view = options.view
    reached = {city for route in view.routes_of(options.seat) for city in (route.a, route.b)}

    def appeal(number: int) -> float:
        route = view.board.routes[number]
        return 2 * (route.a in reached or route.b in reached) + min(route.length, 3) + rng.random()

    return options.claims[max(options.claims, key=appeal)][0]
