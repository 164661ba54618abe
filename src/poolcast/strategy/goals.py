"""What a score is worth to the user in each world, given the rivals' scores there."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.scorer import Points
from poolcast.field.ranking import shared_prize

_CHASERS_KEPT = 6


class Goal(ABC):
    """`rivals` and `partners`, the other entries of the user's owner, are merit[contestant, world]."""

    def __init__(self, rivals: Floats, partners: Floats, prizes: Sequence[float]) -> None:
        self._partners = partners
        self._prizes = np.array(prizes[: len(rivals) + len(partners) + 1])
        kept = min(len(prizes) + _CHASERS_KEPT, len(rivals))
        self._best = np.ascontiguousarray(np.sort(rivals.T, axis=1)[:, ::-1][:, :kept].T)  # [place, world]
        self._level_with_last = (rivals >= self._best[-1]).sum(axis=0) - kept  # [world]

    def gains(self, merit: Floats) -> Points:
        """[world]: the prizes that the owner's entries take."""
        if not len(self._partners):
            return self._prize(merit, 0)
        best_first = np.sort([merit, *self._partners], axis=0)[::-1][: len(self._prizes)]
        return np.asarray(sum(self._prize(each, ahead) for ahead, each in enumerate(best_first)))

    @abstractmethod
    def _prize(self, merit: Floats, partners_ahead: int) -> Points: ...


class ExactGoal(Goal):
    """For when little is left to play, and a single point or a tie-break decides."""

    def __init__(self, rivals: Floats, partners: Floats, prizes: Sequence[float]) -> None:
        super().__init__(rivals, partners, prizes)
        self._bars = self._best[: len(self._prizes)]
        self._level_with_last = (rivals >= self._bars[-1]).sum(axis=0) - len(self._bars)

    def _prize(self, merit: Floats, partners_ahead: int) -> Points:
        last = self._bars[-1]
        ahead = partners_ahead + (self._bars > merit).sum(axis=0) + self._level_with_last * (last > merit)
        level = 1 + (self._bars == merit).sum(axis=0) + self._level_with_last * (last == merit)
        return shared_prize(ahead, level, self._prizes.tolist())


class SmoothGoal(Goal):
    """Scores are taken to be a little noisy, so that a near miss counts for a little.

    Most of a simulation's noise comes from the few worlds on the very edge, and this spreads them out.
    """

    def __init__(self, rivals: Floats, partners: Floats, prizes: Sequence[float], softness: float) -> None:
        super().__init__(rivals, partners, prizes)
        self._softness = softness
        weights = self._best / softness
        weights[-1] += np.log1p(self._level_with_last)
        hurdles = softness * np.logaddexp.accumulate(weights[::-1])[::-1]
        self._hurdles = hurdles[: len(self._prizes)]
        """[place, world]: the score with an even chance of that place or better. Close rivals raise it."""

    def _prize(self, merit: Floats, partners_ahead: int) -> Points:
        prizes = np.append(self._prizes[partners_ahead:], 0)
        hurdles = self._hurdles[: len(prizes) - 1]
        steps = -np.diff(prizes)[: len(hurdles)].astype(np.float32)
        gaps = (merit - hurdles).astype(np.float32) / np.float32(2 * self._softness)
        return np.asarray(steps @ (1 + np.tanh(gaps)) / 2 + np.float32(prizes[len(hurdles)]))
