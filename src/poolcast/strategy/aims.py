"""What a score is worth to the user in each world, given the other scores there."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.scorer import Points
from poolcast.field.ranking import shared_prize

_CHASERS_KEPT = 6


class Opposition(NamedTuple):
    """All that matters of the others' merit, in which higher is better."""

    best_rivals: Floats  # [place, world]
    level_with_last: Ints
    """[world]: how many more rivals are level with the last of those."""
    partners: Floats
    """[entry, world]: the other entries of the user's owner."""

    @staticmethod
    def of(rivals: Floats, partners: Floats, paid_places: int) -> "Opposition":
        kept = min(paid_places + _CHASERS_KEPT, len(rivals))
        best = np.sort(np.ascontiguousarray(rivals.T), axis=1)[:, ::-1][:, :kept].T.copy()
        return Opposition(best, (rivals >= best[-1]).sum(axis=0) - kept, partners)

    @staticmethod
    def join(batches: Sequence["Opposition"]) -> "Opposition":
        return Opposition(*map(np.hstack, zip(*batches, strict=True)))


def prize_steps(prizes: Floats, places: int) -> tuple[Floats, float]:
    """What each of so many places adds to the one below it, and what is left for whoever reaches none."""
    paid = np.append(prizes, 0)
    return -np.diff(paid)[:places], float(paid[places])


class Aim(ABC):
    def __init__(self, partners: Floats, prizes: Sequence[float]) -> None:
        self._partners = partners
        self._prizes = np.array(prizes)

    def gains(self, merit: Floats) -> Points:
        """[world]: the prizes that the owner's entries take."""
        if not len(self._partners):
            return self._prize(merit, 0)
        best_first = np.sort([merit, *self._partners], axis=0)[::-1][: len(self._prizes)]
        return np.asarray(sum(self._prize(each, ahead) for ahead, each in enumerate(best_first)))

    @abstractmethod
    def _prize(self, merit: Floats, partners_ahead: int) -> Points: ...


class ExactAim(Aim):
    """For when little is left to play, and a single point or a tie-break decides."""

    def __init__(self, opposition: Opposition, prizes: Sequence[float]) -> None:
        super().__init__(opposition.partners, prizes)
        best = opposition.best_rivals
        self._rivals_in_the_money = best[: len(prizes)]  # [place, world]
        chasers_level = (best[len(prizes) :] == self._rivals_in_the_money[-1]).sum(axis=0)
        self._level_with_last = chasers_level + np.where(
            best[-1] == self._rivals_in_the_money[-1], opposition.level_with_last, 0
        )

    def _prize(self, merit: Floats, partners_ahead: int) -> Points:
        last = self._rivals_in_the_money[-1]
        ahead = (
            partners_ahead
            + (self._rivals_in_the_money > merit).sum(axis=0)
            + self._level_with_last * (last > merit)
        )
        level = 1 + (self._rivals_in_the_money == merit).sum(axis=0) + self._level_with_last * (last == merit)
        return shared_prize(ahead, level, self._prizes.tolist())


class SmoothAim(Aim):
    """Scores are taken to be a little noisy, so that a near miss counts for a little.

    Most of a simulation's noise comes from the few worlds on the very edge, and this spreads them out.
    """

    def __init__(self, opposition: Opposition, prizes: Sequence[float], softness: float) -> None:
        super().__init__(opposition.partners, prizes)
        self._softness = softness
        weights = opposition.best_rivals / softness
        weights[-1] += np.log1p(opposition.level_with_last)
        self._hurdles = softness * np.logaddexp.accumulate(weights[::-1])[::-1][: len(prizes)]
        """[place, world]: the score with an even chance of that place or better. Close rivals raise it."""

    def _prize(self, merit: Floats, partners_ahead: int) -> Points:
        prizes = self._prizes[partners_ahead:]
        hurdles = self._hurdles[: len(prizes)]
        steps, at_least = prize_steps(prizes, len(hurdles))
        gaps = (merit - hurdles).astype(np.float32) / np.float32(2 * self._softness)
        return np.asarray(steps.astype(np.float32) @ (1 + np.tanh(gaps)) / 2 + at_least)
