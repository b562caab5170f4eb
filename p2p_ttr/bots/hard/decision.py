"""The strongest level: finds the best plan for the rest of the game, then its next step."""

from enum import Enum, auto
from math import fsum
from typing import NamedTuple, TypeVar

from engine import Action, Claim, Draw, Station, Tickets, View
from engine.board import WILD
from engine.payments import size
from engine.state import Phase
from p2p_ttr.bots.hard.cards import Bill, strictest_first
from p2p_ttr.bots.hard.drafts import drafter_of
from p2p_ttr.bots.hard.last_turn import last_move
from p2p_ttr.bots.hard.mandala import FRAGILITY
from p2p_ttr.bots.hard.plans import Plan, PlanScorer
from p2p_ttr.bots.hard.tickets import best_keep, worth_drawing
from p2p_ttr.bots.hard.tunnels import success
from p2p_ttr.bots.hard.weights import Weights
from p2p_ttr.bots.planning.options import Options, wilds_in

_PAYMENTS = 8  # the most that are weighed for one route
_DRAWS_A_LINK = 5  # about what the cards for one route take
_Build = TypeVar("_Build", Claim, Station)


class Motive(Enum):
    FORCED = auto()
    KEEP = auto()
    SURCHARGE = auto()
    LAST_TURN = auto()
    CONTESTED = auto()
    TICKET_ROUTE = auto()
    LOOP = auto()
    BLOCK = auto()
    POINTS = auto()
    STATION = auto()
    MORE_TICKETS = auto()
    CARDS = auto()


class Decision(NamedTuple):
    action: Action
    motive: Motive
    links: tuple[int, ...] = ()  # those that the plan has yet to build, the tickets' first
    owed: int = 0  # how many of them are the tickets'
    borrows: bool = False  # the plan also counts on stations


def decide(view: View, weights: Weights) -> Decision:
    if len(view.legal) == 1:
        return Decision(view.legal[0], Motive.FORCED)
    if view.state.phase is Phase.TUNNEL:
        return Decision(view.legal[0], Motive.SURCHARGE)
    options, scorer = Options(view), PlanScorer(view, weights)
    if options.keeps:
        return Decision(best_keep(scorer, options), Motive.KEEP)
    plan = scorer.best(drafter_of(scorer.threats, tuple(view.holding.tickets)))
    if options.last_turn and view.state.phase is Phase.TURN:
        return Decision(last_move(scorer, options, plan.draft.network.loans), Motive.LAST_TURN)
    step = _NextMove(scorer, options, plan)
    return Decision(*step.choose(), step.links, len(step.network.links), bool(step.network.loans))


class _NextMove:
    """Puts a plan's work in order. Draws come first, unless a route or the clock won't wait."""

    def __init__(self, scorer: PlanScorer, options: Options, plan: Plan) -> None:
        self.scorer, self.options, self.plan = scorer, options, plan
        self.threats, self.weights = scorer.threats, scorer.weights
        self.network = plan.draft.network
        self.links = (*self.network.links, *plan.extras)
        extras = [self.threats.bills[link] for link in plan.extras]
        self.bills = strictest_first([*plan.draft.bills, *extras])
        self.draws = scorer.supply.after(self.bills).draws()
        self.firm_draws = scorer.supply.after(plan.draft.bills).draws()  # for the tickets alone
        self.dangers = {link: self._danger(link) for link in self.links}

    def choose(self) -> tuple[Action, Motive]:
        draw, luck = self._best_draw()
        if draw and self.scorer.view.state.phase is Phase.SECOND_CARD:
            return draw, Motive.CARDS
        builds = [way for link in self.links if (way := self._claim(link))]
        builds += self._stations()
        edge, build, motive = max(builds, key=lambda b: b[0], default=(0.0, None, Motive.FORCED))
        due = build and (edge > luck or not self.draws or not draw)
        if build and due and motive is not Motive.POINTS:
            return build, motive
        if self.options.tickets and self._wants_tickets():
            return Tickets(), Motive.MORE_TICKETS
        if build and due:
            return build, motive
        if draw:
            return draw, Motive.CARDS
        return self.options.anything(), Motive.POINTS

    def _wants_tickets(self) -> bool:
        weights, owed = self.weights, len(self.network.links)
        paid = max(0.0, owed - self.firm_draws / _DRAWS_A_LINK)
        bar = weights.ticket_bar + weights.ticket_wait * (owed - weights.ticket_paid * paid)
        # The turn that it takes is one more for the rivals to get in the way.
        for danger in self.dangers.values():
            bar += danger / max(3.0, self.scorer.horizon.likely / 2)
        return bar < 3 and worth_drawing(self.scorer, self.plan, bar * self.threats.turn)

    def _best_draw(self) -> tuple[Draw | None, float]:
        """The best card, and the turns that it saves over a blind one."""
        scorer, weights, draws = self.scorer, self.weights, self.options.draws
        colours, firm = scorer.view.board.colours, self.plan.draft.bills
        firmness = min(1.0, weights.firm) if self.firm_draws else 0.0
        gains = {}
        for kind in (*colours, WILD):
            supply = scorer.supply.plus(colours, ((kind, 1),))
            gain = (self.draws - supply.after(self.bills).draws()) * (1 - firmness)
            if firmness:
                gain += (self.firm_draws - supply.after(firm).draws()) * firmness
            gains[kind] = max(gain, weights.spare_card * scorer.early)
        for link, danger in self.dangers.items():
            bill = self.threats.bills[link]
            colour = min(bill.colours, key=scorer.supply.lack.__getitem__)
            short = bill.cards + scorer.supply.lack[colour]
            if short > 0:
                gains[colours[colour]] += weights.hurry * min(danger, 3) / (1 + short)
        if self.threats.rules.wilds_pay_plain_routes:
            gains[WILD] = max(gains.values())
        gains[WILD] += weights.spare_wild
        blind = weights.blind
        for kind, gain in gains.items():
            blind += scorer.odds[kind] * gain
        worth = {card: blind if card is None else gains.get(card, 0.0) for card in draws}
        if WILD in worth and self.threats.rules.face_up_wild_is_turn:
            worth[WILD] -= max((worth[card] for card in worth if card != WILD), default=0.0)
        if not worth:
            return None, 0.0
        card = max(worth, key=worth.__getitem__)
        return draws[card], (worth[card] - blind) / 4

    def _claim(self, number: int) -> tuple[float, Action, Motive] | None:
        """The best way to claim a link now, and what that gains over waiting, in turns."""
        scorer, threats, weights = self.scorer, self.threats, self.weights
        link, claims = threats.graph.links[number], self.options.claims
        ways = [claim for track in link.tracks for claim in claims.get(track.id, ())[:_PAYMENTS]]
        if not ways:
            return None
        regret, claim = self._cheapest(ways, threats.bills[number])
        regret += 1 - success(scorer, claim)
        left = threats.open_routes.pieces - link.length
        owed = len(self.network.links) - (number in self.network.links)
        if left <= threats.rules.last_round_at and owed:
            # This would start the last round, which leaves one turn for the tickets.
            if owed > 1 or self.draws:
                return None
            regret += 1
        late = 1 - scorer.horizon.chance(self.plan.claims + 1)
        danger = self.dangers[number]
        if number in self.network.links:
            motive = Motive.CONTESTED if danger > 0.5 else Motive.TICKET_ROUTE
            if not any(number in met.way for met in self.network.met) and self.network.loops:
                motive = Motive.LOOP
            load = self.plan.draft.loads[number] + self.plan.draft.loop_loads[number]
            edge = late * (link.points + load) / threats.turn + 0.01
        else:
            motive = Motive.BLOCK if threats.blocks[number] > link.points / 2 else Motive.POINTS
            edge = late * link.points / threats.turn
            edge -= weights.commitment * link.length * scorer.early + self._setback(claim)
            spare = self.plan.pieces + link.length
            if len(self.links) > 1 and spare <= threats.rules.last_round_at:
                edge -= 1 - late  # it can wait for our last turn
        edge += weights.urgency * danger - weights.thrift * regret - weights.patience * scorer.early
        return edge, claim, motive

    def _danger(self, link: int) -> float:
        """The turns that we stand to lose by leaving a link of the plan to the rivals."""
        threats = self.threats
        harm = threats.graph.links[link].points / 4
        if load := self.plan.draft.loads.get(link):
            # Time limits a detour as pieces do.
            turns = self.scorer.horizon.likely - self.plan.draft.claims - self.firm_draws / 2
            slack = min(threats.open_routes.pieces - self.network.pieces, max(0, int(turns)))
            harm = threats.harm(threats.detour(link, self.network), load, slack)
        harm += FRAGILITY * self.plan.draft.loop_loads.get(link, 0)
        return threats.threats[link] * (harm + threats.blocks[link]) / threats.turn

    def _setback(self, claim: Claim) -> float:
        """Turns by which other routes would hold up the tickets, if the end may come first."""
        scorer, draft = self.scorer, self.plan.draft
        if not draft.bills:
            return 0.0
        before = self.firm_draws / 2
        spent = scorer.supply.plus(scorer.view.board.colours, claim.pay, -1)
        after = spent.after(draft.bills).draws() / 2
        drop = scorer.chance(draft.claims + before, before)
        drop -= scorer.chance(draft.claims + after + 1, after)
        stake = fsum(stake.points for stake in draft.stakes)
        return drop * stake / self.threats.turn + (after - before) / 2

    def _stations(self) -> list[tuple[float, Action, Motive]]:
        """A station is built late, since a site is seldom lost and the plan may change."""
        threats, cities = self.threats, self.scorer.view.board.cities
        builds: list[tuple[float, Action, Motive]] = []
        for city, _ in self.network.loans:
            if ways := self.options.stations.get(cities[city].name):
                regret, station = self._cheapest(ways, threats.station_bills(self.network)[0])
                late = 1 - self.scorer.horizon.chance(self.plan.claims + 2)
                alone = not self.network.links
                builds.append((4 * late + alone - 0.5 - regret, station, Motive.STATION))
        return builds

    def _cheapest(self, ways: list[_Build], bill: Bill) -> tuple[float, _Build]:
        """The payment that the rest of the plan misses least, and the turns that it loses."""
        scorer = self.scorer
        others = self.bills[:]
        others.remove(bill)
        # A wild is best kept for the last card that fails to turn up.
        wild = self.weights.spare_wild * min(1.0, self.draws / 4) + 0.01

        def regret(way: Claim | Station) -> float:
            supply = scorer.supply.plus(scorer.view.board.colours, way.pay, -1).after(others)
            cards = supply.draws() - self.draws + wild * wilds_in(way.pay) + size(way.pay) / 1000
            return cards / 2

        best = min(ways, key=regret)
        return regret(best), best
