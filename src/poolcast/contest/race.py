"""Entries against each other: totals, ranks, prizes, and who can no longer win."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from poolcast.contest.contest import AnyQuestion, Contest, Stake
from poolcast.contest.picks import Crowd, Entry
from poolcast.contest.questions.base import StandIn
from poolcast.contest.scorer import Points, Scorer
from poolcast.tournament.actual import Actual
from poolcast.tournament.ranking import Flags, Ints
from poolcast.tournament.worlds import Worlds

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


class Race:
    def __init__(self, contest: Contest, entries: Sequence[Entry], crowd: Crowd | None = None) -> None:
        self.contest, self.entries = contest, entries
        self.crowd = crowd or Crowd(entries)
        self.stakes = [contest.stakes(entry, self.crowd) for entry in entries]

    def scorer_of(
        self, counts: Callable[[Stake], bool] | None, own_stand_ins: Sequence[StandIn] = ()
    ) -> Scorer:
        awaited = np.array(
            [[own.key not in entry.picks for own in own_stand_ins] for entry in self.entries], bool
        )
        bets = [[stake.bet for stake in filter(counts, own)] for own in self.stakes]
        return Scorer(bets, self.contest.actual, own_stand_ins, awaited)

    @cached_property
    def scorer(self) -> Scorer:
        return self.scorer_of(None, self.contest.stand_ins)

    def scorer_for(self, question: AnyQuestion) -> Scorer:
        return self.scorer_of(lambda stake: stake.question is question, question.stand_ins())

    def prepare(self) -> None:
        """Build the scorers now, before several threads ask for them."""
        self.scorer, self._tie_breaks  # noqa: B018

    @cached_property
    def _tie_breaks(self) -> list[tuple[int, Scorer]]:
        by_part = [[(stake.question.part, stake.bet) for stake in own] for own in self.stakes]
        return [
            (breaker.sign, Scorer(list(map(breaker.bets, self.entries, by_part)), self.contest.actual))
            for breaker in self.contest.tie_breakers
        ]

    def _places(self, points: Points, worlds: Worlds) -> Ints:
        """[entry, world]: how many entries are ahead, after the tie-breaks."""
        keys = np.stack(
            [
                -sign * own
                for sign, own in (
                    *((s, scorer.points(worlds)) for s, scorer in self._tie_breaks[::-1]),
                    (self.contest.sign, points),
                )
            ]
        )
        order = np.lexsort(keys, axis=0)
        ranked = np.take_along_axis(keys, order[None], axis=1)
        starts_rank = np.vstack(
            [np.ones((1, len(worlds)), bool), (ranked[:, 1:] != ranked[:, :-1]).any(axis=0)]
        )
        places = np.empty_like(order)
        np.put_along_axis(
            places, order, np.maximum.accumulate(starts_rank * np.arange(len(order))[:, None]), axis=0
        )
        return places

    def merit(self, points: Points, worlds: Worlds) -> Points:
        """Higher is better. Tie-breaks are worked out only in worlds with a tie for a prize."""
        merit = points * np.float32(self.contest.sign)
        if self._tie_breaks:
            contested = min(len(self.contest.rules.prizes) + 1, len(merit))
            top = np.sort(np.partition(merit, -contested, axis=0)[-contested:], axis=0)
            tied = np.flatnonzero((top[1:] == top[:-1]).any(axis=0))
            if tied.size:
                merit[:, tied] = -self._places(points[:, tied], worlds.take(tied))
        return merit

    @cached_property
    def points_now(self) -> NDArray[np.float64]:
        return self.scorer.points(self.contest.actual.world)[:, 0].astype(float).round(3)

    def ranks_now(self, earlier: Actual | None = None) -> Ints:
        """Today, or on an `earlier` day. Level entries share a rank: 1, 2, 3, 3, 5."""
        world = (earlier or self.contest.actual).world
        return self._places(self.scorer.points(world), world)[:, 0] + 1

    def prizes_now(self) -> Points:
        return prize_shares(-self.ranks_now()[:, None].astype(np.float32), self.contest.rules.prizes)[1][:, 0]

    def parts_now(self) -> dict[str, NDArray[np.float64]]:
        parts = {part: np.zeros(len(self.entries)) for part in self.contest.parts}
        values = {
            fact: fact.now(self.contest.actual)
            for fact in {stake.bet.fact for own in self.stakes for stake in own}
        }
        for entry, own in enumerate(self.stakes):
            for question, _, _, bet in own:
                if earned := bet.pays[values[bet.fact]]:
                    parts[question.part][entry] += earned
        return {part: points.round(3) for part, points in parts.items()}

    def out_of_the_running(self) -> Flags:
        """Proven unable to finish first: some rival stays ahead even if everything left falls the entry's way."""
        contest = self.contest
        headroom = sum(question.headroom() for question in contest.questions)
        if contest.tournament.finished and all(question.right for question in contest.answers):
            return self.ranks_now() > 1
        if contest.sign < 0 and headroom:
            return np.zeros(len(self.entries), bool)
        # Open picks may yet change, so they count for nothing here, and the most they could earn is allowed for.
        still_open = {
            key
            for entry in self.entries
            for key in entry.picks
            if headroom and (blank := contest.blank(key)) and blank.is_open
        }
        scorer = self.scorer_of(lambda stake: stake.key not in still_open) if still_open else self.scorer
        leaders = np.argsort(-contest.sign * self.points_now)[:_LEADERS_COMPARED].tolist()
        return np.asarray((scorer.best_leads(leaders, contest.sign) + headroom < -_ROUNDING).any(axis=1))
