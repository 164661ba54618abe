"""Forecast: who gets how far, and how each match may end."""

from collections.abc import Sequence
from dataclasses import replace

from poolcast.forecast.chances import Chances, sharpening_chances
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.ratings import has_history, ratings_over_time
from poolcast.formats.actual import Actual
from poolcast.formats.team_reader import LEAGUE
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job, Work
from poolcast.tui.panes.grid_pane import GridPane
from poolcast.tui.panes.pages import match_page
from poolcast.tui.widgets.panel import Page
from poolcast.views.chances import groups_grid, orders_grid, path_grid, stages_grid
from poolcast.views.charts import rating_plots
from poolcast.views.fixtures import coming_grid, first_of_latest_day, schedule_grid, under_group_headings
from poolcast.views.grid import Grid
from poolcast.views.league import finish_grid, league_grid, table_grid, team_in_row

_SEASON_ESSENTIALS = 3
"""Columns that stay on a narrow screen: the team, its points and its chance of the title."""


def _season_grid(chances: Chances) -> Grid:
    grid = stages_grid(chances)
    return grid.with_optional(*(column.name for column in grid.columns[_SEASON_ESSENTIALS:]))


_SIMULATED = {
    "Stages": stages_grid,
    "Season": _season_grid,
    "Groups": groups_grid,
    "Orders": orders_grid,
}
_NO_MATCH_LEFT = "No match with known teams is left. Press d to look at an earlier day."


def _tables_page(actual: Actual) -> Page:
    grid = under_group_headings(table_grid(actual))
    return Page.with_footnotes(grid.with_optional("played", "gd", "gf", "zone"))


class ForecastPane(GridPane):
    TITLE = "Forecast"
    TERMS = {
        "Stages, Season": "Poolcast plays the rest many times. Each figure is how often a team got that far.",
        "Groups": "How often each team ended in each place of its group, and how often it went on.",
        "Orders": "How often a group ended in exactly that order.",
        "Matches": "1 is the chance that the first team wins in 90 minutes, X of a draw, 2 that the second wins. "
        "Score is the likeliest score.",
        "Tables and Results": "What has really happened so far. Diff is goals scored less goals let in.",
        "aet, pens": "A knockout that ends level goes on: the score after extra time, and the penalty shoot-out's.",
        "Details": "For a team, its likeliest opponents or places, and its rating, which rises with good results. "
        "Squad is the part of it that comes from how good the players are. "
        "For a match, the chance of each score.",
        "Sampling error": "How far a figure could move if the same simulation were run again.",
    }

    _chances: Chances | None = None
    _forecast: Forecast | None = None

    @property
    def views(self) -> Sequence[str]:
        tournament = self.snapshot.whole if self.snapshot else None
        if not tournament or not tournament.groups:
            return "Stages", "Matches", "Results"
        if tournament.is_league:
            return "Season", "Matches", "Results"
        if LEAGUE in tournament.groups:
            return "Season", "Table", "Matches", "Results"
        return "Stages", "Groups", "Orders", "Matches", "Tables", "Results"

    def outdate(self) -> None:
        super().outdate()
        self._forecast = self._chances = None

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        forecast, actual = snapshot.forecast, snapshot.forecast.actual
        match view := self.view:
            case "Matches":
                grid = coming_grid(forecast)
                job.show(self._present, forecast, None, Page(grid, [] if grid.rows else [_NO_MATCH_LEFT]))
            case "Tables":
                for chances in sharpening_chances(forecast, job.progress):
                    job.show(self._present, forecast, chances, _tables_page(actual))
            case "Results":
                job.show(
                    self._present,
                    forecast,
                    None,
                    Page(schedule_grid(actual), start=first_of_latest_day(actual)),
                )
            case _:
                for chances in sharpening_chances(forecast, job.progress):
                    grid = league_grid(actual, chances) if view == "Table" else _SIMULATED[view](chances)
                    page = Page.with_footnotes(under_group_headings(grid), heat=True)
                    job.show(self._present, forecast, chances, page)

    def _present(self, forecast: Forecast, chances: Chances | None, page: Page) -> None:
        self._forecast, self._chances = forecast, chances
        self.present(page)

    def details(self, row: int) -> Work | None:
        forecast, grid = self._forecast, self.main.page.grid
        if not forecast or not grid:
            return None
        if self.view == "Matches":
            index = forecast.actual.coming[row]
            return lambda job: job.show(self.side.show, match_page(forecast, index))
        if self.view in ("Results", "Orders") and forecast.tournament.groups:
            return lambda job: job.show(self.side.show, _tables_page(forecast.actual))
        if not (chances := self._chances) or not (team := team_in_row(grid, row)):
            return None
        by_places = self.view == "Table" or not forecast.tournament.knockouts

        def work(job: Job) -> None:
            path = finish_grid(chances, team) if by_places else path_grid(forecast, chances, team)
            if not has_history(forecast):
                path = replace(path, notes=["Press U to download its rating's history."])
            if not self.side.page.grid or self.side.page.grid.title != path.title:
                job.show(self.side.show, Page(path))
            job.progress("Rating history", 0.5)
            job.show(self.side.show, Page(path, plots=rating_plots(team, ratings_over_time(forecast, team))))

        return work
