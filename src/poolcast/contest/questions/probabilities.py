"""Chances for each match's three outcomes, scored by the Brier score or log loss."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.bets import Bet, Bounds, pay_table
from poolcast.contest.codecs import ChancesCodec
from poolcast.contest.facts import NOTHING, Fact
from poolcast.contest.keys import ChancesKey, MatchKey, OutcomeChances
from poolcast.contest.outcomes import RESULT_OUTCOMES
from poolcast.contest.people import Guess, Shares
from poolcast.contest.picks import FormField, Pick, Picks
from poolcast.contest.questions.base import Distribution
from poolcast.contest.questions.per_match import MatchQuestion, MatchTerms, PickOptions
from poolcast.contest.rules import Rules, SignedPoints
from poolcast.files.documents import Spec
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Pairing
from poolcast.formats.worlds import Worlds

SMALLEST_CHANCE = 0.001
_BOLDNESS = 0.35
_EVEN = 1 / 3, 1 / 3, 1 / 3
_OUTCOME_OF_SCORE = np.append(RESULT_OUTCOMES, NOTHING).astype(np.int8)


@dataclass(frozen=True, eq=False)
class MatchOutcome(Fact):
    score: Fact

    def values(self, worlds: Worlds) -> Ints:
        return _OUTCOME_OF_SCORE[self.score.values(worlds)]

    def possible(self, actual: Actual) -> Ints:
        return np.unique(_OUTCOME_OF_SCORE.take(self.score.possible(actual)))

    def exact_chances(self, forecast: Forecast) -> Floats | None:
        scores = self.score.exact_chances(forecast)
        return None if scores is None else np.bincount(RESULT_OUTCOMES[: len(scores)], scores).astype(float)


class LossTerms(Spec):
    rule: Literal["brier", "log_loss"]
    scale: SignedPoints = 1
    """A match gives offset + scale × the loss."""
    offset: SignedPoints = 0

    def check(self, rules: Rules) -> None:
        if (self.scale > 0) != rules.lowest_wins:
            raise InputError(
                "As written, the worst forecast wins.",
                "Use a positive scale with 'lowest_wins: true', or a negative scale without it.",
            )

    def points_for(self, chances: Sequence[float]) -> list[float]:
        """By which of them comes true."""
        if self.rule == "brier":
            losses = [sum(chance**2 for chance in chances) + 1 - 2 * right for right in chances]
        else:
            losses = [-math.log(max(right, SMALLEST_CHANCE)) for right in chances]
        return [self.offset + self.scale * loss for loss in losses]

    def bounds(self) -> Bounds:
        return Bounds(*sorted(self.points_for((1, 0))))

    def formula(self) -> str:
        loss = "the Brier score (the squared errors of the chances, added up)"
        if self.rule == "log_loss":
            loss = f"the log loss (minus the log of the chance given to what happened, at least {SMALLEST_CHANCE:.1%})"
        return f"{self.offset:g} {'-' if self.scale < 0 else '+'} {abs(self.scale):g} × {loss}"


class ProbabilityTerms(LossTerms, MatchTerms):
    pass


class Probabilities(MatchQuestion[ProbabilityTerms]):
    terms_type = ProbabilityTerms
    key_type = ChancesKey

    def prepare(self) -> None:
        super().prepare()
        self.use_rulebooks_basis()
        self.terms.check(self.context.rules)

    def offer(self, key: MatchKey) -> PickOptions:
        return PickOptions(ChancesCodec())

    def _bet(self, score: Fact, chances: OutcomeChances, factor: float) -> Bet:
        pays = pay_table(*(points * factor for points in self.terms.points_for(chances)))
        return Bet(MatchOutcome(score), pays, hit=chances.index(max(chances)))

    def bets(self, key: MatchKey, item: OutcomeChances, given: None) -> Sequence[Bet]:
        return (self._bet(self.fact(key.match), item, self.factor(key.match)),)

    def pick_from(self, key: MatchKey, guess: Guess) -> OutcomeChances:
        return in_thousandths([round(chance, 2) for chance in guess.chances])

    def _guess_bets(
        self, index: int, fact: Fact, guess: Guess, shares: Shares, factor: float
    ) -> Sequence[Bet]:
        return (self._bet(fact, guess.chances, factor),)

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        assert isinstance(form_field.key, ChancesKey)
        # Both rules reward honesty, so the best report is the forecast itself, here in steps of 0.1%.
        chances = distribution(MatchOutcome(self.fact(form_field.key.match)))[:-1]
        honest = np.pad(chances, (0, 3 - len(chances)))
        # To finish first, it can pay to overstate one outcome.
        bolder = (honest + _BOLDNESS * (sure - honest) for sure in np.eye(3))
        return [in_thousandths(report.tolist()) for report in (honest, *bolder)]

    def defaults(self, picks: Picks, excused: Collection[Pairing]) -> Picks:
        """Also for those who join late, or a missed match would be better than any forecast."""
        return {form_field.key: _EVEN for form_field in self.missed(picks)}

    def plain_bounds(self, index: int) -> Bounds:
        return self.terms.bounds()

    def describe(self) -> list[str]:
        formula = f"Each match gives {self.terms.formula()}."
        missing = "A missing pick counts as a third each."
        return [self.heading("The chances"), formula, missing, *self.basis_text(), *self.small_print()]


def in_thousandths(chances: Sequence[float]) -> tuple[float, ...]:
    parts = [round(1000 * chance) for chance in chances]
    parts[parts.index(max(parts))] += 1000 - sum(parts)
    return tuple(part / 1000 for part in parts)
