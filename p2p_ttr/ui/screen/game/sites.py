"""Claiming a route, and building a station."""

from dataclasses import replace

from engine import Action, Claim, Station
from engine.actions import Cards
from engine.board import Route
from engine.phrases import alternatives, phrase, term
from p2p_ttr.client.advice import RouteOffer, StationOffer, Track
from p2p_ttr.client.describe import points_text, route_text
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.search import ranked_cities, ranked_routes
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.game.building import Builder
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.kit.lines import GAP, Line, Span, filled


class ClaimDialog(Builder[Route]):
    title, verb = phrase("Claim:"), phrase("claim")
    prompt = phrase("type part of two city names, or click a route")
    nothing = phrase("Your cards pay for no route yet. Type or click one to see what it needs.")

    def marks(self, marks: BoardMarks) -> BoardMarks:
        route = self._chosen()
        lit = {each.id for each in self._sites() if not self._obstacle(each)}
        if route is None:
            return marks
        ends = {route.a, route.b}
        return replace(marks, lit_routes=lit, selected=route.id, lit_cities=ends, dim=True)

    def clicked(self, hit: Hit) -> None:
        board = self._page.model.board
        routes = board.routes_at[hit.city] if hit.city else [board.routes[r] for r in hit.routes]
        self._point_at(routes)

    def _search(self, model: GameModel, query: str) -> list[list[Route]]:
        return ranked_routes(model.board, query)

    def _offer(self, site: Route) -> RouteOffer:
        return self._page.model.advice.route(site)

    def _ranked(self, sites: list[Route]) -> list[Route]:
        return [offer.route for offer in self._page.model.advice.ranked_routes(sites)]

    def _describe(self, site: Route, style: str) -> Line:
        model, offer = self._page.model, self._offer(site)
        line = [Span(shown(route_text(site)), style), Span("  ")]
        if offer.track is not Track.FREE:
            owner, note = model.state.owners[site.id], tr("closed")
            if offer.track is Track.MINE:
                note = tr("claimed by you")
            elif owner is not None:
                note = tr("claimed by {name}", name=model.names[owner])
            return [*line, Span(note, model.theme.style("dim"))]
        line.append(Span(shown(points_text(model.board.rules.route_points[site.length]))))
        if offer.serves:
            line += [
                Span("  "),
                *filled(tr("for {tickets}", tickets=GAP), [model.mark(*offer.serves)]),
            ]
        return line

    def _action(self, site: Route, pay: Cards) -> Action:
        return Claim(site.id, pay)


class StationDialog(Builder[str]):
    title, verb = phrase("Build a station:"), phrase("build")
    prompt = phrase("type part of a city's name, or click it")
    nothing = phrase("Your cards don't pay for a station yet.")

    def marks(self, marks: BoardMarks) -> BoardMarks:
        city = self._chosen()
        return replace(marks, lit_cities={city}) if city else marks

    def clicked(self, hit: Hit) -> None:
        routes = [self._page.model.board.routes[route] for route in hit.routes[:1]]
        self._point_at([hit.city] if hit.city else [routes[0].a, routes[0].b])

    def _search(self, model: GameModel, query: str) -> list[list[str]]:
        return [[city.name for city in group] for group in ranked_cities(model.board, query)]

    def _offer(self, site: str) -> StationOffer:
        return self._page.model.advice.station(site)

    def _ranked(self, sites: list[str]) -> list[str]:
        return [offer.city for offer in self._page.model.advice.ranked_stations(sites)]

    def _describe(self, site: str, style: str) -> Line:
        model, name = self._page.model, Span(shown(term("city", site)), style)
        points = points_text(model.board.rules.station_points)
        if reach := alternatives(term("city", city) for city in self._offer(site).reach):
            note = tr("costs {points}; borrows the route to {cities}", points=points, cities=reach)
            return [name, Span(f"  {note}")]
        note = tr("costs {points}; no rival's route to borrow yet", points=points)
        return [name, Span(f"  {note}", model.theme.style("dim"))]

    def _action(self, site: str, pay: Cards) -> Action:
        return Station(site, pay)
