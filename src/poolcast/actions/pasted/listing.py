"""Putting the lines of a news site together as matches."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby

from poolcast.actions.pasted import remarks
from poolcast.actions.pasted.dates import ListedDays
from poolcast.actions.pasted.headings import Headings
from poolcast.actions.pasted.lines import Line, LineReader
from poolcast.files.errors import InputError
from poolcast.files.text import tidy
from poolcast.formats.structure import Tournament
from poolcast.teams import Roster

_MOST_LINES = 5000
_LONGEST_LINE = 200
_MOST_GOALS = 9
_MOST_NUMBERS = 5
_LAST_MINUTE = 130
_LETTERS_FOR_GOALS = re.compile(r"(?m)(?:^|(?<= ))([PA])( .+ |\r?\n)\1[ \r]*$")
"""`Spain P Japan P`, or a `P` on each of two lines."""


@dataclass
class PastedMatch:
    """A match, or so far a part of one."""

    lines: list[Line]
    day: date | None
    foreign_heading: Line | None
    statuses: list[Line] = field(default_factory=list)
    """Those that stand above or below it."""

    @property
    def first(self) -> int:
        return self.lines[0].number

    @property
    def last(self) -> int:
        return self.lines[-1].number

    @property
    def text(self) -> str:
        return "; ".join(line.text for line in self.lines)

    @property
    def stage(self) -> str:
        return self.lines[0].stage

    @property
    def teams(self) -> list[str]:
        return [team for line in self.lines if line.kind == "match" for team in line.teams]

    @property
    def goals(self) -> list[int]:
        return [goal for line in self.lines if line.kind == "match" for goal in line.goals]

    @property
    def other_words(self) -> list[str]:
        return [word for line in self.lines if line.kind in ("match", "unknown") for word in line.other_words]

    @property
    def remarks(self) -> list[Line]:
        return [line for line in (*self.lines, *self.statuses) if line.kind in ("match", "label", "sentence")]

    @property
    def has_score(self) -> bool:
        return bool(self.goals) or any(remarks.SCORE_AFTER_90.search(line.news) for line in self.remarks)

    @property
    def has_news(self) -> bool:
        """A match that is still to come has none, and nor has a line that only names a team."""
        is_off = any(remarks.tells_of_interruption(line.news) for line in self.remarks)
        return len(self.goals) >= 2 or (len(self.teams) == 2 and (self.has_score or is_off))

    def goes_on_with(self, more: Line, is_next: bool) -> bool:
        """A site may give each team and each score a line. Numbers right after a score cast doubt on it."""
        if len(self.teams) == 1 and len(self.goals) + len(more.goals) <= 2:
            return len(more.teams) == 1 or not (more.teams or more.other_words)
        return not (more.teams or more.other_words) and (
            len(self.goals) < 2 or (is_next and len(self.goals) < _MOST_NUMBERS)
        )


class Listing:
    """The matches, also those still to come, and the lines between them."""

    def __init__(self, text: str, tournament: Tournament, roster: Roster, day: date | None) -> None:
        self.matches: list[PastedMatch] = []
        self.loose: list[Line] = []
        self.breaks: list[int] = []
        """The numbers of blank lines, dates and headings."""
        self._days: dict[int, date | None] = {}
        self._foreign_heading: Line | None = None
        lines = self._read(text, LineReader(roster, Headings(tournament)), ListedDays(tournament, day))
        between: list[Line] = []
        for line in _without_badges(lines):
            if line.kind != "match":
                between.append(line)
            elif self._is_a_minute(line, is_next=not between):
                between.append(replace(line, kind="label", goals=[], news=f"{line.goals[0]}'"))
            elif self.matches and self.matches[-1].goes_on_with(line, is_next=not between):
                self.matches[-1].lines += [*between, line]
                between = []
            elif line.teams or line.other_words:
                self._pass(between)
                self.matches.append(PastedMatch([line], None, self._foreign_heading))
                between = []
        self._pass(between)
        self.matches = [match for match in self.matches if len(match.teams) != 1 or match.has_news]
        self._date_matches(day)

    def _is_a_minute(self, line: Line, is_next: bool) -> bool:
        """A number alone that is no part of a score may be the clock of a match that is going on."""
        if line.teams or line.other_words or len(line.goals) != 1 or line.goals[0] > _LAST_MINUTE:
            return False
        if not self.matches or not self.matches[-1].goes_on_with(line, is_next):
            return True
        return line.goals[0] > _MOST_GOALS and len(self.matches[-1].goals) >= 2

    def _read(self, text: str, reader: LineReader, days: ListedDays) -> list[Line]:
        text = _LETTERS_FOR_GOALS.sub(r"\2\1-\1", text)
        texts = [tidy(line.strip().replace("\t", " | ")) for line in text.splitlines()]
        if len(texts) > _MOST_LINES:
            raise InputError(f"It is over the limit of {_MOST_LINES:,} lines.", "Paste only the results.")
        lines = []
        for number, shown in enumerate(texts, 1):
            if not shown:
                self.breaks.append(number)
            elif len(shown) <= _LONGEST_LINE:
                day_before = days.day
                undated = days.take_from(shown).strip()
                line = reader.read(number, shown, undated)
                if line.kind == "sentence":
                    days.day = day_before  # `Postponed until 5 March` heads nothing.
                elif undated != shown or days.day != day_before:
                    self._days[number] = days.day
                    self.breaks.append(number)
                lines.append(line)
        return lines

    def _pass(self, between: list[Line]) -> None:
        self.loose += between
        for line in between:
            if line.kind in ("own heading", "foreign heading"):
                self._foreign_heading = line if line.kind == "foreign heading" else None
                self.breaks.append(line.number)

    def _date_matches(self, given: date | None) -> None:
        """A date heads all that follows it, unless every match has one beneath it and the first has none above."""
        dated = list(self._days)
        ends = [match.first for match in self.matches[1:]] + [_MOST_LINES + 1]
        beneath = [
            next((number for number in dated if match.last < number < end), None)
            for match, end in zip(self.matches, ends, strict=False)
        ]
        are_beneath = bool(beneath) and all(beneath) and dated[0] == beneath[0]
        for match, below in zip(self.matches, beneath, strict=True):
            above = max((number for number in dated if number <= match.last), default=None)
            number = below if are_beneath else above
            match.day = self._days[number] if number else given


def _without_badges(lines: list[Line]) -> list[Line]:
    """Some sites give every team two or three lines: its badge, its name and its short name."""

    def lone_team(line: Line) -> str | None:
        is_lone = line.kind == "match" and len(line.teams) == 1 and not line.goals and not line.other_words
        return line.teams[0] if is_lone else None

    runs = [(team, list(run)) for team, run in groupby(lines, lone_team)]
    repeats = min((len(run) for team, run in runs if team), default=1)
    return [line for team, run in runs for line in (run[::repeats] if team else run)]
