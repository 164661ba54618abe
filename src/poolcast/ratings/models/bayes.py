"""One Gaussian over every team's strength and openness, updated by each day's goals."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats
from poolcast.files.errors import InputError
from poolcast.ratings.history import History, Kind, Region, region_after
from poolcast.ratings.models.gaussian import Gaussian, Singles
from poolcast.ratings.models.rater import Levels, Trace
from poolcast.ratings.models.settings import Settings

Integers = NDArray[np.int64]

YEAR = 365.25
# The vector holds these shared terms, one home term a region, then each team's strength and openness.
BASE, HOME_PACE, HOME_LEAD, REGIONAL_HOME = range(4)
SHARED = REGIONAL_HOME + len(Region)
SHARED_MEAN = np.array([0.15, 0, 0.22, *[0] * len(Region)])
SHARED_VARIANCE = np.array([0.1, 0.005, 0.02, *[0.005] * len(Region)])
SHARED_DRIFT = np.array([0.02, 0.003, 0.005, *[0.004] * len(Region)])
NEWCOMER_VARIANCE = np.array([0.5, 0.05])
# Newcomers are taken to be weaker the later they join, and this one to be average.
AVERAGE_NEWCOMER = 150
# How the two goal counts of one match go together, beyond what the teams explain.
GOALS_CORRELATION = 0.15
# Early matches are learnt four weeks at a time, which halves the number of steps.
DAILY_FROM = date(1994, 1, 1).toordinal()
EARLY_PERIOD_DAYS = 28
# A batch's memory grows with the square of its matches.
LARGEST_BATCH = 1000

# A match's terms: A's strength and openness, B's, the base, and three that count only at a team's home.
_SIGNS = np.array([[1, 1, -1, 1, 1, 1, 1, 1], [-1, 1, 1, 1, 1, 1, -1, -1]], dtype=np.float32)
_LEAD_AND_PACE = np.array([[1.0, 0, -1, 0, 0, 0, 0, 0], [0, 1, 0, 1, 1, 0, 0, 0]])


class Bayes(NamedTuple):
    mean: Floats = SHARED_MEAN
    covariance: Floats = np.diag(SHARED_VARIANCE)
    regions: Integers = np.zeros(0, dtype=np.int64)
    day: Integers = np.zeros(1, dtype=np.int64)
    """The day that the covariance holds for; 0 before any match."""

    def after(self, history: History, settings: Settings) -> tuple["Bayes", Trace]:
        newcomers = np.arange(len(self.regions), len(history.teams))
        first_strengths = settings.newcomer_slope * (AVERAGE_NEWCOMER - newcomers) / 100
        gaussian = Gaussian(
            np.concatenate([self.mean, np.outer(first_strengths, [1, 0]).ravel()]),
            self.covariance,
            np.tile(NEWCOMER_VARIANCE, len(newcomers)),
        )
        regions, host_regions = _regions(history, self.regions)
        terms, signs = _design(history, host_regions)
        goals = history.goals_90.ravel().astype(float)
        weights = np.where(history.kinds == Kind.FRIENDLY, settings.friendly_weight, 1.0).repeat(2)
        sizes = (SHARED + 2 * np.maximum.accumulate(history.sides.max(axis=1)) + 2).tolist()
        values, blocks = np.empty(terms.shape), np.empty((*terms.shape, terms.shape[1]))
        days, drift = history.days.tolist(), _Drift(settings, len(history.teams))
        today = int(self.day[0]) or days[0]
        for start, end in _batches(history.days):
            gaussian.drift(drift.over(days[end - 1] - today, gaussian.mean))
            today = max(today, days[end - 1])
            gaussian.include(sizes[end - 1])
            touched, rows = terms[start:end], slice(2 * start, 2 * end)
            values[start:end] = gaussian.mean[touched]
            log_rates = (signs[start:end] @ values[start:end, :, None]).ravel()
            cross, joint, blocks[start:end] = gaussian.project(touched, signs[start:end])
            surprise, noise = _as_normal(goals[rows], weights[rows], log_rates, joint.diagonal())
            gaussian.observe(cross, joint + noise, surprise)
        trace = Trace(
            strength=values[:, [0, 2]],
            pace=values @ _LEAD_AND_PACE[1],
            home=values[:, -2:].sum(axis=1),
            spread=_LEAD_AND_PACE @ blocks @ _LEAD_AND_PACE.T,
        )
        return Bayes(gaussian.mean, gaussian.covariance(), regions, np.array([today])), trace

    def only(self, teams: Integers) -> "Bayes":
        kept = np.concatenate([np.arange(SHARED), _own_terms(teams).ravel()])
        return Bayes(self.mean[kept], self.covariance[np.ix_(kept, kept)], self.regions[teams], self.day)

    def levels(self, settings: Settings, on: date | None) -> Levels:
        idle_days = on.toordinal() - int(self.day[0]) if on else 0
        grown = self.covariance + np.diag(_Drift(settings, len(self.regions)).over(idle_days, self.mean))

        def by_team(rows: Floats) -> Floats:
            return np.concatenate([rows[SHARED::2], rows[SHARED + 1 :: 2] + rows[BASE] / 2])

        strength, openness = by_team(self.mean).reshape(2, -1)
        home = self.mean[HOME_LEAD] + self.mean[REGIONAL_HOME + self.regions]
        return Levels(strength, openness, home, by_team(by_team(grown).T))


class _Drift:
    """The variance that time adds to each term. Weak teams change faster than strong ones."""

    def __init__(self, settings: Settings, teams: int) -> None:
        own = np.tile([settings.strength_drift, settings.openness_drift], teams)
        self._daily = np.concatenate([SHARED_DRIFT, own]) ** 2 / YEAR
        self._steadiness = settings.steadiness

    def over(self, days: int, mean: Floats) -> Floats:
        variances: Floats = self._daily * max(days, 0)
        variances[SHARED::2] *= np.exp(-self._steadiness * np.maximum(mean[SHARED::2], -2))
        return variances


def _batches(days: Integers) -> Iterator[tuple[int, int]]:
    """The ranges of matches that are learnt together, none of which sees another's result."""
    periods = np.where(days < DAILY_FROM, days - days % EARLY_PERIOD_DAYS, days)
    _, starts, counts = np.unique(periods, return_index=True, return_counts=True)
    if counts.max() > LARGEST_BATCH:
        day = date.fromordinal(int(days[starts[counts.argmax()]]))
        raise InputError(f"The history has {counts.max():,} matches around {day}.", "Check its dates.")
    return pairwise([*starts.tolist(), len(days)])


def _own_terms(teams: Integers) -> Integers:
    return np.asarray(SHARED + 2 * teams[..., None] + np.arange(2), dtype=np.int64)


def _regions(history: History, known: Integers) -> tuple[Integers, Integers]:
    """Each team's region at the end, and for each match that of the team at home."""
    regions = known.tolist() + [int(Region.UNKNOWN)] * (len(history.teams) - len(known))
    at_home = []
    for match, a, b, host in zip(
        history.matches, *history.sides.T.tolist(), history.host.tolist(), strict=True
    ):
        at_home.append(regions[a if host >= 0 else b])
        regions[a] = region_after(regions[a], match.competition)
        regions[b] = region_after(regions[b], match.competition)
    return np.array(regions), np.array(at_home)


def _design(history: History, host_regions: Integers) -> tuple[Integers, Singles]:
    """The terms[n, k] of the vector that each match involves, and their signs[n, 2, k] in its log goals."""
    shared = np.tile([BASE, HOME_PACE, HOME_LEAD], (len(history), 1))
    terms = np.column_stack([_own_terms(history.sides).reshape(-1, 4), shared, REGIONAL_HOME + host_regions])
    signs = np.tile(_SIGNS, (len(history), 1, 1))
    signs[:, :, -3:] *= np.column_stack([np.abs(history.host), history.host, history.host])[:, None]
    return terms, signs


def _as_normal(
    goals: Floats, weights: Floats, log_rates: Floats, variances: Singles
) -> tuple[Floats, Floats]:
    """Poisson counts as normal observations of the log rates: their surprise and their noise's covariance.

    The Laplace step is taken at the gamma-Poisson posterior mean. At the prior mean, a rout would overshoot.
    """
    rates, trust = np.exp(log_rates), weights * variances
    step = (1 + trust * goals) / (1 + trust * rates)
    rates *= step
    deviation = (weights * rates) ** -0.5
    return np.log(step) + goals / rates - 1, deviation[:, None] * _correlations(len(goals)) * deviation


@lru_cache(maxsize=128)
def _correlations(counts: int) -> Floats:
    return np.asarray(np.kron(np.eye(counts // 2), [[1, GOALS_CORRELATION], [GOALS_CORRELATION, 1]]))
