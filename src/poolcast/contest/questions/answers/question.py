"""A bonus question: its answer is a team, a player, an option or a number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.bets import Bet, Bounds, PayTable, if_true, pay_table
from poolcast.contest.clock import soonest
from poolcast.contest.codecs import Codec, NameCodec, NumberCodec, OptionCodec
from poolcast.contest.keys import AnswerKey
from poolcast.contest.nearness import Others, paid_if_nearest
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Pick, Picks
from poolcast.contest.questions.answers import facts
from poolcast.contest.questions.answers.subjects import (
    SUBJECTS,
    AnyOf,
    Asking,
    OneOf,
    Subject,
)
from poolcast.contest.questions.answers.terms import AnswerTerms
from poolcast.contest.questions.base import Distribution, Question, points_text
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.forecast.prices import implied_chances
from poolcast.formats.structure import Answer
from poolcast.teams.players import nearly_same_player, same_player

_OTHER_TITLES = {
    "top_scorer": ("golden boot", "top goalscorer", "top scorers", "pichichi", "artilheiro"),
    "most_goals": ("most goals scored", "team with most goals", "highest scoring team", "best attack"),
    "fewest_goals": ("fewest goals scored", "team with fewest goals", "lowest scoring team", "worst attack"),
    "most_conceded": ("most goals conceded", "team with most goals conceded", "worst defence"),
    "fewest_conceded": ("fewest goals conceded", "team with fewest goals conceded", "best defence"),
    "relegated": ("relegated teams", "relegation", "who goes down"),
    "halfway_leader": ("half-way leader", "autumn champion", "Herbstmeister"),
}


class NearMiss(NamedTuple):
    """A pick that is like a right answer, and earns nothing unless the organiser accepts its spelling."""

    question: "Answers"
    pick: str
    answer: str
    people: list[str]

    @property
    def spelling(self) -> str:
        """Without the marks that would make several spellings of it."""
        return " ".join(re.sub("[,;]", " ", self.pick).split())

    def __str__(self) -> str:
        return f"{self.question.title}: does '{self.pick}' ({', '.join(self.people)}) mean {self.answer}?"


class Answers(Question[AnswerTerms, AnswerKey]):
    terms_type = AnswerTerms
    default_part = "extras"

    def prepare(self) -> None:
        terms = self.terms
        self.key = AnswerKey(terms.id)
        self.title = terms.title or terms.id.replace("_", " ").capitalize()
        self._headings = [self.title, *_OTHER_TITLES.get(terms.id, ())]
        if terms.team and not terms.title and terms.id in SUBJECTS:
            self.title += f": {terms.team}"
        if terms.team and "how_far" in (terms.id, terms.about):
            self._headings += [f"How far will {terms.team} {verb}" for verb in ("go", "get")]
        self.reads_crowd = terms.closest
        self._about = terms.subject_name(self.tournament, self.at)
        self.kind = terms.answer_kind(self._about, self.at)
        self.codec = self._codec()
        with self.at("odds"):
            self._odds = self._read_odds()
        self.answer = self.tournament.answers.get(terms.id)
        settling = self._built_in if self._about and SUBJECTS[self._about].settles_itself else None
        self._settled = settling.right(self.context.actual) if settling else []
        self.right = self.read_right(self.answer.right) if self.answer else self._settled
        count = terms.count or (settling.count if settling else 1)
        self.count = count if count > 1 else 0
        if self.count and terms.closest:
            with self.at("count"):
                raise InputError("The nearest guess is one guess.", "Remove 'count:'.")
        self.closes = self.context.clock.of_question(self.deadline, settling.fixtures if settling else None)
        if self.right:
            clock = self.context.clock
            answer = self.answer or Answer(())
            answered = clock.from_as_early_as(answer.not_before, clock.on_day(answer.day, is_over=False))
            self.closes = replace(soonest([self.closes, answered]), is_over=True)

    def read_right(self, texts: Sequence[str]) -> list[Pick]:
        return [self.codec.parse(text.strip()) for text in texts]

    @cached_property
    def _built_in(self) -> Subject | None:
        if not self._about:
            return None
        terms = self.terms
        subject = SUBJECTS[self._about].make
        with self.at("team" if terms.team else "places" if terms.places else "about"):
            return subject(
                Asking(self.context, terms.team, terms.places, terms.after, terms.matches == "group")
            )

    @cached_property
    def options(self) -> Sequence[Pick]:
        if self.kind == "team":
            return range(len(self.tournament.teams))
        if self.kind == "option" and isinstance(self._built_in, OneOf):
            return self._built_in.answers
        return self.terms.options

    def _codec(self) -> Codec:
        if self.kind == "option":
            return OptionCodec(
                self.options, self._built_in.other_words if isinstance(self._built_in, OneOf) else {}
            )
        codecs: dict[str, Codec] = {
            "team": self.context.team_codec,
            "number": NumberCodec(),
            "player": NameCodec(),
        }
        return codecs[self.kind]

    def _read_odds(self) -> dict[Pick, float]:
        chances = implied_chances(list(self.terms.odds.values()))
        answers = list(map(self.codec.parse, self.terms.odds))
        if chances.sum() > 1 or set(answers) == set(self.options):
            chances = chances / (chances.sum() or 1)
        return dict(zip(answers, chances.tolist(), strict=True))

    @cached_property
    def subject(self) -> Subject | None:
        """What forecasts it. The rulebook's own odds come before Poolcast's, until the results settle it."""
        if self._odds and not self._settled:
            drawn = facts.Drawn(len(self._odds), self.terms.id, tuple(self._odds.values()))
            return OneOf(kind=self.kind, fact=drawn, answers=list(self._odds))
        if self.terms.typical and not self._settled:
            counts, chances = facts.around(self.terms.typical)
            return OneOf(
                kind=self.kind, fact=facts.Drawn(len(counts), self.terms.id, chances), answers=counts
            )
        return self._built_in

    @property
    def is_modelled(self) -> bool:
        return self.subject is not None

    @property
    def can_be_forecast(self) -> bool:
        return bool(self.right) or self.is_modelled

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        numbered = (f"{self.title} {number + 1}" for number in range(self.count))
        headings = (self.title, *self._headings, *numbered)
        yield self.new_field(
            self.key,
            "Extras",
            self.title,
            self.codec,
            options=self.options,
            count=self.count,
            headings=headings,
        )

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        return self.subject.likeliest(distribution) if self.subject else ()

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        """Guesses at a number are as spread out as the number itself."""
        if self.kind != "number" or self.count or not isinstance(self.subject, OneOf):
            return super().typical(form_fields, people, entries)
        chances = people.distribution(self.subject.fact)[:-1]
        drawn = people.rng.choice(len(chances), len(entries), p=chances / chances.sum())
        return [{self.key: self.subject.answers[value]} for value in drawn]

    def matches(self, pick: Pick, answer: Pick) -> bool:
        if self.kind != "player":
            return bool(pick == answer)
        accepted = [
            each
            for name, spellings in self.terms.accept.items()
            if same_player(name, answer)
            for each in spellings
        ]
        if self.answer and answer in self.right:
            accepted += self.answer.spellings
        return same_player(pick, answer) or fold(pick) in map(fold, accepted)

    def near_misses(self, entries: Sequence[Entry]) -> list[NearMiss]:
        if self.kind != "player" or not self.terms.points:
            return []
        holders: dict[str, list[str]] = {}
        for entry in entries:
            for pick in self._by_key[self.key].items(entry.picks.get(self.key)):
                holders.setdefault(pick, []).append(entry.name)
        return [
            NearMiss(self, pick, " or ".join(alike), people)
            for pick, people in holders.items()
            if not any(self.matches(pick, answer) for answer in self.right)
            and (alike := [answer for answer in self.right if nearly_same_player(pick, answer)])
        ]

    def given(self, key: AnswerKey, item: Pick, entry: Entry, crowd: Crowd) -> Others | bool:
        """The other guesses, where the nearest pays. Otherwise, whether an earlier item names the same player."""
        if self.terms.closest:
            return crowd.others(key)
        if not (self.count and self.kind == "player"):
            return False
        held = entry.picks.get(key, ())
        earlier = held[: held.index(item)] if item in held else ()
        return any(
            same_player(item, other)
            or same_player(other, item)
            or (len(self.right) == 1 and all(self.matches(each, self.right[0]) for each in (item, other)))
            for other in earlier
        )

    @cached_property
    def _by_value(self) -> OneOf | None:
        """The answers as the values of one fact. Recorded ones are all its value 0."""
        if self.answer:
            return OneOf(kind=self.kind, fact=facts.AnswerIsRecorded(self.terms.id), answers=self.right)
        return self.subject if isinstance(self.subject, OneOf) else None

    @cached_property
    def _numbers(self) -> Floats:
        return np.array(self._by_value.answers if self._by_value else ())

    def _bet(self, by_value: OneOf, paid: Floats, hit: int | None = None) -> Bet:
        """`paid` is [answer]."""
        if self.answer:
            return Bet(by_value.fact, pay_table(paid.max()), hit=None if hit is None else 0)
        return Bet(by_value.fact, PayTable.of(paid), hit=hit)

    def bets(self, key: AnswerKey, item: Pick, given: Others | bool) -> Sequence[Bet]:
        points = self.terms.points
        by_value = self._by_value
        if given is True:
            return ()
        if by_value and isinstance(given, Others):
            paid = paid_if_nearest(item, given, self._numbers, points)
            return (self._bet(by_value, paid)._replace(prize=points),)
        if by_value:
            if self.kind == "player":
                is_right = [self.matches(item, answer) for answer in by_value.answers]
            else:
                is_right = [item == answer for answer in by_value.answers]
            if self.right or any(is_right):
                hit = is_right.index(True) if any(is_right) else None
                return (self._bet(by_value, np.where(is_right, points, 0), hit),)
        elif isinstance(self.subject, AnyOf):
            if item in self.subject.facts:
                return (if_true(self.subject.facts[item], points),)
            if meant := [
                fact
                for name, fact in self.subject.facts.items()
                if isinstance(fact, facts.TopScorer) and self.matches(item, name)
            ]:
                players = tuple(seat for fact in meant for seat in fact.players)
                are_beaten = all(fact.are_beaten for fact in meant)
                return (if_true(facts.TopScorer(2, players, are_beaten), points),)
        return (if_true(facts.Unmodelled(2, self.terms.id, item), points),)

    def nearness(self, guess: float) -> Sequence[Bet]:
        """For a tie-break: the nearer, the more, and always more than no guess at all."""
        if not self._by_value:
            return ()
        answers = self._numbers
        farthest = 100 * (abs(answers).max() + 1)
        return (self._bet(self._by_value, np.maximum(farthest - abs(answers - guess), 1)),)

    def bounds(self) -> Bounds:
        return Bounds(0, self.terms.points * max(self.count, 1))

    def happened(self, key: AnswerKey) -> str:
        return ", ".join(map(self.codec.text, self.right))

    def describe(self) -> list[str]:
        terms = self.terms
        answers = ", ".join(self.options) if self.kind == "option" else self.codec.hint
        text = [f"{self.title} ({answers})"]
        if self._built_in and self._built_in.sentence:
            text.append(f"{self._built_in.sentence} The results settle it.")
        what = "the nearest guess in the pool" if terms.closest else "the right answer"
        if self.count:
            what = f"each right one of your {self.count} answers, in any order"
        text.append(f"{points_text(terms.points)} for {what}." if terms.points else "No points.")
        if not self.is_modelled:
            text.append("Nothing forecasts this: you choose, and it is outside the expected score.")
        return text
