"""The command that advises on several entries at once."""

from enum import StrEnum
from typing import Annotated

import typer

from poolcast.cli.shared import CONTESTS, PICKING, AsFormat, Format, PoolName, command
from poolcast.store.options import Options

Objective = StrEnum("Objective", "win prize")


@command("together", CONTESTS, "my-pool --save", PICKING)
def together(
    name: PoolName,
    options: Options,
    objective: Annotated[Objective, typer.Option(help="First place, or the prizes.")] = Objective.win,
    save: Annotated[bool, typer.Option("--save", help="Store these picks in your entries.")] = False,
    form: AsFormat = Format.table,
) -> None:
    """Advise on the picks that are due in all your entries, so that they cover each other."""
    from poolcast.actions.door.own_entry import require_savable
    from poolcast.actions.together import advise_together, save_together
    from poolcast.cli.output import opened_before_the_end, progress_bar, show, tell
    from poolcast.views import together as views
    from poolcast.views.tournament import provenance

    snapshot = opened_before_the_end(name, options)
    if save:
        require_savable(snapshot)
    with progress_bar() as progress:
        advice = advise_together(snapshot, objective, progress)
    is_table = form == Format.table
    show(
        views.side_by_side_grid(advice) if is_table else views.entries_grid(advice),
        form,
        provenance(snapshot.forecast),
    )
    tell([*snapshot.notes, *(() if is_table else views.sentences(advice))])
    if save:
        tell(save_together(snapshot, advice))
