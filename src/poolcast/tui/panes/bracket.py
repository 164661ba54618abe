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

_ON_CHANCES = "% is the chance of this very slot. Forecast adds up all ways into a round."


class BracketPane(Pane):
    TITLE = "Bracket"
    TERMS = {
        "Teams": "The likeliest team for each slot. The winner of each pair moves one column to the right, "
        "and a team that has lost is dimmed.",
        "Percentages": "The chance that this team fills this very slot. Without one, it is certain. "
        "A team may reach a round by several ways, as by winning its group or coming second, and Forecast adds "
        "them up. For the champion, the two agree.",
        "Numbers": "The goals in a match that has been played, with a penalty shoot-out's in brackets. "
        "For a tie of two matches, the goals in each.",
        PICKED: "Your entry takes this team to this round.",
    }

    def __init__(self) -> None:
        super().__init__()
        self._tree: Tree | None = None
        self._legend = Static(_ON_CHANCES, classes="legend")

    def suits(self, snapshot: Snapshot | None) -> bool:
        return snapshot is None or bool(snapshot.whole.knockouts)

    def compose(self) -> ComposeResult:
        card = VerticalScroll(Static(), classes="card")
        card.border_subtitle = f"{PICKED} your pick   2(4) goals and penalties"
        yield from (card, self._legend)

    def take_focus(self) -> None:
        self.query_one(VerticalScroll).focus()

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        forecast, mine = snapshot.forecast, snapshot.my_entry
        for chances in sharpening_chances(forecast, job.progress):
            if tree := bracket_tree(forecast.actual, chances, mine.picks if mine else {}):
                job.show(self._draw, tree)

    def _draw(self, tree: Tree) -> None:
        self._tree = tree
        card, is_open = self.query_one(VerticalScroll), bool(tree.champion.figure)
        card.border_title = "The likeliest bracket" if is_open else "The bracket"
        self._legend.display = is_open
        card.query_one(Static).update(drawn_bracket(tree, card.size - (2, 0)))

    def on_resize(self) -> None:
        if self._tree:
            self._draw(self._tree)
