"""The moves that are worth playing out. A full hand allows hundreds, and most are idle."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from engine import Action, Claim, Keep, Station, Tickets, View
from engine.board import WILD
from engine.state import Phase
from p2p_ttr.bots.expert.known import follow, known_game, only_own
from p2p_ttr.bots.expert.policy import Turn
from p2p_ttr.bots.hard.decision import Decision, decide
from p2p_ttr.bots.hard.threats import threats_of
from p2p_ttr.bots.hard.tuned import weights_for
from p2p_ttr.bots.planning.options import Options

_ALL_KEEPS = 32  # with more ways to choose than this, only those next to `hard`'s are tried
_PLANNED = 8
_EXTRAS = 1
_BLOCKS = 3
_LAST_CLAIMS = 12
_Build = TypeVar("_Build", Claim, Station)


def candidates(view: View, decision: Decision | None = None) -> list[Action]:
    """The first is what `hard` would do. That is `decision`, if it is known already."""
    decision, options = decision or decide(view, weights_for(view.board)), Options(view)
    moves: list[Action] = [decision.action, *options.draws.values()]
    if isinstance(decision.action, Keep):
        moves += _keeps(options.keeps, decision.action)
    elif view.state.phase is Phase.TUNNEL:
        moves.append(view.legal[-1])
    elif view.state.phase is Phase.TURN:
        if options.last_turn:
            del moves[2:]
        moves += _builds(options, decision)
        moves += [Tickets()] * options.tickets
    return list(dict.fromkeys(moves))


def _keeps(keeps: list[Keep], first: Keep) -> list[Keep]:
    if len(keeps) <= _ALL_KEEPS:
        return keeps
    return [keep for keep in keeps if len(set(keep.places) ^ set(first.places)) == 1]


def _builds(options: Options, decision: Decision) -> Iterator[Action]:
    """Links of either plan, the best for points, and those that a rival seems to need."""
    view = options.view
    game = known_game(view.state, only_own(view))
    tables, seat = game.tables, game.seats[options.seat]
    follow(game, options.seat, decision)
    turn, graph = Turn(game, seat), tables.graph
    claims: dict[int, list[Claim]] = {}
    for route, ways in options.claims.items():
        claims.setdefault(graph.link_of[route].id, []).extend(ways)
    blocks = threats_of(view.state, options.seat, weights_for(view.board)).blocks
    links = [link for link in dict.fromkeys((*turn.links, *decision.links)) if link in claims]
    others = [link for link in claims if link not in links]
    del links[_PLANNED:]
    links += sorted(others, key=lambda n: -tables.points[n])[:_EXTRAS]
    links += [n for n in sorted(others, key=lambda n: -blocks[n])[:_BLOCKS] if blocks[n]]
    if turn.turns < 3:
        near = [link for link in others if tables.ends[link] & seat.cities]
        links += sorted(near, key=lambda link: -tables.points[link])[:_LAST_CLAIMS]
    for link in links:
        spare = turn.spare[:]
        if link in turn.links:
            spare[turn.bills[turn.links.index(link)]] += tables.cards[link]
            spare[tables.wild] += tables.ferry[link]
        yield _cheapest(claims[link], dict(zip(tables.kinds, spare, strict=True)))
    for link in seat.plan:
        if not seat.colours[link]:
            for city in (graph.links[link].a, graph.links[link].b):
                if sites := options.stations.get(view.board.cities[city].name):
                    yield _cheapest(sites, dict(zip(tables.kinds, turn.spare, strict=True)))


def _cheapest(ways: Sequence[_Build], spare: dict[str, int]) -> _Build:
    """The payment that takes fewest cards from the plan, and breaks no larger set."""

    def cost(way: _Build) -> int:
        total = 0
        for kind, count in way.pay:
            left = max(0, spare[kind]) - count
            total += 10 * count + (-15 * left if left < 0 else left) + 20 * count * (kind == WILD)
        return total

    return min(ways, key=cost)
