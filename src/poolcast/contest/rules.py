"""The keys of a rulebook that hold for all its questions."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    PlainValidator,
    PrivateAttr,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from poolcast.contest.amounts import amount_text, parse_amount, parse_money, parse_points, unit_of
from poolcast.files.documents import Spec, Words, typed_as
from poolcast.files.text import keyword
from poolcast.files.values import parse_number
from poolcast.formats.structure import Criterion
from poolcast.formats.worlds import Basis

MAX_POINTS = 10_000
PHASES = ("start", "knockouts", "round", "match")


def _read_deadline(text: object) -> str | datetime:
    if isinstance(text, str):
        if keyword(text) in PHASES:
            return keyword(text)
        with suppress(ValueError):
            moment = datetime.fromisoformat(text.replace(" +", "+").replace(" -", "-"))
            if 1900 < moment.year < 2200:
                return moment
    raise ValueError(f"write {', '.join(PHASES)}, or a time such as 2026-06-19 20:00 -07:00.")


def _read_zone(name: object) -> ZoneInfo:
    with suppress(KeyError, ValueError, OSError, TypeError):
        return ZoneInfo(name)  # type: ignore[arg-type]
    raise ValueError("write a time zone such as Europe/Berlin.")


NUMBER_OR_TEXT = WithJsonSchema({"type": ["number", "string"]})
PointValue = Annotated[float, Field(ge=0, le=MAX_POINTS), typed_as(parse_points)]
SignedPoints = Annotated[float, Field(ge=-MAX_POINTS, le=MAX_POINTS), typed_as(parse_points)]
Prize = Annotated[float, Field(ge=0, le=1e9), typed_as(parse_money), NUMBER_OR_TEXT]
Amount = Annotated[float, Field(ge=0, le=1e9), typed_as(parse_amount), NUMBER_OR_TEXT]
Prizes = Annotated[
    list[Prize],
    Field(min_length=1, max_length=50),
    BeforeValidator(
        lambda given: [given] if isinstance(given, str) else given,
        json_schema_input_type=list[float | str] | float | str,
    ),
]
Deadline = Annotated[
    str | datetime,
    PlainValidator(_read_deadline),
    WithJsonSchema({"type": "string", "examples": list(PHASES)}),
]
KnockoutScore = Annotated[Basis, WithJsonSchema({"enum": [90, 120, "90", "120", "shoot_out"]})]


class TieBreak(Spec):
    closest: str | None = None
    """The id of a number question: the nearest guess is put ahead."""
    points: Words | None = None
    """Parts of the score: more points in them is put ahead."""
    most: Literal["exact_scores", "right_outcomes", "right_margins", "matchday_wins"] | None = None
    order: Words | None = None
    """People by name, such as in the order in which they paid. Anyone else comes after them."""

    @model_validator(mode="after")
    def _only_one(self) -> "TieBreak":
        if sum(map(bool, (self.closest, self.points, self.most, self.order))) != 1:
            raise ValueError("give one of closest, points, most and order.")
        return self


class _WithPrizes(Spec):
    prizes: Prizes = []
    """For first place, second place and so on: money or percentages."""
    _prize_unit: str = PrivateAttr("{}")

    @field_validator("prizes", mode="wrap")
    @classmethod
    def _within_the_pot(cls, given: object, read: ValidatorFunctionWrapHandler) -> list[float]:
        prizes: list[float] = read(given)
        if "%" in unit_of(given) and sum(prizes) > 100.5:
            raise ValueError(f"they add up to {sum(prizes):g}%.")
        if not sum(prizes):
            raise ValueError("every prize is 0. Give the first place something.")
        return prizes

    @model_validator(mode="wrap")
    @classmethod
    def _with_the_unit(cls, given: object, read: ModelWrapValidatorHandler[Self]) -> Self:
        spec = read(given)
        if isinstance(given, dict):
            written = {keyword(key): value for key, value in given.items()}
            spec._prize_unit = unit_of(written.get("prizes"))
        return spec

    @property
    def prize_unit(self) -> str:
        """How the prizes were written, with {} for the amount: €{} or {}%."""
        return self._prize_unit

    def prize_text(self, amount: float) -> str:
        return amount_text(amount, self.prize_unit)


class SideTableTerms(_WithPrizes):
    per: Literal["round", "month"] | None = None
    """A table for each. A match counts in its own round whenever it is played, and in the month of its date."""
    name: Annotated[str, Field(max_length=60)] = ""
    matches: Words = []
    """Only the points for these: stages, rounds, months, teams or matches."""
    parts: Words = []
    """Only the points in these parts of the score."""
    rollover: Annotated[float, Field(ge=0, le=1), typed_as(parse_number), NUMBER_OR_TEXT] = 0
    """The share of the prizes that goes on to the next table when first place is shared, such as 50%."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not self.per and not (self.name and (self.matches or self.parts)):
            raise ValueError("give 'per: round' or 'per: month', or else a name with matches or parts.")
        if self.rollover and not (self.per and self.prizes):
            raise ValueError("only prizes by round or month can roll over.")
        return self


class Rules(_WithPrizes):
    name: str = "Pool"
    tournament: str
    """A bundled tournament, or the path of a tournament file."""
    deadline: Deadline = "start"
    """When picks close: start, knockouts, round, match, or a date and time."""
    minutes_before: Annotated[int, Field(ge=0, le=10_080)] = 0
    """How long before the kick-off picks close, where its time is known."""
    timezone: Annotated[ZoneInfo, PlainValidator(_read_zone), WithJsonSchema({"type": "string"})] | None = (
        None
    )
    knockout_score: KnockoutScore | None = None
    """Which score of a knockout match counts: after 90 minutes, after 120, or with shoot-out goals added."""
    bracket: Literal["free", "nested", "legal"] = "nested"
    """nested: each round's teams come from the round before. legal: they must fit the real bracket."""
    tables: Literal["picked", "own_scores"] = "picked"
    """own_scores: an entry's group tables follow from its scores."""
    table_order: list[Criterion] | None = None
    """Tie-breaks for tables that follow from an entry's scores, if not the tournament's."""
    lowest_wins: bool = False
    tie_breaks: Annotated[list[TieBreak], Field(max_length=10)] = []
    prizes: Prizes = [1]
    """For first place, second place and so on: money or percentages."""
    prizes_for: Literal["everyone", "paid"] = "everyone"
    """paid: people who have not paid their fee are ranked, but the prizes pass them by."""
    side_tables: Annotated[list[SideTableTerms], Field(max_length=20)] = []
    """Tables beside the overall one, each with its own winners and prizes."""
    assumed: Annotated[list[Annotated[str, Field(max_length=300)]], Field(max_length=20)] = []
    """Values that are guesses, in words. They are shown with the rules."""

    @property
    def sign(self) -> int:
        """-1 where less is better."""
        return -1 if self.lowest_wins else 1
