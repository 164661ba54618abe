"""A forecaster's claims about one tournament: our own, or others' read from files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import Sheet, read_sheets
from poolcast.files.text import fold
from poolcast.forecast.chances import chances_of
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.published import (
    CHANCE_COLUMNS,
    DAYS_OUT,
    ODDS_COLUMNS,
    Statement,
    match_statements,
    team_statements,
)
from poolcast.formats.actual import Actual
from poolcast.formats.structure import STAGE_NAMES, TITLE
from poolcast.ratings.models import outcome_chances

BEFORE_TOURNAMENT = "before_tournament"
BEFORE_MATCH = "before_match"
_STAGES = STAGE_NAMES | {"winner": TITLE, "champion": TITLE}


@dataclass
class Claims:
    forecaster: str
    made: str
    matches: dict[int, Floats] = field(default_factory=dict)
    """By fixture: the chances [3] of the outcomes after 90 minutes."""
    stages: dict[str, Floats] = field(default_factory=dict)
    """By stage: the chances [team] of reaching it; NaN where none was given."""


def opening_claims(forecast: Forecast, progress: Progress = silently, with_stages: bool = True) -> Claims:
    """What the eve of the tournament said of the stages, and of each pairing known by now."""
    opening = forecast.at_opening
    claims = Claims(forecast.settings.model, BEFORE_TOURNAMENT)
    for index in range(len(forecast.tournament.fixtures)):
        if pair := forecast.actual.pairing(index):
            claims.matches[index] = outcome_chances(opening.match_grid(index, pair))
    if with_stages:
        claims.stages = chances_of(opening, progress).stages()
    return claims


def daily_claims(forecast: Forecast, matches: Sequence[int] | None = None) -> Claims:
    """What was said of each played match on its morning."""
    claims = Claims(f"{forecast.settings.model} daily", BEFORE_MATCH)
    played = forecast.actual.played
    mornings: dict[date, Forecast] = {}
    for index in played if matches is None else matches:
        day = played[index].day
        morning = mornings[day] = mornings.get(day) or forecast.on(day)
        claims.matches[index] = outcome_chances(morning.match_grid(index, forecast.actual.pairing(index)))
    return claims


def read_claims(paths: Sequence[Path], whole: Actual, frozen: bool = False) -> list[Claims]:
    """Files of match chances, match odds or stage chances. Rows about other tournaments are passed over."""
    reader = _Reader(whole, strict=whole.tournament.finished and not frozen)
    for path in paths:
        if not sum(map(reader.read, read_sheets(path))) and not reader.faults:
            raise InputError(
                f"It holds no forecast of {whole.tournament.name}.",
                f"It needs home, away and {', '.join(CHANCE_COLUMNS)} (or {', '.join(ODDS_COLUMNS)}); "
                f"or team, stage and probability. A tournament column must say {whole.tournament.id}.",
                path,
            )
    reader.faults.raise_any()
    return list(reader.claims.values())


class _Reader:
    """If `strict`, a row about a match that was not played is a fault."""

    def __init__(self, whole: Actual, strict: bool) -> None:
        self.whole = whole
        self.tournament = whole.tournament
        self.strict = strict
        self.stages = (*self.tournament.rounds, TITLE)
        self.faults = Faults()
        self.claims: dict[tuple[str, str], Claims] = {}

    def read(self, sheet: Sheet) -> int:
        """Take in a sheet, and count its rows about the tournament."""
        matches = match_statements(sheet, self.tournament, self.faults)
        for row in _oldest_first(matches):
            with self.faults.at(row.path, row.line):
                self._add_match(row)
        shapes = [("stage", "probability"), self.stages]
        teams = team_statements(sheet, shapes, self.tournament, self.faults)
        for row in self._before_the_tournament(teams):
            with self.faults.at(row.path, row.line):
                self._add_stages(row)
        return len(matches) + len(teams)

    def _claims_of(self, row: Statement, made: str) -> Claims:
        name = row.cells["forecaster"] or ("bookmakers" if ODDS_COLUMNS[0] in row.cells else row.path.stem)
        return self.claims.setdefault((name, made), Claims(name, made))

    def _add_match(self, row: Statement) -> None:
        """A date is that of the match, or an earlier one on which the forecast was made."""
        is_early = fold(row.cells["made"]) == fold(BEFORE_TOURNAMENT)
        claims = self._claims_of(row, BEFORE_TOURNAMENT if is_early else BEFORE_MATCH)
        meetings = row.meetings(self.whole)
        if len(meetings) > 1 and not row.day:
            raise row.meets_twice()
        for index, chances in meetings.items():
            played_on = self.tournament.fixtures[index].date
            if not (row.day and played_on and row.day - played_on > DAYS_OUT):
                claims.matches[index] = chances
                return
        if self.strict:
            when = f" on or after {row.day}" if row.day else ""
            raise InputError(
                f"{row.cells['home']} and {row.cells['away']} did not meet{when}.", "Check the row."
            )

    def _before_the_tournament(self, rows: Sequence[Statement]) -> list[Statement]:
        """Of a series of forecasts, those that knew no result."""
        opening = self.tournament.opening_day
        early = [row for row in rows if not (opening and row.morning and row.morning > opening)]
        if rows and not early:
            cause = f"Its chances of each stage were all given after the tournament began on {opening}."
            raise InputError(cause, "Only those from before it can be scored.", rows[0].path)
        return _oldest_first(early)

    def _add_stages(self, row: Statement) -> None:
        claims = self._claims_of(row, BEFORE_TOURNAMENT)
        team = row.team(self.tournament)
        if "stage" not in row.cells:
            columns = {stage: stage for stage in self.stages if stage in row.cells}
        elif (named := _STAGES.get(fold(row.cells["stage"]))) and named in self.stages:
            columns = {named: "probability"}
        else:
            cause = f"'{row.cells['stage']}' is not a stage of this tournament."
            raise InputError(cause, f"Use one of: {', '.join(self.stages)}.")
        for stage, column in columns.items():
            chances = claims.stages.setdefault(stage, np.full(len(self.tournament.teams), np.nan))
            chances[team] = row.chance(column)


def _oldest_first(rows: Sequence[Statement]) -> list[Statement]:
    return sorted(rows, key=lambda row: row.moment)
