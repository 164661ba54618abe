"""Betting odds in users' files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import Sheet, Table, read_sheets
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, parse_date, parse_number
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament, stage_named

ODDS_COLUMNS = ("odds_home", "odds_draw", "odds_away")
_FAIR_BOOK = 0.9, 1.5


def implied_chance(text: str) -> float:
    """The chance, margin included, in decimal (2.5), fractional (3/2) or American (+150, -200) odds."""
    if fold(text) in ("evens", "evs", "even"):
        return 0.5
    if found := re.fullmatch(r"(\d{1,6})\s*/\s*([1-9]\d{0,5})", text):
        decimal = 1 + int(found[1]) / int(found[2])
    elif re.fullmatch(r"[+−-][1-9]\d{2,6}", text):
        stake = parse_number(text)
        decimal = 1 + (stake / 100 if stake > 0 else -100 / stake)
    else:
        decimal = parse_number(text)
    if decimal <= 1:
        raise InputError(f"'{text}' are not odds.", "Write them like 2.5, 3/2, +150 or -200.")
    return 1 / decimal


def match_chances(odds: Sequence[str]) -> NDArray[np.float64]:
    """Win, draw and loss, with the bookmaker's margin taken off in proportion."""
    implied = np.array([implied_chance(text) for text in odds])
    if not _FAIR_BOOK[0] <= implied.sum() <= _FAIR_BOOK[1]:
        raise InputError(
            f"These odds add up to a chance of {implied.sum():.0%}.",
            "Check them; American odds need their + or - sign.",
        )
    return np.asarray(implied / implied.sum())


def rows_about(table: Table, tournament: Tournament) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows that name this tournament or none; the table has an optional `tournament` column."""
    names = {"", fold(tournament.id), fold(tournament.name)}
    return ((line, row) for line, row in table.records() if fold(row["tournament"]) in names)


def locate_match(actual: Actual, row: Mapping[str, str], day: date | None) -> tuple[int, bool] | None:
    """A row's match and whether its teams are the other way round; None if they are not known to meet."""
    tournament, home, away = actual.tournament, row["home"], row["away"]
    pair = tuple(tournament.number_of[tournament.roster.team(name)] for name in (home, away))
    meetings = actual.meetings(*pair)
    if stage := stage_named(row["round"]):
        meetings = [index for index in meetings if tournament.fixtures[index].stage == stage]
    elif day:
        dated = {index: tournament.fixtures[index].date for index in meetings}
        meetings = [index for index, own in dated.items() if own is None or abs((own - day).days) <= 2]
    if len(meetings) > 1:
        raise InputError(
            f"{home} and {away} meet twice.", "Add a 'round' column (group, R16, QF, SF, F), or a 'date'."
        )
    return (meetings[0], actual.pairing(meetings[0]) != pair) if meetings else None


@dataclass
class Odds:
    matches: dict[int, NDArray[np.float64]] = field(default_factory=dict)
    outright: dict[int, float] = field(default_factory=dict)
    """Implied chances of the title, margin included."""
    quoted: date | None = None
    """The day of the outright odds; None stands for before the tournament."""

    @classmethod
    def read(cls, paths: Sequence[Path], actual: Actual, as_of: date | None) -> "Odds":
        odds, faults = cls(), Faults()
        for path in paths:
            if not sum(odds._add(sheet, actual, as_of, faults) for sheet in read_sheets(path)):
                mend = f"It needs the columns team and odds, or home, away, {', '.join(ODDS_COLUMNS)}."
                raise InputError(f"It holds no odds for {actual.tournament.name}.", mend, path)
        faults.raise_any()
        return odds

    def _add(self, sheet: Sheet, actual: Actual, as_of: date | None, faults: Faults) -> int:
        """Take in a sheet, and count its rows about the tournament."""
        tournament, optional = actual.tournament, ("date", "tournament", "round")
        table = sheet.table(("home", "away", *ODDS_COLUMNS), optional) or sheet.table(
            ("team", "odds"), optional
        )
        if table is None:
            return 0
        rows, day_first = list(rows_about(table, tournament)), day_comes_first(table.column("date"))
        for line, row in rows:
            with faults.at(sheet.path, line):
                day = parse_date(row["date"], day_first) if row["date"] else None
                if "team" in row:
                    team, chance = tournament.roster.team(row["team"]), implied_chance(row["odds"])
                    if not (day and as_of and day > as_of):
                        self._add_outright(tournament.number_of[team], chance, day)
                else:
                    chances = match_chances([row[column] for column in ODDS_COLUMNS])
                    if found := locate_match(actual, row, day):
                        self.matches[found[0]] = chances[::-1] if found[1] else chances
        return len(rows)

    def _add_outright(self, team: int, chance: float, day: date | None) -> None:
        """Only the newest day's prices count."""
        if (day or date.min) > (self.quoted or date.min):
            self.outright, self.quoted = {}, day
        if day == self.quoted:
            self.outright[team] = chance
