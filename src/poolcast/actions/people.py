"""An organiser's chores: adding, renaming, merging and removing people, and who has paid."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from poolcast.actions.door.joining import closed_matches
from poolcast.actions.door.writing import EntriesFile, is_predicted
from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.exchange.importing.found import checked_name
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import counted, tidy
from poolcast.store.folder import Change
from poolcast.store.people import ADJUSTMENT, edit_people, missed_matches, missed_text
from poolcast.store.pot import parse_fee
from poolcast.store.rows import Row
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import ENTRIES, EVERYONE, PEOPLE, POINTS

_MOST_LISTED = 4


class ConflictError(InputError):
    """Two people who are to be merged have different picks, and nothing tells which is the later."""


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
        edit_people(change, {name: {"owner": tidy(owner), "missed": missed}})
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
        _respell(work, old, new)
        _remember(work.change, new, was.signatures)
        work.change.what = f"renaming {old} to {new}"
    return f"{old} is now {new}."


def _remember(change: Change, name: str, signatures: Sequence[str]) -> None:
    """So that a form which is imported again does not bring the old name back as a second person."""
    edit_people(change, {name: {"formerly": "; ".join(dict.fromkeys(signatures))}})


def _respell(work: Chore, old: str, new: str) -> None:
    def respelt(name: str) -> str:
        return new if name.casefold() == old.casefold() else name

    for file in (ENTRIES, POINTS, PEOPLE):
        rows = work.change.rows(file)
        for row in rows:
            row["contestant"] = respelt(row["contestant"])
            if file == PEOPLE:
                row["owner"] = respelt(row["owner"])
        work.change.write_rows(file, rows)
    settings = work.change.settings()
    voids = [void.model_copy(update={"contestant": respelt(void.contestant)}) for void in settings.void]
    work.change.set(me=respelt(settings.me), void=voids)


def _drop_rows(change: Change, file: str, drops: Callable[[Row], bool]) -> None:
    rows = change.rows(file)
    if len(kept := [row for row in rows if not drops(row)]) < len(rows):
        change.write_rows(file, kept)


def remove(snapshot: Snapshot, typed: str) -> str:
    """With their picks and points. An organiser who removes themselves goes on running the pool."""
    with chore(snapshot) as work:
        name = work.known(typed)
        for file in (ENTRIES, POINTS, PEOPLE):
            _drop_rows(work.change, file, lambda row: row["contestant"].casefold() == name.casefold())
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


def merge(snapshot: Snapshot, typed: str, into: str, keep: str | None = None) -> str:
    """Of two different picks the later counts, where both have a time; otherwise that of `keep`."""
    with chore(snapshot) as work:
        gone, name = work.known(typed), work.known(into)
        if gone == name:
            raise InputError(f"That is {name} twice.", "Name two people.")
        kept = keep and work.known(keep)
        if kept not in (None, gone, name):
            raise InputError(f"The picks to keep are those of {gone} or of {name}.")
        file = EntriesFile(work.change.file, work.fresh.pool.contest_now)
        losers = _losers(work.fresh, file, (gone, name), kept)
        _drop_rows(work.change, ENTRIES, lambda row: file.place_of(row) in losers)
        _merge_voids(work, gone, name, losers)
        _merge_totals(work.change, gone, name, kept)
        _merge_facts(work, gone, name)
        _respell(work, gone, name)
        work.change.what = f"merging {gone} into {name}"
    return f"{gone} and {name} are now one contestant, {name}."


def _losers(
    fresh: Snapshot, file: EntriesFile, names: tuple[str, str], keep: str | None
) -> set[tuple[str, Key]]:
    """The picks that give way, by contestant in lower case."""
    contest = fresh.pool.contest_now
    first, second = (fresh.pool.written.picks.get(name, {}) for name in names)
    differing = [key for key in first if key in second and first[key] != second[key]]
    brackets = [{key: picks[key] for key in picks if is_predicted(contest, key)} for picks in (first, second)]
    # Two brackets cannot be mixed, so one gives way whole.
    pairings = [*brackets[0], *brackets[1]] if all(brackets) and brackets[0] != brackets[1] else []
    doubts = [[key] for key in differing if key not in pairings] + ([pairings] if pairings else [])
    losers = {
        (names[0].casefold(), key) for key in first if key in second and key not in (*differing, *pairings)
    }
    undecided = []
    for keys in doubts:
        if winner := keep or _later(file, names, keys):
            loser = names[0] if winner == names[1] else names[1]
            losers |= {(loser.casefold(), key) for key in keys}
        else:
            undecided.append(keys[0])
    if undecided:
        listed = ", ".join(map(Notation(contest).question, undecided[:_MOST_LISTED]))
        cause = f"{' and '.join(names)} differ on {counted(len(undecided), 'question')}, such as {listed}."
        raise ConflictError(cause, "Say whose picks count, with --keep NAME.")
    return losers


def _later(file: EntriesFile, names: tuple[str, str], keys: Sequence[Key]) -> str | None:
    first, second = (
        max(filter(None, (file.stamps.get((name.casefold(), key)) for key in keys)), default=None)
        for name in names
    )
    if not first or not second or first == second:
        return None
    return names[0] if first > second else names[1]


def _merge_voids(work: Chore, gone: str, name: str, losers: set[tuple[str, Key]]) -> None:
    """A void goes with a pick that gives way to a different one."""
    notation = Notation(work.fresh.pool.contest_now)
    first, second = (work.fresh.pool.written.picks.get(person, {}) for person in (gone, name))
    voids = []
    for void in work.change.settings().void:
        key = notation.parse(void.question).key
        if (void.contestant.casefold(), key) not in losers or first.get(key) == second.get(key):
            voids.append(void)
    work.change.set(void=voids)


def _merge_totals(change: Change, gone: str, name: str, keep: str | None) -> None:
    totals = {
        (row["contestant"].casefold(), row["date"]): row["points"]
        for row in change.rows(POINTS)
        if row["kind"].lower() != ADJUSTMENT
    }
    days = [day for who, day in totals if who == gone.casefold() and (name.casefold(), day) in totals]
    if not keep and any(totals[gone.casefold(), day] != totals[name.casefold(), day] for day in days):
        raise ConflictError(
            f"{gone} and {name} have different totals on one day.", "Say whose count, with --keep NAME."
        )
    loser = (name if keep == gone else gone).casefold()
    _drop_rows(
        change,
        POINTS,
        lambda row: (
            row["contestant"].casefold() == loser
            and row["date"] in days
            and row["kind"].lower() != ADJUSTMENT
        ),
    )


def _merge_facts(work: Chore, gone: str, name: str) -> None:
    """They joined with the earlier of the two, and have paid if either has."""
    first, second = work.fresh.person(gone), work.fresh.person(name)
    context = work.fresh.pool.contest_now.context
    missed = missed_matches(context.names, first.missed) & missed_matches(context.names, second.missed)
    facts = {
        "owner": second.owner or first.owner,
        "address": second.address or first.address,
        "paid": "yes" if first.paid or second.paid else "",
        "missed": missed_text(context.actual, missed),
    }
    _drop_rows(work.change, PEOPLE, lambda row: row["contestant"].casefold() == gone.casefold())
    edit_people(work.change, {name: facts})
    _remember(work.change, name, [*second.formerly, *first.signatures])


def set_fee(snapshot: Snapshot, typed: str) -> str:
    """0 takes the fee away."""
    fee = parse_fee(tidy(typed))
    with snapshot.changing("the change of the fee") as change:
        change.set(fee=str(fee) if fee.amount else None)
    return f"The fee is {fee} for each entry." if fee.amount else "There is no fee."


def set_paid(snapshot: Snapshot, typed: Sequence[str], paid: bool = True) -> str:
    with chore(snapshot) as work:
        names = list(dict.fromkeys(map(work.known, typed)))
        edit_people(work.change, {name: {"paid": "yes" if paid else "no"} for name in names})
        said = f"{', '.join(names)}: {'paid' if paid else 'not paid'}"
        work.change.what = said
    return f"{said}."
