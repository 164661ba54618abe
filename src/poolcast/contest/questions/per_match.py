"""What the questions that ask about each match have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from typing_extensions import TypeVar

from poolcast.contest.bets import Bet, Bounds
from poolcast.contest.clock import Closing
from poolcast.contest.codecs import Codec, ScoreCodec
from poolcast.contest.facts import NOTHING, SCORE_BASE, Fact, MatchScore, MeetingScore, Settled
from poolcast.contest.keys import Key, MatchKey
from poolcast.contest.outcomes import SCORES_OFFERED, WINS_OFFERED
from poolcast.contest.people import Guess, Shares
from poolcast.contest.picks import Entry, FormField, Pick, Picks
from poolcast.contest.questions.base import Distribution, Named, Question, Terms
from poolcast.contest.rules import PointValue
from poolcast.contest.selectors import Factors, Selection, round_title
from poolcast.files.documents import Words
from poolcast.files.errors import InputError
from poolcast.files.values import Score
from poolcast.formats.structure import TABLE_STAGE, Pairing
from poolcast.formats.tables import UNKNOWN
from poolcast.formats.worlds import Basis

_WORTH_WEIGHING = 0.01
_BASIS_WORDS = {
    "90": "after 90 minutes",
    "120": "after extra time, without the shoot-out",
    "shoot_out": "after extra time, with the shoot-out's goals added",
}


class MatchTerms(Terms):
    stages: Words = ["all"]
    """all, knockouts, or a list of stages."""
    matches: Words = ["all"]
    """Within those stages: matches by name, rounds (MD3, MD1-MD5), months (2026-03), teams or stages."""
    times: dict[str, PointValue] = {}
    """What the points of a stage, round, month, team or match are multiplied by."""


MatchTermsT = TypeVar("MatchTermsT", bound=MatchTerms, default=Any)


class PickOptions(NamedTuple):
    codec: Codec
    options: Sequence[Pick] = ()


class _FactAndFactor(NamedTuple):
    fact: Fact
    factor: float


class MatchQuestion(Question[MatchTermsT, MatchKey]):
    key_type: type[MatchKey]
    """The key that it puts on the form."""
    also_reads: tuple[type[MatchKey], ...] = ()
    title = ""
    """Added to the teams' names on the form."""
    default_part = "matches"
    pairing = "known"
    basis: Basis = "90"

    def prepare(self) -> None:
        self._within = Selection(self.terms.stages, self.context, partial(self.at, "stages"))
        self._chosen = Selection(self.terms.matches, self.context, partial(self.at, "matches"))
        self.factors = Factors(self.terms.times, self.context, partial(self.at, "times"))
        self.fixtures = [
            index
            for index in range(len(self.tournament.fixtures))
            if self.applies_to(index) and self._within.may_have(index) and self._chosen.may_have(index)
        ]
        """Those that it asks about, or may once their teams are known."""
        self.stages = list(dict.fromkeys(self.tournament.fixtures[index].stage for index in self.fixtures))
        if not self.fixtures and not self.tournament.started:
            with self.at("matches" if self.terms.matches != ["all"] else "stages"):
                raise InputError("This question is about no match at all.", "Choose other stages or matches.")
        self._form_fields: dict[Key, FormField | None] = {}
        # Each of a match's many possible picks asks for these.
        self.fact = cache(self._fact)
        self.factor = cache(self._factor)

    def applies_to(self, index: int) -> bool:
        """Whether such a question can be asked about a fixture at all."""
        return True

    def use_rulebooks_basis(self) -> None:
        if self.has_knockouts:
            if not self.context.rules.knockout_score:
                raise InputError(
                    "Knockout matches are scored, but the rulebook does not say which score counts.",
                    "Add 'knockout_score: 90', '120' or 'shoot_out' at the top.",
                )
            self.basis = self.context.rules.knockout_score

    @property
    def has_knockouts(self) -> bool:
        return any(stage != TABLE_STAGE for stage in self.stages)

    def is_predicted(self, stage: str) -> bool:
        """Whether a stage's matches are picked on the entry's own bracket."""
        return stage != TABLE_STAGE and self.pairing != "known"

    def fixture_for(self, match: Pairing) -> int:
        """The real fixture or, for teams that are not known to meet, the last of their stage."""
        return self.context.actual.fixture_of.get(match, self.tournament.by_stage[match.stage][-1])

    def fixture_of(self, key: MatchKey, item: Pick) -> int:
        return self.fixture_for(key.match)

    def covers(self, match: Pairing) -> bool:
        index = self.fixture_for(match)
        return self.applies_to(index) and self._within.has(index, match) and self._chosen.has(index, match)

    def _factor(self, match: Pairing) -> float:
        return self.factors.product(self.fixture_for(match), match)

    def key_of(self, match: Pairing) -> MatchKey:
        return self.key_type(match)

    # The form

    @abstractmethod
    def offer(self, key: MatchKey) -> PickOptions: ...

    def closing(self, index: int) -> Closing:
        fixture = self.tournament.fixtures[index]
        clock = self.context.clock
        if self.is_predicted(fixture.stage):
            return clock.of_question(self.deadline, self.tournament.by_stage[fixture.stage])
        # A pairing that is picked once it is known cannot close before it is known.
        waits = not fixture.in_table and self.deadline != "round"
        return clock.of_match("match" if waits else self.deadline, index)

    @cached_property
    def _known_fields(self) -> list[FormField]:
        pairings = self.context.actual.pairings
        known = (pairings[index] for index in self.fixtures if index in pairings)
        keys = (self.key_of(match) for match in known if not self.is_predicted(match.stage))
        return list(filter(None, map(self.form_field, keys)))

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        yield from self._known_fields
        if self.pairing != "known":
            for tie in self.context.require_bracket().ties(picks):
                is_settled = UNKNOWN not in (tie.home, tie.away) and tie.home != tie.away
                if is_settled and (form_field := self.form_field(self.key_of(tie.pairing))):
                    yield form_field

    def form_field(self, key: Key) -> FormField | None:
        if key not in self._form_fields:
            self._form_fields[key] = (
                self._new_field(key) if isinstance(key, MatchKey) and self._reads(key) else None
            )
        return self._form_fields[key]

    def _reads(self, key: MatchKey) -> bool:
        return type(key) in (self.key_type, *self.also_reads) and self.covers(key.match)

    def _new_field(self, key: MatchKey) -> FormField:
        index = self.fixture_for(key.match)
        fixture = self.tournament.fixtures[index]
        codec, options = self.offer(key)
        return self.new_field(
            key,
            round_title(fixture),
            self.title,
            codec,
            self.closing(index),
            options=options,
            round=fixture.round,
            headings=(),
        )

    def key_named(self, word: str, detail: str) -> Named | None:
        types = {key_type.kind: key_type for key_type in (self.key_type, *self.also_reads)}
        if not (found := self.context.names.read_question(f"{word}:{detail}", list(types))):
            return None
        kind, match = found
        key_type = types[kind]
        key = self.key_of(match.pairing) if key_type is self.key_type else key_type(match.pairing)
        return Named(key, match.sides)

    def implied(self, key: MatchKey, picks: Picks) -> Pick:
        """The pick that the entry's score for the match leaves no choice about, if any."""
        return None

    def missed(self, picks: Picks) -> list[FormField]:
        """The fields that have closed and are empty."""
        return [field for field in self.form_fields(picks) if not field.is_open and field.key not in picks]

    # Points

    def seat_in(self, entry: Entry, match: Pairing) -> int | None:
        """Where the entry's own bracket has the first team, if that matters."""
        if self.pairing != "slots":
            return None
        return self.context.require_bracket().seats(entry).get((match.stage, match.first))

    def _fact(self, match: Pairing, seat: int | None = None) -> Fact:
        """The score that a pick is settled against."""
        index = self.context.actual.fixture_of.get(match)
        if index is not None and self.tournament.fixtures[index].status == "void":
            return Settled(NOTHING)
        if index is not None and (match.stage == TABLE_STAGE or self.tournament.fixtures[index].leg):
            return self.fact_of_fixture(index)
        unseated = self.pairing == "slots" and seat is None
        # Looking back at an earlier day, a pick on a pairing not yet known had not been made.
        if unseated or (self.pairing == "known" and index is None):
            return Settled(NOTHING)
        return MeetingScore(match.stage, match.first, match.second, self.basis, seat)

    @abstractmethod
    def plain_bounds(self, index: int) -> Bounds:
        """What a pick on one fixture can earn, before its factor."""

    def bounds_in(self, index: int) -> Bounds:
        if self.tournament.fixtures[index].status == "void":
            return Bounds(0, 0)
        low, high = self.plain_bounds(index)
        factor = self.factors.highest(index)
        return Bounds(min(low, 0) * factor, max(high, 0) * factor)

    def bounds(self) -> Bounds:
        return Bounds.total(list(map(self.bounds_in, self.fixtures)))

    @cached_property
    def still_open(self) -> list[int]:
        return [index for index in self.fixtures if self.is_open(index)]

    def open_bounds(self) -> Bounds:
        return Bounds.total(list(map(self.bounds_in, self.still_open)))

    def happened(self, key: MatchKey) -> str:
        if (index := self.context.actual.fixture_of.get(key.match)) is None:
            return ""
        fixture = self.tournament.fixtures[index]
        return str(fixture.result or ("" if fixture.status == "scheduled" else fixture.status))

    # Picks that nobody has made yet

    @cached_property
    def _asked(self) -> dict[int, _FactAndFactor]:
        asked = {}
        for index in self.fixtures:
            match = self.context.actual.pairings.get(index)
            fixture = self.tournament.fixtures[index]
            is_chosen = self._within.has(index, match) and self._chosen.has(index, match)
            if is_chosen and fixture.status != "void" and not self.is_predicted(fixture.stage):
                asked[index] = _FactAndFactor(self.fact_of_fixture(index), self.factors.product(index, match))
        return asked

    def asks_about(self, index: int) -> bool:
        """Whether a fixture is picked on its own once its teams are known, as far as can be told today."""
        return index in self._asked

    def key_for(self, index: int) -> MatchKey | None:
        """None while the fixture's teams are unknown."""
        match = self.context.actual.pairings.get(index)
        return match and self.key_of(match)

    def is_open(self, index: int) -> bool:
        return self.context.clock.is_open(self.closing(index))

    def allows_draw(self, index: int) -> bool:
        fixture = self.tournament.fixtures[index]
        return fixture.in_table or bool(fixture.leg) or self.basis != "shoot_out"

    def offer_scores(self, key: MatchKey) -> PickOptions:
        allows_draw = self.allows_draw(self.fixture_for(key.match))
        return PickOptions(ScoreCodec(), SCORES_OFFERED if allows_draw else WINS_OFFERED)

    def scores_worth_weighing(self, form_field: FormField, distribution: Distribution) -> list[Score]:
        """Those up to one goal beyond the scores that have a real chance."""
        assert isinstance(form_field.key, MatchKey)
        chances = distribution(self.fact(form_field.key.match))[:-1]
        likely = np.flatnonzero(chances > _WORTH_WEIGHING * chances.sum())
        most_first, most_second = (
            max(int(goals.max(initial=0)) + 1, 4) for goals in np.divmod(likely, SCORE_BASE)
        )
        return [score for score in form_field.options if score[0] <= most_first and score[1] <= most_second]

    @abstractmethod
    def pick_from(self, key: MatchKey, guess: Guess) -> Pick:
        """What someone picks who sees the match so. The guess has the teams in the key's order."""

    def fact_of_fixture(self, index: int) -> Fact:
        return MatchScore(index, "90" if self.tournament.fixtures[index].in_table else self.basis)

    def guess_bets(self, index: int, guess: Guess, shares: Shares) -> Sequence[Bet]:
        """The bets of someone who sees a fixture so, the home team first. Its teams need not be known."""
        if not (asked := self._asked.get(index)):
            return ()
        return self._guess_bets(index, asked.fact, guess, shares, asked.factor)

    @abstractmethod
    def _guess_bets(
        self, index: int, fact: Fact, guess: Guess, shares: Shares, factor: float
    ) -> Sequence[Bet]: ...

    # Plain words

    def heading(self, what: str) -> str:
        if len(self.fixtures) == len(self.tournament.fixtures):
            return f"{what} of every match ({len(self.fixtures)} in all)"
        if self.terms.matches == ["all"]:
            stages = ", ".join(self.tournament.stage_title(stage).lower() for stage in self.stages)
            return f"{what} of each match of: {stages} ({len(self.fixtures)} in all)"
        pairings = self.context.actual.pairings
        certain = sum(self._chosen.has(index, pairings.get(index)) for index in self.fixtures)
        return (
            f"{what} of chosen matches ({certain} {'in all' if certain == len(self.fixtures) else 'so far'})"
        )

    def small_print(self) -> list[str]:
        text = []
        if self.terms.matches != ["all"]:
            within = "" if self.terms.stages == ["all"] else f", within: {self._within}"
            text.append(f"They are: {self._chosen}{within}.")
        if factors := self.factors.texts():
            text.append(f"Points are multiplied: {', '.join(factors)}.")
        return text

    def basis_text(self) -> list[str]:
        return (
            [f"In a knockout match, the score counts {_BASIS_WORDS[self.basis]}."]
            if self.has_knockouts
            else []
        )
