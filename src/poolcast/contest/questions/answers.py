"""A single answer: a team, a player, an option or a number."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, WithJsonSchema

from poolcast.contest.codecs import Codec, NumberCodec, OptionCodec
from poolcast.contest.entry_bracket import BRACKET_KINDS
from poolcast.contest.facts import Bet, Fact, Settled, if_true, table
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions import extras
from poolcast.contest.questions.base import Id, Question, Spread, Terms, points_text
from poolcast.contest.rules import Points
from poolcast.files.documents import Number, Words
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.files.values import parse_number
from poolcast.forecast.odds import implied_chance
from poolcast.teams import same_player

Kind = Literal["team", "player", "option", "number"]
_MODELLED: dict[str, Kind] = {"top_scorer": "player", "top_scorer_goals": "number", "total_goals": "number"}
RESERVED_IDS = {*BRACKET_KINDS, "score", "outcome", "advance", "chances", "joker", "contestant", "name"}
_NO_GUESS = -1e12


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


class Answers(Question[AnswerTerms]):
    terms_type = AnswerTerms
    default_part = "extras"

    def prepare(self) -> None:
        terms = self.terms
        self.key, self.title = Key(terms.id), terms.title or terms.id.replace("_", " ").capitalize()
        self.kind = terms.kind or _MODELLED.get(terms.id) or ("option" if terms.options else None)
        self.reads_crowd = terms.closest
        if terms.id in RESERVED_IDS:
            raise InputError(f"The id '{terms.id}' has a meaning of its own.", "Choose another.")
        if not self.kind or (self.kind == "option") != bool(terms.options):
            raise InputError(
                "The kind of answer is unclear.", "Give 'kind:' team, player or number, or else 'options:'."
            )
        if self.kind != "number" and (terms.closest or terms.typical):
            raise InputError("Only a number can be closest or typical.", "Add 'kind: number'.")
        codecs = {
            "team": self.context.team_codec,
            "option": OptionCodec(terms.options),
            "number": NumberCodec(),
        }
        self.codec: Codec = codecs.get(self.kind, Codec())
        chances = {self.codec.parse(name): _chance(odds) for name, odds in terms.odds.items()}
        total = sum(chances.values())
        whole = total > 1 or set(chances) == set(terms.options)
        self._odds = {pick: chance / total if whole else chance for pick, chance in chances.items()}
        self.answer = self.tournament.answers.get(terms.id)
        self.right = (
            [self.codec.parse(text) for text in self.answer.right] if self.answer else self._counted()
        )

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

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        listed: dict[str | None, Sequence[Pick]] = {
            "team": range(len(self.tournament.teams)),
            "option": self.terms.options,
        }
        is_open = self.context.is_open(self.deadline) and not self.right
        yield FormField(
            self.key, "Extras", self.title, self.codec, listed.get(self.kind, ()), is_open=is_open
        )

    def candidates(self, form_field: FormField, spread: Spread) -> Sequence[Pick]:
        if not self._model:
            return list(self._players)
        fact, answers = self._model
        chances = spread(fact)[:-1]
        return [answers[value] for value in np.argsort(-chances, kind="stable") if chances[value] > 0]

    def _matches(self, pick: Pick, answer: Pick) -> bool:
        if self.kind != "player":
            return bool(pick == answer)
        accepted = [
            own for name, others in self.terms.accept.items() if same_player(name, answer) for own in others
        ]
        accepted += self.answer.spellings if self.answer and answer in self.right else ()
        return same_player(pick, answer) or fold(pick) in map(fold, accepted)

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        if self.terms.closest and (self.right or self._model):
            fact, answers = self._outcomes()
            guesses = np.array([pick, *crowd.picks_of(key)])
            distances = abs(guesses[:, None] - np.array(answers))
            nearest = distances[0] <= distances.min(axis=0)
            return (Bet(fact, table(*self._merged(self.terms.points * nearest))),)
        return (self._exact_bet(pick),)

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
                    table(*(points * own for own in matched)),
                    hit=matched.index(True) if any(matched) else None,
                )
        names = (
            [pick] if pick in self._players else [name for name in self._players if self._matches(pick, name)]
        )
        if players := tuple(map(self._players.__getitem__, names)):
            return if_true(extras.TopScorer(2, players), points)
        return if_true(extras.Unmodelled(2, self.terms.id, pick), points)

    def nearness(self, pick: Pick) -> Sequence[Bet]:
        """For a tie-break: the higher, the nearer."""
        fact, answers = self._outcomes()
        if not answers:
            return ()
        return (
            Bet(
                fact,
                table(*self._merged([_NO_GUESS if pick is None else -abs(pick - own) for own in answers])),
            ),
        )

    def most(self) -> float:
        return self.terms.points

    def headroom(self) -> float:
        return 0 if self.right else super().headroom()

    def describe(self) -> list[str]:
        terms = self.terms
        what = "the nearest guess in the pool" if terms.closest else "the right answer"
        text = [f"{self.title} ({', '.join(terms.options) or self.codec.hint})"]
        text.append(f"{points_text(terms.points)} for {what}." if terms.points else "No points.")
        if not self.is_modelled:
            text.append("Nothing forecasts this: you choose, and it is outside the expected score.")
        return text


def _chance(odds: str) -> float:
    chance = parse_number(odds) if odds.endswith("%") else implied_chance(odds)
    if not 0 < chance <= 1:
        raise InputError(f"{odds} is not a chance.", "Give more than 0% and at most 100%.")
    return chance
