"""Seats our bots in fernandomsilva/Ticket-to-Ride-Engine, where the published agents play.

A harness that runs that engine calls `hard(view, legal)` or `normal(view, legal)` for each
decision of our seat, and gets one element of `legal`. Both arguments are plain data, and hold
only what the seat may know:

    view   seat, phase (setup, turn, second_card or keep_tickets), hand and discards
           {colour: count}, tickets and offered [[a, b, points]], face_up [colour], deck_size,
           tickets_left, final_round, routes [{a, b, colour, owner}],
           seats [{trains, route_points, cards, tickets}], log [a move, with its "seat"]
    legal  {type: draw, card}, {type: claim, route, pay}, {type: tickets}, {type: keep, tickets}

The board is the base edition of USA. That engine fixes each payment, so the bot is offered
exactly the moves in `legal`.
"""

from collections import Counter
from functools import partial
from typing import Any

from engine import Action, Board, Claim, Draw, Keep, Tickets, View
from engine.payments import as_cards
from engine.state import Holding, Phase, Player, State
from maps import load_map
from p2p_ttr.bots import choose

Plain = dict[str, Any]

_PHASES = {
    "setup": Phase.FIRST_TICKETS,
    "turn": Phase.TURN,
    "second_card": Phase.SECOND_CARD,
    "keep_tickets": Phase.KEEP_TICKETS,
}


def play(level: str, plain: Plain, legal: list[Plain]) -> Plain:
    board = load_map("usa", "base").board
    routes = _route_ids(board, plain["routes"])
    view = _view(board, plain, routes)
    moves = {_action(plain, move, routes): move for move in legal}
    vars(view)["legal"] = list(moves)  # in place of the cached property
    return moves[choose(level, view, 0)]


hard = partial(play, "hard")
normal = partial(play, "normal")


def _route_ids(board: Board, routes: list[Plain]) -> list[int]:
    """Our id for each of their routes."""
    free: dict[tuple[str, ...], list[int]] = {}
    for route in board.routes:
        free.setdefault((*sorted((route.a, route.b)), route.colour), []).append(route.id)
    return [free[*sorted((route["a"], route["b"])), route["colour"]].pop() for route in routes]


def _view(board: Board, plain: Plain, routes: list[int]) -> View:
    seat = plain["seat"]
    players = [_player(facts, other, plain["log"]) for other, facts in enumerate(plain["seats"])]
    players[seat].offered = len(plain["offered"])
    owners: list[int | None] = [None] * len(routes)
    for ours, route in zip(routes, plain["routes"], strict=True):
        owners[ours] = route["owner"]
    state = State(
        board,
        players,
        seat,
        owners,
        plain["face_up"],
        plain["deck_size"],
        plain["tickets_left"],
        phase=_PHASES[plain["phase"]],
        discards=plain["discards"],
    )
    if plain["final_round"]:
        # The seat that started the last round moves last.
        state.turns_left = 1 if players[seat].pieces <= board.rules.last_round_at else 2
    ids = {frozenset((t.goals[0].a, t.goals[0].b)): t.id for t in board.tickets}
    held, offered = ([ids[frozenset(t[:2])] for t in plain[key]] for key in ("tickets", "offered"))
    return View(state, seat, Holding(plain["hand"], held, offered))


def _player(facts: Plain, seat: int, log: list[Plain]) -> Player:
    shown: Counter[str] = Counter()
    for move in log:
        if move["seat"] == seat and move["type"] == "claim":
            shown -= Counter(move["pay"])
        elif move["seat"] == seat and move["type"] == "draw" and move["card"] != "deck":
            shown[move["card"]] += 1
    hidden = facts["cards"] - shown.total()
    return Player(facts["trains"], facts["route_points"], hidden, dict(shown), facts["tickets"])


def _action(plain: Plain, move: Plain, routes: list[int]) -> Action:
    match move["type"]:
        case "draw":
            return Draw(None if move["card"] == "deck" else plain["face_up"].index(move["card"]))
        case "claim":
            return Claim(routes[move["route"]], as_cards(move["pay"]))
        case "keep":
            return Keep(tuple(sorted(map(plain["offered"].index, move["tickets"]))))
    return Tickets()
