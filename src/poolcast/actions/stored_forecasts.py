"""A workspace's forecasts against the results. A pool keeps its forecasts as they were made."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from poolcast.evaluation.claims import (
    BEFORE_MATCH,
    BEFORE_TOURNAMENT,
    Claims,
    daily_claims,
    opening_claims,
    read_claims,
)
from poolcast.evaluation.review import Review
from poolcast.files.storage import write_atomically
from poolcast.files.tables import csv_text, read_table
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.published import CHANCE_COLUMNS
from poolcast.formats.actual import Actual
from poolcast.store.folder import PoolFolder
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import MATCH_FORECASTS, STAGE_FORECASTS


def _frozen(folder: PoolFolder | None, whole: Actual) -> dict[str, Claims]:
    files = [path for name in (MATCH_FORECASTS, STAGE_FORECASTS) if folder and (path := folder.file(name))]
    return {claims.made: claims for claims in read_claims(files, whole, frozen=True)}


def _with_gaps_filled(frozen: dict[str, Claims], forecast: Forecast, progress: Progress) -> list[Claims]:
    """Frozen claims stand; what is missing is worked out from what was known at the time."""
    opening, daily = frozen.get(BEFORE_TOURNAMENT), frozen.get(BEFORE_MATCH)
    fresh = opening_claims(forecast, progress, with_stages=not (opening and opening.stages))
    lacking = [index for index in forecast.actual.played if not daily or index not in daily.matches]
    return [
        Claims(old.forecaster, old.made, new.matches | old.matches, old.stages or new.stages) if old else new
        for old, new in ((opening, fresh), (daily, daily_claims(forecast, lacking)))
    ]


def others_claims(snapshot: Snapshot, paths: Sequence[Path]) -> list[Claims]:
    return read_claims(paths, Actual(snapshot.whole))


def review(snapshot: Snapshot, progress: Progress = silently) -> Review:
    forecast, whole = snapshot.plain_forecast(), Actual(snapshot.whole)
    frozen = {} if snapshot.options.model else _frozen(snapshot.folder, whole)
    others = others_claims(snapshot, snapshot.options.forecasts)
    return Review(forecast.actual, _with_gaps_filled(frozen, forecast, progress), others)


def match_review(snapshot: Snapshot) -> Review:
    """Only the match forecasts made before the tournament, which take no simulation."""
    forecast = snapshot.plain_forecast()
    fresh = opening_claims(forecast, with_stages=False)
    frozen = {} if snapshot.options.model else _frozen(snapshot.folder, Actual(snapshot.whole))
    fresh.matches |= frozen.get(BEFORE_TOURNAMENT, fresh).matches
    return Review(forecast.actual, [fresh])


def freeze(snapshot: Snapshot) -> None:
    """Store the forecasts. Until the first result they follow the latest data; after it they never change."""
    folder = snapshot.folder
    assert folder
    forecast = snapshot.plain_forecast().on(None)
    actual, tournament = forecast.actual, forecast.tournament
    claims = _with_gaps_filled(_frozen(folder, actual) if tournament.started else {}, forecast, silently)
    match_rows = [
        (
            own.forecaster,
            own.made,
            tournament.fixtures[index].stage,
            *actual.names(index),
            *chances.round(6).tolist(),
        )
        for own in claims
        for index, chances in sorted(own.matches.items())
    ]
    stage_rows: Sequence[Sequence[object]] = [
        (claims[0].forecaster, team, stage, chance)
        for stage, chances in claims[0].stages.items()
        for team, chance in zip(tournament.teams, chances.round(6).tolist(), strict=True)
    ]
    columns = ("forecaster", "made", "round", "home", "away", *CHANCE_COLUMNS)
    with folder.locked():
        # Rows stay that another writer added, or whose pairing a corrected result has set aside.
        if tournament.started:
            match_rows = _with_stored_rows(folder, columns, match_rows)
        write_atomically(folder.path / MATCH_FORECASTS, csv_text(columns, match_rows))
        write_atomically(
            folder.path / STAGE_FORECASTS,
            csv_text(("forecaster", "team", "stage", "probability"), stage_rows),
        )


def _with_stored_rows(folder: PoolFolder, columns: Sequence[str], rows: list[Any]) -> list[Any]:
    stored = (
        [row.cells for row in read_table(path, columns).rows]
        if (path := folder.file(MATCH_FORECASTS))
        else []
    )
    known = {tuple(row[1:5]) for row in stored}
    return [*stored, *(row for row in rows if tuple(row[1:5]) not in known)]
