"""Seeded games in the engine alone. No bot plays, so that bots are free to get better."""

import hashlib
import json
import random

from engine import (
    Claim,
    Dealer,
    Draw,
    Game,
    IllegalAction,
    Keep,
    Pass,
    Station,
    Tickets,
    Tunnel,
)
from engine.notation import public_json
from maps import load_map

BOARDS = ("usa", "europe", "london", "new-york", "nordic-countries", "switzerland")
EDITIONS = (*BOARDS, "usa/base", "usa/1910", "usa/mega", "usa/big-cities")
_CARDS = ("red", "blue", "green", "black", "wild")


def play(edition):
    """A game at the smallest table and one at the largest, as a list of steps for each."""
    board = load_map(*edition.split("/")).board
    sizes = board.rules.min_players, board.rules.max_players
    return {f"{seats} seats": _play(board, seats, f"{edition}/{seats}") for seats in sizes}


def _play(board, seats, seed):
    rng, dealer = random.Random(seed), Dealer.new(board, seed)
    game = Game.new(board, seats, first=seats - 1)
    steps = [{"refusals": [_refusal(game, 0, Draw())]}]
    dealer.serve(game)
    while game.outcome is None:
        seat = game.deciders[0]
        legal = game.legal(seat)
        kinds = sorted({type(action) for action in legal}, key=lambda kind: kind.__name__)
        [kind] = rng.choices(kinds, [{Claim: 12, Draw: 24}.get(kind, 1) for kind in kinds])
        action = rng.choice([action for action in legal if type(action) is kind])
        tries = [(seat, _any_action(rng, board, legal)) for _ in range(3)]
        refusals = [_refusal(game, *each) for each in (*tries, (rng.randrange(seats), action))]
        slot = getattr(action, "slot", None)
        public = public_json(board, action, "" if slot is None else game.state.row[slot])
        listed = json.dumps([public_json(board, each) for each in legal])
        game.apply(seat, action)
        dealer.serve(game)
        steps.append(
            {
                "legal": hashlib.sha256(listed.encode()).hexdigest()[:8],
                "refusals": refusals,
                "move": json.dumps(public),  # as text: peers sign these keys, in this order
                "digest": game.state.digest().hex()[:16],
            }
        )
    outcome = game.outcome
    end = {
        "digest": game.state.digest().hex(),
        "refusals": [_refusal(game, 0, Draw())],
        "totals": [score.total for score in outcome.scores],
        "winners": outcome.winners,
        "tie_break": outcome.tie_break,
    }
    return [*steps, end]


def _any_action(rng, board, legal):
    kinds = set(rng.sample(_CARDS, rng.randrange(3)))
    pay = tuple((kind, rng.randint(1, 3)) for kind in _CARDS if kind in kinds)
    claims = [action for action in legal if isinstance(action, Claim)]
    return rng.choice(
        [
            Draw(rng.choice([None, *range(6)])),
            Claim(rng.randrange(len(board.routes) + 1), pay),
            Claim(rng.choice(claims).route if claims else 0, pay),
            Keep(tuple(sorted(rng.sample(range(6), rng.randrange(3))))),
            Station(rng.choice([rng.choice(board.routes).a] * 5 + ["Atlantis"]), pay),
            Tunnel(pay),
            rng.choice([Tickets(), Pass()]),
        ]
    )


def _refusal(game, seat, action):
    try:
        game.check(seat, action)
    except IllegalAction as error:
        return str(error)
    return None
