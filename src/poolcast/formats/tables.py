"""From group scores to group tables, best thirds and the sides of knockout matches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.formats.ranking import Ranking, pairs_of, tally
from poolcast.formats.structure import Criterion, Slot, Tournament

UNKNOWN = -1
_TABLES_AT_ONCE = 65536


@dataclass(frozen=True)
class Tables:
    """`places` and each item of `record` are [team, world]; `order` is the team in each table row."""

    places: Ints
    order: Ints
    record: Mapping[str, Ints]


class GroupStage:
    """Ranks by the tournament's own criteria, or by others that a rulebook or a model asks for."""

    def __init__(self, tournament: Tournament, criteria: Sequence[Criterion] | None = None) -> None:
        self.tournament = tournament
        self.criteria = tournament.tie_breaks if criteria is None else criteria
        self.alphabet = -np.argsort(np.argsort(tournament.teams)).astype(np.int8)[:, None]
        self._blocks: dict[tuple[str, ...], tuple[Ints, Ints, Ints]] = {}

    def _block(self, groups: tuple[str, ...]) -> tuple[Ints, Ints, Ints]:
        """For groups of one size: their rows, and their pairs' sides and matches. The last axis is the group."""
        if groups not in self._blocks:
            each = [self.tournament.groups[group] for group in groups]
            sides, matches = (np.stack(own, axis=-1) for own in zip(*map(self._pairs_in, each), strict=True))
            self._blocks[groups] = np.array(each).T, sides, matches
        return self._blocks[groups]

    def _pairs_in(self, members: range) -> tuple[Ints, Ints]:
        """Where in `goals[side, match]` the scores of each pair of a group stand."""
        pairs = [(members[a], members[b]) for a, b in zip(*pairs_of(len(members)), strict=True)]
        matches = [self.tournament.group_match_of[pair] for pair in pairs]
        turned = np.array(
            [
                self.tournament.fixtures[m].sides[0].index != a
                for m, (a, _) in zip(matches, pairs, strict=True)
            ],
            int,
        )
        return np.stack([turned, 1 - turned]), np.array(matches)

    def rank(
        self, groups: tuple[str, ...], goals: Ints, counted: Flags | None = None
    ) -> tuple[Ranking, dict[str, Ints]]:
        """Rank groups of one size on `goals[side, match, world]`, with a table for each group and world.

        `counted[match, world]` leaves matches out.
        """
        (rows, sides, matches), worlds = self._block(groups), goals.shape[2]
        scores = goals[sides, matches].reshape(2, len(matches), -1)
        counted = None if counted is None else counted[matches].reshape(len(matches), -1)
        record, ranking = tally(len(rows), scores, counted), Ranking(len(rows), scores.shape[2])
        if counted is not None:
            scores = scores * counted.view(np.int8)
        by_name = {"alphabet": _by_table(self.alphabet, rows, worlds)} if "alphabet" in self.criteria else {}
        ranking.apply(self.criteria, record | by_name, scores)
        return ranking, record

    def _together(self, worlds: int) -> Iterator[tuple[str, ...]]:
        """Groups of one size, as many at a time as stay in the processor's cache."""
        groups, step = self.tournament.groups, max(_TABLES_AT_ONCE // worlds, 1)
        for _, same_size in groupby(groups, lambda group: len(groups[group])):
            names = tuple(same_size)
            yield from (names[start : start + step] for start in range(0, len(names), step))

    def tables(self, goals: Ints, last_resorts: Sequence[Ints] = (), counted: Flags | None = None) -> Tables:
        """All the tables. Each of `last_resorts` is [team, world], and the higher value is put ahead."""
        shape = _, worlds = len(self.tournament.group_of), goals.shape[2]
        places, order = np.empty(shape, np.int8), np.empty(shape, np.int8)
        record = {name: np.empty(shape, np.int8) for name in ("points", "goal_difference", "goals", "wins")}
        for groups in self._together(worlds):
            rows, (ranking, tallied) = self._block(groups)[0], self.rank(groups, goals, counted)
            for values in last_resorts:
                ranking.split(_by_table(values, rows, worlds))
            own = places[rows] = ranking.places().reshape(*rows.shape, worlds)
            for name, values in tallied.items():
                record[name][rows] = values.reshape(own.shape)
            each_place = np.arange(len(rows), dtype=np.int8)[:, None, None]
            holders = np.broadcast_to(rows[0, :, None].astype(np.int8), own.shape).copy()
            for member in range(1, len(rows)):
                holders += (own[member] == each_place).view(np.int8) * np.int8(member)
            order[rows] = holders
        return Tables(places, order, record)

    def rank_thirds(self, tables: Tables) -> Ranking:
        assert self.tournament.thirds
        groups = self.tournament.groups.values()
        is_third = (tables.places == 2).view(np.int8)
        record = {}
        for name, values in tables.record.items():
            own = values * is_third
            record[name] = np.stack([own[g.start : g.stop].sum(axis=0, dtype=np.int8) for g in groups])
        ranking = Ranking(len(groups), tables.order.shape[1])
        ranking.apply(self.tournament.thirds.tie_breaks, record)
        if "alphabet" in self.criteria:
            ranking.split(self.alphabet[tables.order[[members[2] for members in groups]], 0])
        return ranking

    def allocate_thirds(self, order: Ints, advancing: Flags) -> dict[int, Ints]:
        """The third that each group's winner meets, given which groups' thirds advance: [group, world]."""
        assert self.tournament.thirds
        worlds = order.shape[1]
        bits = (1 << np.arange(len(advancing), dtype=np.uint16))[:, None]
        combination = (advancing * bits).sum(axis=0, dtype=np.uint16).astype(np.intp)
        columns = np.arange(worlds)
        return {
            winner: order.ravel().take(rows.take(combination) * worlds + columns)
            for winner, rows in zip(self.tournament.thirds.winners, self._third_rows, strict=True)
        }

    @cached_property
    def _third_rows(self) -> Ints:
        """[winner, set of groups as bits] → the table row of that winner's opponent."""
        assert self.tournament.thirds
        allocations = np.array(self.tournament.thirds.rows)
        third_row = np.array([members.start + 2 for members in self.tournament.groups.values()])
        lookup = np.zeros((allocations.shape[1], 1 << len(third_row)), np.intp)
        lookup[:, (1 << allocations).sum(axis=1)] = third_row[allocations].T
        return lookup


def _by_table(values: Ints, rows: Ints, worlds: int) -> Ints:
    """From [team, world or 1] to [member, table]."""
    return np.broadcast_to(values[rows], (*rows.shape, worlds)).reshape(len(rows), -1)


def occupant(slot: Slot, order: Ints, thirds: Mapping[int, Ints | int], teams: Ints, winners: Ints) -> Any:
    """The team that fills a slot in each world, from the tables and the matches before it."""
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
            winner = winners[slot.index]
            loser = teams[0, slot.index] + teams[1, slot.index] - winner
            return np.where(winner == UNKNOWN, winner, loser)
