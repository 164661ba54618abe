"""How an entry's group tables, rounds and podium hang together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.context import Context
from poolcast.contest.picks import Entry, Key, Picks
from poolcast.formats.structure import PODIUM
from poolcast.formats.tables import UNKNOWN, GroupStage, occupant

CHAMPION, RUNNER_UP, THIRD, FOURTH = PODIUM_KEYS = tuple(map(Key, PODIUM))
BRACKET_KINDS = {"group", "reach", *PODIUM}


def reach_key(stage: str) -> Key:
    return Key("reach", stage)


class PickedTie(NamedTuple):
    """A knockout match in an entry's own bracket; any of the three may be UNKNOWN."""

    match: int
    stage: str
    home: int
    away: int
    winner: int


class OwnTables(NamedTuple):
    order: list[int]
    """The team in each table row; UNKNOWN in a group that lacks a score."""
    thirds: list[int]
    """The thirds that advance."""


@dataclass(eq=False)
class EntryBracket:
    """`start` says what the first knockout round must hold: the entry's own qualifiers, the real ones, or any."""

    context: Context
    start: Literal["own", "real", "any"]

    def __post_init__(self) -> None:
        self.tournament, self.kind = self.context.tournament, self.context.rules.bracket
        self.rounds = self.tournament.rounds
        self.from_scores = self.context.rules.tables == "own_scores"
        self.stage = GroupStage(self.tournament, self.context.rules.table_order)
        self.row_keys = [
            Key("group", group, place)
            for group, members in self.tournament.groups.items()
            for place in range(len(members))
        ]

    def size(self, stage: str) -> int:
        return 2 * len(self.tournament.by_stage[stage])

    def slot_kinds(self, stage: str) -> set[str]:
        return {
            slot.kind
            for match in self.tournament.by_stage[stage]
            for slot in self.tournament.fixtures[match].sides
        }

    def nests(self, stage: str) -> bool:
        """Whether a round's teams must all come from the round before; byes break that."""
        return self.kind != "free" and self.slot_kinds(stage) == {"winner"}

    @cached_property
    def qualifying_rows(self) -> list[int]:
        """The table rows that lead straight to the first knockout round."""
        first = [self.tournament.fixtures[match] for match in self.tournament.by_stage[self.rounds[0]]]
        return sorted(slot.index for match in first for slot in match.sides if slot.kind == "place")

    @cached_property
    def places_needed(self) -> int:
        """How many places of each group it takes to fill the bracket."""
        slots = [
            slot
            for match in self.tournament.fixtures
            for slot in match.sides
            if slot.kind in ("place", "third")
        ]
        return max((int(slot.text[0]) for slot in slots), default=0)

    @cached_property
    def is_ready(self) -> bool:
        """False while a bracket that starts from the real pairings waits for them."""
        first = self.tournament.by_stage[self.rounds[0]]
        return self.start != "real" or all(map(self.context.actual.pairing, first))

    @cached_property
    def score_keys(self) -> list[Key]:
        return [
            key
            for index in self.tournament.by_stage.get("group", ())
            if (key := self.context.key_of_match("score", index))
        ]

    def own_tables(self, entries: Sequence[Picks]) -> list[OwnTables]:
        """The tables that follow from each entry's scores. Teams that stay level keep their listed order."""
        missing = UNKNOWN, UNKNOWN
        scores = [[picks.get(key, missing) for key in self.score_keys] for picks in entries]
        goals = np.array(scores, np.int8).reshape(len(entries), -1, 2).transpose(2, 1, 0)
        tables = self.stage.tables(np.ascontiguousarray(goals))
        order = tables.order.copy()
        for group, members in self.tournament.groups.items():
            own = [index for index, match in enumerate(self.tournament.fixtures) if match.group == group]
            order[members.start : members.stop, (goals[0, own] == UNKNOWN).any(axis=0)] = UNKNOWN
        thirds = order[[members[2] for members in self.tournament.groups.values() if self.tournament.thirds]]
        if self.tournament.thirds:
            advancing = self.stage.rank_thirds(tables).places() < self.tournament.thirds.advance
            thirds = np.where(advancing & (order != UNKNOWN).all(axis=0), thirds, UNKNOWN)
        return [
            OwnTables(rows, [team for team in best if team != UNKNOWN])
            for rows, best in zip(order.T.tolist(), thirds.T.tolist(), strict=True)
        ]

    def order_of(self, picks: Picks) -> list[int]:
        return [picks.get(key, UNKNOWN) for key in self.row_keys]

    def thirds_of(self, order: Sequence[int]) -> list[int]:
        return [order[members[2]] for members in self.tournament.groups.values() if self.tournament.thirds]

    def qualifiers(self, order: Sequence[int], thirds: Sequence[int]) -> tuple[int, ...]:
        return (*(order[row] for row in self.qualifying_rows), *thirds)

    @cached_property
    def _allocations(self) -> dict[frozenset[int], dict[int, int]]:
        thirds = self.tournament.thirds
        return (
            {frozenset(row): dict(zip(thirds.winners, row, strict=True)) for row in thirds.rows}
            if thirds
            else {}
        )

    def walk(self, picks: Picks, decide: Callable[[str, int, int], int]) -> Iterator[PickedTie]:
        """Each knockout match in turn, from the picked tables and first round; `decide` names its winner."""
        real = self.context.actual.world
        order: Ints = real.order[:, 0] if self.start == "real" else np.array(self.order_of(picks))
        thirds = self.thirds_of(order.tolist())
        through = picks.get(reach_key(self.rounds[0]), ())
        advancing = frozenset(group for group, team in enumerate(thirds) if team in through)
        opponents = {winner: thirds[group] for winner, group in self._allocations.get(advancing, {}).items()}
        teams, winners = (np.full(shape[:-1], UNKNOWN) for shape in (real.teams.shape, real.winners.shape))
        for index in self.tournament.knockouts:
            match = self.tournament.fixtures[index]
            for side, slot in enumerate(match.sides):
                if self.start == "real" and slot.kind == "third":
                    teams[side, index] = real.teams[side, index, 0]
                else:
                    teams[side, index] = occupant(slot, order, opponents, teams, winners)
            home, away = teams[:, index].tolist()
            winner = winners[index] = UNKNOWN if UNKNOWN in (home, away) else decide(match.stage, home, away)
            yield PickedTie(index, match.stage, home, away, winner)

    @cached_property
    def prize_of(self) -> dict[str, Key]:
        """For each knockout stage, the key that names its winners."""
        onward = {stage: reach_key(later) for stage, later in zip(self.rounds, self.rounds[1:], strict=False)}
        return onward | {"final": CHAMPION, "third_place": THIRD}

    def ties(self, picks: Picks) -> list[PickedTie]:
        """The entry's own bracket. Where it does not say who goes on, its score for the match does."""

        def decide(stage: str, home: int, away: int) -> int:
            named = picks.get(self.prize_of[stage], ())
            going_on = {home, away} & set(named if isinstance(named, tuple) else (named,))
            if named != ():
                return going_on.pop() if len(going_on) == 1 else UNKNOWN
            low, high = sorted((home, away))
            first, second = picks.get(Key("score", stage, low, high), (0, 0))
            outcome = picks.get(Key("outcome", stage, low, high), 1 + (second > first) - (first > second))
            return int((low, UNKNOWN, high)[outcome])

        return list(self.walk(picks, decide))

    def seats(self, entry: Entry) -> dict[tuple[str, int], int]:
        if entry.seats is None:
            entry.seats = {
                (tie.stage, own): 2 * (tie.match - self.tournament.by_stage[tie.stage].start) + side
                for tie in self.ties(entry.picks)
                for side, own in enumerate((tie.home, tie.away))
            }
        return entry.seats

    def derive(self, entries: Sequence[Picks]) -> list[Picks]:
        """Each entry with the picks that follow from its others. What is written always stays."""
        completed = [dict(picks) for picks in entries]
        tables = (
            self.own_tables(entries) if self.from_scores and entries else [OwnTables([], [])] * len(entries)
        )
        for picks, own in zip(completed, tables, strict=True):
            for key, team in zip(self.row_keys, own.order, strict=False):
                if team != UNKNOWN:
                    picks.setdefault(key, team)
            for members in self.tournament.groups.values():
                _last_one_left(picks, self.row_keys[members.start : members.stop], members)
            if self.start == "own":
                known = tuple(
                    team for team in self.qualifiers(self.order_of(picks), own.thirds) if team != UNKNOWN
                )
                if known:
                    picks.setdefault(reach_key(self.rounds[0]), known)
            if self.kind == "legal":
                self._derive_winners(picks)
            finalists = picks.get(reach_key("final"), ())
            _last_one_left(picks, (CHAMPION, RUNNER_UP), finalists)
            beaten = [team for team in picks.get(reach_key("semi_final"), ()) if team not in finalists]
            _last_one_left(picks, (THIRD, FOURTH), beaten)
        return completed

    def _derive_winners(self, picks: Picks) -> None:
        stages = [
            stage
            for stage in self.tournament.by_stage
            if stage != "group" and self.prize_of[stage] not in picks
        ]
        ties = self.ties(picks) if stages else []
        for stage in stages:
            if winners := tuple(tie.winner for tie in ties if tie.stage == stage and tie.winner != UNKNOWN):
                key = self.prize_of[stage]
                picks[key] = winners if key.kind == "reach" else winners[0]


def _last_one_left(picks: Picks, keys: Sequence[Key], teams: Sequence[int]) -> None:
    """Fill the one key that is empty with the one team that is left."""
    empty = [key for key in keys if key not in picks]
    if (
        len(empty) == 1
        and len(teams) == len(keys)
        and len(left := set(teams) - set(map(picks.get, keys))) == 1
    ):
        picks[empty[0]] = left.pop()
