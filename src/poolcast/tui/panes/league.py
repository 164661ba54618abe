"""Table: a league as it stands, with each club's chance of each place."""

from poolcast.forecast.chances import Chances, sharpening_chances
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job, Work
from poolcast.tui.panes.grid_pane import GridPane
from poolcast.tui.widgets.panel import Page
from poolcast.views.fixtures import under_group_headings
from poolcast.views.league import finish_grid, league_grid, table_grid, team_in_row


class LeaguePane(GridPane):
    TITLE = "Table"
    WIDTH_FOR_DETAILS = 200
    TERMS = {
        "Played, Diff, Points": "The table as it stands. Diff is goals scored less goals let in.",
        "Expected": "The points when the season is over, on average over the ways it can still go.",
        "Places": "The chance of ending in each place: in per cent on a wide screen, and as bars on a narrow "
        "one. A dot is under 0.5%, and ● is certain. Enter lists the figures.",
    }

    _chances: Chances | None = None

    def suits(self, snapshot: Snapshot | None) -> bool:
        return snapshot is not None and not snapshot.whole.knockouts

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        forecast = snapshot.forecast
        if not snapshot.whole.is_league:
            job.show(self._present, None, Page(under_group_headings(table_grid(forecast.actual))))
            return
        for chances in sharpening_chances(forecast, job.progress):
            job.show(self._present, chances, Page.with_footnotes(league_grid(forecast.actual, chances)))

    def _present(self, chances: Chances | None, page: Page) -> None:
        self._chances = chances
        self.present(page)

    def details(self, row: int) -> Work | None:
        chances, grid = self._chances, self.main.page.grid
        if not chances or not grid or not (team := team_in_row(grid, row)):
            return None
        return lambda job: job.show(self.side.show, Page(finish_grid(chances, team)))
