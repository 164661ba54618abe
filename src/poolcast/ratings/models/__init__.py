"""Ratings and predictors: history in, score grids out."""

from poolcast.ratings.models.law import GOALS, ScoreLaw, outcome_chances
from poolcast.ratings.models.loading import RatingHistory, load_state
from poolcast.ratings.models.presets import DEFAULT_MODEL, MODELS, presets_of
from poolcast.ratings.models.state import State
from poolcast.ratings.models.strengths import Strengths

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
    "presets_of",
]
