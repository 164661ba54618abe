"""Storing entries in a pool: the user's own, imported ones, spellings of teams and void picks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import offers_of
from poolcast.actions.door.own_entry import save_my_entry as save_my_entry
from poolcast.contest.contest import Contest
from poolcast.exchange.importing.collector import Collector
from poolcast.exchange.importing.reading import read_entries
from poolcast.files.errors import InputError
from poolcast.files.text import counted, tidy
from poolcast.store.snapshot import Snapshot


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
        what = f"the import of {counted(len(self.read.entries), 'entry', 'entries')}"
        return Admission(self.snapshot, offers_of(self.read.entries)).commit(what)


def remember_spellings(snapshot: Snapshot, meanings: Mapping[str, str]) -> None:
    roster = snapshot.whole.roster
    aliases = {tidy(typed): roster.team(team) for typed, team in meanings.items()}
    for typed, team in aliases.items():
        if roster.find(typed) not in (None, team):
            raise InputError(f"'{typed}' already means {roster.find(typed)}.")
    snapshot.require_folder().change_settings(
        "a team's spelling", lambda settings: {"aliases": settings.aliases | aliases}
    )
