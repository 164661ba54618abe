"""Storing and deleting results. Nothing is reported as recorded unless it takes effect."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from poolcast.actions.door.overtaken import judge_again
from poolcast.actions.off_since import record_off_since
from poolcast.actions.scorers import overstated_tallies
from poolcast.actions.typed_records import REPLACE, RecordParser, split_day
from poolcast.actions.unknown_days import require_days
from poolcast.files.errors import InputError
from poolcast.files.text import fold, tidy
from poolcast.files.wording import counted
from poolcast.formats.changes import with_team_replaced
from poolcast.formats.structure import Pairing
from poolcast.now import now
from poolcast.store.folder import Change
from poolcast.store.match_news import is_about_schedule, parse_status
from poolcast.store.records import DEDUCTION, DRAW, RULING, SPELLING, Record, listed
from poolcast.store.rows import StoredRow, moment_text
from poolcast.store.seen_off import OFF_SINCE
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import RESULTS

DELETE = "delete"


class Done(NamedTuple):
    snapshot: Snapshot
    """With the change."""
    said: list[str]


def edit_records(
    change: Change,
    fresh: Snapshot,
    new: Sequence[Record] = (),
    drops: Callable[[Record], bool] = lambda _: False,
) -> Snapshot:
    """Each new record takes the place of those with its subject. Gives the pool as it then is."""
    reader = fresh.pool.record_reader
    stored = zip(fresh.files.records, change.rows(RESULTS), strict=True)
    rows = {reader.subject(record): row for record, row in stored if not drops(record)}
    for record in new:
        subject = reader.subject(record)
        old = rows.get(subject, {})
        rows[subject] = old | record.row | {"announced": _announced(record, old)}
    change.write_rows(RESULTS, list(rows.values()))
    return fresh.reread(change)


def _announced(new: Record, old: StoredRow) -> str:
    """Whether a match was off before a deadline can be a matter of hours. One that was off already stays so."""
    if not (is_about_schedule(new.answer) or parse_status(new.answer)):
        return ""
    was_known = old and (parse_status(old["answer"]) or old["answer"] == new.answer)
    return old["announced"] if was_known and old["announced"] else moment_text(now())


def record(
    snapshot: Snapshot, what: str, value: str, day: date | None = None, only_if_due: bool = False
) -> Done:
    """`value` may end with the day. With `only_if_due`, a match that is days ahead raises NotDueError."""
    if fold(value).startswith(OFF_SINCE):
        said = record_off_since(snapshot, what, tidy(value)[len(OFF_SINCE) :])
        return Done(Snapshot.open(snapshot.name, snapshot.options), [said])
    value, said_day = split_day(tidy(value))
    day = day or said_day
    if fold(what) == REPLACE:
        return _replace_team(snapshot, value)
    first_word, _, rest = value.partition(" ")
    if first_word.lower() == DELETE:
        return delete(snapshot, what, rest, day)

    def read(fresh: Snapshot) -> list[Record]:
        typed = RecordParser(fresh.pool.contest_now, only_if_due=only_if_due).record(what, value, day)
        if typed.question == DEDUCTION and day is None:
            # Typing it twice must not take the points twice.
            same = (
                old for old in fresh.files.records if (old.question, old.answer) == (DEDUCTION, typed.answer)
            )
            typed = next(same, typed)
        return [typed]

    return store_typed(snapshot, read)


def store_typed(snapshot: Snapshot, read: Callable[[Snapshot], Sequence[Record]]) -> Done:
    """One undo step. `read` gives the records, from the pool as it is under the lock."""
    with snapshot.changing("a result") as change:
        fresh = snapshot.reread(change)
        after, said = _write_typed(change, fresh, read(fresh))
        said += [*judge_again(change, fresh, after), *overstated_tallies(after, change)]
    return _done(snapshot, change, after, said)


def _done(snapshot: Snapshot, change: Change, after: Snapshot, said: list[str]) -> Done:
    if change.written.keys() <= {RESULTS}:  # That spares reading the entries again.
        return Done(snapshot.with_records(after.files.records), [*said, *after.record_notes])
    return Done(Snapshot.open(snapshot.name, snapshot.options), [*said, *after.record_notes])


def _write_typed(change: Change, fresh: Snapshot, typed: Sequence[Record]) -> tuple[Snapshot, list[str]]:
    """The pool as it then is, and what to say. Raises, so that nothing is written, if a record has no effect."""
    reader = fresh.pool.record_reader
    unplayed = {
        match.pairing for one in typed if is_about_schedule(one.answer) and (match := reader.match(one))
    }

    def is_overtaken(old: Record) -> bool:
        """A match that is to be played after all has no typed result, and is not void."""
        match = reader.match(old) if unplayed else None
        return bool(
            match and match.pairing in unplayed and not old.is_download and not is_about_schedule(old.answer)
        )

    after = edit_records(change, fresh, typed, is_overtaken)
    subjects = set(map(reader.subject, typed))
    for aside, reason in after.pool.recorded.set_aside.items():
        if reader.subject(aside) in subjects:
            raise InputError(f"Not recorded: {aside}. {reason}")
    _require_status(after, typed)
    require_days(change, fresh, after, typed)
    before = {reader.subject(old): old for old in fresh.files.records}
    said = [_report(new, before.get(reader.subject(new))) for new in typed]
    change.what = f"{typed[0]} on {typed[0].day}" if len(typed) == 1 else counted(len(typed), "result")
    return after, said


def _require_status(after: Snapshot, typed: Sequence[Record]) -> None:
    """A later result from a download or the tournament's file outweighs a postponement."""
    for one in typed:
        if is_about_schedule(one.answer) and (match := after.pool.record_reader.match(one)):
            actual = after.pool.contest_now.actual
            if (fixture := actual.tournament.fixtures[actual.fixture_of[match.pairing]]).is_over:
                raise InputError(f"Not recorded: {one}. The match is over: {fixture.result or 'void'}.")
            if (status := parse_status(one.answer)) and fixture.status != status:
                raise InputError(f"Not recorded: {one}. Later news has moved the match.", "Give --date.")


def _report(new: Record, old: Record | None) -> str:
    if old and old.row == new.row:
        return f"Already recorded: {new} on {new.day}."
    replaces = old and (old.question, old.answer) != (new.question, new.answer)
    return f"Recorded {new} on {new.day}" + (f", in place of {old}." if replaces else ".")


def delete(snapshot: Snapshot, what: str, value: str = "", day: date | None = None) -> Done:
    """Take out all that is recorded of a match or a question; or one ruling, deduction or draw."""
    with snapshot.changing("a deletion") as change:
        fresh = snapshot.reread(change)
        is_meant = _selection(fresh, tidy(what), tidy(value), day)
        if not (deleted := list(filter(is_meant, fresh.files.records))):
            mend = "What the tournament's own file holds can be corrected, but not deleted."
            raise InputError(f"The pool has recorded nothing for '{f'{what} {value}'.strip()}'.", mend)
        after = edit_records(change, fresh, drops=is_meant)
        change.what = f"the deletion of {deleted[-1]}"
        said = [f"Deleted {old}{' (downloaded)' if old.is_download else ''}." for old in deleted]
        said += [*judge_again(change, fresh, after), *overstated_tallies(after, change)]
    return _done(snapshot, change, after, said)


def _selection(fresh: Snapshot, what: str, value: str, day: date | None) -> Callable[[Record], bool]:
    parser = RecordParser(fresh.pool.contest_now)
    reader = fresh.pool.record_reader
    if fold(what) == DEDUCTION:
        name = reader.roster.find(value)
        team = fresh.whole.number_of[name] if name else reader.deduction(value)[0]
        return lambda old: (
            old.question.lower() == DEDUCTION
            and reader.deduction(old.answer)[0] == team
            and day in (None, old.day)
        )
    if fold(what) in (RULING, DRAW):
        subject = reader.subject(parser.record(what, value))
        return lambda old: reader.subject(old) == subject
    if question := parser.question(what):
        return lambda old: old.question.lower() in (question, SPELLING + question)
    pairing = _recorded_match(fresh, parser, what, day)
    return lambda old: bool((match := reader.match(old)) and match.pairing == pairing)


def _recorded_match(fresh: Snapshot, parser: RecordParser, what: str, day: date | None) -> Pairing:
    """Of two meetings the one with a record, even if that has been set aside."""
    reader = fresh.pool.record_reader
    recorded = {match.pairing for old in fresh.files.records if (match := reader.match(old))}
    fitting = [match for match in parser.reader.names.fitting(what, day=day) if match.pairing in recorded]
    return (fitting[0] if len(fitting) == 1 else parser.match(what, day=day)).pairing


def _replace_team(snapshot: Snapshot, value: str) -> Done:
    names = listed(tidy(value).replace("=", ",").replace(" by ", ",").replace(" with ", ","))
    if len(names) != 2:
        raise InputError(
            "Name the team that goes, and then the one that takes its place.", "Write 'Ghana, Nigeria'."
        )
    with snapshot.changing("a replacement") as change:
        tournament = snapshot.reread(change).files.tournament
        if old := tournament.roster.find(names[0]):
            new = with_team_replaced(tournament, old, names[1]).teams[tournament.number_of[old]]
        else:  # The swap has been made in the tournament's file, and the picks still have the old name.
            old, new = tournament.source.team(names[0]), tournament.roster.team(names[1])
        earlier = change.settings().replaced
        if old in earlier:
            raise InputError(f"{old} has been replaced before.", "Correct 'replaced:' in pool.yaml.")
        change.set(replaced=earlier | {old: new})
        change.what = f"{new} in place of {old}"
        Snapshot.open(snapshot.name, snapshot.options, change).validate()
    said = f"Recorded {new} in place of {old}. Picks for {old} now count for {new}."
    return Done(Snapshot.open(snapshot.name, snapshot.options), [said])
