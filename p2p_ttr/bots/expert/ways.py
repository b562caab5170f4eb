"""The path search of playouts. It works on whole numbers, and stops as early as it can."""

from heapq import heappop, heappush

from p2p_ttr.bots.expert.tables import CLOSED, UNIT, Tables

_CITY_BITS = 10  # a cost and a city share one number, which a heap sorts fastest
_CITY = (1 << _CITY_BITS) - 1


def best_way(
    tables: Tables,
    costs: list[int],
    ticket: int,
    limit: int,
) -> tuple[int, list[int]]:
    """The points of the goal that pays best for its cost, and all the links to it.

    There are no points if each goal costs `limit` more than it scores.
    """
    exits, goals, stops = tables.graph.exits, tables.goals[ticket], 0
    for cities, _ in goals:
        stops |= cities
    top = tables.top_prize[ticket] * UNIT
    best = [CLOSED] * len(exits)
    came_by = [-1] * len(exits)
    frontier = tables.starts[ticket][:]
    for city in frontier:
        best[city] = 0
    gain, end, prize = -limit, -1, 0
    while frontier:
        key = heappop(frontier)
        cost, city = key >> _CITY_BITS, key & _CITY
        if cost > best[city]:
            continue
        if stops >> city & 1:
            for cities, points in goals:
                if cities >> city & 1 and points * UNIT - cost > gain:
                    gain, end, prize = points * UNIT - cost, city, points
        if top - cost <= gain:
            break
        for other, link in exits[city]:
            further = cost + costs[link]
            if further < best[other]:
                best[other], came_by[other] = further, link
                heappush(frontier, further << _CITY_BITS | other)
    way: list[int] = []
    while end >= 0 and came_by[end] >= 0:
        edge = tables.graph.links[came_by[end]]
        way.append(edge.id)
        end = edge.a + edge.b - end
    return prize, way
