"""Reading made-up sheets without a pool."""

import tempfile
from functools import cache
from pathlib import Path

from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry
from poolcast.exchange.importing.layout import Layout, LayoutChoices
from poolcast.exchange.importing.reading import read_sources
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

SCORES = "scores: {stages: group, lines: {exact: 3, outcome: 1}}"
OUTCOMES = "outcomes: {stages: group, lines: {outcome: 1}}"


@cache
def contest_of(tournament, *questions, top=""):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.yaml")
        listed = "".join(f"  - {question}\n" for question in questions)
        path.write_text(f"tournament: {tournament}\n{top}\nquestions:\n{listed}", encoding="utf-8")
        return Snapshot.open(str(path), Options()).pool.contest_now


def read(contest, *sources, **layout):
    return read_sources(contest, sources, LayoutChoices(given=Layout(**layout)))


def picks_of(contest, findings):
    """By person, `question=pick` texts in the form's order. A score's question is just its match."""
    merged = {}
    for submission in findings.submissions:
        merged.setdefault(submission.author.name, {}).update(submission.picks)
    notation = Notation(contest)
    return {
        name: [
            f"{line.question.removeprefix('score:')}={line.pick}"
            for line in notation.lines(Entry(name, picks))
        ]
        for name, picks in merged.items()
    }
