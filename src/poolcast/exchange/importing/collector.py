"""Gathers picks cell by cell, and every problem with its person and place."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from poolcast.contest.codecs import TeamCodec
from poolcast.contest.keys import Key
from poolcast.contest.notation import Asked
from poolcast.contest.picks import Picks
from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import Sheet
from poolcast.teams import Roster, UnknownTeamError

MAX_ENTRIES = 5000
MAX_NAME_LENGTH = 80
LOOKS_LIKE_A_SCORE = re.compile(r"\d{1,2}\s*[-–]\s*\d")
_MOST_FAULTS = 500
_NO_PICK = {"", "-", "–", "?"}


def checked_name(name: str) -> str:
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(
            "The contestant's name is missing or too long.", f"Give 1 to {MAX_NAME_LENGTH} characters."
        )
    return name


def refuse_stray_score(cell: str) -> None:
    if LOOKS_LIKE_A_SCORE.fullmatch(cell):
        raise InputError(f"The score {cell} stands beside no match that is known.", "Check the teams' names.")


@dataclass
class Collector:
    roster: Roster
    entries: dict[str, Picks] = field(default_factory=dict)
    faults: Faults = field(default_factory=Faults)
    unknown_teams: dict[str, None] = field(default_factory=dict)
    passed_over: Counter[str] = field(default_factory=Counter)
    """Questions and headings that the rulebook does not ask."""
    shapes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _names: dict[str, str] = field(default_factory=dict)
    _on_this_sheet: set[tuple[str, Key]] = field(default_factory=set)

    def begin_sheet(self) -> None:
        self._on_this_sheet.clear()

    @contextmanager
    def at(self, sheet: Sheet, line: int, column: int | None = None, person: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.report(error, sheet, line, column, person)

    def report(
        self, error: InputError, sheet: Sheet, line: int, column: int | None = None, person: str = ""
    ) -> None:
        from poolcast.files.workbook import cell_name

        if isinstance(error, UnknownTeamError):
            self.unknown_teams[error.typed] = None
        place = [
            sheet.name and f"sheet {sheet.name}",
            "" if column is None else f"cell {cell_name(line, column)}",
            person[:MAX_NAME_LENGTH],
        ]
        with self.faults.at(
            sheet.path, line, "".join(f"{own}: " for own in [", ".join(filter(None, place))] if own)
        ):
            raise error
        if len(self.faults) >= _MOST_FAULTS:
            self.faults.raise_any()

    def person(self, name: str) -> str:
        """Names that differ only in letter case are one person."""
        known = self._names.get(name.casefold())
        if known is None:
            if len(self._names) == MAX_ENTRIES:
                raise InputError(f"There are more contestants than the limit of {MAX_ENTRIES:,}.")
            known = self._names[name.casefold()] = checked_name(name)
        return known

    def forget(self, name: str, asked: Sequence[Asked]) -> None:
        """Make way for a later answer."""
        for own in asked:
            self.entries.get(self.person(name), {}).pop(own.key, None)

    def add(self, name: str, asked: Sequence[Asked], text: str) -> None:
        """One cell: a pick, or for a group or a set of teams perhaps several."""
        if text in _NO_PICK:
            return
        form_field = asked[0].form_field
        if not form_field:
            if asked[0].key.word not in ("score", "outcome", "advance", "chances"):
                refuse_stray_score(text)
            self.passed_over[asked[0].key.word] += 1
        elif len(asked) > 1:
            teams = self._teams_in(text)
            if len(teams) > len(self.roster.teams) or (
                len(teams) > len(asked) and len(teams) > len(form_field.options)
            ):
                raise InputError(f"'{text}' lists more teams than the group has.")
            for own, team in zip(asked, teams, strict=False):
                self._put(self.person(name), own, team)
        else:
            several = form_field.count and isinstance(form_field.codec, TeamCodec)
            for item in self._teams_in(text) if several else (text,):
                self._put(self.person(name), asked[0], item)

    def _put(self, name: str, asked: Asked, text: str) -> None:
        assert asked.form_field
        item, key = asked.read(text), asked.key
        picks = self.entries.setdefault(name, {})
        if asked.form_field.count:
            # A set that comes again in a later sheet replaces the earlier one.
            held = picks.get(key, ()) if (name, key) in self._on_this_sheet else ()
            self._on_this_sheet.add((name, key))
            if len(held) > 4 * len(self.roster.teams):
                raise InputError(f"{asked.form_field.title} has far too many picks.")
            picks[key] = (*held, item)
        elif picks.setdefault(key, item) != item:
            raise InputError(
                f"'{text}' contradicts an earlier pick for the same question.", "Keep one of the two."
            )

    def _teams_in(self, text: str) -> list[str]:
        if self.roster.find(text):
            return [text]
        parts = [own for part in re.split(r"[,;/>|]|\s[-–]\s|(?:^|\s)\d[.)]", text) if (own := part.strip())]
        return [team for part in parts for team in self._run_of_teams(part.split()[:200]) or [part]]

    def _run_of_teams(self, words: list[str]) -> list[str] | None:
        """Teams with only spaces between them, if every word belongs to one."""
        teams, start = [], 0
        while start < len(words):
            ends = range(min(start + 5, len(words)), start, -1)
            if not (end := next((end for end in ends if self.roster.find(" ".join(words[start:end]))), None)):
                return None
            teams.append(" ".join(words[start:end]))
            start = end
        return teams
