"""A titled card with a table and its notes, and some charts beside or below it. Any of them may be absent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from poolcast.files.text import printable
from poolcast.tui.widgets.lines import Lines
from poolcast.tui.widgets.stack import Stack
from poolcast.tui.widgets.table import GridTable
from poolcast.views.grid import Grid

if TYPE_CHECKING:  # It needs numpy, which the first screen does without.
    from poolcast.views.plot import Plot

_NO_GRID = Grid("", [], [])


@dataclass(frozen=True)
class Page:
    grid: Grid | None = None
    headline: Sequence[str] = ()
    plots: Sequence["Plot"] = ()
    heat: bool = False
    marks: Mapping[int, str] = field(default_factory=dict)
    """Rows to flag, each with its symbol."""
    footnotes: Sequence[str] = ()
    """Notes that scroll with the table, and so take no room from it."""
    start: int | None = None
    """The row to open on."""
    side_by_side: bool = False
    """Whether the charts stand beside a narrow table, not under it."""

    @classmethod
    def with_footnotes(cls, grid: Grid, heat: bool = False) -> "Page":
        """For a table whose rows matter more than its notes."""
        return cls(replace(grid, notes=()), heat=heat, footnotes=grid.notes)


class Panel(Stack):
    def __init__(self, classes: str) -> None:
        super().__init__(classes=classes)
        self.page = Page()
        self.table = GridTable()
        self._headline = Lines("headline")
        self._notes = Lines("notes")
        self._remark = Lines("remark")
        self._card = Vertical(self._headline, self.table, self._remark, self._notes, classes="card")
        self._charts = Container(classes="charts")
        self._charts.display = False

    def compose(self) -> ComposeResult:
        yield from (self._card, self._charts)

    def show(self, page: Page) -> None:
        grid = page.grid or _NO_GRID
        self._card.border_title = Content(printable(grid.title))
        self.set_class(bool(page.plots), "charted")
        self.set_class(not grid.rows, "tableless")
        self.set_class(page.side_by_side, "side-by-side")
        self._headline.say(page.headline)
        self._notes.say(grid.notes)
        self.table.show(grid, page.heat, page.marks, page.footnotes)
        if page.start is not None and page.start != self.page.start:
            self.table.start_at(page.start)
        if page.plots is not self.page.plots:
            self._draw(page.plots)
        self.page = page
        self._restack()

    def show_if_any(self, page: Page) -> None:
        """A panel with no rows and no charts takes no room."""
        self.display = bool(page.plots or (page.grid and page.grid.rows))
        self.show(page)

    def say_notes(self, notes: Sequence[str]) -> None:
        self._notes.say(notes)
        self._restack()

    def say_remark(self, lines: Sequence[str]) -> None:
        """About the highlighted row."""
        if lines or self._remark.display:
            self._remark.say(lines)
            self._restack()

    def _restack(self) -> None:
        self._card.refresh(layout=True)
        self.refresh(layout=True)

    def _draw(self, plots: Sequence["Plot"]) -> None:
        self._charts.display = bool(plots)
        self._charts.remove_children()
        if plots:
            from poolcast.tui.widgets.chart import Chart  # It needs numpy too.

            self._charts.mount_all(Chart(plot) for plot in plots)
