"""Weighing one round's picks while much of a season is left.

Whole seasons would drown a pick's worth in the luck of every later match. So each run of this round is set
against every run of the rest, and what the rest may bring becomes a smooth curve.
"""

from collections.abc import Sequence

import numpy as np

from poolcast.arrays import Flags, Floats
from poolcast.contest.contest import Contest
from poolcast.contest.keys import JokerKey, MatchKey
from poolcast.contest.picks import Picks
from poolcast.contest.scorer import Points
from poolcast.field.due import due_keys
from poolcast.strategy.aims import Aim, prize_steps

_CONTENDERS = 10  # Beyond the paid places. No one further down the rest of a season catches up in one round.
_SMALLEST_VARIANCE = 1e-3
_MOST_SKEW, _FURTHEST = 0.5, 6  # Within these, the curve never turns back.


def separable_round(contest: Contest, picks: Picks) -> frozenset[int]:
    """The fixtures that are due, if only they are, and their results say next to nothing about the rest."""
    keys = due_keys(contest, picks)
    if not (contest.tournament.is_league and all(isinstance(key, MatchKey | JokerKey) for key in keys)):
        return frozenset()
    fixture_of = contest.actual.fixture_of
    return frozenset(fixture_of[key.match] for key in keys if isinstance(key, MatchKey))


class SeasonAim(Aim):
    """For the user's merit in this round alone."""

    def __init__(self, now: Points, rest: Points, me: int, is_rival: Flags, prizes: Sequence[float]) -> None:
        """Everyone's merit in this round as now[contestant, world], and in all others as rest[contestant, run]."""
        super().__init__(np.empty((0, now.shape[1])), prizes)
        rivals, leads = now[is_rival], rest[is_rival] - rest[me]
        places = min(len(prizes), len(rivals))
        contenders = np.argsort(-leads - rivals.mean(axis=1, keepdims=True), axis=0)[: places + _CONTENDERS]
        # Counted from the first run's, since powers of large totals would lose their differences.
        runs = (
            _highest(rivals[near_the_top] + lead[near_the_top, None], places)
            for lead, near_the_top in zip(leads.T, contenders.T, strict=True)
        )
        first = next(runs)
        sums = np.zeros((3, *first.shape))
        for hurdles in runs:
            over = hurdles - first
            square = over * over
            sums += over, square, square * over
        mean, squares, cubes = sums / rest.shape[1]
        self._hurdles = first + mean
        """[place, world]: the merit that this round must bring for that place or better, on average."""
        self._spreads = np.sqrt(np.maximum(squares - mean**2, _SMALLEST_VARIANCE))
        third_moments = cubes - 3 * mean * squares + 2 * mean**3
        self._skews = (
            (third_moments / self._spreads**3).mean(axis=1, keepdims=True).clip(-_MOST_SKEW, _MOST_SKEW)
        )
        """[place, 1]: the best of many rivals has a long upper tail."""

    def _prize(self, merit: Floats, partners_ahead: int) -> Points:
        steps, at_least = prize_steps(self._prizes, len(self._hurdles))
        deviations = ((merit - self._hurdles) / self._spreads).clip(-_FURTHEST, _FURTHEST)
        unskewed = deviations - self._skews / 6 * (deviations**2 - 1)
        return np.asarray(steps @ _normal_below(unskewed) + at_least)


def _highest(values: Points, count: int) -> Floats:
    """[place, world]: the best of values[contestant, world]."""
    best = values.max(axis=0, keepdims=True) if count == 1 else np.sort(values, axis=0)[: -count - 1 : -1]
    return best.astype(float)


def _normal_below(deviations: Floats) -> Floats:
    """The normal distribution function to within 0.0002, without loading scipy."""
    return np.asarray((1 + np.tanh(np.sqrt(2 / np.pi) * deviations * (1 + 0.044715 * deviations**2))) / 2)
