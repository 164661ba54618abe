"""A team's rating over time."""

from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path

import numpy as np

from poolcast.forecast.forecast import Forecast
from poolcast.ratings.models import RatingHistory, State
from poolcast.ratings.sources import RatingSource
from poolcast.ratings.squads.levels import bundled_before

_YEARS_SHOWN = 12


def has_history(forecast: Forecast) -> bool:
    return bool(forecast.settings.history or forecast.whole.source.downloaded())


@lru_cache(maxsize=1)
def _history_to(last_match: date, model: str, history: Path | None, source: RatingSource) -> RatingHistory:
    return RatingHistory(model, history, last_match + timedelta(days=1), source)


def ratings_over_time(forecast: Forecast, team: str) -> list[tuple[date, float]]:
    """Through the tournament so far and, with the match history, through the years before it."""
    settings = forecast.settings
    eve = forecast.eve_state
    rated = [(eve.last_match, eve.ratings()[eve.spelling(team)])]
    if has_history(forecast):
        past = _history_to(eve.last_match, settings.model, settings.history, forecast.whole.source)
        first_year = eve.last_match.year - _YEARS_SHOWN
        rated = [
            (day, _with_squads(eve, team, day, rating))
            for day, rating in past.of(team)
            if day.year >= first_year
        ]
    for match in forecast.actual.played.values():
        if team in (match.home, match.away):
            state = forecast.on(match.day + timedelta(days=1)).state
            rated.append((match.day, state.ratings()[state.spelling(team)]))
    return rated


def _with_squads(eve: State, team: str, day: date, rating: float) -> float:
    """A past rating by results, with the squad of its day."""
    if not (squads := bundled_before(day + timedelta(days=1)) if eve.squads else None):
        return rating
    (shift,) = squads.shifts([team], eve.predictor.strength_of(np.array([rating])), day.toordinal())
    return float(rating + shift * eve.predictor.elo_per_lead)
