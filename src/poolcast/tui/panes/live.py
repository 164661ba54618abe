"""Live: the leaderboard, whom to cheer for, and the race so far."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.binding import Binding

from poolcast.actions.past_days import PastDay, past_days
from poolcast.actions.stored_forecasts import match_review
from poolcast.field.outlook import Outlook
from poolcast.field.side_standings import SideStanding
from poolcast.field.standings import Standings
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job, Work
from poolcast.tui.panes.base import NEEDS_A_CONTEST
from poolcast.tui.panes.grid_pane import GridPane
from poolcast.tui.panes.pages import how_to_settle, match_page, my_row
from poolcast.tui.panes.terms import LUCK_EXPLAINED
from poolcast.tui.widgets.panel import Page, Panel
from poolcast.views import leaderboard as views
from poolcast.views.charts import me_and_the_leaders, race_plots, round_plots
from poolcast.views.cheering import swings_grid, who_gains_grid
from poolcast.views.grid import Column, Grid
from poolcast.views.luck import luck_and_brier
from poolcast.views.marks import LEGEND, latest_first_grid, latest_match_sentence
from poolcast.views.pick_by_pick import comparison_grid
from poolcast.views.plot import Plot
from poolcast.views.prizes import HIDDEN_ROUNDS
from poolcast.views.side_tables import side_table_grid, side_winners_grid

_NO_ENTRIES = (
    "There are no entries yet.",
    "Press b for a blank form to send round, and i to import what comes back, or your site's leaderboard.",
    "To enter yourself, go to Entry and press Ctrl+S.",
)
_NOT_ENTERED = "Go to Entry and press Ctrl+S to enter, or press S to say which contestant you are."
_NO_CHART = (
    "This is charted once a day has been played.",
    "Press U to download results, or press r to type one.",
)
_NO_PAST = (
    "The race is charted once everyone's points are known on several days.",
    "Press I to paste each week's leaderboard.",
)
_NO_ROUNDS = (
    "Nobody has won a round yet.",
    "That takes a result, and everyone's picks. Press i to import them.",
)


class LivePane(GridPane):
    TITLE = "Live"
    VIEWS = ("Leaderboard", "Cheer", "Luck", "Race", "Rounds", "Problems")
    TERMS = {
        "Points": "Earned so far. Where there is room, more columns split them by kind of question.",
        "Expected": "The points at the end, on average over the ways the tournament can still go.",
        "To win, A prize": "How often the contestant finishes first, or wins any prize. Ties are shared.",
        "An overall prize": "The same without the rounds' prizes, where those cannot be counted.",
        "Move": "Places gained or lost on the last match day, or since the leaderboard before.",
        "Out": "Proven unable to finish first, whatever happens.",
        "Pick by pick": f"{LEGEND}.",
        "Cheer": "Your chance of winning the pool after each result of a coming match.",
        "Luck": LUCK_EXPLAINED,
        "Brier score": "The error of the match forecasts: 0 is perfect, and knowing nothing scores 0.667.",
        "Rounds": "Who earned the most in each round, and in any other table that has a prize.",
        "Race": "You and the leaders, day by day.",
        "Problems": "Broken rules, unsettled questions, and what the prizes wait for. Picks count as written.",
    }
    BINDINGS = [
        Binding(
            "c", "compare", "Compare", show=False, tooltip="Compare the others with this contestant, or stop"
        )
    ]

    def __init__(self) -> None:
        super().__init__()
        self._standings: Standings | None = None
        self._outlook: Outlook | None = None
        self._compared: str | None = None
        self._rounds: Sequence[SideStanding] = ()
        self._gainers = Panel("gainers")
        self._gainers.display = False

    def side_panels(self) -> list[Panel]:
        return [self.side, self._gainers]

    def outdate(self) -> None:
        super().outdate()
        self._gainers.display = False
        self._standings = None

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        if not snapshot.has_contest:
            job.show(self.say, NEEDS_A_CONTEST)
        elif self.finds_someone_to_follow(snapshot, job):
            return
        elif not snapshot.contestants:
            job.show(self.say, *_NO_ENTRIES)
        else:
            standings = snapshot.standings
            if self.view == "Leaderboard":
                self._fill_leaderboard(snapshot, standings, job)
            elif self.view == "Race":
                self._fill_race(snapshot, standings, job)
            else:
                job.show(self._present, standings, self._page(snapshot, standings, job))

    def _fill_leaderboard(self, snapshot: Snapshot, standings: Standings, job: Job) -> None:
        notes = how_to_settle(standings, snapshot)
        on_luck: list[str] = []
        footnotes = views.standings_notes(standings)
        latest = list(filter(None, [latest_match_sentence(standings)]))

        def show(outlook: Outlook | None, plots: Sequence[Plot] = ()) -> None:
            grid = views.leaderboard_grid(standings, outlook)
            marks = my_row(grid, standings)
            parts = views.part_columns(grid)
            grid = replace(grid, notes=[*grid.notes, *notes]).with_optional("prize_chance", *parts)
            headline = [*latest, *self._about_me(snapshot, standings, outlook), *on_luck]
            job.show(
                self._present,
                standings,
                Page(grid, headline, plots, heat=True, marks=marks, footnotes=tuple(footnotes)),
            )

        show(None)
        if standings.field.unaccounted:
            return
        for outlook in standings.outlooks(job.progress):
            show(outlook)
        curves = luck_and_brier(snapshot, match_review(snapshot))
        on_luck += curves.on_luck
        footnotes += curves.on_brier
        if problems := len(standings.breaches()) + len(snapshot.notes):
            notes.append(f"{problems} to look at under Problems (press v).")
        show(outlook, curves.plots)

    def _fill_race(self, snapshot: Snapshot, standings: Standings, job: Job) -> None:
        """The chart grows as each day is replayed."""
        if standings.field.unaccounted:
            job.show(self.say, str(standings.field.unaccounted))
            return
        days: list[PastDay] = []
        for day in past_days(snapshot, job.progress):
            days.append(day)
            if plots := race_plots(standings, days, me_and_the_leaders(standings)):
                job.show(self._present, standings, Page(plots=plots))
        if len(days) < 2:
            job.show(self.say, *(_NO_PAST if standings.board.readings else _NO_CHART))

    def _about_me(self, snapshot: Snapshot, standings: Standings, outlook: Outlook | None) -> list[str]:
        if standings.me is not None:
            return views.my_sentences(standings, outlook)
        return [*views.my_sentences(standings, outlook), _NOT_ENTERED] if snapshot.settings.plays else []

    def _page(self, snapshot: Snapshot, standings: Standings, job: Job) -> Page:
        match self.view:
            case "Cheer" if not standings.coming:
                return Page(headline=["No match with known teams is left."])
            case "Cheer" if standings.field.unaccounted:
                return Page(headline=[str(standings.field.unaccounted)])
            case "Cheer":
                outlook = self._outlook = standings.outlook(job.progress)
                about_me = self._about_me(snapshot, standings, outlook)
                return Page(swings_grid(standings, outlook), about_me, heat=True)
            case "Luck":
                curves = luck_and_brier(snapshot, match_review(snapshot))
                return Page(headline=[*curves.on_luck, *curves.on_brier] or _NO_CHART, plots=curves.plots)
            case "Rounds":
                self._rounds = standings.side_tables()
                if not self._rounds:
                    return Page(
                        headline=_NO_ROUNDS if standings.expectations.knows_every_pick else [HIDDEN_ROUNDS]
                    )
                plots = round_plots(standings, self._rounds, me_and_the_leaders(standings))
                return Page(side_winners_grid(standings, self._rounds), plots=plots)
        problems = [
            *standings.open_questions(),
            *(matter.sentence for matter in standings.awaited),
            *snapshot.notes,
            *standings.breaches(),
        ]
        grid = Grid(
            "Problems",
            [Column("problem", "To look at")],
            [(problem,) for problem in problems],
            how_to_settle(standings, snapshot),
        )
        return Page(grid, [] if problems else ["Every entry is legal, and nothing is open."])

    def _present(self, standings: Standings, page: Page) -> None:
        self._standings = standings
        self.present(page)

    def _contestant(self, row: int | None) -> str | None:
        grid = self.main.page.grid
        if not grid or row is None or self.view != "Leaderboard":
            return None
        return str(grid.value(row, "contestant"))

    def details(self, row: int) -> Work | None:
        if not (standings := self._standings) or not (grid := self.main.page.grid):
            return None
        if self.view == "Rounds":
            table = side_table_grid(standings, self._rounds[row])
            return lambda job: job.show(self.side.show, Page(table, marks=my_row(table, standings)))
        if self.view == "Cheer" and self._outlook:
            contest = standings.contest
            fixture = next(n for n in standings.coming if contest.actual.title(n) == grid.value(row, "match"))
            return partial(self._find_stakes, standings, self._outlook, fixture)
        name = self._contestant(row)
        return partial(self._find_picks, standings, name, self._compared) if name else None

    def _find_stakes(self, standings: Standings, outlook: Outlook, fixture: int, job: Job) -> None:
        job.show(self.side.show, match_page(standings.contest.forecast, fixture))
        grid = who_gains_grid(standings, outlook, fixture)
        job.show(self._gainers.show_if_any, Page(grid, heat=True, marks=my_row(grid, standings)))

    def _find_picks(self, standings: Standings, name: str, compared: str | None, job: Job) -> None:
        entry = standings.entry_of(name)
        if compared and compared in standings.names and compared != name:
            grid = comparison_grid(standings, [standings.entry_of(compared), entry])
        else:
            grid = latest_first_grid(standings, entry)
        job.show(self.side.show, Page.with_footnotes(grid) if grid.rows else Page(grid))

    def action_compare(self) -> None:
        name = self._contestant(self.main.table.row)
        if not name:
            self.notify("To compare contestants, move to one of them on the leaderboard.")
            return
        self._compared = None if name == self._compared else name
        text = f"Now move to another contestant and press Enter, to compare with {name}."
        self.notify(
            text if self._compared else "Showing one contestant's picks again.", markup=False, timeout=3
        )
        self.show_details()
