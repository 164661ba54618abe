"""A short wait between two dialogs."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Button

from poolcast.tui.dialogs import Dialog


class Working(Dialog):
    """Closes by itself, with what the work gives."""

    def __init__(self, title: str, work: Callable[[], object]) -> None:
        super().__init__(title, (), lambda _: work())

    def buttons(self) -> ComposeResult:
        yield Button("Cancel", id="cancel", compact=True)

    def on_mount(self) -> None:
        self.action_submit()
