"""The rows of results.csv: what became of matches, and answers, rulings, deductions and draws."""

import re
from collections.abc import Hashable, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import InputError, located
from poolcast.files.text import fold
from poolcast.files.values import parse_date
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames, NamedMatch
from poolcast.formats.structure import TABLE_STAGE, Tournament
from poolcast.store.match_news import is_about_schedule
from poolcast.store.rows import StoredRow, read_rows, stored_moment
from poolcast.store.spec import COLUMNS, RESULTS
from poolcast.teams import Roster

TYPED = "typed"
DOWNLOADED = "download"

SCORE = "score"
RULING = "ruling"
DEDUCTION = "deduction"
DRAW = "draw"
SPELLING = "spelling:"

_TEAM_AND_POINTS = re.compile(r"(.+?)[\s:,]+([-+−–]?)\s*(\d{1,3})(?:\s*(?:points?|pts?))?", re.IGNORECASE)


class Record(NamedTuple):
    """`question` is a match as in the entry format, an answer's id, or one of the words above."""

    day: date
    question: str
    answer: str
    source: str = TYPED
    file: Path | None = None
    line: int | None = None
    announced: datetime | None = None
    """When it was stored that a match is off or moved."""
    not_before: date | None = None
    """Where `day` is only assumed, the earliest that it can really have been."""

    @classmethod
    def of(cls, row: StoredRow, file: Path | None = None, line: int | None = None) -> "Record":
        day = date.fromisoformat(row["date"])
        source = DOWNLOADED if fold(row["source"]) == DOWNLOADED else TYPED
        with located(file, line):
            announced = stored_moment(row.get("announced", ""))
            not_before = parse_date(row["not_before"]) if row["not_before"] else None
        return cls(day, row["question"], row["answer"], source, file, line, announced, not_before)

    def __str__(self) -> str:
        return f"{self.question.split(':')[-1]}: {self.answer}"

    @property
    def row(self) -> StoredRow:
        return {
            "date": str(self.day),
            "question": self.question,
            "answer": self.answer,
            "source": self.source,
            "not_before": str(self.not_before or ""),
        }

    @property
    def is_download(self) -> bool:
        return self.source == DOWNLOADED


def read_records(path: Path) -> list[Record]:
    return [Record.of(row, path, line) for line, row in read_rows(path, COLUMNS[RESULTS]).items()]


def listed(text: str) -> list[str]:
    return [part for part in map(str.strip, re.split(r"[;,]", text)) if part]


class RecordReader:
    """Finds the matches and teams that records name, also by a pool's own spellings."""

    def __init__(self, tournament: Tournament, aliases: Mapping[str, str]) -> None:
        self._number_of = tournament.number_of
        self.roster = Roster(tournament.teams, {**tournament.former_names, **aliases})
        self.names = MatchNames(Actual(tournament), self.roster)

    def match(self, record: Record) -> NamedMatch | None:
        found = self.names.read_question(record.question, (SCORE,))
        return found[1] if found else None

    def deduction(self, text: str) -> tuple[int, int]:
        """The team, and the points that it loses. `Spain -6` and `Spain 6` take six off; `Spain +2` gives two back."""
        if not (found := _TEAM_AND_POINTS.fullmatch(text.strip())):
            raise InputError(f"'{text}' is not a deduction.", "Write it like 'Spain -6'.")
        team, sign, points = found.groups()
        return self._number_of[self.roster.team(team)], -int(points) if sign == "+" else int(points)

    def drawn_tie(self, text: str) -> NamedMatch:
        match = self.names.read(text) if ":" in text else None
        if not match or match.pairing.stage == TABLE_STAGE:
            raise InputError(f"'{text}' is not a knockout tie.", "Write it like 'R16:Arsenal v Celtic'.")
        return match

    def subject(self, record: Record) -> Hashable:
        """Of two records with one subject, the later replaces the earlier."""
        question = record.question.lower()
        with located(record.file, record.line):
            if match := self.match(record):
                return match.pairing, record.source, is_about_schedule(record.answer)
            if question == DEDUCTION:
                return question, self.deduction(record.answer)[0], record.day
            if question == DRAW:
                return question, self.drawn_tie(record.answer).pairing.tie
        if question == RULING:
            return question, frozenset(map(self.roster.find, listed(record.answer)))
        if question.startswith(SPELLING):
            return question, frozenset(map(fold, listed(record.answer)))
        return question, record.source
