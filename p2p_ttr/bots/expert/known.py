"""The start of a playout, as far as it is known."""

from collections.abc import Sequence

from engine import View
from engine.state import Holding, Phase, State
from p2p_ttr.bots.expert.extras import covered_by
from p2p_ttr.bots.expert.habits import Habits
from p2p_ttr.bots.expert.playout import NOT_YET, Playout
from p2p_ttr.bots.expert.routing import make_plan
from p2p_ttr.bots.expert.seat import NEVER, Seat
from p2p_ttr.bots.expert.tables import tables_of
from p2p_ttr.bots.expert.tuned import habits_for
from p2p_ttr.bots.hard.decision import Decision
from p2p_ttr.bots.planning.network import Planner
from p2p_ttr.bots.planning.open_routes import open_routes_of


def only_own(view: View) -> list[Holding | None]:
    return [view.holding if n == view.seat else None for n in range(len(view.state.players))]


def known_game(
    state: State, holdings: Sequence[Holding | None], habits: Sequence[Habits] = ()
) -> Playout:
    """It has no piles. A seat whose holding is None has no tickets, and only its shown cards."""
    game, tables = Playout(), tables_of(state.board)
    habits = habits or [habits_for(state.board, len(holdings))] * len(holdings)
    game.tables, game.turn, game.tickets_left = tables, state.turn, state.tickets_left
    game.turns_left = NOT_YET if state.turns_left is None else state.turns_left
    if state.phase is Phase.OVER:
        game.turns_left = 0
    game.stock = state.deck + sum(state.discards.values())
    game.row = [tables.kinds[card] for card in state.row if card]
    game.deck, game.tunnel_deck, game.endless, game.offered = [], [], [], []
    owned = (route for route, owner in enumerate(state.owners) if owner is not None)
    game.taken = [tables.graph.link_of[route].id for route in owned]
    game.seats = [Seat.of(tables, habits[n], state, n) for n in range(len(holdings))]
    for number, (seat, holding) in enumerate(zip(game.seats, holdings, strict=True)):
        for link in _loans(state, number, holding, seat):
            game.lend(seat, link)
        if holding:
            seat.hand = [holding.hand.get(kind, 0) for kind in tables.kinds]
            seat.tickets, seat.offer = holding.tickets[:], holding.offer[:]
            make_plan(game, seat)
    return game


def follow(game: Playout, number: int, decision: Decision) -> None:
    """Gives a seat the plan of `hard`, which is better than its own, until a link is lost."""
    seat = game.seats[number]
    if decision.links and not decision.borrows:
        seat.plan = sorted(decision.links[: decision.owed], key=lambda n: len(seat.colours[n]))
        seat.extras = list(decision.links[decision.owed :]) or None
        seat.planned_at = NEVER
        seat.covered = covered_by(game.tables, seat.links + seat.plan)


def _loans(state: State, number: int, holding: Holding | None, seat: Seat) -> list[int]:
    """What its stations borrow. With its tickets unknown, that is taken to be all they could."""
    routes = open_routes_of(state, number)
    if not routes.stations:
        return []
    if holding is None:
        exits = (exit for city in routes.stations for exit in routes.graph.exits[city])
        return [link for _, link in exits if link in routes.rivals]
    loans = Planner(routes, seat.prices, 1e6).join(holding.tickets).loans
    return [link for city, link in loans if city in routes.stations]
