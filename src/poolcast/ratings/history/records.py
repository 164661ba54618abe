"""Matches one at a time (`Played`) and as columns (`History`)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.files.errors import Fault
from poolcast.ratings.history.competitions import MatchKind, kind_of
from poolcast.teams import identity

SKIPPED = "It is skipped."
GROUP_MATCHES = 3
# No team rests this long within one finals tournament.
DAYS_BETWEEN_EDITIONS = 20

_identity = lru_cache(maxsize=4096)(identity)


class Goal(NamedTuple):
    team: str
    scorer: str
    """Empty for an own goal or an unknown player."""


@dataclass(frozen=True)
class Played:
    day: date
    home: str
    away: str
    goals_90: tuple[int, int]
    goals: tuple[int, int]
    """After extra time, without the shoot-out."""
    venue: str = ""
    competition: str = ""
    shootout_winner: str | None = None
    certain_90: bool = True
    """False where nothing tells whether `goals_90` holds goals of extra time."""
    neutral: bool | None = None
    """None leaves it to the venue."""
    scorers: tuple[Goal, ...] = field(default=(), repr=False)
    listed_as: tuple[str, str] | None = field(default=None, repr=False)
    """The two teams as the source spelt them, where that may differ from `home` and `away`."""

    def respelt(self, names: Mapping[str, str]) -> "Played":
        """With other names for those of its teams that `names` holds."""
        if self.home not in names and self.away not in names:
            return self
        return replace(
            self,
            home=names.get(self.home, self.home),
            away=names.get(self.away, self.away),
            venue=names.get(self.venue, self.venue),
            shootout_winner=names.get(self.shootout_winner or "", self.shootout_winner),
            scorers=tuple(goal._replace(team=names.get(goal.team, goal.team)) for goal in self.scorers),
        )

    @property
    def host(self) -> int:
        """1 if the first team is at home, -1 if the second is, else 0."""
        if self.neutral:
            return 0
        venue = _identity(self.venue)
        if venue == _identity(self.away):
            return -1
        return int(self.neutral is False or venue == _identity(self.home))


@dataclass(frozen=True, eq=False)
class History:
    """Matches in order of date. Teams are numbered in order of first appearance."""

    teams: tuple[str, ...]
    matches: list[Played]
    days: Ints
    """[match], as `date.toordinal` counts them."""
    sides: Ints
    """[match, side]: the teams' numbers."""
    goals: Ints
    """[match, side]"""
    goals_90: Ints
    """[match, side]"""
    host: Ints
    """[match]: see `Played.host`."""
    kinds: Ints
    """[match]: a `MatchKind`."""
    skipped: tuple[Fault, ...] = ()
    """The rows of its files that could not be read."""

    @classmethod
    def of(cls, played: Sequence[Played], known_teams: Sequence[str] = ()) -> "History":
        """Matches of one day keep their order. `known_teams` take the first numbers."""
        matches = sorted(played, key=lambda match: match.day)
        numbers = {team: number for number, team in enumerate(known_teams)}
        sides = [numbers.setdefault(team, len(numbers)) for m in matches for team in (m.home, m.away)]
        return cls(
            teams=tuple(numbers),
            matches=matches,
            days=_integers([match.day.toordinal() for match in matches]),
            sides=_integers(sides).reshape(-1, 2),
            goals=_integers([match.goals for match in matches]).reshape(-1, 2),
            goals_90=_integers([match.goals_90 for match in matches]).reshape(-1, 2),
            host=_integers([match.host for match in matches]),
            kinds=_integers([kind_of(match.competition) for match in matches]),
        )

    def __len__(self) -> int:
        return len(self.matches)

    @property
    def last_match(self) -> date:
        return self.matches[-1].day

    def count_before(self, day: date | None) -> int:
        return len(self) if day is None else int(np.searchsorted(self.days, day.toordinal()))

    def before(self, day: date | None) -> "History":
        """The history as it stood on the morning of `day`; None keeps all of it."""
        count = self.count_before(day)
        if count == len(self):
            return self
        return replace(
            self,
            teams=self.teams[: self.sides[:count].max(initial=-1) + 1],
            matches=self.matches[:count],
            days=self.days[:count],
            sides=self.sides[:count],
            goals=self.goals[:count],
            goals_90=self.goals_90[:count],
            host=self.host[:count],
            kinds=self.kinds[:count],
        )

    def between(self, first: date, last: date) -> list[Played]:
        """The matches from `first` to `last`, both included."""
        return self.matches[self.count_before(first) : np.searchsorted(self.days, last.toordinal(), "right")]

    @cached_property
    def outcomes(self) -> Ints:
        """[match], after 90 minutes: 0 if the first team leads, 1 for a draw, 2 if the second leads."""
        return _integers(1 - np.sign(self.goals_90[:, 0] - self.goals_90[:, 1]))

    @cached_property
    def competitions(self) -> tuple[list[str], Ints]:
        """Their names, and [match] each match's index among them."""
        numbers: dict[str, int] = {}
        indices = [numbers.setdefault(match.competition, len(numbers)) for match in self.matches]
        return list(numbers), _integers(indices)

    @cached_property
    def knockout(self) -> Flags:
        """[match]: those of a finals tournament in which both teams are past their group matches."""
        found = np.zeros(len(self), dtype=bool)
        last_played: dict[int, int] = {}
        in_edition: dict[int, int] = {}
        for match in np.flatnonzero(self.kinds == MatchKind.FINALS).tolist():
            day = int(self.days[match])
            pair = self.sides[match].tolist()
            for team in pair:
                is_same_edition = day - last_played.get(team, 0) < DAYS_BETWEEN_EDITIONS
                in_edition[team] = in_edition[team] + 1 if is_same_edition else 1
                last_played[team] = day
            found[match] = all(in_edition[team] > GROUP_MATCHES for team in pair)
        return found

    @cached_property
    def first_of_day(self) -> Ints:
        """[match, side]: the flat index in `sides` of that team's first appearance on the same day."""
        keys = (self.days[:, None] * len(self.teams) + self.sides).ravel()
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        return _integers(first[inverse]).reshape(-1, 2)


def _integers(values: Any) -> Ints:
    return np.array(values, dtype=np.int64)
