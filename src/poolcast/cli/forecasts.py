"""Commands about tournaments, forecasts and models."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from poolcast.cli.shared import FORECASTING, AsFormat, Format, TournamentName, Women, command, day_of
from poolcast.files.errors import InputError
from poolcast.pool.options import Options

FORECASTS, MODELS_PANEL = "Forecasts", "Models"
ForecastTable = StrEnum("ForecastTable", "stages matches groups orders")
RealTable = StrEnum("RealTable", "groups matches")
ReviewTable = StrEnum("ReviewTable", "scores calibration surprises")
BacktestTable = StrEnum("BacktestTable", "scores matches tournaments")


@command("list", FORECASTS, "--format csv")
def list_bundled(form: AsFormat = Format.table) -> None:
    """List the bundled contests, tournaments and models."""
    from poolcast.cli.output import show
    from poolcast.pool.views.catalogue import catalogue_grid

    show(catalogue_grid(), form)


@command(
    "ratings", FORECASTS, "world-cup-2022 --as-of 2022-11-20", ("model", "history", "as_of", "odds", "shifts")
)
def ratings(
    options: Options,
    tournament: Annotated[str | None, typer.Argument(help="Only this tournament's teams.")] = None,
    women: Women = False,
    form: AsFormat = Format.table,
) -> None:
    """Show every team's rating on the Elo scale."""
    from datetime import date

    from poolcast.cli.output import progress_bar, show
    from poolcast.models import DEFAULT_MODEL, load_state
    from poolcast.pool.views.tournament import data_age, ratings_grid
    from poolcast.pool.workspace import Workspace

    with progress_bar():
        if tournament:
            forecast = Workspace(tournament, options).plain_forecast()
            state, rated = forecast.state, forecast.ratings()
        elif options.odds or options.shifts:
            raise InputError("Odds and shifts belong to a tournament.", "Name one after 'ratings'.")
        else:
            state = load_state(
                options.model or DEFAULT_MODEL, women=women, before=options.as_of, history=options.history
            )
            rated = state.ratings()
    show(
        ratings_grid(rated, [f"{state.model} · {data_age(state.last_match, options.as_of or date.today())}"]),
        form,
    )


@command("forecast", FORECASTS, "asian-cup-2027 --table groups", FORECASTING)
def forecast(
    name: TournamentName,
    options: Options,
    table: Annotated[ForecastTable, typer.Option(help="Which chances to show.")] = ForecastTable.stages,
    form: AsFormat = Format.table,
) -> None:
    """Simulate a tournament, and show each team's chances."""
    from poolcast.cli.output import opened_before_the_end, progress_bar, show
    from poolcast.forecast.chances import chances_of
    from poolcast.pool.views import tournament as views

    made = opened_before_the_end(name, options).forecast
    grids = {"stages": views.stages_grid, "groups": views.groups_grid, "orders": views.orders_grid}
    with progress_bar() as progress:
        grid = views.matches_grid(made) if table == "matches" else grids[table](chances_of(made, progress))
    show(grid, form, views.provenance(made))


@command("table", FORECASTS, "euro-2024 --as-of 2024-06-23", ("as_of", "tournament"))
def real_table(
    name: TournamentName,
    options: Options,
    table: Annotated[RealTable, typer.Option(help="The group tables, or every match.")] = RealTable.groups,
    form: AsFormat = Format.table,
) -> None:
    """Show the real group tables and results."""
    from poolcast.cli.output import show, tell
    from poolcast.pool.views.tournament import results_grid, table_grid
    from poolcast.pool.workspace import Workspace

    actual = Workspace(name, options).plain_forecast().actual
    show(table_grid(actual) if table == "groups" else results_grid(actual), form)
    tell(map(actual.tie_text, actual.open_ties if form != Format.table else ()))


@command("evaluate", FORECASTS, "world-cup-2022 --forecast theirs.csv", (*FORECASTING, "forecasts"))
def evaluate(
    name: TournamentName,
    options: Options,
    table: Annotated[ReviewTable, typer.Option(help="Which view to show.")] = ReviewTable.scores,
    form: AsFormat = Format.table,
) -> None:
    """Score the forecasts against what happened, beside other people's."""
    from poolcast.cli.output import progress_bar, show
    from poolcast.pool.reviewing import review
    from poolcast.pool.views import review as views
    from poolcast.pool.workspace import Workspace

    with progress_bar() as progress:
        reviewed = review(Workspace(name, options), progress)
    if table == "scores":
        show(views.marks_grid(reviewed, for_reading=form == Format.table), form, views.verdicts(reviewed))
    else:
        show(
            views.calibration_grid(reviewed) if table == "calibration" else views.surprises_grid(reviewed),
            form,
        )


@command(
    "backtest",
    MODELS_PANEL,
    "--since 2018-01-01 --model bayes-elo,eloratings",
    ("model", "history", "as_of", "sims", "seed"),
)
def backtest(
    options: Options,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="The first day to score.")] = None,
    table: Annotated[
        BacktestTable, typer.Option(help="'tournaments' needs no history.")
    ] = BacktestTable.scores,
    women: Women = False,
    form: AsFormat = Format.table,
) -> None:
    """Predict each past match from earlier ones, and score the models. --model takes a list, or all."""
    from datetime import date, timedelta

    from poolcast.cli.output import progress_bar, show
    from poolcast.models import DEFAULT_MODEL, MODELS
    from poolcast.pool.views.review import backtest_grid, tournaments_grid

    models = list(MODELS) if options.model == "all" else (options.model or DEFAULT_MODEL).split(",")
    first = day_of(since, "--since")
    last = options.as_of and max(options.as_of, date(1, 1, 2)) - timedelta(days=1)
    with progress_bar() as progress:
        if table == "tournaments":
            grid = tournaments_grid(models, options, first, progress)
        else:
            grid = backtest_grid(
                models, options.history, first or date(2018, 1, 1), last, women, table == "matches", progress
            )
    show(grid, form)


@command("tune", MODELS_PANEL, "--model elo-logit --out mine.yaml", ("model", "history", "as_of"))
def tune(
    options: Options,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a file that --model accepts.")
    ] = None,
    women: Women = False,
) -> None:
    """Fit a model's settings to the history, by L-BFGS-B on RPS."""
    from poolcast.cli.output import progress_bar, refuse_to_overwrite, say
    from poolcast.evaluation import tuning
    from poolcast.files.documents import yaml_text
    from poolcast.models import DEFAULT_MODEL

    refuse_to_overwrite(out)
    with progress_bar() as progress:
        settings = tuning.tune(
            options.model or DEFAULT_MODEL,
            options.history,
            options.as_of,
            lambda line: progress(line, 0),
            women=women,
        )
    if out:
        tuning.write_settings(out, settings)
    say(
        [f"Wrote {out}. Use it with --model {out}."] if out else yaml_text(settings, blocks=True).splitlines()
    )


@command("rebuild", MODELS_PANEL, "--men results/men --women results/women")
def rebuild(
    men: Annotated[Path, typer.Option(metavar="DIR", help="The men's history.")],
    women: Annotated[Path, typer.Option(metavar="DIR", help="The women's history.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the states go.")] = Path("data/ratings"),
    retune: Annotated[bool, typer.Option("--retune", help="Tune every model again first.")] = False,
) -> None:
    """Write the bundled rating states again (for maintainers)."""
    from poolcast.cli.output import progress_bar
    from poolcast.evaluation.rebuild import rebuild as rebuild_states

    with progress_bar() as progress:
        rebuild_states(men, women, out, retune, lambda line: progress(line, 0))
