"""Each world's own team strengths: drawn from the model's uncertainty, and drifting through a season."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from poolcast.formats.structure import Tournament
from poolcast.now import DAYS_A_YEAR
from poolcast.ratings.models import Strengths

StrengthErrors = NDArray[np.float32]
"""[strengths then openness, world]: how far each world's teams are from the model's estimate."""

PERIOD_DAYS = 60
"""Strengths move this often. An event that is over sooner is played with one set of them."""
_DAYS_TO_AN_UNDATED_ROUND = 28
_MOST_PERIODS = 12


def _mirrored(half: StrengthErrors, count: int) -> StrengthErrors:
    """Each column and its opposite, so that their noise cancels."""
    errors = np.empty((len(half), 2 * half.shape[1]), np.float32)
    errors[:, ::2] = half
    errors[:, 1::2] = -half
    return errors[:, :count]


def strength_errors(strengths: Strengths, rng: np.random.Generator, count: int) -> StrengthErrors:
    variances, axes = np.linalg.eigh(strengths.covariance)
    root = ((axes * np.sqrt(np.maximum(variances, 0))) @ axes.T).astype(np.float32)
    return _mirrored(root @ rng.standard_normal((len(root), (count + 1) // 2), np.float32), count)


def drifting(
    errors: StrengthErrors, strengths: Strengths, rng: np.random.Generator
) -> Iterator[StrengthErrors]:
    """The errors now, and then after each further period of a random walk."""
    step = np.sqrt(np.asarray(strengths.yearly_drift) * PERIOD_DAYS / DAYS_A_YEAR).astype(np.float32)
    rows, count = errors.shape
    while True:
        yield errors
        if step.any():
            half = rng.standard_normal((rows, (count + 1) // 2), np.float32) * step.reshape(-1, 1)
            errors = errors + _mirrored(half, count)


def periods_ahead(tournament: Tournament) -> dict[int, int]:
    """For each fixture still to be played, how many periods lie between the latest result and it."""
    known = max(filter(None, (tournament.opening_day, *tournament.match_days)), default=date.min)
    latest = known
    days = {}
    for stage in tournament.stages:
        dated = [day for index in stage.fixtures if (day := tournament.fixtures[index].date)]
        is_season = latest - (tournament.opening_day or latest) > timedelta(PERIOD_DAYS)
        undated = latest + timedelta(_DAYS_TO_AN_UNDATED_ROUND if is_season else 0)
        for index in stage.fixtures:
            if not tournament.fixtures[index].is_over:
                days[index] = max(((tournament.fixtures[index].day or undated) - known).days, 0)
        latest = max(latest, *(dated or [undated]))
    if max(days.values(), default=0) <= PERIOD_DAYS:
        return dict.fromkeys(days, 0)
    return {index: min(round(ahead / PERIOD_DAYS), _MOST_PERIODS) for index, ahead in days.items()}
