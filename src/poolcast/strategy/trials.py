"""Trying changes to the user's entry against simulated pools, quickly: only the bets that differ are settled."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.bets import Bet
from poolcast.contest.facts import Fact
from poolcast.contest.keys import BracketKey, Key, MatchKey
from poolcast.contest.picks import Crowd, Entry, Picks
from poolcast.contest.scorer import Points
from poolcast.field.simulated_pools import Estimate, SimulatedPools
from poolcast.field.tally import POINTS, Measure
from poolcast.formats.worlds import Worlds
from poolcast.strategy.goals import ExactGoal, Goal, SmoothGoal

_MOST_FACTS_FOR_EXACT = 12
_SOFTNESS = 0.1  # As a share of the spread of the gap to the best rival.
# Points and two tie-breaks are packed into one whole number, which a float holds exactly.
_POINT_PARTS, _TIE_BREAK_RANGE, _TIE_BREAKS_PACKED = 1000, 2**14, 2
_MOST_BATCHES = 8
_FACTS_KEPT = 192
_WORK_OF_A_TRIAL = 3


@dataclass(frozen=True, eq=False)
class Trial:
    picks: Picks
    merit: Floats  # [world]
    gains: Points  # [world]

    @cached_property
    def value(self) -> float:
        return float(self.gains.mean(dtype=float))


class Trials:
    """The user's bets are made against the average `crowd`, and leave the rivals' points as they are."""

    def __init__(self, pools: SimulatedPools, crowd: Crowd, entry: Entry, objective: str) -> None:
        field = pools.field
        self.contest = field.contest
        self._crowd = crowd
        self._pools = len(pools.pools)
        batches = list(islice(pools.batches(), _MOST_BATCHES))
        self._worlds = Worlds.join([batch.worlds for batch in batches])
        self._pool_of_world = np.concatenate([batch.pool_of_world for batch in batches])
        self._values = lru_cache(_FACTS_KEPT)(self._settle)
        self._readers_keys = [
            key for key in entry.picks if any(question.reads_entry for question in self.contest.readers(key))
        ]
        self.is_exact = self._undecided(pools, entry) <= _MOST_FACTS_FOR_EXACT
        self.work = 0.0
        """A count of what has been done, which takes the place of a clock so that results repeat."""
        line_up = pools.line_up(entry)
        merit = np.zeros((field.size, len(self._worlds)))
        self._scales: list[tuple[Measure, float, float]] = []
        for measure, sign, weight in self._measures():
            scores = np.hstack([line_up.scores(batch, measure) for batch in batches])
            steps = _POINT_PARTS if measure == POINTS else _TIE_BREAK_RANGE // 8 // max(abs(scores).max(), 1)
            steps = steps or _TIE_BREAK_RANGE / 8 / abs(scores).max()
            self._scales.append((measure, sign * steps, weight))
            merit += np.rint(scores * np.float64(sign * steps)) * weight
        assert field.me is not None
        partners = merit[[number for number in field.mine if number != field.me]]
        is_rival = ~np.isin(np.arange(field.size), field.mine)
        if objective == "prize" and (is_rival & field.may_take_prizes).any():
            is_rival &= field.may_take_prizes
        self._goal = self._goal_for(objective, merit[field.me], merit[is_rival], partners)
        self.start = Trial(entry.picks, merit[field.me].copy(), self._goal.gains(merit[field.me]))

    def _undecided(self, pools: SimulatedPools, entry: Entry) -> int:
        """How many facts that earn the user points are still to be settled."""
        unknowns = pools.expectations.unknowns
        facts = {pick_bet.bet.fact for pick_bet in self.contest.pick_bets(entry, self._crowd)}
        later = {
            match.fixture for match in unknowns.matches if match.fixture not in self.contest.actual.pairings
        }
        undecided = sum(len(fact.possible(self.contest.actual)) > 1 for fact in facts)
        return undecided + len(later) + sum(form_field.count or 1 for form_field in unknowns.later_bracket)

    def _measures(self) -> list[tuple[Measure, int, float]]:
        """Each with its sign and its weight in the merit."""
        breakers = [
            breaker for breaker in self.contest.tie_breakers if self.is_exact and not breaker.wins_rounds
        ]
        signed = [(POINTS, self.contest.sign), *((Measure(b), b.sign) for b in breakers[:_TIE_BREAKS_PACKED])]
        return [
            (measure, sign, float(_TIE_BREAK_RANGE ** (len(signed) - 1 - rank)))
            for rank, (measure, sign) in enumerate(signed)
        ]

    def _goal_for(self, objective: str, mine: Floats, rivals: Floats, partners: Floats) -> Goal:
        prizes = self.contest.rules.prizes if objective == "prize" else [1.0]
        if self.is_exact:
            return ExactGoal(rivals, partners, prizes)
        return SmoothGoal(
            rivals, partners, prizes, _SOFTNESS * max(float((mine - rivals.max(axis=0)).std()), 1)
        )

    def _settle(self, fact: Fact) -> Ints:
        return fact.values(self._worlds)

    def _touched(self, changed: set[Key], before: Picks, after: Picks) -> Iterable[Key]:
        """The keys whose bets may differ."""
        if any(isinstance(key, BracketKey) for key in changed):
            return before.keys() | after.keys()
        twins = {twin for key in changed if isinstance(key, MatchKey) for twin in (key.score, key.outcome)}
        return {*changed, *twins, *self._readers_keys}

    def _bets(self, picks: Picks, keys: Iterable[Key]) -> list[Counter[Bet]]:
        """For each measure."""
        whole, part = Entry("", picks), Entry("", {key: picks[key] for key in keys if key in picks})
        pick_bets = [bet for key in part.picks for bet in self.contest.pick_bets_of(key, whole, self._crowd)]
        return [Counter(measure.bets(part, pick_bets)) for measure, _, _ in self._scales]

    def tried(self, base: Trial, picks: Picks) -> Trial:
        keys = self._touched(changed_keys(base.picks, picks), base.picks, picks)
        merit = base.merit.copy()
        for (_, steps, weight), taken, dropped in zip(
            self._scales, self._bets(picks, keys), self._bets(base.picks, keys), strict=True
        ):
            taken.subtract(dropped)
            for bet, times in taken.items():
                if times:
                    pays = np.rint(bet.pays.points * np.float64(steps)) * (weight * times)
                    merit += pays.take(self._values(bet.fact))
                    self.work += 1
        self.work += _WORK_OF_A_TRIAL + len(list(keys)) / 20
        return Trial(picks, merit, self._goal.gains(merit))

    def gain(self, before: Trial, after: Trial) -> Estimate:
        return Estimate.of((after.gains - before.gains).astype(float), self._pool_of_world, self._pools)


def changed_keys(before: Picks, after: Picks) -> set[Key]:
    return {key for key, _ in before.items() ^ after.items()}
