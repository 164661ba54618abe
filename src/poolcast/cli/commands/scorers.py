"""The command about the race for top scorer."""

from typing import Annotated

import typer

from poolcast.cli.parameters import FORECASTING, AsFormat, Format, TournamentName, day_of
from poolcast.cli.registry import FORECASTS, command
from poolcast.store.options import Options


@command("scorers", FORECASTS, "office 'Akram Afif 3' 'Ayase Ueda 2'", (*FORECASTING, "absent"))
def scorers(
    name: TournamentName,
    options: Options,
    tallies: Annotated[
        list[str] | None, typer.Argument(help="For a pool: each a player and all the goals so far.")
    ] = None,
    day: Annotated[
        str | None,
        typer.Option("--date", metavar="DATE", help="If the tallies are not as of the last result."),
    ] = None,
    output_format: AsFormat = Format.table,
) -> None:
    """Show the race for top scorer, or record the goals scored so far."""
    from poolcast.actions.scorers import record_tallies
    from poolcast.cli.opening import opened_before_the_end
    from poolcast.cli.output import progress_bar, say, show
    from poolcast.store.snapshot import Snapshot
    from poolcast.views.provenance import provenance
    from poolcast.views.scorers import scorers_grid

    if tallies:
        say(record_tallies(Snapshot.open(name, options), tallies, day_of(day, "--date")))
        return
    forecast = opened_before_the_end(name, options).forecast
    with progress_bar() as progress:
        grid = scorers_grid(forecast, progress)
    show(grid, output_format, provenance(forecast))
