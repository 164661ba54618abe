"""How often a club's real final points fall in the 80% range given before the season.

python benchmarks/season_ranges.py [FOLDER], where the folder holds the club results (../shared/data/clubs).
"""

import sys
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import numpy as np
from tables import print_table

from poolcast.forecast.chances import chances_of
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament
from poolcast.formats.seasons import Season
from poolcast.ratings.models import DEFAULT_MODEL, load_state
from poolcast.ratings.sources import CLUBS

FOLDER = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[2] / "shared/data/clubs"
LEAGUES = ("premier-league", "bundesliga", "la-liga", "serie-a", "ligue-1")
YEARS = range(2016, 2025)
RUNS = 8192


def played_out():
    """The seasons whose every match has a result, by opening day."""
    seasons = [
        load_tournament(Season(league, year).id, history=FOLDER) for league in LEAGUES for year in YEARS
    ]
    whole = [season for season in seasons if all(fixture.result for fixture in season.fixtures)]
    return sorted(whole, key=lambda season: season.opening_day)


def inside_range(season, state, drifts):
    """[club]"""
    forecast = Forecast(season, Settings(as_of=season.opening_day, runs=RUNS))
    forecast.rated.eve_state = state.including(season.teams)
    if not drifts:
        forecast.strengths = replace(forecast.strengths, yearly_drift=0.0)
    chances, real = chances_of(forecast), Actual(season).world.points[:, 0]
    return (chances.points_at(0.1) <= real) & (real <= chances.points_at(0.9))


seasons, history = played_out(), CLUBS.read(FOLDER)
known_to = seasons[0].opening_day
state = load_state(DEFAULT_MODEL, CLUBS, before=known_to, history=FOLDER)
inside = defaultdict(list)
for season in seasons:
    state = state.after(history.between(known_to, season.opening_day - timedelta(1)))
    known_to = season.opening_day
    both = np.column_stack([inside_range(season, state, drifts) for drifts in (True, False)])
    inside[season.competition].extend(both)
inside["All"] = [club for clubs in inside.values() for club in clubs]
print_table(
    ["League", "Clubs' seasons", "Inside the 80% range", "Without drift"],
    (
        [league, len(clubs), *(f"{share:.1%}" for share in np.mean(clubs, axis=0))]
        for league, clubs in inside.items()
    ),
)
