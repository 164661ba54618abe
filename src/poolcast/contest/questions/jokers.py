"""Jokers: the points of chosen matches are multiplied."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Literal

from pydantic import Field

from poolcast.contest.bets import Bet, Bounds, scaled
from poolcast.contest.clock import Closing, latest
from poolcast.contest.codecs import Codec, Sides
from poolcast.contest.keys import JokerKey, Key, OutcomeKey, ScoreKey
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Picks
from poolcast.contest.questions.base import Question, Terms
from poolcast.contest.questions.scores import Scores
from poolcast.contest.selectors import Factors
from poolcast.files.documents import Number
from poolcast.files.errors import InputError
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import Pairing

Factor = Annotated[Number, Field(ge=1, le=100)]
JokerCount = Annotated[int, Field(ge=0, le=20)]


class JokerTerms(Terms):
    per: Literal["round", "tournament"] = "round"
    """A round is a matchday, or a knockout stage."""
    count: Annotated[int, Field(ge=1, le=20)] = 1
    counts: dict[str, JokerCount] = {}
    """For the stages or rounds in which it differs."""
    factor: Factor = 2
    factors: dict[str, Factor] = {}
    """For the stages, rounds, teams or matches in which it differs."""
    compulsory: bool = False
    """Whether it must be played even where it loses points on average."""


@dataclass(frozen=True)
class MatchCodec(Codec[Pairing]):
    """A match of another stage than `stage` is written with its own, as QF:A v B."""

    names: MatchNames
    stage: str
    hint = "a match such as Spain v Japan"

    def parse(self, text: str, sides: Sides = None) -> Pairing:
        return self.names.read(text, self.stage).pairing

    def text(self, pick: Pairing) -> str:
        return self.names.name(pick) if pick.stage == self.stage else self.names.full_name(pick)


class Jokers(Question[JokerTerms, JokerKey]):
    terms_type = JokerTerms
    default_part = "jokers"
    reads_entry = True

    def prepare(self) -> None:
        self._factors = Factors(self.terms.factors, self.context, partial(self.at, "factors"))
        self._counts = Factors(self.terms.counts, self.context, partial(self.at, "counts"))
        if self.terms.counts and self.terms.per != "round":
            with self.at("counts"):
                raise InputError("Only jokers by round can differ in number.", "Add 'per: round'.")

    def join(self, others: Sequence[Question]) -> None:
        self.doubled = [question for question in others if isinstance(question, Scores)]
        if not self.doubled or any(question.pairing != "known" for question in self.doubled):
            raise InputError("Jokers need scores or outcomes of known matches.", "Add such a question.")
        self.reads_crowd = any(question.reads_crowd for question in self.doubled)
        self.rounds: dict[str, list[int]] = {}
        """The fixtures of each round that has jokers."""
        for index in sorted({index for question in self.doubled for index in question.fixtures}):
            name = self.tournament.fixtures[index].round if self.terms.per == "round" else ""
            self.rounds.setdefault(name, []).append(index)
        self.rounds = {name: fixtures for name, fixtures in self.rounds.items() if self.count(name)}

    def count(self, round_name: str) -> int:
        return int(self._counts.last(self.rounds[round_name][0], None, self.terms.count))

    def factor(self, index: int) -> float:
        match = self.context.actual.pairings.get(index)
        return self._factors.last(index, match, self.terms.factor)

    @cached_property
    def _still_open(self) -> set[int]:
        return {index for question in self.doubled for index in question.still_open}

    def _known(self, fixtures: Sequence[int]) -> list[Pairing]:
        pairings = self.context.actual.pairings
        return [pairings[index] for index in fixtures if index in pairings]

    def closing_of(self, index: int) -> Closing:
        """A joker can be put on a match, or taken off it, until that match closes."""
        return next(question.closing(index) for question in self.doubled if index in question.fixtures)

    def item_closing(self, key: JokerKey, item: Pairing) -> Closing | None:
        index = self.fixture_of(key, item)
        return None if index is None else self.closing_of(index)

    @cached_property
    def _by_key(self) -> dict[Key, FormField]:
        fields: dict[Key, FormField] = {}
        for name, fixtures in self.rounds.items():
            options = self._known([index for index in fixtures if index in self._still_open])
            fields[JokerKey(name)] = self.new_field(
                JokerKey(name),
                "Jokers",
                f"Joker {name}".strip(),
                MatchCodec(self.context.names, self.tournament.fixtures[fixtures[0]].stage),
                latest(map(self.closing_of, fixtures)),
                options=options,
                count=self.count(name),
                is_open=bool(options),
                is_optional=not self.terms.compulsory,
                round=name,
            )
        return fields

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        for name, fixtures in self.rounds.items():
            if self._known(fixtures):
                form_field = self._by_key[JokerKey(name)]
                # A joker that lies on a match that has closed is spent.
                spent = sum(match not in form_field.options for match in picks.get(form_field.key, ()))
                yield replace(form_field, is_open=False) if spent >= form_field.count else form_field

    def fixture_of(self, key: JokerKey, item: Pairing) -> int | None:
        index = self.context.actual.fixture_of.get(item)
        return index if index in self.rounds[key.round] else None

    def given(self, key: JokerKey, item: Pairing, entry: Entry, crowd: Crowd) -> tuple[Bet, ...]:
        """The bets that it multiplies."""
        return tuple(
            bet
            for doubled in (ScoreKey(item), OutcomeKey(item))
            if (pick := entry.picks.get(doubled)) is not None
            for question in self.doubled
            if question.form_field(doubled)
            for bet in question.bets(doubled, pick, question.given(doubled, pick, entry, crowd))
        )

    def bets(self, key: JokerKey, item: Pairing, given: tuple[Bet, ...]) -> Sequence[Bet]:
        if (index := self.fixture_of(key, item)) is None:
            return ()
        return [Bet(bet.fact, scaled(bet.pays, self.factor(index) - 1)) for bet in given]

    def breaches(self, entry: Entry) -> Iterator[str]:
        for key in map(JokerKey, self.rounds):
            for match in key.pick_in(entry.picks) or ():
                if match in self.context.actual.fixture_of and self.fixture_of(key, match) is None:
                    where = f"round {key.round}" if key.round else "this pool"
                    yield f"The joker on {self.context.names.name(match)} is not on a match of {where}."
            if self.terms.compulsory and self._was_withheld(key, entry.picks):
                yield f"{self._by_key[key].title} had to be played, and was not."

    def _was_withheld(self, key: JokerKey, picks: Picks) -> bool:
        """By someone who picked in its round, which has closed."""
        fixtures = self.rounds[key.round]
        matches = self._known(fixtures)
        if len(matches) < len(fixtures) or not self._still_open.isdisjoint(fixtures):
            return False
        picked = sum(ScoreKey(match) in picks or OutcomeKey(match) in picks for match in matches)
        return len(picks.get(key, ())) < min(self.count(key.round), picked)

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        """Any match of the round, at random."""
        answers: list[Picks] = [{} for _ in entries]
        for form_field in form_fields:
            matches = self._known(self.rounds[form_field.round])
            chosen = people.rng.random((len(entries), len(matches))).argsort(axis=1)[:, : form_field.count]
            for picks, numbers in zip(answers, chosen.tolist(), strict=True):
                picks[form_field.key] = tuple(matches[number] for number in numbers)
        return answers

    def _gain(self, index: int) -> Bounds:
        low, high = Bounds.total([each.bounds_in(index) for each in self.doubled if index in each.fixtures])
        factors = [
            factor for selector, factor in self._factors.listed if selector.may_have(index, self.context)
        ]
        is_known = index in self.context.actual.pairings
        more = (self.factor(index) if is_known else max(self.factor(index), *factors, 1)) - 1
        return Bounds(low * more, high * more)

    def _bounds_among(self, name: str, fixtures: Sequence[int]) -> Bounds:
        gains = list(map(self._gain, fixtures))
        count = self.count(name)
        return Bounds(
            sum(sorted(gain.low for gain in gains)[:count]), sum(sorted(gain.high for gain in gains)[-count:])
        )

    def bounds(self) -> Bounds:
        return Bounds.total([self._bounds_among(name, fixtures) for name, fixtures in self.rounds.items()])

    def open_bounds(self) -> Bounds:
        return Bounds.total(
            [
                self._bounds_among(name, [index for index in fixtures if index in self._still_open])
                for name, fixtures in self.rounds.items()
            ]
        )

    def describe(self) -> list[str]:
        terms = self.terms
        each_round = "each matchday and knockout round" if self.tournament.rounds else "each matchday"
        factors = "".join(f"; {text}" for text in self._factors.texts())
        return [
            f"Jokers: {terms.count} for {each_round if terms.per == 'round' else 'the whole tournament'}",
            f"The chosen match's points count ×{terms.factor:g}{factors}.",
            *(["Every joker must be played."] if terms.compulsory else []),
            *(f"In {selector.title}: {count:g} a round." for selector, count in self._counts.listed),
        ]
