"""Tables about how good forecasts were."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import numpy as np

from poolcast.actions.stored_forecasts import review
from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.review import KNOW_NOTHING, Review, calibration, mean_scores
from poolcast.files.text import counted
from poolcast.forecast.progress import Progress
from poolcast.formats.loading import played_tournaments
from poolcast.formats.structure import STAGE_TITLES
from poolcast.ratings.sources import RatingSource
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.views.grid import Column, Grid
from poolcast.views.tournament import OUTCOME_COLUMNS

_SCORES = [
    Column("n", "n", "count"),
    Column("brier", "Brier", "score"),
    Column("log_loss", "Log loss", "score"),
    Column("rps", "RPS", "score"),
    Column("accuracy", "Right", "chance"),
]
_COMPARED_ON = {"matches": "matches", "elimination": "teams"}
_LOWER = "Lower is better for Brier, log loss and RPS. Matches are scored after 90 minutes."


def marks_grid(reviewed: Review, for_reading: bool) -> Grid:
    """A person gets the single stages only until the round of elimination can be scored."""
    finished = reviewed.actual.tournament.finished
    rows = [
        mark._replace(subject=STAGE_TITLES.get(mark.subject, mark.subject).lower()) if for_reading else mark
        for mark in reviewed.marks
        if not for_reading or not finished or mark.subject in _COMPARED_ON
    ]
    compared = [Column("made"), Column("own_rps", "Ours", "score"), Column("gap_error", "±", "score")]
    notes = [
        _LOWER,
        "Ours is our RPS on the same matches or teams, made as early. A gap under twice ± may be luck.",
    ]
    columns = [Column("forecaster", "Forecaster"), Column("subject", "Of"), *_SCORES, *compared]
    return Grid(
        "Forecast scores",
        columns,
        rows,
        notes if rows else ["No match has been played yet, so there is nothing to score."],
    )


def verdicts(reviewed: Review) -> list[str]:
    """Ours against each other forecaster, on the subjects that both forecast."""
    said = []
    for mark in reviewed.marks:
        compared = mark.forecaster != KNOW_NOTHING and mark.subject in _COMPARED_ON
        if compared and mark.own_rps is not None and mark.gap_error is not None:
            luck = ", but that may be luck" if abs(mark.rps - mark.own_rps) < 2 * mark.gap_error else ""
            said.append(
                f"On the same {mark.n} {_COMPARED_ON[mark.subject]}, {mark.forecaster} did "
                f"{'better' if mark.rps < mark.own_rps else 'no better'} than we did{luck}."
            )
    return said


def brier_sentence(reviewed: Review) -> str | None:
    matches, chances, happened = reviewed.opening
    if not matches:
        return None
    return (
        f"Brier score of the forecast made before the tournament: {mean_scores(chances, happened).brier:.3f} "
        f"on {counted(len(matches), 'match', 'matches')} ({KNOW_NOTHING}: 0.667)."
    )


def calibration_grid(reviewed: Review) -> Grid:
    columns = [
        Column("low", "From", "chance"),
        Column("high", "To", "chance"),
        Column("n", "n", "count"),
        Column("forecast", "We said", "chance"),
        Column("happened", "It happened", "chance"),
    ]
    return Grid(
        "Calibration of match forecasts",
        columns,
        calibration(reviewed.opening.chances, reviewed.opening.happened),
    )


def surprises_grid(reviewed: Review, most: int | None = None) -> Grid:
    actual = reviewed.actual
    rows = [
        (actual.played[index].day, actual.title(index), str(actual.tournament.fixtures[index].result), chance)
        for index, chance in reviewed.surprises()[:most]
    ]
    columns = [
        Column("date", "Date"),
        Column("match", "Match"),
        Column("result", "Result"),
        Column("chance", "Its chance", "chance"),
    ]
    return Grid("Biggest surprises", columns, rows)


def backtest_grid(
    models: Sequence[str],
    history: Path | None,
    since: date,
    until: date | None,
    source: RatingSource,
    by_match: bool,
    progress: Progress,
) -> Grid:
    progress("Reading the history", 0)
    matches, runs = source.open(history), {}
    for number, model in enumerate(models):
        progress(f"Walking {model} forward", number / len(models))
        runs[model] = backtest(model, matches, since, until, source)
    if by_match:
        columns = [
            Column("date", "Date"),
            Column("home", "Home"),
            Column("away", "Away"),
            *OUTCOME_COLUMNS,
            Column("model", "Model"),
        ]
        rows = [
            (day, home, away, *chances, model)
            for model, run in runs.items()
            for day, home, away, chances in zip(
                run.date, run.home, run.away, run.chances.tolist(), strict=True
            )
        ]
        return Grid("Each match, predicted from earlier days", columns, rows)
    happened = next(iter(runs.values())).outcome
    chances = {model: run.chances for model, run in runs.items()} | {
        KNOW_NOTHING: np.full((len(happened), 3), 1 / 3)
    }
    scored = [(model, *mean_scores(own, happened)) for model, own in chances.items()]
    return Grid(f"Every match since {since}", [Column("model", "Model"), *_SCORES], scored, [_LOWER])


def tournaments_grid(models: Sequence[str], options: Options, since: date | None, progress: Progress) -> Grid:
    """Each bundled tournament's forecast from its eve."""
    tournaments = [own for own in played_tournaments() if not since or own.match_days[0] >= since]
    rows = []
    for number, tournament in enumerate(sorted(tournaments, key=lambda own: own.match_days[0])):
        progress(tournament.name, number / len(tournaments))
        for model in models:
            own = Options(model, options.history, sims=options.sims, seed=options.seed)
            marks = review(Snapshot.open(tournament.id, own)).marks
            rows += [
                (tournament.id, *mark[:7])
                for mark in marks
                if mark.forecaster != KNOW_NOTHING and mark.subject in _COMPARED_ON
            ]
    columns = [
        Column("tournament", "Tournament"),
        Column("model", "Model"),
        Column("subject", "Of"),
        *_SCORES,
    ]
    return Grid("The bundled tournaments", columns, rows, [_LOWER])
