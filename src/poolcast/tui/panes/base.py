"""What the tabs have in common: they work out their contents in a job, and only when they are looked at."""

from dataclasses import dataclass
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.message import Message
from textual.widgets import Input, Tab, Tabs

from poolcast.forecast.progress import Stopped
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import AppWithJobs, Failed, Job, Work
from poolcast.tui.widgets.panel import Page, Panel
from poolcast.tui.widgets.table import GridTable

NEEDS_A_CONTEST = "This is a tournament with no contest. Press h, and start a new pool on it."


class Pane(Vertical):
    TITLE: ClassVar[str]
    TERMS: ClassVar[dict[str, str]]
    """Each figure on the tab, in plain words."""

    app: AppWithJobs

    @dataclass
    class SnapshotChanged(Message):
        """A tab has made a snapshot from the one on show, and the others should follow."""

        before: Snapshot
        after: Snapshot
        shown_by: "Pane | None" = None

    def __init__(self) -> None:
        self.lane = self.TITLE.lower()
        super().__init__(id=self.lane)
        self.snapshot: Snapshot | None = None
        self._current = False

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        """Runs off the interface's thread."""
        raise NotImplementedError

    def take_focus(self) -> None:
        raise NotImplementedError

    def outdate(self) -> None:
        self._current = False
        self.app.jobs.drop(self.lane)

    def catch_up(self) -> None:
        if (snapshot := self.snapshot) and self.is_mounted and not self._current:
            self._current = True
            self.start(lambda job: self.fill(snapshot, job))

    def start(self, work: Work) -> None:
        self.app.jobs.start(self, self.lane, work, self.failed)

    def failed(self, error: Exception) -> None:
        """Work that was stopped starts again when the tab is next opened."""
        if isinstance(error, Stopped):
            self._current = False
        self.post_message(Failed(error))


class TablePane(Pane):
    """A table in one of several views, and the details of its highlighted row: beside it, or after Enter."""

    VIEWS: ClassVar[tuple[str, ...]] = ("",)
    BINDINGS = [
        Binding("v", "next_view", "View", tooltip="Show the next view of this tab"),
        Binding(
            "enter", "activate", "Details", key_display="enter", tooltip="Show or hide the details of the row"
        ),
        Binding("slash", "filter", "Filter", tooltip="Keep only the rows with some text"),
        Binding("s", "sort", "Sort", show=False, tooltip="Sort by the next column; or click a heading"),
        Binding("escape", "back", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.view = self.VIEWS[0]
        self.main, self.side = Panel("main"), Panel("side")
        self._filter = Input(placeholder="Filter", compact=True, classes="filter")
        self._filter.display = False
        self._views = Tabs(*(Tab(view, id=f"view-{n}") for n, view in enumerate(self.VIEWS)), classes="views")
        self._views.can_focus = False

    def compose(self) -> ComposeResult:
        if len(self.VIEWS) > 1:
            yield self._views
        yield self._filter
        yield Container(self.main, self.side, classes="panels")

    def details(self, row: int) -> Work | None:
        """The job that fills the side panel, if this view's rows have details."""
        return None

    def take_focus(self) -> None:
        self.main.table.focus()

    def present(self, page: Page) -> None:
        self.main.show(page)
        self._show_details()

    def say(self, *lines: str) -> None:
        self.present(Page(headline=lines))

    def outdate(self) -> None:
        super().outdate()
        self.app.jobs.drop(f"{self.lane} details")

    @on(GridTable.Highlighted, ".main GridTable")
    def _show_details(self) -> None:
        row = self.main.table.row
        work = None if row is None else self.details(row)
        self.set_class(bool(work), "detailed")
        if work and (self.screen.has_class("wide") or self.has_class("opened")):
            self.app.jobs.start(self, f"{self.lane} details", work)
        elif not work and self.has_class("opened"):
            self._open(False)

    def on_resize(self) -> None:
        self._show_details()

    def _open(self, opened: bool) -> None:
        self.set_class(opened, "opened")
        (self.side if opened else self.main).table.focus()

    def on_grid_table_activated(self) -> None:
        self.action_activate()

    def action_activate(self) -> None:
        self._open(self.has_class("detailed") and not self.has_class("opened"))
        self._show_details()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self.has_class("opened") or self._filter.display
        return len(self.VIEWS) > 1 or action != "next_view"

    def action_back(self) -> None:
        if not self.has_class("opened"):
            self._filter.value, self._filter.display = "", False
        self._open(False)

    def action_next_view(self) -> None:
        self._views.action_next_tab()

    @on(Tabs.TabActivated, ".views")
    def _change_view(self, event: Tabs.TabActivated) -> None:
        if (view := event.tab.label_text) != self.view:
            self.view = view
            self._open(False)
            self.say()
            self.outdate()
            self.catch_up()

    def action_sort(self) -> None:
        (self.side if self.has_class("opened") else self.main).table.sort_by_next()

    def action_filter(self) -> None:
        self._filter.display = True
        self._filter.focus()

    @on(Input.Changed)
    def _filter_rows(self, event: Input.Changed) -> None:
        self.main.table.filter_by(event.value)

    @on(Input.Submitted)
    def _end_filtering(self) -> None:
        self._filter.display = bool(self._filter.value)
        self.take_focus()
