"""What the rules about a round's scores together have in common."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property, partial
from typing import Any, Literal

from typing_extensions import TypeVar

from poolcast.contest.keys import Key, MatchKey, OutcomeKey, ScoreKey
from poolcast.contest.picks import FormField, Pick, Picks
from poolcast.contest.questions.base import Distribution, Question, Terms
from poolcast.contest.questions.scores import Scores
from poolcast.contest.selectors import Selection
from poolcast.files.documents import Words
from poolcast.files.errors import InputError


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
        fixture_of = self.context.actual.fixture_of
        index = fixture_of.get(key.match) if isinstance(key, ScoreKey | OutcomeKey) else None
        return self.asker[index].form_field(key) if index in self._round_of else None

    def fixture_of(self, key: MatchKey, item: Pick) -> int | None:
        """For side tables, everyone's points come from the match that ends the round, whichever pick carries them."""
        if self.terms.per == "tournament":
            return None
        fixtures = self.tournament.fixtures
        return max(
            self.rounds[self.round_of(key)], key=lambda index: (fixtures[index].date or date.max, index)
        )

    def round_of(self, key: MatchKey) -> str:
        return self._round_of[self.context.actual.fixture_of[key.match]]

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        return ()

    def scope(self) -> str:
        where = "one round" if self.terms.per == "round" else "all"
        return where if self.terms.matches == ["all"] else f"{where} of: {self._chosen}"
