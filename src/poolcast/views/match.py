"""The forecast of one match between any two teams."""

import numpy as np

from poolcast.forecast.one_match import MatchForecast
from poolcast.views.grid import Column, Grid
from poolcast.views.tournament import OUTCOME_COLUMNS, forecast_cells


def match_grid(forecast: MatchForecast) -> Grid:
    home, away = forecast.teams
    scores = forecast.scores
    goals = np.arange(len(scores))
    row = (
        home,
        away,
        *forecast_cells(scores),
        float(scores.sum(axis=1) @ goals),
        float(scores.sum(axis=0) @ goals),
    )
    columns = [
        Column("home", "Home"),
        Column("away", "Away"),
        *OUTCOME_COLUMNS,
        Column("likeliest_score", "Score"),
        Column("p_score", "Chance", "chance"),
        Column("home_goals", "Goals for", "hundredths"),
        Column("away_goals", "Against", "hundredths"),
    ]
    where = f"{home} at home" if forecast.at_home else "on neutral ground"
    return Grid(f"{home} v {away}, {where}, after 90 minutes", columns, [row])
