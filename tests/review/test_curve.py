import random
from dataclasses import replace
from statistics import fmean, stdev

import pytest

from engine.scoring import with_redealt
from p2p_ttr.review.analysis.curve import Outlook, curve_moments, curve_point, result_point
from tests.review.games import played, without


def first_seats_chance(leads, plans=None):
    chances, errors = Outlook([[50 + lead, 50] for lead in leads], plans, 45, [True] * 2).chances()
    return chances[0], errors[0]


def test_a_lead_counts_for_less_where_playouts_scatter_or_plans_disagree():
    steady, wild = (first_seats_chance([12 - gap, 12 + gap] * 20)[0] for gap in (0, 60))
    assert 0.5 < wild < 0.7 < 0.85 < steady
    assert first_seats_chance([12] * 40, plans=[0, 40])[0] < 0.5


def test_the_stated_error_is_that_of_the_sampling():
    rng = random.Random(0)
    runs = [first_seats_chance([rng.gauss(8, 40) for _ in range(40)], [5, 0]) for _ in range(100)]
    chances, errors = zip(*runs, strict=True)
    assert fmean(errors) == pytest.approx(stdev(chances), rel=0.3)


@pytest.mark.parametrize("seed", range(4))
def test_the_last_turn_foretells_a_clear_result(seed):
    history = played("usa", seed=seed)
    first, second = (score.total for score in history.outcome.scores)
    last = curve_point(history, 0, 30, curve_moments(history)[-1])
    assert abs(first - second) < 20 or (last.chances[0] > 0.9) == (first > second)
    assert min(last.errors) > 0, "only the result is certain"
    assert result_point(history).chances == ((1, 0) if first > second else (0, 1))


def test_more_samples_leave_less_doubt():
    history = played("new-york", 3)
    moment = curve_moments(history)[3]
    rough, fine = (curve_point(history, 0, samples, moment) for samples in (10, 160))
    assert sum(fine.chances) == pytest.approx(1)
    assert 0 < 2 * sum(fine.errors) < sum(rough.errors)


def test_a_seat_that_was_dealt_anew_has_no_chance_from_then_on():
    history = played("new-york", 3)
    early, *_, late, _ = curve_moments(history)
    positions = without(history, 1).positions[:late] + history.positions[late:]
    history = replace(history, positions=positions)
    history = replace(history, outcome=with_redealt(history.outcome, [1], history.board.rules))
    assert curve_point(history, 0, 8, early).chances[1] > 0.05
    assert curve_point(history, 0, 8, late).chances[1] == 0
    assert result_point(history).chances[1] == 0
