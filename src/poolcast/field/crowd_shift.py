"""What a pool's own picks say about the teams' strengths."""

from collections.abc import Sequence

from poolcast.arrays import Floats
from poolcast.contest.contest import Contest
from poolcast.contest.picks import Picks
from poolcast.field.habits import FEWEST_FOR_A_CROWD_SHIFT, crowd_view, fitted_habits

_LATER_DEADLINES = ("match", "round", "knockouts")


def fit_crowd_shift(at_opening: Contest, rivals: Sequence[Picks]) -> Floats | None:
    """[team]: from the picks that were made before the tournament, so that a replay learns nothing later."""
    if len(rivals) < FEWEST_FOR_A_CROWD_SHIFT:
        return None
    early = {
        key
        for key in {key for picks in rivals for key in picks}
        if all(question.deadline not in _LATER_DEADLINES for question in at_opening.readers(key))
    }
    view = crowd_view(at_opening, [{key: picks[key] for key in picks if key in early} for picks in rivals])
    return fitted_habits().knowledge * view if view.any() else None
