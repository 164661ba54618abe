"""The user's chance to win and expected prize, each with its sampling error."""

from dataclasses import dataclass

import numpy as np

from poolcast.arrays import Floats, Ints


@dataclass(frozen=True)
class Estimate:
    """A mean over worlds. Those of one drawn pool are alike, so the error is taken between pools."""

    sums: Floats  # [pool]
    worlds: Floats  # [pool]

    @staticmethod
    def of(values: Floats, pool_of_world: Ints, pools: int) -> "Estimate":
        sums, worlds = (
            np.bincount(pool_of_world, weights, pools).astype(float) for weights in (values, None)
        )
        return Estimate(sums, worlds)

    def __add__(self, more: "Estimate") -> "Estimate":
        return Estimate(self.sums + more.sums, self.worlds + more.worlds)

    def gain_over(self, other: "Estimate") -> "Estimate":
        """For an estimate from the same worlds."""
        return Estimate(self.sums - other.sums, self.worlds)

    @property
    def mean(self) -> float:
        return float(self.sums.sum() / self.worlds.sum())

    @property
    def error(self) -> float:
        pools = int(np.count_nonzero(self.worlds))
        strays = self.sums - self.mean * self.worlds
        return float(np.sqrt(strays @ strays * pools / max(pools - 1, 1)) / self.worlds.sum())


@dataclass(frozen=True)
class Prospects:
    """Those of the user, with all of the owner's entries together."""

    win_chance: Estimate
    prize: Estimate
    final_points: float
    """Expected in the end, by the user's own entry, with all the picks that are still to come."""

    def of(self, objective: str) -> Estimate:
        return self.prize if objective == "prize" else self.win_chance
