"""A `Plot` on the screen, in braille dots. Each line carries a symbol as well as a colour."""

from itertools import cycle

import numpy as np
from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from poolcast.arrays import Ints
from poolcast.files.text import printable
from poolcast.tui.themes import LINE_COLOURS
from poolcast.views.plot import Plot, Series

_SYMBOLS = "●■▲◆+x*"
_SYMBOLS_A_LINE = 3
_BLANK_BRAILLE = 0x2800
_DOT_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])
"""[row, column] of a dot in its character."""
_DOTS_HIGH, _DOTS_WIDE = _DOT_BITS.shape
_LOW_CHART_LINES = 8
_GAP = 2
_FRAME_CORNERS = 2

_Cell = tuple[int, int]
"""A row from the top, and a column."""


def _dots_along(series: Series, room: Size) -> tuple[Ints, Ints]:
    """[dot]: the row and the column of each dot of an unbroken line, from left to right."""
    columns = np.asarray(series.across) * (_DOTS_WIDE * room.width - 1)
    # The ends of the scale lie in the middle of the first and last lines, level with their labels.
    rows = (1 - np.round(series.up, 6)) * _DOTS_HIGH * (room.height - 1) + (_DOTS_HIGH - 1) / 2
    steps = np.maximum(np.abs(np.diff(columns)), np.abs(np.diff(rows)))
    travelled = np.append(0, np.cumsum(steps))
    stops = np.linspace(0, travelled[-1], int(travelled[-1]) + 2)
    dot_rows, dot_columns = (
        np.interp(stops, travelled, axis).round().astype(int) for axis in (rows, columns)
    )
    return dot_rows, dot_columns


def strokes(series: Series, room: Size) -> dict[_Cell, str]:
    """The characters of one line, from left to right."""
    bits: dict[_Cell, int] = {}
    for row, column in zip(*_dots_along(series, room), strict=True):
        cell = row // _DOTS_HIGH, column // _DOTS_WIDE
        bits[cell] = bits.get(cell, 0) | _DOT_BITS[row % _DOTS_HIGH, column % _DOTS_WIDE]
    return {cell: chr(_BLANK_BRAILLE + dots) for cell, dots in bits.items()}


def _spread(labels: list[str], width: int) -> str:
    """Evenly, with the first and the last at the ends."""
    line = ""
    for share, label in zip(np.linspace(0, 1, len(labels)), labels, strict=True):
        line = line.ljust(round(share * (width - len(label)))) + label
    return line


class Chart(Widget):
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.plot = plot
        self.border_title = Content(printable(plot.title))

    def _lines(self) -> list[tuple[Series, str, str]]:
        """Each with its symbol and its colour."""
        return list(zip(self.plot.series, cycle(_SYMBOLS), cycle(LINE_COLOURS)))

    def on_resize(self) -> None:
        """A legend of one line stands in the frame, which leaves more room for the lines."""
        legend = self._legend()
        self.border_subtitle = legend[0] if len(legend) == 1 else ""

    def _legend(self) -> list[Content]:
        if len(self.plot.series) == 1:
            return []
        rows: list[Content] = []
        for series, symbol, colour in self._lines():
            key = Content.styled(f"{symbol} {printable(series.name)}", colour).truncate(
                self.size.width, ellipsis=True
            )
            if rows and rows[-1].cell_length + _GAP + key.cell_length <= self.size.width - _FRAME_CORNERS:
                rows[-1] = rows[-1].pad_right(_GAP) + key
            else:
                rows.append(key)
        return rows

    def _canvas(self, room: Size) -> dict[_Cell, tuple[str, str]]:
        """Characters with their colours. The first series is drawn last, so that it lies on top."""
        dots: dict[_Cell, tuple[str, str]] = {}
        symbols: dict[_Cell, tuple[str, str]] = {}
        for number, (series, symbol, colour) in reversed(list(enumerate(self._lines()))):
            line = strokes(series, room)
            dots |= {cell: (stroke, colour) for cell, stroke in line.items()}
            marked = list(line)[-1 - number :: -(len(line) // _SYMBOLS_A_LINE + 1)]
            symbols |= dict.fromkeys(marked, (symbol, colour))
        return dots | symbols

    def render(self) -> Content:
        legend = [] if self.border_subtitle else self._legend()
        margin = max(map(cell_len, self.plot.up)) + 1
        height = self.size.height - 1 - len(legend)
        # Each label needs a line of its own. A low chart would rather do without the middle ones than lose a line.
        ticks = self.plot.up
        if height <= _LOW_CHART_LINES and (height - 1) % (len(ticks) - 1):
            ticks = ticks[0], ticks[-1]
        lines_a_gap = (height - 1) // (len(ticks) - 1)
        room = Size(self.size.width - margin, lines_a_gap * (len(ticks) - 1) + 1)
        if room.width < 1 or lines_a_gap < 1:
            return Content("")
        labels = {number * lines_a_gap: label for number, label in enumerate(reversed(ticks))}
        canvas = self._canvas(room)
        rows = []
        for row in range(room.height):
            paper = ("┈", "$border-blurred") if row in labels else " "
            label = labels.get(row, "").rjust(margin - 1) + " "
            cells = (canvas.get((row, column), paper) for column in range(room.width))
            rows.append(Content.assemble((label, "$text-muted"), *cells).simplify())
        axis = Content.styled(" " * margin + _spread(list(self.plot.across), room.width), "$text-muted")
        return Content("\n").join([*rows, axis, *legend])
