"""Tie-breaks, applied to many tables at once. The last axis of every array is the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.files.values import MAX_GOALS
from poolcast.formats.structure import Criterion

WIN_POINTS = 3
RECORD = ("points", "goal_difference", "goals", "wins")
_HEAD_TO_HEAD = "head_to_head"
_OPPONENTS = "opponents_"
_MINI_LEAGUE = ("points", "goal_difference", "goals")
_BY_OFFICIALS = ("shoot_out", "deciding_match", "fair_play", "ranking", "lots")
_LARGEST_BYTE = 127
_LARGEST_SHORT = 32_767
# Where a smaller share of the tables is left with a tie, it pays to pick those out.
_FEW = 0.1
# Points a match are compared as whole numbers; two such fractions differ by more than one part in this.
_FRACTIONS = 2**16


@dataclass(frozen=True)
class Meetings:
    """Each member's matches, in tables that share one schedule. A match stands once for each of its teams."""

    scored: Ints  # [match, member, table]
    conceded: Ints  # [match, member, table]
    opponents: Ints  # [match, member]
    away: Flags  # [match, member, 1]
    counted: Flags | None = None  # [match, member, table or 1]; None counts all
    waiting: Flags | None = None  # [member, member]: pairs whose head-to-head does not count yet

    def only(self, which: Flags) -> "Meetings":
        return replace(self, counted=which if self.counted is None else which & self.counted)

    def among_level(self, places: Ints) -> "Meetings":
        """Only the matches between members that share one of `places[member, table]`."""
        among = places[self.opponents] == places
        if self.waiting is not None:
            level = places[:, None] == places
            incomplete = (level & self.waiting[..., None]).any(axis=1)
            among &= ~(level & incomplete).any(axis=1)
        return self.only(among)

    def in_tables(self, tables: Ints) -> "Meetings":
        return replace(
            self, scored=self.scored.take(tables, axis=2), conceded=self.conceded.take(tables, axis=2)
        )

    def record(self) -> dict[str, Ints]:
        """For each name in RECORD, [member, table]."""
        scored, conceded = self.scored, self.conceded
        drawn = scored == conceded
        if self.counted is not None:
            scored = scored * self.counted.view(np.int8)
            conceded = conceded * self.counted.view(np.int8)
            drawn &= self.counted
        wins = self._total((scored > conceded).view(np.int8), 1)
        goals = self._total(scored, MAX_GOALS)
        return {
            "points": WIN_POINTS * wins + self._total(drawn.view(np.int8), 1),
            "goal_difference": goals - self._total(conceded, MAX_GOALS),
            "goals": goals,
            "wins": wins,
        }

    @staticmethod
    def _total(values: Ints, largest: int) -> Ints:
        """The sum over the matches. Bytes add up fastest, so they are widened only if a record could overflow."""
        if record_type(len(values)) is np.int8:
            return np.asarray(np.add.reduce(values, axis=0, dtype=np.int8))
        step = _LARGEST_BYTE // largest
        total = np.zeros(values.shape[1:], np.int16)
        for start in range(0, len(values), step):
            total += np.add.reduce(values[start : start + step], axis=0, dtype=np.int8)
        return total

    def of_opponents(self, values: Ints) -> Ints:
        """[member, table]: the sum of its opponents' values."""
        each = values[self.opponents]
        return np.asarray((each if self.counted is None else each * self.counted).sum(axis=0, dtype=np.int32))


class Ranking:
    """The criteria so far, packed into one number for each member of each table: the lower, the better."""

    def __init__(self, size: int, tables: int) -> None:
        self.size = size
        self._key: Ints = np.zeros((size, tables), np.int8)
        self._largest = 0
        """No key is further from zero than this."""
        self._shared: Ints | None = np.zeros((size, tables), np.int8)
        """The places with ties shared, for as long as no criterion has been added."""

    def apply(
        self, criteria: Sequence[Criterion], record: Mapping[str, Ints], meetings: Meetings | None = None
    ) -> None:
        """Rank by points, then by the criteria up to the first that only officials can apply.

        Without `meetings`, it stops at the first criterion that `record` lacks.
        """
        names = criteria if criteria[:1] == ("points_per_match",) else ("points", *criteria)
        usable = takewhile(lambda name: name in record or (meetings and name not in _BY_OFFICIALS), names)
        self._apply(list(usable), record, meetings)

    def _apply(self, names: list[str], record: Mapping[str, Ints], meetings: Meetings | None) -> None:
        while names and names[0] in record:
            self.split(record[names[0]])
            names = names[1:]
        if not names or not meetings:
            return
        tied = self._has_ties()
        if np.count_nonzero(tied) < _FEW * len(tied):
            tables = np.flatnonzero(tied)
            narrowed = {name: values.take(tables, axis=1) for name, values in record.items()}
            self._within(tables, lambda rest: rest._apply(names, narrowed, meetings.in_tables(tables)))
        elif head_to_head := list(takewhile(lambda name: name.startswith(_HEAD_TO_HEAD), names)):
            self._head_to_head(head_to_head, meetings)
            self._apply(names[len(head_to_head) :], record, meetings)
        else:
            self.split(_measure(names[0], record, meetings))
            self._apply(names[1:], record, meetings)

    def split(self, values: Ints) -> None:
        """Of level members, put those with higher `values[member, table or 1]` ahead."""
        lowest, highest = int(values.min()), int(values.max())
        if lowest == highest:
            return
        span = highest - lowest + 1
        furthest = max(-lowest, highest)
        if self._largest * span + furthest > _LARGEST_SHORT:
            self._restart(self.places(share_ties=True))
        self._largest = self._largest * span + furthest
        self._key = np.multiply(self._key, span, dtype=_narrowest_for(max(self._largest, span)))
        self._key -= values.astype(self._key.dtype, copy=False)
        self._shared = None

    def _restart(self, shared: Ints) -> None:
        """Go on from these places, with keys as small as can be."""
        self._key = self._shared = shared
        self._largest = self.size - 1

    def places(self, share_ties: bool = False) -> Ints:
        """[member, table]: places from 0. Level members fall in their listed order, or share the best place."""
        if share_ties and self._shared is not None:
            return self._shared
        key = self._key
        places = np.zeros(key.shape, np.int8)
        for member in range(1, self.size):
            keys, earlier = key[member], key[:member]
            is_ahead = (keys < earlier).view(np.int8)
            places[:member] += is_ahead
            if share_ties:
                places[member] = np.add.reduce((keys > earlier).view(np.int8), dtype=np.int8)
            else:
                places[member] = member - np.add.reduce(is_ahead, dtype=np.int8)
        if share_ties:
            self._restart(places)
        return places

    def _has_ties(self) -> Flags:
        """[table]. Shared places add up to less than places that are all different."""
        total = np.add.reduce(
            self.places(share_ties=True), axis=0, dtype=np.int8 if self.size <= 16 else np.int16
        )
        return np.asarray(total < self.size * (self.size - 1) // 2)

    def _within(self, tables: Ints, go_on: Callable[["Ranking"], None]) -> None:
        """Rank a few of the tables further, by themselves."""
        if not tables.size:
            return
        places = self.places(share_ties=True).copy()
        rest = Ranking(self.size, tables.size)
        rest._restart(places.take(tables, axis=1))
        go_on(rest)
        places[:, tables] = rest.places(share_ties=True)
        self._restart(places)

    def _head_to_head(self, names: list[str], meetings: Meetings) -> None:
        """Criteria that follow each other are all read from one mini-league of the level members."""
        before = self.places(share_ties=True)
        mini_league = meetings.among_level(before)
        record = mini_league.record()
        for name in names:
            part = name.removeprefix(f"{_HEAD_TO_HEAD}_")
            for measure in _MINI_LEAGUE if part in (_HEAD_TO_HEAD, "repeated") else (part,):
                self.split(record[measure] if measure in record else _measure(measure, record, mini_league))
        if "head_to_head_repeated" in names:
            smaller_ties = np.flatnonzero(
                self._has_ties() & (self.places(share_ties=True) != before).any(axis=0)
            )
            self._within(
                smaller_ties, lambda rest: rest._head_to_head(names, meetings.in_tables(smaller_ties))
            )


def _narrowest_for(largest: int) -> type[np.signedinteger]:
    return np.int8 if largest <= _LARGEST_BYTE else np.int16 if largest <= _LARGEST_SHORT else np.int32


def record_type(matches: int) -> type[np.signedinteger]:
    """One that holds any part of the record of so many matches."""
    return _narrowest_for(matches * MAX_GOALS)


def _measure(name: str, record: Mapping[str, Ints], meetings: Meetings) -> Ints:
    """[member, table]: a criterion that the plain record does not hold."""
    if name.startswith(_OPPONENTS):
        return meetings.of_opponents(record[name.removeprefix(_OPPONENTS)])
    if name == "points_per_match":
        played = len(meetings.opponents) if meetings.counted is None else meetings.counted.sum(axis=0)
        return np.asarray(record["points"].astype(np.int32) * _FRACTIONS // np.maximum(played, 1))
    return meetings.only(meetings.away).record()[name.removeprefix("away_")]
