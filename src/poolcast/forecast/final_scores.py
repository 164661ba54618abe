"""The exact chance of each score of a match, also with extra time or the shoot-out's goals added."""

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.values import Score
from poolcast.formats.worlds import Basis
from poolcast.ratings.models import GOALS, Strengths
from poolcast.ratings.models.strengths import Meeting
from poolcast.simulation.shoot_outs import shoot_out_chances


def deciding_grid(
    strengths: Strengths, meeting: Meeting, basis: Basis, has_extra_time: bool, carried: Score
) -> Floats:
    """[home goals, away goals] in a match that needs a winner. `carried` are the goals of a first leg."""
    law = strengths.law
    weights, leads, paces = strengths.scenarios_of([meeting])
    lead, pace = leads[:, 0], paces[:, 0]
    grids = law.grids(lead, pace)  # [scenario, home goals, away goals]
    if basis != "90" and has_extra_time:
        grids = _played_on(grids, law.extra_time_grids(lead, pace), carried)
    if basis == "shoot_out":
        home_wins = law.shootout_chance(lead)[:, None, None]
        shoot_outs = home_wins * shoot_out_chances() + (1 - home_wins) * shoot_out_chances().T
        grids = _played_on(grids, shoot_outs, carried)
    return np.tensordot(weights, grids, axes=1)


def _played_on(grids: Floats, further: Floats, carried: Score) -> Floats:
    """With `further` goals added to each score that leaves the tie level."""
    after = np.pad(grids, ((0, 0), (0, GOALS), (0, GOALS)))
    goals = np.arange(grids.shape[1])
    is_level = goals[:, None] + carried[0] == goals + carried[1]
    level = np.argwhere(is_level).tolist()
    for home, away in level:
        after[:, home, away] = 0
    for home, away in level:
        after[:, home : home + GOALS, away : away + GOALS] += grids[:, home, away, None, None] * further
    return after
