"""Making one contestant of two."""

from collections.abc import Sequence

from poolcast.actions.chores import Chore, chore, respell
from poolcast.actions.door.writing import EntriesFile
from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.files.errors import InputError
from poolcast.files.wording import counted
from poolcast.store.folder import Change
from poolcast.store.other_answers import PersonAndKey
from poolcast.store.people import edit_people, formerly_cell, missed_matches, missed_text, paid_text
from poolcast.store.points import ADJUSTMENT
from poolcast.store.rows import StoredRow, moment_text
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import ENTRIES, OTHER_ANSWERS, PEOPLE, POINTS

_MOST_LISTED = 4


class ConflictError(InputError):
    """Two people who are to be merged have different picks, and nothing tells which is the later."""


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
        _set_aside(work.change, file, {gone.casefold(), name.casefold()}, losers, for_good=bool(kept))
        _merge_voids(work, gone, name, losers)
        _merge_totals(work.change, gone, name, kept)
        _merge_facts(work, gone, name)
        respell(work, gone, name)
        work.change.what = f"merging {gone} into {name}"
    return f"{gone} and {name} are now one contestant, {name}."


def _losers(
    fresh: Snapshot, file: EntriesFile, names: tuple[str, str], keep: str | None
) -> set[PersonAndKey]:
    """The picks that give way, by contestant in lower case."""
    contest = fresh.pool.contest_now
    first, second = (fresh.pool.written.picks.get(name, {}) for name in names)
    differing = [key for key in first if key in second and first[key] != second[key]]
    brackets = [{key: picks[key] for key in picks if contest.is_predicted(key)} for picks in (first, second)]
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
        max(filter(None, (file.stamp(name, key) for key in keys)), default=None) for name in names
    )
    if not first or not second or first == second:
        return None
    return names[0] if first > second else names[1]


def _set_aside(
    change: Change, file: EntriesFile, names: set[str], losers: set[PersonAndKey], for_good: bool
) -> None:
    """Picks that give way only to a later answer are kept, in case that proves late."""
    timed = {key for name, key in (*file.stamps, *file.imported) if name in names}

    def gives_way(row: StoredRow) -> bool:
        return file.place_of(row) in losers

    if for_good:
        change.drop_rows(OTHER_ANSWERS, gives_way)
    elif earlier := [
        row for row in change.rows(ENTRIES) if gives_way(row) and file.place_of(row)[1] in timed
    ]:
        change.write_rows(OTHER_ANSWERS, [*change.rows(OTHER_ANSWERS), *earlier])
    change.drop_rows(ENTRIES, gives_way)


def _merge_voids(work: Chore, gone: str, name: str, losers: set[PersonAndKey]) -> None:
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
    change.drop_rows(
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
        "paid": paid_text(fees) if (fees := max(first.fees_paid, second.fees_paid)) else "",
        "missed": missed_text(context.actual, missed),
        "joined": moment_text(first.joined and second.joined and min(first.joined, second.joined)),
    }
    work.change.drop_rows(PEOPLE, lambda row: row["contestant"].casefold() == gone.casefold())
    edit_people(work.change, {name: facts | formerly_cell([*second.formerly, *first.signatures])})
