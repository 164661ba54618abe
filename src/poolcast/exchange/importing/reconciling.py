"""Checks the submissions against each other, once every file has been read."""

from collections import defaultdict

from poolcast.contest.keys import Key
from poolcast.contest.picks import Picks
from poolcast.exchange.contestant_names import near_namesakes, with_address
from poolcast.exchange.importing.found import Doubt, Findings, Option, Submission
from poolcast.exchange.importing.layout import Layout
from poolcast.exchange.importing.meaning.questions import Questions, is_about_a_match
from poolcast.exchange.importing.stamps import in_order_of_arrival
from poolcast.files.errors import InputError


def reconcile(findings: Findings, questions: Questions) -> None:
    """Without time stamps to order them, one person's two answers to a question must agree."""
    for submissions in findings.by_author().values():
        if len(submissions) > 1:
            _reconcile_one_persons(submissions, findings)
    findings.submissions = [submission for submission in findings.submissions if submission.picks]
    answered = {key for submission in findings.submissions for key in submission.picks}
    findings.unanswered = questions.unanswered(answered)
    # A row of teams under a heading that is not understood matters only if some question is still unanswered.
    if findings.strays and any(not is_about_a_match(field.key) for field in findings.unanswered):
        for doubt in findings.strays:
            findings.ask(doubt)


def _reconcile_one_persons(submissions: list[Submission], findings: Findings) -> None:
    holders: dict[Key, Submission] = {}
    for submission in submissions:
        clashes = []
        for key in list(submission.picks):
            earlier = holders.setdefault(key, submission)
            if earlier is submission:
                continue
            if key in earlier.implied and key not in submission.implied:
                earlier.remove(key)
                holders[key] = submission
            elif key in submission.implied or earlier.picks[key] == submission.picks[key]:
                submission.remove(key)
            elif _is_more_of_a_set(earlier, submission, key):
                earlier.picks[key] += submission.picks[key]
                submission.remove(key)
            else:
                clashes.append(key)
        if clashes:
            _report(holders[clashes[0]], submission, clashes[0], findings)
        for key in clashes:
            # Neither can be trusted, so leaving out the bad cells leaves out both.
            submission.remove(key)
            holders.pop(key).remove(key)


def _is_more_of_a_set(earlier: Submission, later: Submission, key: Key) -> bool:
    """One sheet may list a round's teams in several blocks."""
    on_one_sheet = earlier.cells[key].sheet is later.cells[key].sheet
    return on_one_sheet and key in later.sets and earlier.is_unsigned and later.is_unsigned


def _report(earlier: Submission, later: Submission, key: Key, findings: Findings) -> None:
    first, second = earlier.cells[key], later.cells[key]
    if first.sheet.path == second.sheet.path and first.sheet.name != second.sheet.name:
        options = tuple(Option(cell.sheet.name, Layout(sheets=[cell.sheet.name])) for cell in (first, second))
        question = f"{later.author.name} has {first.text} in {first}, and {second.text} in {second}."
        findings.ask(Doubt(f"{question} Which sheet holds the picks?", options))
    else:
        cause = f"'{second.text}' contradicts '{first.text}' in {first}, for the same question."
        error = InputError(cause, "Keep one of the two, or tell the two people apart.")
        findings.refuse(error, second, later.author.name)


def one_entry_each(findings: Findings) -> dict[str, Picks]:
    """Without a pool and its deadlines, a person's latest answer counts. Addresses tell namesakes apart."""
    addresses: dict[str, str] = {}
    entries: dict[str, Picks] = {}
    answers: dict[str, list[Submission]] = defaultdict(list)
    for submission in findings.submissions:
        name, address, _ = submission.author
        if address and addresses.setdefault(name, address.casefold()) != address.casefold():
            name = with_address(name, address)
        answers[name].append(submission)
    for name, submissions in answers.items():
        if len({submission.author.stamp for submission in submissions}) > 1:
            findings.notes.append(f"{name} answered more than once; the latest answers count.")
        entries[name] = {
            key: pick
            for submission in sorted(submissions, key=lambda one: in_order_of_arrival(one.author.stamp))
            for key, pick in submission.picks.items()
        }
    findings.notes += [*near_namesakes(entries), *findings.passed_over_notes()]
    return entries
