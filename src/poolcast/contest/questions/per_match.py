"""What the questions that ask about each match have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal, TypeVar

from poolcast.contest.codecs import Codec, match_key
from poolcast.contest.facts import NOTHING, Fact, MatchScore, Meeting, Settled
from poolcast.contest.picks import Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions.base import Question, Terms
from poolcast.contest.rules import Points
from poolcast.files.documents import AS_LIST
from poolcast.files.errors import InputError
from poolcast.formats.structure import STAGE_TITLES, KnockoutStage
from poolcast.formats.tables import UNKNOWN
from poolcast.formats.worlds import Basis

Stage = Literal["group", KnockoutStage]
_BASIS_WORDS = {
    "90": "after 90 minutes",
    "120": "after extra time, without the shoot-out",
    "shoot_out": "after extra time, with the shoot-out's goals added",
}


class PerMatchTerms(Terms):
    stages: Annotated[list[Literal["all", "knockouts", Stage]], AS_LIST] = ["all"]
    times: dict[Stage, Points] = {}
    """What the points of a stage are multiplied by."""


PerMatchT = TypeVar("PerMatchT", bound=PerMatchTerms)


class PerMatch(Question[PerMatchT]):
    kind: ClassVar[str]
    default_part = "matches"
    pairing = "known"
    basis: Basis = "90"

    def prepare(self) -> None:
        named = self.terms.stages
        for stage in named:
            if stage not in ("all", "knockouts"):
                self.context.require_stage(stage)
        self.stages = [
            stage
            for stage in self.tournament.by_stage
            if stage in named or "all" in named or ("knockouts" in named and stage != "group")
        ]
        self._form_fields: dict[Key, FormField | None] = {}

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
        return any(stage != "group" for stage in self.stages)

    @cached_property
    def matches(self) -> list[int]:
        return [index for stage in self.stages for index in self.tournament.by_stage[stage]]

    @abstractmethod
    def offer(self, key: Key) -> tuple[Codec, Sequence[Pick]] | None:
        """The codec and options of a blank, if this question reads keys of that kind."""

    @abstractmethod
    def most_in(self, index: int) -> float:
        """The best score in one match."""

    def times(self, stage: str) -> float:
        return self.terms.times.get(stage, 1)  # type: ignore[call-overload,no-any-return]

    def is_predicted(self, stage: str) -> bool:
        return stage != "group" and self.pairing != "known"

    def is_open(self, index: int) -> bool:
        stage = self.tournament.fixtures[index].stage
        if self.is_predicted(stage):
            return self.context.is_open(self.deadline)
        # A pairing that is picked once it is known cannot close before it is known.
        waits = stage != "group" and self.deadline != "round"
        return self.context.is_open("match" if waits else self.deadline, index)

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        keys = [
            self.context.key_of_match(self.kind, index)
            for index in self.matches
            if not self.is_predicted(self.tournament.fixtures[index].stage)
        ]
        if self.pairing != "known":
            ties = [tie for tie in self.context.bracket.ties(picks) if UNKNOWN not in (tie.home, tie.away)]
            keys += [
                match_key(self.kind, tie.stage, tie.home, tie.away) for tie in ties if tie.home != tie.away
            ]
        return (form_field for key in keys if key and (form_field := self.form_field(key)))

    def form_field(self, key: Key) -> FormField | None:
        if key not in self._form_fields:
            offer = self.offer(key) if key.is_match and key.label in self.stages else None
            self._form_fields[key] = offer and self._form_field(key, *offer)
        return self._form_fields[key]

    def _form_field(self, key: Key, codec: Codec, options: Sequence[Pick]) -> FormField:
        index = self.context.match_of(key)
        is_open = self.is_open(self.tournament.by_stage[key.label][-1] if index is None else index)
        section = STAGE_TITLES[key.label]
        if key.label == "group" and index is not None:
            section = f"Matchday {self.tournament.round_names[index][2:]}"
        return FormField(key, section, "", codec, options, is_open=is_open)

    def fact(self, key: Key, entry: Entry) -> Fact:
        """The score that a pick is settled against."""
        if key.label == "group":
            return MatchScore(self.tournament.group_match_of[key.first, key.second])
        seat = (
            self.context.bracket.seats(entry).get((key.label, key.first)) if self.pairing == "slots" else None
        )
        unseated = self.pairing == "slots" and seat is None
        # Looking back at an earlier day, a pick on a pairing not yet known had not been made.
        if unseated or (self.pairing == "known" and self.context.match_of(key) is None):
            return Settled(NOTHING)
        return Meeting(key.label, key.first, key.second, self.basis, seat)

    def open_matches(self) -> Iterator[tuple[int, Key | None, Fact]]:
        """The matches that are picked one by one and still open, with the favourite's goals first."""
        seeding: tuple[float, ...] = ()
        for index in self.matches:
            if self.is_open(index) and not self.is_predicted(self.tournament.fixtures[index].stage):
                seeding = seeding or tuple(self.context.forecast.strengths.strength.tolist())
                yield (
                    index,
                    self.context.key_of_match(self.kind, index),
                    MatchScore(index, self.basis, seeding),
                )

    def closed_keys_missing(self, picks: Picks) -> list[Key]:
        return [
            form_field.key
            for form_field in self.form_fields(picks)
            if not form_field.is_open and form_field.key not in picks
        ]

    def most(self) -> float:
        return sum(map(self.most_in, self.matches))

    def headroom(self) -> float:
        return sum(self.most_in(index) for index in self.matches if self.is_open(index))

    def heading(self, what: str) -> str:
        stages = ", ".join(STAGE_TITLES[stage].lower() for stage in self.stages)
        scope = (
            "every match"
            if len(self.matches) == len(self.tournament.fixtures)
            else f"each match of: {stages}"
        )
        return f"{what} of {scope} ({len(self.matches)} in all)"

    def small_print(self) -> list[str]:
        times = [
            f"{STAGE_TITLES[stage].lower()} ×{self.times(stage):g}"
            for stage in self.stages
            if self.times(stage) != 1
        ]
        return [f"Points are multiplied: {', '.join(times)}."] * bool(times)

    def basis_text(self) -> list[str]:
        return [f"In a knockout match, the score counts {_BASIS_WORDS[self.basis]}."] * self.has_knockouts
