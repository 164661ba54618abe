"""The keys of a tournament file."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from poolcast.files.documents import Spec, TypedDate, Words, typed_as
from poolcast.files.values import Score, parse_places, parse_score, parse_time
from poolcast.formats.structure import Criterion, KnockoutStage

MAX_TEAMS = 120
MAX_FIXTURES = 800


TypedScore = Annotated[Score, typed_as(parse_score)]
Places = Annotated[tuple[int, int], typed_as(parse_places)]
Time = Annotated[datetime.time, typed_as(parse_time)]


class MatchSpec(Spec):
    match: int | None = None
    stage: KnockoutStage | None = None
    leg: Annotated[int, Field(ge=1, le=2)] | None = None
    round: Annotated[int, Field(ge=1, le=200)] | None = None
    teams: str | None = None
    date: TypedDate | None = None
    time: Time | None = None
    venue: str | None = None
    status: Literal["postponed", "abandoned", "awarded", "awarded_without_goals", "void"] | None = None
    score: TypedScore | None = None
    extra_time: TypedScore | None = None
    penalties: TypedScore | None = None


class ThirdsSpec(Spec):
    tie_breaks: list[Criterion] | None = None
    winners: str | None = None
    opponents: list[str] | None = None


class RulingSpec(Spec):
    order: Annotated[Words, Field(min_length=2)]
    date: TypedDate | None = None
    reason: str = ""


class DeductionSpec(Spec):
    team: str
    points: int
    date: TypedDate | None = None
    reason: str = ""


class DrawSpec(Spec):
    stage: KnockoutStage
    ties: Words
    date: TypedDate | None = None


class AnswerSpec(Spec):
    right: Words
    date: TypedDate | None = None
    spellings: Words = []


class TournamentSpec(Spec):
    name: str = ""
    format: Words = []
    season: Annotated[str, Field(pattern=r"^\d{4}-\d\d$")] | None = None
    women: bool = False
    clubs: bool = False
    own_teams: bool = False
    competition: str = ""
    hosts: Words = []
    starts: TypedDate | None = None
    timezone: str = "UTC"
    assumed: list[str] = []

    teams: Words = []
    groups: dict[str, Words | None] = {}
    group_size: Annotated[int, Field(ge=2, le=MAX_TEAMS)] | None = None
    schedule: Literal["once", "home_and_away", "listed"] | None = None
    tie_breaks: list[Criterion] = ["goal_difference", "goals", "head_to_head", "lots"]
    tie_breaks_assumed: bool = False
    play_offs: list[Annotated[int, Field(ge=1)]] = []
    head_to_head_waits: bool = False
    places: dict[str, Places] = {}
    thirds: ThirdsSpec = ThirdsSpec()

    bracket: dict[KnockoutStage, dict[int, str]] = {}
    no_extra_time: list[KnockoutStage] = []
    two_legs: list[KnockoutStage] = []
    hosts_drawn: list[KnockoutStage] = []
    drawn_with: dict[KnockoutStage, KnockoutStage] = {}

    fixtures: str | None = None
    matches: Annotated[list[MatchSpec], Field(max_length=MAX_FIXTURES)] = []
    corrections: Annotated[list[MatchSpec], Field(max_length=64)] = []
    curtailed: TypedDate | None = None
    draws: Annotated[list[DrawSpec], Field(max_length=16)] = []
    deductions: Annotated[list[DeductionSpec], Field(max_length=64)] = []
    rulings: Annotated[list[RulingSpec], Field(max_length=64)] = []
    replaced: dict[str, str] = {}
    answers: dict[str, AnswerSpec] = {}

    # What a club competition's file says about all its seasons.
    first_season: str = ""
    matches_a_team: int | None = None
    list_names: Words = []
    known_clubs: Words = []
    seasons: dict[str, "TournamentSpec"] = {}

    def is_knockout(self, match: MatchSpec) -> bool:
        return bool(match.stage) or any(match.match in ties for ties in self.bracket.values())
