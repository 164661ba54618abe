"""Writing data/ratings from the match histories."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path

from poolcast.evaluation.tuning import Progress, fit_settings
from poolcast.files.storage import write_atomically
from poolcast.formats.loading import played_tournaments
from poolcast.ratings.history import History
from poolcast.ratings.models import MODELS, State
from poolcast.ratings.models.loading import eve_file, known_before, latest_file
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.presets import TUNED_FILE, Model, Tuned, bundled_tuning
from poolcast.ratings.models.store import pack
from poolcast.ratings.sources import RatingSource

FIRST_CUT_OFF = 1998
YEARS_BETWEEN_CUT_OFFS = 4


def rebuild(
    folders: Mapping[RatingSource, Path], out: Path, retune: bool = False, progress: Progress | None = None
) -> None:
    """Write every model's latest state and that of each played tournament's eve, and the tuned settings."""
    say = progress or (lambda line: None)
    histories = {source: source.read(folder) for source, folder in folders.items()}
    tournaments = played_tournaments()
    tuned: Tuned = bundled_tuning()
    if retune:
        tuned = {
            source.id: {name: dict(_tunings(model, history, source, say)) for name, model in MODELS.items()}
            for source, history in histories.items()
        }

    def states(source: RatingSource, before: date | None) -> list[State]:
        history = histories[source].before(before)
        return [State.fit(*known_before(model, history, source, before, tuned)) for model in MODELS.values()]

    files: dict[str, str | bytes] = {TUNED_FILE: _one_line_a_cut_off(tuned)}
    for source in histories:
        say(f"Fitting the latest ratings of {source.title}")
        files[latest_file(source)] = pack(states(source, None))
    for tournament in tournaments:
        say(f"Fitting the eve of {tournament.id}")
        eve = [state.only(tournament.teams) for state in states(tournament.source, tournament.opening_day)]
        files[eve_file(tournament.id)] = pack(eve, tournament.opening_day)
    for name, content in files.items():
        write_atomically(out / name, content)


def _tunings(
    model: Model, history: History, source: RatingSource, say: Progress
) -> Iterator[tuple[str, dict[str, float]]]:
    """Each cut-off starts from the one before, so that nothing comes from later matches."""
    settings = model.settings
    for year in range(FIRST_CUT_OFF, history.last_match.year + 1, YEARS_BETWEEN_CUT_OFFS):
        say(f"Tuning {model.name} on {source.title} before {year}")
        cut_off = date(year, 1, 1)
        found = fit_settings(Predictor(model, settings), history.before(cut_off))
        settings = replace(settings, **found)  # type: ignore[arg-type]
        yield cut_off.isoformat(), found


def _one_line_a_cut_off(tuned: Tuned) -> str:
    return json.dumps(tuned).replace("}, ", "},\n") + "\n"
