"""The move with which a playout begins, in the playout's own terms."""

from dataclasses import dataclass, field

from engine import Action, Claim, Draw, Keep, Station, Tickets, Tunnel
from engine.actions import Cards
from engine.board import WILD
from engine.legal import route_prices
from engine.payments import added, paid_colour
from engine.state import Phase, State
from p2p_ttr.bots.expert.paying import pay_and_build
from p2p_ttr.bots.expert.playout import Playout
from p2p_ttr.bots.expert.policy import Turn
from p2p_ttr.bots.expert.routing import keep_tickets
from p2p_ttr.bots.expert.seat import NEVER, Seat
from p2p_ttr.bots.expert.tables import Tables

NONE = -1
# What is left to do of the present turn
ALL, NOTHING, FIRST_KEEP, KEEP, TICKETS, DRAW, SECOND_DRAW, CLAIM, STATION = range(9)


@dataclass
class Opening:
    kind: int = ALL
    seat: int = NONE
    least: int = 0  # tickets to keep
    places: list[int] = field(default_factory=list)  # of those that are kept, if that is given
    card: int = NONE  # taken from the row
    draws: int = 0  # that follow
    link: int = NONE
    track: int = 0  # its colour
    city: int = NONE
    pay: list[int] = field(default_factory=list)  # by kind
    colour: int = 0  # in which a tunnel is paid
    surcharge: int = 0  # NONE if the tunnel's cards are yet to be turned up


def opening_of(tables: Tables, state: State, seat: int | None, action: Action | None) -> Opening:
    """With no action, the playout's own policy decides."""

    def claim(route: int, pay: Cards, colour: str | None, surcharge: int) -> Opening:
        return Opening(
            CLAIM,
            link=tables.graph.link_of[route].id,
            track=tables.kinds.get(state.board.routes[route].colour, 0),
            pay=[dict(pay).get(kind, 0) for kind in tables.kinds],
            colour=tables.kinds[colour or WILD],
            surcharge=surcharge,
        )

    rules, tunnel = tables.rules, state.tunnel
    places = list(action.places) if isinstance(action, Keep) else []
    if state.phase is Phase.FIRST_TICKETS:
        chooser = seat if seat is not None and action else NONE
        return Opening(FIRST_KEEP, chooser, rules.first_keep, places)
    if state.phase is Phase.KEEP_TICKETS:
        return Opening(KEEP, state.turn if action else NONE, rules.keep, places)
    match action:
        case Tunnel() if tunnel and action.pay:
            return claim(tunnel.route, added(tunnel.laid, action.pay), tunnel.colour, 0)
        case None if tunnel:
            return claim(tunnel.route, tunnel.laid, tunnel.colour, tunnel.extra)
        case None:
            return Opening(SECOND_DRAW if state.phase is Phase.SECOND_CARD else ALL)
        case Claim():
            colour = paid_colour(route_prices(state.board)[action.route], action.pay)
            surcharge = NONE if state.board.routes[action.route].tunnel else 0
            return claim(action.route, action.pay, colour, surcharge)
        case Station():
            pay = [dict(action.pay).get(kind, 0) for kind in tables.kinds]
            return Opening(STATION, city=tables.graph.city[action.city], pay=pay)
        case Tickets():
            return Opening(TICKETS)
        case Draw():
            card = None if action.slot is None else state.row[action.slot]
            whole_turn = card == WILD and rules.face_up_wild_is_turn
            more = state.phase is Phase.TURN and not whole_turn
            return Opening(DRAW, card=tables.kinds[card] if card else NONE, draws=more)
    return Opening(NOTHING)


def begin(game: Playout, opening: Opening) -> None:
    """Plays on to the start of a turn."""
    kind, seat = opening.kind, game.seats[game.turn]
    if kind in (FIRST_KEEP, KEEP):
        for number, chooser in enumerate(game.seats):
            if number == opening.seat:
                kept = [chooser.offer[place] for place in opening.places]
                keep_tickets(game, chooser, kept, len(kept))
            elif chooser.offer:
                keep_tickets(game, chooser, chooser.offer, opening.least)
    elif kind == TICKETS:
        keep_tickets(game, seat, game.offer(seat), game.tables.rules.keep)
    elif kind == DRAW and opening.card == NONE:
        game.draw_blind(seat)
    elif kind == DRAW:
        game.take(seat, opening.card)
    elif kind == CLAIM:
        _claim(game, seat, opening)
    elif kind == STATION:
        _station(game, seat, opening)
    if kind == SECOND_DRAW or opening.draws:
        Turn(game, seat).draw(second=True)
    if kind not in (ALL, FIRST_KEEP):
        game.end_turn()


def _claim(game: Playout, seat: Seat, opening: Opening) -> None:
    link, extra = opening.link, opening.surcharge
    if link not in seat.plan:
        # It may be a step on another way, or take pieces that the plan needs.
        pieces = game.tables.length[link]
        for planned in seat.plan:
            pieces += game.tables.length[planned]
        seat.stale |= seat.planned_at != NEVER or pieces > seat.pieces
    if extra == NONE:
        extra = game.surcharge(opening.colour)
    pay_and_build(game, seat, link, opening.pay[:], opening.colour, extra, opening.track)


def _station(game: Playout, seat: Seat, opening: Opening) -> None:
    game.spend(seat, opening.pay)
    loan = NONE
    for _, link in game.tables.graph.exits[opening.city]:
        if link in game.taken and link not in seat.links and (loan == NONE or link in seat.plan):
            loan = link
    seat.stale |= loan not in seat.plan
    game.build_station(seat)
    if loan != NONE:
        game.lend(seat, loan)
