"""The top line: what is open, the date control, and the progress of long work."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from poolcast.actions.days import day_title
from poolcast.files.text import printable
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import Job

_BAR = 5


class Header(HorizontalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._title = Static("Poolcast", markup=False, classes="title")
        self._progress, self._day = Static(markup=False, classes="progress"), Static(classes="day")

    def compose(self) -> ComposeResult:
        yield from (self._title, self._progress, self._day)

    def show(self, snapshot: Snapshot) -> None:
        self._title.update(printable(f"{snapshot.title} · Poolcast"))
        day = "What if… (Esc leaves)" if snapshot.what_if else day_title(snapshot, snapshot.options.as_of)
        parts = {" ◀ ": "step_day(-1)", day: "choose_day", " ▶ ": "step_day(1)"}
        links = ((text, Style.from_meta({"@click": f"screen.{action}"})) for text, action in parts.items())
        self._day.update(Content.assemble(*links) if snapshot.days else Content(f" {day} "))

    def show_progress(self, jobs: Sequence[Job]) -> None:
        text = ""
        if job := next((own for own in reversed(jobs) if not own.dropped), None):
            done = round(_BAR * job.share)
            text = f" {job.doing[:18]} {'▰' * done}{'▱' * (_BAR - done)} "
        if text != self._progress.content:
            self._progress.update(text)
