"""The final score: routes, tickets, bonuses and tie-breaks."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.board import Board, Route, Rules, Ticket, TieBreak
from engine.loops import mandala_bonus, mandala_tickets
from engine.phrases import phrase, term
from engine.stations import Network, best_borrowed
from engine.trail import longest_trail

LONGEST_BONUS = "longest path"
MOST_TICKETS_BONUS = "most tickets"
MANDALA_BONUS = "Mandala"


@dataclass(frozen=True, slots=True)
class Position:
    """What one player has at the end."""

    routes: tuple[Route, ...]
    tickets: tuple[Ticket, ...]
    stations: tuple[str, ...] = ()  # the cities where they stand
    redealt: bool = False  # its player vanished and it was dealt anew, so it can't win


@dataclass(frozen=True, slots=True)
class TicketScore:
    ticket: Ticket
    done: bool
    points: int  # below zero if not done
    mandala: bool = False  # it counts for that bonus


@dataclass(frozen=True, slots=True)
class Score:
    position: Position
    route_points: int
    tickets: tuple[TicketScore, ...]
    ticket_points: int
    tickets_completed: int
    longest: int
    bonuses: tuple[tuple[str, int], ...]  # each one earned: its name for players, and its points
    bonus: int
    total: int
    borrowed: tuple[Route, ...]  # the rivals' routes that the stations use


@dataclass(frozen=True, slots=True)
class Outcome:
    scores: tuple[Score, ...]  # in seat order
    winners: tuple[int, ...]  # seats
    tie_break: str  # what set the winners apart from others with their total, or ""


# Words for players, and a measure of which more is better.
TIE_BREAKS: Mapping[TieBreak, tuple[str, Callable[[Score], int]]] = {
    "tickets": ("most completed tickets", lambda score: score.tickets_completed),
    "fewest_stations": ("fewest stations built", lambda score: -len(score.position.stations)),
    "longest": ("longest path", lambda score: score.longest),
    "longest_bonus": ("longest path bonus", lambda score: LONGEST_BONUS in dict(score.bonuses)),
}


def score_game(board: Board, positions: Sequence[Position]) -> Outcome:
    rules = board.rules
    networks = [Network(board, position.routes) for position in positions]
    borrowed = [_borrowed(own, positions, seat) for seat, own in enumerate(networks)]
    tickets = [
        _ticket_scores(board, position, reach)
        for position, reach in zip(positions, map(Network.plus, networks, borrowed), strict=True)
    ]
    completed = [sum(ticket.done for ticket in held) for held in tickets]
    longest = [longest_trail(position.routes) for position in positions]
    scores = []
    for seat, position in enumerate(positions):
        bonuses = {
            LONGEST_BONUS: rules.longest_bonus * (0 < longest[seat] == max(longest)),
            MOST_TICKETS_BONUS: rules.most_tickets_bonus * (0 < completed[seat] == max(completed)),
            MANDALA_BONUS: mandala_bonus(rules, sum(held.mandala for held in tickets[seat])),
            "attractions": _attraction_points(board, position.routes),
            "districts": _district_points(board, networks[seat]),
            "unbuilt stations": rules.station_points * (rules.stations - len(position.stations)),
        }
        route_points = sum(rules.route_points[route.length] for route in position.routes)
        ticket_points = sum(ticket.points for ticket in tickets[seat])
        bonus = sum(bonuses.values())
        scores.append(
            Score(
                position=position,
                route_points=route_points,
                tickets=tickets[seat],
                ticket_points=ticket_points,
                tickets_completed=completed[seat],
                longest=longest[seat],
                bonuses=tuple((name, points) for name, points in bonuses.items() if points),
                bonus=bonus,
                total=route_points + ticket_points + bonus,
                borrowed=borrowed[seat],
            )
        )
    return _outcome(tuple(scores), rules.tie_breaks)


def with_redealt(outcome: Outcome, seats: Collection[int], rules: Rules) -> Outcome:
    """The same scores, and the winners once those seats are known to have been dealt anew."""
    scores = tuple(
        replace(score, position=replace(score.position, redealt=seat in seats))
        for seat, score in enumerate(outcome.scores)
    )
    return _outcome(scores, rules.tie_breaks)


def _ticket_scores(board: Board, position: Position, reach: Network) -> tuple[TicketScore, ...]:
    """`reach` has what the stations borrow, which is of no use for the Mandala."""
    held = position.tickets
    looped = mandala_tickets(board, position.routes, held)
    return tuple(
        TicketScore(ticket, points > 0, points, mandala)
        for ticket, points, mandala in zip(held, map(reach.points, held), looped, strict=True)
    )


def _borrowed(own: Network, positions: Sequence[Position], seat: int) -> tuple[Route, ...]:
    position = positions[seat]
    if not position.stations:
        return ()
    rivals = [route for other in positions if other is not position for route in other.routes]
    return best_borrowed(own, position.tickets, position.stations, rivals)


def _attraction_points(board: Board, routes: Sequence[Route]) -> int:
    touched = {city for route in routes for city in (route.a, route.b)}
    return sum(city.attraction for city in board.cities if city.name in touched)


def _district_points(board: Board, network: Network) -> int:
    groups: dict[str, set[str]] = {}
    for city in board.cities:
        if city.district:
            groups.setdefault(city.district, set()).add(network.group(city.name))
    return sum(board.districts[district] for district, found in groups.items() if len(found) == 1)


def _outcome(scores: tuple[Score, ...], tie_breaks: Sequence[TieBreak]) -> Outcome:
    def best(seats: Sequence[int], measure: Callable[[Score], int]) -> tuple[int, ...]:
        most = max(measure(scores[seat]) for seat in seats)
        return tuple(seat for seat in seats if measure(scores[seat]) == most)

    eligible = [seat for seat, score in enumerate(scores) if not score.position.redealt]
    winners = best(eligible or range(len(scores)), lambda score: score.total)
    used = ""
    for tie_break in tie_breaks:
        words, measure = TIE_BREAKS[tie_break]
        if (fewer := best(winners, measure)) != winners:
            winners = fewer
            said = term("tie-break", words)
            used = phrase("{first}, then {second}", first=used, second=said) if used else said
    return Outcome(scores, winners, used)


def score_json(score: Score, name: str) -> dict[str, object]:
    """One player of a result. `ttr-peer score` reads this form back."""
    return {
        "name": name,
        "routes": [_route_json(route) for route in score.position.routes],
        "tickets": [_ticket_json(ticket) for ticket in score.position.tickets],
        "stations": list(score.position.stations),
        "borrowed": [_route_json(route) for route in score.borrowed],
        "route_points": score.route_points,
        "ticket_scores": [ticket.points for ticket in score.tickets],
        "ticket_mandala": [ticket.mandala for ticket in score.tickets],
        "ticket_points": score.ticket_points,
        "tickets_completed": score.tickets_completed,
        "longest": score.longest,
        "bonuses": dict(score.bonuses),
        "bonus": score.bonus,
        "total": score.total,
        "redealt": score.position.redealt,
    }


def _route_json(route: Route) -> list[object]:
    return [route.a, route.b, route.colour, route.length]


def _ticket_json(ticket: Ticket) -> list[object]:
    """From, to and points; a ticket with several goals has a list for each of the last two."""
    first, *others = goals = ticket.goals
    if not others:
        return [first.a, first.b, first.points]
    return [first.a, [goal.b for goal in goals], [goal.points for goal in goals]]
