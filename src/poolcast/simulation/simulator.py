"""The Monte Carlo: whole tournaments in batches, with no Python loop over runs."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

import numpy as np

from poolcast.arrays import Ints
from poolcast.formats.actual import Actual
from poolcast.formats.ranking import Ranking
from poolcast.formats.tables import TableRanker, Tables
from poolcast.formats.worlds import Worlds
from poolcast.ratings.models import Strengths
from poolcast.simulation.cells import Nudges, tabulate
from poolcast.simulation.dice import Dice, random_bits
from poolcast.simulation.knockouts import play_knockouts
from poolcast.simulation.strength_draws import StrengthErrors, strength_errors
from poolcast.simulation.top_scorer import TopScorerModel

BATCH = 16384
_MOST_THREADS = 4
# Each thread holds on to some 20 MB afterwards, which a few hundredths of a second do not repay.
_FEWEST_SCORES_FOR_THREADS = 4_000_000
# Enough that numpy's calls cost little, and few enough to stay in the processor's cache.
_DRAWS_AT_ONCE = 1 << 16
T = TypeVar("T")


class Simulator:
    """Plays out what is left of a tournament. Each world of a batch has its own team strengths.

    `errors` replaces the draws from the model's uncertainty, and its width is then the batch size.
    """

    def __init__(
        self,
        actual: Actual,
        strengths: Strengths,
        seed: tuple[int, ...],
        top_scorer_model: TopScorerModel | None = None,
        errors: StrengthErrors | None = None,
        nudges: Nudges | None = None,
        runs: int = BATCH,
    ) -> None:
        self.actual = actual
        self.tournament = actual.tournament
        self.seed = seed
        self.top_scorer_model = top_scorer_model
        self._ranker = TableRanker(
            self.tournament,
            () if strengths.law.simplified else None,
            official=True,
            overruled=actual.overruled,
        )
        rng = np.random.default_rng([*seed, 0, 1])
        if errors is None:
            errors = strength_errors(strengths, rng, min(runs, BATCH))
        self.batch_size = errors.shape[1]
        self._cells = tabulate(self.tournament, strengths, errors, nudges or {}, rng)
        rows = {fixture: row for row, fixture in enumerate(self._cells.table_fixtures)}
        self._scores = replace(actual.world.table_scores, rows=rows)
        # Like the strengths, lots are drawn once. Each batch has other ties for them to break.
        self._team_lots = np.empty((len(self.tournament.group_of), self.batch_size), np.int8)
        for members in self.tournament.groups.values():
            self._team_lots[members] = _lots(rng, len(members), self.batch_size)
        if self.tournament.thirds:
            self._third_lots = _lots(rng, len(self.tournament.groups), self.batch_size)

    def map(self, digest: Callable[[Worlds], T], runs: int, threads: int | None = None) -> Iterator[T]:
        """`digest` of each batch, in order. A batch depends on the seed and its number, not on `threads`."""
        threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)

        def work(start: int) -> T:
            return digest(self.batch(start // self.batch_size, min(self.batch_size, runs - start)))

        starts = range(0, runs, self.batch_size)
        if threads == 1:  # Handing work to another thread would only move it away from its cache.
            yield from map(work, starts)
            return
        with ThreadPoolExecutor(threads) as pool:
            waiting: deque[Future[T]] = deque()
            for start in starts:
                waiting.append(pool.submit(work, start))
                if len(waiting) >= threads:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    def worlds(self, runs: int) -> Worlds:
        is_short = runs * len(self.tournament.fixtures) < _FEWEST_SCORES_FOR_THREADS
        return Worlds.join(self.map(lambda batch: batch, runs, 1 if is_short else None), runs)

    def batch(self, number: int, size: int) -> Worlds:
        rng = np.random.Generator(np.random.SFC64([*self.seed, number, 2]))
        dice = Dice(rng, turn=sum(self.seed) + number)
        codes = self._table_codes(size, dice)
        goals = self._scores.all(codes)
        rulings = self.actual.precedence
        lots = self._team_lots[:, :size]
        tables = self._ranker.tables(goals, [rulings, lots] if rulings.any() else [lots])
        worlds = Worlds.before_knockouts(
            self.tournament, self._scores, codes, tables, rng.bit_generator.random_raw(size)
        )
        play_knockouts(worlds, self.actual.world, self._thirds(tables), self._cells, dice)
        return replace(worlds, top_scorer_model=self.top_scorer_model)

    def _table_codes(self, size: int, dice: Dice) -> Ints:
        """[coming table fixture, world]"""
        cells = self._cells.in_table[:, :size]
        codes = np.empty(cells.shape, np.uint8)
        step = max(_DRAWS_AT_ONCE // size, 1)
        for start in range(0, len(cells), step):
            codes[start : start + step] = dice.codes(self._cells.sampler.scores, cells[start : start + step])
        return codes

    def _thirds(self, tables: Tables) -> dict[int, Ints]:
        """By the group whose winner meets it, [world]: a third that advances."""
        if not self.tournament.thirds:
            return {}
        ranking = self._ranker.rank_thirds(tables)
        ranking.split(self.actual.third_precedence)
        ranking.split(self._third_lots[:, : tables.order.shape[1]])
        return self._ranker.allocate_thirds(tables.order, ranking.places() < self.tournament.thirds.advance)


def _lots(rng: np.random.Generator, rows: int, worlds: int) -> Ints:
    """[row, world]: a random order. Places are small numbers, which leaves room for them in a ranking's keys."""
    drawn = Ranking(rows, worlds)
    drawn.split(random_bits(rng, rows * worlds).reshape(rows, worlds) >> 1)
    return drawn.places()
