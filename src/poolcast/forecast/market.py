"""What match odds say: about their own match, and about the two teams in all their other matches."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.ratings.models import Strengths, outcome_chances
from poolcast.ratings.models.strengths import Meeting

MATCH_WEIGHT = 0.9
"""Of a match's own odds, against the model."""
# Standard deviations, in leads.
TEAM_DEVIATION = 0.09  # What the market knows of a team and we do not.
MATCH_NOISE = 0.08  # What is peculiar to one match.
YEARLY_DRIFT = 0.1  # How far what it knows moves in a year.
_LARGEST_NUDGE = np.array([1.5, 0.5])
_STEP = 0.01
_LEAST_CHANCE = 1e-4


class Nudge(NamedTuple):
    """What is added to one match."""

    lead: float = 0.0
    pace: float = 0.0


NO_NUDGE = Nudge()


class Priced(NamedTuple):
    meeting: Meeting
    chances: Floats  # [3], without the margin
    years_ago: float = 0.0


def blend(model: Floats, market: Floats, weight: float) -> Floats:
    """The geometric mean with `weight` on the market, and with the model's total."""
    mixed = model ** (1 - weight) * np.maximum(market, 1e-9) ** weight
    return np.asarray(mixed / mixed.sum() * model.sum())


def nudged(strengths: Strengths, meeting: Meeting, nudge: Nudge) -> Strengths:
    """As they hold for that one match."""
    is_home = np.arange(len(strengths.teams)) == meeting.home
    return replace(
        strengths,
        strength=strengths.strength + np.where(is_home, nudge.lead, 0),
        openness=strengths.openness + np.where(is_home, nudge.pace, 0),
    )


def score_grid(strengths: Strengths, meeting: Meeting, nudge: Nudge = NO_NUDGE) -> Floats:
    """[home goals, away goals] after 90 minutes."""
    return nudged(strengths, meeting, nudge).match_grid(*meeting)


def outcomes(strengths: Strengths, meeting: Meeting, nudge: Nudge = NO_NUDGE) -> Floats:
    """[3]: a home win, a draw and an away win."""
    return outcome_chances(score_grid(strengths, meeting, nudge))


def nudge_towards(strengths: Strengths, meeting: Meeting, target: Floats) -> Nudge:
    """The nudge that gives the match the outcomes `target`, by Newton's method."""
    nudge = np.zeros(2)
    for _ in range(3):
        now = outcomes(strengths, meeting, Nudge(*nudge))
        stepped = [outcomes(strengths, meeting, Nudge(*(nudge + step))) for step in _STEP * np.eye(2)]
        slopes = (np.column_stack(stepped) - now[:, None]) / _STEP
        change, *_ = np.linalg.lstsq(slopes, target - now, rcond=1e-3)
        nudge = (nudge + change).clip(-_LARGEST_NUDGE, _LARGEST_NUDGE)
    return Nudge(*nudge.tolist())


def lead_gaps(strengths: Strengths, priced: Sequence[Priced]) -> Floats:
    """[quote]: the market's lead minus ours, from the odds of a win against a loss."""
    weights, leads, paces = strengths.scenarios_of([quote.meeting for quote in priced])
    ours, stronger = (
        _log_odds(np.tensordot(weights, strengths.law.outcomes(leads + step, paces), axes=1))
        for step in (0, _STEP)
    )
    theirs = _log_odds(np.array([quote.chances for quote in priced]))
    # Where one side has next to no chance, the slope is lost in rounding.
    slopes = np.maximum((stronger - ours) / _STEP, 1)
    return np.asarray(np.clip((theirs - ours) / slopes, -1, 1))


def _log_odds(chances: Floats) -> Floats:
    """[quote], from chances[quote, 3]."""
    win, _, loss = np.maximum(chances, _LEAST_CHANCE).T
    return np.asarray(np.log(win / loss))


def taught_shifts(strengths: Strengths, priced: Sequence[Priced]) -> Floats:
    """[team]: what to add to each strength, by a ridge regression of the lead gaps on the two teams.

    The gaps are taken from the strengths as they are now, so whatever results or title odds have taught
    already is not taught again. An old quote counts for less, since teams have drifted since.
    """
    sides = np.zeros((len(priced), len(strengths.teams)))  # [quote, team]
    for row, quote in zip(sides, priced, strict=True):
        row[[quote.meeting.home, quote.meeting.away]] = 1, -1
    gaps = lead_gaps(strengths, priced)
    ages = np.array([quote.years_ago for quote in priced])
    team_covariance = TEAM_DEVIATION**2 + YEARLY_DRIFT**2 * np.minimum.outer(ages, ages)
    covariance = sides @ sides.T * team_covariance + MATCH_NOISE**2 * np.eye(len(priced))
    return np.asarray(TEAM_DEVIATION**2 * sides.T @ np.linalg.solve(covariance, gaps))
