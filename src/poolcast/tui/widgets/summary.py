"""What an entry is worth: the expected score with its histogram, and the chance to win."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Sparkline, Static

from poolcast.contest.scorer import Points
from poolcast.views.charts import histogram


class Summary(HorizontalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._score = Static(markup=False, classes="score")
        self._chance = Static(markup=False, classes="win-chance")
        self._low = Static(classes="end")
        self._bars = Sparkline()
        self._high = Static(classes="end")
        self.display = False

    def compose(self) -> ComposeResult:
        yield from (VerticalGroup(self._score, self._chance), self._low, self._bars, self._high)

    def show(self, score: str, totals: Points) -> None:
        self._bars.data, low, high = histogram(totals, 40 if self.screen.has_class("wide") else 10)
        self._score.update(score)
        self.set_class(low == high, "certain")
        self._low.update(f"{low:.4g}")
        self._high.update(f"{high:.4g}")
        self.show_chance("Chance to win: working it out…")
        self.display = True

    def show_chance(self, sentence: str) -> None:
        self._chance.update(sentence)
