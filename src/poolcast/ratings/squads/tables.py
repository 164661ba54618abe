"""Tables of any measure of squads, such as players' ratings or market values."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import Faults, InputError, located
from poolcast.files.tables import Row, Table, csv_text, read_sheets
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, day_in_name, is_missing, parse_date, parse_number

FULL_SQUAD = 23
_HEADINGS = {
    "team": ("team", "club", "national team", "nation", "country", "name", "verein", "land"),
    "value": (
        *("value", "total market value", "total value", "squad value", "market value"),
        *("gesamtmarktwert", "gesamtwert", "marktwert"),
        *("rating", "top11", "overall", "elo", "total points", "points", "pts", "rank", "ranking"),
    ),
}
_UNITS = (
    {"": 1.0}
    | dict.fromkeys(("k", "th", "tsd"), 1e3)
    | dict.fromkeys(("m", "mio", "mln", "mill", "million"), 1e6)
    | dict.fromkeys(("b", "bn", "mrd", "mld", "billion"), 1e9)
)
_CURRENCY = "(?:[€$£]|EUR|USD|GBP)?"
_AMOUNT = re.compile(rf"{_CURRENCY} ?(\d[\d.,' ]*?) ?({'|'.join(_UNITS)})\.? ?{_CURRENCY}", re.IGNORECASE)
# A flag or a crest is copied as the team's name, which then stands twice.
_DOUBLED = re.compile(r"^(.{3,}) \1$")
# Beside €55m, 800,000 is plain, but 45 has lost its unit.
_LEAST_BARE_AMOUNT = 10_000


class Measured(NamedTuple):
    value: float
    trust: float = 1.0
    """Below 1 where the measure rests on less than a full squad."""
    age: float | None = None


@dataclass
class SquadTable:
    path: Path
    day: date | None
    teams: dict[str, Measured] = field(default_factory=dict)

    def fitted(
        self, strengths: Mapping[str, float], transform: Callable[[Floats], Floats] = np.asarray
    ) -> Floats:
        """[team of the table]: the strength that its measure suggests, by a line through the rated teams."""
        measure = transform(np.array([measured.value for measured in self.teams.values()]))
        rated = np.array([team in strengths for team in self.teams])
        strength = [strengths[team] for team in self.teams if team in strengths]
        line = np.polyfit(measure[rated], strength, 1, w=np.sqrt(self.trust[rated]))
        return np.asarray(np.polyval(line, measure))

    @property
    def trust(self) -> Floats:
        """[team of the table]"""
        return np.array([measured.trust for measured in self.teams.values()])


def read_squad_tables(path: Path, usual_name: Callable[[str], str]) -> list[SquadTable]:
    """One for each date in the file, oldest first."""
    table = _find_table(path)
    day_first = day_comes_first([*table.column("date"), *table.column("as_of")])
    amounts = [measure for measure in table.column("value") if not is_missing(measure)]
    with located(path):
        decimal_mark = _decimal_mark(amounts)
    has_units = any(map(_unit, amounts))
    is_money = has_units or any(re.search("[€$£]", amount) for amount in amounts)
    tables: dict[date | None, SquadTable] = {}
    faults = Faults()
    for line, (name, measure, written_day, as_of, players, age) in filter(_measures_a_team, table.rows):
        with faults.at(path, line):
            day = parse_date(written_day or as_of, day_first) if written_day or as_of else day_in_name(path)
            teams = tables.setdefault(day, SquadTable(path, day)).teams
            if (team := usual_name(_DOUBLED.sub(r"\1", name))) in teams:
                raise InputError(f"{team} is listed twice.", "Remove one row, or give each a date.")
            trust = min(parse_number(players) / FULL_SQUAD, 1) if players else 1
            value = _amount(measure, decimal_mark)
            if has_units and not _unit(measure) and 0 < value < _LEAST_BARE_AMOUNT:
                cause = f"{team}'s {measure} has no unit, though other values have."
                raise InputError(cause, f"Write it like them, such as {measure}m.")
            is_unvalued = is_money and not value
            if trust > 0 and not is_unvalued:
                teams[team] = Measured(value, trust, parse_number(age) if age else None)
    faults.raise_any()
    return sorted(tables.values(), key=lambda dated: dated.day or date.min)


def squad_tables_text(tables: Iterable[SquadTable]) -> str:
    # Four decimal places are never taken for a group of thousands.
    rows = [
        (table.day, team, f"{measured.value:.4f}", f"{measured.trust * FULL_SQUAD:g}")
        for table in tables
        for team, measured in table.teams.items()
    ]
    return csv_text(("date", "team", "value", "players"), rows)


def _find_table(path: Path) -> Table:
    for sheet in read_sheets(path):
        headed = sheet.renamed(_HEADINGS)
        table = headed.table(("team", "value"), ("date", "as_of", "players", "age")) if headed else None
        if table and any(map(_measures_a_team, table.rows)):
            return table
    raise InputError("It holds no table of squads.", "It needs the columns team and value, and rows.", path)


def _measures_a_team(row: Row) -> bool:
    name, measure, *_ = row.cells
    return not is_missing(measure) and fold(name) not in ("", "total", "average")


def _decimal_mark(amounts: list[str]) -> str | None:
    """1,200 alone does not tell, but the rest of its column may. None if all marks only group digits."""
    for amount in amounts:
        if found := re.search(r"([.,])(\d{1,2}|\d{4,})(?![\d.,])", amount):
            return found[1]
    marks = [found[1] for amount in amounts if (found := re.search(r"\d([.,])\d", amount))]
    if not marks or any(re.search(r"\d([.,])\d{3}\1\d{3}", amount) for amount in amounts):
        return None
    unmarked = [amount for amount in amounts if not re.search(r"\d[.,]\d", amount)]
    if not unmarked:
        return marks[0]  # Either reading only scales the whole column.
    if any(re.search(r"\d{3}", amount) for amount in unmarked):
        return None
    raise InputError(
        f"A value such as 1{marks[0]}200 could be a little over one, or over a thousand.",
        "Write thousands without a separator, and decimals with one or two places.",
    )


def _amount(text: str, decimal_mark: str | None) -> float:
    """A number, perhaps as money is written: €1.2bn, 950m or 1,200,000."""
    if not (found := _AMOUNT.fullmatch(text)):
        return parse_number(text)
    digits = "".join(sign for sign in found[1] if sign.isdigit() or sign == decimal_mark)
    return parse_number(digits) * _UNITS[_unit(text)]


def _unit(text: str) -> str:
    found = _AMOUNT.fullmatch(text)
    return (found[2] or "").lower() if found else ""
