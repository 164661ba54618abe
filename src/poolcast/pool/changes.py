"""The changes that a user makes to a pool: entries, results, pins, spellings and void picks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from poolcast.contest.contest import Contest
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry, Key, Picks
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import fold, tidy
from poolcast.pool.folder import ENTRIES, RESULTS, PoolFolder, Void
from poolcast.pool.importing.collector import Collector
from poolcast.pool.importing.reading import read_entries
from poolcast.pool.records import RULING, SPELLING, Record, listed, match_named, match_question, parse_result
from poolcast.pool.workspace import Workspace
from poolcast.tournament.actual import Actual
from poolcast.tournament.loading import ruling_of
from poolcast.tournament.structure import STAGE_TITLES, stage_named


def folder_of(workspace: Workspace) -> PoolFolder:
    if not workspace.folder:
        raise InputError(
            f"'{workspace.name}' is not a pool folder.",
            f"Make one with: poolcast new my-pool --rules {workspace.name}",
        )
    return workspace.folder


def store_entries(workspace: Workspace, entries: Mapping[str, Picks], what: str, whole: bool = False) -> bool:
    """New picks replace stored ones for the same question; with `whole`, all that person's. Other rows stay."""
    contest, notation = workspace.contest, Notation(workspace.contest)
    by_name = {name.casefold(): picks for name, picks in entries.items()}

    def predicts(key: Key) -> bool:
        return key.is_match and key.label in contest.predicted

    # A new bracket makes the old one's pairings meaningless.
    new_bracket = {name for name, picks in by_name.items() if any(map(predicts, picks))}

    def replaced(name: str, question: str) -> bool:
        if name not in by_name or not (asked := notation.parse(question)).blank:
            return False
        return whole or asked.key in by_name[name] or (name in new_bracket and predicts(asked.key))

    def edit(rows: list[list[str]]) -> list[list[str]]:
        spelt = {row[0].casefold(): row[0] for row in reversed(rows)}
        new = [
            [spelt.get(name.casefold(), name), line.question, line.pick]
            for name, picks in entries.items()
            for line in notation.lines(Entry(name, picks))
        ]
        old = [row for row in rows if replaced(row[0].casefold(), row[1])]
        if sorted(row[:3] for row in old) == sorted(new):
            return rows
        remarks = {tuple(row[:3]): row for row in old}
        kept = [row for row in rows if not replaced(row[0].casefold(), row[1])]
        turn = {
            name: number
            for number, name in enumerate(dict.fromkeys(row[0].casefold() for row in (*rows, *new)))
        }
        return sorted(
            [*kept, *(remarks.get(tuple(row), row) for row in new)], key=lambda row: turn[row[0].casefold()]
        )

    return folder_of(workspace).change_rows(ENTRIES, what, edit)


def save_my_entry(workspace: Workspace, picks: Picks) -> bool:
    return store_entries(workspace, {workspace.my_name: picks}, "a change to your entry", whole=True)


@dataclass(frozen=True)
class Import:
    """What was understood of some files, before anything is written."""

    workspace: Workspace
    read: Collector

    @classmethod
    def of(
        cls, workspace: Workspace, paths: Sequence[Path], spellings: Mapping[str, str] | None = None
    ) -> "Import":
        """`spellings` are meanings of team names that the pool has not stored yet."""
        folder_of(workspace)
        contest = Contest(
            workspace.rulebook,
            workspace.plain_forecast(),
            {**workspace.settings.aliases, **(spellings or {})},
        )
        return cls(workspace, read_entries(contest, paths))

    def people(self) -> list[tuple[str, int, str, list[str]]]:
        """Each person's name, number of picks, what would change, and the rules that the entry breaks."""
        contest = self.workspace.contest
        stored = {name.casefold(): picks for name, picks in self.workspace.written.items()}
        merged = {name: stored.get(name.casefold(), {}) | picks for name, picks in self.read.entries.items()}
        rows = []
        for (name, picks), breaches in zip(
            self.read.entries.items(), contest.breaches(contest.complete(merged)), strict=True
        ):
            old = stored.get(name.casefold())
            added = sum(key not in (old or {}) for key in picks)
            altered = sum(key in (old or {}) and (old or {})[key] != pick for key, pick in picks.items())
            status = (
                "new"
                if old is None
                else ", ".join([f"{added} added"] * bool(added) + [f"{altered} changed"] * bool(altered))
            )
            count = sum(
                len(blank.items(pick)) for key, pick in picks.items() if (blank := contest.blank(key))
            )
            rows.append((name, count, status or "no change", breaches))
        return rows

    def commit(self) -> bool:
        self.read.faults.raise_any()
        return store_entries(
            self.workspace, self.read.entries, f"the import of {len(self.read.entries)} entries"
        )


def remember_spellings(workspace: Workspace, meanings: Mapping[str, str]) -> None:
    roster = workspace.whole.roster
    aliases = {tidy(typed): roster.team(team) for typed, team in meanings.items()}
    for typed, team in aliases.items():
        if roster.find(typed) not in (None, team):
            raise InputError(f"'{typed}' already means {roster.find(typed)}.")
    folder_of(workspace).change_settings(
        "a team's spelling", lambda settings: {"aliases": settings.aliases | aliases}
    )


def void_pick(workspace: Workspace, contestant: str, question: str) -> str:
    entry, notation = workspace.entry_of(contestant), Notation(workspace.contest)
    key = notation.parse(question).key
    if key not in entry.picks:
        raise InputError(
            f"{entry.name} has no pick for '{question}'.",
            suggest(question, map(notation.question, entry.picks)),
        )
    void = Void(contestant=entry.name, question=notation.question(key))
    what = f"{entry.name}'s pick for {void.question} made void"
    folder_of(workspace).change_settings(what, lambda settings: {"void": [*settings.void, void]})
    return what


def typed_record(workspace: Workspace, what: str, value: str, day: date | None = None) -> Record:
    """A result, ruling, answer or spelling as the user typed it, checked against the tournament."""
    what, value, contest = tidy(what), tidy(value), workspace.contest
    actual = contest.actual if workspace.what_if or workspace.options.as_of else Actual(workspace.whole)
    tournament = actual.tournament
    latest = max(filter(None, (tournament.opening_day, *tournament.match_days)), default=date.today())
    if fold(what) == RULING:
        ruling = ruling_of(tournament, [contest.context.roster.team(name) for name in listed(value)], None)
        days = [
            match.date
            for match in tournament.matches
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
    index, home, away = _match_meant(workspace, actual, what)
    match = tournament.matches[index]
    day = day or match.date or max(date.today(), latest)
    return Record(day, match_question(match.stage, home, away), str(parse_result(value, match, day)))


def _match_meant(workspace: Workspace, actual: Actual, what: str) -> tuple[int, str, str]:
    tournament = actual.tournament
    *prefix, teams = what.split(":")
    stage = stage_named(prefix[-1]) if prefix else None
    home, away = workspace.contest.context.roster.pair(teams.strip() if stage else what)
    meetings = actual.meetings(tournament.number_of[home], tournament.number_of[away])
    meetings = [index for index in meetings if stage in (None, tournament.matches[index].stage)]
    if not meetings:
        mend = (
            f"{actual.tie_text(actual.open_ties[0])} Record the ruling first."
            if actual.open_ties
            else "Check the teams, or give the earlier results first."
        )
        raise InputError(f"{home} and {away} are not due to meet.", mend)
    meetings = [index for index in meetings if not tournament.matches[index].result] or meetings
    if len(meetings) > 1:
        stages = " and ".join(STAGE_TITLES[tournament.matches[index].stage].lower() for index in meetings)
        raise InputError(
            f"{home} and {away} met twice: {stages}.", f"Put the stage first, like 'group:{home} v {away}'."
        )
    return meetings[0], home, away


def store_records(workspace: Workspace, records: Sequence[Record], what: str) -> bool:
    """Each replaces the row for the same match or question from the same source."""

    def subject(question: str, answer: str, source: str) -> object:
        named, question = match_named(workspace.whole, question), question.lower()
        if question == RULING or question.startswith(SPELLING):
            return question, frozenset(map(fold, listed(answer)))
        return (named[0], frozenset(named[1])) if named else question, source.lower() or "typed"

    def edit(rows: list[list[str]]) -> list[list[str]]:
        new = {subject(*record.row[1:]): record.row for record in records}
        kept = [[*new.pop(own), *row[4:]] if (own := subject(*row[1:4])) in new else row for row in rows]
        return [*kept, *new.values()]

    return folder_of(workspace).change_rows(RESULTS, what, edit)


def record(workspace: Workspace, what: str, value: str, day: date | None = None) -> tuple[Workspace, str]:
    """Store what the user typed. Gives the workspace with it, and what was understood."""
    typed = typed_record(workspace, what, value, day)
    said = f"{typed.question.split(':')[-1]}: {typed.answer} on {typed.day}"
    changed = store_records(workspace, [typed], said)
    return workspace.with_records_reread(), f"{'Recorded' if changed else 'Already recorded:'} {said}."


def suppose(workspace: Workspace, what: str, value: str) -> Workspace:
    """The workspace as it would be with one more result, which is not stored."""
    return workspace.supposing([*workspace.what_if, typed_record(workspace, what, value)])
