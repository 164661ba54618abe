"""The goal filter for national teams: a home term for each confederation, and weak teams that change fast."""

from datetime import date
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.now import DAYS_A_YEAR
from poolcast.ratings.history import History, MatchKind, Region, region_after
from poolcast.ratings.models.gaussian import Gaussian
from poolcast.ratings.models.goal_filter import (
    HOME_LEAD,
    Design,
    cut_to,
    learn,
    sizes_needed,
    team_levels,
    with_newcomers,
)
from poolcast.ratings.models.rater import Levels, Trace
from poolcast.ratings.models.settings import ModelSettings

REGIONAL_HOME = HOME_LEAD + 1
SHARED = REGIONAL_HOME + len(Region)
SHARED_MEAN = np.array([0.15, 0, 0.22, *[0] * len(Region)])
SHARED_VARIANCE = np.array([0.1, 0.005, 0.02, *[0.005] * len(Region)])
SHARED_DRIFT = np.array([0.02, 0.003, 0.005, *[0.004] * len(Region)])
NEWCOMER_VARIANCE = np.array([0.5, 0.05])
# Newcomers are taken to be weaker the later they join, and this one to be average.
AVERAGE_NEWCOMER = 150


class Bayes(NamedTuple):
    mean: Floats = SHARED_MEAN
    """[term]"""
    covariance: Floats = np.diag(SHARED_VARIANCE)
    """[term, term]"""
    regions: Ints = np.zeros(0, dtype=np.int64)
    """[team]"""
    day: Ints = np.zeros(1, dtype=np.int64)
    """[1]: the day that the covariance holds for; 0 before any match."""

    def after(self, history: History, settings: ModelSettings) -> tuple["Bayes", Trace]:
        newcomers = np.arange(len(self.regions), len(history.teams))
        first_strengths = settings.newcomer_slope * (AVERAGE_NEWCOMER - newcomers) / 100
        gaussian = Gaussian(
            np.concatenate([self.mean, np.outer(first_strengths, [1, 0]).ravel()]),
            self.covariance,
            np.tile(NEWCOMER_VARIANCE, len(newcomers)),
        )
        regions, host_regions = _regions(history, self.regions)
        home_terms = np.column_stack([np.full(len(history), HOME_LEAD), REGIONAL_HOME + host_regions])
        design = Design.of(history, SHARED, home_terms, np.ones(home_terms.shape))
        weights = np.where(history.kinds == MatchKind.FRIENDLY, settings.friendly_weight, 1.0)
        sizes = sizes_needed(history, SHARED)
        days = history.days.tolist()
        drift = _Drift(settings, len(history.teams))
        today = int(self.day[0]) or days[0]

        def prepare(start: int, end: int) -> None:
            nonlocal today
            gaussian.drift(drift.over(days[end - 1] - today, gaussian.mean))
            today = max(today, days[end - 1])
            gaussian.include(sizes[end - 1])

        trace = learn(gaussian, history, design, history.goals_90, weights, prepare)
        return Bayes(gaussian.mean, gaussian.covariance(), regions, np.array([today])), trace

    def only(self, teams: Ints) -> "Bayes":
        return Bayes(*cut_to(teams, SHARED, self.mean, self.covariance), self.regions[teams], self.day)

    def joined_by(self, blend: Floats) -> "Bayes":
        mean, covariance = with_newcomers(blend, NEWCOMER_VARIANCE, SHARED, self.mean, self.covariance)
        return Bayes(mean, covariance, np.append(self.regions, [Region.UNKNOWN] * len(blend)), self.day)

    def levels(self, settings: ModelSettings, on: date | None) -> Levels:
        idle_days = on.toordinal() - int(self.day[0]) if on else 0
        drift = _Drift(settings, len(self.regions))
        grown = self.covariance + np.diag(drift.over(idle_days, self.mean))
        home = self.mean[HOME_LEAD] + self.mean[REGIONAL_HOME + self.regions]
        return team_levels(SHARED, self.mean, grown, home, drift.over(DAYS_A_YEAR, self.mean))


class _Drift:
    """The variance that time adds to each term. Weak teams change faster than strong ones."""

    def __init__(self, settings: ModelSettings, teams: int) -> None:
        of_teams = np.tile([settings.strength_drift, settings.openness_drift], teams)
        self._daily = np.concatenate([SHARED_DRIFT, of_teams]) ** 2 / DAYS_A_YEAR
        self._steadiness = settings.steadiness

    def over(self, days: float, mean: Floats) -> Floats:
        """[term]"""
        variances: Floats = self._daily * max(days, 0)
        variances[SHARED::2] *= np.exp(-self._steadiness * np.maximum(mean[SHARED::2], -2))
        return variances


def _regions(history: History, known: Ints) -> tuple[Ints, Ints]:
    """Each team's region at the end, and for each match that of the team at home."""
    regions = known.tolist() + [int(Region.UNKNOWN)] * (len(history.teams) - len(known))
    at_home = []
    for match, (first, second), host in zip(
        history.matches, history.sides.tolist(), history.host.tolist(), strict=True
    ):
        at_home.append(regions[first if host >= 0 else second])
        regions[first] = region_after(regions[first], match.competition)
        regions[second] = region_after(regions[second], match.competition)
    return np.array(regions), np.array(at_home)
