"""Facts about teams that the results settle by themselves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol
from weakref import WeakKeyDictionary

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.contest.facts import NOTHING, YES_OR_NO, Fact
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament
from poolcast.formats.tables import UNKNOWN, TableRanker
from poolcast.formats.worlds import Worlds


class Honour(Protocol):
    """Something that one or more teams end up with, once its `fixtures` are over."""

    @property
    def fixtures(self) -> Sequence[int]: ...

    def holders(self, worlds: Worlds) -> Flags:
        """[team, world]"""


@dataclass(frozen=True)
class GoalRecord:
    """With extra time, and without shoot-outs."""

    fixtures: range
    conceded: bool
    fewest: bool

    def holders(self, worlds: Worlds) -> Flags:
        goals = worlds.goals_in(self.fixtures, self.conceded)
        return np.asarray(goals == (goals.min(axis=0) if self.fewest else goals.max(axis=0)))


@dataclass(frozen=True)
class EarlyLead:
    """First in the table of some matchdays alone, whenever their matches are played."""

    fixtures: tuple[int, ...]

    def holders(self, worlds: Worlds) -> Flags:
        places = _early_table(worlds.tournament, self.fixtures).tables(worlds.goals).places
        return np.asarray(places == 0)


@lru_cache(maxsize=4)
def _early_table(tournament: Tournament, counted: tuple[int, ...]) -> TableRanker:
    fixtures = tournament.fixtures
    left_out = {
        index: replace(fixtures[index], status="void", result=None) for index in tournament.table_fixtures
    }
    early = tournament.with_fixtures(
        {index: void for index, void in left_out.items() if index not in counted}
    )
    last_day = max(filter(None, (fixtures[index].date for index in counted)), default=None)
    by_then = tuple(
        each for each in tournament.deductions if not (last_day and each.day and each.day > last_day)
    )
    return TableRanker(replace(early, deductions=by_then), official=True)


_HOLDERS: WeakKeyDictionary[Worlds, dict[Honour, Flags]] = WeakKeyDictionary()
"""Every team's fact asks for the same array."""


def _is_over(fixtures: Sequence[int], tournament: Tournament) -> bool:
    return all(tournament.fixtures[index].is_over for index in fixtures)


@dataclass(frozen=True, eq=False)
class Holds(Fact):
    team: int
    honour: Honour

    def values(self, worlds: Worlds) -> Ints:
        if worlds.is_real and not _is_over(self.honour.fixtures, worlds.tournament):
            return np.zeros(len(worlds), np.int8)
        known = _HOLDERS.setdefault(worlds, {})
        if self.honour not in known:
            known[self.honour] = self.honour.holders(worlds)
        return np.asarray(known[self.honour][self.team].view(np.int8))

    def possible(self, actual: Actual) -> Sequence[int]:
        return (self.now(actual),) if _is_over(self.honour.fixtures, actual.tournament) else YES_OR_NO


@dataclass(frozen=True, eq=False)
class EndsWithin(Fact):
    """Whether a team ends in some places of its table."""

    team: int
    places: range

    def values(self, worlds: Worlds) -> Ints:
        place = worlds.places[self.team]
        return np.asarray(((place >= self.places.start) & (place < self.places.stop)).view(np.int8))

    def possible(self, actual: Actual) -> Sequence[int]:
        if actual.world.places[self.team, 0] != UNKNOWN:
            return (self.now(actual),)
        return YES_OR_NO if set(actual.possible.places(self.team)) & set(self.places) else (0,)


@dataclass(frozen=True, eq=False)
class LastStage(Fact):
    """How far a team gets: 0 for no knockout round, then one more for each round and for the title."""

    team: int

    def values(self, worlds: Worlds) -> Ints:
        furthest = np.zeros(len(worlds), np.int8)
        for number, stage in enumerate(worlds.tournament.rounds, 1):
            furthest[worlds.seats(stage)[self.team] >= 0] = number
        furthest[worlds.champion == self.team] += 1
        if worlds.is_real:
            furthest[~self._is_known(worlds)] = NOTHING
        return furthest

    def _is_known(self, real: Worlds) -> Flags:
        """[world]"""
        tournament = real.tournament
        is_beaten = np.any([real.loser(index) == self.team for index in tournament.knockouts], axis=0)
        every_seat_known = all(
            (real.sides(index)[side] != UNKNOWN).all() or slot.follows_a_tie
            for index in tournament.knockouts
            for side, slot in enumerate(tournament.fixtures[index].sides)
        )
        has_a_seat = np.any([real.seats(stage)[self.team] >= 0 for stage in tournament.rounds], axis=0)
        return np.asarray(is_beaten | (real.champion != UNKNOWN) | (every_seat_known & ~has_a_seat))

    def possible(self, actual: Actual) -> Sequence[int]:
        now = self.now(actual)
        return range(len(actual.tournament.rounds) + 2) if now == NOTHING else (now,)
