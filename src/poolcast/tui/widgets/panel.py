"""A table, its notes and some charts, any of which may be absent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from poolcast.files.text import printable
from poolcast.tui.widgets.table import GridTable
from poolcast.views.grid import Grid

if TYPE_CHECKING:
    from poolcast.views.plots import Plot


@dataclass(frozen=True)
class Page:
    grid: Grid | None = None
    headline: Sequence[str] = ()
    plots: Sequence["Plot"] = ()
    heat: bool = False
    marks: Mapping[int, str] = field(default_factory=dict)
    """Rows to flag, each with its symbol."""


class Lines(Static):
    """Plain text, which takes no room while there is none."""

    def __init__(self, classes: str) -> None:
        super().__init__(markup=False, classes=classes)
        self.display = False

    def say(self, lines: Sequence[str]) -> None:
        text = printable("\n".join(lines))
        if text != self.content:
            self.update(text)
        self.display = bool(lines)


class Panel(Vertical):
    def __init__(self, classes: str) -> None:
        super().__init__(classes=classes)
        self.page, self.table = Page(), GridTable()
        self._headline, self._notes, self._charts = (
            Lines("headline"),
            Lines("notes"),
            Container(classes="charts"),
        )
        self._charts.display = False

    def compose(self) -> ComposeResult:
        yield from (self._headline, self.table, self._charts, self._notes)

    def show(self, page: Page) -> None:
        redraw, self.page = page.plots is not self.page.plots, page
        self.border_title = Content(printable(page.grid.title if page.grid else ""))
        self.set_class(bool(page.plots), "charted")
        self.set_class(not (page.grid and page.grid.rows), "tableless")
        self._headline.say(page.headline)
        self._notes.say(page.grid.notes if page.grid else ())
        self.table.show(page.grid or Grid("", [], []), page.heat, page.marks)
        if redraw:
            self._charts.display = bool(page.plots)
            self._charts.remove_children()
            for plot in page.plots:
                # It is slow to import, and the first screen has none.
                from poolcast.tui.widgets.chart import Chart

                self._charts.mount(Chart(plot))
