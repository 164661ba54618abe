"""A chart as data, for any front end to draw."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Series(NamedTuple):
    """Coordinates run from 0 to 1, rightwards and upwards."""

    name: str
    across: Sequence[float]
    up: Sequence[float]


class Plot(NamedTuple):
    """The labels of each axis are evenly spaced, from its start to its end."""

    title: str
    across: Sequence[str]
    up: Sequence[str]
    series: Sequence[Series]


def scaled(values: ArrayLike, start: float, end: float) -> list[float]:
    shares: list[float] = ((np.asarray(values, float) - start) / (end - start)).clip(0, 1).tolist()
    return shares


def along(days: Sequence[date]) -> list[float]:
    numbers = [day.toordinal() for day in days]
    return scaled(numbers, numbers[0], numbers[-1])


def ends(days: Sequence[date], form: str = "%b") -> list[str]:
    return [f"{day.day} {day:{form}}" for day in (days[0], days[-1])]


def bounds(values: ArrayLike, step: int = 2) -> tuple[float, float]:
    """The ends of an axis, in whole steps. An even step makes its middle label a whole number."""
    return step * np.floor(np.min(values) / step), step * np.floor(np.max(values) / step) + step


def ticks(low: float, high: float, form: str) -> list[str]:
    return [f"{value:{form}}" for value in (low, (low + high) / 2, high)]
