"""A result that is typed without its day is dated by assumption. Nothing that pays may rest on that."""

from collections.abc import Sequence
from datetime import date

from poolcast.actions.door.writing import EntriesFile
from poolcast.files.errors import InputError
from poolcast.now import today
from poolcast.store.folder import Change
from poolcast.store.points import TOTAL
from poolcast.store.records import Record
from poolcast.store.snapshot import Snapshot

_HOW = "Give its day: put today, yesterday, or one like 'on 2027-03-01' after it, or that date above pasted lines."


def require_days(change: Change, before: Snapshot, after: Snapshot, typed: Sequence[Record]) -> None:
    """Raises if the real day could change a total, or whether a pick came in time."""
    assumed = [record for record in typed if record.not_before]
    for record in assumed:
        if why := _why_totals_need_it(after, record):
            raise InputError(f"When was this: {record}? {why}", _HOW)
    if assumed and (why := _why_picks_need_it(change, before, after)):
        what = assumed[0] if len(assumed) == 1 else "each of these results"
        raise InputError(f"When was this: {what}? {why}", _HOW)


def require_known_by(snapshot: Snapshot, day: date) -> None:
    """For a leaderboard of that morning, which has to be known to hold each result or not."""
    for record in snapshot.files.records:
        if _may_precede(record, day):
            raise InputError(
                f"It is not known whether this came before {day}: {record}.",
                "Type that result again, with its day.",
            )


def _may_precede(record: Record, day: date) -> bool:
    """Although its assumed day does not."""
    return record.not_before is not None and record.not_before < day <= record.day


def _why_totals_need_it(after: Snapshot, record: Record) -> str:
    for total in after.files.points:
        if total.kind == TOTAL and _may_precede(record, total.day):
            return f"The leaderboard of {total.day} may hold its points already."
    is_monthly = any(table.per == "month" for table in after.rulebook.rules.side_tables)
    if is_monthly and _may_precede(record, record.day.replace(day=1)):
        return "It counts in the table of its month."
    return ""


def _why_picks_need_it(change: Change, before: Snapshot, after: Snapshot) -> str:
    earlier, contest = before.pool.contest_now, after.pool.contest_now
    file = EntriesFile(change.file, contest)
    for (folded, key), stamp in (file.imported | file.stamps).items():
        closing = contest.closing(key)
        # One of the very day stands: a match without a time is open that day until its result is known.
        day = stamp.astimezone(contest.clock.zone).date()
        is_in_doubt = closing.allows(stamp) is None and day not in (closing.day, today())
        was = earlier.closing(key)
        if is_in_doubt and was != closing and was.allows(stamp) is not False:
            name = after.pool.written.spelling(folded)
            return f"{name}'s pick of {stamp.astimezone():%Y-%m-%d} may have come after it."
    return ""
