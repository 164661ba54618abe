"""A forecaster's claims about one tournament: our own, or others' read from files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import Table, read_sheets
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, parse_date, parse_number
from poolcast.forecast.chances import chances_of
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.odds import ODDS_COLUMNS, locate_match, match_chances, rows_about
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.actual import Actual
from poolcast.formats.structure import STAGE_NAMES
from poolcast.ratings.models import outcome_chances

CHANCE_COLUMNS = ("p_home", "p_draw", "p_away")
BEFORE_TOURNAMENT, BEFORE_MATCH = "before_tournament", "before_match"
_STAGES = STAGE_NAMES | {"winner": "winner", "champion": "winner"}


@dataclass
class Claims:
    forecaster: str
    made: str
    matches: dict[int, Floats] = field(default_factory=dict)
    """By match: the chances of the three outcomes after 90 minutes."""
    stages: dict[str, Floats] = field(default_factory=dict)
    """By stage: each team's chance of reaching it; NaN where none was given."""


def opening_claims(forecast: Forecast, progress: Progress = silently, with_stages: bool = True) -> Claims:
    """What the eve of the tournament said of the stages, and of each pairing known by now."""
    opening, claims = forecast.at_opening, Claims(forecast.settings.model, BEFORE_TOURNAMENT)
    for index in range(len(forecast.tournament.fixtures)):
        if pair := forecast.actual.pairing(index):
            claims.matches[index] = outcome_chances(opening.match_grid(index, pair))
    if with_stages:
        claims.stages = chances_of(opening, progress).stages()
    return claims


def daily_claims(forecast: Forecast, matches: Sequence[int] | None = None) -> Claims:
    """What was said of each played match on its morning."""
    claims, played = Claims(f"{forecast.settings.model} daily", BEFORE_MATCH), forecast.actual.played
    mornings: dict[object, Forecast] = {}
    for index in played if matches is None else matches:
        day = played[index].day
        morning = mornings[day] = mornings.get(day) or forecast.on(day)
        claims.matches[index] = outcome_chances(morning.match_grid(index, forecast.actual.pairing(index)))
    return claims


def read_claims(paths: Sequence[Path], whole: Actual, frozen: bool = False) -> list[Claims]:
    """Files of match chances, match odds or stage chances. Rows about other tournaments are passed over."""
    reader = _Reader(whole, strict=whole.tournament.finished and not frozen)
    for path in paths:
        if not sum(reader.read(path)):
            raise InputError(
                f"It holds no forecast of {whole.tournament.name}.",
                f"It needs home, away and {', '.join(CHANCE_COLUMNS)} (or {', '.join(ODDS_COLUMNS)}); "
                f"or team, stage and probability. A tournament column must say {whole.tournament.id}.",
                path,
            )
    reader.faults.raise_any()
    return list(reader.claims.values())


class _Reader:
    def __init__(self, whole: Actual, strict: bool) -> None:
        self.strict = strict
        self.whole, self.tournament, self.faults = whole, whole.tournament, Faults()
        self.claims: dict[tuple[str, str], Claims] = {}

    def read(self, path: Path) -> list[int]:
        stages, counts = (*self.tournament.rounds, "winner"), []
        shapes = [
            ("home", "away", *CHANCE_COLUMNS),
            ("home", "away", *ODDS_COLUMNS),
            ("team", "stage", "probability"),
            ("team", *stages),
        ]
        for sheet in read_sheets(path):
            tables = (
                sheet.table(shape, ("forecaster", "tournament", "date", "made", "round")) for shape in shapes
            )
            if table := next(filter(None, tables), None):
                counts.append(self._add(table))
        return counts

    def _add(self, table: Table) -> int:
        rows, day_first = list(rows_about(table, self.tournament)), day_comes_first(table.column("date"))
        for line, row in rows:
            name = row["forecaster"] or ("bookmakers" if ODDS_COLUMNS[0] in row else table.path.stem)
            made = (
                BEFORE_TOURNAMENT
                if "team" in row or fold(row["made"]) == fold(BEFORE_TOURNAMENT)
                else BEFORE_MATCH
            )
            claims = self.claims.setdefault((name, made), Claims(name, made))
            with self.faults.at(table.path, line):
                if "team" in row:
                    self._add_stages(claims, row)
                    continue
                day = parse_date(row["date"], day_first) if row["date"] else None
                chances = _match_chances(row)
                if found := locate_match(self.whole, row, day):
                    claims.matches[found[0]] = chances[::-1] if found[1] else chances
                elif self.strict:
                    raise InputError(
                        f"{row['home']} and {row['away']} did not meet{f' on {day}' if day else ''}.",
                        "Check the row.",
                    )
        return len(rows)

    def _add_stages(self, claims: Claims, row: dict[str, str]) -> None:
        team = self.tournament.number_of[self.tournament.roster.team(row["team"])]
        stages = (*self.tournament.rounds, "winner")
        given = (
            {row["stage"]: row["probability"]} if "stage" in row else {stage: row[stage] for stage in stages}
        )
        for name, text in given.items():
            if (stage := _STAGES.get(fold(name))) not in stages:
                raise InputError(
                    f"'{name}' is not a stage of this tournament.", f"Use one of: {', '.join(stages)}."
                )
            if not 0 <= (chance := parse_number(text)) <= 1.000001:
                raise InputError(f"{text} is not a probability.", "Give it from 0 to 1, or with a % sign.")
            claims.stages.setdefault(stage, np.full(len(self.tournament.teams), np.nan))[team] = chance


def _match_chances(row: dict[str, str]) -> Floats:
    if ODDS_COLUMNS[0] in row:
        return match_chances([row[column] for column in ODDS_COLUMNS])
    chances = np.array([parse_number(row[column]) for column in CHANCE_COLUMNS])
    if chances.min() < 0 or not (0.97 <= chances.sum() <= 1.03 or 97 <= chances.sum() <= 103):
        raise InputError(f"The three chances add up to {chances.sum():g}.", "They should make 1, or 100.")
    return np.asarray(chances / chances.sum())
