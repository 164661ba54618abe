"""Sentences on the screen."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from poolcast.files.text import printable
from poolcast.views.grid import MARK_SIGNS

_EMPHASES = {
    f"[▲{MARK_SIGNS['hit']}]\\d*": "$text-primary",
    MARK_SIGNS["near"]: "$text-accent",
    f"[▼{MARK_SIGNS['miss']}]\\d*": "$text-error",
    r"[<>]?[\d.]+% to win": "bold $text-primary",
    r"(?<=[Pp]ress )(Ctrl\+\w|Enter|\S)(?= |\.$)": "bold $text-accent",
}


def emphasised(lines: Sequence[str]) -> Content:
    """Users' text stays text. Marks, the chance to win and keys to press stand out."""
    content = Content(printable("\n".join(lines)))
    for pattern, style in _EMPHASES.items():
        content = content.highlight_regex(pattern, style=style)
    return content


class Lines(Static):
    """Plain text, which takes no room while there is none."""

    def __init__(self, classes: str) -> None:
        super().__init__(markup=False, classes=classes)
        self.display = False

    def say(self, lines: Sequence[str]) -> None:
        text = emphasised(lines)
        if text != self.content:
            self.update(text)
        self.display = bool(lines)
