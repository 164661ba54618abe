"""Finding the state for a day: bundled, cached, or fitted to a history."""

import hashlib
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from poolcast.files.errors import InputError
from poolcast.files.reading import read_bytes
from poolcast.files.storage import BUNDLED_DATA, user_cache_folder, write_atomically
from poolcast.now import today
from poolcast.ratings.bundled import RATINGS_FOLDER, TUNED_FILE, eve_file, last_bundled_match, latest_file
from poolcast.ratings.history import History
from poolcast.ratings.models.model import Model, Tuned
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.presets import find_model
from poolcast.ratings.models.state import State, replay
from poolcast.ratings.models.store import pack, unpack
from poolcast.ratings.sources import MEN, RatingSource
from poolcast.ratings.squads.levels import bundled_before

CACHED_FITS = 40


def load_state(
    model: str,
    source: RatingSource = MEN,
    *,
    before: date | None,
    history: Path | None = None,
    eve_of: str | None = None,
) -> State:
    """A state that knows only matches dated before `before`, or all of them for None.

    It comes from the first of: `history`, the bundled eve of the tournament `eve_of`, the downloaded
    history, the latest bundled state.
    """
    found = find_model(model, source)
    state = _by_results(model, found, source, before, history, eve_of)
    day = before or state.last_match + timedelta(days=1)
    if not (squads := bundled_before(day) if found.uses_squads(source) else None):
        return state
    return replace(state, squads=squads.on_scale_of(state.strengths_by_results()) if history else squads)


def _by_results(
    model: str,
    found: Model,
    source: RatingSource,
    before: date | None,
    history: Path | None,
    eve_of: str | None,
) -> State:
    if history is None and not found.overrides and eve_of:
        eve = RATINGS_FOLDER / eve_file(eve_of)
        if eve in RATINGS_FOLDER.iterdir():
            state, opening_day = unpack(eve, found)
            if before is None or (opening_day and before >= opening_day):
                return state
    if path := history or source.downloaded():
        state = replace(
            _cached_fit(found, path, source, before), model=model if found.overrides else found.name
        )
        if history or found.overrides or not _bundled_is_newer(source, state.last_match, before):
            return state
    elif not source.is_bundled:
        day = before or today()
        return State.empty(Predictor(found, found.settings_on(day, source)), day - timedelta(days=1))
    elif found.overrides:
        raise InputError(
            "A model with settings of its own needs the match history.", source.how_to_get_history
        )
    state, _ = unpack(RATINGS_FOLDER / latest_file(source.id), found)
    if before and state.last_match >= before:
        raise InputError(f"Ratings as of {before} need the match history.", source.how_to_get_history)
    return state


def _bundled_is_newer(source: RatingSource, downloaded_to: date, before: date | None) -> bool:
    """An old download is left behind by a new version of Poolcast."""
    return downloaded_to < last_bundled_match(source.id) < (before or date.max)


def fit_state(
    model: Model, history: History, source: RatingSource, before: date | None, tuned: Tuned | None = None
) -> State:
    predictor, earlier = known_before(model, history, source, before, tuned)
    state = State.fit(predictor, earlier)
    return state.only(source.still_rated(earlier))


def known_before(
    model: Model, history: History, source: RatingSource, before: date | None, tuned: Tuned | None = None
) -> tuple[Predictor, History]:
    """The settings and the matches that a forecast made on the morning of `before` may use."""
    earlier = history.before(before)
    if not len(earlier):
        raise InputError(f"The history has no match before {before}.", "Choose a later date.")
    day = before or earlier.last_match + timedelta(days=1)
    return Predictor(model, model.settings_on(day, source, tuned)), earlier


class RatingHistory:
    """Every team's rating after each day that it played. With no `history`, the downloaded one is read."""

    def __init__(
        self,
        model: str,
        history: History | Path | None,
        before: date | None = None,
        source: RatingSource = MEN,
    ) -> None:
        predictor, self._earlier = known_before(
            find_model(model, source), source.open(history), source, before
        )
        replayed = replay(predictor, self._earlier)
        raters = {name: rater for name, (rater, _) in replayed.items()}
        self._traces = {name: trace for name, (_, trace) in replayed.items()}
        self._state = State(model, predictor, self._earlier.last_match, self._earlier.teams, raters, {})

    def of(self, team: str) -> list[tuple[date, float]]:
        state = self._state
        number = self._state.number(team)
        rows, sides = np.nonzero(self._earlier.sides == number)
        mornings = state.predictor.ratings(
            {name: trace.strength[rows, sides] for name, trace in self._traces.items()}
        )
        # A team takes into its next match the rating that the last one left it.
        evenings = [*mornings[1:].tolist(), state.ratings()[state.teams[number]]]
        return list(
            dict(zip((self._earlier.matches[row].day for row in rows), evenings, strict=True)).items()
        )


def _cached_fit(model: Model, history: Path, source: RatingSource, before: date | None) -> State:
    digest = hashlib.sha256(repr((model, source, before)).encode())
    # The code is part of the key, so a new version never reads an old one's fit.
    package = Path(__file__).parents[1]
    code = [*sorted(package.rglob("*.py")), BUNDLED_DATA / "clubs.txt"]
    for path in (*source.files(history), RATINGS_FOLDER / TUNED_FILE, *code):
        digest.update(read_bytes(path))
    cached = user_cache_folder() / "fits" / f"{digest.hexdigest()[:32]}.npz"
    with suppress(OSError, BadZipFile, zlib.error, EOFError, KeyError):
        state, _ = unpack(cached, model)
        return state
    packed = pack([fit_state(model, source.read(history), source, before)])
    with suppress(InputError, OSError):  # Without a cache, the next run only takes longer.
        write_atomically(cached, packed)
        for old in sorted(cached.parent.glob("*.npz"), key=lambda fit: fit.stat().st_mtime)[:-CACHED_FITS]:
            old.unlink()
    # Read back, so that the first run has the same rounding as later ones.
    state, _ = unpack(packed, model)
    return state
