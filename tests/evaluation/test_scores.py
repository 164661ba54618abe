import csv

import numpy as np
import pytest

from poolcast.evaluation.scores import accuracy, brier, log_loss, rps


def test_by_hand():
    chances, happened = np.array([[0.5, 0.3, 0.2]] * 2), np.array([0, 2])
    assert brier(chances, happened) == pytest.approx([0.38, 0.98])
    assert rps(chances, happened) == pytest.approx([0.145, 0.445])
    assert log_loss(chances, happened) == pytest.approx(-np.log([0.5, 0.2]))
    assert accuracy(chances, happened).tolist() == [1, 0]


def test_an_outcome_that_was_ruled_out_costs_much_but_not_infinity():
    assert 30 < log_loss([[1, 0, 0]], [1])[0] < 40


def test_the_bookmakers_published_scores(shared):
    with (shared / "data/rivals/match_odds.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    implied = 1 / np.array(
        [[row[f"odds_{side}"] for side in ("home", "draw", "away")] for row in rows], float
    )
    chances = implied / implied.sum(axis=1, keepdims=True)
    happened = [1 - np.sign(int(row["home_goals_90"]) - int(row["away_goals_90"])) for row in rows]
    assert accuracy(chances, happened).mean() == pytest.approx(0.530, abs=5e-4)
    means = [score(chances, happened).mean() for score in (log_loss, rps, brier)]
    assert means == pytest.approx([0.9572, 0.1851, 0.5721], abs=5e-5)
