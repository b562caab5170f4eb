"""The strongest level: finds the best plan for the rest of the game, then its next step."""

from enum import Enum, auto
from typing import NamedTuple, TypeVar

from engine import Action, Claim, Draw, Station, Tickets, View
from engine.board import WILD
from engine.payments import size
from engine.state import Phase
from p2p_ttr.bots.cards import Bill, strictest_first
from p2p_ttr.bots.drafts import drafter_of
from p2p_ttr.bots.last_turn import last_move
from p2p_ttr.bots.options import Options, wilds_in
from p2p_ttr.bots.plans import Judge, Plan
from p2p_ttr.bots.tickets import best_keep, worth_drawing
from p2p_ttr.bots.tunnels import success
from p2p_ttr.bots.weights import Weights

_PAYMENTS = 8  # the most that are weighed for one route
_Build = TypeVar("_Build", Claim, Station)


class Motive(Enum):
    FORCED = auto()
    KEEP = auto()
    SURCHARGE = auto()
    LAST_TURN = auto()
    CONTESTED = auto()
    TICKET_ROUTE = auto()
    BLOCK = auto()
    POINTS = auto()
    STATION = auto()
    MORE_TICKETS = auto()
    CARDS = auto()


class Decision(NamedTuple):
    action: Action
    motive: Motive
    links: tuple[int, ...] = ()  # those that the plan has yet to build, the tickets' first


def decide(view: View, weights: Weights) -> Decision:
    if len(view.legal) == 1:
        return Decision(view.legal[0], Motive.FORCED)
    if view.state.phase is Phase.TUNNEL:
        return Decision(view.legal[0], Motive.SURCHARGE)
    options, judge = Options(view), Judge(view, weights)
    if options.keeps:
        return Decision(best_keep(judge, options.keeps), Motive.KEEP)
    plan = judge.best(drafter_of(judge.outlook, tuple(view.holding.tickets)))
    if options.last_turn and view.state.phase is Phase.TURN:
        return Decision(last_move(judge, options, plan.draft.network.loans), Motive.LAST_TURN)
    step = _Step(judge, options, plan)
    return Decision(*step.choose(), step.links)


class _Step:
    """Puts a plan's work in order. Draws come first, unless a route or the clock won't wait."""

    def __init__(self, judge: Judge, options: Options, plan: Plan) -> None:
        self.judge, self.options, self.plan = judge, options, plan
        self.outlook, self.weights = judge.outlook, judge.weights
        self.network = plan.draft.network
        self.links = (*self.network.links, *plan.extras)
        extras = [self.outlook.bills[link] for link in plan.extras]
        self.bills = strictest_first([*plan.draft.bills, *extras])
        self.draws = judge.purse.after(self.bills).draws()
        self.firm_draws = judge.purse.after(plan.draft.bills).draws()  # for the tickets alone
        self.dangers = {link: self._danger(link) for link in self.links}

    def choose(self) -> tuple[Action, Motive]:
        draw, luck = self._best_draw()
        if draw and self.judge.view.state.phase is Phase.SECOND_CARD:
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
        bar = self.weights.ticket_bar + self.weights.ticket_wait * len(self.network.links)
        # The turn that it takes is one more for the rivals to get in the way.
        for danger in self.dangers.values():
            bar += danger / max(3.0, self.judge.horizon.likely / 2)
        return bar < 3 and worth_drawing(self.judge, self.plan, bar * self.outlook.turn)

    def _best_draw(self) -> tuple[Draw | None, float]:
        """The best card, and the turns that it saves over a blind one."""
        judge, weights, draws = self.judge, self.weights, self.options.draws
        colours, firm = judge.view.board.colours, self.plan.draft.bills
        firmness = min(1.0, weights.firm) if self.firm_draws else 0.0
        gains = {}
        for kind in (*colours, WILD):
            purse = judge.purse.plus(colours, ((kind, 1),))
            gain = (self.draws - purse.after(self.bills).draws()) * (1 - firmness)
            if firmness:
                gain += (self.firm_draws - purse.after(firm).draws()) * firmness
            gains[kind] = max(gain, weights.spare_card * judge.early)
        for link, danger in self.dangers.items():
            bill = self.outlook.bills[link]
            colour = min(bill.colours, key=judge.purse.lack.__getitem__)
            short = bill.cards + judge.purse.lack[colour]
            if short > 0:
                gains[colours[colour]] += weights.hurry * min(danger, 3) / (1 + short)
        if self.outlook.rules.wilds_pay_plain_routes:
            gains[WILD] = max(gains.values())
        gains[WILD] += weights.spare_wild
        blind = weights.blind
        for kind, gain in gains.items():
            blind += judge.odds[kind] * gain
        worth = {card: blind if card is None else gains.get(card, 0.0) for card in draws}
        if WILD in worth and self.outlook.rules.face_up_wild_is_turn:
            worth[WILD] -= max((worth[card] for card in worth if card != WILD), default=0.0)
        if not worth:
            return None, 0.0
        card = max(worth, key=worth.__getitem__)
        return draws[card], (worth[card] - blind) / 4

    def _claim(self, number: int) -> tuple[float, Action, Motive] | None:
        """The best way to claim a link now, and what that gains over waiting, in turns."""
        judge, outlook, weights = self.judge, self.outlook, self.weights
        link, claims = outlook.atlas.links[number], self.options.claims
        ways = [claim for track in link.tracks for claim in claims.get(track.id, ())[:_PAYMENTS]]
        if not ways:
            return None
        regret, claim = self._cheapest(ways, outlook.bills[number])
        regret += 1 - success(judge, claim)
        left = outlook.survey.pieces - link.length
        owed = len(self.network.links) - (number in self.network.links)
        if left <= outlook.rules.last_round_at and owed:
            # This would start the last round, which leaves one turn for the tickets.
            if owed > 1 or self.draws:
                return None
            regret += 1
        late = 1 - judge.horizon.chance(self.plan.claims + 1)
        danger = self.dangers[number]
        if number in self.network.links:
            motive = Motive.CONTESTED if danger > 0.5 else Motive.TICKET_ROUTE
            edge = late * (link.points + self.plan.draft.loads[number]) / outlook.turn + 0.01
        else:
            motive = Motive.BLOCK if outlook.blocks[number] > link.points / 2 else Motive.POINTS
            edge = late * link.points / outlook.turn
            edge -= weights.commitment * link.length * judge.early + self._setback(claim)
            spare = self.plan.pieces + link.length
            if len(self.links) > 1 and spare <= outlook.rules.last_round_at:
                edge -= 1 - late  # it can wait for our last turn
        edge += weights.urgency * danger - weights.thrift * regret - weights.patience * judge.early
        return edge, claim, motive

    def _danger(self, link: int) -> float:
        """The turns that we stand to lose by leaving a link of the plan to the rivals."""
        outlook = self.outlook
        harm = outlook.atlas.links[link].points / 4
        if load := self.plan.draft.loads.get(link):
            # Time limits a detour as pieces do.
            turns = self.judge.horizon.likely - self.plan.draft.claims - self.firm_draws / 2
            slack = min(outlook.survey.pieces - self.network.pieces, max(0, int(turns)))
            harm = outlook.harm(outlook.detour(link, self.network), load, slack)
        return outlook.threats[link] * (harm + outlook.blocks[link]) / outlook.turn

    def _setback(self, claim: Claim) -> float:
        """Turns by which other routes would hold up the tickets, if the end may come first."""
        judge, draft = self.judge, self.plan.draft
        if not draft.bills:
            return 0.0
        before = self.firm_draws / 2
        spent = judge.purse.plus(judge.view.board.colours, claim.pay, -1)
        after = spent.after(draft.bills).draws() / 2
        drop = judge.chance(draft.claims + before, before)
        drop -= judge.chance(draft.claims + after + 1, after)
        stake = sum(stake.points for stake in draft.stakes)
        return drop * stake / self.outlook.turn + (after - before) / 2

    def _stations(self) -> list[tuple[float, Action, Motive]]:
        """A station is built late, since a site is seldom lost and the plan may change."""
        outlook, cities = self.outlook, self.judge.view.board.cities
        builds: list[tuple[float, Action, Motive]] = []
        for city, _ in self.network.loans:
            if ways := self.options.stations.get(cities[city].name):
                regret, station = self._cheapest(ways, outlook.station_bills(self.network)[0])
                late = 1 - self.judge.horizon.chance(self.plan.claims + 2)
                alone = not self.network.links
                builds.append((4 * late + alone - 0.5 - regret, station, Motive.STATION))
        return builds

    def _cheapest(self, ways: list[_Build], bill: Bill) -> tuple[float, _Build]:
        """The payment that the rest of the plan misses least, and the turns that it loses."""
        judge = self.judge
        others = self.bills[:]
        others.remove(bill)
        # A wild is best kept for the last card that fails to turn up.
        wild = self.weights.spare_wild * min(1.0, self.draws / 4) + 0.01

        def regret(way: Claim | Station) -> float:
            purse = judge.purse.plus(judge.view.board.colours, way.pay, -1).after(others)
            cards = purse.draws() - self.draws + wild * wilds_in(way.pay) + size(way.pay) / 1000
            return cards / 2

        best = min(ways, key=regret)
        return regret(best), best
