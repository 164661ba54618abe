"""A single answer: a team, a player, an option or a number."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, WithJsonSchema

from poolcast.contest.bets import Bet, Bounds, if_true, pay_table
from poolcast.contest.clock import soonest
from poolcast.contest.codecs import Codec, NameCodec, NumberCodec, OptionCodec
from poolcast.contest.facts import Fact, Settled
from poolcast.contest.keys import AnswerKey
from poolcast.contest.picks import Crowd, Entry, FormField, Pick, Picks
from poolcast.contest.questions import extras
from poolcast.contest.questions.base import Distribution, Id, Question, Terms, points_text
from poolcast.contest.rules import Points
from poolcast.files.documents import Number, Words
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.forecast.prices import implied_chances
from poolcast.teams import same_player

Kind = Literal["team", "player", "option", "number"]
_MODELLED: dict[str, Kind] = {"top_scorer": "player", "top_scorer_goals": "number", "total_goals": "number"}
_OTHER_TITLES = {"top_scorer": ("golden boot", "top goalscorer", "pichichi", "artilheiro")}


class AnswerTerms(Terms):
    id: Id
    """Names the question in entries. top_scorer, top_scorer_goals and total_goals are forecast."""
    title: str = ""
    kind: Kind | None = None
    points: Points = 0
    options: Annotated[Words, Field(max_length=500)] = []
    closest: bool = False
    """For a number: the nearest guess in the pool pays, not only the exact one."""
    odds: Annotated[
        dict[str, Annotated[str, WithJsonSchema({"type": ["string", "number"]})]], Field(max_length=500)
    ] = {}
    """Answers with their odds (5.0, 4/1, +400) or chances (20%)."""
    typical: Annotated[Number, Field(ge=0.1, le=1e9)] | None = None
    """For a number: what it usually comes to."""
    accept: dict[str, Words] = {}
    """For a player: other spellings that count."""


class Answers(Question[AnswerTerms, AnswerKey]):
    terms_type = AnswerTerms
    default_part = "extras"

    def prepare(self) -> None:
        terms = self.terms
        self.key = AnswerKey(terms.id)
        self.title = terms.title or terms.id.replace("_", " ").capitalize()
        self.kind = terms.kind or _MODELLED.get(terms.id) or ("option" if terms.options else None)
        self.reads_crowd = terms.closest
        if not self.kind or (self.kind == "option") != bool(terms.options):
            raise InputError(
                "The kind of answer is unclear.", "Give 'kind:' team, player or number, or else 'options:'."
            )
        if self.kind != "number" and (terms.closest or terms.typical):
            raise InputError("Only a number can be closest or typical.", "Add 'kind: number'.")
        codecs: dict[str, Codec] = {
            "team": self.context.team_codec,
            "option": OptionCodec(terms.options),
            "number": NumberCodec(),
        }
        self.codec: Codec = codecs.get(self.kind, NameCodec())
        with self.at("odds"):
            chances = dict(
                zip(
                    map(self.codec.parse, terms.odds),
                    implied_chances(list(terms.odds.values())).tolist(),
                    strict=True,
                )
            )
        total = sum(chances.values())
        whole = total > 1 or set(chances) == set(terms.options)
        self._odds = {pick: chance / total if whole else chance for pick, chance in chances.items()}
        self.answer = self.tournament.answers.get(terms.id)
        self.right = (
            [self.codec.parse(text) for text in self.answer.right] if self.answer else self._counted()
        )
        if self.answer:
            self.closes = soonest([self.closes, self.context.clock.on_day(self.answer.day, is_over=True)])

    def _counted(self) -> list[Pick]:
        """The answer that the results themselves give."""
        if self.terms.id == "total_goals" and self.tournament.finished:
            return [float(sum(sum(match.result.goals) for match in self.tournament.fixtures if match.result))]
        return []

    def _is_built_in(self, name: str) -> bool:
        return self.terms.id == name and self.kind == _MODELLED[name]

    @cached_property
    def _model(self) -> tuple[Fact, Sequence[Pick]] | None:
        """A fact, and the answer that each of its values stands for."""
        terms = self.terms
        if self._odds:
            return extras.Drawn(len(self._odds), terms.id, tuple(self._odds.values())), list(self._odds)
        if terms.typical:
            counts, chances = extras.around(terms.typical)
            return extras.Drawn(len(counts), terms.id, chances), counts
        if self._is_built_in("top_scorer_goals") and self.context.forecast.race:
            return extras.TopTally(extras.MOST_GOALS), np.arange(float(extras.MOST_GOALS)).tolist()
        if self._is_built_in("total_goals"):
            return extras.TotalGoals(extras.MOST_TOTAL_GOALS), np.arange(
                float(extras.MOST_TOTAL_GOALS)
            ).tolist()
        return None

    @cached_property
    def _players(self) -> dict[str, tuple[int, int]]:
        race = self._is_built_in("top_scorer") and not self._odds and self.context.forecast.race
        return race.players if race else {}

    @property
    def is_modelled(self) -> bool:
        return bool(self._model or self._players)

    @property
    def can_be_forecast(self) -> bool:
        return bool(self.right) or self.is_modelled

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        listed: dict[str | None, Sequence[Pick]] = {
            "team": range(len(self.tournament.teams)),
            "option": self.terms.options,
        }
        headings = (self.title, *_OTHER_TITLES.get(self.terms.id, ()))
        options = listed.get(self.kind, ())
        yield self.new_field(self.key, "Extras", self.title, self.codec, options=options, headings=headings)

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        if not self._model:
            return list(self._players)
        fact, answers = self._model
        chances = distribution(fact)[:-1]
        return [answers[value] for value in np.argsort(-chances, kind="stable") if chances[value] > 0]

    def _matches(self, pick: Pick, answer: Pick) -> bool:
        if self.kind != "player":
            return bool(pick == answer)
        accepted = [
            own for name, others in self.terms.accept.items() if same_player(name, answer) for own in others
        ]
        accepted += self.answer.spellings if self.answer and answer in self.right else ()
        return same_player(pick, answer) or fold(pick) in map(fold, accepted)

    def given(self, key: AnswerKey, item: Pick, entry: Entry, crowd: Crowd) -> tuple[float, ...]:
        """The other guesses, where the nearest pays."""
        return tuple(sorted(set(crowd.picks_of(key)))) if self.terms.closest else ()

    def bets(self, key: AnswerKey, item: Pick, given: tuple[float, ...]) -> Sequence[Bet]:
        if self.terms.closest and (self.right or self._model):
            fact, answers = self._outcomes()
            distances = abs(np.array([item, *given])[:, None] - np.array(answers))  # [guess, answer]
            nearest = distances[0] <= distances.min(axis=0)
            return (Bet(fact, pay_table(*self._merged(self.terms.points * nearest))),)
        return (self._exact_bet(item),)

    def _outcomes(self) -> tuple[Fact, Sequence[Pick]]:
        return (Settled(0), self.right) if self.right or not self._model else self._model

    def _merged(self, by_answer: Sequence[float]) -> Sequence[float]:
        """Several right answers are one value, which pays the best of them."""
        return [max(by_answer)] if self.right else list(by_answer)

    def _exact_bet(self, pick: Pick) -> Bet:
        points = self.terms.points
        if self.right or self._model:
            fact, answers = self._outcomes()
            matched = self._merged([self._matches(pick, answer) for answer in answers])
            if self.right or any(matched):
                return Bet(
                    fact,
                    pay_table(*(points if hit else 0 for hit in matched)),
                    hit=matched.index(True) if any(matched) else None,
                )
        names = (
            [pick] if pick in self._players else [name for name in self._players if self._matches(pick, name)]
        )
        if players := tuple(map(self._players.__getitem__, names)):
            return if_true(extras.TopScorer(2, players), points)
        return if_true(extras.Unmodelled(2, self.terms.id, pick), points)

    def nearness(self, guess: float) -> Sequence[Bet]:
        """For a tie-break: the nearer, the more, and always more than no guess at all."""
        fact, answers = self._outcomes()
        if not answers:
            return ()
        distances = abs(np.array(answers) - guess)
        farthest = 100 * (max(map(abs, answers)) + 1)
        return (Bet(fact, pay_table(*self._merged(np.maximum(farthest - distances, 1).tolist()))),)

    def bounds(self) -> Bounds:
        return Bounds(0, self.terms.points)

    def happened(self, key: AnswerKey) -> str:
        return ", ".join(map(self.codec.text, self.right))

    def describe(self) -> list[str]:
        terms = self.terms
        what = "the nearest guess in the pool" if terms.closest else "the right answer"
        text = [f"{self.title} ({', '.join(terms.options) or self.codec.hint})"]
        text.append(f"{points_text(terms.points)} for {what}." if terms.points else "No points.")
        if not self.is_modelled:
            text.append("Nothing forecasts this: you choose, and it is outside the expected score.")
        return text
