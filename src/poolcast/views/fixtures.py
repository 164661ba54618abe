"""The lists of coming and of all matches, as the app shows them."""

from dataclasses import replace
from datetime import date

from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.views.grid import OUTCOME_BAR, Column, Grid
from poolcast.views.tournament import OUTCOME_COLUMNS, matches_grid, results_grid


def _under_stage_headings(grid: Grid, actual: Actual) -> Grid:
    """Groups take turns from day to day, so they stay in a column."""
    if len(actual.tournament.groups) > 1:
        return grid.with_optional("stage")
    columns = [
        Column("stage", "Stage", "section") if column.name == "stage" else column for column in grid.columns
    ]
    return replace(grid, columns=columns)


def coming_grid(forecast: Forecast) -> Grid:
    grid = matches_grid(forecast)
    outcomes = [grid.columns.index(column) for column in OUTCOME_COLUMNS]
    rows = [(*row, tuple(row[number] for number in outcomes)) for row in grid.rows]
    with_bars = replace(grid, columns=[*grid.columns, OUTCOME_BAR._replace(optional=2)], rows=rows)
    return _under_stage_headings(with_bars, forecast.actual)


def schedule_grid(actual: Actual) -> Grid:
    return _under_stage_headings(results_grid(actual), actual)


def latest_played(actual: Actual) -> int:
    """The first match of the last day with a result."""
    return max(actual.played, key=lambda fixture: actual.played[fixture].day or date.min, default=0)
