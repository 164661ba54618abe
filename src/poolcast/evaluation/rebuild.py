"""Writing data/ratings from the match histories."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from poolcast.evaluation.tuning import Progress, fit_settings
from poolcast.files.storage import write_atomically
from poolcast.formats.loading import played_tournaments
from poolcast.ratings.history import History, read_history
from poolcast.ratings.models import MODELS, State
from poolcast.ratings.models.loading import eve_file, known_before, latest_file
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.presets import TUNED_FILE, Model, Tuned, bundled_tuning, sex
from poolcast.ratings.models.store import pack

FIRST_CUT_OFF = 1998
YEARS_BETWEEN_CUT_OFFS = 4


def rebuild(
    men: Path, women: Path, out: Path, retune: bool = False, progress: Progress | None = None
) -> None:
    """Write every model's latest state and that of each played tournament's eve, and the tuned settings."""
    say = progress or (lambda line: None)
    histories = {False: read_history(men), True: read_history(women)}
    tournaments = played_tournaments()
    tuned: Tuned = bundled_tuning()
    if retune:
        tuned = {
            sex(of_women): {
                name: dict(_tunings(model, history, of_women, say)) for name, model in MODELS.items()
            }
            for of_women, history in histories.items()
        }

    def states(of_women: bool, before: date | None) -> list[State]:
        history = histories[of_women].before(before)
        return [
            State.fit(*known_before(model, history, of_women, before, tuned)) for model in MODELS.values()
        ]

    files: dict[str, str | bytes] = {TUNED_FILE: _one_line_a_cut_off(tuned)}
    for of_women in histories:
        say(f"Fitting the {sex(of_women)}'s latest ratings")
        files[latest_file(of_women)] = pack(states(of_women, None))
    for tournament in tournaments:
        say(f"Fitting the eve of {tournament.id}")
        eve = [state.only(tournament.teams) for state in states(tournament.women, tournament.opening_day)]
        files[eve_file(tournament.id)] = pack(eve, tournament.opening_day)
    for name, content in files.items():
        write_atomically(out / name, content)


def _tunings(
    model: Model, history: History, women: bool, say: Progress
) -> Iterator[tuple[str, dict[str, float]]]:
    """Each cut-off starts from the one before, so that nothing comes from later matches."""
    settings = model.settings
    for year in range(FIRST_CUT_OFF, history.last_match.year + 1, YEARS_BETWEEN_CUT_OFFS):
        say(f"Tuning {model.name} on the {sex(women)}'s matches before {year}")
        cut_off = date(year, 1, 1)
        found = fit_settings(Predictor(model, settings), history.before(cut_off))
        settings = replace(settings, **found)  # type: ignore[arg-type]
        yield cut_off.isoformat(), found


def _one_line_a_cut_off(tuned: Tuned) -> str:
    return json.dumps(tuned).replace("}, ", "},\n") + "\n"
