"""Results, rulings and answers as the user types them: stored in a pool, or only supposed."""

import re
from collections.abc import Sequence
from datetime import date

from poolcast.files.errors import InputError
from poolcast.files.text import fold, tidy
from poolcast.formats.actual import Actual
from poolcast.formats.loading import ruling_of
from poolcast.formats.structure import STAGE_TITLES, stage_named
from poolcast.store.records import (
    RULING,
    SPELLING,
    Record,
    listed,
    match_named,
    match_question,
    parse_result,
    read_records,
)
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import RESULTS


def typed_record(snapshot: Snapshot, what: str, value: str, day: date | None = None) -> Record:
    """A result, ruling, answer or spelling as the user typed it, checked against the tournament."""
    what, value, contest = tidy(what), tidy(value), snapshot.contest
    actual = contest.actual if snapshot.what_if or snapshot.options.as_of else Actual(snapshot.whole)
    tournament = actual.tournament
    latest = max(filter(None, (tournament.opening_day, *tournament.match_days)), default=date.today())
    if fold(what) == RULING:
        ruling = ruling_of(tournament, [contest.context.roster.team(name) for name in listed(value)], None)
        days = [
            match.date
            for match in tournament.fixtures
            if match.group in map(tournament.group_of.get, ruling.order)
        ]
        return Record(
            day or max(filter(None, days), default=latest),
            RULING,
            ", ".join(tournament.teams[team] for team in ruling.order),
        )
    spelling = what.lower().startswith(SPELLING)
    for question in contest.answers:
        if fold(what[len(SPELLING) :] if spelling else what) in (
            fold(question.terms.id),
            fold(question.title),
        ):
            answers = listed(value) if question.kind in ("player", "team") else value.split(";")
            if not value:
                raise InputError("The answer is empty.")
            written = "; ".join(question.codec.text(question.codec.parse(own.strip())) for own in answers)
            return Record(day or latest, SPELLING * spelling + question.terms.id, written)
    if not re.search(r"[-–:]|\svs?\.?\s", what, re.IGNORECASE) or spelling:
        known = [RULING, *(question.terms.id for question in contest.answers)]
        raise InputError(
            f"'{what}' is not a match or a question.",
            f"Write a match like Spain v Japan, or one of: {', '.join(known)}.",
        )
    index, home, away = _match_meant(snapshot, actual, what)
    match = tournament.fixtures[index]
    day = day or match.date or max(date.today(), latest)
    return Record(day, match_question(match.stage, home, away), str(parse_result(value, match, day)))


def _match_meant(snapshot: Snapshot, actual: Actual, what: str) -> tuple[int, str, str]:
    tournament = actual.tournament
    *prefix, teams = what.split(":")
    stage = stage_named(prefix[-1]) if prefix else None
    home, away = snapshot.contest.context.roster.pair(teams.strip() if stage else what)
    meetings = actual.meetings(tournament.number_of[home], tournament.number_of[away])
    meetings = [index for index in meetings if stage in (None, tournament.fixtures[index].stage)]
    if not meetings:
        mend = (
            f"{actual.tie_text(actual.open_ties[0])} Record the ruling first."
            if actual.open_ties
            else "Check the teams, or give the earlier results first."
        )
        raise InputError(f"{home} and {away} are not due to meet.", mend)
    meetings = [index for index in meetings if not tournament.fixtures[index].result] or meetings
    if len(meetings) > 1:
        stages = " and ".join(STAGE_TITLES[tournament.fixtures[index].stage].lower() for index in meetings)
        raise InputError(
            f"{home} and {away} met twice: {stages}.", f"Put the stage first, like 'group:{home} v {away}'."
        )
    return meetings[0], home, away


def store_records(snapshot: Snapshot, records: Sequence[Record], what: str) -> bool:
    """Each replaces the row for the same match or question from the same source."""

    def subject(question: str, answer: str, source: str) -> object:
        named, question = match_named(snapshot.whole, question), question.lower()
        if question == RULING or question.startswith(SPELLING):
            return question, frozenset(map(fold, listed(answer)))
        return (named[0], frozenset(named[1])) if named else question, source.lower() or "typed"

    with snapshot.require_folder().changing(what) as change:
        rows = {subject(row["question"], row["answer"], row["source"]): row for row in change.rows(RESULTS)}
        for new in records:
            about = subject(new.question, new.answer, new.source)
            rows[about] = rows.get(about, {}) | new.row
        change.write_rows(RESULTS, list(rows.values()))
    return bool(change.written)


def with_records_reread(snapshot: Snapshot) -> Snapshot:
    path = snapshot.require_folder().file(RESULTS)
    return snapshot.with_records(read_records(path) if path else ())


def record(snapshot: Snapshot, what: str, value: str, day: date | None = None) -> tuple[Snapshot, str]:
    """Store what the user typed. Gives the workspace with it, and what was understood."""
    typed = typed_record(snapshot, what, value, day)
    said = f"{typed} on {typed.day}"
    changed = store_records(snapshot, [typed], said)
    return with_records_reread(snapshot), f"{'Recorded' if changed else 'Already recorded:'} {said}."


def suppose(snapshot: Snapshot, what: str, value: str) -> Snapshot:
    """The workspace as it would be with one more result, which is not stored."""
    return snapshot.supposing([*snapshot.what_if, typed_record(snapshot, what, value)])
