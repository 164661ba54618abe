"""Someone in a pool, as far as we know them."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from poolcast.contest.keys import Key
from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked
from poolcast.field.kept_scores import KeptScore
from poolcast.formats.structure import Tournament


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
    banked_before: Banked | None = None
    """Their total on the leaderboard before that one."""
    adjustments: tuple[Adjustment, ...] = ()
    void: frozenset[Key] = frozenset()
    """Picks that the organiser has struck out. Nothing stands in for them."""
    has_paid: bool = True
    imagined: bool = False
    kept_scores: tuple[KeptScore, ...] = ()
    address: str = ""

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def held_by(self) -> str:
        """The owner's name, for comparing."""
        return (self.owner or self.name).casefold()

    @property
    def hides_picks(self) -> bool:
        """Whether a closed pick that we lack was made out of our sight. For anyone else, it was missed."""
        return self.imagined or self.banked is not None

    def has_banked(self, tournament: Tournament, fixture: int) -> bool:
        return self.banked is not None and self.banked.read.holds(tournament, fixture)

    def adjustments_on(self, morning: date | None) -> list[Adjustment]:
        """Those that have been made by then, and that no banked total covers."""
        since = self.banked.read.day if self.banked else date.min
        return [each for each in self.adjustments if since <= (each.day or date.min) <= (morning or date.max)]

    def points_beside_picks(self, morning: date | None) -> float:
        banked = self.banked.points if self.banked else 0.0
        return banked + sum(adjustment.points for adjustment in self.adjustments_on(morning))
