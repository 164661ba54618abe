"""The form's rows for a question that is none of the usual bonuses: whether to keep it, and its values."""

from collections.abc import Iterator

from poolcast.contest.questions.base import Question
from poolcast.contest.writing.editable import EditableRulebook, WrittenQuestion
from poolcast.contest.writing.rows import (
    RuleRow,
    Values,
    number_row,
    options_of,
)
from poolcast.files.editing import YamlMapping, put, value_at

_NUMBERS = {
    "points": "Points",
    "each": "Each",
    "all_correct": "All right",
    "member": "In another place",
    "right_slot": "In the right slot",
    "third_advances": "A third that goes on",
    "champion": "Champion",
    "runner_up": "Runner-up",
    "third": "Third",
    "fourth": "Fourth",
    "win": "A win",
    "draw": "A draw",
    "goal": "A goal",
    "places_out": "Each place out",
    "exact": "An exact place",
    "lives": "Lives",
}
_TABLES_OF_NUMBERS = ("prizes", "events", "reach")
_SURVIVOR_CHOICES = {
    ("missing", "No pick"): {
        "alphabetical": "First by name",
        "highest_placed": "Best placed",
        "loses": "Loses a life",
    },
    ("postponed", "Postponed"): {
        "through": "Through",
        "through_unused": "Through, unused",
        "missing": "As no pick",
        "wait": "Wait for it",
    },
    ("all_out", "All go out"): {
        "share": "They share",
        "play_on": "They play on",
        "play_on_once": "Play on once",
        "rollover": "Pot rolls over",
    },
}


def _numbers(terms: YamlMapping) -> Iterator[tuple[tuple[str, ...], str]]:
    """The keys that lead to each, and its label."""
    for key, label in _NUMBERS.items():
        if isinstance(value_at(terms, key), int | float):
            yield (key,), label
    for key in _TABLES_OF_NUMBERS:
        if isinstance(table := value_at(terms, key), dict):
            yield from (((key, name), name.replace("_", " ").capitalize()) for name in table)


def question_rows(
    book: EditableRulebook, name: str, written: WrittenQuestion, question: Question
) -> Iterator[RuleRow]:
    terms = written.terms

    def keep(values: Values) -> None:
        if values[name] is None:
            book.remove(terms)

    def choice_row(key: str, label: str, labels: dict[str, str]) -> RuleRow:
        row_id = f"{name}:{key}"
        value = getattr(question.terms, key)
        choices = options_of(labels, value, value)

        def write(values: Values) -> None:
            put(terms, (key,), values[row_id])

        return RuleRow(row_id, label, value, write, "choice", choices=choices, under=name)

    def tick_row(key: str, label: str) -> RuleRow:
        row_id = f"{name}:{key}"

        def write(values: Values) -> None:
            put(terms, (key,), None if values[row_id] is None else True)

        return RuleRow(
            row_id, label, "" if getattr(question.terms, key) else None, write, "tick", "", under=name
        )

    yield RuleRow(name, question.describe()[0], "", keep, "tick", "")
    for keys, label in _numbers(terms):
        yield number_row(":".join((name, *keys)), label, terms, keys, under=name)
    if written.kind == "survivor":
        yield from (choice_row(key, label, labels) for (key, label), labels in _SURVIVOR_CHOICES.items())
        yield tick_row("decider", "A score decides at the end")
