"""Chances for each match's three outcomes, scored by the Brier score or log loss."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Literal

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.bets import Bet, Bounds, pay_table
from poolcast.contest.codecs import ChancesCodec
from poolcast.contest.facts import NOTHING, Fact
from poolcast.contest.keys import Chances, ChancesKey, MatchKey
from poolcast.contest.outcomes import RESULT_OUTCOMES
from poolcast.contest.people import Guess, Shares
from poolcast.contest.picks import FormField, Pick, Picks
from poolcast.contest.questions.base import Distribution
from poolcast.contest.questions.per_match import MatchQuestion, MatchTerms, Offer
from poolcast.contest.rules import SignedPoints
from poolcast.files.errors import InputError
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


class ProbabilityTerms(MatchTerms):
    rule: Literal["brier", "log_loss"]
    scale: SignedPoints = 1
    """A match gives offset + scale × the loss."""
    offset: SignedPoints = 0


class Probabilities(MatchQuestion[ProbabilityTerms]):
    terms_type = ProbabilityTerms
    key_type = ChancesKey

    def prepare(self) -> None:
        super().prepare()
        self.use_rulebooks_basis()
        if (self.terms.scale > 0) != self.context.rules.lowest_wins:
            raise InputError(
                "As written, the worst forecast wins.",
                "Use a positive scale with 'lowest_wins: true', or a negative scale without it.",
            )

    def offer(self, key: MatchKey) -> Offer:
        return Offer(ChancesCodec())

    def _bet(self, score: Fact, chances: Chances, factor: float) -> Bet:
        terms = self.terms
        if terms.rule == "brier":
            losses = [sum(chance**2 for chance in chances) + 1 - 2 * right for right in chances]
        else:
            losses = [-math.log(max(right, SMALLEST_CHANCE)) for right in chances]
        pays = pay_table(*((terms.offset + terms.scale * loss) * factor for loss in losses))
        return Bet(MatchOutcome(score), pays, hit=chances.index(max(chances)))

    def bets(self, key: MatchKey, item: Chances, given: None) -> Sequence[Bet]:
        return (self._bet(self.fact(key.match), item, self.factor(key.match)),)

    def pick_from(self, key: MatchKey, guess: Guess) -> Chances:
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

    def defaults(self, picks: Picks, excused: Set[Pairing]) -> Picks:
        """Also for those who join late, or a missed match would be better than any forecast."""
        return {form_field.key: _EVEN for form_field in self.missed(picks)}

    def plain_bounds(self, index: int) -> Bounds:
        worst_loss = 2 if self.terms.rule == "brier" else -math.log(SMALLEST_CHANCE)
        return Bounds(*sorted((self.terms.offset, self.terms.offset + self.terms.scale * worst_loss)))

    def describe(self) -> list[str]:
        terms = self.terms
        loss = {
            "brier": "the Brier score (the squared errors of the three chances, added up)",
            "log_loss": "the log loss (minus the log of the chance given to what happened, "
            f"at least {SMALLEST_CHANCE:.1%})",
        }[terms.rule]
        formula = f"Each match gives {terms.offset:g} {'-' if terms.scale < 0 else '+'} {abs(terms.scale):g} × {loss}."
        missing = "A missing pick counts as a third each."
        return [self.heading("The chances"), formula, missing, *self.basis_text(), *self.small_print()]


def in_thousandths(chances: Sequence[float]) -> tuple[float, ...]:
    parts = [round(1000 * chance) for chance in chances]
    parts[parts.index(max(parts))] += 1000 - sum(parts)
    return tuple(part / 1000 for part in parts)
