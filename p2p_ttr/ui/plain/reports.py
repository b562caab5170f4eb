"""Answers to "what is there?": each is a few whole lines."""

from collections.abc import Sequence

from engine import View
from engine.board import Board, City, Route
from engine.payments import as_cards, cards_text, without
from engine.phrases import alternatives, joined, listing, sentences, series, term
from engine.scoring import Score
from maps.names import colour_word
from p2p_ttr.client.advice import Advice, RouteOffer, Track, advice_for
from p2p_ttr.client.describe import pieces_text, points_text, price_of, route_text, ticket_text
from p2p_ttr.client.language import shown, tr, trn
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.client.search import ranked_cities, ranked_routes
from p2p_ttr.client.seats import seat_note
from p2p_ttr.client.snapshot import Reach, SeatInfo
from p2p_ttr.client.standings import Result, remarks, winners_text
from p2p_ttr.client.tickets import COUNTS_FOR_MANDALA, TicketProgress
from p2p_ttr.review.replay import Moment
from p2p_ttr.ui.plain.questions import MOST_LISTED, NotUnderstood, folded, indented
from p2p_ttr.ui.times import time_of_day

Names = Sequence[str]


def hand(view: View) -> list[str]:
    assert view.seat is not None
    player, rules = view.state.players[view.seat], view.board.rules
    tunnel = view.state.tunnel if view.state.turn == view.seat else None
    laid = tr("Laid on the tunnel: {cards}.", cards=cards_text(tunnel.laid)) if tunnel else ""
    cards = cards_text(as_cards(without(view.hand, tunnel.laid if tunnel else ())))
    stations = trn("{count} station", "{count} stations", rules.stations - len(player.stations))
    left = series([pieces_text(view.board, player.pieces)] + [stations] * bool(rules.stations))
    return [sentences([laid, tr("Hand: {cards}. Left: {left}.", cards=cards, left=left)])]


def row(view: View) -> list[str]:
    cards = series(term("colour", card) for card in view.state.row if card) or tr("none")
    return [tr("Face up: {cards}.", cards=cards)]


def piles(view: View) -> list[str]:
    state = view.state
    cards = tr(
        "Deck: {deck}. Discards: {used}.", deck=state.deck, used=sum(state.discards.values())
    )
    return [*row(view), sentences([cards, tr("Tickets left: {count}.", count=state.tickets_left)])]


def ticket_line(progress: TicketProgress) -> str:
    return tr("{ticket}: {status}.", ticket=ticket_text(progress.ticket), status=progress.text)


def tickets(view: View) -> list[str]:
    """Each with the routes that its cheapest way still needs."""
    advice, lines = advice_for(view), []
    for number, each in [*((0, held) for held in advice.tickets), *enumerate(advice.offered, 1)]:
        offered = tr("On offer, {number}: {progress}", number=number, progress=ticket_line(each))
        lines.append(offered if number else ticket_line(each))
        lines += indented(_needs(advice, route) for route in each.needs)
    return lines or [tr("You have no tickets.")]


def open_hand(moment: Moment, seat: int, name: str) -> list[str]:
    holding = moment.holdings[seat]
    if holding is None:
        return [tr("{name}: this hand was never opened.", name=name)]
    advice, cards = Advice(View(moment.state, seat, holding)), cards_text(as_cards(holding.hand))
    lines = [ticket_line(each) for each in advice.tickets]
    lines += [
        tr("On offer: {progress}", progress=progress)
        for progress in map(ticket_line, advice.offered)
    ]
    return [tr("{name} holds {cards}.", name=name, cards=cards), *indented(lines)]


def _offer_line(offer: RouteOffer) -> str:
    text = route_text(offer.route)
    return tr("{route}: helps a ticket.", route=text) if offer.serves else tr("{text}.", text=text)


def _needs(advice: Advice, route: Route) -> str:
    board = advice.view.board
    twins = (board.routes[n] for n in board.twins[route.id] if advice.track(n) is Track.FREE)
    prices = alternatives(dict.fromkeys(map(price_of, [route, *twins])))
    return tr("Needs {route}, {prices}.", route=route, prices=prices)


def afford(view: View, query: str = "") -> list[str]:
    """On anyone's turn, the best first."""
    offers, where = advice_for(view).affordable, ""
    if folded(query) not in ("", "all"):
        if not (found := ranked_cities(view.board, query)):
            raise _no_match(tr("No city matches '{text}'.", text=query[:60]))
        offers = [o for o in offers if any(c.name in (o.route.a, o.route.b) for c in found[0])]
        where = listing(term("city", city.name) for city in found[0])
    if not offers and where:
        return [tr("You can afford no route at {cities} yet. Draw cards.", cities=where)]
    if not offers:
        return [tr("You can afford no route yet. Draw cards.")]
    lines = indented(map(_offer_line, offers[: None if query else MOST_LISTED]))
    if count := len(offers) - len(lines):
        lines += indented([tr("and {count} more: type afford all, or afford CITY.", count=count)])
    if where:
        title = trn(
            "You can afford {count} route at {cities}:",
            "You can afford {count} routes at {cities}:",
            len(offers),
            cities=where,
        )
    else:
        title = trn("You can afford {count} route:", "You can afford {count} routes:", len(offers))
    return [title, *lines]


def _no_match(said: str) -> NotUnderstood:
    return NotUnderstood(sentences([said, tr("Type cities for all names.")]))


def routes(view: View, names: Names, query: str) -> list[str]:
    """At a city, or between two; with no query, those that are claimed."""
    lines = []
    if not query:
        for seat, name in enumerate(names):
            owned = joined("; ", view.routes_of(seat)) or tr("no routes")
            lines.append(tr("{name}: {facts}.", name=name, facts=owned))
        return [*lines, tr("For the routes at a city, type routes and its name.")]
    cities = next(iter(ranked_cities(view.board, query)), [])
    if len({city.country or city.name for city in cities}) > 1:
        matches = series(term("city", city.name) for city in cities)
        return [tr("Which one? {cities}. Type more of its name.", cities=matches)]
    for city in cities:
        lines.append(tr("{city}:", city=_city(view, names, city)))
        lines += indented(_track(view, names, route) for route in view.board.routes_at[city.name])
    if not (lines or (found := ranked_routes(view.board, query))):
        raise _no_match(tr("No city or route matches '{text}'.", text=query[:60]))
    return lines or indented(_track(view, names, route) for route in found[0])


def _track(view: View, names: Names, route: Route) -> str:
    status = {
        Track.FREE: tr("free"),
        Track.MINE: tr("yours"),
        Track.TAKEN: tr("claimed by {name}", name=names[view.state.owners[route.id] or 0]),
        Track.CLOSED: tr("closed"),
        Track.CLOSED_TO_ME: tr("closed to you"),
    }[advice_for(view).track(route.id)]
    return tr("{route}: {status}.", route=route_text(route), status=status)


def cities(view: View, names: Names) -> list[str]:
    return [tr("{text}.", text=series(_city(view, names, city) for city in view.board.cities))]


def _city(view: View, names: Names, city: City) -> str:
    players = zip(names, view.state.players, strict=True)
    notes = [tr("station of {name}", name=name) for name, p in players if city.name in p.stations]
    notes += [tr("attraction")] * bool(city.attraction)
    notes += [tr("district {number}", number=city.district)] * bool(city.district)
    return _noted(term("city", city.name), notes)


def players(view: View, seats: Sequence[SeatInfo]) -> list[str]:
    state, lines = view.state, []
    for seat, (info, player) in enumerate(zip(seats, state.players, strict=True)):
        facts = [
            points_text(player.points),
            pieces_text(view.board, player.pieces),
            trn("{count} card", "{count} cards", player.cards),
            trn("{count} ticket", "{count} tickets", player.tickets),
        ]
        if where := listing(term("city", city) for city in player.stations):
            facts.append(tr("stations in {cities}", cities=where))
        if state.decides(seat):
            facts.append(tr("to move"))
        name = seat_text(info, mine=seat == view.seat)
        lines.append(tr("{name}: {facts}.", name=name, facts=series(facts)))
    if left := state.turns_left:
        lines.append(trn("Last round: {count} turn left.", "Last round: {count} turns left.", left))
    return lines


def seat_text(info: SeatInfo, *, mine: bool) -> str:
    notes = [tr("you")] * mine
    if level := info.bot and term("level", info.bot):
        standing_in = tr("{level} bot standing in", level=level)
        notes.append(standing_in if info.stand_in else tr("{level} bot", level=level))
    if info.link is not Reach.HERE or info.thinking or info.autopilot:
        notes.append(seat_note(info, time_of_day))
    if (names := listing(info.retire_votes)) and info.thinking:
        notes.append(tr("{names} asked them to get on", names=names))
    elif names:
        notes.append(tr("{names} voted to go on without them", names=names))
    return _noted(info.name, notes)


def rules(board: Board, topic: str) -> list[str]:
    """The sections with the topic in their heading; failing that, those that speak of it."""
    sections = [(shown(heading), shown(text)) for heading, text in rules_text(board)]
    word = colour_word(topic)
    chosen = [section for section in sections if word in folded(section[0])]
    chosen = chosen or [s for s in sections if word.removesuffix("s") in folded(s[1])]
    if not chosen:
        words = series(heading.lower() for heading, _ in sections)
        raise NotUnderstood(tr("Type rules alone, or with one of: {words}.", words=words))
    return [tr("{heading}. {text}", heading=heading, text=text) for heading, text in chosen]


def _noted(name: str, notes: Sequence[str]) -> str:
    return tr("{name} ({notes})", name=name, notes=series(notes)) if notes else name


def result_lines(result: Result, names: Names) -> list[str]:
    """The winner comes last, where a listener stops."""
    lines = [tr("The game is over.")]
    for seat in result.ranking:
        lines += _score_lines(names[seat], result.outcome.scores[seat])
    lines += [shown(remark.text) for remark in remarks(result)]
    return [*lines, shown(winners_text(result, names))]


def _score_lines(name: str, score: Score) -> list[str]:
    parts = [(tr("routes"), score.route_points), (tr("tickets"), score.ticket_points)]
    parts += [(term("bonus", bonus), points) for bonus, points in score.bonuses]
    sums = [tr("{part} {points}", part=part, points=points) for part, points in parts]
    total = tr("{name}: {facts}.", name=name, facts=_noted(points_text(score.total), sums))
    lines = []
    for held in score.tickets:
        facts = [tr("done") if held.done else tr("failed"), f"{held.points:+}"]
        status = series(facts + [COUNTS_FOR_MANDALA] * held.mandala)
        lines.append(tr("{ticket}: {status}.", ticket=ticket_text(held.ticket), status=status))
    lines += [tr("A station borrows {route}.", route=route) for route in score.borrowed]
    longest = tr("Longest path: {count}.", count=score.longest)
    return [shown(sentences([total, longest])), *indented(lines)]
