"""The number of goals in each match, without its score."""

from collections.abc import Sequence

import numpy as np

from poolcast.contest.bets import Bet, Bounds, PayTable
from poolcast.contest.codecs import Codec, Sides
from poolcast.contest.facts import Fact
from poolcast.contest.keys import MatchKey
from poolcast.contest.outcomes import FIRST_GOALS, SECOND_GOALS
from poolcast.contest.people import Guess, Shares
from poolcast.contest.questions.base import points_text
from poolcast.contest.questions.per_match import MatchQuestion, MatchTerms, PickOptions
from poolcast.contest.rules import PointValue
from poolcast.files.errors import InputError
from poolcast.files.values import MAX_GOALS, parse_number


class GoalsKey(MatchKey[int]):
    kind = "goals"


class GoalsCodec(Codec[int]):
    hint = "a number of goals"

    def parse(self, text: str, sides: Sides = None) -> int:
        goals = parse_number(text)
        if not goals.is_integer() or not 0 <= goals <= 2 * MAX_GOALS:
            raise InputError(f"'{text}' is not a number of goals.", "Write it like 3.")
        return int(goals)


class MatchGoalsTerms(MatchTerms):
    points: PointValue


class MatchGoals(MatchQuestion[MatchGoalsTerms]):
    terms_type = MatchGoalsTerms
    key_type = GoalsKey
    title = "goals"

    def prepare(self) -> None:
        super().prepare()
        self.use_rulebooks_basis()

    def offer(self, key: MatchKey) -> PickOptions:
        return PickOptions(GoalsCodec(), range(16 if self.basis == "shoot_out" else 10))

    def pick_from(self, key: MatchKey, guess: Guess) -> int:
        return sum(guess.score)

    def _bet(self, fact: Fact, goals: int, factor: float) -> Bet:
        return Bet(
            fact, PayTable.of(np.where(goals == FIRST_GOALS + SECOND_GOALS, self.terms.points * factor, 0))
        )

    def bets(self, key: MatchKey, item: int, given: None) -> Sequence[Bet]:
        return (self._bet(self.fact(key.match), item, self.factor(key.match)),)

    def _guess_bets(
        self, index: int, fact: Fact, guess: Guess, shares: Shares, factor: float
    ) -> Sequence[Bet]:
        return (self._bet(fact, sum(guess.score), factor),)

    def plain_bounds(self, index: int) -> Bounds:
        return Bounds(0, self.terms.points)

    def describe(self) -> list[str]:
        paid = f"{points_text(self.terms.points)} for the right number, both teams together."
        return [self.heading("The goals"), paid, *self.basis_text(), *self.small_print()]
