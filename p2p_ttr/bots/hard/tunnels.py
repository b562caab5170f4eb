"""The chance that a tunnel's surcharge can be paid."""

from math import comb, prod

from engine import Claim
from engine.board import WILD
from p2p_ttr.bots.hard.plans import PlanScorer


def success(scorer: PlanScorer, claim: Claim) -> float:
    """1 for a route that is no tunnel."""
    view = scorer.view
    if not view.board.routes[claim.route].tunnel or not view.state.can_draw_blind:
        return 1.0
    pay = dict(claim.pay)
    kinds = dict.fromkeys([claim.pay[0][0], WILD])
    reserve = sum(view.hand.get(kind, 0) - pay.get(kind, 0) for kind in kinds)
    match = 0.0
    for kind in kinds:
        match += scorer.odds[kind]
    cards = view.board.rules.tunnel_cards
    chance = 0.0
    for hits in range(min(reserve, cards) + 1):
        chance += comb(cards, hits) * prod([match] * hits + [1 - match] * (cards - hits))
    return chance
