"""Facts behind bonus questions: modelled, drawn from a rulebook's odds, or left to the user."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.facts import NOTHING, Fact
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds


@dataclass(frozen=True, eq=False)
class Sized(Fact):
    """Has `size` values, and none in the real world until someone records the answer."""

    size: int

    def values(self, worlds: Worlds) -> Ints:
        return np.full(len(worlds), NOTHING, np.int8) if worlds.is_real else self.simulated(worlds)

    def simulated(self, worlds: Worlds) -> Ints:
        """With no model, it earns nothing in any world."""
        return np.full(len(worlds), NOTHING, np.int8)

    def possible(self, actual: Actual) -> Sequence[int]:
        return range(NOTHING, self.size)


@dataclass(frozen=True, eq=False)
class Unmodelled(Sized):
    """Whether a pick is right, where nothing says how likely that is."""

    question: str
    pick: object


@dataclass(frozen=True, eq=False)
class TopScorer(Sized):
    """Whether any of these (team, bit) players scores most, alone or level."""

    players: tuple[tuple[int, int], ...]
    are_beaten: bool = False
    """Whether they all trail someone, with no match left."""

    def possible(self, actual: Actual) -> Sequence[int]:
        if not self.are_beaten:
            return super().possible(actual)
        # After the last match it waits for the official answer, so that no prize rests on the tallies.
        return (NOTHING, 0) if actual.tournament.finished else (0,)

    def simulated(self, worlds: Worlds) -> Ints:
        leaders = worlds.top_scorers.leaders
        return np.asarray(
            np.bitwise_or.reduce([(leaders[team] >> bit) & 1 for team, bit in self.players]), np.int8
        )


@dataclass(frozen=True, eq=False)
class TopTally(Sized):
    def simulated(self, worlds: Worlds) -> Ints:
        return worlds.top_scorers.tally


@dataclass(frozen=True, eq=False)
class TotalGoals(Sized):
    """The last match settles it."""

    def values(self, worlds: Worlds) -> Ints:
        if worlds.is_real and not worlds.tournament.finished:
            return np.full(len(worlds), NOTHING, np.int8)
        return np.asarray(np.minimum(worlds.total_goals, self.size - 1))

    def possible(self, actual: Actual) -> Sequence[int]:
        return (self.now(actual),) if actual.tournament.finished else range(self.size)


@dataclass(frozen=True, eq=False)
class AnswerIsRecorded(Fact):
    """0 from the day on which a question's answer is recorded."""

    question: str

    def values(self, worlds: Worlds) -> Ints:
        return np.full(len(worlds), 0 if self.question in worlds.tournament.answers else NOTHING, np.int8)

    def possible(self, actual: Actual) -> Sequence[int]:
        return (self.now(actual),)


@dataclass(frozen=True, eq=False)
class Drawn(Sized):
    """One of several values, with these chances; what they leave over is NOTHING."""

    question: str
    chances: tuple[float, ...]

    def simulated(self, worlds: Worlds) -> Ints:
        return _values_by_noise(self.chances).take(worlds.noise(self.question))


@lru_cache(maxsize=64)
def _values_by_noise(chances: tuple[float, ...]) -> Ints:
    values = np.searchsorted(np.cumsum(chances), (np.arange(65536) + 0.5) / 65536)
    return np.where(values < len(chances), values, NOTHING).astype(np.int16)


def around(typical: float) -> tuple[list[float], tuple[float, ...]]:
    """Counts near a typical one, and their chances: a bell, a little wider than Poisson's."""
    deviation = np.sqrt(typical + (0.1 * typical) ** 2)
    counts = np.unique(np.linspace(max(typical - 4 * deviation, 0), typical + 4 * deviation, 401).round())
    weights = np.exp(-0.5 * ((counts - typical) / deviation) ** 2)
    return counts.tolist(), tuple((weights / weights.sum()).tolist())
