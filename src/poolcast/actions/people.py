"""An organiser's chores: adding, renaming and removing people, and who has paid."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from poolcast.actions.door.joining import closed_matches
from poolcast.actions.door.writing import has_begun
from poolcast.exchange.importing.found import checked_name
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import counted, tidy
from poolcast.now import now
from poolcast.store.folder import Change
from poolcast.store.people import edit_people, missed_text, paid_text
from poolcast.store.pot import parse_fee
from poolcast.store.rows import StoredRow, moment_text
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import ENTRIES, EVERYONE, EXPECTED, OTHER_ANSWERS, PEOPLE, POINTS

_FILES_WITH_NAMES = (ENTRIES, EXPECTED, OTHER_ANSWERS, POINTS, PEOPLE)


class Chore(NamedTuple):
    change: Change
    fresh: Snapshot
    """The pool as it is under the lock."""

    def known(self, typed: str) -> str:
        """Someone in the pool, as it spells them."""
        names = {name.casefold(): name for name in (self.fresh.me, *self.fresh.names)}
        if name := names.get(tidy(typed).casefold()):
            return name
        raise InputError(f"Nobody in the pool is called '{typed}'.", suggest(typed, names.values()))

    def is_me(self, name: str) -> bool:
        return name.casefold() == self.change.settings().me.casefold()


@contextmanager
def chore(snapshot: Snapshot) -> Iterator[Chore]:
    """One undo step, which is written only if the pool still opens."""
    with snapshot.changing("a change to the people") as change:
        yield Chore(change, snapshot.reread(change))
        if change.written:
            snapshot.reread(change).validate()


def _unused_name(fresh: Snapshot, typed: str, but: str = "") -> str:
    name = checked_name(tidy(typed))
    if name == EVERYONE:
        raise InputError(f"{EVERYONE} stands for everyone.", "Choose another name.")
    if name.casefold() in {other.casefold() for other in fresh.names if other != but}:
        raise InputError(f"{name} is in the pool already.", "If these are one person, merge them.")
    return name


def add_person(snapshot: Snapshot, typed: str, owner: str = "") -> str:
    """Someone who will play and has not picked yet, so that they are reminded and their fee is counted."""
    with chore(snapshot) as (change, fresh):
        name = _unused_name(fresh, typed)
        contest = fresh.pool.contest_now
        missed = missed_text(contest.actual, closed_matches(contest))
        # Results that are still to be typed may show more matches to have been missed.
        joined = moment_text(now()) if has_begun(contest) else ""
        edit_people(change, {name: {"owner": tidy(owner), "missed": missed, "joined": joined}})
        if name.casefold() == fresh.me.casefold():
            change.set(plays=True)
        change.what = f"adding {name}"
    return f"Added {name}."


def set_owner(snapshot: Snapshot, typed: str, owner: str) -> str:
    with chore(snapshot) as work:
        name = work.known(typed)
        owner = checked_name(tidy(owner))
        owner = next((known for known in work.fresh.names if known.casefold() == owner.casefold()), owner)
        edit_people(work.change, {name: {"owner": "" if owner == name else owner}})
        work.change.what = f"making {owner} the owner of {name}"
    return f"The entry {name} belongs to {owner}."


def rename(snapshot: Snapshot, typed: str, new: str) -> str:
    with chore(snapshot) as work:
        old = work.known(typed)
        new = _unused_name(work.fresh, new, but=old)
        was = work.fresh.person(old)
        respell(work, old, new)
        remember(work.change, new, was.signatures)
        work.change.what = f"renaming {old} to {new}"
    return f"{old} is now {new}."


def remember(change: Change, name: str, signatures: Sequence[str]) -> None:
    """So that a form which is imported again does not bring the old name back as a second person."""
    edit_people(change, {name: {"formerly": "; ".join(dict.fromkeys(signatures))}})


def respell(work: Chore, old: str, new: str) -> None:
    def respelt(name: str) -> str:
        return new if name.casefold() == old.casefold() else name

    for file in _FILES_WITH_NAMES:
        rows = work.change.rows(file)
        for row in rows:
            row["contestant"] = respelt(row["contestant"])
            if file == PEOPLE:
                row["owner"] = respelt(row["owner"])
        work.change.write_rows(file, rows)
    settings = work.change.settings()
    voids = [void.model_copy(update={"contestant": respelt(void.contestant)}) for void in settings.void]
    work.change.set(me=respelt(settings.me), void=voids)


def drop_rows(change: Change, file: str, drops: Callable[[StoredRow], bool]) -> None:
    rows = change.rows(file)
    if len(kept := [row for row in rows if not drops(row)]) < len(rows):
        change.write_rows(file, kept)


def remove(snapshot: Snapshot, typed: str) -> str:
    """With their picks and points. An organiser who removes themselves goes on running the pool."""
    with chore(snapshot) as work:
        name = work.known(typed)
        for file in _FILES_WITH_NAMES:
            drop_rows(work.change, file, lambda row: row["contestant"].casefold() == name.casefold())
        voids = work.change.settings().void
        work.change.set(void=[void for void in voids if void.contestant.casefold() != name.casefold()])
        removed = [*work.change.settings().removed, *work.fresh.person(name).signatures]
        work.change.set(removed=list(dict.fromkeys(removed)))
        if is_me := work.is_me(name):
            work.change.set(plays=False, pins=[])
        work.change.what = f"the removal of {name}"
    picks = len(work.fresh.pool.written.picks.get(name, ()))
    said = [f"Removed {name}, with {counted(picks, 'pick')}."] if name in work.fresh.names else []
    return " ".join([*said, "You run the pool without playing."] if is_me else said)


def set_fee(snapshot: Snapshot, typed: str) -> str:
    """0 takes the fee away."""
    fee = parse_fee(tidy(typed))
    with snapshot.changing("the change of the fee") as change:
        change.set(fee=str(fee) if fee.amount else None)
    return f"The fee is {fee} for each entry." if fee.amount else "There is no fee."


def set_paid(snapshot: Snapshot, typed: Sequence[str], paid: bool = True) -> str:
    with chore(snapshot) as work:
        names = list(dict.fromkeys(map(work.known, typed)))
        due = work.fresh.fees_due
        fees = {
            name: due[name] if paid else min(work.fresh.person(name).fees_paid, due[name] - 1)
            for name in names
        }
        edit_people(work.change, {name: {"paid": paid_text(fees[name])} for name in names})
        said = f"{', '.join(names)}: {'paid' if paid else 'not paid'}"
        work.change.what = said
    return f"{said}."
