"""Scores of probability forecasts, one for each row.

`chances[n, k]` holds each forecast's chances of k ordered outcomes, and `happened[n]` the true one's index.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Keeps the log loss finite when an outcome that was ruled out happens.
SMALLEST_CHANCE = 1e-15


def brier(chances: ArrayLike, happened: ArrayLike) -> NDArray[np.float64]:
    """The squared errors summed over the outcomes, from 0 to 2."""
    return np.asarray(np.square(_errors(chances, happened)).sum(axis=1))


def log_loss(chances: ArrayLike, happened: ArrayLike) -> NDArray[np.float64]:
    """Minus the natural log of the chance given to what happened."""
    rows = np.asarray(chances, dtype=float)
    given = rows[np.arange(len(rows)), np.asarray(happened, dtype=int)]
    return np.asarray(-np.log(np.maximum(given, SMALLEST_CHANCE)))


def rps(chances: ArrayLike, happened: ArrayLike) -> NDArray[np.float64]:
    """The ranked probability score: the mean squared error of the k - 1 cumulative chances."""
    return np.asarray(np.square(_errors(chances, happened).cumsum(axis=1)[:, :-1]).mean(axis=1))


def accuracy(chances: ArrayLike, happened: ArrayLike) -> NDArray[np.float64]:
    """1 where the likeliest outcome happened. Of equally likely outcomes, the first is the pick."""
    return np.asarray(np.argmax(chances, axis=1) == np.asarray(happened), dtype=float)


RULES = {rule.__name__: rule for rule in (brier, log_loss, rps, accuracy)}


def _errors(chances: ArrayLike, happened: ArrayLike) -> NDArray[np.float64]:
    rows = np.asarray(chances, dtype=float)
    return np.asarray(rows - np.eye(rows.shape[1])[np.asarray(happened, dtype=int)])
