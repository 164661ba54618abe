"""Questions to the user. An answer is checked off the interface's thread, and a fault shows in place."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Button, Input, OptionList, Static, TextArea

from poolcast.files.errors import OUT_OF_MEMORY, InputError
from poolcast.files.text import printable
from poolcast.forecast.progress import Progress, Stopped
from poolcast.tui.jobs import WRITING, AppWithJobs, Job
from poolcast.tui.widgets.lines import Lines, emphasised
from poolcast.tui.widgets.panel import Page, Panel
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
        self, title: str, text: Sequence[str] = (), accept: Accept | None = None, ok: str = "OK"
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

    def buttons(self) -> ComposeResult:
        yield Button("Cancel", id="cancel", compact=True)
        yield Button(self._ok, id="ok", variant="primary", compact=True)

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="box") as box:
            box.border_title = Content(printable(self._title))
            if self._text:
                yield VerticalScroll(Static(emphasised(self._text)), classes="text")
            yield from self.fields()
            yield self._faults
            with HorizontalGroup(classes="buttons"):
                yield from self.buttons()

    @on(Button.Pressed, "#cancel")
    def _cancel_pressed(self) -> None:
        """Textual calls the very function that `on` marks, and would pass over a subclass's `action_cancel`."""
        self.action_cancel()

    def action_cancel(self) -> None:
        self.close_with(None)

    def close_with(self, outcome: object) -> None:
        """Unless an answer is being worked on."""
        if not self._busy:
            self._busy = True  # Keys that are already on their way must not close it a second time.
            self.dismiss(outcome)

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


class Working(Dialog):
    """A short wait between two dialogs. It closes by itself, with what the work gives."""

    def __init__(self, title: str, work: Callable[[], object]) -> None:
        super().__init__(title, (), lambda _: work())

    def buttons(self) -> ComposeResult:
        yield Button("Cancel", id="cancel", compact=True)

    def on_mount(self) -> None:
        self.action_submit()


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

    def __init__(self, title: str, grid: Grid, accept: Accept | None = None, ok: str = "OK") -> None:
        super().__init__(title, grid.notes, accept, ok)
        self._page = Page(replace(grid, notes=()))

    def fields(self) -> ComposeResult:
        yield Panel("preview")

    def on_mount(self) -> None:
        self.query_one(Panel).show(self._page)


class TableNotice(Preview, Notice):
    AUTO_FOCUS = "GridTable"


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


class Editing(Dialog):
    """An answer that takes a while to give, so that throwing it away takes a second cancellation."""

    def __init__(self, title: str, text: Sequence[str], accept: Accept, saved: object) -> None:
        super().__init__(title, text, accept, "OK (Ctrl+S)")
        self._expendable = saved

    def action_cancel(self) -> None:
        if self._busy or self.answer() == self._expendable:
            super().action_cancel()
        else:
            self._expendable = self.answer()
            self._faults.say(["Cancel again to throw away your changes."])


class Compose(Editing):
    """Several lines of text."""

    BINDINGS = [Binding("ctrl+s", "submit", "Save", priority=True)]

    def __init__(
        self, title: str, text: Sequence[str], accept: Accept, value: str, numbered: bool = False
    ) -> None:
        super().__init__(title, text, accept, printable(value))
        self._area = TextArea(
            printable(value), compact=True, show_line_numbers=numbered, soft_wrap=not numbered
        )

    def fields(self) -> ComposeResult:
        yield self._area

    def answer(self) -> str:
        return self._area.text
