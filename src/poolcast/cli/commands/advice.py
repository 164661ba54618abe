"""Commands that advise on picks."""

from enum import StrEnum
from shlex import quote
from typing import TYPE_CHECKING, Annotated

import typer

from poolcast.cli.parameters import PICKING, AsFormat, ContestName, Format, Save
from poolcast.cli.registry import CONTESTS, command
from poolcast.store.options import Options

if TYPE_CHECKING:
    from poolcast.contest.picks import Picks
    from poolcast.store.snapshot import Snapshot

Objective = StrEnum("Objective", "points win prize")
Aim = Annotated[
    Objective | None,
    typer.Option(help="Most points, first place, or the prizes. Default: points; in last man standing, win."),
]


@command("pick", CONTESTS, "essex-2022 --objective win --rivals 30", PICKING)
def pick(
    name: ContestName,
    options: Options,
    objective: Aim = None,
    save: Save = False,
    output_format: AsFormat = Format.table,
) -> None:
    """Find the best entry."""
    from poolcast.cli.opening import opened_for_advice
    from poolcast.cli.output import print_json, progress_bar, show, tell
    from poolcast.views.entry import entry_grid
    from poolcast.views.entry_worth import advice_figures, advice_notes, choice_totals
    from poolcast.views.provenance import provenance

    snapshot = opened_for_advice(name, options, save)
    with progress_bar() as progress:
        picker = snapshot.picker
        with_prospects = not picker.field.unaccounted and bool(
            options.rivals or (output_format != Format.csv and picker.field.has_real_rivals)
        )
        advice = picker.choose(
            objective or picker.contest.objective, snapshot.pins, progress, with_prospects=with_prospects
        )
        grid = entry_grid(picker, advice.summary, output_format)
    if output_format == Format.json:
        print_json({"picks": grid.records(), **choice_totals(picker, advice)})
    else:
        notes = [*advice_figures(picker, advice), *advice_notes(picker, advice)]
        show(grid, output_format, [*notes, *provenance(snapshot.forecast, picker.expectations.runs)])
    tell([*snapshot.notes, *(advice.notes if output_format == Format.csv else ())])
    if save:
        _save(snapshot, advice.summary.entry.picks)


@command("next", CONTESTS, "my-pool --objective win", PICKING)
def next_picks(
    name: ContestName,
    options: Options,
    objective: Aim = None,
    alternatives: Annotated[
        bool, typer.Option("--alternatives", help="Show other picks, each with its chance to win.")
    ] = False,
    save: Save = False,
    output_format: AsFormat = Format.table,
) -> None:
    """Advise on the picks that are due next."""
    from poolcast.cli.opening import opened_for_advice
    from poolcast.cli.output import progress_bar, show, tell
    from poolcast.views.provenance import provenance
    from poolcast.views.today import Today, advice_grid, due_file_grid

    snapshot = opened_for_advice(name, options, save)
    with progress_bar() as progress:
        aim = objective or snapshot.contest.objective
        today = Today.advised(snapshot.picker, aim, snapshot.pins, progress)
        with_alternatives = alternatives or objective not in (None, Objective.points)
        grid = (
            advice_grid(today, with_alternatives) if output_format == Format.table else due_file_grid(today)
        )
    show(grid, output_format, provenance(snapshot.forecast, today.picker.expectations.runs))
    tell(
        [*snapshot.notes, *(() if output_format == Format.table else (*today.advice.notes, *today.reasons()))]
    )
    if save:
        _save(snapshot, today.picker.my_picks | today.due_picks)


def _save(snapshot: "Snapshot", picks: "Picks") -> None:
    from poolcast.actions.door.own_entry import save_my_entry
    from poolcast.cli.output import tell

    saved = save_my_entry(snapshot, picks)
    done = f"Saved as the entry of {snapshot.my_name}. 'poolcast undo {quote(snapshot.name)}' takes it back."
    unchanged = f"Nothing has changed in the entry of {snapshot.my_name}."
    tell([*saved.notes(), done if saved.changed else unchanged])
