"""Other people's odds and forecasts in tables: in Poolcast's columns, or in FiveThirtyEight's."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from pathlib import Path

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import Sheet, Table
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, find_time, is_missing, parse_date, parse_number, parse_time
from poolcast.forecast.prices import match_chances
from poolcast.forecast.quote_dates import dated_table
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import FINAL, SEMI_FINAL, TITLE, Tournament, stage_named
from poolcast.ratings.sources import WOMEN

ODDS_COLUMNS = ("odds_home", "odds_draw", "odds_away")
CHANCE_COLUMNS = ("p_home", "p_draw", "p_away")
DAYS_OUT = timedelta(days=2)
"""How far two sources may differ on the day of one match."""

_OPTIONAL = ("tournament", "round", "forecaster", "made", "league", "competition")
_FIVETHIRTYEIGHT = "fivethirtyeight"
_THEIR_MATCH_COLUMNS = {"team1": "home", "team2": "away"} | dict(
    zip(("prob1", "probtie", "prob2"), CHANCE_COLUMNS, strict=True)
)
_THEIR_STAGE_COLUMNS = {
    "make_round_of_16": "round_of_16",
    "make_quarters": "quarter_final",
    "make_semis": SEMI_FINAL,
    "make_final": FINAL,
    "win_league": TITLE,
}
_KINDS_OF_COMPETITION = re.compile(
    r"friendl|qualif|women|nations league|champions league|europa league|conference"
)
_DOMESTIC_CUPS = re.compile(r"cup|copp?a|coupe|pokal|beker|taca|shield|trophy")
_DOMESTIC_LEAGUES = re.compile(r"premier|championship|bundesliga|la ?liga|primei?ra|serie|ligue|eredivisie")
NOON = time(12)


@dataclass(frozen=True)
class Statement:
    """One row about the tournament, under Poolcast's column names."""

    path: Path
    line: int
    cells: Mapping[str, str]
    day: date | None
    time: time
    """Midnight where none is given."""

    @property
    def has_time(self) -> bool:
        return self.time != time.min

    @property
    def moment(self) -> datetime:
        """For putting rows in order. The undated come first."""
        return datetime.combine(self.day or date.min, self.time)

    @property
    def morning(self) -> date | None:
        """The first on which it was known. What is said in the afternoon may know that day's results."""
        if self.day and self.day < date.max and self.time >= NOON:
            return self.day + timedelta(days=1)
        return self.day

    def team(self, tournament: Tournament, column: str = "team") -> int:
        return tournament.number_of[tournament.roster.team(self.cells[column])]

    def outcome_chances(self) -> Floats:
        """[3]: a win for the team named first, a draw and a loss."""
        if ODDS_COLUMNS[0] in self.cells:
            return match_chances([self.cells[column] for column in ODDS_COLUMNS])
        chances = np.array([parse_number(self.cells[column]) for column in CHANCE_COLUMNS])
        if chances.min() < 0 or not (0.97 <= chances.sum() <= 1.03 or 97 <= chances.sum() <= 103):
            raise InputError(f"The three chances add up to {chances.sum():g}.", "They should make 1, or 100.")
        return np.asarray(chances / chances.sum())

    def chance(self, column: str) -> float:
        if not 0 <= (chance := parse_number(self.cells[column])) <= 1.000001:
            raise InputError(
                f"{self.cells[column]} is not a probability.", "Give it from 0 to 1, or with a % sign."
            )
        return chance

    def meetings(self, actual: Actual) -> dict[int, Floats]:
        """The known matches that it may be about, in order of play, each with the chances in its own order."""
        chances = self.outcome_chances()
        home, away = (self.team(actual.tournament, column) for column in ("home", "away"))
        named = MatchNames(actual).between(home, away, stage_named(self.cells["round"]))
        indices = [actual.fixture_of[match.pairing] for match in named if match.pairing in actual.fixture_of]
        return {
            index: chances if actual.pairing(index) == (home, away) else chances[::-1] for index in indices
        }

    def meets_twice(self) -> InputError:
        return InputError(
            f"{self.cells['home']} and {self.cells['away']} meet twice.",
            "Add a 'round' column (group, R16, QF, SF, F), or a 'date'.",
        )


def match_statements(sheet: Sheet, tournament: Tournament, faults: Faults) -> list[Statement]:
    """The rows that give a match's odds or chances."""
    for columns in (CHANCE_COLUMNS, ODDS_COLUMNS):
        if table := dated_table(sheet, ("home", "away", *columns), _OPTIONAL):
            rows = _statements(table, tournament, faults)
            holds_leagues = len({row.cells["league"] for row in rows}) > 1
            return _of_this_competition(rows, tournament) if holds_leagues else rows
    if table := dated_table(sheet, tuple(_THEIR_MATCH_COLUMNS), _OPTIONAL):
        rows = _statements(table, tournament, faults, _THEIR_MATCH_COLUMNS)
        # Its figures for World Cup knockouts are chances to go through, which say nothing of 90 minutes.
        with_draws = [row for row in rows if not re.fullmatch(r"0*([.,]0*)?", row.cells["p_draw"])]
        return _of_this_competition(with_draws, tournament)
    return []


def team_statements(
    sheet: Sheet, shapes: Sequence[Sequence[str]], tournament: Tournament, faults: Faults
) -> list[Statement]:
    """The rows that give a team and the columns of one of `shapes`, or FiveThirtyEight's chance of each stage."""
    for columns in shapes:
        if table := dated_table(sheet, ("team", *columns), _OPTIONAL):
            return _statements(table, tournament, faults)
    if table := dated_table(sheet, ("team", *_THEIR_STAGE_COLUMNS), (*_OPTIONAL, "timestamp")):
        return _statements(table, tournament, faults, _THEIR_STAGE_COLUMNS)
    return []


def _statements(
    table: Table, tournament: Tournament, faults: Faults, their_columns: Mapping[str, str] | None = None
) -> list[Statement]:
    """The rows that name this tournament or none."""
    names = {"", fold(tournament.id), fold(tournament.name)}
    day_first = day_comes_first(table.column("date"))
    statements = []
    for line, cells in table.records():
        cells["league"] = cells["league"] or cells["competition"]
        if fold(cells["tournament"]) not in names or _is_another_competition(cells["league"], tournament):
            continue
        if their_columns:
            cells = {their_columns.get(column, column): cell for column, cell in cells.items()}
            cells["forecaster"] = cells["forecaster"] or _FIVETHIRTYEIGHT
        with faults.at(table.path, line):
            day = None if is_missing(cells["date"]) else parse_date(cells["date"], day_first)
            statements.append(Statement(table.path, line, cells, day, _time_of(cells)))
    return statements


def _time_of(cells: Mapping[str, str]) -> time:
    if found := find_time(cells["date"] if is_missing(cells["time"]) else cells["time"]):
        return parse_time(found[0])
    return time.min if is_missing(cells["time"]) else parse_time(cells["time"])


def _is_another_competition(league: str, tournament: Tournament) -> bool:
    """Sources name one league in many ways, so only a word that tells of another kind of competition counts."""
    if not league or not tournament.competition:
        return False
    ours = fold(f"{tournament.name} {tournament.competition} {'women' if tournament.source is WOMEN else ''}")
    kinds = set(_KINDS_OF_COMPETITION.findall(fold(league)))
    if tournament.source.of_clubs:
        kinds.update(_DOMESTIC_CUPS.findall(fold(league)))
    if tournament.source.of_clubs and tournament.knockout:
        kinds.update(_DOMESTIC_LEAGUES.findall(fold(league)))
    return any(kind not in ours for kind in kinds)


def _of_this_competition(rows: Sequence[Statement], tournament: Tournament) -> list[Statement]:
    """One file holds many leagues and seasons. Ours is the league in which our teams meet most, on our days."""
    days = [fixture.date for fixture in tournament.fixtures if fixture.date]
    if days:
        first, last = tournament.opening_day or min(days), max(days)
        rows = [row for row in rows if not row.day or max(first - row.day, row.day - last) <= DAYS_OUT]
    ours: set[str] = set()
    for name in {row.cells[side] for row in rows for side in ("home", "away")}:
        with suppress(InputError):
            tournament.roster.team(name)
            ours.add(name)
    meetings = Counter(row.cells["league"] for row in rows if {row.cells["home"], row.cells["away"]} <= ours)
    league = max(meetings, key=meetings.__getitem__, default=None)
    return [row for row in rows if row.cells["league"] == league]
