"""Reading contestants' entries into a pool."""

import sys
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from poolcast.cli.shared import (
    POOLS,
    Format,
    PoolName,
    command,
)
from poolcast.files.errors import InputError, nearest
from poolcast.store.options import Options


@command("import", POOLS, "office forms/ --yes")
def import_entries(
    name: PoolName,
    files: Annotated[list[Path], typer.Argument(help="CSV or xlsx files, or folders of them.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before writing.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what was understood.")] = False,
    alias: Annotated[
        list[str] | None, typer.Option(metavar="TYPED=TEAM", help="Remember what a spelling means.")
    ] = None,
) -> None:
    """Read contestants' entries into a pool."""
    from poolcast.actions.entries import Import, remember_spellings
    from poolcast.cli.output import say, show
    from poolcast.store.snapshot import Snapshot
    from poolcast.views.importing import import_grid

    snapshot, asks = Snapshot.open(name, Options()), sys.stdin.isatty() and not yes and not dry_run
    meanings = dict(own.rpartition("=")[::2] for own in alias or ())
    found = Import.of(snapshot, files, meanings)
    for typed in found.read.unknown_teams if asks else ():
        close = " or ".join(nearest(typed, snapshot.whole.teams))
        while answer := typer.prompt(
            f"Which team is {typed!r}? {close and f'({close}?) '}Enter skips", "", show_default=False
        ):
            if snapshot.whole.roster.find(answer):
                meanings[typed] = answer
                break
    if meanings:
        found = Import.of(snapshot, files, meanings)
        if not dry_run:
            remember_spellings(snapshot, meanings)
    show(import_grid(found), Format.table)
    if found.read.faults:
        hint = " Say what a name means with --alias 'TYPED=TEAM'." * bool(found.read.unknown_teams)
        raise InputError.of([*found.read.faults, *InputError(f"Nothing was imported.{hint}").faults])
    if not dry_run and (not asks or typer.confirm("Write these to the pool?", default=True)):
        say(
            [
                f"Imported. 'poolcast undo {quote(name)}' takes it back."
                if found.commit()
                else "Nothing has changed."
            ]
        )
