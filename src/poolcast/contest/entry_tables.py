"""An entry's own group tables: picked place by place, or following from its scores."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from poolcast.contest.keys import Key, PlaceKey, ScoreKey
from poolcast.contest.picks import Picks
from poolcast.contest.rules import Rules
from poolcast.files.values import Score
from poolcast.formats.actual import Actual
from poolcast.formats.tables import THIRD_IN_GROUP, UNKNOWN, TableRanker

_TABLES_KEPT = 16  # A search changes one entry again and again, and seldom its scores.


class OwnTables(NamedTuple):
    order: list[int]
    """The team in each table row; UNKNOWN in a group that lacks a score."""
    thirds: list[int]
    """The thirds that advance."""


class EntryTables:
    def __init__(self, actual: Actual, rules: Rules) -> None:
        self.actual = actual
        self.tournament = actual.tournament
        self.from_scores = rules.tables == "own_scores"
        self._criteria = rules.table_order
        self.keys_of = {
            group: [PlaceKey(group, place) for place in range(len(members))]
            for group, members in self.tournament.groups.items()
        }
        self.row_keys = [key for keys in self.keys_of.values() for key in keys]
        self._tables_of_one = lru_cache(_TABLES_KEPT)(lambda scores: self._from_scores([scores]))

    @cached_property
    def ranker(self) -> TableRanker:
        return TableRanker(self.tournament, self._criteria)

    @cached_property
    def score_keys(self) -> list[ScoreKey]:
        """By the index of each table match."""
        return [ScoreKey(self.actual.pairings[index]) for index in self.tournament.table_fixtures]

    def own_tables(self, entries: Sequence[Picks]) -> list[OwnTables]:
        """The tables that follow from each entry's scores, or empty ones where tables are picked.

        Teams that stay level keep their listed order.
        """
        if not (self.from_scores and entries):
            return [OwnTables([], []) for _ in entries]
        scores = [tuple(map(picks.get, self.score_keys, repeat((UNKNOWN, UNKNOWN)))) for picks in entries]
        return self._tables_of_one(*scores) if len(scores) == 1 else self._from_scores(scores)

    def _from_scores(self, scores: Sequence[Sequence[Score]]) -> list[OwnTables]:
        """`scores` is [entry][table match]."""
        tournament = self.tournament
        flat = np.fromiter(chain.from_iterable(chain.from_iterable(scores)), np.int8)
        goals = flat.reshape(len(scores), -1, 2).T  # [side, match, entry]
        tables = self.ranker.tables(np.ascontiguousarray(goals))
        order = tables.order.copy()  # [table row, entry]
        for group, members in tournament.groups.items() if (flat == UNKNOWN).any() else ():
            matches = tournament.fixtures_of(group)
            order[members.start : members.stop, (goals[0, matches] == UNKNOWN).any(axis=0)] = UNKNOWN
        thirds = order[self.third_rows]
        if tournament.thirds:
            advancing = self.ranker.rank_thirds(tables).places() < tournament.thirds.advance
            thirds = np.where(advancing & (order != UNKNOWN).all(axis=0), thirds, UNKNOWN)
        return [
            OwnTables(rows, [team for team in best if team != UNKNOWN])
            for rows, best in zip(order.T.tolist(), thirds.T.tolist(), strict=True)
        ]

    @cached_property
    def third_rows(self) -> list[int]:
        """Each group's third place, where the best thirds advance."""
        return [
            members[THIRD_IN_GROUP] for members in self.tournament.groups.values() if self.tournament.thirds
        ]

    def order_of(self, picks: Picks) -> list[int]:
        return [picks.get(key, UNKNOWN) for key in self.row_keys]

    def thirds_of(self, order: Sequence[int]) -> list[int]:
        return [order[row] for row in self.third_rows]

    def derive(self, picks: Picks, by_scores: OwnTables) -> None:
        """Add the places that follow from the scores, or from the group's other places."""
        for key, team in zip(self.row_keys, by_scores.order, strict=False):
            if team != UNKNOWN:
                picks.setdefault(key, team)
        for group, members in self.tournament.groups.items():
            fill_last_one_left(picks, self.keys_of[group], members)


def fill_last_one_left(picks: Picks, keys: Sequence[Key], teams: Sequence[int]) -> None:
    """Fill the one key that is empty with the one team that is left."""
    empty = [key for key in keys if key not in picks]
    if len(empty) == 1 and len(teams) == len(keys):
        left = set(teams) - set(map(picks.get, keys))
        if len(left) == 1:
            picks[empty[0]] = left.pop()
