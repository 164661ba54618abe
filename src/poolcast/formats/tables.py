"""From the scores of a table stage to its tables, its best thirds and the sides of knockout ties."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.formats.ranking import RECORD, Meetings, Ranking, record_type
from poolcast.formats.structure import Criterion, Slot, Tournament

UNKNOWN = -1
THIRD_IN_GROUP = 2  # Places count from 0.
# As many scores as stay in the processor's cache while they are tallied and ranked.
_SCORES_AT_ONCE = 3 << 18
_FEWEST_WORLDS_AT_ONCE = 4096


@dataclass(frozen=True)
class Tables:
    places: Ints  # [team, world], from 0
    order: Ints  # [table row, world]: the team there
    record: Mapping[str, Ints]  # for each name in RECORD, [team, world]


class _Schedule(NamedTuple):
    """A group's counted matches as [match, member]. One who has fewer is filled up with matches against itself."""

    fixtures: Ints
    sides: Ints
    opponents: Ints
    unplayed: Flags  # [member, member]


class TableRanker:
    """Ranks by the tournament's own criteria, or by others that a rulebook or a model asks for.

    With `official`, deductions and wins awarded without goals apply; they do not to an entry's own scores.
    With `so_far`, only the fixtures that have a result count.
    In the groups that are `overruled`, `tables` goes by its last resorts alone.
    """

    def __init__(
        self,
        tournament: Tournament,
        criteria: Sequence[Criterion] | None = None,
        *,
        official: bool = False,
        so_far: bool = False,
        overruled: Collection[str] = (),
    ) -> None:
        self._overruled = overruled
        self.tournament = tournament
        self.criteria = tuple(tournament.tie_breaks if criteria is None else criteria)
        self.alphabet = -np.argsort(np.argsort(tournament.teams)).astype(np.int8)[:, None]
        """[team, 1]: higher for the earlier name."""
        self._corrections = _corrections(tournament) if official else {}
        self._schedules = {
            group: self._schedule(members, so_far) for group, members in tournament.groups.items()
        }

    def _schedule(self, members: range, so_far: bool) -> _Schedule:
        size = len(members)
        matches: list[list[tuple[int, int, int]]] = [[] for _ in members]
        unplayed = np.zeros((size, size), bool)
        for index in self.tournament.table_fixtures:
            fixture = self.tournament.fixtures[index]
            if fixture.sides[0].index not in members:
                continue
            home, away = (slot.index - members.start for slot in fixture.sides)
            if fixture.status == "void" or (so_far and not fixture.result):
                unplayed[home, away] = unplayed[away, home] = True
            else:
                matches[home].append((away, 0, index))
                matches[away].append((home, 1, index))
        most = max(1, *map(len, matches))
        filled = [
            sorted(listed) + [(member, 0, 0)] * (most - len(listed)) for member, listed in enumerate(matches)
        ]
        opponents, sides, fixtures = np.array(filled).T
        return _Schedule(fixtures, sides, opponents, unplayed)

    @cached_property
    def _alike(self) -> list[list[str]]:
        """The groups that share a schedule, and so can be ranked as one array."""
        alike = defaultdict(list)
        side_matters = any("away" in criterion for criterion in self.criteria)
        for group, schedule in self._schedules.items():
            sides = schedule.sides.tobytes() if side_matters else None
            shape = schedule.opponents.tobytes(), schedule.unplayed.tobytes(), sides
            alike[shape, group in self._overruled].append(group)
        return list(alike.values())

    def _rows(self, groups: Sequence[str]) -> Ints:
        """[member, group]: the teams, which are also the table rows."""
        return np.array([self.tournament.groups[group] for group in groups]).T

    def _meetings(self, groups: Sequence[str], goals: Ints) -> Meetings:
        schedules = [self._schedules[group] for group in groups]
        fixtures = np.stack([schedule.fixtures for schedule in schedules], axis=-1)
        sides = np.stack([schedule.sides for schedule in schedules], axis=-1)
        shared = schedules[0]
        shape = (*shared.opponents.shape, -1)
        is_a_match = shared.opponents != np.arange(shared.opponents.shape[1])
        table = self.tournament.table
        return Meetings(
            scored=goals[sides, fixtures].reshape(shape),
            conceded=goals[1 - sides, fixtures].reshape(shape),
            opponents=shared.opponents,
            away=shared.sides[..., None] == 1,
            counted=None if is_a_match.all() else is_a_match[..., None],
            waiting=shared.unplayed if table and table.head_to_head_waits and shared.unplayed.any() else None,
        )

    def rank(self, groups: Sequence[str], goals: Ints) -> tuple[Ranking, dict[str, Ints]]:
        """Rank groups that share a schedule on `goals[side, fixture, world]`: a table for each group and world."""
        rows = self._rows(groups)
        worlds = goals.shape[2]
        meetings = self._meetings(groups, goals)
        record = meetings.record()
        for name, correction in self._corrections.items():
            record[name] = record[name] + _by_table(correction, rows, worlds)
        by_name = {"alphabet": _by_table(self.alphabet, rows, worlds)} if "alphabet" in self.criteria else {}
        ranking = Ranking(len(rows), len(groups) * worlds)
        ranking.apply(self.criteria, record | by_name, meetings)
        return ranking, record

    def _portions(self, worlds: int) -> Iterator[tuple[list[str], slice]]:
        for groups in self._alike:
            tables = max(_SCORES_AT_ONCE // self._schedules[groups[0]].fixtures.size, _FEWEST_WORLDS_AT_ONCE)
            step = max(tables // worlds, 1)
            for first in range(0, len(groups), step):
                for start in range(0, worlds, tables):
                    yield groups[first : first + step], slice(start, start + tables)

    def tables(self, goals: Ints, last_resorts: Sequence[Ints] = ()) -> Tables:
        """All the tables. Each of `last_resorts` is [team, world or 1], and the higher value is put ahead."""
        shape = len(self.tournament.group_of), goals.shape[2]
        dtype = record_type(max((len(each.fixtures) for each in self._schedules.values()), default=0))
        tables = Tables(
            np.empty(shape, np.int8),
            np.empty(shape, np.int8),
            {name: np.empty(shape, np.int16 if name in self._corrections else dtype) for name in RECORD},
        )
        for groups, worlds in self._portions(shape[1]):
            rows = self._rows(groups)
            scores = goals[..., worlds]
            ranking, record = self.rank(groups, scores)
            if groups[0] in self._overruled:
                ranking = Ranking(*record["points"].shape)
            for values in last_resorts:
                ranking.split(_by_table(np.broadcast_to(values, shape)[:, worlds], rows, scores.shape[2]))
            places = ranking.places().reshape(*rows.shape, -1)
            tables.places[rows, worlds] = places
            tables.order[rows, worlds] = _holders(places) + rows[0, :, None].astype(np.int8)
            for name, values in record.items():
                tables.record[name][rows, worlds] = values.reshape(places.shape)
        return tables

    def rank_thirds(self, tables: Tables) -> Ranking:
        assert self.tournament.thirds
        groups = self.tournament.groups.values()
        criteria = self.tournament.thirds.tie_breaks
        worlds = tables.order.shape[1]
        thirds = tables.order[[members[THIRD_IN_GROUP] for members in groups]]  # [group, world]
        cells = thirds.astype(np.intp)
        cells *= worlds
        cells += np.arange(worlds)
        names = {"points", *criteria} & set(RECORD)
        record = {name: tables.record[name].take(cells, mode="wrap") for name in names}
        ranking = Ranking(len(groups), worlds)
        ranking.apply(criteria, record)
        if "alphabet" in self.criteria:
            ranking.split(self.alphabet[thirds, 0])
        return ranking

    def allocate_thirds(self, order: Ints, advancing: Flags) -> dict[int, Ints]:
        """The third that each group's winner meets, given which groups' thirds advance: [group, world]."""
        assert self.tournament.thirds
        worlds = order.shape[1]
        bits = (1 << np.arange(len(advancing), dtype=np.uint16))[:, None]
        combination = (advancing * bits).sum(axis=0, dtype=np.uint16).astype(np.intp)
        columns = np.arange(worlds)
        return {
            winner: order.ravel().take(starts.take(combination) + columns)
            for winner, starts in zip(self.tournament.thirds.winners, self._third_rows * worlds, strict=True)
        }

    @cached_property
    def _third_rows(self) -> Ints:
        """[winner, set of groups as bits] → the table row of that winner's opponent."""
        assert self.tournament.thirds
        allocations = np.array(self.tournament.thirds.rows)
        third_row = np.array([members[THIRD_IN_GROUP] for members in self.tournament.groups.values()])
        lookup = np.zeros((allocations.shape[1], 1 << len(third_row)), np.intp)
        lookup[:, (1 << allocations).sum(axis=1)] = third_row[allocations].T
        return lookup


def _corrections(tournament: Tournament) -> dict[str, Ints]:
    """[team, 1]: what officials have added to each part of the record, for the parts that they touched."""
    corrections = {name: np.zeros((len(tournament.teams), 1), np.int16) for name in RECORD}
    for deduction in tournament.deductions:
        corrections["points"][deduction.team] -= deduction.points
    for fixture in tournament.fixtures:
        if fixture.in_table and fixture.result and not fixture.result.goals_counted:
            goals = fixture.result.goals
            for slot, scored, conceded in zip(fixture.sides, goals, goals[::-1], strict=True):
                corrections["goals"][slot.index] -= scored
                corrections["goal_difference"][slot.index] -= scored - conceded
    return {name: correction for name, correction in corrections.items() if correction.any()}


def _by_table(values: Ints, rows: Ints, worlds: int) -> Ints:
    """From [team, world or 1] to [member, table]."""
    return np.broadcast_to(values[rows], (*rows.shape, worlds)).reshape(len(rows), -1)


def _holders(places: Ints) -> Ints:
    """From each member's place to each place's member, along the first of three axes."""
    each_place = np.arange(len(places), dtype=np.int8)[:, None, None]
    holders = np.zeros_like(places)
    for member in range(1, len(places)):
        holders += (places[member] == each_place).view(np.int8) * np.int8(member)
    return holders


def loser_of(sides: Ints | Sequence[int], winner: Ints | int) -> Ints:
    return np.where(winner == UNKNOWN, winner, sides[0] ^ sides[1] ^ winner)


def occupant(
    slot: Slot,
    order: Ints | list[int],
    thirds: Mapping[int, Ints | int],
    sides: Ints | list[tuple[int, int]],
    winners: Ints | list[int],
) -> Any:
    """The team that fills a slot, from `order[row]`, `sides[fixture, side]` and `winners[fixture]`."""
    match slot.kind:
        case "team":
            return slot.index
        case "place":
            return order[slot.index]
        case "third":
            return thirds.get(slot.index, UNKNOWN)
        case "winner":
            return winners[slot.index]
        case "loser":
            return loser_of(sides[slot.index], winners[slot.index])
        case "drawn":
            return UNKNOWN
