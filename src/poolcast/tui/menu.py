"""A dialog that offers a list."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList

from poolcast.files.errors import InputError
from poolcast.files.text import fold, printable, squashed
from poolcast.tui.dialogs import Accept, Dialog
from poolcast.tui.widgets.table_layout import wrapped

_GAP = 2
_SCROLL_BAR = 2
_NARROWEST_DETAIL = 24


class MenuItem(NamedTuple):
    label: str
    value: Any
    detail: str = ""


def _prompt(item: MenuItem, indent: int, width: int) -> Content:
    """The detail wraps within its own column. It starts under a label that is too long for the other."""
    label = Content(printable(item.label))
    if not item.detail:
        return label
    margin = "\n" + " " * indent
    start = " " * (indent - label.cell_length) if label.cell_length + _GAP <= indent else margin
    detail = margin.join(wrapped(printable(item.detail), width - indent))
    return Content.assemble(label, start, (detail, "$text-muted"))


class Choose(Dialog):
    """A list that narrows as the user types. `typed` reads an answer that the list may not hold."""

    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
    ]

    def __init__(
        self,
        title: str,
        offers: Sequence[MenuItem],
        text: Sequence[str] = (),
        accept: Accept | None = None,
        typed: Callable[[str], MenuItem] | None = None,
        current: Any = None,
    ) -> None:
        super().__init__(title, text, accept)
        self._offers = self._shown = offers
        self._typed = typed
        self._current = current
        self._input = Input(placeholder="Type to narrow the list, or use ↑ ↓", compact=True, max_length=200)
        self._list = OptionList(compact=True, markup=False)
        self._list.can_focus = False
        self._listed_for: str | None = None

    def fields(self) -> ComposeResult:
        yield from (self._input, self._list)

    def on_mount(self) -> None:
        self._narrow()
        values = [offer.value for offer in self._shown]
        if self._current in values:
            self._list.highlighted = values.index(self._current)

    def _matching(self, text: str) -> list[MenuItem]:
        """What `text` is read as comes first, and then an exact match. Details count where no label does."""
        offers = [offer for offer in self._offers if squashed(text) in squashed(offer.label)]
        if not text:
            return offers
        offers = offers or [offer for offer in self._offers if squashed(text) in squashed(offer.detail)]
        offers.sort(key=lambda offer: fold(offer.label) != fold(text))
        with suppress(InputError):
            if self._typed:
                meant = self._typed(text)
                if listed := [offer for offer in self._offers if offer.value == meant.value]:
                    return [*listed, *(offer for offer in offers if offer not in listed)]
                # "5 Sep" is a day of its own, not a part of "15 Sep".
                part = re.compile(rf"(?<!\d){re.escape(squashed(text))}")
                return sorted(
                    [*offers, meant],
                    key=lambda offer: offer is not meant and not part.search(squashed(offer.label)),
                )
        return offers

    @on(Input.Changed)
    def _narrow(self) -> None:
        if (text := self._input.value.strip()) == self._listed_for:
            return
        self._listed_for = text
        self._shown = self._matching(text)
        self._list.set_options(self._prompts())
        self._list.highlighted = 0 if self._shown else None
        self._list.display = bool(self._shown)

    def _prompts(self) -> list[Content]:
        width = max(self._input.size.width or self.app.size.width, 2 * _NARROWEST_DETAIL) - _SCROLL_BAR
        longest = max((cell_len(offer.label) for offer in self._shown if offer.detail), default=0)
        return [
            _prompt(offer, min(longest + _GAP, width - _NARROWEST_DETAIL), width) for offer in self._shown
        ]

    def on_resize(self) -> None:
        self.call_after_refresh(self._wrap_again)

    def _wrap_again(self) -> None:
        for number, prompt in enumerate(self._prompts()):
            if prompt != self._list.get_option_at_index(number).prompt:
                self._list.replace_option_prompt_at_index(number, prompt)
        self._list.scroll_to_highlight()

    def action_move(self, by: int) -> None:
        """By rows, since the list's own paging needs a layout that a key just before may have outdated."""
        self._narrow()
        if (row := self._list.highlighted) is not None:
            # A single step wraps round; the list stops a page at its end.
            self._list.highlighted = (row + by) % len(self._shown) if abs(by) == 1 else row + by

    def answer(self) -> Any:
        self._narrow()
        if self._list.highlighted is not None:
            return self._shown[self._list.highlighted].value
        if self._typed and self._input.value.strip():
            return self._typed(self._input.value.strip()).value
        raise InputError("Nothing in the list matches.")
