"""The score that parts those who survive the last round."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.bets import PayTable
from poolcast.contest.facts import NOTHING, Fact, MatchScore
from poolcast.contest.outcomes import FIRST_GOALS, SECOND_GOALS
from poolcast.files.values import Score
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds

# As shares of a round's points, so that the decider never outweighs a round.
MOST_PAID = 0.9
_COST_OF_A_GOAL = 0.1


@dataclass(frozen=True, eq=False)
class ScoreIfLasting(Fact):
    """NOTHING unless the run is longer than `above`."""

    score: MatchScore
    run: Fact
    above: int

    def values(self, worlds: Worlds) -> Ints:
        return np.where(self.run.values(worlds) > self.above, self.score.values(worlds), NOTHING)

    def now(self, actual: Actual) -> int:
        return self.score.now(actual) if self.run.now(actual) > self.above else NOTHING

    def possible(self, actual: Actual) -> Sequence[int]:
        lengths = self.run.possible(actual)
        scores = self.score.possible(actual) if max(lengths) > self.above else ()
        return sorted({*scores, *([NOTHING] if min(lengths) <= self.above else ())})


def decider_pays(pick: Score, points: float) -> PayTable:
    home, away = pick
    goals_out = abs(FIRST_GOALS - home) + abs(SECOND_GOALS - away)  # [score's value]
    return PayTable.of(points * np.maximum(MOST_PAID - _COST_OF_A_GOAL * goals_out, 0))
