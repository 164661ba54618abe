"""The command that draws a sweepstake."""

from typing import Annotated

import typer

from poolcast.cli.shared import POOLS, AsFormat, Format, PoolName, command
from poolcast.store.options import Options


@command("sweepstake", POOLS, "office Ana Bo Cy Sam")
def sweepstake(
    name: PoolName,
    people: Annotated[
        list[str] | None, typer.Argument(metavar="NAME...", help="Who plays, besides those in the pool.")
    ] = None,
    seed: Annotated[
        str, typer.Option(metavar="TEXT", help="Anything that nobody could choose. Default: a random number.")
    ] = "",
    form: AsFormat = Format.table,
) -> None:
    """Draw everyone's teams, in a way that can be repeated."""
    from poolcast.actions.sweepstake import draw_teams
    from poolcast.cli.output import show, tell
    from poolcast.store.snapshot import Snapshot
    from poolcast.views.sweepstake import draw_grid

    grid = draw_grid(draw_teams(Snapshot.open(name, Options()), people or [], seed))
    show(grid, form)
    tell(() if form == Format.table else grid.notes)
