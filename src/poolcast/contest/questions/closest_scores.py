"""Points for the scores that are nearest to the result, among all that the pool picked."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

import numpy as np
from pydantic import Field

from poolcast.arrays import Floats
from poolcast.contest.bets import Bet, Bounds, PayTable
from poolcast.contest.facts import Fact, score_value
from poolcast.contest.keys import MatchKey, ScoreKey
from poolcast.contest.nearness import Others, paid_by_rank
from poolcast.contest.outcomes import FIRST_GOALS, SECOND_GOALS
from poolcast.contest.people import Guess, Shares
from poolcast.contest.picks import Crowd, Entry, FormField, Pick
from poolcast.contest.questions.base import Distribution
from poolcast.contest.questions.per_match import MatchQuestion, MatchTerms, PickOptions
from poolcast.contest.rules import PointValue
from poolcast.files.values import Score


class ClosestScoreTerms(MatchTerms):
    points: Annotated[list[PointValue], Field(min_length=1, max_length=10)]
    """For the nearest score, the next nearest and so on. Those who are as near get the same."""


@lru_cache(maxsize=1024)
def _distances(score: Score) -> Floats:
    """[result]: the errors in each team's goals and in the size of the margin, added up."""
    first, second = score
    margin_error = abs(abs(FIRST_GOALS - SECOND_GOALS) - abs(first - second))
    return np.asarray(abs(FIRST_GOALS - first) + abs(SECOND_GOALS - second) + margin_error, float)


def _weight_nearer(guesses: Sequence[tuple[Score, float]], distances: Floats) -> Floats:
    """[result]"""
    theirs = np.reshape([_distances(score) for score, _ in guesses], (-1, len(distances)))
    return np.asarray(np.array([weight for _, weight in guesses]) @ (theirs < distances))


class ClosestScores(MatchQuestion[ClosestScoreTerms]):
    terms_type = ClosestScoreTerms
    key_type = ScoreKey
    default_part = "closest"
    reads_crowd = True

    def prepare(self) -> None:
        super().prepare()
        self.use_rulebooks_basis()

    def offer(self, key: MatchKey) -> PickOptions:
        return self.offer_scores(key)

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        return self.scores_worth_weighing(form_field, distribution)

    def pick_from(self, key: MatchKey, guess: Guess) -> Score:
        return guess.score

    def given(self, key: MatchKey, item: Score, entry: Entry, crowd: Crowd) -> Others:
        return crowd.others(key)

    def _bet(self, fact: Fact, score: Score, others: Others, factor: float) -> Bet:
        mine = _distances(score)
        known, likely = (_weight_nearer(guesses, mine) for guesses in (others.known, others.likely))
        paid = paid_by_rank(known.astype(int), likely, others.unknown, self.terms.points)
        return Bet(fact, PayTable.of(factor * paid), hit=score_value(score))

    def bets(self, key: MatchKey, item: Score, given: Others) -> Sequence[Bet]:
        return (self._bet(self.fact(key.match), item, given, self.factor(key.match)),)

    def _guess_bets(
        self, index: int, fact: Fact, guess: Guess, shares: Shares, factor: float
    ) -> Sequence[Bet]:
        return (self._bet(fact, guess.score, Others((), shares.by_score, shares.rivals), factor),)

    def plain_bounds(self, index: int) -> Bounds:
        return Bounds(0, max(self.terms.points))

    def describe(self) -> list[str]:
        points = ", ".join(f"{points:g}" for points in self.terms.points)
        return [
            self.heading("The nearest score"),
            f"The pool's nearest scores earn {points}, from the nearest down. Those who are as near earn the same.",
            "The distance is the error in each team's goals, plus the error in the size of the margin.",
            *self.basis_text(),
            *self.small_print(),
        ]
