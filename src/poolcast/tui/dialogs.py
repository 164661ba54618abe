"""Questions to the user. An answer is checked off the interface's thread, and a fault shows in place."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Button, Input, OptionList, Static, TextArea

from poolcast.files.errors import OUT_OF_MEMORY, InputError
from poolcast.files.text import fold, printable, squashed
from poolcast.forecast.progress import Progress, Stopped
from poolcast.tui.jobs import WRITING, AppWithJobs, Job
from poolcast.tui.widgets.panel import Lines, Page, Panel
from poolcast.views.grid import Grid

Accept = Callable[[Any], Any]
_MOST_FAULTS = 200


def fault_lines(error: Exception) -> list[str]:
    if isinstance(error, InputError):
        return error.lines(_MOST_FAULTS)
    if isinstance(error, MemoryError):
        return [OUT_OF_MEMORY]
    return ["This is a fault in Poolcast, not in your files.", f"{type(error).__name__}: {error}"]


class Dialog(ModalScreen[Any]):
    """Closes with None if cancelled, or else with what `accept` makes of the answer.

    `accept` runs in turn with every other write, and raises InputError to have the answer mended.
    """

    app: AppWithJobs
    BINDINGS = [Binding("escape", "cancel", "Cancel")]
    AUTO_FOCUS = "Input, TextArea, #ok"

    def __init__(
        self, title: str, text: Sequence[str | Content] = (), accept: Accept | None = None, ok: str = "OK"
    ) -> None:
        super().__init__()
        self._title = title
        self._text = text
        self._accept = accept
        self._ok = ok
        self._faults = Lines("faults")
        self._busy = False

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
            self._busy = True  # Keys that are already on their way must not close it a second time.
            self.dismiss(None)

    @on(Button.Pressed, "#ok")
    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def action_submit(self) -> None:
        if self._busy:
            return
        try:
            answer = self.answer()
        except InputError as error:
            self._refuse(error)
            return
        self._busy = True
        if accept := self._accept:

            def work(job: Job) -> None:
                accepted = accept(answer)
                job.show(self.dismiss, answer if accepted is None else accepted)

            self._say_doing("Working…")
            self.app.jobs.start(self, WRITING, work, self._refuse)
        else:
            self.dismiss(answer)

    def _say_doing(self, text: str) -> None:
        self.query_one(".box").border_subtitle = Content(printable(text))

    def _refuse(self, error: Exception) -> None:
        self._busy = False
        self._say_doing("")
        self._faults.say(fault_lines(error))


class Notice(Dialog):
    AUTO_FOCUS = ".text"
    BINDINGS = [Binding("enter,q,question_mark", "submit", "Close")]

    def buttons(self) -> ComposeResult:
        yield Button("Close", id="ok", variant="primary", compact=True)


class LongWork(Dialog):
    """Asks before work that takes a while, and shows its progress. Escape stops it."""

    def __init__(self, title: str, text: Sequence[str], work: Callable[[Progress], object], ok: str) -> None:
        super().__init__(title, text, lambda _: work(self._report), ok)
        self._is_stopped = False

    def _report(self, doing: str, share: float) -> None:
        if self._is_stopped:
            raise Stopped
        self.call_later(self._say_doing, f"{doing}: {share:.0%}")

    def action_cancel(self) -> None:
        self._is_stopped = True
        super().action_cancel()

    def _refuse(self, error: Exception) -> None:
        if isinstance(error, Stopped):
            self.dismiss(None)
        else:
            super()._refuse(error)


class Preview(Dialog):
    """A table to approve, under its notes."""

    def __init__(self, title: str, grid: Grid, accept: Accept, ok: str) -> None:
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
            names = [path.name for path in typed.parent.iterdir() if not path.name.startswith(".")]
            return value + printable(min(name for name in names if name.startswith(start)))[len(start) :]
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
        unchanged = self._area.text == self._kept
        self._kept = self._area.text
        self._faults.say(["Cancel again to throw away what you typed."])
        return unchanged


class MenuItem(NamedTuple):
    label: str
    value: Any
    detail: str = ""


def two_columns(label: str, detail: str, label_width: int) -> Content:
    return Content.assemble(printable(label).ljust(label_width + 2), (printable(detail), "$text-muted"))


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
        """What `text` is read as comes first, and then an exact match."""
        offers = [offer for offer in self._offers if squashed(text) in squashed(offer.label)]
        if not text:
            return offers
        offers.sort(key=lambda offer: fold(offer.label) != fold(text))
        with suppress(InputError):
            if self._typed:
                meant = self._typed(text)
                if listed := [offer for offer in self._offers if offer.value == meant.value]:
                    return [*listed, *(offer for offer in offers if offer not in listed)]
                return [*offers, meant]
        return offers

    @on(Input.Changed)
    def _narrow(self) -> None:
        if (text := self._input.value.strip()) == self._listed_for:
            return
        self._listed_for = text
        self._shown = self._matching(text)
        width = max((len(offer.label) for offer in self._shown), default=0)
        self._list.set_options(two_columns(offer.label, offer.detail, width) for offer in self._shown)
        self._list.highlighted = 0 if self._shown else None
        self._list.display = bool(self._shown)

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
