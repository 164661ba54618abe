"""Whether a team wins in a round, and how long a run of picks lasts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.facts import NOTHING, YES_OR_NO, Fact
from poolcast.contest.keys import Team
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds


class _PassOrFail(Fact):
    """In the real world it is NOTHING until it is settled."""

    def possible(self, actual: Actual) -> Sequence[int]:
        now = self.now(actual)
        return YES_OR_NO if now == NOTHING else (now,)


@dataclass(frozen=True, eq=False)
class WinsMatch(_PassOrFail):
    """Of a table."""

    fixture: int
    side: int

    def values(self, worlds: Worlds) -> Ints:
        goals = worlds.score(self.fixture, "90")
        return np.asarray((goals[self.side] > goals[1 - self.side]).view(np.int8))

    def now(self, actual: Actual) -> int:
        result = actual.tournament.fixtures[self.fixture].result
        return int(result.goals_90[self.side] > result.goals_90[1 - self.side]) if result else NOTHING


@dataclass(frozen=True, eq=False)
class WinsTie(_PassOrFail):
    """A team that is not in the stage does not."""

    team: Team
    stage: str

    def values(self, worlds: Worlds) -> Ints:
        deciders = worlds.tournament.knockout[self.stage].deciders
        return np.asarray(np.any([worlds.winner(index) == self.team for index in deciders], axis=0), np.int8)

    def now(self, actual: Actual) -> int:
        world = actual.world
        for index in actual.tournament.knockout[self.stage].deciders:
            if self.team in world.sides(index) and (winner := int(world.winner(index)[0])) != NOTHING:
                return int(winner == self.team)
        return NOTHING if self.team in actual.possible.alive_for[self.stage] else 0


@dataclass(frozen=True, eq=False)
class Regardless(_PassOrFail):
    """Passes or fails whatever the results. It shows only with the round's first, as the pick may yet change."""

    passes: bool
    fixtures: tuple[int, ...]

    def values(self, worlds: Worlds) -> Ints:
        return np.full(len(worlds), self.passes, np.int8)

    def now(self, actual: Actual) -> int:
        fixtures = actual.tournament.fixtures
        return int(self.passes) if any(fixtures[index].result for index in self.fixtures) else NOTHING


_PASSED: WeakKeyDictionary[Worlds, dict[Fact, Ints]] = WeakKeyDictionary()
"""Each hurdle in each world, as bits. Most runs are made of the same few."""


class SoFar(NamedTuple):
    survived: int
    lives: int


@dataclass(frozen=True, eq=False)
class Survived(Fact):
    """How many of the hurdles are behind someone when their last life goes."""

    hurdles: tuple[Fact, ...]
    lives: int

    def values(self, worlds: Worlds) -> Ints:
        passed = _PASSED.setdefault(worlds, {})
        # [defeats, eight worlds]: as bits, where there have been no more than so many.
        within = np.full((self.lives, (len(worlds) + 7) // 8), 255, np.uint8)
        survived = np.zeros(len(worlds), np.uint8)
        for hurdle in self.hurdles:
            if hurdle not in passed:
                passed[hurdle] = np.packbits(hurdle.values(worlds))
            with_one_to_spare = within[:-1].copy()
            within &= passed[hurdle]
            within[1:] |= with_one_to_spare
            if not within[-1].any():
                break
            survived += np.unpackbits(within[-1], count=len(worlds))
        return survived.astype(np.int16)

    def so_far(self, actual: Actual) -> SoFar:
        """Up to the first hurdle that is not settled."""
        lives = self.lives
        for survived, hurdle in enumerate(self.hurdles):
            passed = hurdle.now(actual)
            lives -= passed == 0
            if passed == NOTHING or not lives:
                return SoFar(survived, lives)
        return SoFar(len(self.hurdles), lives)

    def now(self, actual: Actual) -> int:
        return self.so_far(actual).survived

    def possible(self, actual: Actual) -> Sequence[int]:
        survived, lives = self.so_far(actual)
        return range(survived, len(self.hurdles) + 1) if lives else (survived,)
