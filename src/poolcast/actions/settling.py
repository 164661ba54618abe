"""Ruling on what the prizes wait for."""

from collections.abc import Iterator, Sequence

from poolcast.actions.merging import merge
from poolcast.actions.results import record
from poolcast.contest.picks import Entry
from poolcast.field.matter import Identity, Matter, spelling_matter
from poolcast.files.wording import counted
from poolcast.store.records import SPELLING
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import Settled

NOTHING_WAITS = "No prize waits for a ruling."


def near_misses(snapshot: Snapshot) -> list[Matter]:
    """Picks that are like a right answer and have no ruling, whether or not a prize hangs on them yet."""
    contest = snapshot.pool.contest_now
    if not any(question.kind == "player" and question.right for question in contest.answers):
        return []
    entries = [Entry(name, picks) for name, picks in snapshot.written.items()]
    found = map(spelling_matter, contest.near_misses(entries))
    return [matter for matter in found if matter.identity not in snapshot.settled]


def open_matters(snapshot: Snapshot) -> list[Matter]:
    """Of the pool as it is now, since a ruling may do away with other matters or bring new ones up."""
    fresh = Snapshot.open(snapshot.name, snapshot.options).latest()
    return fresh.standings.awaited if fresh.contestants else []


def in_turn(snapshot: Snapshot) -> Iterator[Matter]:
    """Each once, for a caller who rules on one before asking for the next."""
    asked: set[Identity] = set()
    while matter := next((one for one in open_matters(snapshot) if one.identity not in asked), None):
        asked.add(matter.identity)
        yield matter


def is_a_question(matter: Matter) -> bool:
    """Whether a yes is all that it takes to mend it."""
    return matter.kind in ("spelling", "names")


def say_yes(snapshot: Snapshot, matter: Matter) -> list[str]:
    if near_miss := matter.near_miss:
        return list(record(snapshot, SPELLING + near_miss.question.terms.id, near_miss.spelling).said)
    return [merge(snapshot, *matter.people)]


def let_stand(snapshot: Snapshot, matters: Sequence[Matter]) -> list[str]:
    rulings = [Settled(matter=one.kind, about=one.about, people=list(one.people)) for one in matters]
    with snapshot.changing(f"the ruling on {counted(len(matters), 'matter')}") as change:
        stored = change.settings().settled
        change.set(settled=[*stored, *(ruling for ruling in rulings if ruling not in stored)])
    return [f"Settled: {matter.if_it_stands}." for matter in matters]


def reopen(snapshot: Snapshot) -> str:
    with snapshot.changing("the reopening of what was settled") as change:
        count = len(change.settings().settled)
        change.set(settled=[])
    return f"Took back {counted(count, 'ruling')}."
