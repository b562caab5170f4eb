"""A decent family player: plans one network for its tickets, builds it, then takes more."""

from functools import lru_cache

from engine import Action, Claim, Keep, Station, Tickets, View
from engine.actions import Cards
from engine.board import GREY, WILD, Route
from engine.payments import size
from engine.state import Phase
from p2p_ttr.bots.planning.network import PlannedNetwork, Planner
from p2p_ttr.bots.planning.open_routes import OpenRoutes, open_routes_of
from p2p_ttr.bots.planning.options import Options, wilds_in

_TURN = 1.0  # what a claim costs beside its cards, in pieces
_STATION = 8.0
_BOLDNESS = 0.88  # the share of its pieces that it will pledge to tickets
_MORE_TICKETS = 0.3  # of a full set of pieces: everyone has this many, or it is too late


def move(view: View) -> Action:
    options = Options(view)
    state = view.state
    if state.phase is Phase.TUNNEL:
        return view.legal[0]
    open_routes = open_routes_of(state, options.seat)
    network = _plan(open_routes, tuple(view.holding.tickets))
    if options.keeps:
        return _keep(options, open_routes, network)
    routes = [max(open_routes.tracks[link], key=lambda r: _held(view, r)) for link in network.links]
    routes.sort(key=lambda route: -route.length)
    sites = [view.board.cities[c].name for c, _ in network.loans if c not in open_routes.stations]
    if state.phase is Phase.TURN and options.last_turn:
        return _last_move(options, open_routes, network, routes, sites)
    if routes or sites:
        return _build(options, routes, sites) or _collect(options, routes)
    if options.tickets and _fewest_pieces(view) >= _MORE_TICKETS * view.board.rules.pieces:
        return Tickets()
    return _run_out(options, open_routes)


@lru_cache(maxsize=16)
def _planner(open_routes: OpenRoutes) -> Planner:
    prices = [
        link.length + _TURN + link.tunnel + link.wilds / 2 for link in open_routes.graph.links
    ]
    return Planner(open_routes, prices, _STATION)


@lru_cache(maxsize=16)
def _plan(open_routes: OpenRoutes, tickets: tuple[int, ...]) -> PlannedNetwork:
    return _planner(open_routes).join(sorted(tickets, key=lambda t: -open_routes.graph.penalty[t]))


def _fewest_pieces(view: View) -> int:
    return min(player.pieces for player in view.state.players)


def _keep(options: Options, open_routes: OpenRoutes, network: PlannedNetwork) -> Keep:
    """Adds the ticket that fits best, for as long as it must or the next one pays."""
    view, planner = options.view, _planner(open_routes)
    offer, least = view.holding.offer, view.state.must_keep(options.seat)
    room = 0 if options.last_turn else min(open_routes.pieces, _fewest_pieces(view) + 4) * _BOLDNESS
    kept: list[int] = []

    def worth(larger: PlannedNetwork) -> float:
        gain, cost = larger.points - network.points, larger.cost - network.cost
        fits = larger.cost <= room + 4 and larger.pieces <= room
        return gain - cost / 2 if fits or not cost else -abs(gain)

    while places := options.may_also_keep(kept):
        tried = {place: planner.join([offer[place]], network) for place in places}
        place = max(tried, key=lambda place: worth(tried[place]))
        if len(kept) >= least and worth(tried[place]) <= 0:
            break
        kept.append(place)
        network = tried[place]
    return Keep(tuple(sorted(kept)))


def _held(view: View, route: Route) -> int:
    colours = view.board.colours if route.colour == GREY else (route.colour,)
    return max(view.hand.get(colour, 0) for colour in colours)


def _needs(view: View, routes: list[Route]) -> dict[str, int]:
    """Cards lacking by colour, below zero where there are spare ones."""
    needs = {colour: -view.hand.get(colour, 0) for colour in view.board.colours}
    for route in sorted(routes, key=lambda route: route.colour == GREY):
        colour = min(needs, key=needs.__getitem__) if route.colour == GREY else route.colour
        needs[colour] = needs.get(colour, 0) + route.length - route.wilds
    return needs


def _build(options: Options, routes: list[Route], sites: list[str]) -> Claim | Station | None:
    view = options.view
    reserved = _needs(view, [route for route in routes if route.colour != GREY])

    def missed(pay: Cards) -> int:
        """How many of these cards a coloured route is waiting for."""
        return sum(max(0, min(n, n + reserved[kind])) for kind, n in pay if kind != WILD)

    for route in routes:
        claims = options.claims.get(route.id)
        if claims and route.colour != GREY:
            return claims[0]
        if claims:
            claim = min(claims, key=lambda c: (missed(c.pay) + wilds_in(c.pay), size(c.pay)))
            if missed(claim.pay) <= 1 or _fewest_pieces(view) < view.board.rules.pieces / 4:
                return claim
    for city in sites:
        if city in options.stations:
            return min(options.stations[city], key=lambda s: missed(s.pay) + 2 * wilds_in(s.pay))
    return None


def _collect(options: Options, routes: list[Route]) -> Action:
    view = options.view
    needs = _needs(view, routes)
    wanted = sorted((c for c in needs if needs[c] > 0), key=lambda colour: -needs[colour])
    if sum(route.wilds for route in routes) > view.hand.get(WILD, 0):
        wanted.insert(0, WILD)
    return options.draw(wanted) or options.anything()


def _run_out(options: Options, open_routes: OpenRoutes) -> Action:
    """With its tickets done, it goes for long routes, best of all beside its own."""
    view, graph = options.view, open_routes.graph
    reached = {
        city for link in open_routes.own for city in (graph.links[link].a, graph.links[link].b)
    }

    def worth(route: Route) -> float:
        link = graph.link_of[route.id]
        lacking = max(0, route.length - _held(view, route) - view.hand.get(WILD, 0))
        return (link.points + 2 * (link.a in reached or link.b in reached)) / (2 + lacking)

    routes = [route for tracks in open_routes.tracks for route in tracks]
    if not routes:
        return options.anything()
    route = max(routes, key=worth)
    if route.id in options.claims:
        return options.claims[route.id][0]
    return _collect(options, [route])


def _last_move(
    options: Options,
    open_routes: OpenRoutes,
    network: PlannedNetwork,
    routes: list[Route],
    sites: list[str],
) -> Action:
    """The claim or station that leaves the most points, tickets included."""
    graph, view = open_routes.graph, options.view
    standing = [
        *open_routes.own,
        *(link for city, link in network.loans if city in open_routes.stations),
    ]

    def ticket_points(extra: int) -> int:
        return sum(graph.scores((*standing, extra), view.holding.tickets))

    moves: dict[Action, int] = {}
    longest = options.longest_claim()
    for route in [*(r.id for r in routes), *([longest.route] if longest else [])]:
        if route in options.claims:
            link = graph.link_of[route]
            moves[options.claims[route][0]] = link.points + ticket_points(link.id)
    for city, loan in network.loans:
        name = view.board.cities[city].name
        if name in sites and name in options.stations:
            moves[options.stations[name][0]] = ticket_points(loan) - view.board.rules.station_points
    best = max(moves, key=moves.__getitem__, default=None)
    return best or options.anything()
