"""What Today and Entry share: a table of the user's picks, any of which can be changed."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import isawaitable

from textual import on
from textual.binding import Binding

from poolcast.actions.draft import Draft
from poolcast.contest.contest import Contest
from poolcast.contest.notation import Line
from poolcast.store.snapshot import Snapshot
from poolcast.tui.flow import FlowWanted
from poolcast.tui.flows.picks import ask_objective, ask_pick
from poolcast.tui.flows.undo import undo_change
from poolcast.tui.jobs import Job
from poolcast.tui.open_pool import OpenPool
from poolcast.tui.panes.base import NEEDS_A_CONTEST
from poolcast.tui.panes.grid_pane import GridPane
from poolcast.tui.widgets.panel import Page, Panel
from poolcast.tui.widgets.table import GridTable
from poolcast.views.entry_form import ValuedLine, reasons
from poolcast.views.fixtures import each_score_grid

PINNED, NOT_THE_BEST = "◆", "*"


class DraftPane(GridPane):
    BINDINGS = [
        Binding("enter", "activate", "Change", key_display="enter", tooltip="Change the pick"),
        Binding("a", "toggle_details", "Compare", tooltip="Show or hide the other picks for this row"),
        Binding("o", "optimise", "Optimise", tooltip="Find the best picks, for points or to win"),
        Binding("p", "pin", "Pin", show=False, tooltip="Keep this pick when optimising, or let it go"),
        Binding("u", "undo", "Undo", show=False, tooltip="Take back your last change"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.figures_lane = f"{self.lane} figures"
        self.draft: Draft | None = None
        self.rows: Sequence[ValuedLine] = ()
        """What the table's rows stand for."""
        self._earlier: list[Draft] = []
        self._reasons: dict[int, str] = {}
        self.scores = Panel("scores")
        self.scores.display = False

    def open_draft(self, snapshot: Snapshot, job: Job) -> None:
        """Runs off the interface's thread, and leads to `show_draft`."""
        raise NotImplementedError

    def show_draft(self, draft: Draft) -> None:
        raise NotImplementedError

    def to_store(self, draft: Draft) -> Draft:
        return draft

    def optimised(self, pool: OpenPool, draft: Draft, objective: str, job: Job) -> None:
        """Runs off the interface's thread, and leads to `adopt`."""
        raise NotImplementedError

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        if not snapshot.has_contest:
            job.show(self.say, NEEDS_A_CONTEST)
        elif not (snapshot.contest.tournament.started and self.finds_someone_to_follow(snapshot, job)):
            self.open_draft(snapshot, job)

    def outdate(self) -> None:
        super().outdate()
        self.app.jobs.drop(self.figures_lane)
        self.draft = None
        self._earlier = []

    def take(self, draft: Draft, rows: Sequence[ValuedLine]) -> None:
        self.draft = draft
        self.rows = rows
        self._show_reasons(draft, {})
        self.refresh_bindings()

    def find_reasons(self, draft: Draft, rows: Sequence[ValuedLine], job: Job) -> None:
        job.show(self._show_reasons, draft, dict(reasons(draft, rows, job.progress)))

    def _show_reasons(self, draft: Draft, by_row: dict[int, str]) -> None:
        self._reasons = by_row
        pinned = {row: PINNED for row, (line, _) in enumerate(self.rows) if draft.is_pinned(line)}
        if self.rows:
            self.main.table.mark(dict.fromkeys(by_row, NOT_THE_BEST) | pinned)
        self._say_reason()

    @on(GridTable.Highlighted, ".main GridTable")
    def _say_reason(self) -> None:
        row = self.main.table.row
        reason = None if row is None else self._reasons.get(row)
        self.main.say_remark([f"{NOT_THE_BEST} {reason}"] if reason else [])

    def find_scores(self, contest: Contest, fixture: int | None, job: Job) -> None:
        """The chance of each score, if it is a match that is still to be played."""
        grid = None
        if fixture is not None and not contest.tournament.fixtures[fixture].is_over:
            grid = each_score_grid(contest.forecast, fixture)
        job.show(self.scores.show_if_any, Page(grid, heat=True))

    @property
    def line(self) -> Line | None:
        row = self.main.table.row
        return self.rows[row][0] if self.draft and self.rows and row is not None else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("activate", "optimise", "pin", "clear"):
            return bool(self.draft) and any(line.form_field.is_open for line, _ in self.rows)
        if action in ("toggle_details", "export", "copy", "store"):
            return bool(self.draft and self.rows)
        return action != "sort" and super().check_action(action, parameters)

    def adopt(self, pool: OpenPool, draft: Draft, undoable: bool = True) -> None:
        if not self.draft or draft.picker is not self.draft.picker:
            pool.notify("The pool changed meanwhile, so that was not applied.")
            return
        if undoable:
            self._earlier.append(self.draft)
        self.draft = draft
        pool.adopt(self.to_store(draft), shown_by=self)
        self.show_draft(draft)

    def edit(self, step: Callable[[OpenPool, Draft], object]) -> None:
        """`step` gives the next draft or None, at once or after its dialogs."""

        async def steps(pool: OpenPool, snapshot: Snapshot) -> None:
            if snapshot.what_if:
                pool.notify("Leave the what-if first: press Escape.")
            elif self.draft:
                outcome = step(pool, self.draft)
                if isinstance(changed := await outcome if isawaitable(outcome) else outcome, Draft):
                    self.adopt(pool, changed)

        self.post_message(FlowWanted(steps))

    def action_activate(self) -> None:
        async def change(line: Line, pool: OpenPool, draft: Draft) -> Draft | None:
            if (changed := await ask_pick(pool, draft, line)) and line.item is None:
                self.main.table.action_move(1)
            return changed

        if (line := self.line) and line.form_field.is_open:
            self.edit(partial(change, line))
        elif line:
            self.notify("This pick has closed.", timeout=2)

    def action_pin(self) -> None:
        if line := self.line:
            self.edit(lambda _, draft: draft.with_pin_toggled(line))

    def action_optimise(self) -> None:
        async def ask(pool: OpenPool, draft: Draft) -> None:
            if objective := await ask_objective(pool, draft):
                self.app.jobs.drop(self.figures_lane)
                self.start(partial(self.optimised, pool, draft, objective))

        self.edit(ask)

    def action_undo(self) -> None:
        async def steps(pool: OpenPool, snapshot: Snapshot) -> None:
            if self._earlier:
                self.adopt(pool, self._earlier.pop(), undoable=False)
            elif snapshot.folder:
                await undo_change(pool, snapshot)
            else:
                pool.notify("There is nothing to undo.")

        self.post_message(FlowWanted(steps))
