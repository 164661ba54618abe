"""Everyone's entries in each drawn pool: the known picks, and those that were drawn beside them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from poolcast.contest.contest import Contest
from poolcast.contest.keys import Key
from poolcast.contest.picks import Crowd, Entry
from poolcast.contest.scorer import Points
from poolcast.field.batch import Batch
from poolcast.field.drawn_pools import DrawnPool, joined
from poolcast.field.scored_entries import Measure, ScoredEntries


class PooledEntries(NamedTuple):
    size: int
    in_all_pools: ScoredEntries | None
    """The known picks, unless they pay differently in each pool."""
    by_pool: list[ScoredEntries]
    """Empty where nothing is drawn."""

    @staticmethod
    def of(known: ScoredEntries, pools: Sequence[DrawnPool]) -> "PooledEntries":
        contest = known.contest
        if not pools[0].has_picks:
            return PooledEntries(len(known.entries), known, [])
        by_pool = []
        for pool in pools:
            whole = list(map(joined, known.entries, pool.entries))
            scored = whole if contest.reads_crowd else pool.entries
            by_pool.append(ScoredEntries(contest, scored, Crowd(whole), whole))
        return PooledEntries(len(known.entries), None if contest.reads_crowd else known, by_pool)

    @staticmethod
    def alone(contest: Contest, entry: Entry) -> "PooledEntries":
        return PooledEntries(1, ScoredEntries(contest, [entry], Crowd()), [])

    def under(self, keys: Collection[Key]) -> "PooledEntries":
        """Only the picks under these keys."""
        in_all_pools = self.in_all_pools and self.in_all_pools.under(keys)
        return PooledEntries(self.size, in_all_pools, [scored.under(keys) for scored in self.by_pool])

    def scores(self, batch: Batch, measure: Measure) -> Points:
        """[contestant, world]"""
        scores = np.zeros((self.size, len(batch.worlds)), np.float32)
        if self.in_all_pools:
            scores += self.in_all_pools.scorer(measure).points(batch.worlds)
        for pool, span, worlds in batch.by_pool() if self.by_pool else ():
            scores[:, span] += self.by_pool[pool].scorer(measure).points(worlds)
        return scores
