"""The top line: what is open, and the date control."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from poolcast.actions.days import day_title
from poolcast.files.text import printable
from poolcast.store.snapshot import Snapshot


class Header(HorizontalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._title = Static(classes="title")
        self._day = Static(classes="day")

    def compose(self) -> ComposeResult:
        yield from (Static("Poolcast", classes="brand"), self._title, self._day)

    def show(self, snapshot: Snapshot) -> None:
        competition = "" if snapshot.whole.name in snapshot.title else f" · {snapshot.whole.name}"
        self._title.update(Content.assemble((printable(snapshot.title), "bold"), printable(competition)))
        day = "What if… (Esc leaves)" if snapshot.what_if else day_title(snapshot, snapshot.day)
        parts = {" ◀ ": "step_day(-1)", day: "choose_day", " ▶ ": "step_day(1)"}
        links = ((text, Style.from_meta({"@click": f"screen.{action}"})) for text, action in parts.items())
        self._day.update(Content.assemble(*links) if snapshot.days else Content(f" {day} "))
