"""Values whole plans: a draft, then other routes until the pieces or the turns run out.

A plan's value is the points that it can expect in the time left, less what the rivals score
while it is carried out. So a quick plan gains by ending the game on them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from engine import View
from p2p_ttr.bots.hard.cards import CardSupply, deck_odds
from p2p_ttr.bots.hard.drafts import Draft, Drafter
from p2p_ttr.bots.hard.pace import TURNS_A_CARD, horizon_of, odds
from p2p_ttr.bots.hard.threats import LEAST_PRICE, TUNNEL_DELAY, threats_of
from p2p_ttr.bots.hard.weights import Weights
from p2p_ttr.bots.planning.graph import Edge
from p2p_ttr.bots.planning.network import PlannedNetwork, Planner

_CLIMBS = 2  # rounds of small changes to the best draft
_FINALISTS = 2  # drafts that are filled out
_EXTRAS = 5  # routes planned beyond a draft; the rest is estimated
_SHORTLIST = 5
_TOO_LATE = 0.1  # work with less chance of getting its turns is not planned


@dataclass(slots=True)
class Plan:
    draft: Draft
    supply: CardSupply  # after all of the plan's bills
    claims: float
    turns: float
    pieces: int  # left over
    points: float
    trail: float
    ends: tuple[int, ...]
    cities: frozenset[int]
    shortest: int  # of its links
    extras: tuple[int, ...] = ()
    value: float = 0.0


class PlanScorer:
    """Weighs plans for one view."""

    def __init__(self, view: View, weights: Weights) -> None:
        assert view.seat is not None
        self.view, self.weights = view, weights
        self.threats = threats = threats_of(view.state, view.seat, weights)
        self.horizon = horizon_of(view.state, view.seat, threats.pace, weights)
        self._likely = max(1.0, self.horizon.likely)
        self.odds = deck_odds(view)
        self.supply = CardSupply.of(view, self.odds, weights)
        pieces = threats.rules.pieces
        rivals = [p for seat, p in enumerate(view.state.players) if seat != view.seat]
        # The share of the game that is still to come.
        self.early = min(
            1.0, min(self.horizon.likely * 1.3, threats.open_routes.pieces * 1.3) / pieces
        )
        self.turn = threats.turn * (1 + weights.rush * (1 - self.early) * (1 - self.early))
        self._rival_tickets = max(p.tickets * 0.9 + p.pieces / pieces for p in rivals)
        self._ticket_doubt = 0.35 + 1.3 * max(p.pieces for p in rivals) / pieces

    def best(self, drafter: Drafter) -> Plan:
        plans: list[Plan] = []
        shapes = set()

        def consider(networks: Iterable[PlannedNetwork]) -> Plan:
            for network in networks:
                if (shape := network.shape) not in shapes:
                    shapes.add(shape)
                    plans.append(self.outline(drafter.draft(network)))
            plans.sort(key=lambda plan: -plan.value)
            return plans[0]

        top = consider(drafter.full)
        if drafter.todo or self.threats.rules.mandala_points:
            by_hand = self._planner.join(drafter.todo)
            top = consider([by_hand, *drafter.looped(by_hand, self._planner)])
            met = sum(each.ticket is not None for each in top.draft.network.met)
            cramped = met < len(drafter.todo) or top.pieces < 3
            if cramped or self.chance(top.turns + 1, top.turns - top.claims) < 0.9:
                top = consider(drafter.partial)
            for _ in range(_CLIMBS):
                top = consider(drafter.near(top.draft.network))
        return max(map(self.fill, plans[:_FINALISTS]), key=lambda plan: plan.value)

    def chance(self, turns: float, drawing: float) -> float:
        """Of finishing work of `turns`, of which `drawing` go to draws."""
        return self.horizon.chance(turns, self.weights.luck * sqrt(max(0.0, drawing)))

    def tickets_value(self, completed: float, pieces: int) -> float:
        """The bonus for most tickets, as far as it can be expected."""
        threats = self.threats
        bonus = threats.rules.most_tickets_bonus * threats.swing * self.weights.most_tickets
        lead = completed + self.early * pieces / 12 - self._rival_tickets
        return bonus and bonus * odds(lead, self._ticket_doubt)

    def outline(self, draft: Draft, delay: int = 0) -> Plan:
        """The plan of building `draft` after `delay` turns, with the rest only estimated."""
        threats, weights = self.threats, self.weights
        supply = self.supply.after(draft.bills)
        drawing = _drawing(supply)
        work = draft.claims + drawing
        pieces = threats.open_routes.pieces - draft.network.pieces
        points, completed = draft.standing - draft.risk, float(draft.done)
        for share, stake, tickets in draft.stakes:
            chance = self.chance(delay + work * (1 + share) / 2, drawing) if share else 1.0
            points += stake * chance
            completed += tickets * chance
        played = self.horizon.played
        built = (played(delay + work) - played(delay)) / work if work else 1.0
        points += draft.points * built + self.tickets_value(completed, pieces)
        if self.view.state.tickets_left:
            room = min(pieces, max(0.0, self.horizon.likely - delay - work))
            cities = len(draft.cities) * self.early
            points += threats.turn * (weights.room * room + weights.reach * cities)
        trail = draft.trail.length - (1 - built) * draft.network.pieces
        plan = Plan(
            draft,
            supply,
            delay + draft.claims,
            delay + work,
            pieces,
            points,
            trail,
            draft.trail.ends,
            draft.cities,
            draft.shortest,
        )
        plan.value = self._value(plan)
        return plan

    def fill(self, plan: Plan) -> Plan:
        """Adds the best other routes, one at a time."""
        threats = self.threats
        links, exits = threats.graph.links, threats.graph.exits
        appetite = self.weights.appetite * threats.turn
        taken = {(links[link].a, links[link].b) for link in plan.draft.network.links}
        bargains = self._bargains(plan)
        while len(plan.extras) < _EXTRAS and self.horizon.chance(plan.turns + 1) > _TOO_LATE:
            pieces = plan.pieces
            shortlist = [links[n] for end in plan.ends for _, n in exits[end] if n in threats.bills]
            wanted = len(shortlist) + _SHORTLIST
            for link in bargains:
                if link.length <= pieces and (link.a, link.b) not in taken:
                    shortlist.append(link)
                    if len(shortlist) == wanted:
                        break
            longer = [
                self._extended(plan, link)
                for link in {link.id: link for link in shortlist}.values()
                if link.length <= pieces and (link.a, link.b) not in taken
            ]
            if not longer:
                break
            plan = max(longer, key=lambda plan: plan.value - appetite * plan.pieces)
            taken.add((links[plan.extras[-1]].a, links[plan.extras[-1]].b))
            if pieces <= threats.rules.last_round_at:
                break
        return plan

    def _extended(self, plan: Plan, link: Edge) -> Plan:
        threats = self.threats
        supply = plan.supply.copy()
        supply.charge(threats.bills[link.id])
        claims = plan.claims + 1 + TUNNEL_DELAY * link.tunnel
        drawing = _drawing(supply)
        chance = self.chance(claims + drawing, drawing / 4)
        points = link.points * (1 - threats.threats[link.id] / 8) + threats.blocks[link.id]
        cities = plan.cities
        for city, other in ((link.a, link.b), (link.b, link.a)):
            if city not in cities:
                points += threats.graph.board.cities[city].attraction
                if other in plan.cities:
                    points += threats.turn * self.weights.reach * self.early
                cities |= {city}
        trail, ends = plan.trail, plan.ends
        for place, end in enumerate(ends):
            if end in (link.a, link.b):
                trail += link.length * chance
                ends = (ends[1 - place], link.a + link.b - end)
                break
        longer = Plan(
            plan.draft,
            supply,
            claims,
            claims + drawing,
            plan.pieces - link.length,
            plan.points + points * chance,
            trail,
            ends,
            cities,
            min(plan.shortest, link.length),
            (*plan.extras, link.id),
        )
        longer.value = self._value(longer)
        return longer

    def _value(self, plan: Plan) -> float:
        """The plan's points, with an estimate for the pieces that it leaves."""
        threats, horizon, pieces = self.threats, self.horizon, float(plan.pieces)
        points, trail, turns = plan.points, plan.trail, plan.turns
        if pieces > threats.rules.last_round_at:
            stride, piece, _ = threats.pace
            pieces -= 1
            more = max(1.0, pieces / stride + 0.3)
            more += max(pieces / 4, pieces - plan.supply.spare() / 2) * TURNS_A_CARD
            start = horizon.played(turns)
            turns = horizon.played(turns + more)
            pieces *= (turns - start) / more
            points += pieces * piece * self.weights.spare_rate * min(1.0, 0.5 + pieces / stride / 2)
            trail += pieces / 2
        else:
            # A short link can wait for the turn that follows our own ending of the game.
            waits = pieces + plan.shortest <= threats.rules.last_round_at
            turns = horizon.played(turns - waits)
        course = min(1.0, (turns + 1) / self._likely)
        return points + threats.trail_value(trail, course) - turns * self.turn

    def _shortfalls(self, supply: CardSupply) -> Iterator[tuple[int, float]]:
        """For each open link, the cards that it would add to those lacking."""
        lack = supply.lack
        best = min(lack)
        for link, (colours, cards, wilds, _) in self.threats.bills.items():
            short = best if len(colours) > 2 else min(lack[colours[0]], lack[colours[-1]])
            yield link, max(0.0, cards + min(short, 1.0)) + 2 * wilds

    def _bargains(self, plan: Plan) -> list[Edge]:
        """The open links that fit beside `plan`, those with the most points a turn first."""
        threats, links = self.threats, self.threats.graph.links
        cities, wilds = threats.graph.board.cities, max(0, plan.supply.wilds)
        rates = {}
        for number, short in self._shortfalls(plan.supply):
            link = links[number]
            if link.length <= plan.pieces:
                points = link.points + threats.blocks[number]
                points += (cities[link.a].attraction + cities[link.b].attraction) / 2
                points *= 0.01 + self.horizon.chance(plan.turns + 1 + max(0.0, short - wilds) / 2)
                rates[number] = points / (1 + link.length * 0.1 + short * TURNS_A_CARD)
        return [links[number] for number in sorted(rates, key=rates.__getitem__, reverse=True)]

    @cached_property
    def _planner(self) -> Planner:
        """Sees routes as cheaper when the cards for them are in hand."""
        threats = self.threats
        prices = threats.prices[:]
        for link, short in self._shortfalls(self.supply):
            bill = threats.bills[link]
            shift = (short - bill.cards / 2) * (0.4 if len(bill.colours) == 1 else 0.2)
            prices[link] = max(LEAST_PRICE, prices[link] + shift * threats.turn)
        return Planner(threats.open_routes, prices, threats.station_price)


def _drawing(supply: CardSupply) -> float:
    """Turns of drawing. Even one card takes a whole turn."""
    cards = supply.draws()
    return cards / 2 + min(0.25, cards)
