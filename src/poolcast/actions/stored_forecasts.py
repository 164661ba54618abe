"""A snapshot's forecasts against the results. A pool keeps its forecasts as they were made."""

from collections.abc import Sequence
from pathlib import Path

from poolcast.evaluation.claims import (
    BEFORE_MATCH,
    BEFORE_TOURNAMENT,
    Claims,
    daily_claims,
    opening_claims,
    read_claims,
)
from poolcast.evaluation.review import Review
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.actual import Actual
from poolcast.store.forecasts import StoredForecasts
from poolcast.store.snapshot import Snapshot


def _stored_claims(snapshot: Snapshot) -> dict[str, Claims]:
    """None if another model was asked for."""
    if not snapshot.folder or snapshot.options.model:
        return {}
    return StoredForecasts(snapshot.folder, Actual(snapshot.whole)).claims()


def _with_gaps_filled(stored: dict[str, Claims], forecast: Forecast, progress: Progress) -> list[Claims]:
    """Those of the opening day, and those of each morning. What is not stored is worked out as it was known then."""
    opening, daily = stored.get(BEFORE_TOURNAMENT), stored.get(BEFORE_MATCH)
    fresh = opening_claims(forecast, progress, with_stages=not (opening and opening.stages))
    lacking = [index for index in forecast.actual.played if not daily or index not in daily.matches]
    return [
        Claims(old.forecaster, old.made, new.matches | old.matches, old.stages or new.stages) if old else new
        for old, new in ((opening, fresh), (daily, daily_claims(forecast, lacking)))
    ]


def others_claims(snapshot: Snapshot, paths: Sequence[Path]) -> list[Claims]:
    return read_claims(paths, Actual(snapshot.whole))


def review(snapshot: Snapshot, progress: Progress = silently) -> Review:
    forecast = snapshot.plain_forecast()
    others = others_claims(snapshot, snapshot.options.forecasts)
    return Review(forecast.actual, _with_gaps_filled(_stored_claims(snapshot), forecast, progress), others)


def match_review(snapshot: Snapshot) -> Review:
    """Only the match forecasts made before the tournament, which take no simulation."""
    forecast = snapshot.plain_forecast()
    fresh = opening_claims(forecast, with_stages=False)
    fresh.matches |= _stored_claims(snapshot).get(BEFORE_TOURNAMENT, fresh).matches
    return Review(forecast.actual, [fresh])


def freeze(snapshot: Snapshot) -> None:
    """Store the forecasts. Until the first result they follow the latest data; after it they never change."""
    folder = snapshot.require_folder()
    forecast = snapshot.plain_forecast().on(None)
    has_started = forecast.tournament.started
    stored = StoredForecasts(folder, forecast.actual).claims() if has_started else {}
    opening, daily = _with_gaps_filled(stored, forecast, silently)
    with folder.locked():
        latest = StoredForecasts(folder, forecast.actual)  # Another writer may have added to them.
        if has_started:
            latest.add(opening, daily)
        else:
            latest.replace(opening)


def freeze_after_results(snapshot: Snapshot) -> list[str]:
    """The results stand even if their forecasts cannot be made now. The next freeze fills the gap."""
    try:
        freeze(snapshot)
    except InputError as error:
        return [f"The forecasts are not stored yet. {error}"]
    return []
