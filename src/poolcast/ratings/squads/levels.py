"""Squad levels: the strength that each team's players suggest, and how hard that pulls on its rating."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.now import DAYS_A_YEAR
from poolcast.ratings.bundled import RATINGS_FOLDER
from poolcast.teams import identity

SQUADS_FILE = "squads.json"
HALF_LIFE_DAYS = 4 * DAYS_A_YEAR
# Ratings whose mean is further than this from the levels' come from another history than ours.
_SAME_SCALE = 0.1


class Squad(NamedTuple):
    level: float
    pull: float
    """The part of the gap between the level and the team's strength that is closed."""


_UNLISTED = Squad(0, 0)


@dataclass(frozen=True, eq=False)
class Squads:
    """What one table of squads says."""

    day: date | None
    """Of the table. Without one it never fades."""
    teams: Mapping[str, Squad]
    """By `identity`."""
    stretch: float
    """Pulling draws the teams together, and this share of each strength spreads them out again."""
    is_users: bool = False

    @property
    def title(self) -> str:
        whose = "your squads" if self.is_users else "squads"
        return f"{whose} of {self.day}" if self.day else whose

    def shifts(self, teams: Sequence[str], strength: Floats, days: Floats | float) -> Floats:
        """[team]: what to add to `strength[team]`, on `days` as `date.toordinal` counts them."""
        level, pull = np.reshape([self.teams.get(identity(team), _UNLISTED) for team in teams], (-1, 2)).T
        return np.asarray(fading(self.day, days) * (pull * (level - strength) + self.stretch * strength))

    def redated(self, day: date | None, last_match: date) -> "Squads":
        """As a table of `day`, with the effect that it has once both that day and `last_match` have come."""
        now = max(last_match, day or date.min).toordinal()
        left = float(fading(self.day, now) / fading(day, now))
        teams = {team: squad._replace(pull=squad.pull * left) for team, squad in self.teams.items()}
        return Squads(day, teams, self.stretch * left)

    def on_scale_of(self, strengths: Mapping[str, float]) -> "Squads":
        """Fit for ratings whose zero lies elsewhere, as it does for a shorter history."""
        listed = [
            (self.teams[key], strength)
            for team, strength in strengths.items()
            if (key := identity(team)) in self.teams
        ]
        if not listed:
            return self
        gaps = [strength - squad.level for squad, strength in listed]
        offset = float(np.average(gaps, weights=[squad.pull for squad, _ in listed]))
        if abs(offset) < _SAME_SCALE:
            return self
        moved = {team: squad._replace(level=squad.level + offset) for team, squad in self.teams.items()}
        return replace(self, teams=moved)


def fading(table_day: date | None, days: Floats | float) -> Floats | float:
    """What is left of a table's effect on `days`."""
    return 0.5 ** (np.maximum(days - table_day.toordinal(), 0) / HALF_LIFE_DAYS) if table_day else 1.0


@cache
def bundled_squads() -> list[Squads]:
    """The men's national teams', oldest first."""
    stored = json.loads((RATINGS_FOLDER / SQUADS_FILE).read_text(encoding="utf-8"))
    return [
        Squads(
            date.fromisoformat(day),
            {team: Squad(*squad) for team, squad in table["teams"].items()},
            table["stretch"],
        )
        for day, table in stored.items()
    ]


def bundled_before(day: date | None) -> Squads | None:
    """The newest that a forecast on the morning of `day` may use."""
    known = [squads for squads in bundled_squads() if squads.day and squads.day < (day or date.max)]
    return known[-1] if known else None


def squads_text(tables: Sequence[Squads]) -> str:
    """The bundled file, with a line for each table."""
    lines = [
        f'"{squads.day}":'
        + json.dumps(
            {
                "stretch": round(squads.stretch, 4),
                "teams": {team: np.round(squad, 3).tolist() for team, squad in sorted(squads.teams.items())},
            },
            ensure_ascii=False,
            separators=(",", ":"),
        )
        for squads in tables
    ]
    return "{" + ",\n".join(lines) + "}\n"
