"""The rules form's rows on screen."""

from collections.abc import Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Label, OptionList, Select

from poolcast.contest.writing.rows import SEPARATOR, RowOption, RuleRow, Value
from poolcast.files.errors import InputError
from poolcast.files.text import printable
from poolcast.tui.dialogs import Dialog

_TICKED = "✓"
_CLEAR = "□"


class TickBox(Checkbox):
    """An empty box is empty, and not only of another colour."""

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return _TICKED if self.value else _CLEAR

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """A long label wraps, where Textual's own keeps to one line."""
        return Widget.get_content_height(self, container, viewport, width)


class _Entry(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """The form gets the first look at a space."""
        return key != "space" and super().check_consume_key(key, character)


class ChooseSeveral(Dialog):
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        Binding("space", "tick", "Tick"),
        Binding("a", "all", "All or none"),
        Binding("ctrl+s", "submit", "Save"),
    ]

    def __init__(self, title: str, choices: Sequence[RowOption], chosen: Sequence[str]) -> None:
        super().__init__(title, ["Press space to tick one, and a for all or none."], ok="OK (Ctrl+S)")
        self._choices = choices
        self._ticked = set(chosen)
        self._list = OptionList(*map(self._prompt, choices), compact=True)

    def fields(self) -> ComposeResult:
        yield self._list

    def _prompt(self, choice: RowOption) -> Content:
        box = (_TICKED, "$text-primary") if choice.value in self._ticked else (_CLEAR, "$text-muted")
        return Content.assemble(box, f" {printable(choice.label)}")

    def _toggle(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            self._ticked ^= {self._choices[number].value}
            self._list.replace_option_prompt_at_index(number, self._prompt(self._choices[number]))

    def action_tick(self) -> None:
        self._toggle([self._list.highlighted or 0])

    def action_all(self) -> None:
        ticked = [number for number, choice in enumerate(self._choices) if choice.value in self._ticked]
        self._toggle(ticked or range(len(self._choices)))

    def answer(self) -> str:
        if not self._ticked:
            raise InputError("Tick at least one.")
        return SEPARATOR.join(choice.value for choice in self._choices if choice.value in self._ticked)


class RuleInput(HorizontalGroup):
    class Changed(Message):
        pass

    def __init__(self, row: RuleRow, value: Value) -> None:
        super().__init__(classes=f"{row.kind} under" if row.under and row.kind != "amount" else row.kind)
        self.row = row
        self._typed = row.suggestion or "" if value is None else value
        label = Content(printable(row.label))
        self._tick = None if row.suggestion is None else TickBox(label, value is not None, compact=True)
        self._label = self._tick or Label(label)
        self._control = self._made_control()
        if self._control:
            self._control.display = value is not None

    def _made_control(self) -> Input | Select[str] | Button | None:
        match self.row.kind:
            case "number" | "amount" | "text":
                return _Entry(printable(self._typed), compact=True, max_length=100)
            case "choice":
                options = [(Content(printable(label)), value) for label, value in self.row.choices]
                return Select(options, value=self._typed, allow_blank=False, compact=True)
            case "several":
                return Button(self._count_text(), compact=True)
        return None

    def _count_text(self) -> str:
        chosen = len(self._typed.splitlines())
        return "All…" if chosen == len(self.row.choices) else f"{chosen} chosen…"

    def compose(self) -> ComposeResult:
        yield self._label
        if self._control:
            yield self._control

    @property
    def value(self) -> Value:
        if self._tick and not self._tick.value:
            return None
        return str(self._control.value) if isinstance(self._control, Input | Select) else self._typed

    def take_focus(self) -> None:
        self.screen.set_focus(self._control if self._control and self._control.display else self._tick)

    def toggle(self) -> None:
        """At once, so that the next key already reaches the value."""
        if self._tick:
            self._tick.toggle()
            self._show_value()
            self.take_focus()

    @on(Checkbox.Changed)
    def _show_value(self) -> None:
        if self._control:
            self._control.display = self.value is not None
        self.post_message(self.Changed())

    @property
    def is_ticked_by_space(self) -> bool:
        """Not while an amount such as 200 kr is being typed."""
        control = self._control
        if self.row.kind == "amount" and isinstance(control, Input) and control.has_focus:
            return not control.value or not control.selection.is_empty
        return self._tick is not None

    @on(Input.Changed)
    @on(Select.Changed)
    def _typed_in(self) -> None:
        self.post_message(self.Changed())

    @on(Button.Pressed)
    def _choose_several(self) -> None:
        def chosen(answer: str | None) -> None:
            if answer and isinstance(self._control, Button):
                self._typed = answer
                self._control.label = self._count_text()
                self.post_message(self.Changed())

        self.app.push_screen(
            ChooseSeveral(self.row.label, self.row.choices, self._typed.splitlines()), chosen
        )
