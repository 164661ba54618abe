"""From a match's lead and pace to the chance of every scoreline."""

from dataclasses import dataclass
from functools import cached_property
from math import comb, factorial

import numpy as np
from numpy.typing import ArrayLike

from poolcast.arrays import Floats, Ints

GOALS = 16
_COUNTS = np.arange(GOALS)
_LOG_FACTORIALS = np.log([float(factorial(count)) for count in range(GOALS)])
_OUTCOME = 1 - np.sign(_COUNTS[:, None] - _COUNTS)
_OUTCOME_MASKS = np.array([outcome == _OUTCOME for outcome in range(3)], dtype=float)
_LOG_RATE_RANGE = -12.0, 3.0
_ROUT = 3


def outcome_chances(grids: ArrayLike) -> Floats:
    """[..., 3]: the first team wins, a draw, the second wins."""
    return np.tensordot(np.asarray(grids, dtype=float), _OUTCOME_MASKS, axes=((-2, -1), (1, 2)))


def logistic(x: ArrayLike) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(x) / 2))


@dataclass(frozen=True)
class ScoreLaw:
    """Two Poisson counts with log means `pace + lead` and `pace - lead`, reweighted score by score."""

    shared_goals: float = 0.0
    """The bivariate Poisson's common rate, as a multiple of the product of the two others."""
    draw_boost: float = 0.0
    goalless_boost: float = 0.0
    rout_damping: float = 0.0
    logit_slope: float = 0.0
    """If not 0, an ordered logit on the lead gives the outcomes, and the grid is rescaled to them."""
    draw_margin: float = 0.0
    knockout_pace: float = 0.0
    extra_time_pace: float = -1.1
    shootout_slope: float = 0.0
    simplified: bool = False

    def grids(self, lead: ArrayLike, pace: ArrayLike) -> Floats:
        """[..., 16, 16]: the score after 90 minutes, the first team's goals first."""
        first, second = _poisson_pair(lead, pace)
        _, scale = self._outcomes_and_scale(lead, first, second)
        return np.asarray(first[..., :, None] * second[..., None, :] * self._weights * scale[..., _OUTCOME])

    def outcomes(self, lead: ArrayLike, pace: ArrayLike) -> Floats:
        """`outcome_chances` of the grids, without building them."""
        chances, _ = self._outcomes_and_scale(lead, *_poisson_pair(lead, pace))
        return chances

    def score_chances(self, lead: Floats, pace: Floats, goals: Ints) -> Floats:
        """One cell of each grid: `lead[..., n]` and `pace[..., n]` against `goals[n, 2]`."""
        first, second = _poisson_pair(lead, pace)
        _, scale = self._outcomes_and_scale(lead, first, second)
        match = np.arange(len(goals))
        a, b = np.minimum(goals, GOALS - 1).T
        cells = first[..., match, a] * second[..., match, b] * self._weights[a, b]
        return np.asarray(cells * scale[..., match, _OUTCOME[a, b]])

    def extra_time_grids(self, lead: ArrayLike, pace: ArrayLike) -> Floats:
        """The goals within extra time alone. `pace` is the match's, with `knockout_pace` in it."""
        return _PLAIN_POISSON.grids(lead, np.asarray(pace) + self.extra_time_pace)

    def shootout_chance(self, lead: ArrayLike) -> Floats:
        return logistic(self.shootout_slope * np.asarray(lead))

    @cached_property
    def _weights(self) -> Floats:
        ways = np.array([[comb(count, shared) for shared in range(GOALS)] for count in range(GOALS)])
        bivariate = (ways * np.exp(_LOG_FACTORIALS) * self.shared_goals**_COUNTS) @ ways.T
        excess = np.maximum(_COUNTS - _ROUT, 0)
        boosts = self.draw_boost * np.eye(GOALS) - self.rout_damping * (excess[:, None] + excess)
        boosts[0, 0] += self.goalless_boost
        return np.asarray(bivariate * np.exp(boosts))

    def _outcomes_and_scale(self, lead: ArrayLike, first: Floats, second: Floats) -> tuple[Floats, Floats]:
        """The outcomes' chances, and for each the factor that turns its cells' weights into chances."""
        rows = first.reshape(-1, GOALS) @ np.hstack(list(self._weights * _OUTCOME_MASKS))
        masses = np.einsum("...ok,...k->...o", rows.reshape(*first.shape[:-1], 3, GOALS), second)
        if self.logit_slope:
            edge = self.logit_slope * np.broadcast_to(lead, masses.shape[:-1])
            win = logistic(edge - self.draw_margin)
            loss = logistic(-edge - self.draw_margin)
            chances = np.stack([win, logistic(edge + self.draw_margin) - win, loss], axis=-1)
        else:
            chances = masses / (masses @ np.ones(3))[..., None]
        return chances, chances / masses


_PLAIN_POISSON = ScoreLaw()


def _poisson_pair(lead: ArrayLike, pace: ArrayLike) -> tuple[Floats, Floats]:
    """Each side's Poisson weights, not yet normalised."""
    log_rates = np.clip([np.add(pace, lead), np.subtract(pace, lead)], *_LOG_RATE_RANGE)
    first, second = np.exp(log_rates[..., None] * _COUNTS - _LOG_FACTORIALS)
    return first, second
