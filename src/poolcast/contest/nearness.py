"""What a guess earns when the nearest ones in the pool are paid. Only those who are strictly nearer rank ahead."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.binomial import chances_of_counts

_SMOOTHING = 1 / 3  # As a share of the deviation of the guesses.
_GRID = 512


class Others(NamedTuple):
    """The other guesses at one question."""

    known: tuple[tuple[Any, int], ...]
    """Guesses, each with how many people make it."""
    likely: tuple[tuple[Any, float], ...] = ()
    """Guesses, each with its chance, for the `unknown` people."""
    unknown: int = 0


def paid_by_rank(known_ahead: Ints, chance_ahead: Floats, unknown: int, points: Sequence[float]) -> Floats:
    """[answer]: the points for a guess's rank, where each unknown person is nearer with `chance_ahead`."""
    by_rank = np.append(points, 0)
    paid = np.zeros(len(chance_ahead))
    for ahead, likelihood in enumerate(chances_of_counts(len(points) - 1, unknown, chance_ahead)):
        paid += likelihood * by_rank.take(known_ahead + ahead, mode="clip")
    return paid


class _Tally(NamedTuple):
    """Numbers in order, and the weight of those before each."""

    numbers: Floats  # [number]
    below: Floats  # [number], and then the whole weight

    @staticmethod
    def of(numbers: Floats, weights: Floats) -> "_Tally":
        return _Tally(numbers, np.append(0, weights.cumsum()))

    def within(self, centres: Floats, radii: Floats) -> Floats:
        upper = self.below[self.numbers.searchsorted(centres + radii, "left")]
        lower = self.below[self.numbers.searchsorted(centres - radii, "right")]
        return np.asarray(np.maximum(upper - lower, 0))


@lru_cache(maxsize=256)
def _tallies(others: Others) -> tuple[_Tally, _Tally]:
    """Imagined guesses are spread over their neighbours, so that a chance gap between them is not aimed at."""
    known = _Tally.of(*np.reshape(others.known, (-1, 2)).T)
    guesses, chances = np.reshape(others.likely, (-1, 2)).T
    if len(guesses) < 2:
        return known, _Tally.of(guesses, chances)
    width = _SMOOTHING * np.sqrt(chances @ (guesses - chances @ guesses) ** 2)
    grid = np.unique(np.linspace(guesses[0] - 3 * width, guesses[-1] + 3 * width, _GRID).round())
    bells = np.exp(-0.5 * ((grid[:, None] - guesses) / width) ** 2) + 1e-300  # [number, guess]
    return known, _Tally.of(grid, (bells / bells.sum(axis=0)) @ chances)


def paid_if_nearest(guess: float, others: Others, answers: Floats, points: float) -> Floats:
    """[answer], for a guess at a number."""
    # A hair inside, so that someone who is just as near never counts as nearer through rounding.
    radii = abs(answers - guess) - 1e-6
    known, likely = _tallies(others)
    return paid_by_rank(
        known.within(answers, radii).astype(int), likely.within(answers, radii), others.unknown, [points]
    )
