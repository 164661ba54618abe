"""Whom to cheer for is said only beyond the noise."""

import numpy as np

from poolcast.field.outlook import Outlook


def cheer_for(counts, wins):
    one = np.zeros(1)
    by_outcome = np.array(wins, float).reshape(1, 3, 1)
    outlook = Outlook(sum(counts), one, one, one, one, [0], np.array([counts], float), by_outcome)
    return outlook.swings(0)[0].cheer_for


def test_no_wins_after_a_rare_outcome_may_be_chance():
    assert cheer_for([400, 80, 20], [68, 11, 0]) is None
    assert cheer_for([4000, 800, 200], [680, 110, 0]) == 0
