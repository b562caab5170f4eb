"""Which tickets `hard` keeps, and what it can expect from drawing more."""

from math import comb

from engine import Keep, View
from p2p_ttr.bots.hard.drafts import Drafter, drafter_of
from p2p_ttr.bots.hard.mandala import gains_of
from p2p_ttr.bots.hard.pace import TURNS_A_CARD
from p2p_ttr.bots.hard.plans import Plan, PlanScorer
from p2p_ttr.bots.planning.graph import CLOSED
from p2p_ttr.bots.planning.options import Options

_FINALISTS = 4
_ALL_CHOICES = 32  # with more ways to choose than this, tickets are added one at a time
_LEAST_EFFORT = 6
_CHECKED = 22  # the most promising unseen tickets, which get a plan of their own
_SECOND_BEST = 0.7  # the tickets of one offer compete for pieces and turns


def best_keep(scorer: PlanScorer, options: Options) -> Keep:
    threats, holding, keeps = scorer.threats, scorer.view.holding, options.keeps
    held = drafter_of(threats, tuple(holding.tickets))
    # With many tickets on a huge map, new ones are only added to the network for the old.
    huge = Drafter(threats, (*holding.tickets, *holding.offer)).effort < _LEAST_EFFORT

    def kept(keep: Keep) -> list[int]:
        return [holding.offer[place] for place in keep.places]

    def drafter(keep: Keep) -> Drafter:
        return drafter_of(threats, (*holding.tickets, *kept(keep)))

    def rough(keep: Keep) -> float:
        tickets, start = (kept(keep), held.full[0]) if huge else (drafter(keep).todo, None)
        network = threats.planner.join(tickets, start)
        networks = [network] if huge else [network, *drafter(keep).looped(network)]
        return max(scorer.outline(drafter(keep).draft(each)).value for each in networks)

    if len(keeps) > _ALL_CHOICES:
        chain = [Keep(())]
        while places := options.may_also_keep(some := chain[-1].places):
            larger = [Keep(tuple(sorted((*some, place)))) for place in places]
            chain.append(max(larger, key=rough))
        keeps = [keep for keep in chain if keep in keeps]
    ranked = sorted(keeps, key=rough, reverse=True)
    if huge:
        return ranked[0]
    # When all choices look bad, the smallest may be the one to give up on.
    smallest = min(ranked, key=lambda keep: len(keep.places))
    finalists = dict.fromkeys([*ranked[:_FINALISTS], smallest])
    return max(finalists, key=lambda keep: scorer.best(drafter(keep)).value)


def worth_drawing(scorer: PlanScorer, plan: Plan, bar: float) -> bool:
    """Can a draw of tickets be expected to add `bar` points beyond the cost of its turn?"""
    view, threats, network = scorer.view, scorer.threats, plan.draft.network
    if not (threats.open_routes.own or network.links):
        return scorer.early > 0.5
    delayed = scorer.outline(plan.draft, delay=1)
    bar += scorer.outline(plan.draft).value - delayed.value
    gains = _rough_gains(scorer, delayed)
    if offer_value(view, list(gains.values()), _SECOND_BEST) <= bar:
        return False
    for ticket in sorted(gains, key=gains.__getitem__, reverse=True)[:_CHECKED]:
        drafter = Drafter(threats, (*view.holding.tickets, ticket))
        joined = threats.planner.join([ticket], network)
        gain = scorer.outline(drafter.draft(joined), delay=1).value - delayed.value
        gains[ticket] = max(gain, -threats.graph.penalty[ticket])
    return offer_value(view, list(gains.values()), _SECOND_BEST) > bar


def _rough_gains(scorer: PlanScorer, delayed: Plan) -> dict[int, float]:
    """What each unseen ticket would add, if both its ends were joined to the planned network."""
    threats, draft = scorer.threats, delayed.draft
    graph, network = threats.graph, draft.network
    links = (*threats.open_routes.own, *network.links)
    parts = graph.groups(links)
    mandala = gains_of(graph, links, scorer.view.holding.tickets, unseen(scorer.view))
    costs = threats.planner.costs(network)
    # For each city: the cost, pieces and claims of joining it to the planned network.
    away = [(CLOSED, 0, 0)] * len(graph.exits)
    for city in parts[0]:
        away[city] = (0.0, 0, 0)
    for city, parent, link in graph.spread(costs, parts[0]):
        cost, pieces, claims = away[city] = away[parent]
        if costs[link]:
            away[city] = (cost + costs[link], pieces + graph.links[link].length, claims + 1)
    completed = draft.done + sum(stake.tickets for stake in draft.stakes)
    bonus = scorer.tickets_value(completed + 1, delayed.pieces)
    bonus -= scorer.tickets_value(completed, delayed.pieces)
    spare = delayed.supply.spare() / 2
    nearest = {}
    gains = {}
    for ticket in unseen(scorer.view):
        penalty = graph.penalty[ticket]
        best = -float(penalty)
        for goal in graph.goals[ticket]:
            for place in (goal.starts, goal.stops):
                if place not in nearest:
                    nearest[place] = min(away[city] for city in place)
            (cost, pieces, claims), other = nearest[goal.starts], nearest[goal.stops]
            cost, pieces, claims = cost + other[0], pieces + other[1], claims + other[2]
            if pieces <= delayed.pieces and cost < CLOSED:
                drawing = max(pieces / 3, pieces - spare) * TURNS_A_CARD * 1.4
                turns = delayed.turns + claims + drawing
                chance = scorer.chance(turns, turns - delayed.claims - claims)
                if claims:
                    chance *= 1 - 0.1 * claims / (1 + (delayed.pieces - pieces) / 2)
                stake = goal.points + penalty + bonus + mandala.get(ticket, 0)
                best = max(best, chance * stake - penalty - cost)
        gains[ticket] = best
    return gains


def unseen(view: View) -> list[int]:
    """The tickets that could be in the pile."""
    held = set(view.holding.tickets)
    return [t.id for t in view.board.tickets if not t.long and t.id not in held]


def offer_value(view: View, gains: list[float], others: float) -> float:
    """The mean worth of an offer from tickets with these gains.

    The best ones must be kept, and `others` is the share that counts of any further gain.
    """
    rules, count = view.board.rules, len(gains)
    size = min(rules.offer, view.state.tickets_left, count)
    offers = comb(count, size)
    value = 0.0
    for rank, gain in enumerate(sorted(gains, reverse=True)):
        # The offers in which this ticket is one of those that must be kept.
        among_best = sum(
            comb(rank, better) * comb(count - 1 - rank, size - 1 - better)
            for better in range(min(rules.keep, size))
        )
        forced = among_best / offers
        value += gain * forced + max(0.0, gain) * others * (size / count - forced)
    return value
