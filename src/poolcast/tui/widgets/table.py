"""A `Grid` on the screen. Only visible rows are drawn, so a pool of thousands refreshes as fast as one of ten."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from poolcast.files.text import fold, printable
from poolcast.tui.widgets.cells import Span, Tone
from poolcast.tui.widgets.table_layout import TableLayout, wrapped
from poolcast.views.grid import Column, Grid

MINE = "●"
"""The mark of the user's row, which stands out."""
_GUTTER = 2
_RIGHT_MARGIN = 2
"""With the scroll bar, if there is one."""
_HOTTEST = 0.5


class _Line(NamedTuple):
    """One line of a row, counted by `depth`; the heading over that row; or a line of text between rows."""

    row: int
    depth: int = 0
    heading: str = ""
    text: str | None = None


def _sorted(column: Column, values: dict[int, Any]) -> list[int]:
    """The rows by their values: words and ranks upwards, other figures downwards, and empty cells last."""
    if column.kind == "marked":
        values = {row: marked and marked.points for row, marked in values.items()}
    is_highest_first = column.kind not in ("text", "remark") and column.title != "#"
    known = [row for row, value in values.items() if value is not None]
    known.sort(key=values.__getitem__, reverse=is_highest_first)
    return known + [row for row, value in values.items() if value is None]


@dataclass
class _FromTable(Message):
    table: "GridTable"

    @property
    def control(self) -> "GridTable":
        return self.table


class GridTable(ScrollView, can_focus=True):
    COMPONENT_CLASSES = {
        f"table--{part}" for part in ("header", "heading", "cursor", "mark", *get_args(Tone))
    }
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
        self._table = TableLayout(Grid("", [], []))
        self._marks: Mapping[int, str] = {}
        self._headings: Mapping[int, str] = {}
        self._footnotes: Sequence[str] = ()
        self._filter = ""
        self._sorted_by: str | None = None
        self._order: list[int] = []
        """The rows on show, from the top."""
        self._cursor = 0
        """A place in `_order`."""
        self._header: list[list[str]] = []
        self._lines: list[_Line] = []
        self._width = 0
        """That the lines are laid out for."""

    @property
    def row(self) -> int | None:
        """The highlighted row's number in the grid, however the table is sorted."""
        return self._order[self._cursor] if self._order else None

    def show(self, grid: Grid, heat: bool, marks: Mapping[int, str], footnotes: Sequence[str]) -> None:
        if grid.title != self._table.grid.title:
            self._cursor = 0
            self._sorted_by = None
            self.scroll_home(animate=False, immediate=True)
        self._table = TableLayout(grid.readable(), heat)
        self._marks = marks
        self._header = []
        self._headings = grid.headings()
        self._footnotes = footnotes
        self._arrange()

    def mark(self, marks: Mapping[int, str]) -> None:
        self._marks = marks
        self.refresh()

    def start_at(self, row: int) -> None:
        """Highlight a row, and scroll it to the top, under its heading, unless it is nearly there."""
        if row in self._order:
            self._cursor = self._order.index(row)
            self.call_after_refresh(self._scroll_cursor_to_top)

    def _scroll_cursor_to_top(self) -> None:
        first_line = self._cursor_lines().start
        is_near_the_top = first_line < self.size.height // 3
        self.scroll_to(y=0 if is_near_the_top else first_line, animate=False, immediate=True)

    def filter_by(self, text: str) -> None:
        self._filter = fold(text)
        self._restart()

    def sort_by(self, name: str | None) -> None:
        self._sorted_by = name
        self._restart()

    def sort_by_next(self) -> None:
        shown = (self._table.grid.columns[number].name for number in self._table.widths.by_column)
        names = [None, *shown, None]
        self.sort_by(names[names.index(self._sorted_by) + 1] if self._sorted_by in names else None)

    def _restart(self) -> None:
        self._cursor = 0
        self._arrange()
        self.action_move(0)
        self.post_message(self.Highlighted(self))

    def _arrange(self) -> None:
        self._order = [
            row
            for row, texts in enumerate(self._table.texts)
            if not self._filter or self._filter in fold(" ".join(texts))
        ]
        for number, column in enumerate(self._table.grid.columns):
            if column.name == self._sorted_by:
                self._order = _sorted(
                    column, {row: self._table.grid.rows[row][number] for row in self._order}
                )
        self._cursor = min(self._cursor, max(len(self._order) - 1, 0))
        self._fit(self.size.width)

    def _lay_out(self, width: int) -> list[_Line]:
        room = max(width - _GUTTER - _RIGHT_MARGIN, 1)
        self._table.fit(room)
        self._header = self._table.header()
        lines: list[_Line] = []
        for row in self._order:
            if row in self._headings and not self._sorted_by and not self._filter:
                if lines and not self._header:  # Prose needs more air than figures.
                    lines.append(_Line(row, text=""))
                lines.append(_Line(row, heading=printable(self._headings[row])))
            lines += (_Line(row, depth) for depth in range(self._table.height_of(row)))
        if self._order and self._footnotes:
            texts = (text for note in self._footnotes for text in wrapped(printable(note), room))
            lines += (_Line(self._order[-1], text=text) for text in ("", *texts))
        return lines

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if width != self._width:
            self._fit(width)
        return len(self._header) + len(self._lines)

    def _fit(self, width: int) -> None:
        """A table that is not on show has no width, and is laid out when it gets one."""
        self._width = width
        self._lines = self._lay_out(width) if width else [_Line(row) for row in self._order]
        self.virtual_size = Size(_GUTTER + self._table.widths.total, len(self._header) + len(self._lines))
        self.styles.max_height = self.virtual_size.height + 1  # So that notes follow a short table closely.
        self.refresh()

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self._fit(self.size.width)

    def _cursor_lines(self) -> range:
        row = self.row
        numbers = [number for number, line in enumerate(self._lines) if line.row == row]
        return range(numbers[0], numbers[-1] + 1) if numbers else range(0)

    def action_move(self, by: int) -> None:
        before = self._cursor
        self._cursor = max(min(before + by, len(self._order) - 1), 0)
        lines = self._cursor_lines()
        # The header covers the first lines in view.
        wanted = Region(self.scroll_offset.x, lines.start, 1, len(lines) + len(self._header))
        self.scroll_to_region(wanted, animate=False, immediate=True)
        self.refresh()
        if before != self._cursor:
            self.post_message(self.Highlighted(self))

    def _line_at(self, y: int) -> _Line | None:
        number = self.scroll_offset.y + y - len(self._header)
        return self._lines[number] if number < len(self._lines) else None

    def on_click(self, event: events.Click) -> None:
        if not (place := event.get_content_offset(self)):
            return
        if place.y < len(self._header):
            name = self._table.column_at(place.x + self.scroll_offset.x - _GUTTER)
            self.sort_by(None if name == self._sorted_by else name)
        elif (line := self._line_at(place.y)) and not line.heading and line.text is None:
            if line.row == self.row:
                self.post_message(self.Activated(self))
            else:
                self.action_move(self._order.index(line.row) - self._cursor)

    def render_line(self, y: int) -> Strip:
        if y < len(self._header):
            segments = self._header_segments(self._header[y])
        elif not (line := self._line_at(y)):
            segments = []
        elif line.text is not None:
            segments = [Segment(" " * _GUTTER + line.text, self._style("muted"))]
        elif line.heading:
            title = Segment(f"{'':{_GUTTER}}{line.heading} ", self._style("heading"))
            segments = [
                title,
                Segment("─" * (self.size.width - _RIGHT_MARGIN - title.cell_length), self._style("faint")),
            ]
        else:
            segments = self._row_segments(line)
        left = self.scroll_offset.x
        return Strip(segments).crop_extend(left, left + self.size.width, self.rich_style)

    def _style(self, part: str) -> Style:
        return self.get_component_rich_style(f"table--{part}")

    def _header_segments(self, titles: list[str]) -> list[Segment]:
        style = self._style("header")
        segments = [Segment(" " * _GUTTER, style)]
        for number, title in zip(self._table.widths.by_column, titles, strict=True):
            sign = "↕" if self._table.grid.columns[number].name == self._sorted_by else ""
            segments.append(Segment(title + sign.ljust(self._table.widths.gap), style))
        return segments

    def _row_segments(self, line: _Line) -> list[Segment]:
        is_current = line.row == self.row and self.has_focus
        mark = self._marks.get(line.row, "")
        background = self._style("cursor").bgcolor if is_current else self.rich_style.bgcolor
        base = Style(bgcolor=background, bold=mark == MINE or None)
        gutter = "" if line.depth else mark or ("›" if is_current else "")
        segments = [Segment(set_cell_size(gutter, _GUTTER), self._style("mark") + base)]
        gap = self._table.widths.gap
        for number, spans in enumerate(self._table.line(line.row, line.depth)):
            # The shading of a figure takes in the gaps beside it, so that neighbours form one map.
            around = self._span_style(spans[0], base) if len(spans) == 1 else base
            segments.append(Segment(" " * (gap - 1) if number else "", around))
            segments += (Segment(span.text, self._span_style(span, base)) for span in spans)
            segments.append(Segment(" ", around))
        return [*segments, Segment(" " * self.size.width, base)]

    def _span_style(self, span: Span, base: Style) -> Style:
        style = self._style(span.tone) + base
        if not span.heat:
            return style
        hot = self.get_component_styles("table--good").color
        return style + Style(
            bgcolor=self.background_colors[1].blend(hot, _HOTTEST * span.heat**0.6).rich_color
        )
