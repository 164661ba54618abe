"""Someone in a pool, as far as we know them."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from poolcast.contest.keys import Key
from poolcast.contest.picks import Entry
from poolcast.formats.structure import Result


class Banked(NamedTuple):
    """A total from a leaderboard. It covers everything that was settled before the morning of `day`."""

    points: float
    day: date
    also: frozenset[int] = frozenset()
    """The fixtures that it covers besides, since they were over when it was read on that day."""


class Adjustment(NamedTuple):
    """Points that the organiser gives to one person, or takes away."""

    points: float
    day: date | None = None
    """None if it has always counted."""
    reason: str = ""


@dataclass(frozen=True, eq=False)
class Contestant:
    """A full entry, a rival known only by points and an imagined rival differ only in what is filled in."""

    entry: Entry
    """The picks that we know."""
    owner: str = ""
    """Who holds it, if that is not the entry's name. One person may hold several."""
    banked: Banked | None = None
    adjustments: tuple[Adjustment, ...] = ()
    void: frozenset[Key] = frozenset()
    """Picks that the organiser has struck out. Nothing stands in for them."""
    has_paid: bool = True
    imagined: bool = False

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def held_by(self) -> str:
        return self.owner or self.name

    @property
    def hides_picks(self) -> bool:
        """Whether a closed pick that we lack was made out of our sight. For anyone else, it was missed."""
        return self.imagined or self.banked is not None

    def has_banked(self, fixture: int, result: Result | None) -> bool:
        if not (self.banked and result):
            return False
        return result.day is None or result.day < self.banked.day or fixture in self.banked.also

    def adjustments_on(self, morning: date | None) -> list[Adjustment]:
        """Those that have been made by then, and that no banked total covers."""
        since = self.banked.day if self.banked else date.min
        return [each for each in self.adjustments if since <= (each.day or date.min) <= (morning or date.max)]

    def points_beside_picks(self, morning: date | None) -> float:
        banked = self.banked.points if self.banked else 0.0
        return banked + sum(adjustment.points for adjustment in self.adjustments_on(morning))
