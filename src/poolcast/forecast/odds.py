"""The odds in a user's files, as they stood on one morning. A date is the day of the quote."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from pathlib import Path
from typing import NamedTuple

from poolcast.arrays import Floats
from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import read_sheets
from poolcast.files.text import fold
from poolcast.files.values import day_in_name, is_missing
from poolcast.forecast.copied_odds import under_our_headings
from poolcast.forecast.prices import Price, read_price
from poolcast.forecast.published import (
    CHANCE_COLUMNS,
    DAYS_OUT,
    NOON,
    ODDS_COLUMNS,
    Statement,
    match_statements,
    team_statements,
)
from poolcast.formats.actual import Actual
from poolcast.formats.structure import TITLE, Fixture, Tournament, stage_named

EVENING = "-evening"
"""In a file's name, after its day: the odds know results of that day."""
_LEAST_CHANCE = 1e-6
_PRICE_COLUMNS = ("odds", *ODDS_COLUMNS, *CHANCE_COLUMNS)
_THE_FIELD = ("any other", "any other team", "other", "others", "field", "the field")


class MatchQuote(NamedTuple):
    chances: Floats  # [3], without the margin, in the fixture's order
    day: date | None
    moment: datetime
    """For telling the newest."""


@dataclass
class TitleList:
    """One file's prices of the title on one day."""

    path: Path
    morning: date | None
    """The first on which they were known."""
    prices: dict[int, Price] = field(default_factory=dict)
    is_untimed: bool = False
    """Dated with no time of day, so that they may already know that day's results."""


@dataclass
class Odds:
    matches: dict[int, MatchQuote] = field(default_factory=dict)
    """By fixture, played or not: the newest quote."""
    titles: list[TitleList] = field(default_factory=list)
    unplaced: int = 0
    """Quotes for teams that are not known to meet, on or after the day of the quote."""
    clashing: int = 0


class OddsFile(NamedTuple):
    """A file's rows about the tournament, of any day."""

    matches: list[Statement]
    titles: list[Statement]
    is_kept: bool
    """Whether it is a pool's own. An undated quote in that stays with the teams' first meeting."""
    clashing: int = 0
    """Undated rows that disagree. A pool must open, so its own file does without them; any other is refused."""


def read_odds_file(path: Path, tournament: Tournament, is_kept: bool = False) -> OddsFile:
    """Undated rows take the day in the file's name, if it has one."""
    sheets = [under_our_headings(sheet, tournament) for sheet in read_sheets(path)]
    faults = Faults()
    matches = [row for sheet in sheets for row in match_statements(sheet, tournament, faults)]
    titles = [row for sheet in sheets for row in team_statements(sheet, [["odds"]], tournament, faults)]
    faults.raise_any()
    matches = list(filter(_gives_a_price, matches))
    titles = [row for row in titles if _gives_a_price(row) and fold(row.cells["team"]) not in _THE_FIELD]
    if not (matches or titles):
        mend = f"It needs the columns team and odds, or home, away, {', '.join(ODDS_COLUMNS)}."
        if tournament.competition:
            mend += " Rows of other competitions are passed over."
        raise InputError(f"It holds no odds for {tournament.name}.", mend, path)
    if titles and not tournament.has_champion:
        raise InputError(
            f"It prices the title, and {tournament.name} has no champion.", "Give match odds.", path
        )
    named_day = day_in_name(path)
    named_time = NOON if EVENING in path.stem else time.min

    def dated(rows: list[Statement]) -> list[Statement]:
        return [
            row if row.day else replace(row, day=named_day, time=row.time if row.has_time else named_time)
            for row in rows
            if row.day or row.line not in clashes
        ]

    clashes = _clashes([*matches, *titles], tournament)
    if clashes and not is_kept:
        line, earlier = next(iter(clashes.items()))
        raise InputError(
            f"This row and line {earlier} give different odds for the same thing, and no date tells which is newer.",
            "Remove one, or add a 'date' column. For two meetings of the same teams, add a 'round' column.",
            path,
            line,
        )
    return OddsFile(dated(matches), dated(titles), is_kept, len(clashes))


def _clashes(rows: Sequence[Statement], tournament: Tournament) -> dict[int, int]:
    """The lines of undated rows that price one thing differently, the last first, each with another such line."""
    alike: dict[object, list[Statement]] = defaultdict(list)
    for row in rows:
        if not row.day:
            alike[_subject(row, tournament), stage_named(row.cells["round"]), row.time].append(row)
    return {
        row.line: quoted[place - 1].line
        for quoted in alike.values()
        if len({_prices_by_team(row) for row in quoted}) > 1
        for place, row in reversed(list(enumerate(quoted)))
    }


def _subject(row: Statement, tournament: Tournament) -> object:
    """Its team or its match. Where teams meet at both grounds, their order tells the matches apart."""
    named = (row.cells[column] for column in ("team", "home", "away") if column in row.cells)
    teams = tuple(tournament.roster.find(name) or name for name in named)
    return (
        teams
        if tournament.source.of_clubs or tournament.is_league or not tournament.knockout
        else frozenset(teams)
    )


def _prices_by_team(row: Statement) -> tuple[str, ...]:
    """The same for a match whichever team is named first."""
    prices = tuple(row.cells[column] for column in (*_PRICE_COLUMNS, TITLE) if column in row.cells)
    return prices[::-1] if fold(row.cells.get("home", "")) > fold(row.cells.get("away", "")) else prices


def _gives_a_price(row: Statement) -> bool:
    """A list may name matches that are not priced yet, and teams whose betting is suspended."""
    prices = [row.cells[column] for column in _PRICE_COLUMNS if column in row.cells]
    return not prices or not all(map(is_missing, prices))


def odds_on(morning: date | None, files: Sequence[OddsFile], actual: Actual) -> Odds:
    odds = Odds(clashing=sum(file.clashing for file in files))
    faults = Faults()
    today = morning or date.max
    for file in files:
        for row in file.matches:
            with faults.at(row.path, row.line):
                if not row.day or row.day <= today:
                    _add_match(odds, row, file.is_kept, actual, today)
        known = [row for row in file.titles if not row.morning or row.morning <= today]
        odds.titles += _title_lists(known, actual, faults)
    faults.raise_any()
    return odds


def _add_match(odds: Odds, row: Statement, is_kept: bool, actual: Actual, today: date) -> None:
    meetings = row.meetings(actual)
    is_fresh = not row.day and not is_kept
    if is_fresh and len(meetings) > 1:
        raise row.meets_twice()
    moment = datetime.combine(date.max, row.time) if is_fresh else row.moment
    fixtures = actual.tournament.fixtures
    index = next((index for index in meetings if _was_to_come(fixtures[index], row.day)), None)
    if index is None:
        odds.unplaced += 1
        return
    # This evening's prices of a later match may know today's results.
    if row.morning and row.morning > today and fixtures[index].date != today:
        return
    earlier = odds.matches.get(index)
    if not earlier or moment >= earlier.moment:
        odds.matches[index] = MatchQuote(meetings[index], row.day, moment)


def _was_to_come(fixture: Fixture, day: date | None) -> bool:
    if not day or not fixture.date:
        return True
    if fixture.result:
        return day <= fixture.date
    return fixture.status != "scheduled" or day - fixture.date <= DAYS_OUT


def _title_lists(rows: Sequence[Statement], actual: Actual, faults: Faults) -> list[TitleList]:
    by_morning: dict[date | None, list[Statement]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.moment):
        by_morning[row.morning].append(row)
    lists = []
    for morning, quoted in by_morning.items():
        any_timed = any(row.has_time for row in quoted)
        lists.append(TitleList(quoted[0].path, morning, is_untimed=bool(morning) and not any_timed))
        for row in quoted:
            with faults.at(row.path, row.line):
                lists[-1].prices[row.team(actual.tournament)] = _title_price(row)
    return lists


def _title_price(row: Statement) -> Price:
    if "odds" in row.cells:
        return read_price(row.cells["odds"])
    chance = max(row.chance("winner"), _LEAST_CHANCE)
    return Price(chance, chance, chance)
