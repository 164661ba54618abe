"""The race for top scorer."""

import numpy as np

from poolcast.arrays import Ints
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.worlds import Worlds
from poolcast.simulation.top_scorer import NAMED
from poolcast.views.grid import Column, Grid

_SHOWN = 30


def scorers_grid(forecast: Forecast, progress: Progress = silently) -> Grid:
    if not (model := forecast.top_scorer_model):
        raise InputError(f"There is no forecast of the top scorer of {forecast.whole.name} under this model.")
    chances = np.sum(list(forecast.stream(_times_on_top, progress)), axis=0) / forecast.settings.runs
    chance_of = {name: float(chances[seat]) for name, seat in model.players.items()}
    team_of = {name: forecast.whole.teams[team] for name, (team, _) in model.players.items()}
    ranked = sorted(chance_of, key=lambda name: (chance_of[name], model.tally(name)), reverse=True)
    rows = [(name, team_of[name], model.tally(name), chance_of[name]) for name in ranked]
    columns = [
        Column("player", "Player"),
        Column("team", "Team"),
        Column("goals", "Goals", "count"),
        Column("probability", "Top scorer", "chance"),
    ]
    return Grid("Top scorer", columns, rows[:_SHOWN], ["Players who finish level all count.", *model.notes])


def _times_on_top(worlds: Worlds) -> Ints:
    """[team, named player]"""
    leaders = worlds.top_scorers.leaders
    return np.stack([(leaders >> bit & 1).sum(axis=1) for bit in range(NAMED)], axis=1)
