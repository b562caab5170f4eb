from dataclasses import replace

import pytest

from engine.scoring import with_redealt
from p2p_ttr.review.analysis.curve import blurred_wins, curve_moments, curve_point, result_point
from tests.review.games import played, without


def test_a_lead_counts_for_less_where_playouts_scatter():
    steady, wild = ([[50 + lead, 50] for lead in (8 - gap, 8 + gap)] for gap in (0, 40))
    sure, open_ = (sum(win[0] for win in blurred_wins(t, [True] * 2)) / 2 for t in (steady, wild))
    assert 0.5 < open_ < 0.7 < 0.9 < sure


@pytest.mark.parametrize("seed", range(4))
def test_the_last_turn_foretells_a_clear_result(seed):
    history = played("usa", seed=seed)
    first, second = (score.total for score in history.outcome.scores)
    last = curve_point(history, 0, 8, curve_moments(history)[-1])
    assert abs(first - second) < 20 or (last.chances[0] > 0.9) == (first > second)
    assert result_point(history).chances == ((1, 0) if first > second else (0, 1))


def test_more_samples_leave_less_doubt():
    history = played("new-york", 3)
    moment = curve_moments(history)[3]
    rough, fine = (curve_point(history, 0, samples, moment) for samples in (10, 160))
    assert sum(fine.chances) == pytest.approx(1)
    assert 0 < 2 * sum(fine.errors) < sum(rough.errors)


def test_a_seat_that_was_dealt_anew_has_no_chance():
    history = without(played("new-york", 3), 1)
    history = replace(history, outcome=with_redealt(history.outcome, [1], history.board.rules))
    assert curve_point(history, 0, 8, curve_moments(history)[3]).chances[1] == 0
    assert result_point(history).chances[1] == 0
