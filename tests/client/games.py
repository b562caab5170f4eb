"""Seeded games, and tables set up ticket by ticket."""

import random

from p2p_ttr import bots
from p2p_ttr.client.snapshot import SeatInfo, Snapshot, Stage
from tests.engine.staging import route_id, staged


def decisions(table):
    """Each decider's view, to the end. Some moves are random, so that every kind is made."""
    game, rng = table.game, random.Random(table.board.name)
    while game.deciders:
        view = game.view(game.deciders[0])
        yield view
        move = rng.choice(view.legal) if rng.random() < 0.2 else bots.choose("easy", view, 1)
        table.play(move, view.seat)


def with_ticket(a, b, name="usa", seats=2):
    """Seat 0 is on turn, and has just this ticket."""
    table = staged(name, seats)
    tickets = (t for t in table.board.tickets if {t.goals[0].a, t.goals[0].b} == {a, b})
    table.game.holdings[0].tickets = [next(tickets).id]
    return table


def own(table, seat, a, b, colour=None):
    table.state.owners[route_id(table.board, a, b, colour)] = seat


def snapshot(table, seat=0):
    return Snapshot(
        Stage.PLAYING,
        table.board,
        tuple(map(SeatInfo, ("Ada", "Bo", "Cy", "Di")[: len(table.state.players)])),
        seat,
        view=table.game.view(seat),
        asked=len(table.state.log) if seat in table.game.deciders else None,
    )
