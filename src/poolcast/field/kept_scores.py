"""What picks could expect when they were made. A later model, odds or shift must not move that."""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry, Pick
from poolcast.contest.questions.base import Question
from poolcast.files.errors import InputError
from poolcast.optimiser.entry_summary import weigh

_TERMS_THAT_PAY_NOTHING = {"part", "deadline", "title", "accept", "odds", "typical"}


class KeptScore(NamedTuple):
    """The question and the pick are as an entry file has them."""

    contestant: str
    question: str
    pick: str
    expected: float
    rules: str
    """A checksum of how the pick was paid then. Under other rules, the figure is in other points."""


def _rules_checksum(contest: Contest, key: Key) -> str:
    paying = contest.readers(key)
    if any(question.reads_entry for question in paying):
        paying = contest.questions  # A joker pays what another question does.
    return points_checksum(contest, paying)


def points_checksum(contest: Contest, paying: Iterable[Question]) -> str:
    terms = [
        question.terms.model_dump(exclude=_TERMS_THAT_PAY_NOTHING, exclude_defaults=True)
        for question in paying
    ]
    # The letter keeps a spreadsheet from taking it for a number.
    return f"r{zlib.crc32(repr([contest.rules.knockout_score, terms]).encode()):08x}"


def scores_to_keep(expectation: ExpectedPoints, before: Entry | None, after: Entry) -> list[KeptScore]:
    """For the open picks that are new, or whose bets are: a joker's change with the score under it."""
    contest, crowd = expectation.contest, expectation.crowd

    @cache
    def is_new(key: Key) -> bool:
        if not before or before.picks.get(key) != after.picks[key]:
            return True
        return contest.pick_bets_of(key, before, crowd) != contest.pick_bets_of(key, after, crowd)

    return [
        KeptScore(
            after.name,
            line.question,
            line.pick,
            round(weigh(expectation, after, line).expected, 4),
            _rules_checksum(contest, line.form_field.key),
        )
        for line in Notation(contest).lines(after)
        if line.form_field.is_open and is_new(line.form_field.key)
    ]


def scores_in_force(contest: Contest, kept: Iterable[KeptScore]) -> dict[tuple[Key, Pick], float]:
    """By key and item. Those that today's rules no longer ask for, or pay otherwise, are left out."""
    notation, scores = Notation(contest), {}
    for score in kept:
        with suppress(InputError):
            asked = notation.parse(score.question)
            if asked.form_field and score.rules == _rules_checksum(contest, asked.key):
                scores[asked.key, asked.read(score.pick)] = score.expected
    return scores
