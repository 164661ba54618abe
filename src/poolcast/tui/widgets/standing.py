"""Where the user stands: a few lines, which fill in as their figures are worked out."""

from textual.content import Content
from textual.widgets import Static

from poolcast.files.text import printable
from poolcast.views.grid import MARK_SIGNS

_MARK_STYLES = {
    f"[▲{MARK_SIGNS['hit']}]\\d*": "$text-primary",
    MARK_SIGNS["near"]: "$text-accent",
    f"[▼{MARK_SIGNS['miss']}]\\d*": "$text-error",
    r"[<>]?[\d.]+% to win": "bold $text-primary",
}


class Standing(Static):
    def __init__(self) -> None:
        super().__init__(classes="card")
        self.border_title = "You"
        self._parts: dict[str, str] = {}

    def clear(self) -> None:
        self._parts = {}

    def say(self, **parts: str | None) -> None:
        """Any of place, chance, gap, luck and last_round."""
        self._parts |= {name: printable(text) for name, text in parts.items() if text}
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        """A wide screen has a panel of its own for the last round, and a line for each part."""
        if self.screen.has_class("wide"):
            layout = [["place"], ["chance"], ["gap"], ["luck"]]
        else:
            layout = [["place", "chance"], ["gap", "luck"], ["last_round"]]
        lines = ("   ".join(self._parts[name] for name in names if name in self._parts) for names in layout)
        content = Content("\n".join(filter(None, lines))).stylize(
            "bold", 0, len(self._parts.get("place", ""))
        )
        for pattern, style in _MARK_STYLES.items():
            content = content.highlight_regex(pattern, style=style)
        self.update(content)
