"""The lines of a score rule, such as `margin and not draw: 3`, and what they pay for every result."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.bets import PayTable
from poolcast.contest.outcomes import DRAW, FIRST_GOALS, RESULT_OUTCOMES, SCORES_OFFERED, SECOND_GOALS
from poolcast.contest.picks import Company
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import fold
from poolcast.files.values import Score
from poolcast.formats.structure import outcome_of

_MARGIN = FIRST_GOALS - SECOND_GOALS
_TOTAL = FIRST_GOALS + SECOND_GOALS


class _Word(NamedTuple):
    """A condition. `holds` takes the pick, then the numbers in the word, and gives [result]: how often it holds."""

    example: str
    pattern: str
    phrase: str
    reads: str
    """score, outcome, or nothing of the pick."""
    holds: Callable[..., Any]


def _plain(word: str, phrase: str, reads: str, holds: Callable[..., Any]) -> _Word:
    return _Word(word, word, phrase, reads, holds)


def _sides_right(score: Score) -> Ints:
    return np.asarray(np.sum([score[0] == FIRST_GOALS, score[1] == SECOND_GOALS], axis=0))


def _margin_error(score: Score) -> Ints:
    return np.asarray(abs(_MARGIN - (score[0] - score[1])))


_WORDS = (
    _plain("exact", "the exact score", "score", lambda score: _sides_right(score) == 2),
    _plain("margin", "the right goal difference", "score", lambda score: _margin_error(score) == 0),
    _plain("one_side", "one team's goals", "score", lambda score: _sides_right(score) > 0),
    _plain("each_side", "a team's goals (paid for each team)", "score", _sides_right),
    _plain("total_goals", "the total of goals", "score", lambda score: sum(score) == _TOTAL),
    _plain(
        "mirror",
        "the score the wrong way round",
        "score",
        lambda score: (_sides_right(score[::-1]) == 2) & (score[0] != score[1]),
    ),
    _plain(
        "close",
        "a close score (error in the margin plus half the error in the total is at most 1.5)",
        "score",
        lambda score: 2 * _margin_error(score) + abs(_TOTAL - sum(score)) <= 3,
    ),
    _Word(
        "margin off by 1",
        r"margin off by (\d)",
        "a goal difference that is {} out",
        "score",
        lambda score, goals: _margin_error(score) == goals,
    ),
    _plain("outcome", "the right outcome", "outcome", lambda outcome: outcome == RESULT_OUTCOMES),
    _plain("pairing", "the right pairing", "outcome", lambda _: True),
    _plain("draw", "a drawn match", "", lambda _: RESULT_OUTCOMES == DRAW),
    _Word(
        "goals >= 6",
        r"goals *>= *(\d{1,2})",
        "a match with {} or more goals",
        "",
        lambda _, goals: goals <= _TOTAL,
    ),
    _Word(
        "4-0",
        r"(\d{1,2})[-:](\d{1,2})",
        "a match that ends {}-{} for either team",
        "",
        lambda _, first, second: (_sides_right((first, second)) == 2) | (_sides_right((second, first)) == 2),
    ),
)
_SHARE = re.compile(r"share *<= *(\d{1,3}(?:\.\d+)?) *%")
_CROWD_WORDS = ("alone", "outcome_alone", "share <= 25%")
_USUAL_WORDS = {
    "goal difference": "margin",
    "difference": "margin",
    "result": "outcome",
    "winner": "outcome",
    "tendency": "outcome",
    "score": "exact",
    "correct score": "exact",
    "wrong": "not outcome",
}


class Condition(NamedTuple):
    word: _Word
    numbers: tuple[int, ...]
    wanted: bool
    """False after `not`."""

    @classmethod
    def parse(cls, clause: str) -> "Condition":
        text = clause.removeprefix("not ")
        for word in _WORDS:
            if found := re.fullmatch(word.pattern, text):
                return cls(word, tuple(map(int, found.groups())), text == clause)
        known = [*(word.example for word in _WORDS), *_CROWD_WORDS]
        meant = _USUAL_WORDS.get(fold(text))
        raise InputError(
            f"'{clause}' is not a condition.", f"Did you mean {meant}?" if meant else suggest(text, known)
        )

    def __str__(self) -> str:
        phrase = self.word.phrase.format(*self.numbers)
        if not self.word.reads:
            return f"in {phrase}" if self.wanted else f"except in {phrase}"
        if self.wanted:
            return phrase
        return phrase.replace("the right", "a wrong") if phrase.startswith("the right") else f"not {phrase}"


@dataclass(frozen=True, eq=False)
class PayLine:
    points: float
    conditions: tuple[Condition, ...]
    share: float = 1.0
    alone: bool = False
    outcome_alone: bool = False

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str, points: float) -> "PayLine":
        clauses = re.split(r"\s+and\s+", text.lower())
        shares = [float(found[1]) / 100 for clause in clauses if (found := _SHARE.fullmatch(clause))]
        conditions = tuple(
            Condition.parse(clause)
            for clause in clauses
            if clause not in _CROWD_WORDS and not _SHARE.fullmatch(clause)
        )
        if not any(condition.word.reads for condition in conditions):
            raise InputError(
                f"'{text}' pays whatever is picked.", "Add 'outcome and' or 'exact and' before it."
            )
        return PayLine(
            points, conditions, min(shares, default=1), "alone" in clauses, "outcome_alone" in clauses
        )

    def asks_for(self, word: str) -> bool:
        return any(condition.wanted and condition.word.example == word for condition in self.conditions)

    @property
    def needs_score(self) -> bool:
        return any(condition.word.reads == "score" for condition in self.conditions)

    @property
    def reads_crowd(self) -> bool:
        return self.alone or self.outcome_alone or self.share < 1

    def chance_rare_enough(self, with_score: Company, with_outcome: Company) -> float:
        """Whoever is alone with an outcome is alone with the score too."""
        if not self.reads_crowd:
            return 1
        company = with_score if self.asks_for("exact") else with_outcome
        alone = with_outcome.alone if self.outcome_alone else company.alone if self.alone else 1
        return min(company.chance_within(self.share), alone)

    def holds(self, score: Score | None, outcome: int) -> Ints:
        """[result]: how many times it pays."""
        if score is None and self.needs_score:
            return np.zeros_like(_TOTAL)
        times = np.ones_like(_TOTAL)
        for word, numbers, wanted in self.conditions:
            met = word.holds(score if word.reads == "score" else outcome, *numbers)
            times *= met if wanted else met == 0
        return times

    def is_outbid_by(self, lines: Iterable["PayLine"]) -> bool:
        """Whether one of them pays more whenever this one holds."""
        better = [other for other in lines if other.points > self.points and not other.reads_crowd]

        def is_outbid_on(score: Score) -> bool:
            outcome = outcome_of(score)
            times = self.holds(score, outcome)
            others = [
                np.where(held := other.holds(score, outcome), other.points * held, -np.inf)
                for other in better
            ]  # [line, result]
            return bool((np.max(others, axis=0) >= self.points * times)[times > 0].all())

        return bool(better) and all(map(is_outbid_on, SCORES_OFFERED))

    def __str__(self) -> str:
        picked = " and ".join(str(condition) for condition in self.conditions if condition.word.reads)
        matches = [f", {condition}" for condition in self.conditions if not condition.word.reads]
        provisos = []
        if self.share < 1:
            provisos.append(f"at most {100 * self.share:g}% of the pool has it")
        if self.alone:
            provisos.append("nobody else has it")
        if self.outcome_alone:
            provisos.append("nobody else has that outcome")
        return picked + "".join(matches) + (f", if {' and '.join(provisos)}" if provisos else "")


@lru_cache(maxsize=20_000)
def line_pays(
    lines: tuple[PayLine, ...],
    add_up: bool,
    score: Score | None,
    outcome: int,
    for_outcome: float,
    factor: float,
) -> PayTable:
    """`for_outcome` is a price or quota, which a right outcome earns on top of the lines."""
    paid = np.zeros(len(_TOTAL))
    if lines:
        times = np.array([line.holds(score, outcome) for line in lines])  # [line, result]
        earned = np.array([[line.points] for line in lines], float) * times
        best = np.where(times.any(axis=0), earned.max(axis=0, where=times > 0, initial=-np.inf), 0)
        paid = earned.sum(axis=0) if add_up else best
    return PayTable.of(np.where(outcome == RESULT_OUTCOMES, paid + for_outcome, paid) * factor)
