"""A limit on how often one score may be picked in a round."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import Field, PlainSerializer, PlainValidator

from poolcast.contest.bets import Bet, Bounds
from poolcast.contest.keys import Key, MatchKey, ScoreKey
from poolcast.contest.people import People
from poolcast.contest.picks import Entry, FormField, Limit, Pick, Picks
from poolcast.contest.questions.round_rules import RoundRule, RoundTerms
from poolcast.contest.questions.scores import Scores
from poolcast.contest.rules import NUMBER_OR_TEXT
from poolcast.files.values import Score, score_text
from poolcast.files.wording import counted


def _read_allowance(text: object) -> Fraction:
    written = str(text).replace(" ", "")
    if re.fullmatch(r"[1-9]\d?%", written):
        return Fraction(int(written[:-1]), 100)
    if re.fullmatch(r"[1-9]\d{0,2}(/[1-9]\d?)?", written) and ("/" not in written or Fraction(written) < 1):
        return Fraction(written)
    raise ValueError("write a number of matches such as 3, or a share such as 2/3 or 50%.")


class RepeatLimitTerms(RoundTerms):
    at_most: Annotated[Fraction, PlainValidator(_read_allowance), PlainSerializer(str), NUMBER_OR_TEXT]
    """How many picks may have one score: a number, or a share of the matches such as 2/3. 2-1 is the same as 1-2."""
    from_matches: Annotated[int, Field(ge=1)] = 1
    """Rounds with fewer matches have no limit."""


def _either_way(score: Score) -> Score:
    return max(score), min(score)


class RepeatLimit(RoundRule[RepeatLimitTerms]):
    terms_type = RepeatLimitTerms
    default_part = ""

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

    def _counts(self, index: int, score: Score) -> bool:
        """The score that stands for missed picks is nobody's choice."""
        asker = self.asker[index]
        missing = asker.terms.missing
        return not missing or _either_way(score) != _either_way(missing) or index in asker.still_open

    def _breach(self, name: str, score: Score) -> str:
        where = f" of {name}" if name else ""
        most = self._allowed[name]
        verb = "is" if most == 1 else "are"
        return f"More than {counted(most, 'pick')}{where} {verb} {score_text(score)}, either way round."

    @cached_property
    def _limits(self) -> list[Limit]:
        limits = []
        for name, most in self._allowed.items():
            weights: dict[Score, dict[tuple[Key, Pick], float]] = {}
            for index, key in self.keys_of[name].items():
                for score in self.asker[index].offer(key).options:
                    if self._counts(index, score):
                        weights.setdefault(_either_way(score), {})[key, score] = 1
            limits += [
                Limit(of_score, most, self._breach(name, score)) for score, of_score in weights.items()
            ]
        return limits

    def limits(self) -> Sequence[Limit]:
        return self._limits

    def breaches(self, entry: Entry) -> Iterator[str]:
        for name, most in self._allowed.items():
            picked = ((index, entry.picks.get(key)) for index, key in self.keys_of[name].items())
            scores = (score for index, score in picked if score and self._counts(index, score))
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
        most = f"{terms.at_most} of the picks" if terms.at_most < 1 else counted(int(terms.at_most), "pick")
        text = [
            "A limit on repeating a score",
            f"At most {most} in {self.scope()} may have one score; 2-1 is 1-2.",
        ]
        if terms.from_matches > 1:
            text.append(f"Rounds of fewer than {terms.from_matches} matches have no limit.")
        return text
