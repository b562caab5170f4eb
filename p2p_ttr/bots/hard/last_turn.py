"""The last turn, when each move can simply be scored. It gambles only from behind."""

from collections.abc import Iterator
from math import sqrt

from engine import Action, Tickets
from engine.loops import mandala_bonus
from p2p_ttr.bots.hard.drafts import district_points
from p2p_ttr.bots.hard.mandala import bonus_of, gains_of
from p2p_ttr.bots.hard.pace import odds
from p2p_ttr.bots.hard.plans import PlanScorer
from p2p_ttr.bots.hard.tickets import offer_value, unseen
from p2p_ttr.bots.hard.trail import long_trail
from p2p_ttr.bots.hard.tunnels import success
from p2p_ttr.bots.planning.open_routes import open_routes_of
from p2p_ttr.bots.planning.options import Options

_SCORED = 30  # the most claims, and the most stations, that are scored in full
_MET = 0.85  # the share of a rival's tickets that is taken to be done

_Links = tuple[int, ...]


def last_move(scorer: PlanScorer, options: Options, loans: tuple[tuple[int, int], ...]) -> Action:
    """`loans` are those of the best plan: the links that its stations borrow."""
    lent = tuple(link for city, link in loans if city in scorer.threats.open_routes.stations)
    moves = dict(_Ending(scorer, options, lent).moves())
    return max(moves, key=moves.__getitem__) if moves else options.anything()


class _Ending:
    def __init__(self, scorer: PlanScorer, options: Options, lent: _Links) -> None:
        self.scorer, self.options, self.lent = scorer, options, lent
        self.view, self.threats = view, threats = scorer.view, scorer.threats
        self.graph, self.own = threats.graph, threats.open_routes.own
        self.reached = {city for part in self.graph.groups((*self.own, *lent)) for city in part}
        self.waiting = (view.state.turns_left or 1) > 1  # a rival has yet to move
        self.now = self._worth(self.own, lent)
        seats = [seat for seat in range(len(view.state.players)) if seat != options.seat]
        rival, self.doubt = max(map(self._guess, seats))
        bonuses = (threats.rules.longest_bonus + threats.rules.most_tickets_bonus) / len(seats)
        self.lead = self._banked(options.seat) + self.now - bonuses - rival

    def moves(self) -> Iterator[tuple[Action, float]]:
        """Each move worth a thought, with what it adds to our chance of winning."""
        yield from self._claims()
        yield from self._stations()
        if draw := self.options.draw(()):
            yield draw, 0.0
        if self.options.tickets:
            scorer, links = self.scorer, (*self.own, *self.lent)
            done = sum(score > 0 for score in self.graph.scores(links, self.view.holding.tickets))
            bonus = scorer.tickets_value(done + 1, 0) - scorer.tickets_value(done, 0)
            pile = unseen(self.view)
            mandala = gains_of(self.graph, self.own, self.view.holding.tickets, pile)
            gains = [
                self._gain(score + bonus * (score > 0) + mandala.get(ticket, 0))
                for ticket, score in zip(pile, self.graph.scores(links, pile), strict=True)
            ]
            yield Tickets(), offer_value(self.view, gains, 1.0)

    def _gain(self, points: float) -> float:
        # Points count a little in themselves, for when the game is as good as decided.
        return odds(self.lead + points, self.doubt) - odds(self.lead, self.doubt) + points / 1000

    def _claims(self) -> Iterator[tuple[Action, float]]:
        claims, link_of = self.options.claims, self.graph.link_of

        def promise(route: int) -> tuple[int, int]:
            link = link_of[route]
            return (link.a in self.reached) + (link.b in self.reached), link.points

        richest = sorted(claims, key=lambda route: -link_of[route].points)[:1]
        for route in sorted(claims, key=promise, reverse=True)[:_SCORED] + richest:
            link = link_of[route]
            claim = max(claims[route], key=lambda claim: success(self.scorer, claim))
            points = link.points + self._worth((*self.own, link.id), self.lent) - self.now
            points += self.threats.blocks[link.id] * self.waiting
            yield claim, self._gain(points) * success(self.scorer, claim)

    def _stations(self) -> Iterator[tuple[Action, float]]:
        graph, stations, tickets = self.graph, self.options.stations, self.view.holding.tickets
        rivals = [graph.links[link] for link in self.threats.open_routes.rivals] if stations else []
        near = [link for link in rivals if link.a in self.reached or link.b in self.reached]
        near.sort(key=lambda link: -sum(graph.scores((*self.own, *self.lent, link.id), tickets)))
        # The best loan for a site comes last, and so is the one that stands.
        for link in reversed(near[:_SCORED]):
            points = self._worth(self.own, (*self.lent, link.id)) - self.now
            for city in (link.a, link.b):
                if ways := stations.get(graph.board.cities[city].name):
                    yield ways[0], self._gain(points - self.threats.rules.station_points)

    def _worth(self, links: _Links, borrowed: _Links) -> float:
        """Tickets and bonuses."""
        threats = self.threats
        scores = self.graph.scores((*links, *borrowed), self.view.holding.tickets)
        value = sum(scores) + self._sights(links)
        value += bonus_of(self.graph, links, self.view.holding.tickets)
        bonus = self.scorer.tickets_value(sum(score > 0 for score in scores), 0)
        if threats.rules.longest_bonus:
            lead = long_trail(self.graph, links).length - max(r.trail for r in threats.readings)
            chance = odds(lead - 1, 1) if self.waiting else odds(lead, 0.1)
            bonus += threats.rules.longest_bonus * threats.swing * chance
        return value + bonus

    def _sights(self, links: _Links) -> int:
        parts, cities = self.graph.groups(links), self.view.board.cities
        attractions = sum(cities[city].attraction for part in parts for city in part)
        return attractions + district_points(self.graph, parts)

    def _banked(self, seat: int) -> int:
        player = self.view.state.players[seat]
        return player.points - len(player.stations) * self.threats.rules.station_points

    def _guess(self, seat: int) -> tuple[float, float]:
        """A rival's score without the contested bonuses, and how far off that may be."""
        state = self.view.state
        own, held = open_routes_of(state, seat).own, state.players[seat].tickets
        scores = self.graph.scores(own, range(len(self.graph.goals)))
        met = [score for score in scores if score > 0] or [1]
        ticket = sum(met) / len(met)
        points = self._banked(seat) + self._sights(own) + ticket * held * (2 * _MET - 1)
        if self.threats.rules.mandala_points:
            share = len(self.graph.looped(own, range(len(scores)))) / len(met)
            points += mandala_bonus(self.threats.rules, round(held * share))
        return points + self.threats.turn * self.waiting, 1 + ticket * sqrt(held) / 2
