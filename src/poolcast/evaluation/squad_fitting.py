"""Fitting what squads add: each table's weights come from the matches before its day."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.evaluation.backtest import Period, walk
from poolcast.ratings.history import History
from poolcast.ratings.models.presets import RESULTS_ONLY, find_model
from poolcast.ratings.sources import MEN
from poolcast.ratings.squads.levels import Squad, Squads, fading
from poolcast.ratings.squads.tables import SquadTable
from poolcast.teams import identity

# The weights are those of the pull, of a year of age, and of the stretch. Their priors are normal about 0.
_PRIOR_DEVIATIONS = np.array([0.2, 0.02, 0.1])
_ERROR_VARIANCE = 0.25  # of a cumulative chance, at most
_STEP = 0.05


class Scaled(NamedTuple):
    """A table on the ratings' scale. Each is [team of the history], and 0 for a team that is not listed."""

    trust: Floats
    level: Floats
    years_older: Floats


def fit_squads(tables: Sequence[SquadTable], history: History) -> list[Squads]:
    """The levels of each dated table that has earlier ones to learn its weights from."""
    days = [table.day for table in tables if table.day and table.day <= history.last_match]
    periods = list(walk(find_model(RESULTS_ONLY), history, MEN, days[0], history.last_match))
    first = periods[0].rows.start
    strengths = np.concatenate([period.strengths[period.rows] for period in periods])  # [match, side]
    slopes, errors = (np.concatenate(parts) for parts in zip(*map(_linearised, periods), strict=True))

    curvature = np.diag(_PRIOR_DEVIATIONS**-2)
    gradient = np.zeros(len(_PRIOR_DEVIATIONS))
    fitted = []
    for table, day, next_day in zip(tables, days, [*days[1:], None], strict=False):
        count = history.count_before(day)
        period = next(period for period in periods if count < period.rows.stop)
        scaled = _scaled(table, history, period.strengths_before(day))
        pull, per_year, stretch = np.linalg.solve(curvature, gradient)
        if pull > 0:
            levels = scaled.level + per_year / pull * scaled.years_older
            teams = {
                identity(history.teams[team]): Squad(levels[team], pull * scaled.trust[team])
                for team in np.flatnonzero(scaled.trust)
            }
            fitted.append(Squads(day, teams, stretch))

        rows = np.arange(count, history.count_before(next_day))
        features, weights = _features(scaled, day, history, rows, strengths[rows - first])
        curvature += features.T * (weights * np.square(slopes[rows - first]).sum(axis=1)) @ features
        gradient += features.T @ (weights * (slopes * errors)[rows - first].sum(axis=1))
    return fitted


def _linearised(period: Period) -> tuple[Floats, Floats]:
    """Both [match, 2]: how the cumulative chances move with the lead, and how far they missed.

    RPS is the sum of the misses' squares, so one Gauss-Newton step on these minimises it.
    """

    def cumulative(lead: float) -> Floats:
        return period.outcomes_with(lead).cumsum(axis=1)[:, :2]

    happened = np.eye(3)[period.history.outcomes[period.rows]].cumsum(axis=1)[:, :2]
    return (cumulative(_STEP) - cumulative(-_STEP)) / (2 * _STEP), happened - cumulative(0)


def _scaled(table: SquadTable, history: History, strengths: dict[str, float]) -> Scaled:
    by_identity = {identity(team): strength for team, strength in strengths.items()}
    rated = {team: by_identity[identity(team)] for team in table.teams if identity(team) in by_identity}
    ages = np.array([measured.age or 0 for measured in table.teams.values()])
    columns = np.array([table.trust, table.fitted(rated), ages - np.average(ages, weights=table.trust)])
    listed = dict(zip(map(identity, table.teams), columns.T, strict=True))
    return Scaled(*np.array([listed.get(identity(team), np.zeros(3)) for team in history.teams]).T)


def _features(
    scaled: Scaled, day: date, history: History, rows: Ints, strengths: Floats
) -> tuple[Floats, Floats]:
    """[match, weight]: what a unit of each weight adds to the lead; and [match]: how much the match counts."""
    trust, level, years_older = (column[history.sides[rows]] for column in scaled)  # [match, side]
    by_side = np.stack([trust * (level - strengths), trust * years_older, strengths], axis=-1)
    faded = np.asarray(fading(day, history.days[rows].astype(float)))
    return (by_side[:, 0] - by_side[:, 1]) * faded[:, None], trust.prod(axis=1) / _ERROR_VARIANCE
