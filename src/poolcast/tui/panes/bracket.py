"""Bracket: the likeliest way for the knockouts to go."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from poolcast.forecast.chances import sharpening_chances
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job
from poolcast.tui.panes.base import Pane
from poolcast.tui.widgets.bracket import PICKED, drawn_bracket
from poolcast.views.bracket import Tree, bracket_tree


class BracketPane(Pane):
    TITLE = "Bracket"
    TERMS = {
        "Teams": "The likeliest team for each seat. The winner of each pair moves one column to the right.",
        "Percentages": "The chance that this team sits in this very seat. Without one, it is certain. "
        "A team may reach a round by several ways, as by winning its group or coming second, and Forecast adds "
        "them up. For the champion, the two agree.",
        "Numbers": "The goals in a match that has been played, with a shoot-out's in brackets. "
        "For a tie of two legs, both legs' goals.",
        PICKED: "Your entry takes this team to this round.",
    }

    _tree: Tree | None = None

    def suits(self, snapshot: Snapshot | None) -> bool:
        return snapshot is None or bool(snapshot.whole.knockouts)

    def compose(self) -> ComposeResult:
        card = VerticalScroll(Static(), classes="card")
        card.border_title = "The likeliest bracket"
        card.border_subtitle = f"{PICKED} your pick   2 (4) goals and penalties"
        yield card
        yield Static(
            "% is for this very seat. Forecast adds a round's seats, so it may say more.", classes="legend"
        )

    def take_focus(self) -> None:
        self.query_one(VerticalScroll).focus()

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        forecast, mine = snapshot.forecast, snapshot.my_entry
        for chances in sharpening_chances(forecast, job.progress):
            if tree := bracket_tree(forecast.actual, chances, mine.picks if mine else {}):
                job.show(self._draw, tree)

    def _draw(self, tree: Tree) -> None:
        self._tree = tree
        self.query_one(".card Static", Static).update(
            drawn_bracket(tree, self.query_one(VerticalScroll).size - (1, 0))
        )

    def on_resize(self) -> None:
        if self._tree:
            self._draw(self._tree)
