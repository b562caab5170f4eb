"""When each topic first matters to a seat that must decide, and where on the map."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine import Claim, Draw, Station, Tickets, View
from engine.board import GREY, WILD, Route
from engine.ways import cheapest_way
from p2p_ttr.client.advice import Advice, Track
from p2p_ttr.client.prompt import Prompt, Task
from p2p_ttr.client.tips.topics import Topic

_ENDING_WITHIN = 5  # pieces before the last round


@dataclass(frozen=True, slots=True)
class Spot:
    """What a tip points at on the map."""

    routes: frozenset[int] = frozenset()
    cities: frozenset[str] = frozenset()


def occasions(advice: Advice, prompt: Prompt) -> dict[Topic, Spot]:
    """All that matters to this decision, whether or not it has been explained."""
    view = advice.view
    found: dict[Topic, Spot | None] = {}
    if prompt.task is Task.KEEP_TICKETS:
        found = {Topic.GOAL: _if(not view.tickets), Topic.TICKETS: Spot()}
        found[Topic.COUNTRIES] = _borders(advice)
    elif prompt.task is Task.PAY_TUNNEL and view.state.tunnel:
        found = {Topic.TUNNELS: Spot(frozenset({view.state.tunnel.route}))}
    elif prompt.task is Task.SECOND_CARD:
        found = {Topic.CARDS: Spot(), **_of_collecting(advice)}
    elif prompt.task is Task.TAKE_TURN:
        found = {**_of_collecting(advice), **_of_building(advice, prompt), **_of_bonuses(advice)}
        found[Topic.TURN] = _if(Draw in prompt.moves and not view.routes_of(view.seat))
        found[Topic.LAST_ROUND] = _if(bool(prompt.still_to_play))
    return {topic: spot for topic in Topic if (spot := found.get(topic)) is not None}


def _of_collecting(advice: Advice) -> dict[Topic, Spot | None]:
    """What decides which cards are worth having."""
    view = advice.view
    board, rules = view.board, view.board.rules
    ahead = [route for ticket in advice.tickets for route in ticket.unbuilt]
    ahead += [offer.route for offer in advice.affordable[:1]]
    usual = rules.wilds_pay_plain_routes and rules.face_up_wild_is_turn
    fewest = min(player.pieces for player in view.state.players)
    near_end = fewest < rules.pieces and fewest <= rules.last_round_at + _ENDING_WITHIN
    # A tunnel or a ferry may be off every ticket's way, and still be worth having.
    rare = ahead + [offer.route for offer in advice.affordable]
    rare += [r for r in board.routes if _is_half_time(view) and advice.track(r.id) is Track.FREE]
    return {
        Topic.WILDS if usual else Topic.LIMITED_WILDS: _if(
            WILD in view.state.row or bool(view.hand.get(WILD))
        ),
        Topic.GREY: _first(r for r in ahead if r.colour == GREY and not r.wilds),
        Topic.DOUBLES: _first(r for r in ahead if board.twins[r.id]),
        Topic.TUNNELS: _first(r for r in rare if r.tunnel and rules.tunnel_cards),
        Topic.FERRIES: _first(r for r in rare if r.wilds),
        Topic.BLOCKED: _first(_in_my_way(advice)),
        Topic.ENDING: _if(near_end and view.state.turns_left is None),
    }


def _of_building(advice: Advice, prompt: Prompt) -> dict[Topic, Spot | None]:
    all_done = all(ticket.done for ticket in advice.tickets)
    useful = (offer.route for offer in advice.affordable if offer.serves or all_done)
    more = all_done and Tickets in prompt.moves and not prompt.still_to_play
    return {
        Topic.CLAIMING: _first(useful) if Claim in prompt.moves else None,
        Topic.MORE_TICKETS: _if(more and bool(advice.tickets)),
        Topic.STATIONS: _station_site(advice) if Station in prompt.moves else None,
    }


def _of_bonuses(advice: Advice) -> dict[Topic, Spot | None]:
    """They come up once there is a route to build on from."""
    view = advice.view
    board, rules = view.board, view.board.rules
    if not (mine := frozenset(route.id for route in view.routes_of(view.seat))):
        return {}
    district = next(iter(board.districts), None)
    return {
        Topic.ATTRACTIONS: _cities(city.name for city in board.cities if city.attraction),
        Topic.DISTRICTS: _cities(city.name for city in board.cities if city.district == district),
        Topic.MANDALA: _if(bool(rules.mandala_points)),
        Topic.LONGEST: Spot(mine) if rules.longest_bonus else None,
        Topic.MOST_TICKETS: _if(bool(rules.most_tickets_bonus)),
    }


def _in_my_way(advice: Advice) -> Iterable[Route]:
    """Rivals' routes without which one of my tickets would be cheaper."""
    view = advice.view
    taken = [route for route in view.board.routes if advice.track(route.id) is Track.TAKEN]
    for ticket in advice.tickets if taken else ():
        way = cheapest_way(_without_rivals(view).state, view.seat or 0, ticket.ticket)
        if way and not ticket.done and (ticket.way is None or way.to_go < ticket.to_go):
            tracks = {track for r in way.routes for track in (r.id, *view.board.twins[r.id])}
            yield from (route for route in taken if route.id in tracks)


def _without_rivals(view: View) -> View:
    owners = [owner if owner == view.seat else None for owner in view.state.owners]
    return replace(view, state=replace(view.state, owners=owners))


def _station_site(advice: Advice) -> Spot | None:
    ends = (city for route in _in_my_way(advice) for city in (route.a, route.b))
    site = next((city for city in ends if not advice.station(city).obstacle), None)
    if site:
        return Spot(cities=frozenset({site}))
    return _if(_is_half_time(advice.view))


def _is_half_time(view: View) -> bool:
    return 2 * min(player.pieces for player in view.state.players) <= view.board.rules.pieces


def _borders(advice: Advice) -> Spot | None:
    borders = {city.name for city in advice.view.board.cities if city.country}
    return next(filter(None, (_cities(each.cities & borders) for each in advice.offered)), None)


def _if(matters: bool) -> Spot | None:
    return Spot() if matters else None


def _first(routes: Iterable[Route]) -> Spot | None:
    return next((Spot(frozenset({route.id})) for route in routes), None)


def _cities(names: Iterable[str]) -> Spot | None:
    return Spot(cities=found) if (found := frozenset(names)) else None
