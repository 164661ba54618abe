"""The rules form, with the plain-words reading beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Input, OptionList, Static

from poolcast.contest.writing.form import RulesForm
from poolcast.contest.writing.rows import Values
from poolcast.files.text import printable
from poolcast.tui.dialogs import Accept, Editing, fault_lines
from poolcast.tui.jobs import Job
from poolcast.tui.rules.fields import RuleInput

_LANE = "rules form"

Sections = Sequence[tuple[str, Sequence[str]]]


def _section_text(heading: str, sentences: Sequence[str]) -> Content:
    return Content.assemble(
        (printable(heading), "bold $text-secondary"), *(f"\n{printable(sentence)}" for sentence in sentences)
    )


class AsText(NamedTuple):
    """The user would rather go on in the editor."""

    text: str


class _Rows(VerticalScroll, can_focus=False):
    """The arrow keys move between its rows."""


class RulesFormDialog(Editing):
    """`accept` gets the rulebook's text."""

    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("ctrl+s", "submit", "Save"),
        Binding("f2", "as_text", "As text"),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("enter", "next_row", show=False, priority=True),
        Binding("space", "tick", show=False, priority=True),
        Binding("pageup", "read(-1)", show=False, priority=True),
        Binding("pagedown", "read(1)", show=False, priority=True),
    ]

    def __init__(
        self,
        title: str,
        form: RulesForm,
        accept: Accept,
        notes: Sequence[str] = (),
        values: Values | None = None,
    ) -> None:
        super().__init__(title, (), self._accepted, form.values)
        self._form = form
        self._accept_text = accept
        self._notes: Sections = [("About this preset", notes)] if notes else []
        self._fields = {
            row.id: RuleInput(row, (values or form.values)[row.id])
            for section in form.sections
            for row in section.rows
        }
        self._read: Values | None = None
        self._sections: Sections = ()
        self._wants_text = False
        self._reading = VerticalScroll(classes="reading", can_focus=False)

    def fields(self) -> ComposeResult:
        with Horizontal(classes="beside-each-other"):
            with _Rows():
                for section in self._form.sections:
                    yield Static(Content(printable(section.title)), classes="heading")
                    yield from (self._fields[row.id] for row in section.rows)
            yield self._reading

    def buttons(self) -> ComposeResult:
        yield Static("↑↓ Move  space Tick  PgDn Read on", classes="hint")
        yield Button("Text (F2)", id="as-text", compact=True)
        yield from super().buttons()

    def on_mount(self) -> None:
        self._read_again()
        next(iter(self._fields.values())).take_focus()

    def answer(self) -> Values:
        return {name: field.value for name, field in self._fields.items()}

    def _accepted(self, values: Values) -> object:
        wants_text, self._wants_text = self._wants_text, False
        text = self._form.filled(values).text
        return AsText(text) if wants_text else self._accept_text(text) or text

    @on(Button.Pressed, "#as-text")
    def action_as_text(self) -> None:
        if not self._busy:
            self._wants_text = True
            self.action_submit()

    @on(RuleInput.Changed)
    def _read_again(self) -> None:
        if (values := self.answer()) == self._read:
            return
        self._read = values
        applying = self._form.applying(values)
        for name, field in self._fields.items():
            field.display = name in applying

        def work(job: Job) -> None:
            job.show(self._show, self._form.filled(values).reading)

        self.app.jobs.start(self, _LANE, work, lambda error: self._faults.say(fault_lines(error)))

    async def _write(self, sections: Sections, changed: int | None) -> None:
        blocks = [Static(_section_text(*section)) for section in sections]
        async with self._reading.batch():
            await self._reading.remove_children()
            await self._reading.mount_all(blocks)
        if changed is not None:
            self.call_after_refresh(blocks[changed].scroll_visible, animate=False)

    def _show(self, reading: Sections) -> None:
        """It scrolls to the first part that has changed."""
        self._faults.say([])
        sections = [*self._notes, *reading]
        changed = (number for number, section in enumerate(sections) if section not in self._sections)
        self.call_next(self._write, sections, next(changed, None))
        self._sections = sections

    def _focused_field(self) -> RuleInput | None:
        holders = self.focused.ancestors if self.focused else ()
        return next((holder for holder in holders if isinstance(holder, RuleInput)), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An open list keeps its own keys. These have priority, so that fast typing reaches the right row."""
        if action == "tick":
            field = self._focused_field()
            return bool(field and field.is_ticked_by_space)
        if action == "next_row":
            return isinstance(self.focused, Input)
        return action not in ("move", "read") or not isinstance(self.focused, OptionList)

    def action_next_row(self) -> None:
        self.action_move(1)

    def action_tick(self) -> None:
        if field := self._focused_field():
            field.toggle()

    def action_move(self, by: int) -> None:
        self._read_again()
        shown = [field for field in self._fields.values() if field.display]
        current = self._focused_field()
        number = (shown.index(current) + by) % len(shown) if current in shown else 0
        shown[number].take_focus()
        if not number:
            self.query_one(_Rows).scroll_home(animate=False)

    def action_read(self, by: int) -> None:
        self._reading.scroll_relative(y=by * (self._reading.size.height - 1), animate=False)
