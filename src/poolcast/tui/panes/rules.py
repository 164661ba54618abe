"""Rules: the rulebook in plain words, and which questions will decide the pool."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from poolcast.contest.describe import plain_words
from poolcast.files.text import printable
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job
from poolcast.tui.panes.base import NEEDS_A_CONTEST, Pane
from poolcast.views.deciders import deciders_grid
from poolcast.views.grid import chance_text
from poolcast.views.tournament import assumptions

Sections = Sequence[tuple[str, Sequence[str]]]


def sections_text(sections: Sections) -> Content:
    return Content("\n\n").join(
        Content.assemble(
            (printable(heading), "bold $text-secondary"),
            *(f"\n{printable(sentence)}" for sentence in sentences),
        )
        for heading, sentences in sections
    )


class RulesPane(Pane):
    TITLE = "Rules"
    TERMS = {
        "Rules": "What Poolcast understood of the rulebook. Check it against your organiser's rules.",
        "What will decide the pool": "Each question's share in the gaps between contestants. "
        "Spend your time on the largest.",
        "Editing": "In a pool, e opens a form and E the text. Or save the file in any editor: Poolcast reads it again.",
    }

    def compose(self) -> ComposeResult:
        card = VerticalScroll(Static(), classes="card")
        card.border_title = "The rules in plain words"
        yield card

    def take_focus(self) -> None:
        self.query_one(VerticalScroll).focus()

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        if not snapshot.has_contest:
            job.show(self._write, [(snapshot.whole.name, [NEEDS_A_CONTEST, *assumptions(snapshot.forecast)])])
            return
        rulebook = snapshot.rulebook
        where = (
            f"From {rulebook.path}"
            if snapshot.folder
            else "To change a number, press h and start a pool on it."
        )
        sections = [
            (f"{rulebook.rules.name}, on {snapshot.whole.name}", [where]),
            *plain_words(snapshot.contest),
        ]
        job.show(self._write, sections)
        job.progress("Weighing", 0.5)
        grid = deciders_grid(snapshot)
        job.show(
            self._write,
            [
                *sections,
                (grid.title, [f"{chance_text(share):>5}  {question}" for question, share in grid.rows]),
            ],
        )

    def _write(self, sections: Sections) -> None:
        self.query_one(Static).update(sections_text(sections))
