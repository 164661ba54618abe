"""A bonus for many right picks in one round."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from poolcast.arrays import Ints
from poolcast.contest.bets import Bet, Bounds, PayTable
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key, MatchKey, ScoreKey
from poolcast.contest.outcomes import picked_outcome, picked_score
from poolcast.contest.picks import Crowd, Entry, Pick, Picks
from poolcast.contest.questions.round_rules import RoundRule, RoundTerms
from poolcast.contest.questions.scores import Scores
from poolcast.contest.questions.steps import Steps, step_table, steps_text
from poolcast.files.values import Score
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Basis, Worlds


class Call(NamedTuple):
    """A pick on a fixture, the home team first: its score, or only the sign of its margin."""

    fixture: int
    basis: Basis
    score: Score | None
    sign: int


@dataclass(frozen=True, eq=False)
class RightCalls(Fact):
    """How many of some picks are right."""

    calls: tuple[Call, ...]

    def values(self, worlds: Worlds) -> Ints:
        right = np.zeros(len(worlds), np.int16)
        for call in self.calls:
            home, away = worlds.score(call.fixture, call.basis)
            if call.score:
                right += (home == call.score[0]) & (away == call.score[1])
            else:
                right += (np.sign(home - away) == call.sign) & (home >= 0)
        return right

    def possible(self, actual: Actual) -> Sequence[int]:
        left = sum(not actual.tournament.fixtures[call.fixture].is_over for call in self.calls)
        so_far = self.now(actual)
        return range(so_far, so_far + left + 1)


class RoundBonusTerms(RoundTerms):
    right: Annotated[Steps, Field(min_length=1)]
    """Points by the number of right picks, such as {8: 2, all: 10}."""
    of: Literal["outcomes", "exact_scores"] = "outcomes"


class RoundBonus(RoundRule[RoundBonusTerms]):
    """The first pick of a round carries the round's bet."""

    terms_type = RoundBonusTerms
    default_part = "round_bonus"

    def reads(self, question: Scores) -> bool:
        return super().reads(question) and (self.terms.of == "outcomes" or question.key_type is ScoreKey)

    @cached_property
    def _pays(self) -> dict[str, PayTable]:
        return {name: step_table(self.terms.right, len(fixtures)) for name, fixtures in self.rounds.items()}

    def _call(self, index: int, key: MatchKey, picks: Picks) -> Call | None:
        score = picked_score(picks, key) if self.terms.of == "exact_scores" else None
        outcome = picked_outcome(picks, key)
        if outcome is None or (self.terms.of == "exact_scores" and not score):
            return None
        if self.context.is_listed_turned(key.match):
            return Call(index, self.asker[index].basis, score and (score[1], score[0]), outcome - 1)
        return Call(index, self.asker[index].basis, score, 1 - outcome)

    def given(self, key: MatchKey, item: Pick, entry: Entry, crowd: Crowd) -> tuple[Call, ...]:
        keys = self.keys_of[self.round_of(key)]
        picks = entry.picks
        written = (each for asked in keys.values() for each in (asked.score, asked.outcome) if each in picks)
        if next(written, None) is not key:
            return ()
        return tuple(filter(None, (self._call(index, asked, picks) for index, asked in keys.items())))

    def bets(self, key: MatchKey, item: Pick, given: tuple[Call, ...]) -> Sequence[Bet]:
        pays = self._pays[self.round_of(key)]
        return (Bet(RightCalls(given), pays, "round bonus"),) if pays.points[len(given)] else ()

    def joint_keys(self) -> Sequence[Sequence[Key]]:
        return [list(keys.values()) for keys in self.keys_of.values()]

    def bounds(self) -> Bounds:
        return Bounds(0, sum(float(pays.points.max()) for pays in self._pays.values()))

    def open_bounds(self) -> Bounds:
        still_open = [
            name
            for name, fixtures in self.rounds.items()
            if any(self.asker[index].is_open(index) for index in fixtures)
        ]
        return Bounds(0, sum(float(self._pays[name].points.max()) for name in still_open))

    def describe(self) -> list[str]:
        what = "right outcomes" if self.terms.of == "outcomes" else "exact scores"
        return [f"A bonus for many right in {self.scope()}", steps_text(self.terms.right, what)]
