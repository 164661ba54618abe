"""The pool and the tournament simulated together. Every chance to win comes from here."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.picks import Entry, FormField, Pick
from poolcast.field.batch import Batch
from poolcast.field.drawn_pools import power_of_two
from poolcast.field.expectations import Expectations
from poolcast.field.line_up import LineUp
from poolcast.field.prospects import Estimate, Prospects
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import CHOOSING, REPORTING, Forecast
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.settings import DEFAULT_RUNS
from poolcast.formats.worlds import Worlds
from poolcast.ratings.models import DEFAULT_MODEL
from poolcast.simulation.simulator import BATCH
from poolcast.simulation.strength_draws import strength_errors

_CELLS_AT_ONCE, _SMALLEST_BATCH = 4_200_000, 1024
# In the units of `_work_per_world`: about half a second.
_WORK = 5e8
# In this share of the worlds that a search sees, another model is right, so that it cannot live off ours' quirks.
_DOUBTED, _OTHER_MODEL = 0.25, "elo-odm-poisson"
_FEWEST_DRAWS, _MOST_DRAWS, _PICKS_A_BATCH = 64, 2048, 100_000
_WORLDS_A_POOL, _ENDGAME = 2048, 12
_DRAWING_BATCHES, _SAMPLES = 9, 1_000_000
_PEOPLE_IN_A_SAMPLE = 32_768
_PEOPLE_FOR_A_SHARE = 1024
_STREAM_WITH_VIEWS = 2  # Added to the stream, for worlds whose strengths lean towards the pools' views.


def _second_opinion(forecast: Forecast) -> Floats:
    """[team]: what another kind of model would add to each strength."""
    other = forecast.by_model(_OTHER_MODEL if forecast.settings.model == DEFAULT_MODEL else DEFAULT_MODEL)
    gaps = other.model_strengths.strength - forecast.model_strengths.strength
    return np.asarray(gaps - gaps.mean())


class SimulatedPools:
    """With `keep`, the worlds and the rivals' points are held, so that further entries are judged quickly."""

    def __init__(
        self,
        expectations: Expectations,
        stream: int = REPORTING,
        progress: Progress = silently,
        keep: bool = False,
    ) -> None:
        if fault := expectations.field.unaccounted:
            raise InputError.of([fault])
        self.expectations = expectations
        self.field = expectations.field
        self.forecast = self.field.contest.forecast
        self.stream = stream
        self.pools = expectations.pools(stream, progress)
        self._kept: dict[int, Batch] | None = {} if keep and self.runs <= DEFAULT_RUNS else None
        self._line_up: LineUp | None = None

    @cached_property
    def runs(self) -> int:
        """A large field or a long season gets fewer worlds, unless more than the usual number were asked for."""
        asked = self.forecast.settings.runs
        if asked > DEFAULT_RUNS and self.stream == REPORTING:
            return asked
        affordable = round(_WORK / self._work_per_world() / BATCH) * BATCH or BATCH // 2
        most = DEFAULT_RUNS
        if self.stream == CHOOSING:
            # Near the end, a search looks for the few worlds in which a long shot wins.
            most = (8 if self._to_play <= _ENDGAME else 4) * BATCH
            asked = most if asked == DEFAULT_RUNS else asked
        if self.pools[0].has_picks:
            # More worlds would not help, since most of the error then lies between the pools.
            most = min(most, _WORLDS_A_POOL * len(self.pools))
        return min(asked, affordable, BATCH if self.field.contest.tournament.finished else most)

    @cached_property
    def _to_play(self) -> int:
        return sum(not fixture.is_over for fixture in self.field.contest.tournament.fixtures)

    def _work_per_world(self) -> float:
        unknowns = self.expectations.unknowns
        per_entry = 80 if self.field.contest.predicted else 40
        return 40 * (self._to_play + 1) + self.field.size * (
            per_entry + self._matches_stood_in + 60 * len(unknowns.later_bracket)
        )

    @cached_property
    def _draws(self) -> int:
        """For each batch. The fewer picks there are to draw, the more each matters."""
        unknowns = self.expectations.unknowns
        picks = self.field.size * max(self._matches_stood_in + 8 * len(unknowns.later_bracket), 8)
        return power_of_two(np.clip(_PICKS_A_BATCH / picks, _FEWEST_DRAWS, _MOST_DRAWS))

    @cached_property
    def _matches_stood_in(self) -> int:
        fixtures = self.field.contest.tournament.fixtures
        return sum(not fixtures[match.fixture].is_over for match in self.expectations.unknowns.matches)

    def batches(self, progress: Progress = silently) -> Iterator[Batch]:
        size = min(BATCH, power_of_two(max(_CELLS_AT_ONCE / self.field.size, _SMALLEST_BATCH)))
        starts = range(0, self.runs, size)
        for number, start in enumerate(starts):
            progress("Simulating the pool", number / len(starts))
            batch = (self._kept or {}).get(number) or self._batch(
                number, len(starts), min(size, self.runs - start), self._draws
            )
            if self._kept is not None:
                self._kept[number] = batch
            yield batch

    def sample(self, size: int) -> Batch:
        """At most so many worlds, with people's picks drawn anew for almost each. Two sizes share no worlds."""
        worlds = min(size, self.forecast.settings.runs)
        draws = min(worlds, max(_PEOPLE_IN_A_SAMPLE // self.field.size, _FEWEST_DRAWS))
        return self._batch(_SAMPLES + size, 1, worlds, power_of_two(draws))

    def _batch(self, number: int, batches: int, size: int, draws: int) -> Batch:
        seed = (self.forecast.settings.seed, self.stream, _DRAWING_BATCHES, number)
        rng = np.random.default_rng(seed)
        # Both are powers of two, so a batch holds whole pairs of pools, with equally many draws each.
        pools_here = min(max(len(self.pools) >> (batches - 1).bit_length(), 2), draws)
        pool_of_draw = (number * pools_here + np.arange(draws) * pools_here // draws) % len(self.pools)
        draw_of_world = np.arange(size) * draws // size
        views = np.array([self.pools[pool].view for pool in pool_of_draw])
        if self.pools[0].skill_levels is None:
            skill_levels = self.expectations.skills.draw(draws, rng)
        else:  # Whoever drew a good bracket picks good scores too.
            skill_levels = np.array([self.pools[pool].skill_levels for pool in pool_of_draw])
        worlds = self._worlds(number, views[draw_of_world].T, rng)
        return Batch(worlds, draw_of_world, pool_of_draw, views, skill_levels, seed)

    def _worlds(self, number: int, views: Floats, rng: np.random.Generator) -> Worlds:
        """People know something, so teams are a little as the unseen ones think: views[team, world]."""
        forecast, habits = self.forecast, self.field.habits
        teams, size = views.shape
        unseen = sum(person.hides_picks for person in self.field.contestants) / self.field.size
        if not unseen:
            return forecast.simulator(self.stream).batch(number, size)
        knowledge = habits.knowledge * unseen
        errors = strength_errors(forecast.strengths, rng, size)
        # What they know is part of the model's uncertainty, and does not come on top of it.
        variances = np.maximum(np.diag(forecast.strengths.covariance)[:teams], 1e-9)
        left = np.sqrt(np.maximum(1 - (knowledge * self.expectations.common.view_spread) ** 2 / variances, 0))
        errors[:teams] = left[:, None] * errors[:teams] + knowledge * views
        if self.stream == CHOOSING and not forecast.tournament.is_league and not forecast.tournament.started:
            errors[:teams, rng.random(size) < _DOUBTED] += self._other_models_view[:, None]
        return forecast.simulator(self.stream + _STREAM_WITH_VIEWS, errors).batch(number, size)

    @cached_property
    def _other_models_view(self) -> Floats:
        return _second_opinion(self.forecast)

    def line_up(self, mine: Entry | None) -> LineUp:
        """The user's open picks that are empty count as the advised ones."""
        mine = mine and Entry(mine.name, self.expectations.completed(mine.picks))
        if self._line_up and mine:
            return self._line_up.with_mine(mine)
        self._line_up = LineUp(self.expectations, self.pools, mine)
        return self._line_up

    def prospects(self, mine: Entry, progress: Progress = silently) -> Prospects:
        line_up = self.line_up(mine)
        my_points = 0.0
        wins = prizes = Estimate(np.zeros(len(self.pools)), np.zeros(len(self.pools)))
        for batch in self.batches(progress):
            points = line_up.scores(batch)
            my_points += points[self.field.me].sum(dtype=float)
            first_place, prize = (
                Estimate.of(shares[self.field.mine].sum(axis=0), batch.pool_of_world, len(self.pools))
                for shares in line_up.shares(batch, points)
            )
            wins += first_place
            prizes += prize
        exact = self.expectations.my_expected_total(line_up.mine)
        return Prospects(wins, prizes, my_points / wins.worlds.sum() if exact is None else exact)

    def share_with(self, form_field: FormField, item: Pick) -> float:
        """The share of the others, if there are any, who make a pick or can be expected to."""
        if not (entries := [entry for pool in self._others for entry in pool]):
            return 0.0
        with_it = sum(item in form_field.items(entry.picks.get(form_field.key)) for entry in entries)
        stand_ins = self.expectations.match_stand_ins.expected_with(form_field.key, item)
        return with_it / len(entries) + stand_ins / (self.field.size - 1)

    @cached_property
    def _others(self) -> list[list[Entry]]:
        return list(
            map(self.expectations.others, self.pools[: max(_PEOPLE_FOR_A_SHARE // self.field.size, 2)])
        )
