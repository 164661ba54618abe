"""A Kalman filter for a long vector of which each observation touches a few terms."""

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats, Ints

# The filter's time goes into moving the covariance through memory, so it is held in single precision.
Singles = NDArray[np.float32]

# Updates of the covariance wait until this many rows can be applied as one matrix product.
_PENDING_ROWS = 96


class Gaussian:
    """`mean` ends with new, independent terms, which wait without drifting until they are included."""

    def __init__(self, mean: Floats, covariance: Floats, new_variances: Floats) -> None:
        self.mean = mean.copy()
        self.size = len(covariance)
        self._settled = np.diag(np.concatenate([np.zeros(self.size), new_variances], dtype=np.float32))
        self._settled[: self.size, : self.size] = covariance
        self._variances = self._settled.reshape(-1)[:: len(mean) + 1]
        self._pending = np.zeros((_PENDING_ROWS, len(mean)), dtype=np.float32)
        self._waiting = 0

    def include(self, size: int) -> None:
        self.size = max(self.size, size)

    def drift(self, variances: Floats) -> None:
        self._variances[: self.size] += variances[: self.size]

    def restart(self, term: int, like: int, offset: float, variance: float) -> None:
        """Forget a term, and take it to be another one plus an offset, give or take a variance."""
        self.mean[term] = self.mean[like] + offset
        self._pending[:, term] = self._pending[:, like]
        self._settled[term] = self._settled[like]
        self._settled[:, term] = self._settled[:, like]
        self._variances[term] += variance

    def project(self, terms: Ints, signs: Singles) -> tuple[Singles, Singles, Singles]:
        """For the sums `signs[n, 2, k]` of `terms[n, k]`, three covariances.

        They are those of the sums with the vector, among the sums, and within each row of terms.
        """
        pending = self._pending[: self._waiting, : self.size]
        rows = self._settled[terms, : self.size]
        recent = pending.T[terms]
        sums = 2 * len(terms)
        cross = (signs @ rows).reshape(sums, -1) - (signs @ recent).reshape(sums, self._waiting) @ pending
        joint = (signs @ cross.T[terms]).reshape(sums, sums)
        return cross, joint, self._settled[terms[:, :, None], terms[:, None, :]] - recent @ recent.mT

    def observe(self, cross: Singles, joint: Floats, surprise: Floats) -> None:
        """Learn from observations of projected sums. `joint` includes their noise."""
        whiten = np.linalg.inv(np.linalg.cholesky(joint)).astype(np.float32)
        gain = whiten @ cross
        self.mean[: self.size] += (whiten @ surprise.astype(np.float32)) @ gain
        if self._waiting + len(gain) > _PENDING_ROWS:
            self._settle(gain)
        else:
            self._pending[self._waiting : self._waiting + len(gain), : self.size] = gain
            self._waiting += len(gain)

    def covariance(self) -> Floats:
        self._settle(self._pending[:0, : self.size])
        return self._settled.astype(float)

    def _settle(self, gain: Singles) -> None:
        rows = np.vstack([self._pending[: self._waiting, : self.size], gain])
        self._settled[: self.size, : self.size] -= rows.T @ rows
        self._waiting = 0
