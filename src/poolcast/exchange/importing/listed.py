"""Picks that come one to a line, each with its question: the entry format, Poolcast's form, and chat text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.notation import Asked
from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.found import NO_PICK, Author, Cell, Submission
from poolcast.exchange.importing.layout import LayoutChoices
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels, SheetSection
from poolcast.exchange.importing.meaning.match_prompt import MatchPrompt
from poolcast.exchange.importing.meaning.prompts import JokerPrompt, Prompt
from poolcast.exchange.importing.meaning.questions import Questions
from poolcast.exchange.importing.meaning.resolving import LabelInSection, Resolver
from poolcast.exchange.importing.return_matches import pairings_of, turned_prompts
from poolcast.exchange.importing.rounds import Rounds
from poolcast.exchange.importing.signatures import written_name
from poolcast.files.errors import InputError
from poolcast.files.tables import Sheet
from poolcast.formats.match_names import NamedMatch
from poolcast.formats.structure import Pairing


class ListedPick(NamedTuple):
    turn: int
    """Counts up whenever an entry starts."""
    author: Author
    label: Label
    section: SheetSection | None
    cell: Cell
    is_exact: bool = False
    """Whether Poolcast wrote it, and so the home team comes first."""


def collect_listed(lines: Sequence[ListedPick], sheet: Sheet, collector: Collector) -> dict[int, Submission]:
    """By turn. A line whose author has no name belongs to the sheet's owner."""
    submissions = {}
    placed = list(dict.fromkeys((line.label, line.section) for line in lines))
    prompts = dict(zip(placed, collector.resolver.prompts(placed), strict=True))
    turned = _turned(lines, prompts, collector)
    picked: dict[Author, list[NamedMatch]] = {}
    for (turn, author), same in groupby(lines, lambda line: (line.turn, line.author)):
        as_written = [(prompts[line.label, line.section], line.cell) for line in same]
        entry = [(turned[author].get(prompt, prompt), cell) for prompt, cell in as_written]
        if matches := [prompt.match for prompt, _ in entry if isinstance(prompt, MatchPrompt)]:
            picked[author] = matches
        name = author.name or collector.owner(sheet)
        _, first_cell = entry[0]
        if name and (submission := collector.submission(author._replace(name=name), first_cell)):
            submission.is_unsigned = not author.name
            for prompt, cell in entry:
                in_context = _in_message(prompt, picked.get(author, []), author, collector.rounds)
                collector.add(submission, in_context, cell)
            submissions[turn] = submission
    return submissions


def _turned(
    lines: Sequence[ListedPick], prompts: Mapping[LabelInSection, Prompt], collector: Collector
) -> dict[Author, dict[Prompt, Prompt]]:
    answers: dict[Author, dict[MatchPrompt, Cell]] = defaultdict(dict)
    picked: dict[str, set[Pairing]] = defaultdict(set)
    for line in lines:
        if isinstance(prompt := prompts[line.label, line.section], MatchPrompt):
            picked[line.author.name].add(prompt.match.pairing)
            if not line.is_exact:
                answers[line.author][prompt] = line.cell
    turned: dict[Author, dict[Prompt, Prompt]] = defaultdict(dict)
    for author, answer in answers.items():
        turned[author] = turned_prompts(answer, author, pairings_of(answer), collector, picked[author.name])
    return turned


def _in_message(prompt: Prompt, picked: Sequence[NamedMatch], author: Author, rounds: Rounds) -> Prompt:
    """A joker is for the round that it names, or that of the picks sent with it, or else the one that was due."""
    if not isinstance(prompt, JokerPrompt):
        return prompt
    names = [prompt.round] if prompt.round else [*map(rounds.of, picked)] or [rounds.due_at(author.stamp)]
    return prompt.in_message(picked, [match for name in set(names) if name for match in rounds.matches(name)])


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
