"""Entry: the user's form, with what each pick and the whole are worth."""

from collections.abc import Callable
from functools import partial
from inspect import isawaitable

from textual.app import ComposeResult
from textual.binding import Binding

from poolcast.actions.advice import with_someone_to_follow
from poolcast.actions.draft import Draft
from poolcast.contest.notation import Line
from poolcast.exchange.entry_sheet import EntrySheet
from poolcast.exchange.exporting import entry_text
from poolcast.forecast.chances import sharpening_chances
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Notice
from poolcast.tui.flow import FlowWanted
from poolcast.tui.flows.exporting import export_entry
from poolcast.tui.flows.picks import ask_objective, ask_pick
from poolcast.tui.flows.results import undo_change
from poolcast.tui.jobs import Job, Work
from poolcast.tui.open_pool import OpenPool
from poolcast.tui.panes.base import NEEDS_A_CONTEST, GridPane
from poolcast.tui.widgets.panel import Page
from poolcast.tui.widgets.summary import Summary
from poolcast.views import entry as views
from poolcast.views.tournament import favourites_sentence

_PINNED, _CLOSED = "◆", "·"
_ON_THE_DRAFT = {"activate", "optimise", "pin", "undo", "export", "copy", "store", "clear"}


class EntryPane(GridPane):
    TITLE = "Entry"
    TERMS = {
        "Chance": "How often the pick came true in the simulated tournaments.",
        "Points": "What the pick earns on average. These add up to the expected score.",
        "Expected": "Your score on average. The bars show how it may fall, from low to high.",
        "Chance to win": "How often you finish first against rivals who pick as real people do. "
        "The fair share is everyone's chance if all were alike. Press S to say how many play.",
        f"{_PINNED} and {_CLOSED}": "A pinned pick, which the optimiser keeps; and one that has closed.",
        "Changing a pick": "Whatever has to change with it does, so the entry stays legal.",
    }
    BINDINGS = [
        Binding("enter", "activate", "Change", key_display="enter", tooltip="Change the pick"),
        Binding("o", "optimise", "Optimise", tooltip="Find the best entry"),
        Binding("p", "pin", "Pin", tooltip="Keep this pick when optimising, or let it go"),
        Binding("u", "undo", "Undo", tooltip="Take back your last change to the entry"),
        Binding("x", "export", "Export", tooltip="Write the entry to a file"),
        Binding("c", "copy", "Copy", tooltip="Copy the entry as text"),
        Binding("ctrl+s", "store", "Save", show=False, tooltip="Store the entry in the pool"),
        Binding("X", "clear", "Clear", show=False, tooltip="Empty every open pick, to fill in by hand"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.draft: Draft | None = None
        self._earlier: list[Draft] = []
        self._summary = Summary()

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._summary

    def outdate(self) -> None:
        super().outdate()
        self.app.jobs.drop("odds")
        self.draft, self._earlier = None, []

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        if not snapshot.has_contest:
            job.show(self.say, NEEDS_A_CONTEST)
            return
        if not snapshot.my_entry:
            job.show(
                self.say,
                "Finding your best entry…",
                favourites_sentence(next(sharpening_chances(snapshot.forecast))),
            )
        if (
            snapshot.contest.tournament.started
            and (followed := with_someone_to_follow(snapshot, job.progress)) is not snapshot
        ):
            job.post(self.SnapshotChanged(snapshot, followed))
            return
        draft = Draft.opened(snapshot, job.progress)
        if not snapshot.folder and not snapshot.entries:
            job.post(self.SnapshotChanged(snapshot, draft.adopted_by(snapshot), self))
        job.show(self._present, draft)

    def _present(self, draft: Draft) -> None:
        self.draft, lines = draft, [line for line, _ in draft.summary.rows]
        marks = {n: _CLOSED for n, line in enumerate(lines) if not line.form_field.is_open}
        marks |= {n: _PINNED for n, line in enumerate(lines) if draft.is_pinned(line)}
        snapshot = self.snapshot
        unsaved = bool(snapshot and snapshot.folder and snapshot.my_name not in snapshot.written)
        self.present(
            Page(
                views.form_grid(draft.picker, draft.summary),
                views.draft_sentences(draft, unsaved),
                marks=marks,
            )
        )
        self._summary.show(views.score_sentence(draft.picker, draft.summary), draft.summary.totals)
        self.refresh_bindings()

        def odds(job: Job) -> None:
            picker = draft.picker
            prospects = picker.prospects(draft.summary.entry, job.progress)
            job.show(self._summary.show_odds, views.win_sentence(prospects, picker.field.rivals))
            job.show(self.present, self.main.page)

        self.app.jobs.start(self, "odds", odds)

    def details(self, row: int) -> Work | None:
        if not (draft := self.draft):
            return None
        line = draft.summary.rows[row][0]

        def work(job: Job) -> None:
            grid = views.alternatives_grid(draft, line, job.progress)
            job.show(
                self.side.show,
                Page(grid, marks={n: "●" for n, own in enumerate(grid.rows) if own[0] == line.pick}),
            )

        return work

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _ON_THE_DRAFT:
            return bool(self.draft) and (action != "store" or bool(self.snapshot and self.snapshot.folder))
        return action != "sort" and super().check_action(action, parameters)

    @property
    def _line(self) -> Line | None:
        row = self.main.table.row
        return self.draft.summary.rows[row][0] if self.draft and row is not None else None

    def _adopt(self, pool: OpenPool, draft: Draft, undoable: bool = True) -> None:
        if not self.draft or draft.picker is not self.draft.picker:
            pool.notify("The pool changed meanwhile, so that was not applied.")
            return
        if undoable:
            self._earlier.append(self.draft)
        pool.adopt(draft, shown_by=self)
        self._present(draft)

    def _may_change(self, pool: OpenPool, snapshot: Snapshot) -> bool:
        if snapshot.what_if:
            pool.notify("Leave the what-if first: press Escape.")
            return False
        return True

    def _edit(self, step: Callable[[OpenPool, Draft], object]) -> None:
        """`step` gives the next draft or None, at once or after its dialogs."""

        async def steps(pool: OpenPool, snapshot: Snapshot) -> None:
            if self.draft and self._may_change(pool, snapshot):
                outcome = step(pool, self.draft)
                if isinstance(changed := await outcome if isawaitable(outcome) else outcome, Draft):
                    self._adopt(pool, changed)

        self.post_message(FlowWanted(steps))

    def action_activate(self) -> None:
        async def change(line: Line, pool: OpenPool, draft: Draft) -> Draft | None:
            if (changed := await ask_pick(pool, draft, line)) and line.item is None:
                self.main.table.action_move(1)
            return changed

        if (line := self._line) and line.form_field.is_open:
            self._edit(partial(change, line))
        elif line:
            self.notify("This pick has closed.", timeout=2)

    def action_pin(self) -> None:
        if line := self._line:
            self._edit(lambda _, draft: draft.with_pin_toggled(line))

    def action_clear(self) -> None:
        self._edit(lambda pool, draft: pool.writer.run(draft.cleared))

    def action_store(self) -> None:
        self._edit(lambda _, draft: draft)

    def action_optimise(self) -> None:
        def work(pool: OpenPool, draft: Draft, objective: str, job: Job) -> None:
            best = draft.optimised(objective, job.progress)
            job.show(self._adopt, pool, best)
            if best.choice:
                notes = [
                    *views.choice_figures(best.picker, best.choice),
                    views.replaced_sentence(draft, best),
                    *views.choice_notes(best.picker, best.choice),
                ]
                job.show(pool.open_dialog, Notice("Your entry is optimised", notes))

        async def ask(pool: OpenPool, draft: Draft) -> None:
            if objective := await ask_objective(pool, draft):
                self.app.jobs.drop("odds")
                self.start(partial(work, pool, draft, objective))

        self._edit(ask)

    def action_undo(self) -> None:
        async def steps(pool: OpenPool, snapshot: Snapshot) -> None:
            if self._earlier:
                self._adopt(pool, self._earlier.pop(), undoable=False)
            elif snapshot.folder:
                await undo_change(pool, snapshot)
            else:
                pool.notify("There is nothing to undo.")

        self.post_message(FlowWanted(steps))

    def _sent(self, pool: OpenPool, snapshot: Snapshot, draft: Draft) -> None:
        """An entry that has gone to the organiser is the user's, even if it was only a suggestion."""
        if snapshot.folder and not snapshot.my_entry:
            self._adopt(pool, draft, undoable=False)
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
