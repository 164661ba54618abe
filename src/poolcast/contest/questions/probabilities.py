"""Chances for each match's three outcomes, scored by the Brier score or log loss."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from poolcast.arrays import Ints
from poolcast.contest.codecs import ChancesCodec, Codec
from poolcast.contest.facts import NOTHING, Bet, Fact, table
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions.base import Spread, StandIn
from poolcast.contest.questions.lines import RESULT_OUTCOMES
from poolcast.contest.questions.per_match import PerMatch, PerMatchTerms
from poolcast.contest.rules import MAX_POINTS
from poolcast.files.documents import Number
from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds

SMALLEST_CHANCE = 0.001
_BOLDNESS = 0.35
_EVEN = 1 / 3, 1 / 3, 1 / 3
_TYPICAL = (0.7, 0.2, 0.1), (0.55, 0.27, 0.18), (0.42, 0.3, 0.28)
_OUTCOME_OF_SCORE = np.append(RESULT_OUTCOMES, NOTHING).astype(np.int8)
Signed = Annotated[Number, Field(ge=-MAX_POINTS, le=MAX_POINTS)]


@dataclass(frozen=True)
class Outcome(Fact):
    score: Fact

    def values(self, worlds: Worlds) -> Ints:
        return _OUTCOME_OF_SCORE[self.score.values(worlds)]

    def possible(self, actual: Actual) -> Ints:
        return np.unique(_OUTCOME_OF_SCORE.take(self.score.possible(actual)))


class ProbabilityTerms(PerMatchTerms):
    rule: Literal["brier", "log_loss"]
    scale: Signed = 1
    """A match gives offset + scale × the loss."""
    offset: Signed = 0


class Probabilities(PerMatch[ProbabilityTerms]):
    terms_type = ProbabilityTerms
    kind = "chances"

    def prepare(self) -> None:
        super().prepare()
        self.use_rulebooks_basis()
        if (self.terms.scale > 0) != self.context.rules.lowest_wins:
            raise InputError(
                "As written, the worst forecast wins.",
                "Use a positive scale with 'lowest_wins: true', or a negative scale without it.",
            )

    def offer(self, key: Key) -> tuple[Codec, Sequence[Pick]] | None:
        return (ChancesCodec(), ()) if key.kind == self.kind else None

    def _bet(self, score: Fact, stage: str, chances: Sequence[float]) -> Bet:
        terms = self.terms
        if terms.rule == "brier":
            losses = [sum(chance**2 for chance in chances) + 1 - 2 * given for given in chances]
        else:
            losses = [-math.log(max(given, SMALLEST_CHANCE)) for given in chances]
        pays = table(*((terms.offset + terms.scale * loss) * self.times(stage) for loss in losses))
        return Bet(Outcome(score), pays, hit=chances.index(max(chances)))

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        return (self._bet(self.fact(key, entry), key.label, pick),)

    def candidates(self, form_field: FormField, spread: Spread) -> Sequence[Pick]:
        # Both rules reward honesty, so the best report is the forecast itself, here in steps of 0.1%.
        chances = spread(Outcome(self.fact(form_field.key, Entry("", {}))))
        honest = np.array([chances[outcome] if outcome < len(chances) - 1 else 0 for outcome in range(3)])
        # To finish first, it can pay to overstate one outcome.
        bolder = (honest + _BOLDNESS * (sure - honest) for sure in np.eye(3))
        return [in_thousandths(own.tolist()) for own in (honest, *bolder)]

    def defaults(self, picks: Picks) -> Picks:
        return dict.fromkeys(self.closed_keys_missing(picks), _EVEN)

    def stand_ins(self) -> Sequence[StandIn]:
        return [
            StandIn(
                key,
                [self._bet(fact, self.tournament.fixtures[index].stage, own) for own in _TYPICAL],
                (1, 1, 1),
            )
            for index, key, fact in self.open_matches()
        ]

    def most_in(self, index: int) -> float:
        return self.terms.offset * self.times(self.tournament.fixtures[index].stage)

    def headroom(self) -> float:
        """An open pick can lose as well as gain, so nothing is proven until all have closed."""
        return math.inf if any(map(self.is_open, self.matches)) else 0

    def describe(self) -> list[str]:
        terms = self.terms
        loss = {
            "brier": "the Brier score (the squared errors of the three chances, added up)",
            "log_loss": "the log loss (minus the log of the chance given to what happened, "
            f"at least {SMALLEST_CHANCE:.1%})",
        }[terms.rule]
        formula = f"Each match gives {terms.offset:g} {'+-'[terms.scale < 0]} {abs(terms.scale):g} × {loss}."
        missing = "A missing pick counts as a third each."
        return [self.heading("The chances"), formula, missing, *self.basis_text(), *self.small_print()]


def in_thousandths(chances: Sequence[float]) -> tuple[float, ...]:
    parts = [round(1000 * chance) for chance in chances]
    parts[parts.index(max(parts))] += 1000 - sum(parts)
    return tuple(part / 1000 for part in parts)
