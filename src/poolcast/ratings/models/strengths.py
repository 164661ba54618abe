"""What every model reduces to: a strength and an openness for each team, in log goals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.ratings.models.law import ScoreLaw
from poolcast.teams import identity

# The seven-point rule for a two-dimensional normal: the centre and a hexagon, exact to degree five.
_ANGLES = np.arange(6) * np.pi / 3
_NODES = np.vstack([[0, 0], 2 * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])])
_NODE_WEIGHTS = np.array([6, 1, 1, 1, 1, 1, 1]) / 12


def scenarios(lead: Floats, pace: Floats, covariance: Floats) -> tuple[Floats, Floats, Floats]:
    """Weights[k], leads[k, n] and paces[k, n] that average over the covariances `covariance[n, 2, 2]`."""
    if not covariance.any():
        return np.ones(1), lead[None], pace[None]
    lead_deviation = np.sqrt(np.maximum(covariance[:, 0, 0], 1e-12))
    along = covariance[:, 0, 1] / lead_deviation
    across = np.sqrt(np.maximum(covariance[:, 1, 1] - along**2, 0))
    x, y = _NODES.T[:, :, None]
    return _NODE_WEIGHTS, lead + x * lead_deviation, pace + x * along + y * across


class Meeting(NamedTuple):
    home: int
    away: int
    venues: tuple[str, ...] = ()
    knockout: bool = False


@dataclass(frozen=True, eq=False)
class Strengths:
    """The teams of one competition.

    For A against B, `lead = strength[A] - strength[B]` and `pace = openness[A] + openness[B]`.
    """

    teams: tuple[str, ...]
    strength: Floats
    """[team]"""
    openness: Floats
    """[team]"""
    covariance: Floats
    """[2n, 2n]: the strengths, then the openness."""
    law: ScoreLaw
    elo_per_lead: float
    home_lead: Floats | float = 0.0
    """[team]: what each gains in its own country or, for a club, on its own ground."""
    home_pace: float = 0.0
    yearly_drift: Floats | float = 0.0
    """[2n]: the variance that a year adds to the strengths, then to the openness."""

    def plus(self, shifts: Floats) -> "Strengths":
        """With `shifts[team]` added to the strengths."""
        return replace(self, strength=self.strength + shifts)

    def at(self, venues: tuple[str, ...]) -> tuple[Floats, Floats]:
        """[team] each: what these venues add to strength and openness. A club's ground has the club's name."""
        hosts = {identity(venue) for venue in venues}
        at_home = np.array([identity(team) in hosts for team in self.teams], dtype=float)
        return self.home_lead * at_home, self.home_pace * at_home

    def strength_at(self, venues: tuple[str, ...]) -> Floats:
        """[team]: with the advantage of those who are at home there."""
        stronger, _ = self.at(venues)
        return self.strength + stronger

    def scenarios_of(self, meetings: Sequence[Meeting]) -> tuple[Floats, Floats, Floats]:
        """Weights[k], leads[k, meeting] and paces[k, meeting] that average over the uncertainty."""
        count = len(self.teams)
        unmoved = np.concatenate([self.strength, self.openness])
        at = {venues: unmoved + np.concatenate(self.at(venues)) for venues in {m.venues for m in meetings}}
        means = np.array([at[meeting.venues] for meeting in meetings])  # [meeting, term]
        contrasts = np.zeros((len(meetings), 2, 2 * count))  # [meeting, lead or pace, term]
        rows = np.arange(len(meetings))[:, None]
        sides = np.array([(meeting.home, meeting.away) for meeting in meetings])
        contrasts[rows, 0, sides] = 1, -1
        contrasts[rows, 1, count + sides] = 1
        lead, pace = (contrasts @ means[..., None])[..., 0].T
        pace = pace + self.law.knockout_pace * np.array([meeting.knockout for meeting in meetings])
        return scenarios(lead, pace, contrasts @ self.covariance @ contrasts.mT)

    def match_grid(
        self, home: int, away: int, venues: tuple[str, ...] = (), knockout: bool = False
    ) -> Floats:
        """[16, 16]: the score after 90 minutes, averaged over the uncertainty."""
        return np.asarray(self.match_grids([Meeting(home, away, venues, knockout)])[0])

    def match_grids(self, meetings: Sequence[Meeting]) -> Floats:
        """[meeting, 16, 16]"""
        weights, leads, paces = self.scenarios_of(meetings)
        return np.tensordot(weights, self.law.grids(leads, paces), axes=1)
