"""The rulebook's YAML, highlighted and indented as it is typed."""

import re

from textual.binding import Binding
from textual.widgets import TextArea

from poolcast.files.errors import InputError
from poolcast.files.text import printable
from poolcast.tui.dialogs import Accept, Compose
from poolcast.tui.themes import syntax_colours

_STEP = 2


def next_indent(line: str) -> int:
    """For the line after this one: deeper after a key that awaits its settings."""
    code = re.sub(r"(^|\s)#.*", "", line).rstrip()
    if code.endswith(":"):
        return len(code) - len(code.lstrip(" -")) + _STEP
    return len(line) - len(line.lstrip(" "))


class YamlArea(TextArea):
    BINDINGS = [Binding("enter", "new_line", show=False, priority=True)]

    def action_new_line(self) -> None:
        row, column = min(self.selection)
        self.replace(
            "\n" + " " * next_indent(self.document[row][:column]),
            *self.selection,
            maintain_selection_offset=False,
        )


class RulesEditor(Compose):
    BINDINGS = [Binding("escape", "cancel", "Cancel", priority=True)]

    def __init__(self, text: str, accept: Accept, saved: str) -> None:
        """`saved` is what a cancellation goes back to."""
        super().__init__("The rulebook", (), accept, saved)
        self._area = YamlArea(
            printable(text),
            language="yaml",
            compact=True,
            show_line_numbers=True,
            tab_behavior="indent",
        )
        self._area.indent_width = _STEP

    def on_mount(self) -> None:
        self._area.register_theme(colours := syntax_colours(self.app.current_theme))
        self._area.theme = colours.name

    def _refuse(self, error: Exception) -> None:
        super()._refuse(error)
        lines = (
            [fault.line for fault in error.faults if fault.line and not fault.file]
            if isinstance(error, InputError)
            else []
        )
        if lines:
            row = min(lines[0], self._area.document.line_count) - 1
            self._area.move_cursor((row, len(self._area.document[row])), center=True)
            self._area.focus()
