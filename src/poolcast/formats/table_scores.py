"""The scores of a table stage in many worlds, kept small: a season has hundreds of them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from poolcast.arrays import Ints


def unpacked(codes: Ints) -> Ints:
    """[side, …]: the scores that `codes[…]` hold as 16 × the first side's goals + the second's."""
    scores = np.empty((2, *codes.shape), np.uint8)
    np.right_shift(codes, 4, out=scores[0])
    np.bitwise_and(codes, 15, out=scores[1])
    return scores.view(np.int8)


@dataclass(frozen=True)
class TableScores:
    """What all worlds share. A fixture that was played, or is void, takes no room in any of them."""

    real: Ints  # [side, table fixture, 1]
    rows: Mapping[int, int]
    """For each simulated fixture, its row among a batch's codes."""

    def of(self, fixture: int, codes: Ints) -> Ints:
        """[side, world], given `codes[row, world]`."""
        if fixture in self.rows:
            return unpacked(codes[self.rows[fixture]])
        return np.broadcast_to(self.real[:, fixture], (2, codes.shape[1]))

    def all(self, codes: Ints) -> Ints:
        """[side, table fixture, world], given `codes[row, world]`."""
        if len(self.rows) == self.real.shape[1]:
            return unpacked(codes)
        goals = self.real.repeat(codes.shape[1], axis=2)
        goals[:, list(self.rows)] = unpacked(codes)
        return goals
