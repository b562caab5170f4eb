"""Reads a rival's aims from its routes: the gaps it must close, and the tickets that fit."""

from functools import lru_cache
from typing import NamedTuple

from p2p_ttr.bots.hard.trail import long_trail
from p2p_ttr.bots.planning.graph import CLOSED, Graph
from p2p_ttr.bots.planning.open_routes import OpenRoutes

_CLAIM = 1.5  # what a claim costs beside its cards, in pieces
_GAPS = 6  # the most that are looked at
_USUAL_DETOUR = 2.0
_CUT_OFF = 14.0  # the harm of leaving a rival no way round, in pieces


class Reading(NamedTuple):
    aims: dict[int, float]  # by link: the chance that the rival wants it
    detours: dict[int, float]  # by link: the pieces that it can expect to lose with it
    trail: int
    joined_trail: int  # once its gaps are closed
    gap_pieces: int


@lru_cache(maxsize=8)
def traffic(graph: Graph) -> tuple[list[float], list[float]]:
    """How many tickets use each link, against the average; and each ticket's own length."""
    costs = [link.length + _CLAIM for link in graph.links]
    uses, spans = [0] * len(graph.links), []
    for goals in graph.goals:
        span, way = graph.path(costs, goals[0].starts, goals[0].stops)
        spans.append(span)
        for link in way:
            uses[link] += 1
    total = sum(uses) or 1
    return [min(3.0, count * len(uses) / total) for count in uses], spans


@lru_cache(maxsize=16)
def read(open_routes: OpenRoutes) -> Reading:
    graph = open_routes.graph
    if not open_routes.own:
        return Reading({}, {}, 0, 0, 0)
    costs = [
        link.length + _CLAIM if tracks else CLOSED
        for link, tracks in zip(graph.links, open_routes.tracks, strict=True)
    ]
    for link in open_routes.own:
        costs[link] = 0.0
    parts = graph.groups(open_routes.own)
    joined, rest = parts[0], parts[1 : 1 + _GAPS]
    aims: dict[int, float] = {}
    detours: dict[int, float] = {}
    pieces = 0
    while rest:
        span, way = graph.path(costs, joined, {city for part in rest for city in part})
        length = sum(graph.links[link].length for link in way if costs[link])
        if not way or pieces + length > open_routes.pieces:
            break
        last = graph.links[way[0]]
        part = next(part for part in rest if last.a in part or last.b in part)
        chance = 1 / (1 + span * span / 250)
        for link in way:
            if cost := costs[link]:
                costs[link] = CLOSED
                detour = graph.path(costs, joined, part)[0] - span
                costs[link] = cost
                if detour + span > (open_routes.pieces - pieces) * 1.5:
                    detour = _CUT_OFF
                aims[link] = chance * (0.5 + min(detour, 5) / 10)
                detours[link] = chance * min(detour, _CUT_OFF)
        for link in way:
            costs[link] = 0.0
            joined += (graph.links[link].a, graph.links[link].b)
        rest.remove(part)
        joined = sorted({*joined, *part})
        pieces += length
    trail = long_trail(graph, open_routes.own).length
    joined_trail = long_trail(graph, (*open_routes.own, *aims)).length if aims else trail
    for link, chance in _ticket_aims(graph, costs, joined).items():
        aims[link] = max(aims.get(link, 0.0), chance)
        detours[link] = max(detours.get(link, 0.0), chance * _USUAL_DETOUR)
    return Reading(aims, detours, trail, joined_trail, pieces)


def _ticket_aims(graph: Graph, costs: list[float], network: list[int]) -> dict[int, float]:
    """A ticket is the likelier, the more of its way the rival's network has covered."""
    tree = graph.spread(costs, network)
    away = [CLOSED] * len(graph.exits)
    for city in network:
        away[city] = 0.0
    for city, parent, link in tree:
        away[city] = away[parent] + costs[link]
    pull, total = [0.0] * len(away), 1.0
    for goals, span in zip(graph.goals, traffic(graph)[1], strict=True):
        a, b = goals[0].starts[0], goals[0].stops[0]
        covered = span - away[a] - away[b]
        if covered > 0:
            weight = covered * covered * covered / (span * span)
            pull[a] += weight
            pull[b] += weight
            total += weight
    aims = {}
    for city, parent, link in reversed(tree):
        pull[parent] += pull[city]
        if pull[city] and costs[link]:
            aims[link] = min(0.6, 2 * pull[city] / total)
    return aims
