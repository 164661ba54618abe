"""Commands that score, tune and rebuild rating models."""

from datetime import date, timedelta
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from poolcast.cli.parameters import AsFormat, Clubs, Format, Women, day_of
from poolcast.cli.registry import MODELS, command
from poolcast.files.errors import InputError
from poolcast.store.options import Options

_DAY = timedelta(days=1)
_FIRST_DAY_SCORED = date(2018, 1, 1)
BacktestTable = StrEnum("BacktestTable", "scores matches tournaments")


@command(
    "backtest",
    MODELS,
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
    clubs: Clubs = False,
    output_format: AsFormat = Format.table,
) -> None:
    """Predict each past match from earlier ones, and score the models. --model takes a list, or all."""
    from poolcast.cli.output import progress_bar, show
    from poolcast.ratings.models import DEFAULT_MODEL, presets_of
    from poolcast.ratings.sources import chosen_source
    from poolcast.views.backtest import backtest_grid, tournaments_grid

    source = chosen_source(women=women, clubs=clubs)
    models = (
        list(presets_of(source)) if options.model == "all" else (options.model or DEFAULT_MODEL).split(",")
    )
    first = day_of(since, "--since")
    last = options.as_of and max(options.as_of, date.min + _DAY) - _DAY
    with progress_bar() as progress:
        if table == "tournaments":
            grid = tournaments_grid(models, options, first, progress)
        else:
            grid = backtest_grid(
                models,
                options.history,
                first or _FIRST_DAY_SCORED,
                last,
                source,
                table == "matches",
                progress,
            )
    show(grid, output_format)


@command("tune", MODELS, "--model elo-logit --out mine.yaml", ("model", "history", "as_of"))
def tune(
    options: Options,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a file that --model accepts.")
    ] = None,
    women: Women = False,
    clubs: Clubs = False,
) -> None:
    """Fit a model's settings to the history, by L-BFGS-B on RPS."""
    from poolcast.cli.output import progress_bar, refuse_to_overwrite, say
    from poolcast.evaluation import tuning
    from poolcast.files.documents import yaml_text
    from poolcast.ratings.models import DEFAULT_MODEL
    from poolcast.ratings.sources import chosen_source

    refuse_to_overwrite(out)
    with progress_bar() as progress:
        settings = tuning.tune(
            options.model or DEFAULT_MODEL,
            options.history,
            options.as_of,
            lambda line: progress(line, 0),
            source=chosen_source(women=women, clubs=clubs),
        )
    if out:
        tuning.write_settings(out, settings)
    say(
        [f"Wrote {out}. Use it with --model {out}."] if out else yaml_text(settings, blocks=True).splitlines()
    )


@command("rebuild", MODELS, "--men results/men --women results/women")
def rebuild(
    men: Annotated[Path | None, typer.Option(metavar="DIR", help="The men's history.")] = None,
    women: Annotated[Path | None, typer.Option(metavar="DIR", help="The women's history.")] = None,
    clubs: Annotated[Path | None, typer.Option(metavar="DIR", help="The clubs' history.")] = None,
    squads: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Every year's squads, to fit to the men's history.")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the states go.")] = Path("data/ratings"),
    retune: Annotated[bool, typer.Option("--retune", help="Tune every model again first.")] = False,
) -> None:
    """Write the bundled rating states again (for maintainers)."""
    from poolcast.cli.output import progress_bar
    from poolcast.evaluation.rebuild import rebuild as rebuild_states
    from poolcast.evaluation.rebuild import rebuild_squads
    from poolcast.ratings.sources import CLUBS, MEN, WOMEN

    given = {MEN: men, WOMEN: women, CLUBS: clubs}
    folders = {source: folder for source, folder in given.items() if folder}
    if not folders:
        raise InputError("There is no history to fit.", "Name one with --men, --women or --clubs.")
    if squads and not men:
        raise InputError("Squads are fitted to the men's history.", "Name it with --men.")
    with progress_bar() as progress:
        rebuild_states(folders, out, retune, lambda line: progress(line, 0))
        if squads and men:
            rebuild_squads(squads, men, out)
