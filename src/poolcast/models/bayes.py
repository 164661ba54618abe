"""One Gaussian over every team's strength and openness, updated by each day's goals."""

from datetime import date
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.history import History, Kind
from poolcast.models.gaussian import Gaussian
from poolcast.models.law import Floats
from poolcast.models.rater import Levels, Trace
from poolcast.models.settings import Settings

YEAR = 365.25
# The vector holds three shared terms, then each team's strength and openness.
BASE, HOME_LEAD, HOME_PACE = range(SHARED := 3)
SHARED_MEAN = np.array([0.15, 0.22, 0.0])
SHARED_VARIANCE = np.array([0.1, 0.02, 0.005])
SHARED_DRIFT = np.array([0.02, 0.005, 0.003])
NEWCOMER_VARIANCE = np.array([0.3, 0.05])
_LEAD_AND_PACE = np.array([[0.5, -0.5], [0.5, 0.5]])


class Bayes(NamedTuple):
    mean: Floats = SHARED_MEAN
    covariance: Floats = np.diag(SHARED_VARIANCE)
    day: NDArray[np.int64] = np.zeros(1, dtype=np.int64)
    """The day that the covariance holds for; 0 before any match."""

    def after(self, history: History, settings: Settings) -> tuple["Bayes", Trace]:
        count = len(history.teams)
        newcomers = count - (len(self.mean) - SHARED) // 2
        gaussian = Gaussian(self.mean, self.covariance, np.tile(NEWCOMER_VARIANCE, newcomers))
        drift = _daily_drift(settings, count)
        terms, signs = _design(history)
        goals = history.goals_90.ravel().astype(float)
        weights = np.where(history.kinds == Kind.FRIENDLY, settings.friendly_weight, 1.0).repeat(2)
        known = np.maximum.accumulate(terms.max(axis=1)) + 1
        values, spread = np.empty(terms.shape), np.empty((len(history), 2, 2))
        days = history.days.tolist()
        today = int(self.day[0]) or days[0]
        for start, end in pairwise([*np.flatnonzero(np.diff(history.days, prepend=0)).tolist(), len(days)]):
            gaussian.drift(drift * max(days[start] - today, 0))
            today = max(today, days[start])
            gaussian.include(known[end - 1])
            values[start:end] = gaussian.mean[terms[start:end]]
            log_rates, cross, joint = gaussian.project(terms[start:end], signs[start:end])
            spread[start:end] = np.einsum("iaib->iab", joint.reshape(end - start, 2, end - start, 2))
            rows = slice(2 * start, 2 * end)
            gaussian.observe(
                cross, joint, *_as_normal(goals[rows], weights[rows], log_rates, joint.diagonal())
            )
        pace = values[:, 1] + values[:, 3] + values[:, 4 + BASE]
        trace = Trace(values[:, [0, 2]], pace, _LEAD_AND_PACE @ spread @ _LEAD_AND_PACE.T)
        return Bayes(gaussian.mean, gaussian.covariance(), np.array([today])), trace

    def only(self, teams: NDArray[np.int64]) -> "Bayes":
        kept = np.concatenate([np.arange(SHARED), (SHARED + 2 * teams[:, None] + [0, 1]).ravel()])
        return Bayes(self.mean[kept], self.covariance[np.ix_(kept, kept)], self.day)

    def levels(self, settings: Settings, on: date | None) -> Levels:
        count = (len(self.mean) - SHARED) // 2
        idle_days = max(on.toordinal() - int(self.day[0]), 0) if on else 0
        grown = self.covariance + np.diag(idle_days * _daily_drift(settings, count))

        def by_team(rows: Floats) -> Floats:
            return np.concatenate([rows[SHARED::2], rows[SHARED + 1 :: 2] + rows[BASE] / 2])

        strength, openness = by_team(self.mean).reshape(2, count)
        return Levels(strength, openness, by_team(by_team(grown).T))


def _daily_drift(settings: Settings, teams: int) -> Floats:
    yearly = np.concatenate(
        [SHARED_DRIFT, np.tile([settings.strength_drift, settings.openness_drift], teams)]
    )
    return np.asarray(yearly**2 / YEAR)


def _design(history: History) -> tuple[NDArray[np.int64], Floats]:
    """The terms[n, k] of the vector that each match involves, and their signs[n, 2, k] in its log goals."""
    own = (SHARED + 2 * history.sides[:, :, None] + [0, 1]).reshape(-1, 4)
    terms = np.hstack([own, np.tile(np.arange(SHARED), (len(history), 1))])
    signs = np.tile([[1.0, 1, -1, 1, 1, 1, 1], [-1, 1, 1, 1, 1, -1, 1]], (len(history), 1, 1))
    signs[:, :, 4 + HOME_LEAD] *= history.host[:, None]
    signs[:, :, 4 + HOME_PACE] *= np.abs(history.host[:, None])
    return terms, signs


def _as_normal(goals: Floats, weights: Floats, log_rates: Floats, variances: Floats) -> tuple[Floats, Floats]:
    """Poisson counts as normal observations of the log rates: their surprise and their noise variance.

    The Laplace step is taken at the gamma-Poisson posterior mean. At the prior mean, a rout would overshoot.
    """
    rates, trust = np.exp(log_rates), weights * variances
    step = (1 + trust * goals) / (1 + trust * rates)
    rates *= step
    return np.log(step) + goals / rates - 1, 1 / (weights * rates)
