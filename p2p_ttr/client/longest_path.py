"""Which routes make a player's longest path. The engine gives only its length."""

from collections import Counter
from functools import lru_cache

from engine.board import Route
from engine.trail import longest_trail


@lru_cache(maxsize=16)
def longest_path(routes: tuple[Route, ...]) -> tuple[Route, ...]:
    """In the order in which they are travelled."""
    length, needed = longest_trail(routes), list(routes)
    for route in routes:
        others = [other for other in needed if other is not route]
        if longest_trail(others) == length:
            needed = others
    return _in_order(needed) if needed else ()


def _in_order(unused: list[Route]) -> tuple[Route, ...]:
    """Hierholzer's walk over every route."""
    degrees = Counter(city for route in unused for city in (route.a, route.b))
    start = max(degrees, key=lambda city: degrees[city] % 2)
    stack: list[tuple[str, Route | None]] = [(start, None)]
    walked = []
    while stack:
        city, came_by = stack[-1]
        if onward := next((route for route in unused if city in (route.a, route.b)), None):
            unused.remove(onward)
            stack.append((onward.b if onward.a == city else onward.a, onward))
        else:
            stack.pop()
            walked += [came_by] if came_by else []
    return tuple(walked)
