"""Tables about how good a model has been over the years."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from poolcast.actions.stored_forecasts import review
from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.review import KNOW_NOTHING
from poolcast.evaluation.scores import RULES
from poolcast.forecast.progress import Progress
from poolcast.formats.loading import played_tournaments
from poolcast.ratings.sources import RatingSource
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.views.grid import Column, Grid
from poolcast.views.review import COMPARED_ON, LOWER_IS_BETTER, SCORE_COLUMNS
from poolcast.views.tournament import OUTCOME_COLUMNS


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
    matches = source.open(history)
    frames = {}
    for number, model in enumerate(models):
        progress(f"Walking {model} forward", number / len(models))
        tested = backtest(model, matches, since, until, source)
        frames[model] = tested.to_frame()
    notes = list(map(str, matches.skipped))
    if by_match:
        columns = [
            Column("date", "Date"),
            Column("home", "Home"),
            Column("away", "Away"),
            *OUTCOME_COLUMNS,
            Column("model", "Model"),
        ]
        table = pd.concat(frames, names=["model"]).reset_index("model")
        return _grid("Each match, predicted from earlier days", columns, table, notes)
    frames[KNOW_NOTHING] = replace(tested, chances=np.full_like(tested.chances, 1 / 3)).to_frame()
    by_model = pd.concat(frames, names=["model"]).groupby("model", sort=False)
    table = by_model[list(RULES)].mean().assign(n=by_model.size()).reset_index()
    columns = [Column("model", "Model"), *SCORE_COLUMNS]
    return _grid(f"Every match since {since}", columns, table, [LOWER_IS_BETTER, *notes])


def _grid(title: str, columns: list[Column], table: pd.DataFrame, notes: list[str]) -> Grid:
    rows = table[[column.name for column in columns]].itertuples(index=False, name=None)
    return Grid(title, columns, list(rows), notes)


def tournaments_grid(models: Sequence[str], options: Options, since: date | None, progress: Progress) -> Grid:
    """Each bundled tournament's forecast from its eve."""
    tournaments = [played for played in played_tournaments() if not since or played.match_days[0] >= since]
    rows = []
    for number, tournament in enumerate(sorted(tournaments, key=lambda played: played.match_days[0])):
        progress(tournament.name, number / len(tournaments))
        for model in models:
            with_model = Options(model, options.history, sims=options.sims, seed=options.seed)
            marks = review(Snapshot.open(tournament.id, with_model)).marks
            rows += [
                (
                    tournament.id,
                    mark.forecaster,
                    mark.subject,
                    *(getattr(mark, score.name) for score in SCORE_COLUMNS),
                )
                for mark in marks
                if mark.forecaster != KNOW_NOTHING and mark.subject in COMPARED_ON
            ]
    columns = [
        Column("tournament", "Tournament"),
        Column("model", "Model"),
        Column("subject", "Of"),
        *SCORE_COLUMNS,
    ]
    return Grid("The bundled tournaments", columns, rows, [LOWER_IS_BETTER])
