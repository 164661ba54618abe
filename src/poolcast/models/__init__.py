"""Ratings and predictors: history in, score grids out."""

from poolcast.models.law import GOALS, ScoreLaw, outcome_chances
from poolcast.models.loading import RatingHistory, load_state
from poolcast.models.presets import DEFAULT_MODEL, MODELS
from poolcast.models.state import State
from poolcast.models.strengths import Strengths

__all__ = [
    "DEFAULT_MODEL",
    "GOALS",
    "MODELS",
    "RatingHistory",
    "ScoreLaw",
    "State",
    "Strengths",
    "load_state",
    "outcome_chances",
]
