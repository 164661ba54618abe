"""Tie-breaks, applied to many tables at once. The last axis of every array is the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.files.values import MAX_GOALS
from poolcast.formats.structure import Criterion

WIN_POINTS = 3
RECORD = ("points", "goal_difference", "goals", "wins")
_HEAD_TO_HEAD, _OPPONENTS = "head_to_head", "opponents_"
_MINI_LEAGUE = ("points", "goal_difference", "goals")
_BY_OFFICIALS = ("shoot_out", "deciding_match", "fair_play", "ranking", "lots")
_WIDEST_KEY = 2**31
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

    def in_tables(self, tables: Ints) -> "Meetings":
        return replace(
            self, scored=self.scored.take(tables, axis=2), conceded=self.conceded.take(tables, axis=2)
        )

    def record(self) -> dict[str, Ints]:
        """For each name in RECORD, [member, table] in int16."""
        wins = self.count(self.scored > self.conceded)
        goals = self._total(self.scored)
        return {
            "points": WIN_POINTS * wins + self.count(self.scored == self.conceded),
            "goal_difference": goals - self._total(self.conceded),
            "goals": goals,
            "wins": wins,
        }

    def count(self, flags: Flags) -> Ints:
        """[member, table]: in how many counted matches the flag is set."""
        if self.counted is not None:
            flags = flags & self.counted
        return np.asarray(flags.view(np.int8).sum(axis=0, dtype=np.int8), np.int16)

    def _total(self, goals: Ints) -> Ints:
        if self.counted is not None:
            goals = goals * self.counted.view(np.int8)
        # Bytes add up fastest, so they are widened only as often as they might overflow.
        step = 255 // MAX_GOALS
        total = np.zeros(goals.shape[1:], np.int16)
        for start in range(0, len(goals), step):
            total += goals[start : start + step].view(np.uint8).sum(axis=0, dtype=np.uint8)
        return total

    def of_opponents(self, values: Ints) -> Ints:
        """[member, table]: the sum of its opponents' values."""
        each = values[self.opponents]
        return np.asarray((each if self.counted is None else each * self.counted).sum(axis=0, dtype=np.int32))


class Ranking:
    """The criteria so far, packed into one number for each member of each table: the higher, the better."""

    def __init__(self, size: int, tables: int) -> None:
        self.size = size
        self._key = np.zeros((size, tables), np.int32)
        self._largest = 0
        """No key is further from zero than this."""

    def apply(
        self, criteria: Sequence[Criterion], record: Mapping[str, Ints], meetings: Meetings | None = None
    ) -> None:
        """Rank by points, then by the criteria up to the first that only officials can apply.

        Without `meetings`, it stops at the first criterion that `record` lacks.
        """
        names = criteria if criteria[:1] == ("points_per_match",) else ("points", *criteria)
        for is_head_to_head, run in groupby(names, lambda name: name.startswith(_HEAD_TO_HEAD)):
            if is_head_to_head and meetings:
                self._head_to_head(list(run), meetings)
                continue
            for name in run:
                if name in record:
                    self.split(record[name])
                elif meetings and name not in _BY_OFFICIALS:
                    self.split(_measure(name, record, meetings))
                else:
                    return

    def split(self, values: Ints) -> None:
        """Of level members, put those with higher `values[member, table or 1]` ahead."""
        lowest, highest = int(values.min()), int(values.max())
        if lowest == highest:
            return
        span = highest - lowest + 1
        size = max(-lowest, highest)
        if self._largest * span + size >= _WIDEST_KEY:
            self._key = np.negative(self.places(share_ties=True), dtype=np.int32)
            self._largest = self.size
        self._key *= span
        self._key += values
        self._largest = self._largest * span + size

    def places(self, share_ties: bool = False) -> Ints:
        """[member, table]: places from 0. Level members fall in their listed order, or share the best place."""
        key = self._key
        places = np.zeros(key.shape, np.int8)
        for member in range(1, self.size):
            ahead = key[member] > key[:member]
            behind = key[member] < key[:member] if share_ties else ~ahead
            places[:member] += ahead.view(np.int8)
            places[member] += behind.view(np.int8).sum(axis=0, dtype=np.int8)
        return places

    def _among_level(self, meetings: Meetings) -> Flags:
        """[match, member, table]: whether the match is against a member that is level with it."""
        key = self.places(share_ties=True)
        among = key[meetings.opponents] == key
        if meetings.waiting is not None:
            level = key[:, None] == key
            incomplete = (level & meetings.waiting[..., None]).any(axis=1)
            among &= ~(level & incomplete).any(axis=1)
        return np.asarray(among & (meetings.opponents != np.arange(self.size))[..., None])

    def _head_to_head(self, names: list[str], meetings: Meetings) -> None:
        """Criteria that follow each other are all read from one mini-league of the level members."""
        among = self._among_level(meetings)
        mini_league = meetings.only(among)
        record = mini_league.record()
        for name in names:
            part = name.removeprefix(f"{_HEAD_TO_HEAD}_")
            for measure in _MINI_LEAGUE if part in (_HEAD_TO_HEAD, "repeated") else (part,):
                self.split(record[measure] if measure in record else _measure(measure, record, mini_league))
        if "head_to_head_repeated" in names:
            self._repeat(among, meetings)

    def _repeat(self, before: Flags, meetings: Meetings) -> None:
        """Few tables are left with a smaller tie, so only they are ranked again."""
        among = self._among_level(meetings)
        again = np.flatnonzero((among != before).any(axis=(0, 1)) & among.any(axis=(0, 1)))
        if again.size:
            rest = Ranking(self.size, again.size)
            rest._key = self._key.take(again, axis=1)
            rest._largest = self._largest
            rest._head_to_head(["head_to_head_repeated"], meetings.in_tables(again))
            self._key[:, again] = -rest.places(share_ties=True)
            self._largest = max(self._largest, self.size)


def _measure(name: str, record: Mapping[str, Ints], meetings: Meetings) -> Ints:
    """[member, table]: a criterion that the plain record does not hold."""
    if name.startswith(_OPPONENTS):
        return meetings.of_opponents(record[name.removeprefix(_OPPONENTS)])
    if name == "points_per_match":
        played = meetings.count(np.ones_like(meetings.away))
        return np.asarray(record["points"].astype(np.int32) * _FRACTIONS // np.maximum(played, 1))
    return meetings.only(meetings.away).record()[name.removeprefix("away_")]
