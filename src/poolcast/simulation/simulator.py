"""The Monte Carlo: whole tournaments in batches, with no Python loop over runs."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Ints
from poolcast.formats.actual import Actual
from poolcast.formats.tables import UNKNOWN, GroupStage, Tables, occupant
from poolcast.formats.worlds import Worlds
from poolcast.ratings.models import Strengths
from poolcast.simulation.score_sampler import DRAWS, LEAD_STEP, PACE_STEP, ScoreSampler, shoot_out_scores
from poolcast.simulation.top_scorer import TopScorerModel

BATCH = 16384
_WIDEST_STRENGTH, _OPENNESS_RANGE = 3.0, (-1.25, 1.25)
_MOST_THREADS = 4
T = TypeVar("T")


def strength_errors(strengths: Strengths, rng: np.random.Generator, count: int) -> NDArray[np.float32]:
    """[strengths then openness, draw] from the model's uncertainty, in mirrored pairs that cancel noise."""
    variances, axes = np.linalg.eigh(strengths.covariance)
    root = ((axes * np.sqrt(np.maximum(variances, 0))) @ axes.T).astype(np.float32)
    half = root @ rng.standard_normal((len(root), (count + 1) // 2), np.float32)
    return np.stack([half, -half], axis=2).reshape(len(root), -1)[:, :count]


def _random_bits(rng: np.random.Generator, rows: int, worlds: int) -> Ints:
    words = rng.bit_generator.random_raw((rows * worlds + 3) // 4)
    return words.view(np.uint16)[: rows * worlds].reshape(rows, worlds)


class Simulator:
    """Plays out what is left of a tournament. Each world of a batch has its own team strengths.

    `errors` replaces the draws from the model's uncertainty, and its width is then the batch size.
    `nudges` adds a lead and a pace to single matches.
    """

    def __init__(
        self,
        actual: Actual,
        strengths: Strengths,
        seed: tuple[int, ...],
        race: TopScorerModel | None = None,
        errors: NDArray[np.float32] | None = None,
        nudges: Mapping[int, tuple[float, float]] | None = None,
        runs: int = BATCH,
    ) -> None:
        self.actual, self.tournament, self.seed, self.race = actual, actual.tournament, seed, race
        self._stage = GroupStage(self.tournament, () if strengths.law.simplified else None)
        rng = np.random.default_rng([*seed, 0, 1])
        errors = strength_errors(strengths, rng, min(runs, BATCH)) if errors is None else errors
        self.batch_size = errors.shape[1]
        self._tabulate(strengths, errors, nudges or {}, rng)

    def _tabulate(
        self,
        strengths: Strengths,
        errors: NDArray[np.float32],
        nudges: Mapping[int, tuple[float, float]],
        rng: np.random.Generator,
    ) -> None:
        """Put every team's strength in every world on the lattice, for each venue and kind of match."""
        teams = len(strengths.teams)
        # Rounding at random keeps each team's mean exactly.
        jitter = rng.random((2, teams, self.batch_size), np.float32)
        lead_steps = errors[:teams] / np.float32(LEAD_STEP) + jitter[0]
        pace_steps = errors[teams:] / np.float32(PACE_STEP) + jitter[1]

        def on_lattice(steps: Ints, mean: Ints, step: float, low: float, high: float) -> Ints:
            shifted = steps + (mean / step).astype(np.float32)[:, None]
            return np.floor(shifted).clip(round(low / step), round(high / step)).astype(np.int32)

        levels = {}
        for match in self.tournament.fixtures:
            setting = match.venues, not match.group
            if not match.result and setting not in levels:
                stronger, opener = strengths.at(match.venues)
                strength = strengths.strength - np.median(strengths.strength) + stronger
                openness = strengths.openness + opener + strengths.law.knockout_pace / 2 * setting[1]
                levels[setting] = (
                    on_lattice(lead_steps, strength, LEAD_STEP, -_WIDEST_STRENGTH, _WIDEST_STRENGTH),
                    on_lattice(pace_steps, openness, PACE_STEP, *_OPENNESS_RANGE),
                )
        nudged = {
            index: np.floor(
                np.divide(nudge, (LEAD_STEP, PACE_STEP))[:, None] + rng.random((2, self.batch_size))
            ).astype(np.int32)
            for index, nudge in nudges.items()
        }
        more_lead, more_pace = np.max(
            [(0, 0), *(abs(steps).max(axis=1) for steps in nudged.values())], axis=0
        )
        self._sampler = ScoreSampler.covering(
            strengths.law,
            max((np.ptp(lead) for lead, _ in levels.values()), default=0) + more_lead,
            2 * min((pace.min() for _, pace in levels.values()), default=0) - more_pace,
            2 * max((pace.max() for _, pace in levels.values()), default=0) + more_pace,
        )
        self._nudges = {index: self._sampler.step(*steps) for index, steps in nudged.items()}
        offsets = {setting: self._sampler.offsets(*level) for setting, level in levels.items()}
        self._knockout_offsets = {venues: own for (venues, knockout), own in offsets.items() if knockout}
        self._group_cells = {
            index: offsets[match.venues, False][[0, 1], [slot.index for slot in match.sides]].sum(
                axis=0, dtype=np.int32
            )
            + self._nudges.get(index, 0)
            for index, match in enumerate(self.tournament.fixtures)
            if match.group and not match.result
        }

    def map(self, digest: Callable[[Worlds], T], runs: int, threads: int | None = None) -> Iterator[T]:
        """`digest` of each batch, in order. A batch depends on the seed and its number, not on `threads`."""
        threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)

        def work(start: int) -> T:
            return digest(self.batch(start // self.batch_size, min(self.batch_size, runs - start)))

        with ThreadPoolExecutor(threads) as pool:
            waiting: deque[Future[T]] = deque()
            for start in range(0, runs, self.batch_size):
                waiting.append(pool.submit(work, start))
                if len(waiting) >= threads:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    def worlds(self, runs: int) -> Worlds:
        return Worlds.join(list(self.map(lambda batch: batch, runs)))

    def batch(self, number: int, size: int) -> Worlds:
        rng = np.random.Generator(np.random.SFC64([*self.seed, number, 2]))
        real = self.actual.world
        teams, goals, extra, penalties, winners = (
            np.broadcast_to(known, (*known.shape[:-1], size)).copy()
            for known in (real.teams, real.goals, real.extra, real.penalties, real.winners)
        )
        for index, cells in self._group_cells.items():
            self._draw(self._sampler.scores, cells[:size], rng, goals[:, index])
        lots = _random_bits(rng, len(self.tournament.group_of), size)
        tables = self._stage.tables(
            goals, [self.actual.precedence] * bool(self.actual.precedence.any()) + [lots]
        )
        thirds = self._thirds(tables, rng)
        salt = rng.bit_generator.random_raw(size)
        worlds = Worlds(
            self.tournament,
            teams,
            goals,
            extra,
            penalties,
            winners,
            tables.order,
            tables.places,
            salt,
            self.race,
        )
        columns = np.arange(size)
        for index in self.tournament.knockouts:
            if real.winners[index, 0] == UNKNOWN:
                for side, slot in enumerate(self.tournament.fixtures[index].sides):
                    teams[side, index] = occupant(slot, tables.order, thirds, teams, winners)
                self._play_knockout(worlds, index, columns, rng)
        return worlds

    def _thirds(self, tables: Tables, rng: np.random.Generator) -> dict[int, Ints]:
        if not self.tournament.thirds:
            return {}
        ranking = self._stage.rank_thirds(tables)
        if self.actual.third_precedence.any():
            ranking.split(self.actual.third_precedence.repeat(tables.order.shape[1], axis=1))
        ranking.split(_random_bits(rng, ranking.size, tables.order.shape[1]))
        return self._stage.allocate_thirds(tables.order, ranking.places() < self.tournament.thirds.advance)

    @staticmethod
    def _draw(table: Ints, cells: Ints, rng: np.random.Generator, out: Ints) -> Ints:
        draws = _random_bits(rng, 1, len(cells))[0] & (DRAWS - 1)
        scores = table.take(cells + draws, mode="clip")
        np.right_shift(scores, 4, out=out[0].view(np.uint8))
        np.bitwise_and(scores, 15, out=out[1].view(np.uint8))
        return out

    def _play_knockout(self, worlds: Worlds, index: int, columns: Ints, rng: np.random.Generator) -> None:
        match, (home, away) = self.tournament.fixtures[index], worlds.teams[:, index]
        first, second = (
            offsets.ravel().take(np.multiply(team, self.batch_size, dtype=np.intp) + columns, mode="clip")
            for offsets, team in zip(self._knockout_offsets[match.venues], (home, away), strict=True)
        )
        cells = first + second
        if index in self._nudges:
            cells += self._nudges[index][: len(cells)]
        goals = self._draw(self._sampler.scores, cells, rng, worlds.goals[:, index])
        home_wins = goals[0] > goals[1]
        level = np.flatnonzero(goals[0] == goals[1])
        if match.extra_time:
            more = self._draw(
                self._sampler.extra_time, cells.take(level), rng, np.empty((2, len(level)), np.int8)
            )
            for side in (0, 1):
                worlds.extra[side, index][level] = more[side]
            home_wins[level] = more[0] > more[1]
            level = level.compress(more[0] == more[1])
        won = _random_bits(rng, 1, len(level))[0] < self._sampler.shoot_out_edge.take(
            cells.take(level) // DRAWS
        )
        kicks = self._draw(shoot_out_scores(), np.zeros_like(level), rng, np.empty((2, len(level)), np.int8))
        gap = (kicks[0] - kicks[1]) * won.view(np.int8)
        worlds.penalties[0, index][level], worlds.penalties[1, index][level] = kicks[1] + gap, kicks[0] - gap
        home_wins[level] = won
        worlds.winners[index] = away + (home - away) * home_wins.view(np.int8)
