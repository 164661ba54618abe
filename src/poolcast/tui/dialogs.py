"""Questions to the user. An answer is checked off the interface's thread, and a fault shows in place."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Button, Input, OptionList, Static, TextArea

from poolcast.files.errors import InputError
from poolcast.files.text import fold, printable, squashed
from poolcast.tui.jobs import WRITING, Job
from poolcast.tui.widgets.panel import Lines, Page, Panel

if TYPE_CHECKING:
    from poolcast.tui.app import Poolcast
    from poolcast.views.grid import Grid

Accept = Callable[[Any], Any]
_MOST_FAULTS = 200


def fault_lines(error: Exception) -> list[str]:
    if isinstance(error, InputError):
        more = len(error.faults) - _MOST_FAULTS
        return [*map(str, error.faults[:_MOST_FAULTS]), *[f"… and {more} more."] * (more > 0)]
    return ["This is a fault in Poolcast, not in your files.", f"{type(error).__name__}: {error}"]


class Dialog(ModalScreen[Any]):
    """Closes with None if cancelled, or else with what `accept` makes of the answer.

    `accept` runs in turn with every other write, and raises InputError to have the answer mended.
    """

    BINDINGS = [Binding("escape", "cancel", "Cancel")]
    AUTO_FOCUS = "Input, TextArea, #ok"

    def __init__(
        self, title: str, text: Sequence[str | Content] = (), accept: Accept | None = None, ok: str = "OK"
    ) -> None:
        super().__init__()
        self._title, self._text, self._accept, self._ok = title, text, accept, ok
        self._faults, self._busy = Lines("faults"), False

    def fields(self) -> ComposeResult:
        yield from ()

    def answer(self) -> Any:
        return True

    def may_cancel(self) -> bool:
        return True

    def buttons(self) -> ComposeResult:
        yield Button("Cancel", id="cancel", compact=True)
        yield Button(self._ok, id="ok", variant="primary", compact=True)

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="box") as box:
            box.border_title = Content(printable(self._title))
            if self._text:
                lines = (Content(printable(line)) if isinstance(line, str) else line for line in self._text)
                yield VerticalScroll(Static(Content("\n").join(lines)), classes="text")
            yield from self.fields()
            yield self._faults
            with HorizontalGroup(classes="buttons"):
                yield from self.buttons()

    @on(Button.Pressed, "#cancel")
    def action_cancel(self) -> None:
        if not self._busy and self.may_cancel():
            self.dismiss(None)

    @on(Button.Pressed, "#ok")
    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def action_submit(self) -> None:
        if self._busy:
            return
        try:
            answer, accept = self.answer(), self._accept
        except InputError as error:
            self._refuse(error)
            return
        self._busy = True
        if accept:

            def work(job: Job) -> None:
                accepted = accept(answer)
                job.show(self.dismiss, answer if accepted is None else accepted)

            self.query_one(".box").border_subtitle = "Working…"
            cast("Poolcast", self.app).jobs.start(self, WRITING, work, self._refuse)
        else:
            self.dismiss(answer)

    def _refuse(self, error: Exception) -> None:
        self._busy, self.query_one(".box").border_subtitle = False, ""
        self._faults.say(fault_lines(error))


class Notice(Dialog):
    AUTO_FOCUS = ".text"
    BINDINGS = [Binding("enter,q,question_mark", "submit", "Close")]

    def buttons(self) -> ComposeResult:
        yield Button("Close", id="ok", variant="primary", compact=True)


class Preview(Dialog):
    """A table to approve, under its notes."""

    def __init__(self, title: str, grid: "Grid", accept: Accept, ok: str) -> None:
        super().__init__(title, grid.notes, accept, ok)
        self._page = Page(replace(grid, notes=()))

    def fields(self) -> ComposeResult:
        yield Panel("preview")

    def on_mount(self) -> None:
        self.query_one(Panel).show(self._page)


class Ask(Dialog):
    def __init__(
        self, title: str, text: Sequence[str], accept: Accept | None = None, value: str = ""
    ) -> None:
        super().__init__(title, text, accept)
        self._input = Input(value, compact=True, max_length=1000)

    def fields(self) -> ComposeResult:
        yield self._input

    def answer(self) -> Any:
        if not (text := self._input.value.strip()):
            raise InputError("Type an answer, or press Escape.")
        return text


class _Paths(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        with suppress(OSError, ValueError, RuntimeError):
            typed = Path(f"{value}_").expanduser()
            start = typed.name[:-1]
            names = (
                own.name
                for own in typed.parent.iterdir()
                if own.name.startswith(start) and own.name[0] != "."
            )
            return value + printable(min(names))[len(start) :]
        return None


class AskPath(Ask):
    def on_mount(self) -> None:
        self._input.suggester = _Paths()

    def answer(self) -> Path:
        # A file that is dragged into a terminal arrives in quotes, or with its spaces escaped.
        path = Path(super().answer().strip("'\"").replace("\\ ", " "))
        return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path


class Compose(Dialog):
    """Several lines of text."""

    BINDINGS = [Binding("ctrl+s", "submit", "Save", priority=True)]

    def __init__(
        self, title: str, text: Sequence[str], accept: Accept, value: str, numbered: bool = False
    ) -> None:
        super().__init__(title, text, accept, "OK (Ctrl+S)")
        self._kept = printable(value)
        self._area = TextArea(
            printable(value), compact=True, show_line_numbers=numbered, soft_wrap=not numbered
        )

    def fields(self) -> ComposeResult:
        yield self._area

    def answer(self) -> str:
        return self._area.text

    def may_cancel(self) -> bool:
        unchanged, self._kept = self._area.text == self._kept, self._area.text
        self._faults.say(["Cancel again to throw away what you typed."])
        return unchanged


class Offer(NamedTuple):
    label: str
    value: Any
    detail: str = ""


class Choose(Dialog):
    """A list that narrows as the user types. `typed` reads an answer that the list may not hold."""

    BINDINGS = [Binding(key, f"move('{move}')", show=False) for key, move in (
        ("up", "cursor_up"), ("down", "cursor_down"), ("pageup", "page_up"), ("pagedown", "page_down")
    )]  # fmt: skip

    def __init__(
        self,
        title: str,
        offers: Sequence[Offer],
        text: Sequence[str] = (),
        accept: Accept | None = None,
        typed: Callable[[str], Offer] | None = None,
        current: Any = None,
    ) -> None:
        super().__init__(title, text, accept)
        self._offers, self._shown, self._typed, self._current = offers, offers, typed, current
        self._input = Input(placeholder="Type to narrow the list, or use ↑ ↓", compact=True, max_length=200)
        self._list = OptionList(compact=True, markup=False)
        self._list.can_focus = False
        self._listed_for: str | None = None

    def fields(self) -> ComposeResult:
        yield from (self._input, self._list)

    def on_mount(self) -> None:
        self._narrow()
        self._list.highlighted = next(
            (n for n, own in enumerate(self._shown) if own.value == self._current), 0
        )

    @on(Input.Changed)
    def _narrow(self) -> None:
        if (text := self._input.value.strip()) == self._listed_for:
            return
        self._listed_for, wanted = text, fold(text)
        shown = [own for own in self._offers if squashed(text) in squashed(own.label)]
        shown.sort(key=lambda own: bool(wanted) and fold(own.label) != wanted)
        with suppress(InputError):
            if self._typed and text:
                meant = self._typed(text)
                listed = [own for own in self._offers if own.value == meant.value]
                shown = [*listed, *(own for own in shown if own not in listed), *([] if listed else [meant])]
        self._shown, width = shown, max((len(own.label) for own in shown), default=0)
        self._list.set_options(
            Content.assemble(printable(own.label).ljust(width + 2), (printable(own.detail), "dim"))
            for own in shown
        )
        self._list.highlighted, self._list.display = 0 if shown else None, bool(shown)

    def action_move(self, move: str) -> None:
        self._narrow()
        getattr(self._list, f"action_{move}")()

    def answer(self) -> Any:
        self._narrow()
        if self._list.highlighted is not None:
            return self._shown[self._list.highlighted].value
        if self._typed and self._input.value.strip():
            return self._typed(self._input.value.strip()).value
        raise InputError("Nothing in the list matches.")
