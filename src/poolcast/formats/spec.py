"""The keys of a tournament file."""

from typing import Annotated

from pydantic import Field

from poolcast.files.documents import Day, Spec, Words, typed_as
from poolcast.files.values import Score, parse_score
from poolcast.formats.structure import Criterion, KnockoutStage

TypedScore = Annotated[Score, typed_as(parse_score)]


class MatchSpec(Spec):
    match: int | None = None
    teams: str | None = None
    date: Day | None = None
    venue: str | None = None
    score: TypedScore | None = None
    extra_time: TypedScore | None = None
    penalties: TypedScore | None = None


class ThirdsSpec(Spec):
    tie_breaks: list[Criterion] | None = None
    winners: str | None = None
    opponents: list[str] | None = None


class RulingSpec(Spec):
    order: Annotated[Words, Field(min_length=2)]
    date: Day | None = None
    reason: str = ""


class AnswerSpec(Spec):
    right: Words
    date: Day | None = None
    spellings: Words = []


class TournamentSpec(Spec):
    name: str = ""
    format: Words = []
    women: bool = False
    competition: str = ""
    hosts: Words = []
    starts: Day | None = None
    assumed: list[str] = []
    tie_breaks: list[Criterion] = ["goal_difference", "goals", "head_to_head", "lots"]
    thirds: ThirdsSpec = ThirdsSpec()
    no_extra_time: list[KnockoutStage] = []
    groups: dict[str, Words | None] = {}
    group_size: Annotated[int, Field(ge=2, le=6)] | None = None
    bracket: dict[KnockoutStage, dict[int, str]] = {}
    matches: Annotated[list[MatchSpec], Field(max_length=400)] = []
    rulings: Annotated[list[RulingSpec], Field(max_length=64)] = []
    answers: dict[str, AnswerSpec] = {}
