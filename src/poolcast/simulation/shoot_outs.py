"""The scores of penalty shoot-outs."""

from collections import defaultdict
from functools import cache

import numpy as np

from poolcast.arrays import Floats
from poolcast.ratings.models import GOALS

_PENALTY_SCORED = 0.72
_LONGEST_SHOOT_OUT = 14


@cache
def shoot_out_chances() -> Floats:
    """[the winner's goals, the loser's], from five kicks each and then sudden death."""
    going = {(0, 0): 1.0}
    ended = np.zeros((GOALS, GOALS))
    for kick in range(2 * _LONGEST_SHOOT_OUT):
        kicks_each = max(5, kick // 2 + 1)
        first_has_left = kicks_each - kick // 2 - 1
        second_has_left = kicks_each - (kick + 1) // 2
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (first, second), chance in going.items():
            for goal, share in ((1, _PENALTY_SCORED), (0, 1 - _PENALTY_SCORED)):
                score = (first, second + goal) if kick % 2 else (first + goal, second)
                if -first_has_left <= score[0] - score[1] <= second_has_left:
                    following[score] += chance * share
                else:
                    ended[max(score), min(score)] += chance * share
        going = following
    return np.asarray(ended / ended.sum())
