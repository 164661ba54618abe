import numpy as np
import pytest
from scipy.stats import poisson

from poolcast.ratings.models import GOALS, ScoreLaw, Strengths, outcome_chances

COUNTS = np.arange(GOALS)
LAWS = [
    ScoreLaw(),
    ScoreLaw(shared_goals=0.1, draw_boost=0.1, goalless_boost=-0.1, rout_damping=-0.3),
    ScoreLaw(logit_slope=2.7, draw_margin=0.6),
    ScoreLaw(logit_slope=2.7, simplified=True),
]


@pytest.mark.parametrize("law", LAWS)
def test_grids_are_chances_even_at_extremes(law):
    lead, pace = np.meshgrid([-30, -4, -0.3, 0, 0.3, 4, 30], [-30, -1, 0.2, 5])
    for grids in law.grids(lead, pace), law.extra_time_grids(lead, pace):
        assert grids.min() >= 0
        assert grids.sum(axis=(-2, -1)) == pytest.approx(1)
        assert grids[:, ::-1] == pytest.approx(grids.swapaxes(-2, -1))


@pytest.mark.parametrize("law", LAWS)
def test_shortcuts_agree_with_the_grid(law):
    lead, pace, goals = np.array([0.4, -0.9]), np.array([0.1, 0.3]), np.array([[2, 1], [0, 3]])
    grids = law.grids(lead, pace)
    assert law.outcomes(lead, pace) == pytest.approx(outcome_chances(grids))
    assert law.score_chances(lead, pace, goals) == pytest.approx([grids[0, 2, 1], grids[1, 0, 3]])


def test_shared_goals_give_the_bivariate_poisson():
    first, second = np.exp([0.5, -0.1])
    expected = sum(
        poisson.pmf(both, 0.1 * first * second)
        * np.outer(poisson.pmf(COUNTS - both, first), poisson.pmf(COUNTS - both, second))
        for both in COUNTS
    )
    assert ScoreLaw(shared_goals=0.1).grids(0.3, 0.2) == pytest.approx(expected, abs=1e-8)


def test_an_ordered_logit_sets_the_outcomes():
    win, loss = 1 / (1 + np.exp([0.6 - 1, 0.6 + 1]))
    grid = ScoreLaw(logit_slope=2, draw_margin=0.6).grids(0.5, 0.1)
    assert outcome_chances(grid) == pytest.approx([win, 1 - win - loss, loss])


def test_extra_time_and_shootouts():
    law = ScoreLaw(extra_time_pace=np.log(1 / 3), shootout_slope=0.5)
    assert law.extra_time_grids(0.2, 0.1).sum(axis=1) @ COUNTS == pytest.approx(np.exp(0.3) / 3)
    assert law.shootout_chance([0, 2]) == pytest.approx([0.5, 1 / (1 + np.exp(-1))])


def test_a_match_grid_is_the_mean_over_drawn_strengths():
    random = np.random.default_rng(0)
    root = 0.1 * random.normal(size=(4, 4))
    law, means = ScoreLaw(knockout_pace=-0.2), np.array([0.3, -0.1, 0.1, 0.0])
    strengths = Strengths(("Peru", "China PR"), means[:2], means[2:], root @ root.T, law, 430, 0.2, 0.05)
    drawn = random.multivariate_normal(means, root @ root.T, 40_000)
    expected = law.grids(drawn[:, 0] - drawn[:, 1] - 0.2, drawn[:, 2] + drawn[:, 3] + 0.05 - 0.2).mean(axis=0)
    assert strengths.match_grid(0, 1, ("China",), knockout=True) == pytest.approx(expected, abs=1e-3)
