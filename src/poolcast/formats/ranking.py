"""Tie-breaks, applied to many tables at once. Each column of an array is one table."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.formats.structure import Criterion


@cache
def pairs_of(size: int) -> tuple[Ints, Ints]:
    """Every pair of teams in a table, the lower number first. Scores are given in this order."""
    first, second = np.triu_indices(size, 1)
    return first, second


def _by_team(size: int, of_first: Ints, of_second: Ints) -> Ints:
    totals = np.zeros((size, of_first.shape[1]), np.int8)
    for pair, (first, second) in enumerate(zip(*pairs_of(size), strict=True)):
        totals[first] += of_first[pair]
        totals[second] += of_second[pair]
    return totals


def tally(size: int, goals: Ints, counted: Flags | None = None) -> dict[str, Ints]:
    """Each team's record from `goals[side, pair, table]`, over the `counted` matches."""
    drawn = goals[0] == goals[1]
    if counted is not None:
        goals = goals * counted.view(np.int8)
        drawn &= counted
    draws, margin = drawn.view(np.int8), goals[0] - goals[1]
    wins = _by_team(size, (margin > 0).view(np.int8), (margin < 0).view(np.int8))
    return {
        "points": 3 * wins + _by_team(size, draws, draws),
        "goal_difference": _by_team(size, margin, -margin),
        "goals": _by_team(size, goals[0], goals[1]),
        "wins": wins,
    }


class Ranking:
    """For each pair of teams in each table: are they still level, and if not, is the first ahead?"""

    def __init__(self, size: int, tables: int) -> None:
        self.size = size
        self.level = np.ones((size * (size - 1) // 2, tables), bool)
        self.first_ahead = np.zeros_like(self.level)

    def apply(
        self, criteria: Sequence[Criterion], record: Mapping[str, Ints], goals: Ints | None = None
    ) -> None:
        """Rank by points, then by the criteria up to the first that only officials can apply."""
        for criterion in ("points", *criteria):
            if criterion in record:
                self.split(record[criterion])
            elif criterion.startswith("head_to_head") and goals is not None:
                self._head_to_head(goals, repeat=criterion == "head_to_head_repeated")
            else:
                return

    def split(self, values: Ints) -> None:
        """Of two level teams, put the one with the higher value ahead."""
        first, second = (values[side] for side in pairs_of(self.size))
        self.first_ahead |= self.level & (first > second)
        self.level &= first == second

    def places(self, share_ties: bool = False) -> Ints:
        """Each team's place from 0. Level teams fall in their listed order, or share the best place."""
        second_behind = self.first_ahead if share_ties else self.first_ahead | self.level
        first_behind = ~(self.first_ahead | self.level)
        return _by_team(self.size, first_behind.view(np.int8), second_behind.view(np.int8))

    def _head_to_head(self, goals: Ints, repeat: bool) -> None:
        tied = self.level.copy()
        among_tied = tally(self.size, goals, tied)
        for name in ("points", "goal_difference", "goals"):
            self.split(among_tied[name])
        if not repeat:
            return
        # Few tables are left with a smaller tie, so only they are ranked again.
        again = np.flatnonzero((tied != self.level).any(axis=0) & self.level.any(axis=0))
        if again.size:
            rest = Ranking(self.size, again.size)
            rest.level = self.level.take(again, axis=1)
            rest._head_to_head(goals.take(again, axis=2), repeat)
            self.level[:, again] = rest.level
            self.first_ahead[:, again] |= rest.first_ahead
