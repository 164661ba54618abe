"""An organiser's chores: adding, renaming and removing people, and who has paid."""

from collections.abc import Sequence

from poolcast.actions.chores import chore, respell
from poolcast.actions.door.joining import closed_matches
from poolcast.exchange.contestant_names import name_typed
from poolcast.field.pot import parse_fee
from poolcast.files.errors import InputError
from poolcast.files.text import tidy
from poolcast.files.wording import counted
from poolcast.now import now
from poolcast.store.people import edit_people, formerly_cell, missed_text, paid_text
from poolcast.store.rows import moment_text
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import EVERYONE, FILES_WITH_NAMES


def _unused_name(fresh: Snapshot, typed: str, but: str = "") -> str:
    name = name_typed(typed)
    if name == EVERYONE:
        raise InputError(f"{EVERYONE} stands for everyone.", "Choose another name.")
    if name.casefold() in {other.casefold() for other in fresh.names if other != but}:
        raise InputError(f"{name} is in the pool already.", "If these are one person, merge them.")
    return name


def add_person(snapshot: Snapshot, typed: str) -> str:
    """Someone who will play and has not picked yet, so that they are reminded and their fee is counted."""
    with chore(snapshot) as (change, fresh):
        name = _unused_name(fresh, typed)
        contest = fresh.pool.contest_now
        missed = missed_text(contest.actual, closed_matches(contest))
        # Results that are still to be typed may show more matches to have been missed.
        joined = moment_text(now())
        edit_people(change, {name: {"missed": missed, "joined": joined}})
        if name.casefold() == fresh.me.casefold():
            change.set(plays=True)
        change.what = f"adding {name}"
    return f"Added {name}."


def set_owner(snapshot: Snapshot, typed: str, owner: str) -> str:
    with chore(snapshot) as work:
        name = work.known(typed)
        owner = name_typed(owner)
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
        edit_people(work.change, {new: formerly_cell(was.signatures)})
        work.change.what = f"renaming {old} to {new}"
    return f"{old} is now {new}."


def remove(snapshot: Snapshot, typed: str) -> str:
    """With their picks and points. An organiser who removes themselves goes on running the pool."""
    with chore(snapshot) as work:
        name = work.known(typed)
        for file in FILES_WITH_NAMES:
            work.change.drop_rows(file, lambda row: row["contestant"].casefold() == name.casefold())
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
