import random
from functools import partial

import pytest

from engine import Claim, Draw
from p2p_ttr.review.analysis.history import play_out
from p2p_ttr.review.analysis.mistakes import Judge
from p2p_ttr.review.analysis.suspects import Suspect, suspects_among, without_repeats
from p2p_ttr.review.analysis.trials import Evidence, Trial, run_trial
from tests.bots.test_positions import build, hold
from tests.engine.staging import staged
from tests.review.games import played, without


def judged(history, suspects, run, effort=1.0):
    judge = Judge(history, 0, effort, partial(map, run))
    list(judge.work(suspects))
    return judge.mistakes


@pytest.mark.parametrize("finishes", [True, False])
def test_a_last_turn_that_leaves_a_ticket_undone_is_a_mistake(finishes):
    table = staged().give(0, red=2)
    hold(table, ("Denver", "El Paso"))
    build(table, 0, "Denver", "Santa Fe")
    build(table, 1, "Seattle", "Helena")
    table.state.turns_left = 1
    claim = table.claim("Santa Fe", "El Paso", red=2)
    history = play_out(table.game, table.dealer, lambda _: claim if finishes else Draw())
    found = judged(
        history, suspects_among(history, history.moves), partial(run_trial, history), 0.02
    )
    assert [(m.moment, m.played, m.better) for m in found] == [(0, Draw(), claim)] * (not finishes)
    assert finishes or found[0].cost >= 2 + 2 * 4


def test_a_move_is_judged_alike_whatever_the_rivals_held():
    history = played("new-york", level="easy")
    blind, moves = without(history, 1), [move for move in history.moves if move.seat == 0]
    suspects = suspects_among(history, moves)
    assert suspects and suspects == suspects_among(blind, moves)
    for trial in (Trial(suspect, "0", 4) for suspect in suspects):
        assert run_trial(history, trial) == run_trial(blind, trial)


def test_the_first_tickets_are_judged_without_knowing_what_the_others_kept():
    history = played("new-york", 3)
    assert [history.view_before(move).state.log for move in history.moves[:3]] == [[]] * 3
    assert len(history.view_before(history.moves[3]).state.log) == 3


def test_a_claim_that_is_put_off_is_suspected_only_at_its_last_chance():
    history = played("usa")
    turns = [m for m in history.moves if history.positions[m.moment].state.phase == "turn"][::2]
    place = next(n for n in range(99) if all(isinstance(m.action, Draw) for m in turns[n : n + 3]))
    routes = zip(turns[place:], (7, 7, 8), strict=False)
    suspects = [Suspect(move, Claim(route, ()), 5.0) for move, route in routes]
    assert without_repeats(history, suspects) == suspects[1:]


def noisy(cost_of, spread=30):
    """Stands in for playouts, where the true costs must be known."""

    def run(trial):
        rng = random.Random(f"{trial.seed}/{trial.suspect.move.moment}")
        costs = tuple(rng.gauss(cost_of(trial), spread) for _ in range(trial.samples))
        return Evidence.of(costs, 100.0 * trial.samples)

    return run


def many_suspects():
    history = played("usa")
    return history, [Suspect(move, Draw(), 8.0) for move in history.moves[:24]]


def test_of_many_harmless_moves_and_two_blunders_only_those_are_named():
    history, suspects = many_suspects()
    found = judged(history, suspects, noisy(lambda t: 20 * (t.suspect.move.moment in (3, 20))))
    assert sorted(mistake.moment for mistake in found) == [3, 20]
    assert all(abs(mistake.cost - 20) < 3 * mistake.error for mistake in found)


def test_what_fresh_samples_do_not_confirm_is_not_named():
    history, suspects = many_suspects()
    assert judged(history, suspects, noisy(lambda t: -1 if "fresh" in t.seed else 500, 3)) == ()


def test_a_cost_that_is_certain_but_small_is_not_named():
    history, suspects = many_suspects()
    assert judged(history, suspects, noisy(lambda _: 2, spread=0)) == ()
