"""Pages that several tabs show: short forms of the leaderboard, and the chances of one match."""

from dataclasses import replace

from poolcast.field.standings import Standings
from poolcast.forecast.forecast import Forecast
from poolcast.store.snapshot import Snapshot
from poolcast.tui.widgets.panel import Page
from poolcast.tui.widgets.table import MINE
from poolcast.views.fixtures import each_score_grid, outcomes_sentence
from poolcast.views.grid import Grid
from poolcast.views.leaderboard import leaderboard_grid, part_columns, standings_notes

_LEADERS = 4


def my_row(leaderboard: Grid, standings: Standings) -> dict[int, str]:
    """As marks, and none if the user is not in it."""
    records = enumerate(leaderboard.records())
    return {row: MINE for row, record in records if record["contestant"] == standings.field.my_name}


def leaders_page(standings: Standings) -> Page:
    """The top of the leaderboard, and the user."""
    if len(standings.names) < 2 or None in standings.places or not standings.contest.tournament.started:
        return Page()
    grid = _points_grid(standings)
    mine = my_row(grid, standings)
    shown = sorted({*mine, *range(_LEADERS)} & set(range(len(grid.rows))))
    grid = replace(grid, title="At the top", rows=[grid.rows[row] for row in shown], notes=())
    return Page(grid, marks=my_row(grid, standings))


def how_to_settle(standings: Standings, snapshot: Snapshot | None) -> list[str]:
    return (
        ["The prizes wait for your ruling: press F."]
        if standings.awaited and snapshot and snapshot.folder
        else []
    )


def final_page(standings: Standings, snapshot: Snapshot | None) -> Page:
    grid = _points_grid(standings)
    is_over = standings.contest.tournament.finished or standings.board.with_final_totals
    title = "No match is left" if is_over else "Who plays next is not known until the results are in"
    grid = replace(grid, title=title, notes=[*grid.notes, *how_to_settle(standings, snapshot)])
    return Page(grid, marks=my_row(grid, standings), footnotes=standings_notes(standings))


def _points_grid(standings: Standings) -> Grid:
    grid = leaderboard_grid(standings, None)
    return grid.readable(without=part_columns(grid))


def match_page(forecast: Forecast, fixture: int) -> Page:
    return Page(each_score_grid(forecast, fixture), [outcomes_sentence(forecast, fixture)], heat=True)
