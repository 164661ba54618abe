"""The lines of a score rule, such as `margin and not draw: 3`, and what they pay for every result."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.facts import SIDE, Pays
from poolcast.files.errors import InputError, suggest
from poolcast.files.values import Score

_HOME, _AWAY = np.divmod(np.arange(SIDE * SIDE), SIDE)
RESULT_OUTCOMES = 1 - np.sign(_HOME - _AWAY)

# Each takes the picked goals and gives, for every result, how many times it holds.
_OF_SCORE: dict[str, tuple[str, Callable[[int, int], Any]]] = {
    "exact": ("the exact score", lambda h, a: (h == _HOME) & (a == _AWAY)),
    "margin": ("the right goal difference", lambda h, a: h - a == _HOME - _AWAY),
    "one_side": ("one team's goals", lambda h, a: (h == _HOME) | (a == _AWAY)),
    "each_side": ("a team's goals (paid for each team)", lambda h, a: 1 * (h == _HOME) + (a == _AWAY)),
    "total_goals": ("the total of goals", lambda h, a: h + a == _HOME + _AWAY),
    "mirror": ("the score the wrong way round", lambda h, a: (a == _HOME) & (h == _AWAY) & (h != a)),
    "close": (
        "a close score (error in the margin plus half the error in the total is at most 1.5)",
        lambda h, a: 2 * abs(_HOME - _AWAY - h + a) + abs(_HOME + _AWAY - h - a) <= 3,
    ),
}
_OTHER_WORDS = {"outcome": "the right outcome", "draw": "a drawn match", "alone": "nobody else has it"}
_SHARE = re.compile(r"share *<= *(\d{1,3}(?:\.\d+)?) *%")
_GOALS = re.compile(r"goals *>= *(\d{1,2})")


def outcome_of(score: tuple[int, ...]) -> int:
    return 1 + (score[1] > score[0]) - (score[0] > score[1])


@dataclass(frozen=True)
class Line:
    points: float
    conditions: tuple[tuple[str, bool], ...]
    """Words, each with whether it must hold or must not."""
    share: float = 1.0
    alone: bool = False

    @classmethod
    def parse(cls, text: str, points: float) -> "Line":
        conditions, share, alone = [], 1.0, False
        for clause in re.split(r"\s+and\s+", text.lower()):
            word = clause.removeprefix("not ")
            if found := _SHARE.fullmatch(clause):
                share = float(found[1]) / 100
            elif clause == "alone":
                alone = True
            elif word in (*_OF_SCORE, "outcome", "draw") or _GOALS.fullmatch(word):
                conditions.append((word, word == clause))
            else:
                known = [*_OF_SCORE, *_OTHER_WORDS, "share <= 25%", "goals >= 6"]
                raise InputError(f"'{clause}' is not a condition.", suggest(word, known))
        if not any(holds and (word in _OF_SCORE or word == "outcome") for word, holds in conditions):
            raise InputError(
                f"'{text}' pays whatever is picked.", "Add 'outcome and' or 'exact and' before it."
            )
        return cls(points, tuple(conditions), share, alone)

    @property
    def needs_score(self) -> bool:
        return any(word in _OF_SCORE for word, _ in self.conditions)

    @property
    def reads_crowd(self) -> bool:
        return self.alone or self.share < 1

    @property
    def by_scoreline(self) -> bool:
        """Whether its share counts those with the same score, not those with the same outcome."""
        return ("exact", True) in self.conditions

    def holds(self, score: Score | None, outcome: int) -> Ints:
        times = np.ones(SIDE * SIDE, int)
        for word, wanted in self.conditions:
            if word in _OF_SCORE:
                if score is None:
                    return np.zeros_like(times)
                met = _OF_SCORE[word][1](*score)
            elif found := _GOALS.fullmatch(word):
                met = int(found[1]) <= _HOME + _AWAY
            else:
                met = (outcome if word == "outcome" else 1) == RESULT_OUTCOMES
            times *= met if wanted else met == 0
        return times

    def __str__(self) -> str:
        phrases = {word: phrase for word, (phrase, _) in _OF_SCORE.items()} | _OTHER_WORDS
        words = [
            ("" if wanted else "not ") + phrases.get(word, f"{word.split('=')[-1].strip()} or more goals")
            for word, wanted in self.conditions
        ]
        words += [f"at most {100 * self.share:g}% of the pool has it"] * (self.share < 1)
        return ", and ".join(words + [phrases["alone"]] * self.alone)


@lru_cache(maxsize=20_000)
def line_pays(
    lines: tuple[Line, ...], add_up: bool, score: Score | None, outcome: int, for_outcome: float, times: float
) -> Pays:
    """`for_outcome` is a price or quota, which a right outcome earns on top of the lines."""
    earned = np.array([np.zeros(SIDE * SIDE), *(line.points * line.holds(score, outcome) for line in lines)])
    paid = (earned.sum(axis=0) if add_up else earned.max(axis=0)) + for_outcome * (outcome == RESULT_OUTCOMES)
    return np.append(paid * times, 0).astype(np.float32)
