"""Picks that come one to a line, each with its question: the entry format, Poolcast's form, and chat text."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.notation import Asked
from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.found import NO_PICK, Author, Cell, Submission
from poolcast.exchange.importing.layout import LayoutChoices
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels, SheetSection
from poolcast.exchange.importing.meaning.match_prompt import MatchPrompt
from poolcast.exchange.importing.meaning.prompts import Prompt
from poolcast.exchange.importing.meaning.questions import Questions
from poolcast.exchange.importing.meaning.resolving import Resolver
from poolcast.exchange.importing.signatures import written_name
from poolcast.files.errors import InputError
from poolcast.files.tables import Sheet


class ListedPick(NamedTuple):
    turn: int
    """Counts up whenever an entry starts."""
    author: Author
    label: Label
    section: SheetSection | None
    cell: Cell


def collect_listed(lines: Sequence[ListedPick], sheet: Sheet, collector: Collector) -> dict[int, Submission]:
    """By turn. A line whose author has no name belongs to the sheet's owner."""
    submissions = {}
    placed = list(dict.fromkeys((line.label, line.section) for line in lines))
    prompts = dict(zip(placed, collector.resolver.prompts(placed), strict=True))
    for (turn, author), same in groupby(lines, lambda line: (line.turn, line.author)):
        entry = list(same)
        name = author.name or collector.owner(sheet)
        if name and (submission := collector.submission(author._replace(name=name), entry[0].cell)):
            submission.is_unsigned = not author.name
            for line in entry:
                collector.add(submission, prompts[line.label, line.section], line.cell)
            submissions[turn] = submission
    return submissions


def collect_entry_format(sheet: Sheet, collector: Collector) -> bool:
    """Tells whether the sheet has the columns `question` and `pick`. Every row is taken at its word."""
    table = sheet.table(("question", "pick"), ("contestant", "name"))
    if table is None:
        return False
    rows = [
        (line, question, pick, contestant or name)
        for line, (question, pick, contestant, name) in table.rows
        if pick not in NO_PICK
    ]
    is_named = any(contestant or name for _, (_, _, contestant, name) in table.rows)
    prompts = _prompts(dict.fromkeys(question for _, question, _, _ in rows), collector.resolver)
    owner = "" if is_named or not rows else collector.owner(sheet, written_name(sheet))
    if not is_named and not owner:
        return True
    submissions: dict[str, Submission | None] = {}
    for line, question, pick, name in rows:
        person = name or owner
        cell = Cell(sheet, line, None, pick)
        if (folded := person.casefold()) not in submissions:
            submissions[folded] = collector.submission(Author(person), cell)
        if submission := submissions[folded]:
            collector.add(submission, prompts[question], cell)
    return True


def _prompts(questions: Iterable[str], resolver: Resolver) -> dict[str, Prompt]:
    named = {question: _label(question, resolver.labels) for question in questions}
    prompts = resolver.prompts([(label, None) for label in named.values()])
    return dict(zip(named, prompts, strict=True))


def _label(question: str, labels: Labels) -> Label:
    if not question:
        return Label(
            "",
            LabelKind.QUESTION,
            error=InputError("A pick has no question.", "Fill in the question column."),
        )
    return labels.in_entry_format(question)


class StoredQuestions:
    """The question that a row of the entry format answers, even if it was typed by hand as `Iran v China`."""

    def __init__(self, contest: Contest) -> None:
        self._resolver = Resolver(Questions(contest), LayoutChoices())

    def asked(self, text: str) -> Asked | None:
        prompt = _prompts([text], self._resolver)[text]
        if isinstance(prompt, MatchPrompt):
            return next(filter(None, prompt.asked), None)
        asked = _label(text, self._resolver.labels).asked
        return asked[0] if len(asked) == 1 else None
