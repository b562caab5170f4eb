"""Claiming a route, and building a station."""

from dataclasses import replace

from engine import Action, Claim, Station
from engine.actions import Cards
from engine.board import Route
from engine.legal import check_route, check_site, route_prices
from engine.payments import Price, station_price
from p2p_ttr.client.describe import counted, route_text
from p2p_ttr.client.search import ranked_cities, ranked_routes
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.game.building import Builder
from p2p_ttr.ui.screen.game.scene import Scene
from p2p_ttr.ui.screen.kit.lines import Line, Span


class ClaimDialog(Builder[Route]):
    verb = "Claim"
    prompt = "type part of two city names, or click a route"
    nothing = "Your cards pay for no route yet. Type or click one to see what it needs."

    def marks(self, marks: BoardMarks) -> BoardMarks:
        route = self._chosen()
        lit = {each.id for each in self._sites() if not self._obstacle(each)}
        if route is None:
            return marks
        ends = {route.a, route.b}
        return replace(marks, lit_routes=lit, selected=route.id, lit_cities=ends, dim=True)

    def clicked(self, hit: Hit) -> None:
        board = self._page.scene.board
        routes = board.routes_at[hit.city] if hit.city else [board.routes[r] for r in hit.routes]
        self._point_at(routes)

    def _search(self, scene: Scene, query: str) -> list[list[Route]]:
        return ranked_routes(scene.board, query)

    def _check(self, scene: Scene, seat: int, site: Route) -> None:
        check_route(scene.state, seat, site.id, scene.view.hand)

    def _price(self, site: Route) -> Price:
        return route_prices(self._page.scene.board)[site.id]

    def _merit(self, site: Route) -> tuple[int, ...]:
        taken = self._page.scene.state.owners[site.id] is not None
        return bool(self._obstacle(site)), taken, not self._serves(site), -site.length

    def _distinct(self, sites: list[Route]) -> list[Route]:
        """Of twin tracks that are just alike, the first will do."""
        firsts: dict[Route, Route] = {}
        for route in sites:
            firsts.setdefault(replace(route, id=0), route)
        return list(firsts.values())

    def _serves(self, route: Route) -> str:
        """The marks of my tickets whose cheapest way it is on."""
        scene = self._page.scene
        tracks = {route.id, *scene.board.twins[route.id]}
        return "".join(e.mark for e in scene.errands if not e.done and e.routes & tracks)

    def _describe(self, site: Route, style: str) -> Line:
        scene = self._page.scene
        line, dim = [Span(route_text(site), style)], scene.theme.style("dim")
        if (owner := scene.state.owners[site.id]) is not None:
            who = "you" if owner == scene.view.seat else scene.names[owner]
            return [*line, Span(f"  claimed by {who}", dim)]
        if site.id in scene.marks.closed:
            return [*line, Span("  closed", dim)]
        line.append(Span(f"  {counted(scene.board.rules.route_points[site.length], 'point')}"))
        if marks := self._serves(site):
            line += [Span("  for "), scene.mark(marks)]
        return line

    def _action(self, site: Route, pay: Cards) -> Action:
        return Claim(site.id, pay)


class StationDialog(Builder[str]):
    verb = "Build a station"
    prompt = "type part of a city's name, or click it"
    nothing = "Your cards don't pay for a station yet."

    def marks(self, marks: BoardMarks) -> BoardMarks:
        city = self._chosen()
        return replace(marks, lit_cities={city}) if city else marks

    def clicked(self, hit: Hit) -> None:
        routes = [self._page.scene.board.routes[route] for route in hit.routes[:1]]
        self._point_at([hit.city] if hit.city else [routes[0].a, routes[0].b])

    def _search(self, scene: Scene, query: str) -> list[list[str]]:
        return [[city.name for city in group] for group in ranked_cities(scene.board, query)]

    def _check(self, scene: Scene, seat: int, site: str) -> None:
        check_site(scene.state, seat, site, scene.view.hand)

    def _price(self, site: str) -> Price:
        view = self._page.scene.view
        assert view.seat is not None
        return station_price(len(view.state.players[view.seat].stations))

    def _merit(self, site: str) -> tuple[int, ...]:
        return bool(self._obstacle(site)), not self._reach(site), not self._serves(site)

    def _reach(self, city: str) -> list[str]:
        """Where rivals' routes lead from the city."""
        scene = self._page.scene
        owners, mine = scene.state.owners, (None, scene.view.seat)
        rivals = (route for route in scene.board.routes_at[city] if owners[route.id] not in mine)
        return sorted({route.b if route.a == city else route.a for route in rivals})

    def _serves(self, city: str) -> bool:
        return any(city in errand.cities for errand in self._page.scene.errands if not errand.done)

    def _describe(self, site: str, style: str) -> Line:
        scene = self._page.scene
        line = [
            Span(site, style),
            Span(f"  costs {counted(scene.board.rules.station_points, 'point')}"),
        ]
        if reach := self._reach(site):
            return [*line, Span(f"; borrows the route to {' or '.join(reach)}")]
        return [*line, Span("; no rival's route to borrow yet", scene.theme.style("dim"))]

    def _action(self, site: str, pay: Cards) -> Action:
        return Station(site, pay)
