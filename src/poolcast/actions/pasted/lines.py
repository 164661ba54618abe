"""What one line of a news site holds. No word is dropped unless it is known to say nothing of the result."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from poolcast.actions.pasted import remarks
from poolcast.actions.pasted.headings import Headings
from poolcast.files.text import fold
from poolcast.formats.match_names import MATCHDAY
from poolcast.formats.structure import stage_named
from poolcast.teams import Roster

_LONGEST_NAME_IN_WORDS = 6
_LONGEST_HEADING_IN_WORDS = 4
_LONGEST_ABBREVIATION = 4
_FEWEST_COLUMNS_OF_A_TABLE = 5
_MOST_CELLS_OF_A_MATCH = 6
_TOKEN = re.compile(r"1\.(?= ?F)|\d+(?![^\W\d])|[^\W_][\w'’.&]*")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NEXT_CELL = re.compile(r"(?:[,;|·•]| [-–—]| at)(?=[ |]+[^\W\d])")
_VERSUS = remarks.pattern(r"\bvs?\b| [-–—] ")
_STRANGERS = re.compile(r"(?:[A-Z]\S* )+vs?\.?(?: [A-Z]\S*)+")
_REASON = remarks.pattern(r"\b(?:due to|owing to|because of|after \d+ min)\D*$")
_GROUND = remarks.pattern(r"stadium|stadion|arena|park|road|lane|ground|bridge")
_IN_NAMES_AND_GOALS = remarks.pattern(
    r"d[aeio]s?|de[lnr]|v[ao]n|te[nr]|[ae]l|l[ae]|of|and|the|p|pen|penalty|o\.?g|own|goal"
)

Kind = Literal["match", "label", "sentence", "own heading", "foreign heading", "furniture", "unknown"]


class LineParts(NamedTuple):
    teams: list[str]
    goals: list[int]
    other_words: list[str]


@dataclass
class Line:
    """A `match` line has a match or a part of one. A `label` has only a status; a `sentence` has more words."""

    number: int
    text: str
    kind: Kind = "furniture"
    stage: str = ""
    teams: list[str] = field(default_factory=list)
    goals: list[int] = field(default_factory=list)
    other_words: list[str] = field(default_factory=list)
    news: str = ""
    """The text in which to look for statuses."""


class LineReader:
    def __init__(self, roster: Roster, headings: Headings) -> None:
        self._roster = roster
        self._headings = headings

    def read(self, number: int, shown: str, text: str) -> Line:
        """`text` is the line as it is `shown`, without its date."""
        head, colon, rest = text.partition(":")
        stage = head if colon and _is_stage(head) else ""
        news = rest if stage else text
        for pattern in remarks.NO_NEWS:
            news = pattern.sub(" ", news)
        news = news.strip(" |")
        main, asides = self._split(self._without_verdicts(news))
        parts = self._parts(main)
        line = Line(number, shown, "match", stage, *parts, news)
        line.kind = self._kind(line, main, asides)
        if line.kind == "match":
            if remarks.tells_of_interruption(main):
                line.other_words = self._parts(_REASON.sub(" ", main)).other_words
            line.other_words = self._unexplained_beside_teams(line.other_words)
            line.other_words += [word for aside in asides for word in self._unexplained_aside(aside)]
            for scorers in filter(self._has_names, asides):
                line.news = line.news.replace(scorers, remarks.MINUTE.sub(" ", scorers))
        elif line.kind == "sentence":
            line.teams = self._parts(news).teams
        return line

    def _without_verdicts(self, text: str) -> str:
        """The team in `Japan win 4-3 on penalties` is no third side."""
        return remarks.VERDICT.sub(lambda found: " " if self._roster.find(found["team"]) else found[0], text)

    def _split(self, text: str) -> tuple[str, list[str]]:
        """The main part, and what stands in brackets or in the cells after a whole match."""
        asides = _BRACKETS.findall(text)
        main = _BRACKETS.sub(" ", text)
        for gap in islice(_NEXT_CELL.finditer(main), _MOST_CELLS_OF_A_MATCH):
            if not any(map(str.isdecimal, main[: gap.start()])):
                continue
            before = self._parts(main[: gap.start()])
            if len(before.teams) == len(before.goals) == 2:
                return main[: gap.start()], [*asides, main[gap.end() :]]
        return main, asides

    def _parts(self, text: str) -> LineParts:
        for pattern in (
            remarks.SHOOT_OUT_SCORE,
            remarks.SCORE_AFTER_90,
            *remarks.STATUSES,
            remarks.FURNITURE,
        ):
            text = pattern.sub(" ", text)
        return _teams_and_goals(text, self._roster)

    def _kind(self, line: Line, main: str, asides: list[str]) -> Kind:
        has_score = bool(re.search(remarks.SCORE, main)) and bool(line.goals)
        is_row_of_a_table = len(line.teams) == 1 and len(line.goals) >= _FEWEST_COLUMNS_OF_A_TABLE
        if is_row_of_a_table or (line.teams and remarks.AGGREGATE.match(line.news)):
            return "furniture"
        is_fixture = len(line.teams) >= 2 and (line.goals or _VERSUS.search(main))
        if is_fixture or (line.teams and not line.other_words):
            return "match"
        if len(line.teams) < 2 and not has_score and (heading := self._heading(line)):
            return heading
        words = [*line.other_words, *(word for aside in asides for word in self._parts(aside).other_words)]
        if remarks.TELLING_SENTENCE.search(line.news) and (words or self._parts(line.news).teams):
            return "sentence"
        if len(line.teams) >= 2 or (line.goals and (has_score or line.teams or not words)):
            return "match"
        if line.other_words and not line.teams and _STRANGERS.fullmatch(main.strip()):
            return "match"  # A status beside it is its own.
        if words:
            return "furniture" if remarks.MINUTE.search(line.news) else "unknown"
        statuses = (remarks.SHOOT_OUT_SCORE, remarks.SCORE_AFTER_90, *remarks.STATUSES)
        if not any(status.search(line.news) for status in statuses):
            return "furniture"
        return "sentence" if self._parts(line.news).teams else "label"

    def _heading(self, line: Line) -> Kind | None:
        words = line.text.split()
        is_prose = len(words) > _LONGEST_HEADING_IN_WORDS and sum(map(str.islower, words)) * 2 >= len(words)
        if is_prose or (line.teams and line.goals and max(line.goals) < 100):
            return None
        if self._headings.is_foreign(line.news):
            return None if line.teams and ":" not in line.news else "foreign heading"
        return "own heading" if self._headings.is_own(line.news) else None

    def _unexplained_beside_teams(self, words: list[str]) -> list[str]:
        """Any word may make it another team, such as `B`, unless the words are a ground or the competition."""
        is_ground = len(words) > 1 and _GROUND.fullmatch(words[-1])
        if is_ground and not self._unexplained_aside(" ".join(words)):
            return []
        return self._headings.without_own(words)

    def _unexplained_aside(self, aside: str) -> list[str]:
        """Names pass, as of scorers and grounds, and so does a bare score, as at half time."""
        teams, _, words = self._parts(aside)
        has_score = re.search(remarks.SCORE, remarks.SCORE_AFTER_90.sub(" ", aside))
        is_about_result = has_score or remarks.SHOOT_OUT.search(aside) or remarks.AWARDED.search(aside)
        says_more = (is_about_result and (teams or words)) or (has_score and remarks.AWARDED.search(aside))
        if says_more or len(teams) > 1 or self._headings.is_foreign(aside):
            return [aside.strip("()[] |")]
        if remarks.tells_of_interruption(aside):
            return []  # They give the reason.
        has_minutes = any(map(str.isdecimal, aside))
        return [
            word
            for word in self._headings.without_own(words)
            if (word.islower() or (word.isupper() and len(word) <= _LONGEST_ABBREVIATION and not has_minutes))
            and not _IN_NAMES_AND_GOALS.fullmatch(word.strip(".").lstrip("0123456789"))
        ]

    def _has_names(self, aside: str) -> bool:
        return bool(self._parts(aside).other_words)


def _is_stage(text: str) -> bool:
    """`QF`, `QF-2` or `Matchday 3`."""
    words = fold(text)
    return bool(stage_named(words.removesuffix(" 1").removesuffix(" 2")) or MATCHDAY.fullmatch(words))


def _teams_and_goals(text: str, roster: Roster) -> LineParts:
    """The longest name comes first, since some names hold numbers. A team's name may stand twice, for its badge."""
    tokens = [token for token in _TOKEN.findall(text) if fold(token)]
    teams: list[str] = []
    goals, other_words = [], []
    start = 0
    while start < len(tokens):
        ends = range(min(start + _LONGEST_NAME_IN_WORDS, len(tokens)), start, -1)
        names = ((end, _team(tokens[start:end], roster)) for end in ends)
        end, team = next(((end, team) for end, team in names if team), (start + 1, None))
        if team:
            if team not in teams[-1:]:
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
