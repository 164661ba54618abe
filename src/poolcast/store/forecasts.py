"""A pool's forecasts as they were made: forecasts.csv and stage-forecasts.csv."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from poolcast.evaluation.claims import BEFORE_TOURNAMENT, Claims
from poolcast.files.errors import located
from poolcast.files.storage import write_atomically
from poolcast.files.tables import csv_text
from poolcast.files.values import parse_number
from poolcast.forecast.published import CHANCE_COLUMNS
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.store.folder import PoolFolder
from poolcast.store.rows import StoredRow, read_rows, rows_text
from poolcast.store.spec import MATCH_FORECASTS, STAGE_FORECASTS, Columns

_MATCH_COLUMNS = Columns(("forecaster", "made", "round", "home", "away", *CHANCE_COLUMNS))
_STAGE_COLUMNS = Columns(("forecaster", "team", "stage", "probability"))
_DECIMALS = 6


class StoredForecasts:
    """A row about a team that has been replaced, or a match that a correction has undone, is kept but not read."""

    def __init__(self, folder: PoolFolder, whole: Actual) -> None:
        self._folder = folder
        self._whole = whole
        self._names = MatchNames(whole)
        self._match_rows = self._rows(MATCH_FORECASTS, _MATCH_COLUMNS)
        self._stage_rows = self._rows(STAGE_FORECASTS, _STAGE_COLUMNS)

    def _rows(self, name: str, columns: Columns) -> dict[int, StoredRow]:
        path = self._folder.file(name)
        return read_rows(path, columns) if path else {}

    def _path(self, name: str) -> Path:
        return self._folder.path / name

    def claims(self) -> dict[str, Claims]:
        """By when they were made."""
        claims: dict[str, Claims] = {}
        number_of = self._whole.tournament.number_of
        for line, row in self._match_rows.items():
            with located(self._path(MATCH_FORECASTS), line):
                if (index := self._fixture_of(row)) is not None:
                    chances = np.array([parse_number(row[column]) for column in CHANCE_COLUMNS])
                    is_turned = row["home"] != self._whole.names(index)[0]
                    made = claims.setdefault(row["made"], Claims(row["forecaster"], row["made"]))
                    made.matches[index] = (chances[::-1] if is_turned else chances) / chances.sum()
        for line, row in self._stage_rows.items():
            with located(self._path(STAGE_FORECASTS), line):
                made = claims.setdefault(BEFORE_TOURNAMENT, Claims(row["forecaster"], BEFORE_TOURNAMENT))
                if row["team"] in number_of:
                    by_team = made.stages.setdefault(row["stage"], np.full(len(number_of), np.nan))
                    by_team[number_of[row["team"]]] = parse_number(row["probability"])
        return claims

    def _fixture_of(self, row: StoredRow) -> int | None:
        """`round` is the stage; or the matchday, for a later meeting of the same teams in the same order."""
        number_of = self._whole.tournament.number_of
        if row["home"] not in number_of or row["away"] not in number_of:
            return None
        meetings = self._names.between(number_of[row["home"]], number_of[row["away"]])
        indices = (self._whole.fixture_of[match.pairing] for match in meetings)
        return next((index for index in indices if self._round_of(index) == row["round"]), None)

    def _round_of(self, index: int) -> str:
        fixture = self._whole.tournament.fixtures[index]
        return fixture.round if self._whole.pairings[index].meeting > 1 else fixture.stage

    def replace(self, opening: Claims) -> None:
        self._write_matches(self._new_rows([opening]))
        self._write_stages(opening)

    def add(self, opening: Claims, daily: Claims) -> None:
        """Only what is not stored yet."""
        stored = {(row["made"], self._fixture_of(row)) for row in self._match_rows.values()}
        new = [
            row
            for row in self._new_rows([opening, daily])
            if (row["made"], self._fixture_of(row)) not in stored
        ]
        if new:
            self._write_matches([*self._match_rows.values(), *new])
        if not self._stage_rows:
            self._write_stages(opening)

    def _new_rows(self, all_claims: Iterable[Claims]) -> Iterator[StoredRow]:
        for claims in all_claims:
            for index, chances in sorted(claims.matches.items()):
                if index in self._whole.pairings:
                    about = (claims.forecaster, claims.made, self._round_of(index), *self._whole.names(index))
                    figures = map(str, chances.round(_DECIMALS).tolist())
                    yield dict(zip(_MATCH_COLUMNS.required, (*about, *figures), strict=True))

    def _write_matches(self, rows: Iterable[StoredRow]) -> None:
        write_atomically(self._path(MATCH_FORECASTS), rows_text(list(rows), _MATCH_COLUMNS))

    def _write_stages(self, claims: Claims) -> None:
        rows = [
            (claims.forecaster, team, stage, chance)
            for stage, chances in claims.stages.items()
            for team, chance in zip(
                self._whole.tournament.teams, chances.round(_DECIMALS).tolist(), strict=True
            )
        ]
        write_atomically(self._path(STAGE_FORECASTS), csv_text(_STAGE_COLUMNS.required, rows))
