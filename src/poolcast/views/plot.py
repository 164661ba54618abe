"""A chart as data, for any front end to draw."""

from collections.abc import Sequence
from typing import NamedTuple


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
