"""What a tournament is: teams, matches, rules, and what has been recorded so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from typing import Literal, NamedTuple

from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.files.values import Score, score_text
from poolcast.ratings.sources import MEN, RatingSource
from poolcast.teams import Roster

KnockoutStage = Literal[
    "round_of_64", "round_of_32", "round_of_16", "quarter_final", "semi_final", "third_place", "final"
]
STAGE_CODES = {
    "round_of_64": "R64",
    "round_of_32": "R32",
    "round_of_16": "R16",
    "quarter_final": "QF",
    "semi_final": "SF",
    "third_place": "3P",
    "final": "F",
}
STAGE_TITLES = {
    "group": "Groups",
    "round_of_64": "Last 64",
    "round_of_32": "Last 32",
    "round_of_16": "Last 16",
    "quarter_final": "Quarter-final",
    "semi_final": "Semi-final",
    "third_place": "Third-place match",
    "final": "Final",
    "winner": "Champion",
}
STAGE_NAMES = {
    fold(name): stage
    for stage, code in STAGE_CODES.items()
    for name in (stage, code, STAGE_TITLES[stage], f"{stage}s")
}
TABLE_STAGE = "group"
"""The id of the stage that is played in tables, be it groups, a league or a league phase."""
Status = Literal["scheduled", "postponed", "abandoned", "awarded", "void"]
"""A postponed or abandoned match is still to be played. An awarded one has a result; a void one never will."""
PODIUM = ("champion", "runner_up", "third", "fourth")

# The criteria that scores decide, then those that only officials can apply.
Criterion = Literal[
    "goal_difference", "goals", "wins", "head_to_head", "head_to_head_repeated", "alphabet",
    "shoot_out", "fair_play", "ranking", "lots",
]  # fmt: skip


def stage_named(text: str) -> str | None:
    return "group" if fold(text) in ("group", "groups", "score") else STAGE_NAMES.get(fold(text))


@dataclass(frozen=True)
class Result:
    goals_90: Score
    goals_120: Score | None = None
    penalties: Score | None = None
    day: date | None = None
    penalties_counted: bool = True
    """False where only the shoot-out's winner is known, and `penalties` is 1-0 or 0-1 to say which."""

    @property
    def goals(self) -> Score:
        return self.goals_120 or self.goals_90

    def reversed(self) -> "Result":
        def turn(score: Score | None) -> Score | None:
            return score and (score[1], score[0])

        return replace(
            self, goals_90=self.goals_90[::-1], goals_120=turn(self.goals_120), penalties=turn(self.penalties)
        )

    def __str__(self) -> str:
        parts = [(self.goals_90, ""), (self.goals_120, " aet"), (self.penalties, " pens")]
        texts = [score_text(score) + suffix for score, suffix in parts if score]
        if self.penalties and not self.penalties_counted:
            texts[-1] = f"{'won' if self.penalties[0] else 'lost'} on pens"
        return ", ".join(texts)


class Slot(NamedTuple):
    """Who plays on one side of a match.

    `index` is a team, a row of the group tables, the group whose winner meets this third, or a match.
    """

    kind: Literal["team", "place", "third", "winner", "loser"]
    index: int  # type: ignore[assignment]
    text: str


class Pairing(NamedTuple):
    """How picks, results and odds name a match: by its stage and teams, since a bracket can be predicted.

    In a table the teams stand as the fixture lists them, and in a two-legged tie the leg's host is first.
    A knockout of one match has the lower team number first.
    """

    stage: str
    first: int
    second: int
    meeting: int = 1
    """2 for the second time that a table's list has these teams in this order, and so on."""

    @property
    def teams(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def tie(self) -> "Pairing":
        """The whole knockout tie, the same from either leg."""
        return Pairing(self.stage, min(self.teams), max(self.teams))


@dataclass(frozen=True)
class Fixture:
    id: str
    stage: str
    round: str
    """MD1, MD2, … in a table; the stage's code in a knockout, as QF, or QF1 and QF2 for two legs."""
    sides: tuple[Slot, Slot]
    group: str = ""
    day: date | None = None
    kick_off: datetime | None = None
    """With its time zone."""
    venues: tuple[str, ...] = ()
    leg: int = 0
    """1 or 2 in a two-legged tie."""
    extra_time: bool = False
    status: Status = "scheduled"
    result: Result | None = None

    @property
    def in_table(self) -> bool:
        return self.stage == TABLE_STAGE

    @property
    def is_over(self) -> bool:
        """Whether there is nothing left to play."""
        return self.result is not None or self.status == "void"

    @property
    def date(self) -> date | None:
        """The day on which it was played, or is due."""
        return (self.result and self.result.day) or self.day

    def check(self, result: Result) -> None:
        """Refuse a result that this match cannot have had."""
        level_at_90 = result.goals_90[0] == result.goals_90[1]
        level = result.goals[0] == result.goals[1]
        if self.group:
            if result.goals_120 or result.penalties:
                raise InputError("A group match has no extra time or penalties.", "Give one score.")
        elif level and (not result.penalties or result.penalties[0] == result.penalties[1]):
            mend = "Add the score after extra time and, if still level, the penalties."
            raise InputError("A knockout match needs a winner.", mend)
        elif (result.goals_120 and not level_at_90) or (result.penalties and not level):
            raise InputError("Only a level match goes on.", "Give the score after 90 minutes first.")
        elif result.goals_120 and not self.extra_time:
            raise InputError("This round has no extra time.", "Give the score and the penalties.")
        elif level_at_90 and self.extra_time and not result.goals_120:
            raise InputError("The score after extra time is missing.", "Give it, even if no goal was added.")
        elif any(after < before for before, after in zip(result.goals_90, result.goals, strict=True)):
            raise InputError("Extra time cannot take goals away.", "Give the whole score after 120 minutes.")


@dataclass(frozen=True)
class Thirds:
    """The best third-placed teams that advance. Each row gives the groups whose thirds meet `winners`."""

    advance: int
    tie_breaks: tuple[Criterion, ...]
    winners: tuple[int, ...]
    rows: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Ruling:
    """The official order of teams that the scores leave level."""

    order: tuple[int, ...]
    day: date | None = None


@dataclass(frozen=True)
class Answer:
    """The right answers to a question that the scores do not settle, and spellings to accept for them."""

    right: tuple[str, ...]
    day: date | None = None
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Tournament:
    """Teams are numbered group by group, so a group's teams and its table rows share a range.

    Group matches come first in `fixtures`, then the knockouts round by round.
    """

    id: str
    name: str
    teams: tuple[str, ...]
    groups: Mapping[str, range]
    fixtures: tuple[Fixture, ...]
    tie_breaks: tuple[Criterion, ...]
    thirds: Thirds | None = None
    source: RatingSource = MEN
    competition: str = ""
    starts: date | None = None
    assumed: tuple[str, ...] = ()
    bundled: bool = False
    rulings: tuple[Ruling, ...] = ()
    answers: Mapping[str, Answer] = field(default_factory=dict)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.teams)

    @cached_property
    def number_of(self) -> dict[str, int]:
        return {team: number for number, team in enumerate(self.teams)}

    @cached_property
    def group_of(self) -> dict[int, str]:
        return {team: group for group, members in self.groups.items() for team in members}

    @cached_property
    def by_stage(self) -> dict[str, range]:
        """The matches of each stage, in order of play."""
        stages = [match.stage for match in self.fixtures]
        return {s: range(stages.index(s), stages.index(s) + stages.count(s)) for s in dict.fromkeys(stages)}

    @cached_property
    def knockouts(self) -> range:
        return range(len(self.by_stage.get("group", ())), len(self.fixtures))

    @cached_property
    def rounds(self) -> tuple[str, ...]:
        """The knockout stages on the way to the title."""
        return tuple(stage for stage in self.by_stage if stage not in ("group", "third_place"))

    @cached_property
    def group_match_of(self) -> dict[tuple[int, int], int]:
        """The group match of two teams, in either order."""
        listed = {
            (match.sides[0].index, match.sides[1].index): index
            for index, match in enumerate(self.fixtures)
            if match.group
        }
        return listed | {(away, home): index for (home, away), index in listed.items()}

    @cached_property
    def round_names(self) -> tuple[str, ...]:
        """For each match, its matchday (MD1, MD2, …) or its stage's code."""
        return tuple(fixture.round for fixture in self.fixtures)

    def has_two_legs(self, stage: str) -> bool:
        return bool(self.fixtures[self.by_stage[stage].start].leg)

    @property
    def started(self) -> bool:
        return any(match.result for match in self.fixtures)

    @property
    def finished(self) -> bool:
        return all(match.result for match in self.fixtures)

    @property
    def match_days(self) -> list[date]:
        return sorted({match.result.day for match in self.fixtures if match.result and match.result.day})

    @property
    def opening_day(self) -> date | None:
        days = [*self.match_days, self.starts, *(match.day for match in self.fixtures if match.group)]
        days += [self.fixtures[0].day]
        return min(filter(None, days), default=None)

    def with_result(self, index: int, result: Result | None) -> "Tournament":
        matches = list(self.fixtures)
        matches[index] = replace(matches[index], result=result)
        return replace(self, fixtures=tuple(matches))

    def as_of(self, day: date | None) -> "Tournament":
        """The tournament as it was known on the morning of `day`."""
        if day is None:
            return self

        def known(dated: Result | Ruling | Answer) -> bool:
            return dated.day is None or dated.day < day

        return replace(
            self,
            fixtures=tuple(
                m if not m.result or known(m.result) else replace(m, result=None) for m in self.fixtures
            ),
            rulings=tuple(filter(known, self.rulings)),
            answers={question: answer for question, answer in self.answers.items() if known(answer)},
        )
