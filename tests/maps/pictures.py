"""What is wrong with a picture, judged on exact outlines rather than the discs that made it."""

import random
from itertools import combinations, pairwise

from engine.board import Board, City, Route
from maps import load_map
from maps.picture import Bounds
from maps.picture.shapes import crosses

CAR_WIDTH = 19  # claimed, to the middle of its dark edge
CITY_RADIUS = 11


def overlap(first, second):
    """Two convex outlines overlap unless one of their sides separates them."""
    for outline in (first, second):
        for a, b in pairwise([*outline, outline[0]]):
            mine, theirs = ([((p - a) / (b - a)).imag for p in it] for it in (first, second))
            if max(mine) <= min(theirs) or max(theirs) <= min(mine):
                return False
    return True


def outline_of(box):
    left, top, right, bottom = box
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def cars_of(plan):
    return [(route, car) for route in plan.board.routes for car in plan.tracks[route.id].cars]


def colliding_cars(plan):
    return {
        (str(first), str(second))
        for (first, a), (second, b) in combinations(cars_of(plan), 2)
        if abs(a.centre - b.centre) < 60
        and first is not second
        and overlap(a.corners(CAR_WIDTH), b.corners(CAR_WIDTH))
    }


def cars_on_cities(plan):
    return {
        (str(route), city)
        for route, car in cars_of(plan)
        for city, spot in plan.cities.items()
        if Bounds(-car.length / 2, -CAR_WIDTH / 2, car.length / 2, CAR_WIDTH / 2).distance(
            (spot - car.centre) / car.heading
        )
        < CITY_RADIUS
    }


def crossing_links(plan):
    lines = {
        (a, b): [plan.cities[a], *(arc.at(step / 6) for step in range(7)), plan.cities[b]]
        for (a, b), arc in plan.rows.items()
    }
    return {
        (first, second)
        for first, second in combinations(lines, 2)
        if Bounds.around(lines[first]).grown(1).overlaps(Bounds.around(lines[second]))
        and any(crosses(*a, *b) for a in pairwise(lines[first]) for b in pairwise(lines[second]))
    }


def names_on_things(plan, names):
    covered = {(a, b) for a, b in combinations(names, 2) if names[a].box.overlaps(names[b].box)}
    cars = cars_of(plan)
    for city, (_, _, box, _) in names.items():
        covered |= {(city, it) for it, at in plan.cities.items() if box.distance(at) < CITY_RADIUS}
        covered |= {
            (city, str(route))
            for route, car in cars
            if box.distance(car.centre) < 30 and overlap(outline_of(box), car.corners(CAR_WIDTH))
        }
    return covered


def doubtful_names(plan, names):
    """Those with no line to their city that are not twice as far from every other."""
    return {
        (city, other)
        for city, (_, _, box, pointer) in names.items()
        for other, spot in plan.cities.items()
        if other != city
        and not pointer
        and box.distance(spot) < 2 * box.distance(plan.cities[city])
    }


def generated(seed, size=24):
    """Scattered cities, joined shortest link first with none crossing, at about their distances."""
    rng, aspect = random.Random(seed), (1.55, 0.7, 1.0)[seed % 3]
    apart, spots = 0.55 * (aspect / size) ** 0.5, []
    while len(spots) < size:
        spot = complex(rng.random() * aspect, rng.random())
        if all(abs(spot - other) > apart for other in spots):
            spots.append(spot)
    words = ["Ash", "Brookhaven", "Port Ellery", "Dun", "East Milton Junction", "부산", "さっぽろ"]
    names = {spot: f"{rng.choice(words)} {number}" for number, spot in enumerate(spots)}
    pairs = []
    for a, b in sorted(combinations(spots, 2), key=lambda pair: abs(pair[0] - pair[1])):
        direct = all(abs(a - c) + abs(c - b) > 1.12 * abs(a - b) for c in spots if c not in (a, b))
        if direct and not any(crosses(a, b, *pair) for pair in pairs):
            pairs.append((a, b))
    routes = []
    for a, b in pairs:
        length = min(max(round(abs(a - b) / apart * rng.uniform(1, 1.7)), 1), 8)
        for _ in range(rng.choice((1, 1, 1, 2))):
            routes.append(Route(len(routes), names[a], names[b], length, "grey"))
    cities = tuple(City(name, spot.real / aspect, spot.imag) for spot, name in names.items())
    rules = load_map("usa").board.rules
    return Board("generated", "Generated", cities, tuple(routes), (), rules, aspect=aspect)


def tangle(cities, routes, length):
    """Routes between cities picked at random, which cross each other wherever they go."""
    rng = random.Random(cities)
    placed = tuple(City(f"City {number}", rng.random(), rng.random()) for number in range(cities))
    pairs = rng.sample(list(combinations([city.name for city in placed], 2)), routes)
    tracks = tuple(Route(number, a, b, length, "grey") for number, (a, b) in enumerate(pairs))
    return Board("tangle", "Tangle", placed, tracks, (), load_map("usa").board.rules)
