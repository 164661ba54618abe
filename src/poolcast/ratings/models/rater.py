"""What a rating system offers to the predictor."""

from datetime import date
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.ratings.history import History
from poolcast.ratings.models.settings import ModelSettings


class Trace(NamedTuple):
    """What the ratings said on the morning of each match."""

    strength: Floats
    """[match, side]"""
    pace: Floats
    """[match]"""
    home: Floats
    """[match]: what the team at home gains, if there is one."""
    covariance: Floats
    """[match, 2, 2]: the covariance of the lead and the pace."""


class Levels(NamedTuple):
    """What the ratings say of each team now."""

    strength: Floats
    """[team]"""
    openness: Floats
    """[team]"""
    home: Floats
    """[team]"""
    covariance: Floats
    """[2 * team, 2 * team]: the strengths, then the openness."""
    yearly_drift: Floats
    """[2 * team]: the variance that a year adds."""


class Rater(Protocol):
    """A named tuple of arrays whose defaults know no team. Teams are numbered as in the history."""

    def after(self, history: History, settings: ModelSettings) -> tuple[Self, Trace]: ...

    def only(self, teams: Ints) -> Self: ...

    def joined_by(self, blend: Floats) -> Self:
        """With more teams, each starting from `blend[newcomer, team]` of the known ones; afresh from zeros."""

    def levels(self, settings: ModelSettings, on: date | None) -> Levels: ...

    def _asdict(self) -> dict[str, Any]: ...


def certain_trace(strength: Floats, pace: Floats) -> Trace:
    return Trace(strength, pace, np.zeros_like(pace), np.zeros((len(pace), 2, 2)))


def certain_levels(strength: Floats, openness: Floats) -> Levels:
    terms = 2 * len(strength)
    return Levels(strength, openness, np.zeros_like(strength), np.zeros((terms, terms)), np.zeros(terms))
