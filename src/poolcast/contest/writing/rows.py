"""The rows of the rules form. Each shows one value of a rulebook, and writes it back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from poolcast.contest.writing.editable import EditableRulebook
from poolcast.files.editing import YamlMapping, put, value_at
from poolcast.files.errors import InputError
from poolcast.files.values import parse_number

Value = str | None
"""As typed or chosen. None where a tick box is clear."""
Values = Mapping[str, Value]
"""By the row's id."""
SEPARATOR = "\n"
"""Between the items of a row that holds several."""


class RowOption(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True)
class RuleRow:
    id: str
    label: str
    value: Value
    write: Callable[[Values], None]
    """Puts the form's value into the rulebook that the row was read from."""
    kind: Literal["number", "amount", "text", "choice", "several", "tick"] = "number"
    suggestion: str | None = None
    """With one, the row has a tick box, and this value when it is first ticked."""
    choices: Sequence[RowOption] = ()
    under: str | None = None
    """The id of a row that must be ticked, or have the value `when`, for this one to apply."""
    when: str | None = None

    def applies(self, values: Values) -> bool:
        if not self.under:
            return True
        return values[self.under] == self.when if self.when else values[self.under] is not None


class RuleSection(NamedTuple):
    title: str
    rows: list[RuleRow]


def text_of(value: object) -> Value:
    return None if value is None else str(value)


def number_of(typed: Value) -> float | None:
    if typed is None:
        return None
    if not typed.strip():
        raise InputError("Type a number.")
    number = parse_number(typed)
    return int(number) if number.is_integer() else number


def number_row(
    name: str,
    label: str,
    terms: YamlMapping,
    keys: tuple[str, ...],
    suggestion: str | None = None,
    under: str | None = None,
) -> RuleRow:
    """For the number that `keys` lead to within a question's terms."""

    def write(values: Values) -> None:
        put(terms, keys, number_of(values[name]))

    return RuleRow(name, label, text_of(value_at(terms, *keys)), write, suggestion=suggestion, under=under)


def options_of(labels: Mapping[str, str], present: str, its_label: str) -> list[RowOption]:
    """From labels by value. The present value comes first, under `its_label` if it is none of them."""
    return [RowOption(label, value) for value, label in {present: its_label, **labels}.items()]


def top_level_choice(book: EditableRulebook, key: str, label: str, labels: Mapping[str, str]) -> RuleRow:
    def write(values: Values) -> None:
        chosen = values[key]
        book.set(key, int(chosen) if chosen and chosen.isdecimal() else chosen or None)

    written = str(book.get(key) or "")
    choices = options_of(labels, written, written or "Not set")
    return RuleRow(key, label, written, write, "choice", choices=choices)
