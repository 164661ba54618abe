"""Where the user stands: a few lines, which fill in as their figures are worked out."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Digits, Static

from poolcast.tui.widgets.lines import emphasised


class Standing(HorizontalGroup):
    def __init__(self) -> None:
        super().__init__(classes="card")
        self.border_title = "You"
        self._parts: dict[str, str] = {}
        self._digits = Digits()
        self._large_chance = VerticalGroup(self._digits, Static("to win"), classes="chance")
        self._text = Static(classes="lines")

    def compose(self) -> ComposeResult:
        yield from (self._large_chance, self._text)

    def clear(self) -> None:
        self._parts = {}

    def say(self, **parts: str | None) -> None:
        """Any of place, chance, gap, luck and last_round."""
        self._parts |= {name: text for name, text in parts.items() if text}
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        """A wide screen has a panel of its own for the last round, and a tall one too has room for large figures."""
        parts, is_wide = dict(self._parts), self.screen.has_class("wide")
        self._large_chance.display = is_wide and self.screen.has_class("tall") and "chance" in parts
        if chance := parts.pop("chance", None):
            self._digits.update(chance)
            if not self._large_chance.display:
                parts["chance"] = f"{chance} to win"
        layout = (
            [["place", "chance"], ["gap"], ["luck"]]
            if is_wide
            else [["place", "chance"], ["gap", "luck"], ["last_round"]]
        )
        lines = ("   ".join(parts[name] for name in names if name in parts) for names in layout)
        self._text.update(
            emphasised(list(filter(None, lines))).stylize("bold", 0, len(parts.get("place", "")))
        )
        self.refresh(layout=True)
