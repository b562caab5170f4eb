"""The last turn, when each move can simply be scored."""

from itertools import product

from engine import Action, Claim, Tickets
from p2p_ttr.bots.drafts import district_points
from p2p_ttr.bots.options import Options
from p2p_ttr.bots.pace import odds
from p2p_ttr.bots.plans import Judge
from p2p_ttr.bots.tickets import offer_value, unseen
from p2p_ttr.bots.trail import long_trail
from p2p_ttr.bots.tunnels import success

_CLAIMS = 40  # the most that are scored in full


def last_move(judge: Judge, options: Options, loans: tuple[tuple[int, int], ...]) -> Action:
    """`loans` are those of the best plan: the links that its stations borrow."""
    outlook, view = judge.outlook, judge.view
    atlas, survey, rules = outlook.atlas, outlook.survey, outlook.rules
    own = survey.own
    lent = tuple(link for city, link in loans if city in survey.stations)
    rival_trail = max(reading.trail for reading in outlook.readings)
    # A rival who has yet to move may still lengthen its trail.
    waiting = (view.state.turns_left or 1) > 1

    def worth(links: tuple[int, ...], borrowed: tuple[int, ...]) -> float:
        scores = atlas.scores((*links, *borrowed), view.holding.tickets)
        parts = atlas.groups(links)
        points = sum(scores) + district_points(atlas, parts)
        points += sum(atlas.board.cities[city].attraction for part in parts for city in part)
        value = points + judge.tickets_value(sum(score > 0 for score in scores), 0)
        if rules.longest_bonus:
            lead = long_trail(atlas, links).length - rival_trail
            chance = odds(lead - 1, 1) if waiting else odds(lead, 0.1)
            value += rules.longest_bonus * outlook.swing * chance
        return value

    now = worth(own, lent)
    gains: dict[Action, float] = {}
    reached = {city for part in atlas.groups((*own, *lent)) for city in part}

    def promise(route: int) -> tuple[int, int]:
        link = atlas.link_of[route]
        return (link.a in reached) + (link.b in reached), link.points

    routes = sorted(options.claims, key=promise, reverse=True)[:_CLAIMS]
    if longest := options.longest_claim():
        routes.append(longest.route)
    for route in routes:
        link = atlas.link_of[route]
        claim: Claim = max(options.claims[route], key=lambda claim: success(judge, claim))
        gain = link.points + worth((*own, link.id), lent) - now
        gains[claim] = (gain + outlook.blocks[link.id] * waiting) * success(judge, claim)
    for link_id, end in product(survey.rivals if options.stations else (), (0, 1)):
        link = atlas.links[link_id]
        stations = options.stations.get(atlas.board.cities[(link.a, link.b)[end]].name)
        if stations and (link.a in reached or link.b in reached):
            gain = worth(own, (*lent, link_id)) - now - rules.station_points
            gains[stations[0]] = max(gain, gains.get(stations[0], gain))
    if options.tickets:
        done = sum(score > 0 for score in atlas.scores((*own, *lent), view.holding.tickets))
        bonus = judge.tickets_value(done + 1, 0) - judge.tickets_value(done, 0)
        scores = atlas.scores((*own, *lent), unseen(view))
        gains[Tickets()] = offer_value(view, [s + bonus * (s > 0) for s in scores], 1.0)
    if draw := options.draw(()):
        gains[draw] = 0.0
    return max(gains, key=gains.__getitem__) if gains else options.anything()
