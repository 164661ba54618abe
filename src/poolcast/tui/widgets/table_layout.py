"""A `Grid` laid out in lines of a given width."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len
from textual.content import Content

from poolcast.files.text import printable
from poolcast.tui.widgets import cells
from poolcast.tui.widgets.cells import Span
from poolcast.tui.widgets.column_widths import Needs, Widths, share_out
from poolcast.views.grid import Grid


def wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    return [line.plain.rstrip() for line in Content(text).wrap(width)]


class TableLayout:
    """A line is a list of spans for each column that is shown."""

    def __init__(self, grid: Grid, heat: bool = False) -> None:
        self.grid = grid
        self._shaded = [
            number for number, column in enumerate(grid.columns) if heat and column.kind == "chance"
        ]
        chances = [row[number] or 0 for row in grid.rows for number in self._shaded]
        self._palest, self._darkest = min(chances, default=0), max(chances, default=0)
        self.texts = [list(map(cells.cell_text, grid.columns, row)) for row in grid.rows]
        self._needs = [self._needs_of(number) for number in range(len(grid.columns))]
        self.widths = Widths({}, 0)
        self._room: int | None = None

    def _sample(self, number: int) -> Any:
        return next((row[number] for row in self.grid.rows if row[number] is not None), ())

    def _needs_of(self, number: int) -> Needs:
        column, sample = self.grid.columns[number], self._sample(number)
        return Needs(
            printable(column.title),
            [texts[number] for texts in self.texts],
            wraps=column.kind in ("text", "remark", "strong") and isinstance(sample, str),
            optional=column.optional,
            picture_widths=cells.picture_widths(column, sample),
        )

    def fit(self, room: int) -> None:
        if room != self._room:
            self._room = room
            self.widths = share_out(self._needs, room, self._shaded)

    def _aligned(self, number: int, text: str) -> str:
        return self.grid.columns[number].padded(text, self.widths.by_column[number] - cell_len(text))

    def header(self) -> list[list[str]]:
        """[line, column]. Short titles stand on the last line, and blank ones take none."""
        if not any(needs.title.strip() for needs in self._needs):
            return []
        titles = {
            number: [cells.picture_title(self.grid.columns[number], self._sample(number), width)]
            if self._needs[number].picture_widths
            else wrapped(self._needs[number].title, width)
            for number, width in self.widths.by_column.items()
        }
        height = max(map(len, titles.values()), default=1)
        return [
            [
                self._aligned(number, lines[-up] if up <= len(lines) else "")
                for number, lines in titles.items()
            ]
            for up in range(height, 0, -1)
        ]

    def height_of(self, row: int) -> int:
        texts = self.texts[row]
        wrapping = (item for item in self.widths.by_column.items() if self._needs[item[0]].wraps)
        return max((len(wrapped(texts[number], width)) for number, width in wrapping), default=1)

    def line(self, row: int, depth: int) -> Sequence[list[Span]]:
        return [self._spans(row, number, depth) for number in self.widths.by_column]

    def _spans(self, row: int, number: int, depth: int) -> list[Span]:
        column, value = self.grid.columns[number], self.grid.rows[row][number]
        width = self.widths.by_column[number]
        if self._needs[number].picture_widths:
            return cells.picture(column, None if depth else value, width)
        lines = wrapped(self.texts[row][number], width)
        text = self._aligned(number, lines[depth] if depth < len(lines) else "")
        is_shaded = number in self._shaded and value and value > self._palest
        heat = (value - self._palest) / (self._darkest - self._palest) if is_shaded else 0
        return [Span(text, cells.tone_of(column, value), heat)]

    def column_at(self, x: int) -> str | None:
        for number, width in self.widths.by_column.items():
            x -= width + self.widths.gap
            if x < 0:
                return self.grid.columns[number].name
        return None
