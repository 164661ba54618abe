"""A tab that shows a table, with the details of its highlighted row."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widgets import Input

from poolcast.tui.jobs import Work
from poolcast.tui.panes.base import Pane
from poolcast.tui.widgets.panel import Page, Panel
from poolcast.tui.widgets.stack import Stack
from poolcast.tui.widgets.tab_bar import TabBar
from poolcast.tui.widgets.table import GridTable


class GridPane(Pane):
    """A table in one of several views, and the details of its highlighted row: beside it, or after Enter."""

    VIEWS: ClassVar[tuple[str, ...]] = ("",)
    WIDTH_FOR_DETAILS = 120
    """On a narrower screen they are shown only when asked for, in place of the table."""
    BINDINGS = [
        Binding("v", "next_view", "View", tooltip="Show the next view of this tab"),
        Binding(
            "enter", "activate", "Details", key_display="enter", tooltip="Show or hide the row's details"
        ),
        Binding("slash", "filter", "Filter", show=False, tooltip="Keep only the rows with some text"),
        Binding("s", "sort", "Sort", show=False, tooltip="Sort by the next column; or click a heading"),
        Binding("escape", "back", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._details_lane = f"{self.lane} details"
        self._view_number = 0
        self.main = Panel("main")
        self.side = Panel("side")
        self._sidebar = Stack(classes="sidebar")
        self._sidebar.display = False
        self._has_details = False
        self._filter = Input(placeholder="Filter", compact=True, classes="filter")
        self._filter.display = False
        self._view_bar = TabBar("bold $foreground on $panel", "views")
        self._view_bar.display = False

    @property
    def views(self) -> Sequence[str]:
        return self.VIEWS

    @property
    def view(self) -> str:
        return self.views[self._view_number % len(self.views)]

    @property
    def _table_in_use(self) -> GridTable:
        return (self.side if self.has_class("opened") else self.main).table

    def compose(self) -> ComposeResult:
        yield from (self._view_bar, self._filter)
        with Container(classes="panels"):
            yield self.main
            with self._sidebar:
                yield from self.side_panels()

    def side_panels(self) -> list[Panel]:
        return [self.side]

    def details(self, row: int) -> Work | None:
        """The job that fills the side panel, if this view's rows have details."""
        return None

    def take_focus(self) -> None:
        self._table_in_use.focus()

    def present(self, page: Page) -> None:
        self.main.show(page)
        self.show_details()

    def say(self, *lines: str) -> None:
        self.present(Page(headline=lines))

    def outdate(self) -> None:
        super().outdate()
        self.app.jobs.drop(self._details_lane)

    def catch_up(self) -> None:
        self._view_bar.show(self.views, self.views.index(self.view))
        super().catch_up()

    @on(GridTable.Highlighted, ".main GridTable")
    def show_details(self) -> None:
        row = self.main.table.row
        work = None if row is None else self.details(row)
        if bool(work) != self._has_details:
            self._has_details = bool(work)
            self.refresh_bindings()
        self._place_sidebar()
        if work and self._sidebar.display:
            self.app.jobs.start(self, self._details_lane, work)
        elif not work and self.has_class("opened"):
            self._open(False)

    def _place_sidebar(self) -> None:
        has_room = self.screen.size.width >= self.WIDTH_FOR_DETAILS
        self._sidebar.display = self._has_details and (has_room or self.has_class("opened"))
        self.main.set_class(self.has_class("opened") and not has_room, "replaced")

    def on_resize(self) -> None:
        self.show_details()

    def _open(self, opened: bool) -> None:
        self.set_class(opened, "opened")
        self._place_sidebar()
        if self.display:
            self.take_focus()

    def on_grid_table_activated(self) -> None:
        self.action_activate()

    def action_activate(self) -> None:
        self.action_toggle_details()

    def action_toggle_details(self) -> None:
        self._open(self._has_details and not self.has_class("opened"))
        self.show_details()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "back":
                return self.has_class("opened") or self._filter.display
            case "activate":
                return self._has_details
        return len(self.views) > 1 or action != "next_view"

    def action_back(self) -> None:
        if not self.has_class("opened"):
            self._filter.value = ""
            self._filter.display = False
        self._open(False)

    def action_next_view(self) -> None:
        self._change_view(self._view_number + 1)

    def on_tab_bar_clicked(self, message: TabBar.Clicked) -> None:
        message.stop()
        self._change_view(message.number)

    def _change_view(self, number: int) -> None:
        self._view_number = number
        self._open(False)
        self.say()
        self.outdate()
        self.catch_up()

    def action_sort(self) -> None:
        self._table_in_use.sort_by_next()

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
