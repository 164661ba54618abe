"""A team for each round, each at most once, so that the run is as long as can be expected."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from poolcast.arrays import Flags, Floats, Ints

# How much each round counts beside the one before it, in the assignments that the search starts from.
_DISCOUNTS = (0.3, 0.5, 0.7, 0.85, 1.0)
_REORDERED = 5
_FORBIDDEN = 1e6
_LEAST_CHANCE = 1e-4
_LEAST_GAIN = 1e-12


@dataclass(frozen=True)
class Planner:
    """Rounds are taken to be independent. There are no more of them than teams."""

    chances: Floats  # [round, team]: of a win
    allowed: Flags  # [round, team]
    points: Floats  # [round]: for a win in a safe round, and for surviving any other
    is_safe: Flags  # [round]
    lives: int

    def best(self) -> list[int]:
        """[round]: the team. Where a round has none left, it is one that is not allowed."""
        starts = np.array([self._assignment(discount) for discount in _DISCOUNTS])
        plans = np.array([self._climbed(plan) for plan in np.unique(starts, axis=0)])
        return list(plans[self._worth(plans).argmax()].tolist())

    def _assignment(self, discount: float) -> Ints:
        """The round that would lose most without its best team chooses first."""
        weights = discount ** np.maximum(np.arange(len(self.chances)) - (self.lives - 1), 0)
        costs = -weights[:, None] * np.log(np.maximum(self.chances, _LEAST_CHANCE))
        costs = np.where(self.allowed, costs, _FORBIDDEN)
        plan = np.zeros(len(costs), int)
        rounds = list(range(len(costs)))
        teams = list(range(costs.shape[1]))
        while rounds:
            left = costs[np.ix_(rounds, teams)]
            best_two = np.sort(left, axis=1)[:, :2]
            chooser = int(np.ptp(best_two, axis=1).argmax())
            plan[rounds.pop(chooser)] = teams.pop(int(left[chooser].argmin()))
        return plan

    def _worth(self, plans: Ints) -> Floats:
        """[plan]: the expected points, from plans[plan, round]."""
        rounds = np.arange(plans.shape[1])
        worth = -_FORBIDDEN * (~self.allowed[rounds, plans]).sum(axis=1)
        by_defeats = np.zeros((self.lives, len(plans)))  # The chance of being in, with so many.
        by_defeats[0] = 1
        for wins, points, is_safe in zip(
            self.chances[rounds, plans].T, self.points, self.is_safe, strict=True
        ):
            if is_safe:
                worth += points * wins
                continue
            beaten = by_defeats[:-1] * (1 - wins)
            by_defeats *= wins
            by_defeats[1:] += beaten
            worth += points * by_defeats.sum(axis=0)
        return np.asarray(worth)

    def _climbed(self, plan: Ints) -> Ints:
        """With the best change of one round's team, or of the first few teams' order, for as long as that gains."""
        orders = np.array(list(permutations(range(min(len(plan), _REORDERED)))))
        rounds, teams = np.nonzero(self.allowed)
        while True:
            is_unused = ~np.isin(np.arange(self.allowed.shape[1]), plan)
            best_unused = np.where(is_unused, self.chances, -1).argmax(axis=1)  # [round]
            # A round that held the new team gets the old one, or the best that is unused.
            stand_ins = [plan[rounds, None], *([best_unused] if is_unused.any() else [])]
            changed = np.array([np.where(plan == teams[:, None], other, plan) for other in stand_ins])
            changed[:, np.arange(len(rounds)), rounds] = teams
            reordered = np.tile(plan, (len(orders), 1))
            reordered[:, : orders.shape[1]] = plan[orders]
            plans = np.vstack([plan, *changed, reordered])
            worth = self._worth(plans)
            if worth.max() <= worth[0] + _LEAST_GAIN:
                return plan
            plan = plans[worth.argmax()]
