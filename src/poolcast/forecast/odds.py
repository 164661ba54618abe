"""The odds in a user's files, as they stood on one morning. A date is the day of the quote."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from poolcast.arrays import Floats
from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import read_sheets
from poolcast.files.values import day_in_name
from poolcast.forecast.prices import Price, read_price
from poolcast.forecast.published import (
    DAYS_OUT,
    ODDS_COLUMNS,
    Statement,
    match_statements,
    team_statements,
)
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Fixture

_LEAST_CHANCE = 1e-6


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


@dataclass
class Odds:
    matches: dict[int, MatchQuote] = field(default_factory=dict)
    """By fixture, played or not: the newest quote."""
    titles: list[TitleList] = field(default_factory=list)
    unplaced: int = 0
    """Quotes for teams that are not known to meet, on or after the day of the quote."""


def read_odds(given: Sequence[Path], actual: Actual, as_of: date | None, kept: Sequence[Path] = ()) -> Odds:
    """`kept` are a pool's own files. An undated quote in them stays with the teams' first meeting."""
    odds, faults = Odds(), Faults()
    for path in (*kept, *given):
        matches, titles = _statements(path, actual, faults)
        for row in matches:
            with faults.at(row.path, row.line):
                meetings = row.meetings(actual)
                if len(meetings) > 1 and not row.day and path not in kept:
                    raise row.meets_twice()
                if not (row.day and as_of and row.day > as_of):
                    is_fresh = not row.day and path not in kept
                    _add_match(odds, row, datetime.max if is_fresh else row.moment, meetings, actual)
        lists = _title_lists(titles, actual, faults)
        odds.titles += [
            quoted for quoted in lists if not (quoted.morning and as_of and quoted.morning > as_of)
        ]
    faults.raise_any()
    return odds


def _statements(path: Path, actual: Actual, faults: Faults) -> tuple[list[Statement], list[Statement]]:
    """A file's rows about matches and about the title. Undated rows take the day in its name, if any."""
    sheets, tournament = read_sheets(path), actual.tournament
    matches = [row for sheet in sheets for row in match_statements(sheet, tournament, faults)]
    titles = [row for sheet in sheets for row in team_statements(sheet, [["odds"]], tournament, faults)]
    if not (matches or titles or faults):
        mend = f"It needs the columns team and odds, or home, away, {', '.join(ODDS_COLUMNS)}."
        raise InputError(f"It holds no odds for {tournament.name}.", mend, path)
    named_day = day_in_name(path)

    def dated(rows: list[Statement]) -> list[Statement]:
        return [replace(row, day=row.day or named_day) for row in rows]

    return dated(matches), dated(titles)


def _add_match(
    odds: Odds, row: Statement, moment: datetime, meetings: dict[int, Floats], actual: Actual
) -> None:
    fixtures = actual.tournament.fixtures
    index = next((index for index in meetings if _was_to_come(fixtures[index], row.day)), None)
    if index is None:
        odds.unplaced += 1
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
        lists.append(TitleList(quoted[0].path, morning))
        for row in quoted:
            with faults.at(row.path, row.line):
                lists[-1].prices[row.team(actual.tournament)] = _title_price(row)
    return lists


def _title_price(row: Statement) -> Price:
    if "odds" in row.cells:
        return read_price(row.cells["odds"])
    chance = max(row.chance("winner"), _LEAST_CHANCE)
    return Price(chance, chance, chance)
