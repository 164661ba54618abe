"""The one ranking: points, then the rulebook's tie-breaks; those who stay level share their prizes."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Flags, Ints
from poolcast.contest.scorer import Points

TieBreakScores = Callable[[Ints], Sequence[Points]]
"""From the numbers of some worlds, each tie-break's [contestant, world]. Higher is better."""


class Winnings(NamedTuple):
    first_place: Points  # [contestant, world]
    prize: Points  # [contestant, world]


def count_ahead(keys: Sequence[NDArray[Any]]) -> Ints:
    """For each item, how many are better: higher in the first key in which they differ."""
    order = np.lexsort([-key for key in reversed(keys)])
    starts_rank = np.any([np.diff(key[order], prepend=np.nan) != 0 for key in keys], axis=0)
    ahead = np.empty_like(order)
    ahead[order] = np.maximum.accumulate(np.where(starts_rank, np.arange(len(order)), 0))
    return ahead


def shared_prize(ahead: Ints, level: Ints, prizes: Sequence[float]) -> Points:
    """What each of `level` people gets, with so many ahead: they share the prizes of the places that they cover."""
    running = np.concatenate([[0], np.cumsum(prizes)])
    pot = running.take(ahead + level, mode="clip") - running.take(ahead, mode="clip")
    return np.asarray(pot / level, np.float32)


def shares(merit: Points, prizes: Sequence[float], tie_breaks: TieBreakScores | None = None) -> Winnings:
    """From merit[contestant, world], in which higher is better."""
    if tie_breaks:
        merit = _with_ties_broken(merit, len(prizes), tie_breaks)
    taken = np.zeros(merit.shape[1], int)
    prize = np.zeros(merit.shape, np.float32)
    left = merit
    for place in range(min(len(prizes), len(merit))):
        is_level = merit == left.max(axis=0)
        level = np.maximum(is_level.sum(axis=0), 1)
        prize += is_level * shared_prize(taken, level, prizes)
        if place == 0:
            first_place = is_level * (1 / level).astype(np.float32)
        taken += level
        if place + 1 < len(prizes):
            left = np.where(is_level, -np.inf, left)
    return Winnings(first_place, prize)


def _with_ties_broken(merit: Points, paid_places: int, tie_breaks: TieBreakScores) -> Points:
    """Tie-breaks are worked out only in the worlds where people are level for a prize."""
    contested = min(paid_places + 1, len(merit))
    top = np.sort(np.partition(merit.T, -contested, axis=1)[:, -contested:], axis=1)
    tied = np.flatnonzero((top[:, 1:] == top[:, :-1]).any(axis=1))
    if not tied.size:
        return merit
    rows, columns = np.nonzero(merit[:, tied] >= top[tied, 0])
    breaks = [scores[rows, columns] for scores in tie_breaks(tied)]
    ahead = count_ahead([columns, merit[rows, tied[columns]], *breaks])
    broken = merit.copy()
    broken[:, tied] = -np.inf
    broken[rows, tied[columns]] = -ahead
    return broken


def round_wins(merit_by_round: Sequence[Points]) -> Points:
    """[contestant, world]: how many rounds each has won. Those level on top share it, unless nobody scored."""
    wins = sum(shares(merit, [1]).first_place * merit.any(axis=0) for merit in merit_by_round)
    return np.asarray(np.round(wins, 4), np.float32)


def paid_out(
    names: Sequence[str], ranks: Ints, may_take: Flags, prizes: Sequence[float]
) -> list[tuple[str, float]]:
    """Who gets what, best first. Shares are rounded down to the cent, so that they never exceed the pot."""
    cents = [Fraction(str(prize)) * 100 for prize in prizes]
    paid, ahead = [], 0
    for rank in np.unique(ranks[may_take]):
        level = np.flatnonzero(may_take & (ranks == rank)).tolist()
        if each := sum(cents[ahead : ahead + len(level)]) // len(level) / 100:
            paid += [(names[number], each) for number in level]
        ahead += len(level)
    return paid
