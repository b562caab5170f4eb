"""Answers to "what is there?": each is a few whole lines."""

import time
from collections.abc import Sequence

from engine import Claim, View
from engine.board import Board, City, Route, Ticket
from engine.payments import as_cards, cards_text, without
from engine.phrases import listing
from engine.state import Phase
from engine.ways import Way, cheapest_way
from maps.names import colour_word
from p2p_ttr.client.describe import counted, route_text, ticket_text
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.client.search import ranked_cities, ranked_routes
from p2p_ttr.client.snapshot import Reach, SeatInfo
from p2p_ttr.client.tickets import progress_of
from p2p_ttr.ui.plain.questions import MOST_LISTED, NotUnderstood, folded

Names = Sequence[str]


def hand(view: View) -> list[str]:
    assert view.seat is not None
    player, rules = view.state.players[view.seat], view.board.rules
    tunnel = view.state.tunnel if view.state.turn == view.seat else None
    line = f"Laid on the tunnel: {cards_text(tunnel.laid)}. " if tunnel else ""
    held = as_cards(without(view.hand, tunnel.laid if tunnel else ()))
    line += f"Hand: {cards_text(held)}. Left: {_pieces(view, player.pieces)}"
    if rules.stations:
        line += f", {counted(rules.stations - len(player.stations), 'station')}"
    return [f"{line}."]


def _pieces(view: View, count: int) -> str:
    """A map names its pieces only in the plural."""
    return "1 piece" if count == 1 else f"{count} {view.board.rules.piece_name}"


def row(view: View) -> list[str]:
    return [f"Face up: {', '.join(filter(None, view.state.row)) or 'none'}."]


def piles(view: View) -> list[str]:
    state = view.state
    return [
        *row(view),
        f"Deck: {state.deck}. Discards: {sum(state.discards.values())}. "
        f"Tickets left: {state.tickets_left}.",
    ]


def ticket_line(view: View, ticket: Ticket) -> str:
    return f"{ticket_text(ticket)}: {progress_of(view, ticket).text}."


def tickets(view: View) -> list[str]:
    """Each with the routes that its cheapest way still needs."""
    assert view.seat is not None
    lines = []
    offered = [(f"On offer, {n}: ", ticket) for n, ticket in enumerate(view.offer, 1)]
    for prefix, ticket in [*(("", ticket) for ticket in view.tickets), *offered]:
        lines.append(prefix + ticket_line(view, ticket))
        way = _way_ahead(view, view.seat, ticket)
        needed = [r for r in way.routes if view.state.owners[r.id] is None] if way else []
        lines += [f"  Needs {_open_tracks(view, view.seat, route)}." for route in needed]
    return lines or ["You have no tickets."]


def _way_ahead(view: View, seat: int, ticket: Ticket) -> Way | None:
    done = progress_of(view, ticket).text.startswith("done")
    return None if done else cheapest_way(view.state, seat, ticket)


def _open_tracks(view: View, seat: int, route: Route) -> str:
    twins = (view.board.routes[twin] for twin in view.board.twins[route.id])
    tracks = [route, *(twin for twin in twins if view.state.is_open(twin.id, seat))]
    prices = dict.fromkeys(route_text(track).removeprefix(f"{track}, ") for track in tracks)
    return f"{route}, {' or '.join(prices)}"


def afford(view: View, query: str = "") -> list[str]:
    """On anyone's turn. Routes on my tickets' ways come first, then the longest."""
    assert view.seat is not None
    state = view.state.copy()
    state.phase, state.turn, state.tunnel = Phase.TURN, view.seat, None
    ways = (_way_ahead(view, view.seat, ticket) for ticket in view.tickets)
    wanted = {
        track
        for way in filter(None, ways)
        for route in way.routes
        for track in (route.id, *view.board.twins[route.id])
    }
    legal = View(state, view.seat, view.holding).legal
    routes = [view.board.routes[action.route] for action in legal if isinstance(action, Claim)]
    cities = [] if folded(query) in ("", "all") else _cities_meant(view.board, query)
    if cities:
        routes = [route for route in routes if route.a in cities or route.b in cities]
    routes.sort(key=lambda route: (route.id not in wanted, -route.length))
    lines = dict.fromkeys(
        f"  {route_text(route)}{': helps a ticket' * (route.id in wanted)}." for route in routes
    )
    where = f" at {listing(cities)}" if cities else ""
    if not lines:
        return [f"You can afford no route{where} yet. Draw cards."]
    listed = list(lines)[: None if query else MOST_LISTED]
    if unlisted := len(lines) - len(listed):
        listed.append(f"  and {unlisted} more: type afford all, or afford CITY.")
    return [f"You can afford {counted(len(lines), 'route')}{where}:", *listed]


def _cities_meant(board: Board, query: str) -> list[str]:
    if found := ranked_cities(board, query):
        return [city.name for city in found[0]]
    raise NotUnderstood(f"No city matches '{query[:60]}'. Type cities for all names.")


def routes(view: View, names: Names, query: str) -> list[str]:
    """At a city, or between two; with no query, those that are claimed."""
    if not query:
        claimed = (
            f"{name}: {'; '.join(map(str, view.routes_of(seat))) or 'no routes'}."
            for seat, name in enumerate(names)
        )
        return [*claimed, "For the routes at a city, type routes and its name."]
    cities = next(iter(ranked_cities(view.board, query)), [])
    one_country = len({city.country or city.name for city in cities}) == 1
    if cities and not one_country:
        return [f"Which one? {', '.join(city.name for city in cities)}. Type more of its name."]
    if cities:
        return [line for city in cities for line in _routes_at(view, names, city)]
    if found := ranked_routes(view.board, query):
        return _tracks(view, names, found[0])
    raise NotUnderstood(f"No city or route matches '{query[:60]}'. Type cities for all names.")


def _routes_at(view: View, names: Names, city: City) -> list[str]:
    return [f"{_city(view, names, city)}:", *_tracks(view, names, view.board.routes_at[city.name])]


def _tracks(view: View, names: Names, tracks: Sequence[Route]) -> list[str]:
    return [f"  {route_text(route)}: {_standing(view, names, route)}." for route in tracks]


def _standing(view: View, names: Names, route: Route) -> str:
    owner = view.state.owners[route.id]
    if owner is not None:
        return "yours" if owner == view.seat else f"claimed by {names[owner]}"
    if view.state.is_open(route.id, -1 if view.seat is None else view.seat):
        return "free"
    return "closed to you" if view.state.doubles_open else "closed"


def cities(view: View, names: Names) -> list[str]:
    return [f"{', '.join(_city(view, names, city) for city in view.board.cities)}."]


def _city(view: View, names: Names, city: City) -> str:
    players = zip(names, view.state.players, strict=True)
    notes = [f"station of {name}" for name, player in players if city.name in player.stations]
    notes += ["attraction"] * bool(city.attraction)
    notes += [f"district {city.district}"] * bool(city.district)
    return f"{city.name} ({', '.join(notes)})" if notes else city.name


def players(view: View, seats: Sequence[SeatInfo]) -> list[str]:
    state, lines = view.state, []
    for seat, (info, player) in enumerate(zip(seats, state.players, strict=True)):
        facts = [
            counted(player.points, "point"),
            _pieces(view, player.pieces),
            counted(player.cards, "card"),
            counted(player.tickets, "ticket"),
        ]
        if player.stations:
            facts.append(f"stations in {listing(player.stations)}")
        if state.decides(seat):
            facts.append("to move")
        lines.append(f"{seat_text(info, mine=seat == view.seat)}: {', '.join(facts)}.")
    if state.turns_left:
        lines.append(f"Last round: {counted(state.turns_left, 'turn')} left.")
    return lines


def seat_text(info: SeatInfo, *, mine: bool) -> str:
    notes = ["you"] * mine
    if info.bot:
        notes.append(f"{info.bot} bot{' standing in' * info.stand_in}")
    if info.link is Reach.AWAY and info.away_since:
        notes.append(f"away since {time.strftime('%H:%M', time.localtime(info.away_since))}")
    elif info.link is not Reach.HERE:
        notes.append(info.link.value)
    if info.retire_votes:
        notes.append(f"{listing(info.retire_votes)} voted to go on without them")
    return f"{info.name} ({', '.join(notes)})" if notes else info.name


def rules(board: Board, topic: str) -> list[str]:
    """The sections with the topic in their heading; failing that, those that speak of it."""
    sections, word = rules_text(board), colour_word(topic)
    chosen = [section for section in sections if word in folded(section[0])]
    chosen = chosen or [s for s in sections if word.removesuffix("s") in folded(s[1])]
    if not chosen:
        topics = ", ".join(heading.lower() for heading, _ in sections)
        raise NotUnderstood(f"Type rules alone, or with one of: {topics}.")
    return [f"{heading}. {text}" for heading, text in chosen]
