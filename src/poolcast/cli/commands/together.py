"""The command that advises on several entries at once."""

from enum import StrEnum
from typing import Annotated

import typer

from poolcast.cli.parameters import PICKING, AsFormat, Format, PoolName, Save
from poolcast.cli.registry import CONTESTS, command
from poolcast.store.options import Options

Objective = StrEnum("Objective", "win prize")


@command("together", CONTESTS, "my-pool --save", PICKING)
def together(
    name: PoolName,
    options: Options,
    objective: Annotated[Objective, typer.Option(help="First place, or the prizes.")] = Objective.win,
    save: Save = False,
    output_format: AsFormat = Format.table,
) -> None:
    """Advise on the picks that are due in all your entries, so that they cover each other."""
    from poolcast.actions.together import advise_together, save_together
    from poolcast.cli.opening import opened_for_advice
    from poolcast.cli.output import progress_bar, show, tell
    from poolcast.views import together as views
    from poolcast.views.provenance import provenance

    snapshot = opened_for_advice(name, options, save)
    with progress_bar() as progress:
        advice = advise_together(snapshot, objective, progress)
    is_table = output_format == Format.table
    show(
        views.side_by_side_grid(advice) if is_table else views.entries_grid(advice),
        output_format,
        provenance(snapshot.forecast),
    )
    tell([*snapshot.notes, *(() if is_table else views.sentences(advice))])
    if save:
        tell(save_together(snapshot, advice))
