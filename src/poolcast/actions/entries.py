"""Storing entries in a pool: the user's own, imported ones, spellings of teams and void picks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from poolcast.contest.contest import Contest
from poolcast.contest.keys import Key, MatchKey
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry, Picks
from poolcast.exchange.importing.collector import Collector
from poolcast.exchange.importing.reading import read_entries
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import counted, tidy
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import COLUMNS, ENTRIES, Void


def store_entries(snapshot: Snapshot, entries: Mapping[str, Picks], what: str, whole: bool = False) -> bool:
    """New picks replace stored ones for the same question; with `whole`, all that person's. Other rows stay."""
    contest, notation = snapshot.contest, Notation(snapshot.contest)
    by_name = {name.casefold(): picks for name, picks in entries.items()}

    def predicts(key: Key) -> bool:
        return isinstance(key, MatchKey) and key.match.stage in contest.predicted

    # A new bracket makes the old one's pairings meaningless.
    new_bracket = {name for name, picks in by_name.items() if any(map(predicts, picks))}

    def replaced(name: str, question: str) -> bool:
        if name not in by_name or not (asked := notation.parse(question)).form_field:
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

    with snapshot.require_folder().changing(what) as change:
        stored = change.rows(ENTRIES)
        columns = list(stored[0] if stored else COLUMNS[ENTRIES].required)
        edited = edit([list(row.values()) for row in stored])
        change.write_rows(ENTRIES, [dict(zip(columns, row, strict=False)) for row in edited])
    return bool(change.written)


def save_my_entry(snapshot: Snapshot, picks: Picks) -> bool:
    return store_entries(snapshot, {snapshot.my_name: picks}, "a change to your entry", whole=True)


@dataclass(frozen=True)
class Import:
    """What was understood of some files, before anything is written."""

    snapshot: Snapshot
    read: Collector

    @classmethod
    def of(
        cls, snapshot: Snapshot, paths: Sequence[Path], spellings: Mapping[str, str] | None = None
    ) -> "Import":
        """`spellings` are meanings of team names that the pool has not stored yet."""
        snapshot.require_folder()
        contest = Contest(
            snapshot.rulebook,
            snapshot.plain_forecast(),
            {**snapshot.settings.aliases, **(spellings or {})},
        )
        return cls(snapshot, read_entries(contest, paths))

    def people(self) -> list[tuple[str, int, str, list[str]]]:
        """Each person's name, number of picks, what would change, and the rules that the entry breaks."""
        contest = self.snapshot.contest
        stored = {name.casefold(): picks for name, picks in self.snapshot.written.items()}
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
                len(form_field.items(pick))
                for key, pick in picks.items()
                if (form_field := contest.form_field(key))
            )
            rows.append((name, count, status or "no change", breaches))
        return rows

    def commit(self) -> bool:
        self.read.faults.raise_any()
        return bool(self.read.entries) and store_entries(
            self.snapshot,
            self.read.entries,
            f"the import of {counted(len(self.read.entries), 'entry', 'entries')}",
        )


def remember_spellings(snapshot: Snapshot, meanings: Mapping[str, str]) -> None:
    roster = snapshot.whole.roster
    aliases = {tidy(typed): roster.team(team) for typed, team in meanings.items()}
    for typed, team in aliases.items():
        if roster.find(typed) not in (None, team):
            raise InputError(f"'{typed}' already means {roster.find(typed)}.")
    snapshot.require_folder().change_settings(
        "a team's spelling", lambda settings: {"aliases": settings.aliases | aliases}
    )


def void_pick(snapshot: Snapshot, contestant: str, question: str) -> str:
    entry, notation = snapshot.entry_of(contestant), Notation(snapshot.contest)
    key = notation.parse(question).key
    if key not in entry.picks:
        raise InputError(
            f"{entry.name} has no pick for '{question}'.",
            suggest(question, map(notation.question, entry.picks)),
        )
    void = Void(contestant=entry.name, question=notation.question(key))
    what = f"{entry.name}'s pick for {void.question} made void"
    snapshot.require_folder().change_settings(what, lambda settings: {"void": [*settings.void, void]})
    return what
