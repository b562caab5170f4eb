"""`hard` and the Mandala bonus."""

import random
from dataclasses import replace

import pytest

from engine.loops import mandala_tickets
from maps import load_map
from p2p_ttr.bots import choose, hint
from p2p_ttr.bots.hard.drafts import Drafter
from p2p_ttr.bots.hard.threats import threats_of
from p2p_ttr.bots.hard.tuned import weights_for
from p2p_ttr.bots.planning.graph import graph_of
from p2p_ttr.bots.planning.network import PlannedNetwork
from tests.bots.playing import QUICK_LEVELS, odd_board, play
from tests.bots.test_positions import build, ends, hold, move
from tests.engine.staging import staged


def untold(table):
    """The move of a `hard` that sees no such bonus in the rules."""
    view = table.game.view(0)
    board = replace(view.board, rules=replace(view.board.rules, mandala_points=()))
    return choose("hard", replace(view, state=replace(view.state, board=board)), 0)


def open_ring(*walk):
    """Two tickets are done, and cards for a route that is worth more in itself are at hand."""
    table = staged("india").give(0, red=4, blue=1, white=1)
    hold(table, ("Jodhpur", "Lucknow"), ("Ahmadabad", "Bareilly"))
    build(table, 0, *walk, "Ratiam", "Ahmadabad", "Jodhpur", "Jaipur", "Delhi", "Bareilly")
    build(table, 0, "Bareilly", "Lucknow", "Agra")
    return table.leave_tickets(0)


def test_the_last_turn_closes_a_loop_before_a_longer_route():
    table = open_ring("Bhopal")
    table.state.turns_left = 1
    assert ends(table, move(table, "hard")) == {"Agra", "Bhopal"}
    assert ends(table, untold(table)) != {"Agra", "Bhopal"}


def test_hard_plans_the_two_routes_that_close_a_loop_and_says_why():
    table = open_ring().give(0, red=2, black=2, blue=1)
    table.state.players[0].pieces = 5
    table.state.players[1].pieces = 6
    assert "for the Mandala" in hint(table.game.view(0))[1]
    for _ in range(2):
        table.state.turn = 0
        table.play(move(table, "hard"))
    view = table.game.view(0)
    assert mandala_tickets(table.board, view.routes_of(0), view.tickets) == [True, True]


def test_the_bots_graph_finds_the_loops_that_the_engine_scores():
    board, rng, counts = load_map("india").board, random.Random(0), set()
    graph = graph_of(board)
    for _ in range(40):
        links = rng.sample(graph.links, rng.randrange(20, 60))
        scored = mandala_tickets(board, [link.tracks[0] for link in links], board.tickets)
        found = graph.looped([link.id for link in links], range(len(board.tickets)))
        assert found == [number for number, loops in enumerate(scored) if loops]
        counts.add(len(found))
    assert len(counts) > 10


@pytest.mark.parametrize("seed", range(8))
def test_games_end_on_odd_maps_with_the_mandala(seed):
    board = odd_board(seed) if seed else load_map("switzerland").board
    board = replace(board, rules=replace(board.rules, mandala_points=(30, 30, 90)))
    assert play(board, QUICK_LEVELS, seed).outcome


def test_a_loop_is_worth_less_the_more_of_it_is_still_open():
    def worth(table):
        view = table.game.view(0)
        threats = threats_of(view.state, 0, weights_for(view.board))
        drafter = Drafter(threats, tuple(view.holding.tickets))
        draft = drafter.draft(drafter.looped(PlannedNetwork())[-1])
        assert set(draft.loop_loads.values()) == {10}
        return sum(stake.points for stake in draft.stakes)

    assert 0 < worth(open_ring()) < worth(open_ring("Bhopal")) < 10
