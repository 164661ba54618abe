"""What a rating system offers to the predictor."""

from datetime import date
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats
from poolcast.ratings.history import History
from poolcast.ratings.models.settings import Settings


class Trace(NamedTuple):
    """What the ratings said on the morning of each match."""

    strength: Floats
    """[n, 2]: the two teams'."""
    pace: Floats
    home: Floats
    """What the team at home gains, if there is one."""
    spread: Floats
    """[n, 2, 2]: the covariance of the lead and the pace."""


class Levels(NamedTuple):
    """What the ratings say of each team now."""

    strength: Floats
    openness: Floats
    home: Floats
    covariance: Floats


class Rater(Protocol):
    """A named tuple of arrays whose defaults know no team. Teams are numbered as in the history."""

    def after(self, history: History, settings: Settings) -> tuple[Self, Trace]: ...

    def only(self, teams: NDArray[np.int64]) -> Self: ...

    def levels(self, settings: Settings, on: date | None) -> Levels: ...

    def _asdict(self) -> dict[str, Any]: ...


def certain_trace(strength: Floats, pace: Floats) -> Trace:
    return Trace(strength, pace, np.zeros_like(pace), np.zeros((len(pace), 2, 2)))


def certain_levels(strength: Floats, openness: Floats) -> Levels:
    return Levels(
        strength, openness, np.zeros_like(strength), np.zeros((2 * len(strength), 2 * len(strength)))
    )
