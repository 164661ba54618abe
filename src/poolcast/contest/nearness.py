"""What a guess earns when the nearest ones in the pool are paid."""

from collections.abc import Callable, Sequence
from math import comb
from typing import Any, NamedTuple

import numpy as np

from poolcast.arrays import Floats


class Others(NamedTuple):
    """The other guesses at one question."""

    known: tuple[tuple[Any, int], ...]
    """Guesses, each with how many people make it."""
    likely: tuple[tuple[Any, float], ...] = ()
    """Guesses, each with its chance, for the `unknown` people."""
    unknown: int = 0


def paid_by_rank(
    guess: Any, others: Others, distances: Callable[[Any], Floats], points: Sequence[float]
) -> Floats:
    """[answer]: the points for its rank, averaged over what the unknown people may guess.

    `distances` gives a guess's [answer]. Only those who are strictly nearer rank ahead.
    """
    mine = distances(guess)

    def weight_nearer(guesses: Sequence[tuple[Any, float]]) -> Floats:
        return sum(
            (np.where(distances(other) < mine, weight, 0) for other, weight in guesses), np.zeros(len(mine))
        )

    surely_ahead = weight_nearer(others.known).astype(int)
    chance = np.minimum(weight_nearer(others.likely), 1)
    by_rank = np.append(points, 0)
    paid = np.zeros(len(mine))
    for ahead in range(min(len(points), others.unknown + 1)):
        likelihood = comb(others.unknown, ahead) * chance**ahead * (1 - chance) ** (others.unknown - ahead)
        paid += likelihood * by_rank.take(surely_ahead + ahead, mode="clip")
    return paid
