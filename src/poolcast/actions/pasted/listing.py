"""Finding teams and goals in text from a news site."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from poolcast.actions.pasted.dates import WEEKDAY, ListedDays
from poolcast.files.errors import InputError
from poolcast.files.text import fold, tidy
from poolcast.teams import Roster

_MOST_LINES = 5000
_LONGEST_LINE = 200
_LONGEST_NAME_IN_WORDS = 6
SCORE = r"(\d{1,2})\s*[-–—:]\s*(\d{1,2})"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


SHOOT_OUT = _pattern(
    rf"{SCORE}\s*(?:on\s+)?(?:pen(?:s|alties|alty)?|pso|p)\b|\b(?:pen(?:s|alties)?|pso)\W*{SCORE}"
)
WINNER = _pattern(r"([^\d(),;]+?)\s+(?:wins?|won)\b")
EXTRA_TIME = _pattern(r"\b(?:a\.?e\.?t|after extra time|et)\b\.?")
STATUS = _pattern(r"\b(?:postponed|abandoned|cancell?ed|void|p\s*-\s*p)\b")
AWARDED = _pattern(r"\b(?:awarded|awd)\b")
FULL_TIME = _pattern(r"\b(?:ft|full[- ]time|final score)\b")
UNDER_WAY = _pattern(r"\d+(?:\+\d+)?\s*['’′](?!\w)|\b(?:live|in progress)\b|\b(?:ht|half[- ]time)\b(?!\W*\d)")
STAGE_PREFIX = _pattern(r"(\w[\w -]{0,20}):\s*(?=[^\W\d])")
_REMARKS = (SHOOT_OUT, EXTRA_TIME, STATUS, AWARDED, FULL_TIME, UNDER_WAY)
_NEITHER_TEAMS_NOR_GOALS = (
    _pattern(r"\b\d{1,2}[:.]\d\d\b(?:\s*[ap]m\b)?"),
    _pattern(rf"\b(?:ht|half[- ]time|agg(?:regate)?)\W*{SCORE}"),
    _pattern(r"\([^()]*\)|\[[^\[\]]*\]"),
    _pattern(rf"\b{WEEKDAY}\b|\bgroup [a-z]\b|\bvs?\b"),
    *_REMARKS,
)
_WINNER_CLAUSE = _pattern(r"(?:^|(?<=[(,;.]))[^\d(),;.]+\s(?:wins?|won)\b")
_TOKEN = re.compile(r"1\.(?= ?F)|\d+(?![^\W\d])|[^\W_][\w'’.&]*")


@dataclass
class PastedMatch:
    """A match, or so far a part of one. `text` has the remarks too."""

    line: int
    text: str
    day: date | None
    teams: list[str]
    goals: list[int]
    other_words: list[str]

    @property
    def has_news(self) -> bool:
        """A match that is still to come has none, and nor has a line that only names a team."""
        return len(self.goals) >= 2 or (len(self.teams) == 2 and bool(self.goals or STATUS.search(self.text)))

    def goes_on_with(self, more: "PastedMatch") -> bool:
        """A site may give each team, each score and each remark a line."""
        if len(self.teams) == 1 and len(self.goals) + len(more.goals) <= 2:
            return len(more.teams) < 2 and (bool(self.goals) or not more.other_words)
        if more.teams or more.other_words:
            return False
        if more.goals:
            return len(self.goals) < 2
        return any(remark.search(more.text) for remark in _REMARKS)

    def add(self, more: "PastedMatch") -> None:
        self.text += f"; {more.text}"
        self.teams += more.teams
        self.goals += more.goals
        self.other_words += more.other_words


def matches_in(text: str, roster: Roster, days: ListedDays) -> Iterator[PastedMatch]:
    lines = text.splitlines()
    if len(lines) > _MOST_LINES:
        raise InputError(f"It is over the limit of {_MOST_LINES:,} lines.", "Paste only the results.")
    matches: list[PastedMatch] = []
    for number, line in enumerate(map(tidy, lines), 1):
        if not 0 < len(line) <= _LONGEST_LINE:
            continue
        bare = _bare(days.take_from(line).strip())
        part = PastedMatch(number, line, days.day, *teams_and_goals(bare, roster))
        if matches and matches[-1].goes_on_with(part):
            matches[-1].add(part)
        elif part.teams or (part.other_words and re.search(SCORE, bare)):
            matches.append(part)
    return (match for match in matches if match.has_news)


def _bare(line: str) -> str:
    if prefix := STAGE_PREFIX.match(line):
        line = line[prefix.end() :]
    if SHOOT_OUT.search(line):
        line = _WINNER_CLAUSE.sub(" ", line)
    for pattern in _NEITHER_TEAMS_NOR_GOALS:
        line = pattern.sub(" ", line)
    return line


class LineParts(NamedTuple):
    teams: list[str]
    goals: list[int]
    other_words: list[str]


def teams_and_goals(text: str, roster: Roster) -> LineParts:
    """The longest name comes first, since some names hold numbers."""
    tokens = [token for token in _TOKEN.findall(text) if fold(token)]
    teams, goals, other_words = [], [], []
    start = 0
    while start < len(tokens):
        ends = range(min(start + _LONGEST_NAME_IN_WORDS, len(tokens)), start, -1)
        names = ((end, _team(tokens[start:end], roster)) for end in ends)
        end, team = next(((end, team) for end, team in names if team), (start + 1, None))
        if team:
            teams.append(team)
        elif tokens[start].isdecimal():
            goals.append(int(tokens[start]))
        else:
            other_words.append(tokens[start])
        start = end
    return LineParts(teams, goals, other_words)


def _team(tokens: list[str], roster: Roster) -> str | None:
    """A number belongs to a name only if it is no count of goals, as in Schalke 04."""
    if any(token.isdecimal() and len(token) == 1 for token in tokens):
        return None
    return roster.find(" ".join(tokens))
