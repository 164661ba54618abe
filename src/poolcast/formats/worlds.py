"""A batch of whole tournaments in small integer arrays. The last axis is always the world."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.formats.structure import (
    FINAL,
    PODIUM,
    TABLE_STAGE,
    THIRD_PLACE,
    TITLE,
    Slot,
    Tournament,
    seat_of,
)
from poolcast.formats.table_scores import TableScores
from poolcast.formats.tables import UNKNOWN, Tables, loser_of, occupant

Basis = Literal["90", "120", "shoot_out"]
_ARRAYS = (
    "table_codes",
    "order",
    "places",
    "points",
    "tie_sides",
    "tie_goals",
    "tie_winners",
    "extra",
    "penalties",
    "salt",
)


class TopScorers(NamedTuple):
    tally: Ints  # [world]: the best
    leaders: Ints  # [team, world]: as bits, the named players who have it


class GoalDealer(Protocol):
    def leaders(self, team_goals: Ints, noise: Sequence[Ints]) -> TopScorers:
        """From team_goals[team, world]."""


@dataclass(frozen=True, eq=False)
class Worlds:
    """Simulated worlds are complete, but for void matches. In the real one, whatever is not settled is UNKNOWN.

    Table fixtures and knockout fixtures are kept apart, so they are read through `sides`, `score` and `winner`.
    """

    tournament: Tournament
    table_scores: TableScores
    table_codes: Ints  # [simulated table fixture, world]
    order: Ints  # [table row, world]: the team there
    places: Ints  # [team, world]: its place in its table, from 0
    points: Ints  # [team, world]: its points in its table; in the real world, so far
    tie_sides: Ints  # [side, knockout fixture, world]
    tie_goals: Ints  # [side, knockout fixture, world], after 90 minutes
    tie_winners: Ints  # [knockout fixture, world]: of the whole tie
    extra: Ints  # [side, knockout fixture, world], scored within extra time
    penalties: Ints  # [side, knockout fixture, world]
    salt: Ints  # [world], random bits for what is drawn later
    top_scorer_model: GoalDealer | None = None
    is_real: bool = False
    _seats: dict[str, Ints] = field(default_factory=dict, init=False, repr=False)
    _by_seat: dict[tuple[str, Basis, int], Ints] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def before_knockouts(
        cls, tournament: Tournament, scores: TableScores, codes: Ints, tables: Tables, salt: Ints
    ) -> "Worlds":
        """With these scores and tables, and nothing yet known of the knockouts."""
        shape = 2, len(tournament.knockouts), len(salt)
        return cls(
            tournament,
            scores,
            codes,
            tables.order,
            tables.places,
            tables.record["points"].astype(np.int16, copy=False),
            tie_sides=np.full(shape, UNKNOWN, np.int8),
            tie_goals=np.full(shape, UNKNOWN, np.int8),
            tie_winners=np.full(shape[1:], UNKNOWN, np.int8),
            extra=np.zeros(shape, np.int8),
            penalties=np.zeros(shape, np.int8),
            salt=salt,
        )

    def __len__(self) -> int:
        return len(self.salt)

    def take(self, which: Ints | slice) -> "Worlds":
        return replace(self, **{name: getattr(self, name)[..., which] for name in _ARRAYS})

    @staticmethod
    def join(batches: Iterable["Worlds"], size: int | None = None) -> "Worlds":
        """The worlds of all the batches. Given their `size` in all, each batch is copied as it comes and let go."""
        if size is None:
            batches = list(batches)
            size = sum(map(len, batches))
        arrays: dict[str, Any] = {}
        start = 0
        for batch in batches:
            for name in _ARRAYS:
                part = getattr(batch, name)
                if not start:
                    arrays[name] = np.empty((*part.shape[:-1], size), part.dtype)
                arrays[name][..., start : start + len(batch)] = part
            start += len(batch)
        return replace(batch, **arrays)

    def tie_row(self, fixture: int) -> int:
        """Where a knockout fixture stands in the arrays that only knockouts have."""
        return self.tournament.knockouts.index(int(fixture))

    def sides(self, fixtures: int | range) -> Ints:
        """[side, world] for one fixture, or [side, fixture, world] for several: the teams."""
        if isinstance(fixtures, range):
            return np.stack([self.sides(fixture) for fixture in fixtures], axis=1)
        if fixtures in self.tournament.knockouts:
            return self.tie_sides[:, self.tie_row(fixtures)]
        teams = [[slot.index] for slot in self.tournament.fixtures[fixtures].sides]
        return np.broadcast_to(np.array(teams, np.int8), (2, len(self)))

    def winner(self, fixture: int) -> Ints:
        """[world]: who wins the tie that a knockout fixture belongs to."""
        return np.asarray(self.tie_winners[self.tie_row(fixture)])

    def loser(self, fixture: int) -> Ints:
        """[world]"""
        return loser_of(self.sides(fixture), self.winner(fixture))

    def occupant(self, slot: Slot, thirds: Mapping[int, Ints]) -> Any:
        """The team that fills a slot in each world, or in all alike, from the tables and the ties before it."""
        start = self.tournament.knockouts.start
        if slot.follows_a_tie:
            slot = slot._replace(index=slot.index - start)
        return occupant(slot, self.order, thirds, self.tie_sides.swapaxes(0, 1), self.tie_winners)

    @property
    def goals(self) -> Ints:
        """[side, fixture, world], after 90 minutes. It is built anew each time, so prefer `score`."""
        return np.concatenate([self.table_scores.all(self.table_codes), self.tie_goals], axis=1)

    def score(self, fixtures: int | slice, basis: Basis) -> Ints:
        """[side, …, world]: the goals that count under a basis."""
        if isinstance(fixtures, slice):
            chosen = range(len(self.tournament.fixtures))[fixtures]
            return np.stack([self.score(fixture, basis) for fixture in chosen], axis=1)
        if fixtures < self.tournament.knockouts.start:
            return self.table_scores.of(fixtures, self.table_codes)
        return self._tie_score((slice(None), self.tie_row(fixtures)), basis)

    def _tie_score(self, where: Any, basis: Basis) -> Ints:
        """The goals at an index into [side, knockout fixture, world]."""
        goals = self.tie_goals[where]
        if basis != "90":
            goals = goals + self.extra[where]
        return np.asarray(goals + self.penalties[where] if basis == "shoot_out" else goals)

    def seats(self, stage: str) -> Ints:
        """[team, world]: its seat in a knockout stage, or UNKNOWN if it is not there.

        A tie of two legs has its sides as in the second.
        """
        if stage not in self._seats:
            # One spare row takes the writes for unknown teams.
            seats = np.full((len(self.tournament.teams) + 1, len(self)), UNKNOWN, np.int8)
            for tie, fixture in enumerate(self.tournament.knockout[stage].deciders):
                for side, teams in enumerate(self.sides(fixture)):
                    seats.ravel()[self._cells(teams)] = seat_of(tie, side)
            self._seats[stage] = seats[:-1]
        return self._seats[stage]

    def _cells(self, teams: Ints) -> Ints:
        """Where each world's team stands in a flattened [team, world]."""
        return np.asarray(teams.astype(np.intp) * len(self) + np.arange(len(self)))

    def reached(self, stage: str) -> Flags:
        """[team, world]: whether the team plays in that stage, or for `winner` takes the title."""
        if stage == TITLE:
            everyone = np.arange(len(self.tournament.teams), dtype=np.int8)[:, None]
            return np.asarray(self.champion == everyone)
        return np.asarray(self.seats(stage) >= 0)

    def got_to(self, stage: str) -> Flags:
        """As `reached`, but also true for a team that a bye takes past the stage."""
        rounds = self.tournament.rounds
        onward = rounds[rounds.index(stage) :] if stage in rounds else (stage,)
        return np.asarray(np.logical_or.reduce([self.reached(later) for later in onward]))

    @property
    def champion(self) -> Ints:
        """[world]. UNKNOWN where the tournament has none."""
        return np.asarray(self.podium[0])

    @cached_property
    def podium(self) -> Ints:
        """[place, world]: champion, runner-up and, in a league or where they play for it, third and fourth."""
        knockout = self.tournament.knockout
        if not self.tournament.has_champion:
            return np.full((2, len(self)), UNKNOWN, np.int8)
        if not knockout:
            return self.order[: len(PODIUM)]
        deciders = [knockout[stage].deciders[0] for stage in (FINAL, THIRD_PLACE) if stage in knockout]
        return np.stack([teams for last in deciders for teams in (self.winner(last), self.loser(last))])

    def team_scores(self, team: int, basis: Basis, stages: Sequence[str]) -> tuple[Ints, Ints]:
        """Goals for and against a team in each match it can play, [match, world]; UNKNOWN if it does not."""
        rows = []
        for stage in stages:
            if stage == TABLE_STAGE:
                for index in self.tournament.table_fixtures:
                    home, away = self.tournament.fixtures[index].sides
                    if team in (home.index, away.index):
                        goals = self.score(index, basis)
                        rows.append(goals if team == home.index else goals[::-1])
                continue
            seat = self.seats(stage)[team]
            there = np.flatnonzero(seat >= 0)
            for leg in (1, 2) if self.tournament.has_two_legs(stage) else (0,):
                row = np.full((2, len(self)), UNKNOWN, np.int8)
                row[:, there] = self.seat_scores(stage, seat[there], there, basis, leg)
                rows.append(row)
        scored, conceded = np.stack(rows, axis=1)
        return scored, conceded

    def seat_scores(self, stage: str, seat: Ints, worlds: Ints, basis: Basis, leg: int = 0) -> Ints:
        """[its own or its opponent's, world]: the goals of whoever holds `seat` in each of the chosen worlds.

        They are those of the deciding match, unless `leg` is 1.
        """
        if (stage, basis, leg) not in self._by_seat:
            knockout = self.tournament.knockout[stage]
            first_row = self.tie_row((knockout.fixtures if leg == 1 else knockout.deciders).start)
            rows = slice(first_row, first_row + len(knockout.deciders))
            goals = self._tie_score((slice(None, None, -1 if leg == 1 else 1), rows), basis)
            # [own or opponent's, tie, side, world], in which a tie's two sides are two seats.
            both = np.stack([goals, goals[::-1]]).swapaxes(1, 2)
            self._by_seat[stage, basis, leg] = both.reshape(2, -1)
        return np.asarray(self._by_seat[stage, basis, leg].take(seat * np.intp(len(self)) + worlds, axis=1))

    @cached_property
    def team_goals(self) -> Ints:
        """[team, world]: all that it scores."""
        return self.goals_in(range(len(self.tournament.fixtures)))

    def goals_in(self, fixtures: range, conceded: bool = False) -> Ints:
        """[team, world]: the goals that it scores or concedes, with extra time and without shoot-outs."""
        # One spare row takes the writes for unknown teams.
        totals = np.zeros((len(self.tournament.teams) + 1, len(self)), np.int16)
        for index in fixtures:
            fixture = self.tournament.fixtures[index]
            if fixture.status == "void" or (self.is_real and not fixture.result):
                continue
            score = self.score(index, "120")
            for side, goals in enumerate(score[::-1] if conceded else score):
                if fixture.in_table:
                    totals[fixture.sides[side].index] += goals
                else:
                    totals.ravel()[self._cells(self.sides(index)[side])] += goals
        return totals[:-1]

    @cached_property
    def total_goals(self) -> Ints:
        """[world]: with extra time and without shoot-outs."""
        total = np.zeros(len(self), np.int16)
        for index in range(len(self.tournament.fixtures)):
            first, second = self.score(index, "120")
            total += np.maximum(first + second, 0)
        return total

    def noise(self, name: str) -> Ints:
        """A uniform 16-bit number for each world: always the same for a name, independent between names."""
        mixed = (self.salt ^ np.uint64(zlib.crc32(name.encode()))) * np.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
        return np.asarray(mixed >> np.uint64(48), np.intp)

    @cached_property
    def top_scorers(self) -> TopScorers:
        assert self.top_scorer_model
        noise = [self.noise(team).astype(np.uint16) for team in self.tournament.teams]
        return self.top_scorer_model.leaders(self.team_goals, noise)
