"""What happened for certain: the scores, how each failed ticket was lost, and cards never spent."""

from bisect import bisect_left

from engine.board import Ticket
from engine.payments import as_cards
from engine.state import State
from p2p_ttr.review.analysis.history import History
from p2p_ttr.review.analysis.reach import Way, shortest_way
from p2p_ttr.review.model import Facts, FailedTicket, Loss


def facts_of(history: History, seat: int) -> Facts:
    score = history.outcome.scores[seat]
    failed = (_failure(history, seat, held.ticket) for held in score.tickets if not held.done)
    return Facts(seat, score, tuple(failed), as_cards(history.positions[-1].view(seat).hand))


def _failure(history: History, seat: int, ticket: Ticket) -> FailedTicket:
    positions = history.positions
    held = [
        move
        for move in history.moves
        if ticket.id in positions[move.moment + 1].view(seat).holding.tickets
    ]

    def open_ways(moment: int) -> list[Way]:
        """One with no new station comes first: it is what the player was shown."""
        state = positions[moment].state
        ways = (shortest_way(state, seat, ticket, new_stations=new) for new in (False, True))
        return [way for way in ways if way and way.pieces <= state.players[seat].pieces]

    def unfinished(way: Way) -> FailedTicket:
        end = held[-1].step, held[-1].moment + 1
        return FailedTicket(
            ticket.id, Loss.UNFINISHED, *end, missing=way.routes, stations=way.stations
        )

    # What is once out of reach stays so.
    place = bisect_left(held, True, key=lambda move: not open_ways(move.moment + 1))
    if place == len(held):
        return unfinished(open_ways(held[-1].moment + 1)[0])
    move = held[place]
    before, after = positions[move.moment].state, positions[move.moment + 1].state
    earlier = open_ways(move.moment) if place else []
    if earlier and all(_too_late(before, seat, way) for way in earlier):
        return unfinished(earlier[0])
    if place == 0:
        loss = Loss.HOPELESS
    elif shortest_way(after, seat, ticket) is None:
        loss = Loss.CUT_OFF
    else:
        loss = Loss.PIECES_SPENT if move.seat == seat else Loss.TOO_FAR
    claimed = (route for route, owner in enumerate(after.owners) if owner != before.owners[route])
    return FailedTicket(ticket.id, loss, move.step, move.moment + 1, move.seat, next(claimed, None))


def _too_late(state: State, seat: int, way: Way) -> bool:
    """Had the seat too few turns left for it? Then no move from here on is to blame."""
    if state.turns_left is None:
        return False
    turns = sum((state.turn + n) % len(state.players) == seat for n in range(state.turns_left))
    return turns < len(way.routes) + len({*way.stations} - {*state.players[seat].stations})
