"""Games between bots, and odd maps to play them on."""

import hashlib
import random
from functools import cache

from engine import Dealer, Game
from engine.board import COLOURS
from maps import MapError, load_map, parse_map
from p2p_ttr import bots
from p2p_ttr.bots.expert import search

QUICK_LEVELS = ("easy", "normal", "hard")
LITTLE_WORK = 0.01


def choose(level, view, seed):
    """As `bots.choose`, but `expert` hardly searches."""
    if level == "expert":
        return search.move(view, seed, work=LITTLE_WORK)
    return bots.choose(level, view, seed)


def decisions(game, dealer, levels, seed=0):
    """Plays on, yielding each view with the move that is about to be made."""
    for _ in range(20_000):
        dealer.serve(game)
        if game.outcome:
            return
        seat = game.deciders[0]
        view = game.view(seat)
        action = choose(levels[seat], view, seed)
        assert action in view.legal
        yield view, action
        game.apply(seat, action)
    raise AssertionError(f"the game with seed {seed} did not end")


def new_game(board, seats, seed):
    return Game.new(board, seats), Dealer.new(board, seed)


def play(board, levels, seed):
    game, dealer = new_game(board, len(levels), seed)
    for _ in decisions(game, dealer, levels, seed):
        pass
    return game


@cache
def fingerprint():
    """Of every move in a few games."""
    logs = [
        play(load_map(name).board, ("hard", "normal", "easy"), 7).state.log
        for name in ("usa", "london", "europe")
    ]
    return hashlib.sha256(repr(logs).encode()).hexdigest()[:16]


def odd_board(seed):
    """A small map with rules drawn from the corners of what a map file allows."""
    rng = random.Random(seed)
    while True:
        try:
            return parse_map(_odd_text(rng)).board
        except MapError:
            continue


def _odd_text(rng):
    pick = rng.choice
    count, longest = pick([2, 3, 6, 12]), pick([1, 3, 8])
    colours = rng.sample(COLOURS, pick([1, 2, 8]))
    pairs = [(city, rng.randrange(city)) for city in range(1, count)]
    pairs += [rng.sample(range(count), 2) for _ in range(pick([0, count]))]
    extras = ["", "", ", tunnel = true", ", wilds = 1", ", any_cards = 3"]
    sights = ["", "", ", attraction = 2", ', district = "old"']
    lines = ['format = 1\ntitle = "Odd"\ncities = [']
    lines += [
        f'{{ name = "C{n}", x = {n / count}, y = {rng.random():.2f}{pick(sights)} }},'
        for n in range(count)
    ]
    districts = "[districts]\nold = 5" if any("district" in line for line in lines) else ""
    lines.append("]\nroutes = [")
    lines += [
        f'{{ from = "C{a}", to = "C{b}", length = {rng.randint(1, longest)}, '
        f'colour = "{pick([*colours, "grey"])}"{pick(extras)} }},'
        for a, b in pairs
    ]
    lines.append("]\ntickets = [")
    for a, b in (rng.sample(range(count), 2) for _ in range(pick([4, 12, 30]))):
        lines.append(f'{{ from = "C{a}", to = "C{b}", points = {pick([1, 5, 900])} }},')
    each = pick([4, 12])
    cards = ", ".join(f"{colour} = {each}" for colour in colours)
    points = ", ".join(f"{n} = {pick([0, n, n * n])}" for n in range(1, longest + 1))
    lines.append(f"]\n{districts}\n[rules]\nmax_players = 3\nroute_points = {{ {points} }}")
    lines.append(f"cards = {{ {cards}, wild = {pick([0, 2, 20])} }}")
    choices = {
        "pieces": [1, 4, 10, 30],
        "hand": [0, 2],
        "row": [1, 5, 9],
        "first_offer": [1, 3, 9],
        "first_keep": [1, 3],
        "offer": [1, 3, 9],
        "keep": [1, 2],
        "doubles_from": [2, 4],
        "last_round_at": [0, 2, 9],
        "stations": [0, 5],
        "tunnel_cards": [1, 9],
        "longest_bonus": [0, 50],
        "most_tickets_bonus": [0, 10],
        "cards_for_ferry_wild": [0, 3],
        "face_up_wild_is_turn": ["true", "false"],
        "wilds_pay_plain_routes": ["true", "false"],
        "returns": ['"box"', '"bottom"'],
    }
    lines += [f"{rule} = {pick(values)}" for rule, values in choices.items()]
    return "\n".join(lines)
