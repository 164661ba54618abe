"""Review: how good the forecasts were."""

from weakref import WeakKeyDictionary

from poolcast.actions.stored_forecasts import review
from poolcast.evaluation.review import Review
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job
from poolcast.tui.panes.grid_pane import GridPane
from poolcast.tui.panes.terms import LUCK_EXPLAINED
from poolcast.tui.widgets.panel import Page
from poolcast.views import review as views
from poolcast.views.charts import calibration_plots
from poolcast.views.luck import luck_and_brier


class ReviewPane(GridPane):
    TITLE = "Review"
    VIEWS = ("Scores", "Curves", "Calibration", "Surprises")
    TERMS = {
        "Forecaster": "Ours as made before the tournament; 'daily' as made on each match's morning; "
        "'know-nothing' gives every outcome the same chance.",
        "Sections": "Everyone under one heading is scored on the very same matches or teams. Someone who "
        "forecast only some of them gets a section of just those, with all the others in it.",
        "Brier": "The squared error of the chances: 0 is perfect and 2 is the worst.",
        "Expected, earned": LUCK_EXPLAINED,
        "Log loss": "Like Brier, but much harder on being sure and wrong.",
        "RPS": "Like Brier, but a near miss (a draw for a win) costs less than a far one.",
        "Right": "How often the likeliest outcome came.",
        "May be luck": "The gap is less than twice its standard error.",
        "Calibration": "Things that were given 30% should happen about 30% of the time.",
    }

    _reviews: WeakKeyDictionary[Snapshot, Review] = WeakKeyDictionary()
    """Weak, since an old snapshot holds on to its simulations."""

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        if not snapshot.forecast.tournament.started:
            later = (
                "Press d to look at a later day." if snapshot.days else "Come back after the first result."
            )
            job.show(self.say, "No match has been played, so there is nothing to score.", later)
            return
        if snapshot.has_contest and self.finds_someone_to_follow(snapshot, job):
            return
        if snapshot not in self._reviews:
            self._reviews[snapshot] = review(snapshot.supposing(()), job.progress)
        job.show(self.present, self._page(snapshot, self._reviews[snapshot]))

    def _page(self, snapshot: Snapshot, reviewed: Review) -> Page:
        match self.view:
            case "Scores":
                curves = luck_and_brier(snapshot, reviewed)
                headline = list(
                    filter(None, [views.plain_verdict(reviewed), *views.verdicts(reviewed), *curves.on_luck])
                )
                return Page(views.rankings_grid(reviewed), headline, curves.plots)
            case "Curves":
                curves = luck_and_brier(snapshot, reviewed)
                return Page(headline=[*curves.on_luck, *curves.on_brier], plots=curves.plots)
            case "Calibration":
                grid, plots = views.calibration_grid(reviewed), calibration_plots(reviewed)
                return Page(grid, plots=plots, side_by_side=True)
        return Page(views.surprises_with_forecasts_grid(reviewed))
