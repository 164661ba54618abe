"""A `Grid` on the screen. Only visible rows are drawn, so a pool of thousands refreshes as fast as one of ten."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from poolcast.files.text import fold, printable
from poolcast.views.grid import Grid

QUIET_MARK = "·"
"""Flags a row without making it stand out."""
_GUTTER, _NARROWEST_TEXT, _HOTTEST = 2, 10, 0.6


@dataclass
class _FromTable(Message):
    table: "GridTable"

    @property
    def control(self) -> "GridTable":
        return self.table


class GridTable(ScrollView, can_focus=True):
    COMPONENT_CLASSES = {"table--header", "table--cursor", "table--heat"}
    BINDINGS = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "move(-15)", show=False),
        Binding("pagedown", "move(15)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
    ]

    class Highlighted(_FromTable):
        pass

    class Activated(_FromTable):
        """The highlighted row was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid("", [], [])
        self._cells: list[list[str]] = []
        self._order: list[int] = []
        self._widths: list[int] = []
        self._marks: Mapping[int, str] = {}
        self._heat, self._filter, self._cursor = False, "", 0
        self._sorted_by: str | None = None
        self._gap = 2

    @property
    def row(self) -> int | None:
        """The highlighted row's number in the grid, however the table is sorted."""
        return self._order[self._cursor] if self._order else None

    def show(self, grid: Grid, heat: bool = False, marks: Mapping[int, str] | None = None) -> None:
        if grid.title != self.grid.title:
            self._cursor, self._sorted_by = 0, None
            self.scroll_home(animate=False)
        self.grid, self._heat, self._marks = grid.readable(), heat, marks or {}
        self._cells = [
            [printable(column.show(value)) for column, value in zip(self.grid.columns, row, strict=True)]
            for row in self.grid.rows
        ]
        self._arrange()

    def filter_by(self, text: str) -> None:
        self._filter, self._cursor = fold(text), 0
        self._arrange()
        self.post_message(self.Highlighted(self))

    def sort_by(self, name: str | None) -> None:
        self._sorted_by, self._cursor = name, 0
        self._arrange()
        self.action_move(0)
        self.post_message(self.Highlighted(self))

    def sort_by_next(self) -> None:
        names = [None, *(column.name for column in self.grid.columns), None]
        self.sort_by(names[names.index(self._sorted_by) + 1] if self._sorted_by in names else None)

    def _arrange(self) -> None:
        self._order = [
            number
            for number, cells in enumerate(self._cells)
            if not self._filter or self._filter in fold(" ".join(cells))
        ]
        for index, column in enumerate(self.grid.columns):
            if column.name == self._sorted_by:
                values: dict[int, Any] = {number: self.grid.rows[number][index] for number in self._order}
                known = [number for number in self._order if values[number] is not None]
                known.sort(key=values.__getitem__, reverse=column.kind != "text" and column.title != "#")
                self._order = known + [number for number in self._order if values[number] is None]
        self._cursor = min(self._cursor, max(len(self._order) - 1, 0))
        self._fit()

    def _titles(self) -> list[str]:
        return [printable(own.title) + "↕" * (own.name == self._sorted_by) for own in self.grid.columns]

    def _fit(self) -> None:
        """Text gives way where that cuts the fewest cells, until the table fits; past that, it scrolls."""
        lengths = [sorted(map(cell_len, column)) for column in zip(self._titles(), *self._cells, strict=True)]
        widths, room = [own[-1] for own in lengths], self.size.width - _GUTTER - 1  # One for the scroll bar.
        self._gap = 2 if sum(widths) + 2 * len(widths) <= room else 1
        texts = [index for index, column in enumerate(self.grid.columns) if column.kind == "text"]
        for _ in range(sum(widths) + self._gap * len(widths) - room):
            if not (texts := [index for index in texts if widths[index] > _NARROWEST_TEXT]):
                break
            widths[
                max(texts, key=lambda index: (bisect_left(lengths[index], widths[index]), widths[index]))
            ] -= 1
        self._widths = widths
        self.virtual_size = Size(_GUTTER + sum(widths) + self._gap * len(widths), len(self._order) + 1)
        self.refresh()

    def on_resize(self) -> None:
        if self.grid.columns:
            self._fit()

    def action_move(self, by: int) -> None:
        before, self._cursor = self._cursor, max(min(self._cursor + by, len(self._order) - 1), 0)
        # Two lines, since the header covers the first.
        self.scroll_to_region(Region(self.scroll_offset.x, self._cursor, 1, 2), animate=False, immediate=True)
        self.refresh()
        if before != self._cursor:
            self.post_message(self.Highlighted(self))

    def on_click(self, event: events.Click) -> None:
        if not (place := event.get_content_offset(self)):
            return
        position = self.scroll_offset.y + place.y - 1
        if place.y == 0:
            edge = _GUTTER - self.scroll_offset.x
            for column, width in zip(self.grid.columns, self._widths, strict=True):
                if edge <= place.x < (edge := edge + width + self._gap):
                    self.sort_by(None if column.name == self._sorted_by else column.name)
        elif position == self._cursor:
            self.post_message(self.Activated(self))
        elif position < len(self._order):
            self.action_move(position - self._cursor)

    def render_line(self, y: int) -> Strip:
        base, position = self.rich_style, self.scroll_offset.y + y - 1
        if y == 0:
            segments = self._segments(
                "", self._titles(), self.get_component_rich_style("table--header"), None
            )
        elif position < len(self._order):
            number, current = self._order[position], position == self._cursor and self.has_focus
            mark = self._marks.get(number, "")
            style = (
                self.get_component_rich_style("table--cursor")
                if current
                else base + Style(bold=mark not in ("", QUIET_MARK))
            )
            heat = self.grid.rows[number] if self._heat and not current else None
            segments = self._segments(" ›"[current] + mark, self._cells[number], style, heat)
        else:
            segments = []
        left = self.scroll_offset.x
        return Strip(segments).crop_extend(left, left + self.size.width, base)

    def _segments(self, gutter: str, cells: list[str], style: Style, heat: Any) -> list[Segment]:
        segments = [Segment(set_cell_size(gutter, _GUTTER), style)]
        for index, (column, cell, width) in enumerate(
            zip(self.grid.columns, cells, self._widths, strict=True)
        ):
            if cell_len(cell) > width:
                cell = set_cell_size(cell, width - 1) + "…"
            padding, own = " " * (width - cell_len(cell)), style
            if heat and column.kind == "chance" and heat[index]:
                hot = self.get_component_styles("table--heat").color
                shade = self.background_colors[1].blend(hot, _HOTTEST * heat[index] ** 0.6)
                own = style + Style(bgcolor=shade.rich_color)
            segments.append(
                Segment(
                    " "
                    + (cell + padding if column.kind == "text" else padding + cell)
                    + " " * (self._gap - 1),
                    own,
                )
            )
        return segments
