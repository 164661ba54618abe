"""What the rest of the tournament may do to the table, added up batch by batch."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.field.batch import Batch
from poolcast.field.line_up import LineUp


class Swing(NamedTuple):
    """How one coming match moves one contestant's chance to win."""

    fixture: int
    chances: list[float | None]
    """After each outcome; None for one that never came up."""
    cheer_for: int | None
    """The best outcome, if the match matters beyond the noise."""


@dataclass(frozen=True)
class Outlook:
    """Each array is [known contestant], unless it says otherwise."""

    runs: int
    expected_points: Floats
    win_chance: Floats
    expected_prize: Floats
    prize_chance: Floats
    coming: list[int]
    outcome_counts: Floats  # [coming match, outcome]
    wins_by_outcome: Floats  # [coming match, outcome, known contestant]

    def swings(self, contestant: int) -> list[Swing]:
        counts, wins = self.outcome_counts, self.wins_by_outcome[..., contestant]  # [coming match, outcome]
        is_seen = counts > 0
        chances = wins / np.maximum(counts, 1)
        best = np.where(is_seen, chances, -1).argmax(axis=1)
        worst = np.where(is_seen, chances, 2).argmin(axis=1)
        compared = np.arange(len(counts)), np.array([best, worst])  # Picks out [best or worst, coming match].
        # From the two outcomes together: by itself, a rare one without a win would seem to have no error.
        together = wins[compared].sum(axis=0) / counts[compared].sum(axis=0)
        error = np.sqrt((together / counts[compared]).sum(axis=0))
        # Many matches are looked at, so a gap of two standard errors would often be noise.
        matters = np.subtract(*chances[compared]) > np.maximum(4 * error, 0.0005)
        by_outcome = np.where(is_seen, chances, np.array(None)).tolist()
        return list(map(Swing, self.coming, by_outcome, np.where(matters, best, np.array(None)).tolist()))


class RunningOutlook:
    """Sums over the worlds so far, by known contestant."""

    def __init__(self, line_up: LineUp, coming: list[int]) -> None:
        self._line_up = line_up
        self._coming = coming
        known = len(line_up.field.known)
        self._runs = 0
        self._points = np.zeros(known)
        self._wins = np.zeros(known)
        self._prizes = np.zeros(known)
        self._times_paid = np.zeros(known)
        self._outcomes = np.zeros((len(coming), 3))
        self._wins_by_outcome = np.zeros((len(coming), 3, known))

    def add(self, batch: Batch) -> None:
        known = slice(len(self._points))
        points = self._line_up.scores(batch)
        winnings = self._line_up.shares(batch, points)
        wins, prizes = winnings.first_place[known], winnings.prize[known]
        self._runs += len(batch.worlds)
        self._points += points[known].sum(axis=1, dtype=float)
        self._wins += wins.sum(axis=1, dtype=float)
        self._prizes += prizes.sum(axis=1, dtype=float)
        self._times_paid += np.count_nonzero(prizes, axis=1)
        happened = np.empty((len(self._coming), 3, len(batch.worlds)), np.float32)
        for flags, fixture in zip(happened, self._coming, strict=True):
            home, away = batch.worlds.score(fixture, "shoot_out")
            flags[:] = home > away, home == away, home < away
        self._outcomes += happened.sum(axis=2)
        self._wins_by_outcome += np.tensordot(happened, wins, axes=(2, 1))

    def so_far(self) -> Outlook:
        return Outlook(
            runs=self._runs,
            expected_points=self._points / self._runs,
            win_chance=self._wins / self._runs,
            expected_prize=self._prizes / self._runs,
            prize_chance=self._times_paid / self._runs,
            coming=self._coming,
            outcome_counts=self._outcomes.copy(),
            wins_by_outcome=self._wins_by_outcome.copy(),
        )
