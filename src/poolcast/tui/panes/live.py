"""Live: the leaderboard, whom to cheer for, and the race so far."""

from dataclasses import replace

from textual.binding import Binding

from poolcast.actions.advice import with_someone_to_follow
from poolcast.actions.standings import past_days
from poolcast.actions.stored_forecasts import match_review
from poolcast.field.standings import Outlook, Standings
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job, Work
from poolcast.tui.panes.base import NEEDS_A_CONTEST, GridPane
from poolcast.tui.widgets.panel import Page
from poolcast.views import leaderboard as views
from poolcast.views.grid import Column, Grid
from poolcast.views.plots import race_plots
from poolcast.views.review import brier_sentence

_NO_ENTRIES = (
    "There are no entries yet.",
    "Press b for a blank form to send round, and i to import what comes back.",
    "To enter yourself, press 1 and then Ctrl+S.",
)
_NOT_ENTERED = "Press 1 and then Ctrl+S to enter, or S to say which contestant you are."
_NO_RACE = (
    "The race is charted once a day has been played. Press . for the next day, or r to record a result."
)


class LivePane(GridPane):
    TITLE = "Live"
    VIEWS = ("Leaderboard", "Cheer", "Race", "Problems")
    TERMS = {
        "Points": "Earned so far. The columns to the right split them by kind of question.",
        "Expected": "The points at the end, on average over the ways the tournament can still go.",
        "To win, A prize": "How often the contestant finishes first, or wins any prize. Ties are shared.",
        "Move": "Places gained or lost on the last match day.",
        "Out": "Proven unable to finish first, whatever happens.",
        "Cheer": "Your chance of winning the pool after each result of a coming match.",
        "Problems": "Entries that break a rule, and questions that nobody has settled. Picks count as written.",
        "Brier score": "The error of the match forecasts: 0 is perfect, and knowing nothing scores 0.667.",
    }
    BINDINGS = [
        Binding(
            "c", "compare", "Compare", show=False, tooltip="Compare the others with this contestant, or stop"
        )
    ]

    _standings: Standings | None = None
    _compared: str | None = None

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        if not snapshot.has_contest:
            job.show(self.say, NEEDS_A_CONTEST)
        elif (followed := with_someone_to_follow(snapshot, job.progress)) is not snapshot:
            job.post(self.SnapshotChanged(snapshot, followed))
        elif not snapshot.contestants:
            job.show(self.say, *_NO_ENTRIES)
        else:
            known = self._standings
            standings = known if known and known.field is snapshot.field else Standings(snapshot.field)
            {"Race": self._race, "Problems": self._problems}.get(self.view, self._table)(
                snapshot, standings, job
            )

    def _table(self, snapshot: Snapshot, standings: Standings, job: Job) -> None:
        view, notes = self.view, views.standings_notes(standings)

        def page(outlook: Outlook | None) -> Page:
            headline = views.my_sentences(standings, outlook)
            if standings.me is None:
                headline.append(_NOT_ENTERED)
            if view == "Cheer":
                swings = views.swings_grid(standings, outlook) if outlook else None
                nothing = ["No match with known teams is left."] * (not standings.coming)
                return Page(swings, [*headline, *nothing])
            grid, me = views.leaderboard_grid(standings, outlook), snapshot.my_name
            grid = grid.readable()
            marks = {number: "●" for number, row in enumerate(grid.rows) if row[1] == me}
            return Page(replace(grid, notes=[*grid.notes, *notes]), headline, marks=marks)

        job.show(self._present, standings, page(None))
        notes += filter(None, [brier_sentence(match_review(snapshot))])
        for outlook in standings.outlooks(job.progress):
            job.show(self._present, standings, page(outlook))
        if problems := len(standings.breaches()) + len(snapshot.notes):
            notes.append(f"{problems} to look at under Problems (press v).")
            job.show(self._present, standings, page(outlook))

    def _race(self, snapshot: Snapshot, standings: Standings, job: Job) -> None:
        plots = race_plots(standings, list(past_days(snapshot, job.progress)))
        job.show(self._present, standings, Page(plots=plots, headline=[_NO_RACE] * (not plots)))

    def _problems(self, snapshot: Snapshot, standings: Standings, job: Job) -> None:
        problems = [*standings.open_questions(), *snapshot.notes, *standings.breaches()]
        grid = Grid("Problems", [Column("problem", "To look at")], [(own,) for own in problems])
        job.show(
            self._present,
            standings,
            Page(grid, ["Every entry is legal, and nothing is open."] * (not problems)),
        )

    def _present(self, standings: Standings, page: Page) -> None:
        self._standings = standings
        self.present(page)

    def _contestant(self, row: int | None) -> str | None:
        grid = self.main.page.grid
        return grid.rows[row][1] if grid and row is not None and self.view == "Leaderboard" else None

    def details(self, row: int) -> Work | None:
        standings, grid, compared = self._standings, self.main.page.grid, self._compared
        if self.view == "Problems" and grid:
            return lambda job: job.show(self.side.show, Page(headline=grid.rows[row]))
        if not standings or not (name := self._contestant(row)):
            return None

        def work(job: Job) -> None:
            entry_of = standings.entry_of
            if compared in standings.names and compared != name:
                page = Page(views.comparison_grid(standings, [entry_of(compared), entry_of(name)]))
            else:
                page = Page(views.explanation_grid(standings, entry_of(name)))
            job.show(self.side.show, page)

        return work

    def action_compare(self) -> None:
        name = self._contestant(self.main.table.row)
        self._compared = None if name == self._compared else name
        text = f"Now move to another contestant and press Enter, to compare with {name}."
        self.notify(
            text if self._compared else "Showing one contestant's picks again.", markup=False, timeout=3
        )
        self.present(self.main.page)
