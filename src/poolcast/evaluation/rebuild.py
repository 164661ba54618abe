"""Writing data/ratings from the match histories."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path

from poolcast.evaluation.squad_fitting import fit_squads
from poolcast.evaluation.tuning import ProgressLines, fit_settings
from poolcast.files.storage import write_atomically
from poolcast.formats.loading import load_tournament, played_tournaments
from poolcast.formats.seasons import bundled_seasons
from poolcast.ratings.bundled import TUNED_FILE, eve_file, latest_file
from poolcast.ratings.clubs.competitions import season_of
from poolcast.ratings.history import History
from poolcast.ratings.models import State, presets_of
from poolcast.ratings.models.loading import fit_state
from poolcast.ratings.models.model import Model, Tuned, bundled_tuning
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.store import pack
from poolcast.ratings.sources import MEN, RatingSource
from poolcast.ratings.squads.levels import SQUADS_FILE, squads_text
from poolcast.ratings.squads.tables import read_squad_tables


def rebuild(
    folders: Mapping[RatingSource, Path],
    out: Path,
    retune: bool = False,
    progress: ProgressLines | None = None,
) -> None:
    """For each source, write every model's latest state and that of each bundled competition's eve."""
    say = progress or (lambda line: None)
    tuned = dict(bundled_tuning())
    bundled = [*played_tournaments(), *map(load_tournament, bundled_seasons())]
    files: dict[str, str | bytes] = {}
    for source, folder in folders.items():
        history = source.read(folder)
        if retune:
            models = [model for model in presets_of(source).values() if not model.fitted_as]
            tuned[source.id] = {model.name: dict(_tunings(model, history, source, say)) for model in models}
        say(f"Fitting the latest ratings of {source.title}")
        files[latest_file(source.id)] = pack(_states(history, source, None, tuned))
        for tournament in bundled:
            if tournament.source == source:
                say(f"Fitting the eve of {tournament.id}")
                states = _states(history, source, tournament.opening_day, tuned)
                eve = [state.including(tournament.teams).only(tournament.teams) for state in states]
                files[eve_file(tournament.id)] = pack(eve, tournament.opening_day)
    files[TUNED_FILE] = _one_line_a_cut_off(tuned)
    for name, content in files.items():
        write_atomically(out / name, content)


def rebuild_squads(table: Path, men: Path, out: Path) -> None:
    """From a table of every year's squads, with the columns as_of, team, players, age and a measure."""
    squads = fit_squads(read_squad_tables(table, str), MEN.read(men))
    write_atomically(out / SQUADS_FILE, squads_text(squads))


def _states(history: History, source: RatingSource, before: date | None, tuned: Tuned) -> list[State]:
    earlier = history.before(before)
    return [fit_state(model, earlier, source, before, tuned) for model in presets_of(source).values()]


def _tunings(
    model: Model, history: History, source: RatingSource, say: ProgressLines
) -> Iterator[tuple[str, dict[str, float]]]:
    """Each cut-off starts from the one before, so that nothing comes from later matches."""
    settings = model.settings
    for cut_off in _cut_offs(source, history.last_match):
        say(f"Tuning {model.name} on the matches of {source.title} before {cut_off}")
        found = fit_settings(Predictor(model, settings), history.before(cut_off))
        settings = replace(settings, **found)  # type: ignore[arg-type]
        yield cut_off.isoformat(), found


def _cut_offs(source: RatingSource, last_match: date) -> list[date]:
    """Nations are tuned before each World Cup's year, and clubs between seasons."""
    if source.of_clubs:
        return [date(year, 7, 1) for year in range(2016, season_of(last_match) + 1, 2)]
    return [date(year, 1, 1) for year in range(1998, last_match.year + 1, 4)]


def _one_line_a_cut_off(tuned: Tuned) -> str:
    return json.dumps(tuned).replace("}, ", "},\n") + "\n"
