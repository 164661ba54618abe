"""Commands that record and download results."""

from shlex import quote
from typing import Annotated

import typer

from poolcast.cli.shared import POOLS, Clubs, PoolName, Women, command, day_of
from poolcast.store.options import Options


@command("result", POOLS, "office 'Spain v Japan' 1-1 2-1 aet", ("history",))
def result(
    name: PoolName,
    what: Annotated[
        str, typer.Argument(help="A match, a question's id, 'ruling', or 'spelling:' and an id.")
    ],
    value: Annotated[
        list[str], typer.Argument(help="2-1; 1-1 2-1 aet; 1-1 4-3 pens; an answer; or teams in order.")
    ],
    options: Options,
    day: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="If it is not the scheduled day.")
    ] = None,
) -> None:
    """Record or correct a result, an answer or an official ruling."""
    from poolcast.actions.results import record
    from poolcast.actions.stored_forecasts import freeze
    from poolcast.cli.output import say
    from poolcast.store.snapshot import Snapshot

    snapshot, said = record(Snapshot.open(name, options), what, " ".join(value), day_of(day, "--date"))
    actual = snapshot.plain_forecast().actual
    ties = (
        f"{actual.tie_text(tie)} Who was put ahead? poolcast result {quote(name)} ruling 'FIRST, SECOND'"
        for tie in actual.open_ties
    )
    say([said, *snapshot.record_notes, *ties])
    freeze(snapshot)


@command("update", POOLS, "office", ("history",))
def update(
    options: Options,
    name: Annotated[
        str | None, typer.Argument(metavar="[POOL]", help="Fill in this pool's results too.")
    ] = None,
    women: Women = False,
    clubs: Clubs = False,
) -> None:
    """Download the newest match history, and refit. With --history, fill a pool from that instead."""
    from poolcast.actions.update import update_all
    from poolcast.cli.output import progress_bar, say
    from poolcast.ratings.sources import chosen_source
    from poolcast.store.snapshot import Snapshot

    with progress_bar() as progress:
        lines = update_all(
            Snapshot.open(name, options) if name else None,
            chosen_source(women=women, clubs=clubs),
            options.history,
            progress,
        )
    say(lines)
