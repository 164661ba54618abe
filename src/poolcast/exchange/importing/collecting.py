"""Turns cells into submissions, and every cell that cannot be read into a fault with its person and place."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime

from poolcast.contest.picks import Picks
from poolcast.exchange.contestant_names import checked_name
from poolcast.exchange.importing.found import (
    MAX_ENTRIES,
    NO_PICK,
    Author,
    Cell,
    Doubt,
    Findings,
    Option,
    Submission,
    sheet_title,
)
from poolcast.exchange.importing.layout import Layout
from poolcast.exchange.importing.meaning.prompts import ClockError, FaultyPrompt, Prompt
from poolcast.exchange.importing.meaning.resolving import Resolver
from poolcast.exchange.importing.rounds import Rounds
from poolcast.exchange.importing.stamps import read_stamps
from poolcast.files.errors import InputError
from poolcast.files.tables import Sheet
from poolcast.files.text import PASTED, fold, tidy

# Why something is passed over.
AS_TOLD = "as you said"
NO_PICKS = "no picks"
NOT_ASKED = "not asked by the rulebook"
NOT_UNDERSTOOD = "not understood"
REAL_RESULTS = "the real results"

_UNNAMED_FORM = re.compile(r"(copy of )?(entry )?form( copy)?( \d+)?")


class Collector:
    def __init__(self, resolver: Resolver, stored: Mapping[str, Picks], rounds: Rounds) -> None:
        self.stored = stored
        """The picks that the pool holds."""
        self.rounds = rounds
        self.resolver = resolver
        self.labels = resolver.labels
        self.choices = resolver.choices
        self.findings = Findings()
        self._spellings: dict[str, str] = {}
        self._reported: set[tuple[Prompt, str]] = set()

    def stamps(self, texts: Iterable[str]) -> dict[str, datetime]:
        days = [fixture.date for fixture in self.labels.questions.tournament.fixtures if fixture.date]
        return read_stamps(texts, min(days, default=None), self.choices.layout, self.findings)

    def owner(self, sheet: Sheet, written: str = "") -> str:
        """Whose picks are those that bear no name. Empty if the user has to be asked."""
        if name := self.choices.layout.owner or written:
            return name
        if sheet.path != PASTED and not _UNNAMED_FORM.fullmatch(fold(sheet.path.stem)):
            return tidy(sheet.path.stem)
        question = f"Nobody's name is on {sheet_title(sheet)}. Whose picks are they?"
        self.findings.ask(Doubt(question, (), asks_a_name=""))
        return ""

    def submission(self, author: Author, where: Cell) -> Submission | None:
        """None if the name is at fault. Names that differ only in letter case are one person."""
        if author.name.casefold() not in self._spellings:
            if len(self._spellings) == MAX_ENTRIES:
                cause = f"There are more contestants than the limit of {MAX_ENTRIES:,}."
                raise InputError(cause, "Is it the right file?", where.sheet.path, where.line)
            try:
                self._spellings[author.name.casefold()] = checked_name(author.name)
            except InputError as error:
                self.findings.refuse(error, where)
                return None
        submission = Submission(author._replace(name=self._spellings[author.name.casefold()]))
        self.findings.submissions.append(submission)
        return submission

    def add(self, submission: Submission, prompt: Prompt, cell: Cell) -> None:
        reading = prompt.reading(cell.text)
        if isinstance(reading, ClockError):
            options = (
                Option("Yes: a spreadsheet turned the scores into times", Layout(clock_scores=True)),
                Option("No", Layout(clock_scores=False)),
            )
            self.findings.ask(Doubt(f"{cell}: {reading}", options))
        elif isinstance(reading, InputError):
            self._refuse(reading, prompt, cell, submission.author.name)
        elif reading:
            try:
                for item in reading:
                    submission.add(item, cell)
            except InputError as error:
                self.findings.refuse(error, cell, submission.author.name)
        elif cell.text not in NO_PICK and not prompt.is_asked:
            self.findings.pass_over(prompt.title, NOT_ASKED)

    def _refuse(self, error: InputError, prompt: Prompt, cell: Cell, person: str) -> None:
        """A label's fault is told once, not for everybody who has answered it."""
        if not isinstance(prompt, FaultyPrompt):
            self.findings.refuse(error, cell, person)
        elif (prompt, sheet_title(cell.sheet)) not in self._reported:
            self._reported.add((prompt, sheet_title(cell.sheet)))
            self.findings.refuse(error, cell)
