"""A whole competition: a cup, a league, or tables followed by knockouts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, timedelta, tzinfo
from functools import cached_property

from poolcast.files.errors import InputError
from poolcast.files.values import Score
from poolcast.formats.structure.fixtures import Fixture, Result
from poolcast.formats.structure.stages import (
    STAGE_TITLES,
    TABLE_STAGE,
    THIRD_PLACE,
    Criterion,
    Knockout,
    Slot,
    TableStage,
    Thirds,
)
from poolcast.ratings.sources import MEN, RatingSource
from poolcast.teams import Roster

MOST_BROUGHT_FORWARD = timedelta(days=30)
"""No match is played longer than this before the opening day."""


@dataclass(frozen=True)
class Ruling:
    """The official order of teams that the scores leave level."""

    order: tuple[int, ...]
    day: date | None = None


@dataclass(frozen=True)
class Deduction:
    """Points taken off a team in its table. An appeal that gives some back is a negative one."""

    team: int
    points: int
    day: date | None = None


@dataclass(frozen=True)
class Answer:
    """The right answers to a question that the scores do not settle, and spellings to accept for them."""

    right: tuple[str, ...]
    day: date | None = None
    spellings: tuple[str, ...] = ()
    not_before: date | None = None
    """Where `day` is only assumed, the earliest that it can really have been."""


@dataclass(frozen=True, eq=False)
class Tournament:
    """`fixtures` are in the order of `stages`: the table's, if there is one, then the knockouts round by round."""

    id: str
    name: str
    teams: tuple[str, ...]
    stages: tuple[TableStage | Knockout, ...]
    fixtures: tuple[Fixture, ...]
    source: RatingSource = MEN
    competition: str = ""
    starts: date | None = None
    zone: tzinfo = UTC
    """Where it is played, as far as its file tells."""
    takes_local_zone: bool = False
    """Whether nothing tells, so that its kick-off times are read in this computer's zone."""
    omits_knockouts: bool = False
    """Whether knockouts that Poolcast cannot follow decide the title."""
    assumed: tuple[str, ...] = ()
    bundled: bool = False
    rulings: tuple[Ruling, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    answers: Mapping[str, Answer] = field(default_factory=dict)
    open_places: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """Places in the draw that a play-off will fill, each with the teams that can take it, if they are named."""
    former_names: Mapping[str, str] = field(default_factory=dict)
    """A replaced team or a filled place, and the team that took over its matches and the picks on it."""

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.teams, self.former_names)

    @cached_property
    def number_of(self) -> dict[str, int]:
        return {team: number for number, team in enumerate(self.teams)}

    @cached_property
    def table(self) -> TableStage | None:
        return next((stage for stage in self.stages if isinstance(stage, TableStage)), None)

    @cached_property
    def knockout(self) -> dict[str, Knockout]:
        return {stage.id: stage for stage in self.stages if isinstance(stage, Knockout)}

    @property
    def groups(self) -> Mapping[str, range]:
        return self.table.groups if self.table else {}

    @property
    def tie_breaks(self) -> tuple[Criterion, ...]:
        return self.table.tie_breaks if self.table else ()

    @property
    def thirds(self) -> Thirds | None:
        return self.table.thirds if self.table else None

    @cached_property
    def group_of(self) -> dict[int, str]:
        return {team: group for group, members in self.groups.items() for team in members}

    @cached_property
    def by_stage(self) -> dict[str, range]:
        """The fixtures of each stage, in order of play."""
        return {stage.id: stage.fixtures for stage in self.stages}

    @cached_property
    def by_round(self) -> dict[str, list[int]]:
        """The fixtures of each matchday, knockout stage or leg."""
        rounds: dict[str, list[int]] = {}
        for index, fixture in enumerate(self.fixtures):
            rounds.setdefault(fixture.round, []).append(index)
        return rounds

    @cached_property
    def table_fixtures(self) -> range:
        return self.by_stage.get(TABLE_STAGE, range(0))

    def fixtures_of(self, group: str) -> list[int]:
        return [index for index in self.table_fixtures if self.fixtures[index].group == group]

    @cached_property
    def matchdays(self) -> dict[str, list[int]]:
        """The table's fixtures by round."""
        return {
            name: fixtures for name, fixtures in self.by_round.items() if fixtures[0] in self.table_fixtures
        }

    @cached_property
    def knockouts(self) -> range:
        """The fixtures of all the knockout stages."""
        return range(len(self.table_fixtures), len(self.fixtures))

    @cached_property
    def rounds(self) -> tuple[str, ...]:
        """The knockout stages on the way to the title."""
        return tuple(stage for stage in self.knockout if stage != THIRD_PLACE)

    @property
    def is_league(self) -> bool:
        """Whether all its matches are in one table."""
        return len(self.groups) == 1 and not self.knockout

    @property
    def has_champion(self) -> bool:
        return (self.is_league and not self.omits_knockouts) or bool(self.knockout)

    def require_champion(self) -> None:
        if self.omits_knockouts:
            raise InputError(
                f"Knockouts decide who wins {self.name}, and its fixture list gives no bracket for them.",
                "Ask it as 'answer: {id: cup_winner, kind: team, points: 10}' and record the winner yourself, "
                "or name the list in a tournament file with a 'bracket:'.",
            )
        if not self.has_champion:
            raise InputError(f"{self.name} has no champion, so this can never be settled.", "Remove it.")

    @property
    def awaits_draws(self) -> bool:
        """Whether some knockout ties are still to be drawn."""
        return any(self.fixtures[index].awaits_draw for index in self.knockouts)

    @property
    def has_drawn_ties(self) -> bool:
        """Whether the opponents in some round come from a draw, made or not."""
        return any(knockout.pots for knockout in self.knockout.values())

    def has_two_legs(self, stage: str) -> bool:
        return stage in self.knockout and self.knockout[stage].legs == 2

    def stage_title(self, stage: str) -> str:
        return self.table.title if self.table and stage == TABLE_STAGE else STAGE_TITLES[stage]

    def legs_of(self, index: int) -> range:
        """The fixtures of the tie that a knockout fixture belongs to."""
        return self.knockout[self.fixtures[index].stage].tie_of(index)

    def carried(self, index: int) -> Score | None:
        """The goals that the sides of a second leg bring from the first, once that is played."""
        if self.fixtures[index].leg != 2:
            return None
        first_leg = self.fixtures[self.legs_of(index)[0]].result
        return first_leg.reversed().goals if first_leg else None

    def left_in_pot(self, stage: str, pot: int) -> list[Slot]:
        """The slots of a pot that are not yet drawn."""
        knockout = self.knockout[stage]
        drawn = {slot for index in knockout.deciders for slot in self.fixtures[index].sides}
        return [slot for slot in knockout.pots[pot] if slot not in drawn]

    def options(self, stage: str, slot: Slot) -> list[Slot]:
        """What a slot can become: itself, or whatever is left in its pot."""
        return self.left_in_pot(stage, slot.index) if slot.kind == "drawn" else [slot]

    @property
    def started(self) -> bool:
        return any(fixture.result for fixture in self.fixtures)

    @property
    def finished(self) -> bool:
        return all(fixture.is_over for fixture in self.fixtures)

    @cached_property
    def match_days(self) -> list[date]:
        results = (fixture.result for fixture in self.fixtures)
        return sorted({result.day for result in results if result and result.day})

    @cached_property
    def opening_day(self) -> date | None:
        opening_stage = (self.fixtures[index].day for index in self.stages[0].fixtures)
        return min(filter(None, [*self.match_days, self.starts, *opening_stage]), default=None)

    def with_fixtures(self, changed: Mapping[int, Fixture]) -> "Tournament":
        fixtures = tuple(changed.get(index, fixture) for index, fixture in enumerate(self.fixtures))
        return replace(self, fixtures=fixtures)

    def with_result(self, index: int, result: Result | None) -> "Tournament":
        """Unchecked. What users type goes through `changes.with_result`."""
        return self.with_fixtures({index: replace(self.fixtures[index], result=result)})

    def as_of(self, day: date | None) -> "Tournament":
        """As known on the morning of `day`."""
        if day is None:
            return self

        def known(dated: Ruling | Deduction | Answer) -> bool:
            return dated.day is None or dated.day < day

        return replace(
            self,
            fixtures=tuple(fixture.as_of(day) for fixture in self.fixtures),
            rulings=tuple(filter(known, self.rulings)),
            deductions=tuple(filter(known, self.deductions)),
            answers={question: answer for question, answer in self.answers.items() if known(answer)},
        )
