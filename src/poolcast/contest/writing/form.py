"""A rulebook as a form. Only what the user changes is written, so all else stays as it was typed."""

import re
from typing import NamedTuple

from poolcast.contest.describe import plain_words
from poolcast.contest.writing.bonus_rows import bonus_sections
from poolcast.contest.writing.editable import EditableRulebook
from poolcast.contest.writing.match_rows import match_sections
from poolcast.contest.writing.pool_rows import pool_sections
from poolcast.contest.writing.presets import contest_of
from poolcast.contest.writing.rows import RuleRow, RuleSection, Value, Values
from poolcast.files.errors import Fault, Faults, InputError
from poolcast.forecast.forecast import Forecast


class Filled(NamedTuple):
    text: str
    reading: list[tuple[str, list[str]]]
    """Headings, each with its sentences."""


class RulesForm:
    """Raises InputError for a rulebook with faults, which only its text can mend."""

    def __init__(self, text: str, forecast: Forecast) -> None:
        self.text = text
        self._forecast = forecast
        self._contest = contest_of(text, forecast)
        self.sections = self._sections(EditableRulebook(text))
        self.values: Values = {row.id: row.value for row in _rows(self.sections)}

    def _sections(self, book: EditableRulebook) -> list[RuleSection]:
        parts = match_sections, bonus_sections, pool_sections
        return [section for part in parts for section in part(book, self._contest) if section.rows]

    def applying(self, values: Values) -> dict[str, Value]:
        """The values of the rows that apply; the others are left out."""
        applying: dict[str, Value] = {}
        for row in _rows(self.sections):
            if not row.under or (row.under in applying and row.applies(values)):
                applying[row.id] = values[row.id]
        return applying

    def filled(self, values: Values) -> Filled:
        """Faults name the row that causes them, where one does."""
        changed = [name for name, value in self.applying(values).items() if value != self.values[name]]
        text = self._written(values, changed)
        try:
            return Filled(text, plain_words(contest_of(text, self._forecast)))
        except InputError as error:
            label = self._culprit(values, changed)
            # Faults speak of keys and lines, which the form does not show.
            causes = (re.sub(r"^\w+: ", "", fault.cause) for fault in error.faults)
            raise InputError.of(Fault(f"{label}{cause}") for cause in causes) from error

    def _written(self, values: Values, changed: list[str]) -> str:
        book = EditableRulebook(self.text)
        faults = Faults()
        for row in _rows(self._sections(book)):
            if row.id in changed:
                with faults.at(None, about=f"{row.label}: "):
                    row.write(values)
        faults.raise_any()
        if not book.questions():
            raise InputError("Nothing is asked. Tick at least one question.")
        return book.text()

    def _culprit(self, values: Values, changed: list[str]) -> str:
        """The label of the first change with which the rulebook has a fault, to stand before it."""
        labels = {row.id: row.label for row in _rows(self.sections)}
        for count, name in enumerate(changed, 1):
            try:
                so_far = {**self.values, **{earlier: values[earlier] for earlier in changed[:count]}}
                contest_of(self._written(so_far, changed[:count]), self._forecast)
            except InputError:
                return f"{labels[name]}: "
        return ""


def _rows(sections: list[RuleSection]) -> list[RuleRow]:
    return [row for section in sections for row in section.rows]
