"""A line of titles, one of which is active."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widgets import Static


class TabBar(Static):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        number: int
        """From 0."""

    def __init__(self, active_style: str, classes: str) -> None:
        super().__init__(classes=classes)
        self._active_style = active_style
        self._shown: tuple[Sequence[str], int] | None = None
        self.auto_links = False

    def show(self, titles: Sequence[str], active: int) -> None:
        if self._shown == (titles, active):
            return
        self._shown = titles, active
        self.display = len(titles) > 1
        self.update(
            Content("").join(
                Content.styled(
                    f" {title} ", self._active_style if number == active else "$text-muted"
                ).stylize(Style.from_meta({"@click": f"choose({number})"}))
                for number, title in enumerate(titles)
            )
        )

    def action_choose(self, number: int) -> None:
        self.post_message(self.Clicked(number))
