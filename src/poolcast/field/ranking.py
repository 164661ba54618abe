"""The one ranking: points, then the rulebook's tie-breaks; those who stay level share their prizes."""

from collections.abc import Callable, Iterator, Sequence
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
    prize = np.zeros(merit.shape, np.float32)
    for number, rank in enumerate(_top_ranks(merit, len(prizes))):
        prize += rank.is_held * shared_prize(rank.ahead, rank.level, prizes)
        if number == 0:
            first_place: Points = np.multiply(rank.is_held, (1 / rank.level).astype(np.float32))
    return Winnings(first_place, prize)


class _Rank(NamedTuple):
    is_held: Flags  # [contestant, world]
    level: Ints
    """[world]: how many share it."""
    ahead: Ints  # [world]


def _top_ranks(merit: Points, count: int) -> Iterator[_Rank]:
    """So many, from the best down."""
    ahead = np.zeros(merit.shape[1], int)
    left = merit
    for number in range(min(count, len(merit))):
        is_held = merit == left.max(axis=0)
        level = np.maximum(is_held.sum(axis=0, dtype=np.int32), 1)
        yield _Rank(is_held, level, ahead)
        ahead = ahead + level
        if number + 1 < count:
            left = np.where(is_held, -np.inf, left)


def _with_ties_broken(merit: Points, paid_places: int, tie_breaks: TieBreakScores) -> Points:
    """Tie-breaks are worked out only in the worlds where people are level for a prize."""
    contends = np.zeros(merit.shape, bool)
    is_tied = np.zeros(merit.shape[1], bool)
    for rank in _top_ranks(merit, paid_places):
        is_paid = rank.ahead < paid_places
        contends |= rank.is_held & is_paid
        is_tied |= (rank.level > 1) & is_paid
    tied = np.flatnonzero(is_tied)
    if not tied.size:
        return merit
    rows, columns = np.nonzero(contends[:, tied])
    breaks = [scores[rows, columns] for scores in tie_breaks(tied)]
    ahead = count_ahead([columns, merit[rows, tied[columns]], *breaks])
    broken = merit.copy()
    np.copyto(broken, -np.inf, where=is_tied)
    broken[rows, tied[columns]] = -ahead
    return broken


def round_wins(merit_by_round: Sequence[Points]) -> Points:
    """[contestant, world]: how many rounds each has won. Those level on top share it, unless nobody scored."""
    wins = sum(shares(merit, [1]).first_place * merit.any(axis=0) for merit in merit_by_round)
    return np.asarray(np.round(wins, 4), np.float32)


def in_the_money(ranks: Ints, may_take: Flags, prizes: Sequence[float]) -> Flags:
    """[contestant]: whose rank covers a paid place, among those who may take a prize."""
    payable_ahead = np.searchsorted(np.sort(ranks[may_take]), ranks)
    return np.asarray(may_take & (payable_ahead < len(prizes)))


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
