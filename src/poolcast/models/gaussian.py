"""A Kalman filter for a long vector of which each observation touches a few terms."""

import numpy as np
from numpy.typing import NDArray

from poolcast.models.law import Floats

# Updates of the covariance wait until this many rows can be applied as one matrix product.
_PENDING_ROWS = 96


class Gaussian:
    """The terms added with `new_variances` wait at mean 0, without drifting, until they are included."""

    def __init__(self, mean: Floats, covariance: Floats, new_variances: Floats) -> None:
        self._size = len(mean)
        self.mean = np.concatenate([mean, np.zeros_like(new_variances)])
        self._settled = np.diag(np.concatenate([np.zeros_like(mean), new_variances]))
        self._settled[: self._size, : self._size] = covariance
        self._variances = self._settled.reshape(-1)[:: len(self.mean) + 1]
        self._pending = np.zeros((_PENDING_ROWS, len(self.mean)))
        self._waiting = 0

    def include(self, size: int) -> None:
        self._size = max(self._size, size)

    def drift(self, variances: Floats) -> None:
        self._variances[: self._size] += variances[: self._size]

    def project(self, terms: NDArray[np.int64], signs: Floats) -> tuple[Floats, Floats, Floats]:
        """For the signed sums of terms: their means, their covariance with the vector, and their own."""

        def sums(rows: Floats) -> Floats:
            return (signs @ rows[terms]).reshape(2 * len(terms), -1)

        cross = sums(self._settled[:, : self._size])
        if self._waiting:
            pending = self._pending[: self._waiting, : self._size]
            cross -= sums(pending.T) @ pending
        return sums(self.mean[:, None])[:, 0], cross, sums(cross.T)

    def observe(self, cross: Floats, joint: Floats, surprise: Floats, noise: Floats) -> None:
        whiten = np.linalg.inv(np.linalg.cholesky(joint + np.diag(noise)))
        gain = whiten @ cross
        self.mean[: self._size] += (whiten @ surprise) @ gain
        if self._waiting + len(gain) > _PENDING_ROWS:
            self._settle(gain)
        else:
            self._pending[self._waiting : self._waiting + len(gain), : self._size] = gain
            self._waiting += len(gain)

    def covariance(self) -> Floats:
        self._settle(np.zeros((0, self._size)))
        return self._settled

    def _settle(self, gain: Floats) -> None:
        rows = np.vstack([self._pending[: self._waiting, : self._size], gain])
        self._settled[: self._size, : self._size] -= rows.T @ rows
        self._waiting = 0
