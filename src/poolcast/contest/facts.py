"""Facts: what a tournament settles, as one small integer in each world.

Every rule pays by a table over a fact's values. The value NOTHING indexes the table's last cell, which is 0.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.interned import WeaklyInterned
from poolcast.files.values import Score
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.structure import TITLE
from poolcast.formats.tables import UNKNOWN
from poolcast.formats.worlds import Basis, Worlds

NOTHING = UNKNOWN
SCORE_BASE = 32
"""A score's value is a number of two digits in this base: the first team's goals, then the second's."""
ANY_SCORE = np.arange(NOTHING, SCORE_BASE * SCORE_BASE)
YES_OR_NO = (0, 1)


class Occurrences(NamedTuple):
    """The worlds in which a fact is not NOTHING."""

    worlds: Ints
    values: Ints


class Fact(metaclass=WeaklyInterned):
    """Declare a subclass with `@dataclass(frozen=True, eq=False)`: equal facts are one object."""

    @abstractmethod
    def values(self, worlds: Worlds) -> Ints:
        """[world]. In the real world, the value that gives the points earned so far."""

    @abstractmethod
    def possible(self, actual: Actual) -> Sequence[int] | Ints:
        """The values that it can still end with: perhaps too many, never too few. One value means settled."""

    def now(self, actual: Actual) -> int:
        return int(self.values(actual.world)[0])

    def is_rare(self, actual: Actual) -> bool:
        """Whether it is NOTHING in most worlds."""
        return False

    def exact_chances(self, forecast: Forecast) -> Floats | None:
        """[value], where a score grid gives them. None where it takes a simulation."""
        return None

    def occurrences(self, worlds: Worlds) -> Occurrences:
        values = self.values(worlds)
        where = np.flatnonzero(values != NOTHING)
        return Occurrences(where, values[where])


def score_value(score: Score) -> int:
    first, second = score
    return first * SCORE_BASE + second


def _score_values(goals: Ints) -> Ints:
    """[world], from goals[side, world]."""
    capped = np.minimum(goals, np.int8(SCORE_BASE - 1))
    return np.asarray(np.maximum(capped[0] * np.int16(SCORE_BASE) + capped[1], np.int16(NOTHING)))


def _by_score_value(grid: Floats) -> Floats:
    """[score's value]"""
    kept = grid[:SCORE_BASE, :SCORE_BASE]
    chances = np.zeros((len(kept), SCORE_BASE))
    chances[:, : len(kept)] = kept
    return chances.ravel()


def _yes_or_no(flags: Flags) -> Ints:
    return flags.view(np.int8)


@dataclass(frozen=True, eq=False)
class Settled(Fact):
    """Something known, or never to be known, in every world alike."""

    value: int

    def values(self, worlds: Worlds) -> Ints:
        return np.full(len(worlds), self.value, np.int8)

    def possible(self, actual: Actual) -> Sequence[int]:
        return (self.value,)


@dataclass(frozen=True, eq=False)
class MatchScore(Fact):
    match: int
    basis: Basis

    def values(self, worlds: Worlds) -> Ints:
        return _score_values(worlds.score(self.match, self.basis))

    def now(self, actual: Actual) -> int:
        return super().now(actual) if actual.tournament.fixtures[self.match].result else NOTHING

    def possible(self, actual: Actual) -> Sequence[int] | Ints:
        return (self.now(actual),) if actual.tournament.fixtures[self.match].is_over else ANY_SCORE[1:]

    def exact_chances(self, forecast: Forecast) -> Floats | None:
        grid = forecast.coming_grid(self.match, self.basis)
        return None if grid is None else _by_score_value(grid)


@dataclass(frozen=True, eq=False)
class MeetingScore(Fact):
    """The score if two teams meet in a stage, and NOTHING if not. With `seat`, the first must sit there."""

    stage: str
    first: int
    second: int
    basis: Basis
    seat: int | None

    def occurrences(self, worlds: Worlds) -> Occurrences:
        seats = worlds.seats(self.stage)
        seat = seats[self.first]
        meet = (seat ^ seats[self.second]) == 1
        if self.seat is not None:
            meet &= seat == self.seat
        (where,) = meet.nonzero()
        return Occurrences(
            where, _score_values(worlds.seat_scores(self.stage, seat[where], where, self.basis))
        )

    def values(self, worlds: Worlds) -> Ints:
        occurring = self.occurrences(worlds)
        values = np.full(len(worlds), NOTHING, np.int16)
        values[occurring.worlds] = occurring.values
        return values

    def now(self, actual: Actual) -> int:
        return NOTHING if self.is_rare(actual) else super().now(actual)

    def is_rare(self, actual: Actual) -> bool:
        stage = actual.tournament.by_stage[self.stage]
        return not any(match in stage for match in actual.meetings(self.first, self.second))

    def possible(self, actual: Actual) -> Sequence[int] | Ints:
        for match in actual.tournament.knockout[self.stage].deciders:
            if actual.possible.can_meet(self.first, self.second, match):
                return (self.now(actual),) if actual.tournament.fixtures[match].is_over else ANY_SCORE
        return (NOTHING,)

    def exact_chances(self, forecast: Forecast) -> Floats | None:
        actual = forecast.actual
        deciders = actual.tournament.knockout[self.stage].deciders
        match = next((match for match in actual.meetings(self.first, self.second) if match in deciders), None)
        if match is None or self.seat not in (None, actual.world.seats(self.stage)[self.first, 0]):
            return None
        if (grid := forecast.coming_grid(match, self.basis)) is None:
            return None
        return _by_score_value(grid if actual.pairing(match) == (self.first, self.second) else grid.T)


@dataclass(frozen=True, eq=False)
class Placed(Fact):
    """Whether each of these (team, place) pairs is so in the final group tables."""

    placings: tuple[tuple[int, int], ...]

    def values(self, worlds: Worlds) -> Ints:
        return _yes_or_no(
            np.logical_and.reduce([worlds.places[team] == place for team, place in self.placings])
        )

    def possible(self, actual: Actual) -> Sequence[int]:
        known = [(actual.world.places[team, 0], place) for team, place in self.placings]
        if any(real not in (UNKNOWN, place) for real, place in known):
            return (0,)
        return (1,) if all(real == place for real, place in known) else YES_OR_NO


@dataclass(frozen=True, eq=False)
class GroupPlace(Fact):
    team: int

    def values(self, worlds: Worlds) -> Ints:
        return np.asarray(worlds.places[self.team])

    def possible(self, actual: Actual) -> Sequence[int]:
        if (now := self.now(actual)) != UNKNOWN:
            return (now,)
        # A place that is certain is still not paid until the table is final.
        places = actual.possible.places(self.team)
        return places if len(places) > 1 else (NOTHING, *places)


@dataclass(frozen=True, eq=False)
class Reaches(Fact):
    """Whether a team plays in a stage (or in one seat of it), or for `winner` takes the title."""

    team: int
    stage: str
    seat: int | None = None

    def values(self, worlds: Worlds) -> Ints:
        if self.stage == TITLE:
            return _yes_or_no(worlds.champion == self.team)
        seat = worlds.seats(self.stage)[self.team]
        return _yes_or_no(seat >= 0 if self.seat is None else seat == self.seat)

    def possible(self, actual: Actual) -> Sequence[int]:
        if self.now(actual):
            return (1,)
        if self.stage == TITLE:
            alive = self.team in actual.possible.title_contenders
        else:
            alive = (
                self.team in actual.possible.alive_for[self.stage]
                and actual.world.seats(self.stage)[self.team, 0] < 0
            )
        return YES_OR_NO if alive else (0,)


@dataclass(frozen=True, eq=False)
class Finish(Fact):
    """A team's place on the podium from 0, or NOTHING."""

    team: int

    def values(self, worlds: Worlds) -> Ints:
        places = np.arange(1, len(worlds.podium) + 1, dtype=np.int8)[:, None]
        return np.asarray(((worlds.podium == self.team) * places).sum(axis=0, dtype=np.int8) - 1)

    def possible(self, actual: Actual) -> Sequence[int]:
        if (now := self.now(actual)) != NOTHING:
            return (now,)
        return [
            NOTHING,
            *(place for place, teams in enumerate(actual.possible.podium_contenders) if self.team in teams),
        ]


@dataclass(frozen=True, eq=False)
class HowMany(Fact):
    """How many of some yes-or-no facts hold."""

    facts: tuple[Fact, ...]

    def values(self, worlds: Worlds) -> Ints:
        return np.asarray(np.sum([fact.values(worlds) for fact in self.facts], axis=0, dtype=np.int8))

    def possible(self, actual: Actual) -> Sequence[int]:
        each = [fact.possible(actual) for fact in self.facts]
        return range(sum(map(min, each)), sum(map(max, each)) + 1)
