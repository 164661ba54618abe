"""Forecast: who gets how far, and how each match may end."""

from dataclasses import replace

from poolcast.forecast.chances import Chances, sharpening_chances
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.ratings import has_history, ratings_over_time
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job, Work
from poolcast.tui.panes.base import TablePane
from poolcast.tui.widgets.panel import Page
from poolcast.views import tournament as views
from poolcast.views.plots import rating_plots

_SIMULATED = {"Stages": views.stages_grid, "Groups": views.groups_grid, "Orders": views.orders_grid}
_REAL = {"Tables": views.table_grid, "Results": views.results_grid}


class ForecastPane(TablePane):
    TITLE = "Forecast"
    VIEWS = (*_SIMULATED, "Matches", *_REAL)
    TERMS = {
        "Stages": "Poolcast plays the rest of the tournament many times. Each figure is how often a team got that far.",
        "Groups": "How often each team ended in each place of its group, and how often it went on.",
        "Orders": "How often a group ended in exactly that order.",
        "Matches": "1 is the chance that the first team wins in 90 minutes, X of a draw, 2 that the second wins. "
        "Score is the likeliest score.",
        "Tables and Results": "What has really happened so far.",
        "Details": "For a team, its likeliest opponent in each round and its rating, which rises with good results. "
        "Squad is the part of it that comes from how good the players are. "
        "For a match, the chance of each score.",
        "Sampling error": "How far a figure could move if the same simulation were run again.",
    }

    _chances: Chances | None = None
    _forecast: Forecast | None = None

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        forecast, view = snapshot.forecast, self.view
        if view == "Matches":
            grid = views.matches_grid(forecast)
            nothing = ["No match with known teams is left. Press d to look at an earlier day."] * (
                not grid.rows
            )
            job.show(self._present, forecast, None, Page(grid, nothing, heat=True))
        elif view != "Stages" and view != "Results" and not forecast.tournament.groups:
            job.show(self.say, "This tournament has no groups. Press v for another view.")
        elif view in _REAL:
            job.show(self._present, forecast, None, Page(_REAL[view](forecast.actual)))
        else:
            for chances in sharpening_chances(forecast, job.progress):
                job.show(self._present, forecast, chances, Page(_SIMULATED[view](chances), heat=True))

    def _present(self, forecast: Forecast, chances: Chances | None, page: Page) -> None:
        self._forecast, self._chances = forecast, chances
        self.present(page)

    def details(self, row: int) -> Work | None:
        forecast, grid = self._forecast, self.main.page.grid
        if not forecast or not grid:
            return None
        if self.view == "Matches":
            index = forecast.actual.coming[row]
            return lambda job: job.show(self.side.show, Page(views.score_grid(forecast, index), heat=True))
        if not (chances := self._chances) or views.TEAM not in grid.columns:
            return None
        team = grid.rows[row][grid.columns.index(views.TEAM)]

        def work(job: Job) -> None:
            path = views.path_grid(forecast, chances, team)
            hint = ["Press U to download the history, for its rating over the years."] * (
                not has_history(forecast)
            )
            path = replace(path, notes=hint)
            if not self.side.page.grid or self.side.page.grid.title != path.title:
                job.show(self.side.show, Page(path))
            job.progress("Rating history", 0.5)
            job.show(self.side.show, Page(path, plots=rating_plots(team, ratings_over_time(forecast, team))))

        return work
