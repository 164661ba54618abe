"""Entry: the user's whole form, with what each pick and the whole are worth."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from poolcast.actions.draft import Draft
from poolcast.exchange.entry_sheet import EntrySheet
from poolcast.exchange.exporting import entry_text
from poolcast.forecast.chances import sharpening_chances
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Notice
from poolcast.tui.flow import FlowWanted
from poolcast.tui.flows.exporting import export_entry
from poolcast.tui.jobs import Job, Work
from poolcast.tui.open_pool import OpenPool
from poolcast.tui.panes.drafting import NOT_THE_BEST, PINNED, DraftPane
from poolcast.tui.panes.terms import OUTCOMES_EXPLAINED, POINTS_EXPLAINED
from poolcast.tui.widgets.panel import Page, Panel
from poolcast.tui.widgets.summary import Summary
from poolcast.tui.widgets.table import MINE
from poolcast.views.chances import favourites_sentence
from poolcast.views.entry import choices_grid
from poolcast.views.entry_form import (
    ValuedLine,
    can_be_exactly_right,
    draft_sentences,
    first_due_row,
    form_grid,
    form_rows,
    replaced_sentence,
)
from poolcast.views.entry_worth import advice_figures, advice_notes, score_sentence, win_sentence
from poolcast.views.lines import fixture_of


class EntryPane(DraftPane):
    TITLE = "Entry"
    WIDTH_FOR_DETAILS = 130
    TERMS = {
        "1 X 2": OUTCOMES_EXPLAINED,
        "Chance": "That the pick turns out exactly right.",
        "Points": POINTS_EXPLAINED,
        "Expected": "Your score on average, which is the sum of the points. The bars show how it may fall.",
        "Chance to win": "How often you finish first against rivals who pick as real people do. "
        "The fair share is everyone's chance if all were alike. Press S to say how many play.",
        f"{PINNED} and {NOT_THE_BEST}": "A pinned pick, which the optimiser keeps; and one that is not the best "
        "by itself: move to it to read why.",
        "Changing a pick": "Whatever has to change with it does, so the entry stays legal.",
    }
    BINDINGS = [
        Binding("p", "pin", "Pin", tooltip="Keep this pick when optimising, or let it go"),
        Binding("x", "export", "Export", tooltip="Write the entry to a file"),
        Binding("c", "copy", "Copy", tooltip="Copy the entry as text"),
        Binding("ctrl+s", "store", "Save", show=False, tooltip="Store the entry in the pool"),
        Binding("X", "clear", "Clear", show=False, tooltip="Empty every open pick, to fill in by hand"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._summary = Summary()

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._summary

    def side_panels(self) -> list[Panel]:
        return [self.side, self.scores]

    def open_draft(self, snapshot: Snapshot, job: Job) -> None:
        if not snapshot.my_entry:
            favourites = favourites_sentence(next(sharpening_chances(snapshot.forecast)))
            job.show(self.say, "Finding your best entry…", favourites)
        draft = Draft.opened(snapshot, job.progress)
        if not snapshot.folder and not snapshot.entries:
            job.post(self.SnapshotChanged(snapshot, draft.adopted_by(snapshot), self))
        job.show(self.show_draft, draft)

    def show_draft(self, draft: Draft) -> None:
        is_unsaved = bool(self.snapshot and self.snapshot.folder and not self.snapshot.my_entry)
        self.app.jobs.start(self, self.figures_lane, partial(self._work_out, draft, is_unsaved))

    def _work_out(self, draft: Draft, is_unsaved: bool, job: Job) -> None:
        picker = draft.picker
        rows = form_rows(draft)
        page = Page(
            form_grid(draft, rows), draft_sentences(draft, is_unsaved), start=first_due_row(draft, rows)
        )
        job.show(self._present, draft, rows, page, score_sentence(picker, draft.summary))
        if fault := picker.field.unaccounted:
            job.show(self._summary.show_chance, str(fault))
        else:
            prospects = picker.prospects(draft.summary.entry, job.progress)
            job.show(self._summary.show_chance, win_sentence(picker, draft.summary, prospects))
        job.show(self.show_details)  # Now that the rivals are imagined, their picks can be shown.
        self.find_reasons(draft, rows, job)

    def _present(self, draft: Draft, rows: list[ValuedLine], page: Page, score: str) -> None:
        self.main.show(page)
        self.take(draft, rows)
        self.show_details()
        self._summary.show(score, draft.summary.totals)

    def details(self, row: int) -> Work | None:
        if not (draft := self.draft) or not (line := self.line):
            return None

        def work(job: Job) -> None:
            self.find_scores(draft.picker.contest, fixture_of(draft.picker.contest, line), job)
            grid = choices_grid(draft, line, job.progress)
            marks = {row: MINE for row, record in enumerate(grid.records()) if record["pick"] == line.pick}
            if line.item is not None and not can_be_exactly_right(draft, line, line.item):
                grid = grid.readable(without=["chance"])
            job.show(self.side.show, Page(grid, marks=marks))

        return work

    def optimised(self, pool: OpenPool, draft: Draft, objective: str, job: Job) -> None:
        best = draft.optimised(objective, job.progress)
        job.show(self.adopt, pool, best)
        if best.advice:
            notes = [
                *advice_figures(best.picker, best.advice),
                replaced_sentence(draft, best),
                *advice_notes(best.picker, best.advice),
            ]
            job.show(pool.open_dialog, Notice("Your entry is optimised", notes))

    def action_clear(self) -> None:
        self.edit(lambda pool, draft: pool.writer.run(draft.cleared))

    def action_store(self) -> None:
        def store(pool: OpenPool, draft: Draft) -> None:
            self.adopt(pool, draft)
            pool.hand_in()

        if self.snapshot and self.snapshot.folder:
            self.edit(store)
        else:
            self.notify("Only a pool stores an entry. Press x to export it.")

    def _sent(self, pool: OpenPool, snapshot: Snapshot, draft: Draft) -> None:
        """An entry that has gone to the organiser is the user's, even if it was only a suggestion."""
        if snapshot.folder and not snapshot.my_entry:
            self.adopt(pool, draft, undoable=False)
        pool.hand_in()
        pool.entry_would_be_lost = False

    def action_copy(self) -> None:
        async def steps(pool: OpenPool, snapshot: Snapshot) -> None:
            if draft := self.draft:
                pool.copy(entry_text(EntrySheet.of(draft.picker.contest, draft.summary.entry)), "your entry")
                self._sent(pool, snapshot, draft)

        self.post_message(FlowWanted(steps))

    def action_export(self) -> None:
        async def steps(pool: OpenPool, snapshot: Snapshot) -> None:
            if (draft := self.draft) and await export_entry(pool, snapshot, draft.summary.entry):
                self._sent(pool, snapshot, draft)

        self.post_message(FlowWanted(steps))
