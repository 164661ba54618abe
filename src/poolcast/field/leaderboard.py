"""Entries against each other: totals, ranks, prizes, and who can no longer win."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Flags, Ints
from poolcast.contest.contest import Contest, PickBet
from poolcast.contest.picks import Crowd, Entry
from poolcast.contest.questions.base import Question
from poolcast.contest.scorer import Points, PointsScorer, StandIn
from poolcast.field.stand_ins import stand_ins
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds

_LEADERS_COMPARED = 12
_ROUNDING = 1e-3


def shared_prize(ahead: Ints, level: Ints, prizes: Sequence[float]) -> Points:
    """What each of `level` entries gets, with so many ahead: they share the prizes of the places that they cover."""
    running = np.concatenate([[0], np.cumsum(prizes)])
    pot = running.take(ahead + level, mode="clip") - running.take(ahead, mode="clip")
    return np.asarray(pot / level, np.float32)


def prize_shares(merit: Points, prizes: Sequence[float]) -> tuple[Points, Points, Flags]:
    """From merit[entry, world]: the share of first place, the prize, and whether there is one."""
    taken = np.zeros(merit.shape[1], int)
    left, prize = merit, np.zeros(merit.shape, np.float32)
    for place in range(min(len(prizes), len(merit))):
        best = left.max(axis=0)
        level = merit == best
        count = np.maximum(level.sum(axis=0), 1)
        prize += level * shared_prize(taken, count, prizes)
        if place == 0:
            first = level * (1 / count).astype(np.float32)
        taken += count
        if place + 1 < len(prizes):
            left = np.where(level, -np.inf, left)
    return first, prize, prize > 0


def _ahead(keys: Sequence[NDArray[Any]]) -> Ints:
    """For each item, how many are better: higher in the first key in which they differ."""
    order = np.lexsort([-key for key in reversed(keys)])
    starts_rank = np.any([np.diff(key[order], prepend=np.nan) != 0 for key in keys], axis=0)
    ahead = np.empty_like(order)
    ahead[order] = np.maximum.accumulate(starts_rank * np.arange(len(order)))
    return ahead


class Leaderboard:
    def __init__(self, contest: Contest, entries: Sequence[Entry], crowd: Crowd | None = None) -> None:
        self.contest, self.entries = contest, entries
        self.crowd = crowd or Crowd(entries)
        self.pick_bets = [contest.pick_bets(entry, self.crowd) for entry in entries]

    def scorer_of(
        self, counts: Callable[[PickBet], bool] | None, own_stand_ins: Sequence[StandIn] = ()
    ) -> PointsScorer:
        awaited = np.array(
            [[own.key not in entry.picks for own in own_stand_ins] for entry in self.entries], bool
        )
        bets = [[pick_bet.bet for pick_bet in filter(counts, own)] for own in self.pick_bets]
        return PointsScorer(bets, self.contest.actual, own_stand_ins, awaited)

    @cached_property
    def scorer(self) -> PointsScorer:
        return self.scorer_of(
            None, [each for question in self.contest.questions for each in stand_ins(self.contest, question)]
        )

    def scorer_for(self, question: Question) -> PointsScorer:
        return self.scorer_of(
            lambda pick_bet: pick_bet.question is question, stand_ins(self.contest, question)
        )

    def prepare(self) -> None:
        """Build the scorers now, before several threads ask for them."""
        self.scorer, self._tie_breaks  # noqa: B018

    @cached_property
    def _tie_breaks(self) -> list[tuple[int, PointsScorer]]:
        by_part = [[(pick_bet.question.part, pick_bet.bet) for pick_bet in own] for own in self.pick_bets]
        return [
            (breaker.sign, PointsScorer(list(map(breaker.bets, self.entries, by_part)), self.contest.actual))
            for breaker in self.contest.tie_breakers
        ]

    def merit(self, points: Points, worlds: Worlds) -> Points:
        """Higher is better. Tie-breaks are worked out only for the entries that are level for a prize."""
        merit = points * np.float32(self.contest.sign)
        if not self._tie_breaks:
            return merit
        contested = min(len(self.contest.rules.prizes) + 1, len(merit))
        top = np.sort(np.partition(merit.T, -contested, axis=1)[:, -contested:], axis=1)
        tied = np.flatnonzero((top[:, 1:] == top[:, :-1]).any(axis=1))
        if tied.size:
            some = worlds.take(tied)
            entries, columns = np.nonzero(merit[:, tied] >= top[tied, 0])
            breaks = [sign * scorer.points(some)[entries, columns] for sign, scorer in self._tie_breaks]
            ahead = _ahead([columns, merit[entries, tied[columns]], *breaks])
            merit[:, tied] = -np.inf
            merit[entries, tied[columns]] = -ahead
        return merit

    @cached_property
    def points_now(self) -> NDArray[np.float64]:
        return self.scorer.earned(self.contest.actual)

    def ranks_now(self, earlier: Actual | None = None) -> Ints:
        """Today, or on an `earlier` day. Level entries share a rank: 1, 2, 3, 3, 5."""
        scorers = (self.contest.sign, self.scorer), *self._tie_breaks
        return _ahead([sign * scorer.earned(earlier or self.contest.actual) for sign, scorer in scorers]) + 1

    def prizes_now(self) -> Points:
        return prize_shares(-self.ranks_now()[:, None].astype(np.float32), self.contest.rules.prizes)[1][:, 0]

    @cached_property
    def parts_now(self) -> dict[str, NDArray[np.float64]]:
        column_of, actual = {part: n for n, part in enumerate(self.contest.parts)}, self.contest.actual
        distinct = {id(pick_bet): pick_bet for own in self.pick_bets for pick_bet in own}
        values = {fact: fact.now(actual) for fact in {pick_bet.bet.fact for pick_bet in distinct.values()}}
        earned = {
            identity: float(own.bet.pays.points[values[own.bet.fact]]) for identity, own in distinct.items()
        }
        points = np.zeros((len(column_of), len(self.entries)))
        for entry, own in enumerate(self.pick_bets):
            for pick_bet in compress(own, map(earned.__getitem__, map(id, own))):
                points[column_of[pick_bet.question.part], entry] += earned[id(pick_bet)]
        return dict(zip(column_of, points.round(3), strict=True))

    def out_of_the_running(self) -> Flags:
        """Proven unable to finish first: some rival stays ahead even if everything left falls the entry's way."""
        contest = self.contest
        low, high = contest.bounds(only_open=True)
        headroom = high - low
        if contest.tournament.finished and all(question.right for question in contest.answers):
            return self.ranks_now() > 1
        if contest.sign < 0 and headroom:
            return np.zeros(len(self.entries), bool)
        # Open picks may yet change, so they count for nothing here, and the most they could earn is allowed for.
        still_open = {
            key
            for entry in self.entries
            for key in entry.picks
            if headroom and (form_field := contest.form_field(key)) and form_field.is_open
        }
        scorer = (
            self.scorer_of(lambda pick_bet: pick_bet.key not in still_open) if still_open else self.scorer
        )
        leaders = np.argsort(-contest.sign * self.points_now)[:_LEADERS_COMPARED].tolist()
        return np.asarray((scorer.best_leads(leaders, contest.sign) + headroom < -_ROUNDING).any(axis=1))
