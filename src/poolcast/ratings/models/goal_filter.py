"""Learning from each day's goals with one Gaussian over shared terms and every team's strength and openness.

The vector holds the shared terms first, then a strength and an openness for each team.
"""

from collections.abc import Callable, Iterator
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.files.errors import InputError
from poolcast.ratings.history import History
from poolcast.ratings.models.gaussian import Gaussian, Singles
from poolcast.ratings.models.rater import Levels, Trace

# The shared terms that every population has.
BASE, HOME_PACE, HOME_LEAD = range(3)
# How the two goal counts of one match go together, beyond what the teams explain.
GOALS_CORRELATION = 0.15
# Early matches are learnt four weeks at a time, which halves the number of steps.
DAILY_FROM = date(1994, 1, 1).toordinal()
EARLY_PERIOD_DAYS = 28
# A batch's memory grows with the square of its matches.
LARGEST_BATCH = 1000

# A match's terms: A's strength and openness, B's, the base, the home pace, then the parts of the home lead.
_FIRST_HOME_LEAD = 6
_LEAD_AND_PACE = np.array([[1.0, 0, -1, 0, 0], [0, 1, 0, 1, 1]])


class Design(NamedTuple):
    """How the matches' log goals follow from the vector."""

    terms: Ints
    """[match, term]: the places in the vector that the match involves."""
    signs: Singles
    """[match, side, term]: their signs in each side's log goals."""
    home_parts: Floats
    """[match, part]: how far each part of the home lead counts."""

    @classmethod
    def of(cls, history: History, shared: int, home_terms: Ints, home_parts: Floats) -> "Design":
        """`home_terms[match, part]` add up to the home lead."""
        count = len(history)
        everywhere = np.tile([BASE, HOME_PACE], (count, 1))
        terms = np.column_stack([team_terms(history.sides, shared).reshape(-1, 4), everywhere, home_terms])
        signs = np.empty((count, 2, terms.shape[1]), dtype=np.float32)
        signs[:, :, :5] = [[1, 1, -1, 1, 1], [-1, 1, 1, 1, 1]]
        signs[:, :, 5] = np.abs(history.host)[:, None]
        signs[:, 0, _FIRST_HOME_LEAD:] = history.host[:, None] * home_parts
        signs[:, 1, _FIRST_HOME_LEAD:] = -signs[:, 0, _FIRST_HOME_LEAD:]
        return cls(terms, signs, home_parts)


def learn(
    gaussian: Gaussian,
    history: History,
    design: Design,
    goals: Floats,
    weights: Floats,
    prepare: Callable[[int, int], None],
) -> Trace:
    """Update the Gaussian by `goals[match, side]`, each match counting `weights[match]` times.

    `prepare` is called with the range of each batch of matches, to let time pass and newcomers join.
    """
    terms = design.terms
    signs = design.signs
    goals = goals.ravel().astype(float)
    weights = weights.repeat(2)
    values = np.empty(terms.shape)  # [match, term]
    blocks = np.empty((*terms.shape, terms.shape[1]))  # [match, term, term]
    for start, end in _batches(history.days):
        prepare(start, end)
        touched = terms[start:end]
        counts = slice(2 * start, 2 * end)
        values[start:end] = gaussian.mean[touched]
        log_rates = (signs[start:end] @ values[start:end, :, None]).ravel()
        cross, joint, blocks[start:end] = gaussian.project(touched, signs[start:end])
        surprise, noise = _as_normal(goals[counts], weights[counts], log_rates, joint.diagonal())
        gaussian.observe(cross, joint + noise, surprise)
    return Trace(
        strength=values[:, [0, 2]],
        pace=values[:, :5] @ _LEAD_AND_PACE[1],
        home=(values[:, _FIRST_HOME_LEAD:] * design.home_parts).sum(axis=1),
        covariance=_LEAD_AND_PACE @ blocks[:, :5, :5] @ _LEAD_AND_PACE.T,
    )


def team_terms(teams: Ints, shared: int) -> Ints:
    """[..., 2]: the places of each team's strength and openness."""
    return np.asarray(shared + 2 * teams[..., None] + np.arange(2), dtype=np.int64)


def sizes_needed(history: History, shared: int) -> list[int]:
    """For each match, the length of the vector that holds every team seen by then."""
    sizes: list[int] = (shared + 2 * np.maximum.accumulate(history.sides.max(axis=1)) + 2).tolist()
    return sizes


def cut_to(teams: Ints, shared: int, mean: Floats, covariance: Floats) -> tuple[Floats, Floats]:
    kept = np.concatenate([np.arange(shared), team_terms(teams, shared).ravel()])
    return mean[kept], covariance[np.ix_(kept, kept)]


def with_newcomers(
    blend: Floats, variances: Floats, shared: int, mean: Floats, covariance: Floats
) -> tuple[Floats, Floats]:
    """More teams, each `blend[newcomer, team]` of the known ones, give or take its two `variances`."""
    per_term = np.hstack([np.zeros((2 * len(blend), shared)), np.kron(blend, np.eye(2))])
    cross = per_term @ covariance
    among = cross @ per_term.T + np.diag(np.tile(variances, len(blend)))
    return np.concatenate([mean, per_term @ mean]), np.block([[covariance, cross.T], [cross, among]])


def team_levels(shared: int, mean: Floats, covariance: Floats, home: Floats, yearly_drift: Floats) -> Levels:
    """With the base shared out between the two teams' openness."""

    def by_team(rows: Floats) -> Floats:
        return np.concatenate([rows[shared::2], rows[shared + 1 :: 2] + rows[BASE] / 2])

    strength, openness = by_team(mean).reshape(2, -1)
    drift = yearly_drift[shared:].reshape(-1, 2).T.ravel()
    return Levels(strength, openness, home, by_team(by_team(covariance).T), drift)


def _batches(days: Ints) -> Iterator[tuple[int, int]]:
    """The ranges of matches that are learnt together, none of which sees another's result."""
    periods = np.where(days < DAILY_FROM, days - days % EARLY_PERIOD_DAYS, days)
    _, starts, counts = np.unique(periods, return_index=True, return_counts=True)
    if counts.max() > LARGEST_BATCH:
        day = date.fromordinal(int(days[starts[counts.argmax()]]))
        raise InputError(f"The history has {counts.max():,} matches around {day}.", "Check its dates.")
    return pairwise([*starts.tolist(), len(days)])


def _as_normal(
    goals: Floats, weights: Floats, log_rates: Floats, variances: Singles
) -> tuple[Floats, Floats]:
    """Poisson counts as normal observations of the log rates: their surprise and their noise's covariance.

    The Laplace step is taken at the gamma-Poisson posterior mean. At the prior mean, a rout would overshoot.
    """
    rates = np.exp(log_rates)
    trust = weights * variances
    step = (1 + trust * goals) / (1 + trust * rates)
    rates *= step
    deviation = (weights * rates) ** -0.5
    return np.log(step) + goals / rates - 1, deviation[:, None] * _correlations(len(goals)) * deviation


@lru_cache(maxsize=128)
def _correlations(counts: int) -> Floats:
    return np.asarray(np.kron(np.eye(counts // 2), [[1, GOALS_CORRELATION], [GOALS_CORRELATION, 1]]))
