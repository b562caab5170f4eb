"""What loops are worth to a set of tickets, and networks that close them."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from engine.loops import mandala_bonus
from p2p_ttr.bots.hard.threats import Threats
from p2p_ttr.bots.planning.graph import Graph
from p2p_ttr.bots.planning.network import PlannedNetwork, Planner

# The chance that a loop is lost with any one of its links. The usual way round a lost link is no
# help, since it runs along the loop's other half.
FRAGILITY = 0.4


def chance_to_close(threats: Threats, links: Iterable[int]) -> float:
    """That the rivals leave us a loop for which these links are still to be built."""
    return prod(1 - FRAGILITY * threats.threats[link] for link in links)


def bonus_of(graph: Graph, links: Iterable[int], tickets: Iterable[int]) -> int:
    rules = graph.board.rules
    return mandala_bonus(rules, len(graph.looped(links, tickets))) if rules.mandala_points else 0


def gains_of(
    graph: Graph, links: Sequence[int], held: Iterable[int], others: Iterable[int]
) -> dict[int, int]:
    """Those of `others` that `links` would join twice, each with what it adds to the bonus."""
    rules = graph.board.rules
    if not rules.mandala_points:
        return {}
    count = len(graph.looped(links, held))
    gain = mandala_bonus(rules, count + 1) - mandala_bonus(rules, count)
    return dict.fromkeys(graph.looped(links, others), gain)


def with_loops(
    planner: Planner, network: PlannedNetwork, tickets: Sequence[int], effort: int
) -> Iterator[PlannedNetwork]:
    """`network` with one more loop at a time, each the one that takes in tickets most cheaply."""
    graph, own = planner.open_routes.graph, planner.open_routes.own
    most = len(graph.board.rules.mandala_points)
    for _ in range(min(most, effort)):
        looped = graph.looped((*own, *network.links), tickets)
        if len(looped) >= most:
            return
        rest = [ticket for ticket in tickets if ticket not in looped][:effort]
        rates = {}
        for ticket in rest:
            if larger := planner.loop(network, ticket):
                more = len(graph.looped((*own, *larger.links), tickets)) - len(looped)
                rates[larger] = more / (1 + larger.cost - network.cost)
        if not rates:
            return
        network = max(rates, key=rates.__getitem__)
        yield network
