"""Trying changes to the user's entry against simulated pools, quickly: only the bets that differ are settled."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.bets import Bet
from poolcast.contest.changes import touched_keys
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key
from poolcast.contest.picks import Entry, Picks
from poolcast.contest.scorer import Points
from poolcast.field.batch import Batch
from poolcast.field.line_up import LineUp
from poolcast.field.prospects import Estimate
from poolcast.field.scored_entries import POINTS, Measure
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.formats.worlds import Worlds
from poolcast.simulation.simulator import BATCH
from poolcast.strategy.aims import Aim, ExactAim, Opposition, SmoothAim
from poolcast.strategy.later_rounds import SeasonAim, separable_round

_MOST_FACTS_FOR_EXACT = 12
_SOFTNESS = 0.1  # As a share of the spread of the gap to the best rival.
# Points and two tie-breaks are packed into one whole number, which a float holds exactly.
_STEPS_A_POINT, _TIE_BREAK_RANGE, _TIE_BREAKS_PACKED = 1000, 2**14, 2
_MOST_BATCHES, _FACTS_KEPT = 8, 384
_WORLDS_OF_A_ROUND, _RUNS_OF_THE_REST = BATCH, 256
_WORLDS_AT_ONCE = 1024  # Few enough to stay in the processor's cache.
# Work is counted in bets settled.
_WORK_OF_A_TRIAL, _WORK_OF_A_KEY, _WORK_OF_A_PREDICTED_STAGE = 3, 0.2, 20


@dataclass(frozen=True, eq=False)
class Trial:
    picks: Picks
    merit: Floats  # [world]
    gains: Points  # [world]
    bets: dict[frozenset[Key], list[Counter[Bet]]] = field(default_factory=dict)
    """Under the keys that the latest change to it touched. The next often touches the same."""

    @cached_property
    def value(self) -> float:
        return float(self.gains.mean(dtype=float))


def best_first(trials: Iterable[Trial]) -> list[Trial]:
    """Each once. Those of equal value keep their order, so that a search repeats."""
    return sorted(dict.fromkeys(trials), key=lambda trial: -trial.value)


class _Scale(NamedTuple):
    """How a measure counts in the merit."""

    measure: Measure
    steps: float
    """For each of its points; negative where fewer are better."""
    step_size: float

    def merit(self, scores: Points) -> Floats:
        return np.asarray(np.rint(scores * np.float64(self.steps)) * self.step_size)


class _Setting(NamedTuple):
    """What changes are tried in."""

    batches: list[Batch]
    merit: Floats
    """[world]: the user's, before any change."""
    aim: Aim


def _settled(batches: list[Worlds], fact: Fact) -> Ints:
    return np.concatenate([fact.values(worlds) for worlds in batches])


class Trials:
    """The user's bets are made against the average crowd, and leave the rivals' points as they are."""

    def __init__(
        self, pools: SimulatedPools, expectation: ExpectedPoints, entry: Entry, objective: str
    ) -> None:
        self.field = field = pools.field
        self.contest = field.contest
        self.work = 0.0
        """A count of what has been done, which takes the place of a clock so that results repeat."""
        self._expectation = expectation
        self._pools = pools
        self._prizes = self.contest.rules.prizes if objective == "prize" else [1.0]
        self._is_rival = ~np.isin(np.arange(field.size), field.mine)
        if objective == "prize" and (self._is_rival & field.may_take_prizes).any():
            self._is_rival &= field.may_take_prizes
        undecided, due = self._undecided(pools, entry), separable_round(self.contest, entry.picks)
        self.is_exact = undecided <= _MOST_FACTS_FOR_EXACT
        has_a_round_after = 0 < 2 * len(due) <= undecided
        self.is_one_round = has_a_round_after and not self.is_exact and len(field.mine) == 1
        """Whether only the round that is due is played out in each world, and the rest is a curve."""
        line_up = pools.line_up(entry)
        self._scales = self._scales_for(line_up)
        setting = self._one_round(line_up, due) if self.is_one_round else self._to_the_end(line_up)
        self._aim = setting.aim
        self._values = lru_cache(_FACTS_KEPT)(partial(_settled, [batch.worlds for batch in setting.batches]))
        self._pool_of_world = np.concatenate([batch.pool_of_world for batch in setting.batches])
        self.start = Trial(entry.picks, setting.merit, self._aim.gains(setting.merit))

    def _one_round(self, line_up: LineUp, due: frozenset[int]) -> _Setting:
        (scale,), me, this_round = self._scales, self.field.mine[0], Measure(fixtures=due)
        batch, seasons = self._pools.sample(_WORLDS_OF_A_ROUND), self._pools.sample(_RUNS_OF_THE_REST)
        rest = line_up.with_unforecast(seasons, line_up.scores(seasons)) - line_up.scores(seasons, this_round)
        now = scale.merit(line_up.scores(batch, this_round))
        aim = SeasonAim(
            now.astype(np.float32), scale.merit(rest).astype(np.float32), me, self._is_rival, self._prizes
        )
        return _Setting([batch], now[me].copy(), aim)

    def _to_the_end(self, line_up: LineUp) -> _Setting:
        batches = self._batches
        sides = (side for batch in batches for side in self._sides(line_up, batch))
        mine, oppositions = zip(*sides, strict=True)
        merit = np.hstack(mine)
        return _Setting(batches, merit, self._aim_for(merit, Opposition.join(oppositions)))

    @cached_property
    def _batches(self) -> list[Batch]:
        return list(islice(self._pools.batches(), _MOST_BATCHES))

    def _undecided(self, pools: SimulatedPools, entry: Entry) -> int:
        """How many facts that earn the user points are still to be settled."""
        unknowns, actual = pools.expectations.unknowns, self.contest.actual
        facts = {pick_bet.bet.fact for pick_bet in self.contest.pick_bets(entry, self._expectation.crowd)}
        later = {match.fixture for match in unknowns.matches if match.fixture not in actual.pairings}
        undecided = sum(len(fact.possible(actual)) > 1 for fact in facts)
        return undecided + len(later) + sum(form_field.count or 1 for form_field in unknowns.later_bracket)

    def _scales_for(self, line_up: LineUp) -> list[_Scale]:
        """Far from the end, tie-breaks matter too little to be worth their time."""
        breakers = [
            breaker for breaker in self.contest.tie_breakers if self.is_exact and not breaker.wins_rounds
        ]
        steps = {POINTS: self.contest.sign * float(_STEPS_A_POINT)}
        for breaker in breakers[:_TIE_BREAKS_PACKED]:
            highest = float(abs(line_up.scores(self._batches[0], Measure(breaker))).max())
            room = _TIE_BREAK_RANGE / 8 / max(highest, 1)
            steps[Measure(breaker)] = breaker.sign * (int(room) or room)
        return [
            _Scale(measure, steps[measure], float(_TIE_BREAK_RANGE**later))
            for later, measure in enumerate(reversed(steps))
        ]

    def _sides(self, line_up: LineUp, batch: Batch) -> Iterator[tuple[Floats, Opposition]]:
        """The user's merit [world], and the others', for a few worlds at a time."""
        field = self.field
        *tie_breaks, by_points = self._scales
        points = line_up.with_unforecast(batch, line_up.scores(batch))
        tie_break_scores = {scale: line_up.scores(batch, scale.measure) for scale in tie_breaks}
        for start in range(0, len(batch.worlds), _WORLDS_AT_ONCE):
            worlds = slice(start, start + _WORLDS_AT_ONCE)
            merit = by_points.merit(points[:, worlds])
            for scale, scores in tie_break_scores.items():
                merit += scale.merit(scores[:, worlds])
            yield (
                merit[field.me].copy(),
                Opposition.of(merit[self._is_rival], merit[field.partners], len(self._prizes)),
            )

    def _aim_for(self, mine: Floats, opposition: Opposition) -> Aim:
        if self.is_exact:
            return ExactAim(opposition, self._prizes)
        spread = max(float((mine - opposition.best_rivals[0]).std()), 1)
        return SmoothAim(opposition, self._prizes, _SOFTNESS * spread)

    def _bets(self, picks: Picks, keys: Collection[Key]) -> list[Counter[Bet]]:
        """For each scale."""
        whole, part = Entry("", picks), Entry("", {key: picks[key] for key in keys if key in picks})
        pick_bets = self.contest.pick_bets(whole, self._expectation.crowd, part.picks)
        return [Counter(scale.measure.bets(part, pick_bets)) for scale in self._scales]

    def _paid(self, fact: Fact, bets: Mapping[Bet, int], scale: _Scale) -> Floats:
        """[world]: by bets on one fact, each taken so many times."""
        table = np.zeros(max(len(bet.pays.points) for bet in bets))
        for bet, times in bets.items():
            table[: len(bet.pays.points)] += times * scale.merit(bet.pays.points)
        paid = table.take(self._values(fact), mode="wrap")
        if self.is_one_round:
            # A pick's average is known exactly, so only its ups and downs are left to the worlds.
            expected = sum(times * self._expectation.expected(bet) for bet, times in bets.items())
            paid += expected * scale.steps - paid.mean()
        return paid

    def tried(self, base: Trial, picks: Picks) -> Trial:
        keys = frozenset(touched_keys(self.contest, base.picks, picks))
        if keys not in base.bets:
            base.bets.clear()
            base.bets[keys] = self._bets(base.picks, keys)
        merit = base.merit.copy()
        for scale, taken, dropped in zip(self._scales, self._bets(picks, keys), base.bets[keys], strict=True):
            taken.subtract(dropped)
            by_fact: dict[Fact, dict[Bet, int]] = defaultdict(dict)
            for bet, times in taken.items():
                if times:
                    by_fact[bet.fact][bet] = times
                    self.work += 1
            for fact, bets in by_fact.items():
                merit += self._paid(fact, bets, scale)
        self.work += _WORK_OF_A_TRIAL + _WORK_OF_A_KEY * len(keys)
        self.work += _WORK_OF_A_PREDICTED_STAGE * len(self.contest.predicted)
        return Trial(picks, merit, self._aim.gains(merit))

    def gain(self, before: Trial, after: Trial) -> Estimate:
        return Estimate.of(self._gains(before, after), self._pool_of_world, len(self._pools.pools))

    def beats_the_noise(self, before: Trial, after: Trial) -> bool:
        if after.value <= before.value or self.is_exact:
            return after.value > before.value
        gains = self._gains(before, after)
        return bool(gains.mean() > gains.std() / np.sqrt(len(gains)))

    def _gains(self, before: Trial, after: Trial) -> Floats:
        """[world]. Where the average of the points is exact, what merely follows them is no noise."""
        gains = (after.gains - before.gains).astype(float)
        if self.is_one_round:
            swings = after.merit - before.merit
            swings -= swings.mean()
            gains -= swings * (swings @ gains) / max(swings @ swings, 1)
        return gains
