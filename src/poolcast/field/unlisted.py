"""The rivals whom a leaderboard leaves out. Its ranks hem their totals in, so they start from there too."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cache, cached_property, partial
from math import sqrt
from statistics import NormalDist

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.contest import Contest
from poolcast.contest.keys import MatchKey
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant

_FEWEST_ROWS = 2
"""One total by itself is a correction, and says nothing of anyone else."""


class LatestList:
    """The latest leaderboard. Totals that hold the same matches are its pages, whenever they were read."""

    def __init__(self, contest: Contest, people: Sequence[Contestant]) -> None:
        self._contest = contest
        self._people = people
        self._held = cache(partial(Reading.held, tournament=contest.tournament))
        self._totals = {person: person.banked for person in people if person.banked}

    @cached_property
    def reading(self) -> Reading | None:
        held = [self._held(total.read) for total in self._totals.values()]
        readings = {total.read for total in self._totals.values()}
        lists = (reading for reading in readings if held.count(self._held(reading)) >= _FEWEST_ROWS)
        return max(lists, key=lambda read: (read.day, len(self._held(read))), default=None)

    @cached_property
    def _matches(self) -> frozenset[int]:
        return self._held(self.reading) if self.reading else frozenset()

    @cached_property
    def rows(self) -> dict[Contestant, Banked]:
        """Best first."""
        rows = [
            (person, total)
            for person, total in self._totals.items()
            if self.reading and self._held(total.read) == self._matches
        ]
        return dict(sorted(rows, key=lambda row: (-self._contest.sign * row[1].points, row[1].rank or 0)))

    @property
    def is_ranked(self) -> bool:
        return any(total.rank for total in self.rows.values())

    @cached_property
    def left_out_above(self) -> dict[Contestant, int]:
        """For each row, how many people its rank shows to be missing further up."""
        ranks = sorted(total.rank or row + 1 for row, total in enumerate(self.rows.values()))
        missing, above = 0, {}
        for person, total in self.rows.items():
            if total.rank:
                missing = max(missing, total.rank - 1 - bisect_left(ranks, total.rank))
            above[person] = missing
        return above

    @property
    def tells_of_the_rest(self) -> bool:
        """A survivor's total says no more than that they are still in."""
        return bool(self._matches) and not self._contest.game

    def dropped_off(self, mine: Collection[Contestant], declared_rivals: int | None) -> list[Contestant]:
        """Those whom only an earlier one placed, if this one is partial. From a whole one, they have left."""
        lacking = [
            person
            for person, total in self._totals.items()
            if person not in mine and self._held(total.read) < self._matches
        ]
        if not (lacking and self.tells_of_the_rest):
            return []
        other_rivals = len(self._people) - len(mine) - len(lacking)
        is_partial = (
            any(self.left_out_above.values())
            or (declared_rivals or 0) > other_rivals
            or len(lacking) >= len(self.rows)
        )
        return [person for person in lacking if is_partial and not self._has_picked_since(person)]

    def _has_picked_since(self, person: Contestant) -> bool:
        """Whether most of the matches since their total have a known pick, which tells their points."""
        contest = self._contest
        since = self._matches - self._held(self._totals[person].read)
        keys = (key for key in person.entry.picks if isinstance(key, MatchKey))
        return 2 * len(since & {contest.actual.fixture_of.get(key.match) for key in keys}) > len(since)

    def totals_left_out(self, count: int, mine: Collection[Contestant]) -> list[float]:
        """Of so many people, best first: evenly spread over a bell curve that goes through the listed totals."""
        rows = list(self.rows)
        # Without a rank, the user's row at the foot may be from anywhere below.
        is_mine_loose = rows[-1] in mine and not self.rows[rows[-1]].rank
        rows = rows[:-1] if is_mine_loose else rows
        size = len(rows) + count
        listed = np.array([row + min(self.left_out_above[person], count) for row, person in enumerate(rows)])
        points = np.array([self.rows[person].points for person in rows])
        sign = self._contest.sign
        merits = _through(listed, sign * points, size, self._usual_spread(points))
        totals = sign * np.delete(merits, listed)
        if (points >= 0).all():
            totals = totals.clip(0)
        # Whole points can be level.
        return list(map(float, totals.round(0 if (points % 1 == 0).all() else 2)))

    def _usual_spread(self, points: Floats) -> float:
        """In real pools, the totals' deviation is about their size over the root of the number of matches."""
        return float(np.abs(np.median(points))) / (sqrt(len(self._matches)) + 1)


def _through(places: Ints, merits: Floats, size: int, usual_spread: float) -> Floats:
    """[place]: the merits of `size` people, best first, given those at some places."""
    deviations = np.array([NormalDist().inv_cdf((place + 0.5) / size) for place in range(size)])
    known = deviations[places]
    span = known[-1] - known[0]
    # Rows that lie close together say little of the spread.
    spread = (usual_spread + span * (merits[0] - merits[-1])) / (1 + span**2)
    beyond_the_ends = deviations - deviations.clip(known[0], known[-1])
    return np.asarray(np.interp(deviations, known, merits) - spread * beyond_the_ends)
