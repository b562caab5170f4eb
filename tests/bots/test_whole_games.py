import ast
import os
import random
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

import p2p_ttr.bots
from engine import Claim, Keep, Station, Tickets, Tunnel, View
from engine.events import Moved
from engine.state import Phase
from maps import load_map, parse_map
from p2p_ttr.bots import LEVELS, hint
from p2p_ttr.bots.expert import search
from p2p_ttr.bots.expert.futures import Futures
from tests.bots.playing import (
    QUICK_LEVELS,
    choose,
    decisions,
    fingerprint,
    new_game,
    odd_board,
    play,
)
from tests.maps.samples import EDITIONS, EXAMPLE, ten_times_usa


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_the_quick_levels_build_and_finish_tickets_on_every_board(name, edition):
    game = play(load_map(name, edition).board, QUICK_LEVELS, 1)
    assert all(score.route_points > 5 for score in game.outcome.scores)
    assert sum(score.tickets_completed for score in game.outcome.scores) >= 3


def test_a_full_table_finishes_although_the_deck_runs_dry():
    game = play(load_map("usa").board, QUICK_LEVELS * 2, 1)
    assert game.state.turns_left == 0


@pytest.mark.parametrize("seed", range(30))
def test_games_end_on_maps_with_odd_rules(seed):
    levels = [("hard", "hard"), QUICK_LEVELS, ("normal", "normal"), ("easy", "easy")][seed % 4]
    levels = levels if seed < 24 else ("expert", "easy")
    assert play(odd_board(seed), levels, seed).state.phase is Phase.OVER


def test_bots_plan_and_build_on_a_map_ten_times_usa():
    board = parse_map(ten_times_usa()).board
    game, dealer = new_game(board, 3, 1)
    dealer.serve(game)
    for holding, player in zip(game.holdings, game.state.players, strict=True):
        # Enough cards for any plan, so that nobody has a reason to wait.
        holding.hand = dict.fromkeys(board.colours, 120)
        player.hidden = sum(holding.hand.values())
    for _ in islice(decisions(game, dealer, QUICK_LEVELS), 9):
        game.state.ticket_pile = game.state.tickets_under = 0
    assert set(game.state.owners) == {None, 0, 1, 2}


@pytest.mark.parametrize(
    ("name", "stronger", "weaker", "games"),
    [("new-york", "hard", "normal", 30), ("usa", "normal", "easy", 12)],
)
def test_each_level_beats_the_one_below(name, stronger, weaker, games):
    board, wins = load_map(name).board, 0
    for seed in range(games):
        levels = [(stronger, weaker), (weaker, stronger)][seed % 2]
        wins += play(board, levels, seed).outcome.winners == (seed % 2,)
    assert wins > games * 0.6


def test_normal_finishes_most_of_its_tickets():
    board = load_map("usa").board
    scores = [s for seed in range(8) for s in play(board, ["normal"] * 2, seed).outcome.scores]
    held = sum(len(score.tickets) for score in scores)
    assert held > 3 * len(scores)
    assert sum(score.tickets_completed for score in scores) > 0.85 * held


def test_normal_uses_every_kind_of_move_in_europe():
    board = load_map("europe").board
    logs = [play(board, ["normal"] * 5, seed).state.log for seed in range(2)]
    kinds = {type(event.action) for log in logs for event in log if isinstance(event, Moved)}
    assert kinds >= {Claim, Keep, Station, Tickets, Tunnel}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["usa", "europe", "switzerland"])
def test_a_bot_takes_over_a_seat_with_random_tickets(level, name):
    board, rng = load_map(name).board, random.Random(3)
    game, dealer = new_game(board, 2, 3)
    while game.state.players[0].pieces > 25 or game.state.phase is not Phase.TURN:
        dealer.serve(game)
        seat = game.deciders[0]
        game.apply(seat, rng.choice([a for a in game.legal(seat) if a != Tickets()]))
    game.holdings[0].tickets += [dealer.tickets.pop() for _ in range(9)]
    game.state.players[0].tickets += 9
    game.state.ticket_pile -= 9
    built = game.state.players[0].points
    for _ in decisions(game, dealer, [level, "easy"]):
        pass
    assert game.outcome.scores[0].route_points > built


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_does_not_depend_on_the_moves_that_were_asked_for_before(level):
    board = load_map("europe").board
    for view, action in decisions(*new_game(board, 2, 5), [level, "normal"], seed=5):
        if view.seat == 0:
            # A copy of the board shares no cache with it.
            state = replace(view.state, board=replace(board))
            assert choose(level, View(state, 0, view.holding), 5) == action


@pytest.fixture
def playouts(monkeypatch):
    """The scores of each. `expert` starts on them even with too little work to change a move."""
    scores, totals = [], Futures.totals

    def noted(*args):
        scores.append(totals(*args))
        return scores[-1][:]

    monkeypatch.setattr(Futures, "totals", noted)
    monkeypatch.setattr(search, "_turns_to_go", lambda view: 0)
    return scores


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["new-york", "europe"])
def test_a_move_does_not_depend_on_cards_or_tickets_that_the_seat_cannot_see(playouts, level, name):
    def thought(view):
        playouts.clear()
        return choose(level, view, 2), playouts[:]

    game, dealer = new_game(load_map(name).board, 3, 2)
    rng, compared = random.Random(2), 0
    for view, _ in islice(decisions(game, dealer, ["normal"] * 3), 0, None, 11):
        other = _dealt_otherwise(game, dealer, view.seat, rng)
        assert other.holdings != game.holdings
        assert thought(other.view(view.seat)) == thought(game.view(view.seat))
        compared += level != "expert" or bool(playouts)
    assert compared > 4


def _dealt_otherwise(game, dealer, seat, rng):
    """The rivals' unseen cards and tickets change places with those in the piles."""
    other = deepcopy(game, {id(game.state.board): game.state.board})
    for place, (holding, player) in enumerate(
        zip(other.holdings, other.state.players, strict=True)
    ):
        if place != seat:
            hidden = list((Counter(holding.hand) - Counter(player.shown)).elements())
            holding.dealt = rng.sample(dealer.deck + hidden, player.hidden)
            holding.hand = dict(Counter(player.shown) + Counter(holding.dealt))
            for held in (holding.tickets, holding.offer):
                held[:] = rng.sample(dealer.tickets + dealer.under + held, len(held))
    return other


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_games_are_the_same_whatever_the_hash_seed(hash_seed):
    code = "from tests.bots.playing import fingerprint; print(fingerprint())"
    done = subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.strip() == fingerprint()


def test_bots_use_only_arithmetic_that_every_platform_rounds_alike():
    for path in Path(p2p_ttr.bots.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            assert not isinstance(node, ast.Pow), path
            if isinstance(node, ast.Import):
                assert [name.name for name in node.names] == ["random"], path
            if isinstance(node, ast.ImportFrom) and node.module == "math":
                allowed = {"comb", "fsum", "inf", "prod", "sqrt"}
                assert {name.name for name in node.names} <= allowed, path


@pytest.mark.parametrize("name", ["india", "new-york", "switzerland"])
def test_bots_give_no_fraction_to_sum_which_rounds_otherwise_from_python_3_12(monkeypatch, name):
    def whole_sum(numbers):
        numbers = list(numbers)
        assert all(number == int(number) for number in numbers)
        return sum(numbers)

    for module_name, module in list(sys.modules.items()):
        if module_name.startswith("p2p_ttr.bots."):
            monkeypatch.setattr(module, "sum", whole_sum, raising=False)
    play(load_map(name).board, ("expert", "normal"), 1)


@pytest.mark.parametrize("board", [load_map("europe").board, parse_map(EXAMPLE).board])
def test_a_hint_is_the_move_of_hard_with_one_line_on_why(board):
    reasons = set()
    for view, action in decisions(*new_game(board, 2, 2), ["hard", "normal"]):
        if view.seat == 0:
            move, line = hint(view)
            assert move == action
            assert line.endswith(".") and "\n" not in line
            if isinstance(move, Claim):
                assert str(board.routes[move.route]) in line
            reasons.add(line.rpartition(": ")[2])
    assert len(reasons) >= 4


def test_a_wrong_level_or_a_seat_with_no_move_is_refused():
    game, dealer = new_game(load_map("usa").board, 2, 1)
    dealer.serve(game)
    with pytest.raises(ValueError, match="no bot is called"):
        choose("brutal", game.view(0), 0)
    with pytest.raises(ValueError, match="nothing to decide"):
        choose("easy", game.view(None), 0)
