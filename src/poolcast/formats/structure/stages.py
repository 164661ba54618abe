"""Stages: tables over any list of fixtures, and knockout ties of one or two legs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Final, Literal, NamedTuple

from poolcast.files.text import fold

TABLE_STAGE = "group"
"""The id of the stage that is played in tables, be it groups, a league or a league phase."""
SEMI_FINAL: Final = "semi_final"
THIRD_PLACE: Final = "third_place"
FINAL: Final = "final"
TITLE: Final = "winner"
"""The stage that only the champion reaches."""

KnockoutStage = Literal[
    "play_off",
    "round_of_64",
    "round_of_32",
    "round_of_16",
    "quarter_final",
    "semi_final",
    "third_place",
    "final",
]
STAGE_CODES = {
    "play_off": "PO",
    "round_of_64": "R64",
    "round_of_32": "R32",
    "round_of_16": "R16",
    "quarter_final": "QF",
    "semi_final": "SF",
    "third_place": "3P",
    "final": "F",
}
STAGE_TITLES = {
    TABLE_STAGE: "Groups",
    "play_off": "Play-off",
    "round_of_64": "Last 64",
    "round_of_32": "Last 32",
    "round_of_16": "Last 16",
    "quarter_final": "Quarter-final",
    "semi_final": "Semi-final",
    "third_place": "Third-place match",
    "final": "Final",
    TITLE: "Champion",
}
STAGE_NAMES = {
    fold(name): stage
    for stage, code in STAGE_CODES.items()
    for name in (
        stage,
        code,
        STAGE_TITLES[stage],
        f"{stage}s",
        stage.replace("_", ""),
        f"{stage.replace('_', '')}s",
    )
}
_TABLE_NAMES = ("group", "groups", "league", "league phase", "score")
PODIUM = ("champion", "runner_up", "third", "fourth")

# The criteria that scores decide, then those that only officials can apply.
Criterion = Literal[
    "points_per_match", "goal_difference", "goals", "away_goals", "wins", "away_wins",
    "head_to_head", "head_to_head_repeated",
    "head_to_head_points", "head_to_head_goal_difference", "head_to_head_goals", "head_to_head_away_goals",
    "opponents_points", "opponents_goal_difference", "opponents_goals", "alphabet",
    "shoot_out", "deciding_match", "fair_play", "ranking", "lots",
]  # fmt: skip


def stage_named(text: str) -> str | None:
    return TABLE_STAGE if fold(text) in _TABLE_NAMES else STAGE_NAMES.get(fold(text))


def seat_of(tie: int, side: int) -> int:
    """A seat numbers the sides of a knockout stage: those of its first tie are 0 and 1."""
    return 2 * tie + side


class Slot(NamedTuple):
    """Who plays on one side of a match.

    `index` is a team, a row of the tables, the group whose winner meets this third, the fixture that decides
    an earlier tie, or the stage's pot from which the slot will be drawn.
    """

    kind: Literal["team", "place", "third", "winner", "loser", "drawn"]
    index: int  # type: ignore[assignment]
    text: str

    @property
    def follows_a_tie(self) -> bool:
        return self.kind in ("winner", "loser")


@dataclass(frozen=True)
class Thirds:
    """The best third-placed teams that advance. Each row gives the groups whose thirds meet `winners`."""

    advance: int
    tie_breaks: tuple[Criterion, ...]
    winners: tuple[int, ...]
    rows: tuple[tuple[int, ...], ...]


class Zone(NamedTuple):
    """Places of a table that mean something, such as relegation. They count from 0."""

    id: str
    title: str
    places: range


@dataclass(frozen=True, eq=False)
class TableStage:
    """Teams are numbered group by group, so a group's teams and its table rows share a range."""

    title: str
    fixtures: range
    groups: Mapping[str, range]
    tie_breaks: tuple[Criterion, ...]
    head_to_head_waits: bool = False
    """Whether head-to-head counts only once the level teams have played all their meetings."""
    thirds: Thirds | None = None
    zones: tuple[Zone, ...] = ()
    tie_breaks_assumed: bool = False
    """If so, a ruling may put any teams in order that are level on points."""
    play_offs: tuple[int, ...] = ()
    """Places, from 1, whose team plays off against the next if the two end level on points."""
    id: str = TABLE_STAGE


@dataclass(frozen=True, eq=False)
class Knockout:
    """Its fixtures are all the first legs, then all the second legs in the same order."""

    id: str
    fixtures: range
    legs: int = 1
    pots: tuple[tuple[Slot, ...], ...] = ()
    """The slots of a pot are dealt at random to the sides that are drawn from it."""
    hosts_drawn: bool = False
    """Whether the draw also says who is at home first."""

    @property
    def title(self) -> str:
        return STAGE_TITLES[self.id]

    @cached_property
    def deciders(self) -> range:
        """The last fixture of each tie. Seats and winners are read from these."""
        return self.fixtures[-(len(self.fixtures) // self.legs) :]

    @cached_property
    def ties(self) -> tuple[range, ...]:
        """The fixtures of each tie."""
        count = len(self.deciders)
        return tuple(self.fixtures[tie::count] for tie in range(count))

    def tie_of(self, fixture: int) -> range:
        return self.ties[self.fixtures.index(fixture) % len(self.ties)]
