"""Reading a European cup's season from openfootball's Football.TXT."""

import re
from datetime import date, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

from poolcast.files.errors import Fault, InputError
from poolcast.files.reading import read_text
from poolcast.files.text import tidy
from poolcast.files.values import Score, parse_score
from poolcast.ratings.clubs.competitions import ClubCompetition
from poolcast.ratings.clubs.listed import Listed, Listing, cup_round, status_named, with_legs
from poolcast.ratings.history.records import SKIPPED
from poolcast.teams.clubs import usual_name

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_ROUND_MARKS = "»▪"
_LONGEST_LINE = 300
_DAY = re.compile(rf"\[?({'|'.join(_WEEKDAYS)}) ({'|'.join(_MONTHS)})[/ ](\d\d?)(?: (\d{{4}}))?\]?")
_MATCH = re.compile(
    r"(?:(?P<hour>\d\d?)[.:](?P<minute>\d\d) )?(?P<home>.+?) v (?P<away>.+?)"
    r"(?: (?:(?P<penalties>\d+-\d+) pen\.? )?(?P<score>\d+-\d+)(?P<extra_time> a\.e\.t\.?)?"
    r"(?: \((?P<earlier>\d+-\d+)(?:, ?\d+-\d+)?\))?)?"
    r"(?: \[(?P<status>\w+)\])?"
)
_COUNTRY = re.compile(r"(.+) \(([A-Z]{3})\)")
_STRAY_SCORE = re.compile(r"\([A-Z]{3}\) |\d-\d")
_PLAYS_IN = {"MCO": "FRA"}


def read_football_txt(path: Path, competition: ClubCompetition, first_year: int) -> Listing:
    reader = _Reader(ZoneInfo(competition.time_zone), first_year)
    skipped = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        try:
            reader.read(tidy(line[:_LONGEST_LINE].partition("#")[0]))
        except (ValueError, InputError) as error:
            skipped.append(Fault(f"{str(error).rstrip('.')}.", SKIPPED, path, number))
    if not reader.matches:
        raise InputError("This is not a Football.TXT file.", "Download it again.", path)
    return Listing(with_legs(reader.matches), skipped)


class _Reader:
    """A round, a day and a time each hold for the matches below them."""

    def __init__(self, zone: ZoneInfo, first_year: int) -> None:
        self.matches: list[Listed] = []
        self._zone = zone
        self._first_year = first_year
        self._round = ""
        self._day: date | None = None
        self._time: time | None = None

    def read(self, line: str) -> None:
        if not line or line.startswith("="):
            return
        if line[0] in _ROUND_MARKS:
            self._round = line.lstrip(_ROUND_MARKS).strip()
        elif found := _MATCH.fullmatch(line):
            self.matches.append(self._match(found))
        elif line.lstrip("[").startswith(_WEEKDAYS):
            # Should this line be at fault, its matches must not fall on the day before.
            self._day = self._time = None
            self._day = self._read_day(line)
        else:
            raise ValueError(f"'{line[:60]}' is no round, day or match")

    def _read_day(self, line: str) -> date:
        """Where the year is left out, the weekday tells which of the season's two it is."""
        if found := _DAY.fullmatch(line):
            weekday, month, day_of_month, year = found.groups()
            for candidate in [int(year)] if year else [self._first_year, self._first_year + 1]:
                day = date(candidate, _MONTHS.index(month) + 1, 1).toordinal() + int(day_of_month) - 1
                if _WEEKDAYS[date.fromordinal(day).weekday()] == weekday:
                    return date.fromordinal(day)
        raise ValueError(f"'{line[:60]}' is not a day of this season")

    def _match(self, found: re.Match[str]) -> Listed:
        if not self._day:
            raise ValueError("This match has no day")
        if found["hour"]:
            self._time = time(int(found["hour"]), int(found["minute"]))
        if _STRAY_SCORE.search(found["away"]):
            raise ValueError(f"The score in '{found['away'][:60]}' cannot be read")
        went_on = bool(found["extra_time"])
        stage, matchday = cup_round(self._round)
        return Listed(
            self._day,
            datetime.combine(self._day, self._time, self._zone) if self._time else None,
            _club(found["home"]),
            _club(found["away"]),
            (found["home"], found["away"]),
            stage,
            matchday,
            status_named(found["status"]),
            goals_90=_score(found["earlier"] or found["score"] if went_on else found["score"]),
            after_extra_time=_score(found["score"]) if went_on else None,
            penalties=_score(found["penalties"]),
        )


def _club(listed: str) -> str:
    if found := _COUNTRY.fullmatch(listed):
        return usual_name(found[1], _PLAYS_IN.get(found[2], found[2]))
    return usual_name(listed)


def _score(text: str | None) -> Score | None:
    return parse_score(text) if text else None
