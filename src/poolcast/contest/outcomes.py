"""Outcomes and scores, and what an entry says about a match."""

from itertools import product

import numpy as np

from poolcast.contest.facts import SCORE_BASE
from poolcast.contest.keys import MatchKey, Outcome
from poolcast.contest.picks import Picks
from poolcast.files.values import Score
from poolcast.formats.structure import outcome_of

FIRST_WINS, DRAW, SECOND_WINS = 0, 1, 2
FIRST_GOALS, SECOND_GOALS = np.divmod(np.arange(SCORE_BASE * SCORE_BASE), SCORE_BASE)  # [score's value]
RESULT_OUTCOMES = 1 - np.sign(FIRST_GOALS - SECOND_GOALS)  # [score's value]
SCORES_OFFERED = sorted(product(range(10), range(10)), key=lambda score: (max(score), sum(score), -score[0]))
"""Low scores first."""
WINS_OFFERED = [score for score in SCORES_OFFERED if outcome_of(score) != DRAW]


def picked_score(picks: Picks, key: MatchKey) -> Score | None:
    return picks.get(key.score)


def picked_outcome(picks: Picks, key: MatchKey) -> Outcome | None:
    """An outcome that is written down wins over the one that the score implies."""
    written: Outcome | None = picks.get(key.outcome)
    return outcome_of(score) if written is None and (score := picks.get(key.score)) else written
