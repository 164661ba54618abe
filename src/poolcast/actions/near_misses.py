"""Ruling on picks that may be a right answer, misspelt."""

from poolcast.actions.results import Done, record
from poolcast.contest.picks import Entry
from poolcast.contest.questions.answers.question import NearMiss
from poolcast.store.records import SPELLING, listed
from poolcast.store.snapshot import Snapshot


def near_misses(snapshot: Snapshot) -> list[NearMiss]:
    """Picks that are like a right answer, for the organiser to rule on."""
    contest = snapshot.pool.contest_now
    if not any(question.kind == "player" and question.right for question in contest.answers):
        return []
    return contest.near_misses([Entry(name, picks) for name, picks in snapshot.written.items()])


def accept_spelling(snapshot: Snapshot, near_miss: NearMiss) -> Done:
    return record(snapshot, SPELLING + near_miss.question.terms.id, spelling_of(near_miss))


def spelling_of(near_miss: NearMiss) -> str:
    """Without the commas that would make several spellings of it."""
    return " ".join(listed(near_miss.pick))
