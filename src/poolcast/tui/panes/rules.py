"""Rules: the rulebook in plain words, and which questions will decide the pool."""

from dataclasses import replace

from poolcast.contest.describe import plain_words
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job, Work
from poolcast.tui.panes.base import NEEDS_A_CONTEST
from poolcast.tui.panes.grid_pane import GridPane
from poolcast.tui.widgets.panel import Page
from poolcast.views.deciders import deciders_grid
from poolcast.views.grid import SHARE_BAR, Column, Grid
from poolcast.views.provenance import assumptions

_COLUMNS = [Column("heading", "Heading", "section"), Column("sentence", " ")]


class RulesPane(GridPane):
    TITLE = "Rules"
    TERMS = {
        "Rules": "What Poolcast understood of the rulebook. Check it against your organiser's rules.",
        "What will decide the pool": "Each question's share in the gaps between contestants. "
        "Spend your time on the largest. On a narrow screen, Enter shows it.",
        "Editing": "In a pool, e opens a form and E the text. Or save the file in any editor: Poolcast reads it again.",
    }

    _deciders: Page | None = None

    def outdate(self) -> None:
        super().outdate()
        self._deciders = None

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        if not snapshot.has_contest:
            job.show(self.say, NEEDS_A_CONTEST, *assumptions(snapshot.forecast))
            return
        rulebook = snapshot.rulebook
        rows = [
            (heading, sentence)
            for heading, sentences in plain_words(snapshot.contest)
            for sentence in sentences or [""]
        ]
        where = (
            f"From {rulebook.path}"
            if snapshot.folder
            else "To change a number, press h and start a pool on it."
        )
        job.show(
            self.present,
            Page(
                Grid(f"{rulebook.rules.name}: the rules in plain words", _COLUMNS, rows),
                footnotes=[where],
            ),
        )

    def details(self, row: int) -> Work | None:
        if not (snapshot := self.snapshot):
            return None

        def work(job: Job) -> None:
            job.progress("Weighing", 0.5)
            job.show(self._show_deciders, self._deciders or _deciders_page(snapshot))

        return work

    def _show_deciders(self, page: Page) -> None:
        self._deciders = page
        self.side.show(page)


def _deciders_page(snapshot: Snapshot) -> Page:
    grid = deciders_grid(snapshot)
    rows = [(question, share, min(max(share, 0), 1)) for question, share in grid.rows]
    notes = ["How much of the gaps between contestants each question makes. Spend your time on the largest."]
    return Page(
        replace(grid, columns=[*grid.columns, SHARE_BAR._replace(optional=0)], rows=rows, notes=notes)
    )
