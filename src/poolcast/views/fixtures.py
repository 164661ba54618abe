"""Matches and tables, as the app lists them."""

from dataclasses import replace
from datetime import date

from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.teams import short_code
from poolcast.views.grid import OUTCOME_BAR, Grid, chance_text
from poolcast.views.tournament import (
    GROUP,
    OUTCOME_COLUMNS,
    STAGE,
    match_outcomes,
    matches_grid,
    results_grid,
    score_grid,
)

_NOT_KNOWN = "(not known yet)"


def under_group_headings(grid: Grid) -> Grid:
    if GROUP not in grid.columns:
        return grid
    at = grid.columns.index(GROUP)
    columns = [GROUP._replace(kind="section") if column == GROUP else column for column in grid.columns]
    rows = [(*row[:at], f"Group {row[at]}", *row[at + 1 :]) for row in grid.rows]
    return replace(grid, columns=columns, rows=rows)


def _under_stage_headings(grid: Grid) -> Grid:
    """Groups take turns from day to day, so they share one heading, and stand in a column."""
    at = grid.columns.index(STAGE)
    rows = []
    for row in grid.rows:
        word, _, group = row[at].partition(" ")
        heading, group = ("Groups", group) if word == "Group" else (row[at], "")
        rows.append((*row[:at], heading, group, *row[at + 1 :]))
    columns = [
        *grid.columns[:at],
        STAGE._replace(kind="section"),
        GROUP._replace(optional=1),
        *grid.columns[at + 1 :],
    ]
    return replace(grid, columns=columns, rows=rows)


def coming_grid(forecast: Forecast) -> Grid:
    grid = matches_grid(forecast)
    outcomes = [grid.columns.index(column) for column in OUTCOME_COLUMNS]
    rows = [(*row, tuple(row[number] for number in outcomes)) for row in grid.rows]
    columns = [*grid.columns, OUTCOME_BAR._replace(optional=2)]
    notes = ["1: the first team wins. X: a draw. 2: the second. Score: the likeliest."]
    return _under_stage_headings(Grid(grid.title, columns, rows, notes))


def each_score_grid(forecast: Forecast, fixture: int) -> Grid:
    """The teams' codes say whose goals run which way, so it needs no note."""
    home, away = map(short_code, forecast.actual.names(fixture))
    grid = score_grid(forecast, fixture)
    corner, *by_goals = grid.columns
    columns = [
        corner._replace(title=" "),
        *(column._replace(title=f"{away} {column.title}") for column in by_goals),
    ]
    return Grid(
        "Each score after 90 minutes", columns, [(f"{home} {goals}", *row) for goals, *row in grid.rows]
    )


def outcomes_sentence(forecast: Forecast, fixture: int) -> str:
    home, away = forecast.actual.names(fixture)
    chances = match_outcomes(forecast, fixture)
    return " · ".join(
        f"{side} {chance_text(chance)}" for side, chance in zip((home, "draw", away), chances, strict=True)
    )


def schedule_grid(actual: Actual) -> Grid:
    """One row for each fixture. A slot's code would mean nothing to a reader."""
    grid, teams = results_grid(actual), actual.tournament.number_of
    rows = [
        (day, stage, *(name if name in teams else _NOT_KNOWN for name in sides), result)
        for day, stage, *sides, result in grid.rows
    ]
    return _under_stage_headings(replace(grid, rows=rows))


def first_of_latest_day(actual: Actual) -> int:
    """The first match of the last day with a result."""
    return max(actual.played, key=lambda fixture: actual.played[fixture].day or date.min, default=0)
