"""The command that draws a sweepstake."""

from typing import Annotated

import typer

from poolcast.cli.parameters import AsFormat, Format, PoolName
from poolcast.cli.registry import POOLS, command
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
    output_format: AsFormat = Format.table,
) -> None:
    """Draw everyone's teams, in a way that can be repeated; or show the draw."""
    from poolcast.actions.sweepstake import draw_teams, stored_draw
    from poolcast.cli.output import show, tell
    from poolcast.store.snapshot import Snapshot
    from poolcast.views.sweepstake import draw_grid

    snapshot = Snapshot.open(name, Options())
    made = None if people or seed else stored_draw(snapshot)
    grid = draw_grid(made or draw_teams(snapshot, people or [], seed))
    show(grid, output_format)
    tell(() if output_format == Format.table else grid.notes)
