"""Everyone's final score in simulated worlds: known picks, drawn ones, stand-ins and banked points together."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.changes import touched_keys
from poolcast.contest.picks import Entry
from poolcast.contest.scorer import Points
from poolcast.field.batch import Batch
from poolcast.field.drawn_pools import DrawnPool
from poolcast.field.expectations import Expectations
from poolcast.field.later_brackets import LaterBrackets
from poolcast.field.pooled_entries import PooledEntries
from poolcast.field.ranking import Winnings, shares
from poolcast.field.scored_entries import POINTS, Measure, tie_break_scores
from poolcast.field.side_prizes import add_side_prizes
from poolcast.field.unforecast import unforecast_points
from poolcast.formats.unfinished import played_only


class _Swap(NamedTuple):
    """What another entry of the user's changes."""

    people: slice
    taken: PooledEntries
    dropped: PooledEntries


class LineUp:
    """The field in every drawn pool, with `mine` as the user's known picks."""

    def __init__(self, expectations: Expectations, pools: Sequence[DrawnPool], mine: Entry | None) -> None:
        self.field = field = expectations.field
        self.board = expectations.board
        known = [person.entry for person in field.contestants]
        if mine and field.me is not None:
            known[field.me] = mine
        self._known = known
        self._totals = expectations.whole_board
        self._expectations = expectations
        self._pools = pools
        self._mine = mine
        self._swap: _Swap | None = None
        self._points: WeakKeyDictionary[Batch, Points] = WeakKeyDictionary()
        self._entries = PooledEntries.of(self.board.scored.with_entries(known), pools)
        self._stand_ins = (
            expectations.match_stand_ins,
            LaterBrackets(expectations.unknowns, expectations.common),
        )

    @property
    def mine(self) -> Entry:
        assert self.field.me is not None
        return self._known[self.field.me]

    def with_mine(self, entry: Entry) -> "LineUp":
        """What has been worked out stays, and only the difference is added."""
        contest, mine, me = self.field.contest, self._mine, self.field.me
        if mine is None or me is None:
            return LineUp(self._expectations, self._pools, entry)
        if entry.picks == mine.picks:
            return self
        other = copy(self)
        other._known = [entry if each is mine else each for each in self._known]
        if contest.reads_crowd:
            keys = touched_keys(contest, mine.picks, entry.picks)
            entries = PooledEntries.of(self.board.scored.with_entries(other._known), self._pools)
            other._swap = _Swap(slice(None), entries.under(keys), self._entries.under(keys))
        else:
            taken, dropped = (PooledEntries.alone(contest, each) for each in (entry, mine))
            other._swap = _Swap(slice(me, me + 1), taken, dropped)
        return other

    def with_unforecast(self, batch: Batch, points: Points) -> Points:
        """The points that decide the pool, from those that can be forecast."""
        more = unforecast_points(self.field, self._known, batch)
        if more is None:
            return points
        more[self._totals.with_final_totals] = 0
        more += points
        return np.round(more, 3, out=more)

    def shares(self, batch: Batch, points: Points) -> Winnings:
        """Of first place and of the prizes, from everyone's points [contestant, world]."""
        points = self.with_unforecast(batch, points)
        first_place, prize = self._shares_among(slice(None), batch, points)
        if not (may_take := self.field.may_take_prizes).all():
            prize = np.zeros_like(points)
            if may_take.any():
                prize[may_take] = self._shares_among(may_take, batch, points).prize
        add_side_prizes(prize, self._expectations, partial(self.scores, batch))
        return Winnings(first_place, prize)

    def _shares_among(self, people: Flags | slice, batch: Batch, points: Points) -> Winnings:
        contest = self.field.contest

        def tie_breaks(worlds: Ints) -> list[Points]:
            if self._has_final_tie_breaks:
                today = (scores[people, None].astype(np.float32) for scores in self.board.tie_breaks_now)
                return [scores.repeat(len(worlds), axis=1) for scores in today]
            return [
                scores[people]
                for scores in tie_break_scores(contest, partial(self.scores, batch.take(worlds)))
            ]

        merit = points[people] if contest.sign > 0 else -points[people]
        winnings = shares(merit, contest.rules.prizes, tie_breaks if contest.tie_breakers else None)
        entries = [entry.picks for entry in self._known]
        if contest.game and contest.game.may_start_again(entries):
            starts_again = contest.game.rolls_over(points, entries)
            for shared in winnings:  # In a new game, all are taken to be as good as each other.
                shared[:, starts_again] = shared[:, starts_again].mean(axis=0)
        return winnings

    @cached_property
    def _has_final_tie_breaks(self) -> bool:
        """Whether today's table has the last word, so that no hidden pick may be drawn to overrule it."""
        contest, board = self.field.contest, self.board
        if not (contest.tournament.finished and board.readings):
            return False
        measures = [
            POINTS,
            *(Measure(breaker) for breaker in contest.tie_breakers if not breaker.wins_rounds),
        ]
        return all(map(board.is_settled, measures)) and not self._expectations.unknowns.behind_the_results

    def scores(self, batch: Batch, measure: Measure = POINTS) -> Points:
        """[contestant, world]"""
        if measure != POINTS:
            scores = self._before_swap(batch, measure)
        elif batch in self._points:
            scores = self._points[batch]
        else:
            scores = self._points[batch] = self._before_swap(batch, measure)
        if swap := self._swap:
            gained = swap.taken.scores(batch, measure) - swap.dropped.scores(batch, measure)
            scores = scores.copy()
            scores[swap.people] = np.round(scores[swap.people] + gained, 3)
        return scores

    def _before_swap(self, batch: Batch, measure: Measure) -> Points:
        scores = self._entries.scores(batch, measure)
        for stand_ins in self._stand_ins:
            stand_ins.add_to(scores, batch, measure)
        if measure == POINTS:
            self._start_from_the_leaderboard(scores, batch)
        # Fractions that should tie must tie.
        return np.round(scores, 3, out=scores)

    def _start_from_the_leaderboard(self, points: Points, batch: Batch) -> None:
        """Nothing that a total holds may count again, even where the pool lacks the result and simulates it."""
        if self._offsets.any():
            points += self._offsets.T[:, batch.pool_of_world if self._entries.by_pool else [0]]
        for reading, people in self._totals.readings.items():
            if unrecorded := reading.unrecorded(self.field.contest.tournament):
                with_them, without = (
                    self._entries.scores(replace(batch, worlds=played_only(batch.worlds, fixtures)), POINTS)
                    for fixtures in (unrecorded, set[int]())
                )
                points[people] -= (with_them - without)[people]
        if final := self._totals.with_final_totals:
            points[final] = self._totals.points_now[final, None]

    @cached_property
    def _offsets(self) -> Floats:
        """[pool, contestant]: what to add to the picks' points, so that they start from the leaderboard's."""
        contest, known = self.field.contest, self.field.known
        offsets = np.zeros((max(len(self._entries.by_pool), 1), self.field.size))
        offsets[:] = [person.points_beside_picks(contest.day) for person in self.field.contestants]
        anchors = list(self._totals.banked_on)
        if not self._entries.in_all_pools:
            # Drawn rivals would change the bonuses that people have already been paid.
            unbanked = [number for number, person in enumerate(known) if not person.banked]
            offsets[:, unbanked] = self.board.points_now[unbanked]
            anchors.append((contest.actual, unbanked))
        for actual, people in anchors:
            if self._entries.in_all_pools:
                offsets[:, people] -= self._entries.in_all_pools.scorer().earned(actual)[people]
            for of_pool, scored in zip(offsets, self._entries.by_pool, strict=False):
                of_pool[people] -= scored.scorer().earned(actual)[people]
        return offsets
