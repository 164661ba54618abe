"""The days in text from a news site, which often leaves out the year."""

import re
from calendar import day_abbr
from datetime import date, timedelta

from poolcast.files.values import parse_date
from poolcast.formats.structure import Tournament
from poolcast.now import today

WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY_AND_MONTH = rf"(?:\d{{1,2}}(?:st|nd|rd|th)? {_MONTH}|{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?\b)"
_WITH_YEAR = re.compile(
    rf"\d{{4}}-\d\d-\d\d|\d{{1,2}}[./]\d{{1,2}}[./]\d{{2,4}}|\b{_DAY_AND_MONTH},? \d{{4}}", re.IGNORECASE
)
_WITHOUT_YEAR = re.compile(
    rf"(?P<weekday>{WEEKDAY}\W+)?(?:(?P<words>{_DAY_AND_MONTH})|(?P<day>\d\d?)\.(?P<month>\d\d?)\.)",
    re.IGNORECASE,
)
_NAMED_DAY = re.compile(r"(today|yesterday)\b", re.IGNORECASE)
_FURTHEST_AHEAD = timedelta(days=60)


class ListedDays:
    """Reads line after line. A date heads all that follows it."""

    def __init__(self, tournament: Tournament, given: date | None) -> None:
        self.day = self._given = given
        self._roster = tournament.roster
        days = [fixture.day for fixture in tournament.fixtures]
        present = min(today(), max(filter(None, days))) if days and all(days) else today()
        self._last_possible = max(present, tournament.opening_day or present) + _FURTHEST_AHEAD

    def take_from(self, line: str) -> str:
        """The line without its date, which is now `day`."""
        if found := _WITH_YEAR.search(line):
            self.day = parse_date(found[0])
        elif found := self._without_year(line):
            self.day = self._in_the_competition(found)
        elif found := _NAMED_DAY.match(line):
            self.day = today() - timedelta(days=1) if found[0].lower() == "yesterday" else today()
        elif re.fullmatch(WEEKDAY, line, re.IGNORECASE) and not self._falls_on(line):
            self.day = self._given
        return line.replace(found[0], " ", 1) if found else line

    def _without_year(self, line: str) -> re.Match[str] | None:
        """`MAR 2` may be Morocco's goals."""
        found = _WITHOUT_YEAR.match(line)
        could_be_a_team = found and not found["weekday"] and any(map(self._roster.find, found[0].split()))
        return None if could_be_a_team else found

    def _in_the_competition(self, found: re.Match[str]) -> date:
        def in_year(year: int) -> date:
            if found["words"]:
                return parse_date(f"{found['words']} {year}")
            return parse_date(f"{found['day']}.{found['month']}.{year}", day_first=True)

        last = self._last_possible
        in_a_leap_year = in_year(2000)
        is_past = (in_a_leap_year.month, in_a_leap_year.day) <= (last.month, last.day)
        return in_year(last.year if is_past else last.year - 1)

    def _falls_on(self, weekday: str) -> bool:
        return self.day is not None and day_abbr[self.day.weekday()].lower() == weekday[:3].lower()
