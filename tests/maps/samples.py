"""Map texts, and a way to play a board out."""

import random
from pathlib import Path

import pytest

from engine import Dealer, Game
from maps import MapError, built_in_maps, load_map, parse_map

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = (DOCS / "example-map.toml").read_text(encoding="utf-8")
FROZEN = Path(__file__).with_name("format-1.toml").read_text(encoding="utf-8")
EDITIONS = [(name, e) for name in built_in_maps() for e in ("", *load_map(name).editions)]


def edited(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def faults_of(text):
    with pytest.raises(MapError) as caught:
        parse_map(text)
    return caught.value.faults


def ten_times_usa():
    """A grid of 360 cities, with 1,000 routes, 690 tickets, 1,100 cards and 450 pieces."""
    rng = random.Random(10)
    spots = [(x, y) for x in range(20) for y in range(18)]
    names = {spot: f'"Great Junction {number}"' for number, spot in enumerate(spots)}
    pairs = [
        ((x, y), (x + right, y + down))
        for right, down in ((1, 0), (0, 1), (1, 1))
        for x, y in spots
        if (x + right, y + down) in names
    ]
    lines = ['format = 1\ntitle = "Continent"\ncities = [']
    lines += [f"{{ name = {names[x, y]}, x = {x / 20}, y = {y / 18} }}," for x, y in spots]
    lines.append("]\nroutes = [")
    lines += [
        f"{{ from = {names[a]}, to = {names[b]}, length = {rng.randint(1, 6)} }},"
        for a, b in pairs[:1000]
    ]
    lines.append("]\ntickets = [")
    for a, b in (rng.sample(spots, 2) for _ in range(690)):
        lines.append(f"{{ from = {names[a]}, to = {names[b]}, points = {rng.randint(2, 40)} }},")
    lines.append("]\n[rules]\npieces = 450\nstations = 3\nlongest_bonus = 10")
    lines.append("cards = { red = 240, blue = 240, green = 240, black = 240, wild = 140 }")
    return "\n".join(lines)


def play_out(board, seats, seed):
    """The outcome of a game of random legal moves."""
    rng = random.Random(seed)
    game, dealer = Game.new(board, seats), Dealer.new(board, seed)
    for _ in range(20_000):
        dealer.serve(game)
        if game.outcome:
            return game.outcome
        seat = game.deciders[0]
        game.apply(seat, rng.choice(game.legal(seat)))
    raise AssertionError(f"the game with seed {seed} did not end")
