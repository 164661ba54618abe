"""Rules about a round's scores together: a bonus for many right, and a limit on repeating one score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field, PlainValidator
from typing_extensions import TypeVar

from poolcast.arrays import Ints
from poolcast.contest.bets import Bet, Bounds, PayTable
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key, MatchKey, OutcomeKey, ScoreKey
from poolcast.contest.outcomes import picked_outcome, picked_score
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Limit, Pick, Picks
from poolcast.contest.questions.base import Distribution, Question, Terms
from poolcast.contest.questions.scores import Scores
from poolcast.contest.questions.steps import Steps, step_table, steps_text
from poolcast.contest.rules import NUMBER_OR_TEXT
from poolcast.contest.selectors import Selection
from poolcast.files.documents import Words
from poolcast.files.errors import InputError
from poolcast.files.values import Score, score_text
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Basis, Worlds


class RoundTerms(Terms):
    per: Literal["round", "tournament"] = "round"
    """tournament: all the matches count as one round."""
    matches: Words = ["all"]
    """Only these: stages, rounds, months, teams or matches."""


RoundTermsT = TypeVar("RoundTermsT", bound=RoundTerms, default=Any)


class RoundRule(Question[RoundTermsT, MatchKey]):
    """Asks for nothing itself, but reads the picks of the questions about scores."""

    reads_entry = True

    def prepare(self) -> None:
        self._chosen = Selection(self.terms.matches, self.context, partial(self.at, "matches"))

    def reads(self, question: Scores) -> bool:
        return question.pairing == "known"

    def join(self, others: Sequence[Question]) -> None:
        read = [other for other in others if isinstance(other, Scores) and self.reads(other)]
        self.asker = {index: question for question in reversed(read) for index in question.fixtures}
        self.rounds: dict[str, list[int]] = {}
        self._round_of: dict[int, str] = {}
        for index in sorted(filter(self._chosen.may_have, self.asker)):
            fixture = self.tournament.fixtures[index]
            if fixture.status != "void":
                self._round_of[index] = fixture.round if self.terms.per == "round" else ""
                self.rounds.setdefault(self._round_of[index], []).append(index)
        if not self.asker:
            raise InputError("This needs scores of known matches.", "Add such a question.")

    @cached_property
    def keys_of(self) -> dict[str, dict[int, MatchKey]]:
        """By round and fixture, for the matches whose teams are known."""
        return {
            name: {index: key for index in fixtures if (key := self.asker[index].key_for(index))}
            for name, fixtures in self.rounds.items()
        }

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        return iter(())

    def form_field(self, key: Key) -> FormField | None:
        index = self.fixture_of(key, None) if isinstance(key, ScoreKey | OutcomeKey) else None
        return self.asker[index].form_field(key) if index in self._round_of else None

    def fixture_of(self, key: MatchKey, item: Pick) -> int | None:
        return self.context.actual.fixture_of.get(key.match)

    def round_of(self, key: MatchKey) -> str:
        return self._round_of[self.context.actual.fixture_of[key.match]]

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        return ()

    def scope(self) -> str:
        where = "one round" if self.terms.per == "round" else "all"
        return where if self.terms.matches == ["all"] else f"{where} of: {self._chosen}"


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
        keys, picks = self.keys_of[self.round_of(key)], entry.picks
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


def _read_allowance(text: object) -> Fraction:
    try:
        allowance = Fraction(str(text).removesuffix("%").strip()[:12].replace("e", "?"))
    except (ValueError, ZeroDivisionError):
        allowance = Fraction(0)
    if str(text).endswith("%"):
        allowance = allowance / 100 if allowance < 100 else Fraction(0)
    if allowance <= 0 or (allowance > 1 and allowance.denominator > 1):
        raise ValueError("write a number of matches such as 3, or a share such as 2/3 or 50%.")
    return allowance


class RepeatLimitTerms(RoundTerms):
    at_most: Annotated[Fraction, PlainValidator(_read_allowance), NUMBER_OR_TEXT]
    """How many picks may have one score: a number, or a share of the matches such as 2/3. 2-1 is the same as 1-2."""
    from_matches: Annotated[int, Field(ge=1)] = 1
    """Rounds with fewer matches have no limit."""


def _either_way(score: Score) -> Score:
    return max(score), min(score)


class RepeatLimit(RoundRule[RepeatLimitTerms]):
    terms_type = RepeatLimitTerms
    default_part = "matches"
    pays = False

    def reads(self, question: Scores) -> bool:
        return super().reads(question) and question.key_type is ScoreKey

    @cached_property
    def _allowed(self) -> dict[str, int]:
        allowance = self.terms.at_most
        return {
            name: max(int(allowance * len(fixtures) if allowance < 1 else allowance), 1)
            for name, fixtures in self.rounds.items()
            if len(fixtures) >= self.terms.from_matches
        }

    def _breach(self, name: str, score: Score) -> str:
        where = f" of {name}" if name else ""
        return f"More than {self._allowed[name]} picks{where} are {score_text(score)}, either way round."

    @cached_property
    def _limits(self) -> list[Limit]:
        limits = []
        for name, most in self._allowed.items():
            weights: dict[Score, dict[tuple[Key, Pick], float]] = {}
            for index, key in self.keys_of[name].items():
                for score in self.asker[index].offer(key).options:
                    weights.setdefault(_either_way(score), {})[key, score] = 1
            limits += [
                Limit(of_score, most, self._breach(name, score)) for score, of_score in weights.items()
            ]
        return limits

    def limits(self) -> Sequence[Limit]:
        return self._limits

    def breaches(self, entry: Entry) -> Iterator[str]:
        for name, most in self._allowed.items():
            scores = filter(None, map(entry.picks.get, self.keys_of[name].values()))
            for score, times in Counter(map(_either_way, scores)).items():
                if times > most:
                    yield self._breach(name, score)

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        """Someone who has used up a score adds a goal for the winner, or for both."""
        answers: list[Picks] = [{} for _ in entries]
        for picks, changed in zip(entries, answers, strict=True):
            for name, most in self._allowed.items():
                used: Counter[Score] = Counter()
                for key in self.keys_of[name].values():
                    if score := picks.get(key):
                        while used[_either_way(score)] >= most:
                            first, second = score
                            score = changed[key] = first + (first >= second), second + (second >= first)
                        used[_either_way(score)] += 1
        return answers

    def bets(self, key: MatchKey, item: Pick, given: None) -> Sequence[Bet]:
        return ()

    def bounds(self) -> Bounds:
        return Bounds(0, 0)

    def describe(self) -> list[str]:
        terms = self.terms
        most = f"{terms.at_most} of the picks" if terms.at_most < 1 else f"{terms.at_most} picks"
        text = [
            "A limit on repeating a score",
            f"At most {most} in {self.scope()} may have one score; 2-1 is 1-2.",
        ]
        if terms.from_matches > 1:
            text.append(f"Rounds of fewer than {terms.from_matches} matches have no limit.")
        return text
