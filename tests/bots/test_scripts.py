import importlib
import random
from pathlib import Path

import pytest

from engine import Dealer, Game
from engine.notation import action_json, view_json
from maps import load_map
from p2p_ttr.bots import choose
from p2p_ttr.bots.expert.habits import Habits
from p2p_ttr.bots.hard.weights import Weights
from scripts import rival_seat, tune, tune_playouts

TIME = "ms a move in this process"


def test_tuning_gives_the_same_weights_for_the_same_seed():
    course = tune.COURSES["short"]._replace(rounds=3)
    weights = list(tune.tune(course, "a"))
    assert weights == list(tune.tune(course, "a")) != list(tune.tune(course, "b"))
    assert weights[-1] != Weights()


def test_tuning_playouts_is_seeded_and_leaves_the_kinds_of_rival_alone():
    course = tune_playouts.COURSES["short"]._replace(rounds=1)
    (habits,) = tune_playouts.tune(course, "a")
    assert [habits] == list(tune_playouts.tune(course, "a")) != [Habits()]
    assert (habits.rushes, habits.blocks) == (Habits().rushes, Habits().blocks)


def test_the_tuners_pile_deals_every_card_once():
    game = Game.new(load_map("usa").board, 2)
    pile = tune.Pile(range(20), game, random.Random(1))
    dealt = [pile.pop() for _ in range(10)]
    game.needs.rotate(-2)  # the other seat's deal
    assert sorted(dealt + [pile.pop() for _ in range(10)]) == list(range(20))


def _plain(view):
    """As the other engine's harness describes it, with the routes in another order."""
    data = view_json(view)
    phase = data["phase"].replace("first_tickets", "setup")
    seats = [{**seat, "trains": seat["pieces"]} for seat in data["seats"]]
    log = [{"seat": None, **entry} for entry in data["log"]]
    changed = {"phase": phase, "seats": seats, "log": log, "routes": data["routes"][::-1]}
    return {**data, **changed, "final_round": data["turns_left"] is not None}


def test_the_seat_in_the_other_engine_plays_a_whole_game():
    board = load_map("usa", "base").board
    game, dealer = Game.new(board, 2), Dealer.new(board, 1)
    dealer.serve(game)
    while game.outcome is None:
        view = game.view(game.deciders[0])
        action = choose("easy", view, 1)
        if view.seat == 0:
            legal = [action_json(view, action) for action in view.legal]
            for move in legal:
                if "route" in move:
                    move["route"] = len(board.routes) - 1 - move["route"]
            action = view.legal[legal.index(rival_seat.hard(_plain(view), legal))]
        game.apply(view.seat, action)
        dealer.serve(game)
    assert game.outcome.winners == (0,)
    assert game.outcome.scores[0].ticket_points > 0


def test_a_paired_deal_credits_each_player_with_both_of_its_seats(monkeypatch):
    monkeypatch.syspath_prepend(Path(tune.__file__).parent)
    paired_match = importlib.import_module("paired_match")

    def easy(view):
        return choose("easy", view, 0)

    board = load_map("new-york").board
    ours, theirs = paired_match.play_deal(board, easy, easy, "a")
    assert ours.pop(TIME) >= 0 <= theirs.pop(TIME)
    assert ours == theirs and ours["lead"] == 0
    ours, theirs = paired_match.play_deal(board, easy, easy, "a", seats=3)
    assert ours["wins, %"] == pytest.approx(100 / 3) == theirs["wins, %"]
    ours, theirs = paired_match.play_deal(board, paired_match.hard, easy, "a")
    assert ours["lead"] == -theirs["lead"] > 0
    deals = [{"tickets": 2, "failed": 1}, {"tickets": 6, "failed": 1}]
    assert list(paired_match.report(deals))[-1] == "failed, %: 25.0 +- 24.5"
