"""A `Plot` on the screen. Each line carries a symbol as well as a colour."""

from itertools import cycle

import numpy as np
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static
from textual_plot import HiResMode, NumericAxisFormatter, PlotWidget

from poolcast.files.text import printable
from poolcast.tui.themes import LINE_COLOURS
from poolcast.views.plot import Plot

_SYMBOLS = "●■▲◆+x*"
_SYMBOLS_A_LINE = 3
_MARGINS = 12


class _Labels(NumericAxisFormatter):
    def __init__(self, labels: list[str]) -> None:
        self.labels = labels

    def get_labels_for_ticks(self, ticks: object) -> list[str]:
        return self.labels


class Chart(Vertical):
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.plot = plot
        self.border_title = Content(printable(plot.title))

    def compose(self) -> ComposeResult:
        canvas = PlotWidget(allow_pan_and_zoom=False)
        canvas.can_focus = False
        yield canvas
        yield Static(classes="legend")

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._draw())

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)

    def on_canvas_resize(self) -> None:
        self._draw()
        self.query_one(PlotWidget).refresh(layout=True)  # Or it would keep its first size.

    def _draw(self) -> None:
        canvas = self.query_one(PlotWidget)
        canvas.margin_top = 0
        canvas.margin_bottom = 1
        canvas.margin_left = max(map(len, self.plot.up)) + 2
        canvas.clear()
        lines = list(zip(self.plot.series, cycle(_SYMBOLS), cycle(LINE_COLOURS[self.app.theme])))
        # The first series is drawn last, so that it lies on top.
        for series, _, colour in reversed(lines):
            canvas.plot(series.across, series.up, line_style=colour, hires_mode=HiResMode.BRAILLE)
        legend = []
        for number, (series, symbol, colour) in enumerate(lines if len(lines) > 1 else []):
            points = len(series.up)
            marked = slice(max(points - 1 - number, 0), None, -max(points // _SYMBOLS_A_LINE, 1))
            canvas.scatter(series.across[marked], series.up[marked], symbol, colour)
            legend.append(Content.styled(f"{symbol} {printable(series.name)}", colour))
        # The last label is centred on the end of the axis, and needs room to its right.
        overhang = len(self.plot.across[-1]) / 2
        canvas.set_xlimits(-0.03, 1 + overhang / max(self.size.width - _MARGINS - overhang, 10))
        canvas.set_ylimits(-0.02, 1.02)
        canvas.set_xticks(np.linspace(0, 1, len(self.plot.across)).tolist())
        canvas.set_yticks(np.linspace(0, 1, len(self.plot.up)).tolist())
        canvas.set_x_formatter(_Labels(list(self.plot.across)))
        canvas.set_y_formatter(_Labels(list(self.plot.up)))
        self.query_one(".legend", Static).update(Content("  ").join(legend))
