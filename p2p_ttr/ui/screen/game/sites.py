"""Claiming a route, and building a station."""

from dataclasses import replace

from engine import Action, Claim, Station
from engine.phrases import alternatives, phrase, term
from p2p_ttr.client.advice import RouteOffer, StationOffer, Track
from p2p_ttr.client.building import Claiming, StationBuilding
from p2p_ttr.client.describe import points_text, route_text
from p2p_ttr.client.guidance import route_note
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.board import BoardMarks, Hit
from p2p_ttr.ui.screen.game.building import Builder
from p2p_ttr.ui.screen.game.model import Mover
from p2p_ttr.ui.screen.kit.lines import GAP, Line, Span, filled


class ClaimDialog(Builder[RouteOffer]):
    title, verb = phrase("Claim:"), phrase("claim")
    prompt = phrase("type part of two city names, or click a route")
    nothing = phrase("Your cards pay for no route yet. Type or click one to see what it needs.")

    def __init__(self, page: Mover, hinted: Action | None = None) -> None:
        super().__init__(page, Claiming())
        if isinstance(hinted, Claim):
            self._building.start_at(str(hinted.route), hinted.pay)

    def marks(self, marks: BoardMarks) -> BoardMarks:
        if (offer := self._chosen()) is None:
            return marks
        lit = {each.route.id for each in self._offers() if not each.obstacle}
        route, ends = offer.route.id, {offer.route.a, offer.route.b}
        return replace(marks, lit_routes=lit, selected=route, lit_cities=ends, dim=True)

    def clicked(self, hit: Hit) -> None:
        at_city = self._page.model.board.routes_at.get(hit.city or "", ())
        self._point_at(map(str, [route.id for route in at_city] or hit.routes))

    def _brief_obstacle(self, offer: RouteOffer) -> str:
        model = self._page.model
        return route_note(model.advice, offer.route, model.names)

    def _describe(self, offer: RouteOffer, style: str) -> Line:
        model, site = self._page.model, offer.route
        line = [Span(shown(route_text(site)), style), Span("  ")]
        if offer.track is not Track.FREE:
            owner, note = model.state.owners[site.id], tr("closed")
            if offer.track is Track.CLOSED_TO_ME:
                note = tr("closed to you, open to the others")
            elif offer.track is Track.MINE:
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


class StationDialog(Builder[StationOffer]):
    title, verb = phrase("Build a station:"), phrase("build")
    prompt = phrase("type part of a city's name, or click it")
    nothing = phrase("Your cards don't pay for a station yet.")

    def __init__(self, page: Mover, hinted: Action | None = None) -> None:
        super().__init__(page, StationBuilding())
        if isinstance(hinted, Station):
            self._building.start_at(hinted.city, hinted.pay)

    def marks(self, marks: BoardMarks) -> BoardMarks:
        offer = self._chosen()
        return replace(marks, lit_cities={offer.city}) if offer else marks

    def clicked(self, hit: Hit) -> None:
        routes = [self._page.model.board.routes[route] for route in hit.routes[:1]]
        self._point_at([hit.city] if hit.city else [routes[0].a, routes[0].b])

    def _describe(self, offer: StationOffer, style: str) -> Line:
        model, name = self._page.model, Span(shown(term("city", offer.city)), style)
        points = points_text(model.board.rules.station_points)
        if reach := alternatives(term("city", city) for city in offer.reach):
            note = tr("costs {points}; borrows the route to {cities}", points=points, cities=reach)
            return [name, Span(f"  {note}")]
        note = tr("costs {points}; no rival's route to borrow yet", points=points)
        return [name, Span(f"  {note}", model.theme.style("dim"))]
