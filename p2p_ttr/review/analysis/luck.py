"""Luck: the worth of what came, less the mean worth of all that could have come.

The mean is over the true odds, so luck averages zero however rough the worths are.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from math import ceil
from statistics import fmean

from engine import Claim, Draw
from engine.events import TunnelTried
from engine.legal import route_prices
from engine.payments import paid_colour
from p2p_ttr.review.analysis.history import History, Move
from p2p_ttr.review.analysis.odds import Offer, card_odds, offers, surcharge_odds
from p2p_ttr.review.analysis.worth import OfferScorer, card_worths, surcharge_worths, undealt
from p2p_ttr.review.model import Chance, LuckyEvent

_PLANS = 250  # for a game's draws on a board of the usual size; beyond that, draws share plans
_OFFERS = 1000  # that are sampled for a game, likewise
_FEWEST_OFFERS, _MOST_OFFERS = 2, 60  # for each real one
_TASK = 12  # plans

LuckTask = Callable[[], list[tuple[int, LuckyEvent]]]  # each event comes with its seat


def luck_tasks(history: History, seed: int, effort: float = 1.0) -> Iterator[LuckTask]:
    made = list(offers(history))
    samples = round(_OFFERS * effort / history.size / max(1, len(made)))
    for offer in made:
        yield partial(_offer, history, offer, min(_MOST_OFFERS, max(_FEWEST_OFFERS, samples)), seed)
    moves = [move for move in history.moves if move.seat in history.open_seats]
    draws = [move for move in moves if move.action == Draw()]
    share = max(1, ceil(len(draws) * history.size / effort / _PLANS))
    for seat in history.open_seats:
        own = [move for move in draws if move.seat == seat]
        for start in range(0, len(own), share * _TASK):
            yield partial(_draws, history, own[start : start + share * _TASK], share)
    for move in moves:
        if isinstance(move.action, Claim) and history.board.routes[move.action.route].tunnel:
            yield partial(_tunnel, history, move, move.action)


def _draws(history: History, moves: list[Move], share: int) -> list[tuple[int, LuckyEvent]]:
    events = []
    for place, move in enumerate(moves):
        before, after = history.positions[move.moment : move.moment + 2]
        if place % share == 0 or before.state.turns_left is not None:
            worths = card_worths(before.view(move.seat))
        card = after.view(move.seat).holding.dealt[-1]
        points = worths[card] - sum(worths[kind] * odds for kind, odds in card_odds(before).items())
        event = LuckyEvent(Chance.DRAW, move.step, move.moment + 1, points, cards=(card,))
        events.append((move.seat, event))
    return events


def _offer(history: History, offer: Offer, samples: int, seed: int) -> list[tuple[int, LuckyEvent]]:
    moment = offer.move.moment + 1 if offer.move else 0
    view, step = history.positions[moment].view(offer.seat), history.step_at(moment)
    scorer = OfferScorer(view if offer.move else undealt(view))
    rng = random.Random(f"{seed}/offer/{offer.seat}/{moment}")
    worth, kept = scorer.best(offer.tickets)
    points = worth - fmean(scorer.worth(offer.another(rng)) for _ in range(samples))
    events = [LuckyEvent(Chance.OFFER, step, moment, points, tickets=offer.tickets)]
    if not offer.move and (hand := tuple(view.holding.dealt)):
        # By the tickets that look best without the hand: those that were kept depend on it.
        worths, deck = card_worths(undealt(view, kept)), history.board.rules.cards
        usual = sum(worths[kind] * count for kind, count in deck.items() if count)
        points = sum(worths[card] - usual / sum(deck.values()) for card in hand)
        events.append(LuckyEvent(Chance.DRAW, step, moment, points, cards=hand))
    return [(offer.seat, event) for event in events]


def _tunnel(history: History, move: Move, claim: Claim) -> list[tuple[int, LuckyEvent]]:
    before, after = history.positions[move.moment : move.moment + 2]
    events = after.state.log[len(before.state.log) :]
    tried = next(event for event in events if isinstance(event, TunnelTried))
    if not tried.revealed:
        return []
    colour = paid_colour(route_prices(history.board)[claim.route], claim.pay)
    assert colour is not None
    odds = surcharge_odds(before, colour)
    worths = surcharge_worths(before.view(move.seat), claim, colour, max(tried.extra, *odds))
    points = worths[tried.extra] - sum(worths[extra] * chance for extra, chance in odds.items())
    event = LuckyEvent(
        Chance.TUNNEL, move.step, move.moment + 1, points, tried.revealed, route=claim.route
    )
    return [(move.seat, event)]
