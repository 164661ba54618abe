"""Commands about tournaments and their forecasts."""

from enum import StrEnum
from typing import Annotated

import typer

from poolcast.cli.parameters import FORECASTING, AsFormat, Clubs, Format, TournamentName, Women
from poolcast.cli.registry import FORECASTS, command
from poolcast.files.errors import InputError
from poolcast.store.options import Options

ForecastTable = StrEnum("ForecastTable", "stages matches groups places orders")
RealTable = StrEnum("RealTable", "groups matches")
ReviewTable = StrEnum("ReviewTable", "scores calibration surprises")


@command("list", FORECASTS, "--format csv")
def list_bundled(output_format: AsFormat = Format.table) -> None:
    """List the bundled contests, tournaments and models."""
    from poolcast.cli.output import show
    from poolcast.views.catalogue import catalogue_grid

    show(catalogue_grid(), output_format)


@command(
    "ratings",
    FORECASTS,
    "world-cup-2022 --as-of 2022-11-20",
    ("model", "history", "as_of", "odds", "squads", "shifts"),
)
def ratings(
    options: Options,
    tournament: Annotated[str | None, typer.Argument(help="Only this tournament's teams.")] = None,
    women: Women = False,
    clubs: Clubs = False,
    output_format: AsFormat = Format.table,
) -> None:
    """Show every team's rating on the Elo scale."""
    from poolcast.cli.output import progress_bar, show
    from poolcast.now import today
    from poolcast.ratings.models import DEFAULT_MODEL, load_state
    from poolcast.ratings.sources import chosen_source
    from poolcast.ratings.squads.users_table import with_users_squads
    from poolcast.store.snapshot import Snapshot
    from poolcast.views.provenance import ratings_basis, tournament_ratings_basis
    from poolcast.views.tournament import ratings_grid

    with progress_bar():
        if tournament:
            forecast = Snapshot.open(tournament, options).plain_forecast()
            basis = tournament_ratings_basis(forecast)
            rated, squad_points = forecast.ratings(), forecast.squad_points()
        elif options.odds or options.shifts:
            raise InputError("Odds and shifts belong to a tournament.", "Name one after 'ratings'.")
        else:
            source = chosen_source(women=women, clubs=clubs)
            state = load_state(
                options.model or DEFAULT_MODEL, source, before=options.as_of, history=options.history
            )
            if options.squads:
                state = with_users_squads(state, options.squads, source, options.as_of)
            rated, squad_points = state.ratings(options.as_of), state.squad_points(options.as_of)
            basis = ratings_basis(state, options.as_of or today())
    show(ratings_grid(rated, squad_points, basis), output_format)


@command("forecast", FORECASTS, "asian-cup-2027 --table groups", FORECASTING)
def forecast(
    name: TournamentName,
    options: Options,
    table: Annotated[ForecastTable, typer.Option(help="Which chances to show.")] = ForecastTable.stages,
    neutral: Annotated[bool, typer.Option("--neutral", help="For one match: nobody is at home.")] = False,
    women: Women = False,
    output_format: AsFormat = Format.table,
) -> None:
    """Show each team's chances in a tournament or a season, or those of one match: 'Arsenal v Chelsea'."""
    from poolcast.cli.opening import opened_before_the_end
    from poolcast.cli.output import progress_bar, show
    from poolcast.forecast.chances import chances_of
    from poolcast.forecast.one_match import names_a_match
    from poolcast.views.chances import groups_grid, orders_grid, places_grid, stages_grid
    from poolcast.views.provenance import provenance
    from poolcast.views.tournament import matches_grid

    if names_a_match(name):
        _forecast_match(name, options, output_format, women=women, neutral=neutral)
        return
    if neutral or women:
        raise InputError("--neutral and --women are for one match.", "A tournament's file says this itself.")
    made = opened_before_the_end(name, options).forecast
    grids = {
        "stages": stages_grid,
        "groups": groups_grid,
        "places": places_grid,
        "orders": orders_grid,
    }
    with progress_bar() as progress:
        grid = matches_grid(made) if table == "matches" else grids[table](chances_of(made, progress))
    show(grid, output_format, provenance(made))


def _forecast_match(
    name: str, options: Options, output_format: Format, *, women: bool, neutral: bool
) -> None:
    from poolcast.cli.output import progress_bar, show
    from poolcast.forecast.one_match import forecast_match
    from poolcast.forecast.settings import Settings
    from poolcast.ratings.models import DEFAULT_MODEL
    from poolcast.views.match import match_grid
    from poolcast.views.provenance import ratings_basis

    if options.odds or options.shifts or options.tournament:
        raise InputError("Odds and shifts belong to a tournament.", "Name one, and add --table matches.")
    settings = Settings(options.model or DEFAULT_MODEL, options.history, options.as_of, squads=options.squads)
    with progress_bar():
        made = forecast_match(name, settings, women=women, neutral=neutral)
    show(match_grid(made), output_format, ratings_basis(made.state, made.day))


@command("table", FORECASTS, "euro-2024 --as-of 2024-06-23", ("history", "as_of", "tournament"))
def real_table(
    name: TournamentName,
    options: Options,
    table: Annotated[RealTable, typer.Option(help="The tables, or every match.")] = RealTable.groups,
    output_format: AsFormat = Format.table,
) -> None:
    """Show the real tables and results."""
    from poolcast.cli.output import show, tell
    from poolcast.store.snapshot import Snapshot
    from poolcast.views.league import table_grid
    from poolcast.views.tournament import results_grid

    actual = Snapshot.open(name, options).plain_forecast().actual
    show(table_grid(actual) if table == "groups" else results_grid(actual), output_format)
    tell(map(actual.tie_text, actual.open_ties if output_format != Format.table else ()))


@command("evaluate", FORECASTS, "world-cup-2022 --forecast theirs.csv", (*FORECASTING, "forecasts"))
def evaluate(
    name: TournamentName,
    options: Options,
    table: Annotated[ReviewTable, typer.Option(help="Which view to show.")] = ReviewTable.scores,
    output_format: AsFormat = Format.table,
) -> None:
    """Score the forecasts against what happened, beside other people's."""
    from poolcast.actions.stored_forecasts import review
    from poolcast.cli.output import progress_bar, show
    from poolcast.store.snapshot import Snapshot
    from poolcast.views import review as views

    with progress_bar() as progress:
        reviewed = review(Snapshot.open(name, options), progress)
    if table == "scores":
        grid = views.rankings_grid(reviewed) if output_format == Format.table else views.marks_grid(reviewed)
        show(grid, output_format, views.verdicts(reviewed))
    else:
        show(
            views.calibration_grid(reviewed) if table == "calibration" else views.surprises_grid(reviewed),
            output_format,
        )
