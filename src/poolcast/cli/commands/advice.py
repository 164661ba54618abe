"""Commands that advise on picks."""

from enum import StrEnum
from shlex import quote
from typing import Annotated

import typer

from poolcast.cli.shared import CONTESTS, PICKING, AsFormat, ContestName, Format, command
from poolcast.store.options import Options

Objective = StrEnum("Objective", "points win prize")


@command("pick", CONTESTS, "essex-2022 --objective win --rivals 30", PICKING)
def pick(
    name: ContestName,
    options: Options,
    objective: Annotated[
        Objective, typer.Option(help="Most points, first place, or the prizes.")
    ] = Objective.points,
    save: Annotated[bool, typer.Option("--save", help="Store it as your entry in the pool.")] = False,
    form: AsFormat = Format.table,
) -> None:
    """Find the best entry."""
    from poolcast.actions import entries
    from poolcast.actions.advice import Picker
    from poolcast.cli.output import opened_before_the_end, print_json, progress_bar, show, tell
    from poolcast.views import entry as views
    from poolcast.views.tournament import provenance

    snapshot = opened_before_the_end(name, options)
    if save:
        snapshot.require_folder()
    with progress_bar() as progress:
        picker = Picker(snapshot)
        choice = picker.choose(objective, snapshot.pins, progress, with_odds=bool(options.rivals))
        grid = views.entry_grid(picker, choice.summary, form)
    if form == Format.json:
        print_json({"picks": grid.records(), **views.choice_totals(picker, choice)})
    else:
        notes = [*views.choice_figures(picker, choice), *views.choice_notes(picker, choice)]
        show(grid, form, [*notes, *provenance(snapshot.forecast)])
    tell([*snapshot.notes, *(choice.notes if form == Format.csv else ())])
    if save:
        entries.save_my_entry(snapshot, choice.summary.entry.picks)
        tell([f"Saved as the entry of {snapshot.my_name}. 'poolcast undo {quote(name)}' takes it back."])
