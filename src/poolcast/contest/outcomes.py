"""A score's outcome, and what an entry says about a match."""

import numpy as np

from poolcast.contest.facts import SIDE
from poolcast.contest.keys import MatchKey, Outcome
from poolcast.contest.picks import Picks
from poolcast.files.values import Score

FIRST_WINS, DRAW, SECOND_WINS = 0, 1, 2
FIRST_GOALS, SECOND_GOALS = np.divmod(np.arange(SIDE * SIDE), SIDE)  # [score's value]
RESULT_OUTCOMES = 1 - np.sign(FIRST_GOALS - SECOND_GOALS)  # [score's value]


def outcome_of(score: tuple[int, ...]) -> Outcome:
    if score[0] == score[1]:
        return DRAW
    return FIRST_WINS if score[0] > score[1] else SECOND_WINS


def picked_score(picks: Picks, key: MatchKey) -> Score | None:
    return key.score.pick_in(picks)


def picked_outcome(picks: Picks, key: MatchKey) -> Outcome | None:
    """An outcome that is written down wins over the one that the score implies."""
    if (written := key.outcome.pick_in(picks)) is not None:
        return written
    score = picked_score(picks, key)
    return None if score is None else outcome_of(score)
